//! Programs that say `read_ahead` get requests early, and nothing else about a run changes.

use serde_json::Value;

use crate::workshop::{Run, THREE, Workshop, assert_has, quoted, repository};

const KEY: &str = "reply[\"read_ahead\"] = True";
const ADVICE: &str = "with `read_ahead`, one reader must take all the input";

fn without_the_key(shop: &Workshop) {
    shop.write("program.py", shop.read("program.py").replace(KEY, "pass"));
}

#[test]
fn only_a_program_that_asks_is_sent_requests_early_and_they_are_the_same_requests() {
    let reader = "import os, sys
def lines():
    while piece := os.read(0, 1 << 16).decode():
        with open('log', 'a') as log: log.write(piece + '--\\n')
        yield from piece.splitlines()
";
    let shop = Workshop::new();
    let program = shop.spec(THREE).planted(&[("import sys\n", reader), ("sys.stdin", "lines()")]);
    let pieces = || {
        shop.write("log", "").replay(&format!("-- {program}")).exits(0);
        Vec::from_iter(shop.read("log").split_terminator("--\n").map(String::from))
    };
    let early = pieces();
    without_the_key(&shop);
    let in_turn = pieces();
    assert!(in_turn.iter().all(|piece| piece.lines().count() == 1), "{in_turn:?}");
    assert_eq!(early.concat(), in_turn.concat());
    // The first `new`, the rest of that scenario, and then a scenario at a time.
    assert_eq!(early.len(), 4, "{early:?}");
}

#[test]
fn each_fault_is_laid_at_the_same_call_with_the_same_output() {
    let faults = "
if op == 'drop_token':
    print('dropping in', args[1], flush=True)
    if args[1] == 1: os._exit(3)
    if args[1] == 2: time.sleep(600)
    if args[1] == 3: args[1] = 9";
    let shop = Workshop::new();
    // In the last, the crash lies beyond the wrong answer.
    let games = ["0 0", "0 1 0 0", "0 0", "0 2 0", "0 0", "0 3 4 4", "0 3 1", "0 0"];
    let games = games.iter().enumerate();
    let games =
        games.map(|(at, moves)| format!("- {{name: g{at}, steps: [{{moves: {moves}}}]}}\n"));
    let program = shop.spec(&games.collect::<String>()).on_request(faults);
    let failures = || {
        let run = shop.replay(&format!("--timeout 500ms -- {program}")).exits(1);
        assert_eq!(run.verdicts().join(" "), "pass crash pass timeout pass mismatch mismatch pass");
        // The advice after a silence is the one thing that is meant to differ.
        let stdout = run.stdout.replace(&format!("; {ADVICE}"), "");
        let run = Run { stdout, ..run };
        Vec::from_iter(run.scenarios().into_iter().map(|one| one["failure"].clone()))
    };
    let early = failures();
    without_the_key(&shop);
    assert_eq!(early, failures());
    assert_eq!(early[5]["output"].as_str().map(str::trim), Some("dropping in 0\ndropping in 3"));
}

#[test]
fn a_wrong_program_gets_the_same_report_on_the_bundled_suite() {
    let shop = Workshop::new();
    let program = shop.planted(&[("if player not in (0, 1):", "if player > 1:")]);
    let suite = quoted(&repository("specs/connect4"));
    let failures = || -> Vec<Value> {
        let run = shop.referee(&format!("run {suite} --format json -- {program}")).exits(1);
        run.scenarios().into_iter().map(|one| one["failure"].clone()).collect()
    };
    let early = failures();
    without_the_key(&shop);
    assert_eq!(early, failures());
}

#[test]
fn a_program_that_loses_requests_is_told_that_it_asked_for_them_early() {
    let shop = Workshop::new();
    let lossy = "iter(lambda: open(0, closefd=False).readline(), '')";
    let program = shop.spec(THREE).planted(&[("sys.stdin", lossy)]);
    let run = shop.replay(&format!("--filter first --timeout 300ms -- {program}")).exits(1);
    assert_has(&run.message(0), ADVICE);
}
