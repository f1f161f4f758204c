//! A program that hangs again and again is not waited for each time, and slow calls lose nothing.

use crate::java::{MAIN, solution};
use crate::workshop::{Run, Workshop};

/// A scenario for each column, which drops one token there.
fn drops(columns: impl IntoIterator<Item = u8>) -> String {
    let one = |(at, col)| format!("- {{name: s{at}, steps: [{{moves: {col}}}]}}\n");
    columns.into_iter().enumerate().map(one).collect()
}

fn is_cut_short(run: &Run, at: usize) -> bool {
    run.message(at).contains("where it had already used up the limit")
}

#[test]
fn a_hang_is_cut_short_only_after_whole_limits_and_fails_only_its_scenario() {
    let shop = Workshop::new();
    let program = shop.on_request("while op == 'drop_token': pass");
    shop.spec(&(drops([0, 1, 2, 3]) + "- {name: rows, steps: [{do: get_rows, returns: 6}]}"));
    let run = shop.replay(&format!("--timeout 1s --jobs 1 -- {program}")).exits(1);
    assert_eq!(run.verdicts().join(" "), "timeout timeout timeout timeout pass");
    assert!(run.message(0).contains("no reply within 1s"), "{run:?}");
    assert!(is_cut_short(&run, 3), "{run:?}");
}

#[test]
fn what_was_cut_short_is_played_again_once_such_a_call_proves_to_be_only_slow() {
    let shop = Workshop::new();
    let program = shop.on_request("if op == 'drop_token': time.sleep(0.1 if args[1] else 600)");
    shop.spec(&drops([0].into_iter().chain([1; 13])));
    let run = shop.replay(&format!("--timeout 1s --jobs 1 -- {program}")).exits(1);
    assert_eq!(run.not_passed(), ["s0"], "{run:?}");
}

#[test]
fn a_slow_java_call_gets_its_whole_limit_unless_it_is_in_the_lines_that_hung() {
    let drop = "public void dropToken(int player, int col) {";
    let waits = "
        while (col == 0) { }
        for (long end = System.nanoTime() + 200_000_000; System.nanoTime() < end;) { }\n";
    let shop = Workshop::new();
    shop.write(MAIN, solution(&[(drop, &format!("{drop}{waits}"))]));
    let run = shop.spec(&drops([0, 0, 1, 0, 2])).replay("--java work --jobs 1").exits(1);
    assert_eq!(run.verdicts().join(" "), "timeout timeout pass timeout pass", "{run:?}");
    assert!(!is_cut_short(&run, 0) && is_cut_short(&run, 3), "{run:?}");
}
