//! Promises about marks and verdicts, each over seeded cases.

use proptest::prelude::*;
use proptest::sample::{Index, select, subsequence};
use proptest::test_runner::TestRunner;
use serde_json::Value;

use crate::workshop::{Workshop, assert_has, games, quoted, repository, seeded};

/// Each is code that runs before a request, and spoils some answers.
const FAULTS: [&str; 9] = [
    "if op == 'get_rows': os._exit(1)",
    "if op == 'new': os._exit(1)",
    "if op == 'drop_token' and args[1] == 3: args = [args[0], 2]",
    "if op == 'is_in_bounds': args = [0, 0]",
    "if op == 'get_cols': op = 'get_rows'",
    "if op == 'state': say({'ok': {}}); continue",
    "if op == 'get_phase': say({'error': 'unsupported_operation'}); continue",
    "if op == 'is_last_drop_connect_four': say({'ok': True}); continue",
    "if op == 'drop_token': say({'ok': None}); continue",
];
const SAY: &str = "say = lambda it: print(json.dumps({'id': request['id'], **it}), flush=True)\n";

const SCHEME: &str = "checks:
  - {name: Sizes, points: 10, lose_each: 1, scenarios: ../spec.yaml}
  - {name: After, points: 5, needs: Sizes, files: {require: game.py}}
  - {name: Again, deduct: {each: 1, max: 3}, scenarios: ../spec.yaml}
  - {name: Share, points: 20, scenarios: ../spec.yaml}
  - {name: Games, points: 5, fuzz: {games: 4}}";
const SCENARIOS: &str = "
- {name: rows, steps: [{do: get_rows, returns: 6}]}
- {name: columns, points: 3, steps: [{do: get_cols, returns: 7}]}
- {name: bounds, steps: [{do: is_in_bounds 6 0, returns: false}]}
- {name: phase, steps: [{do: get_phase, returns: READY}]}
- {name: drop, steps: [{moves: 3, returns: false, expect: {last_drop_col: 3}}]}
- {name: win, needs: drop, steps: [{moves: 0 1 0 1 0 1 0, returns: true}]}";

fn score_with(faults: &[&str]) -> f64 {
    let shop = Workshop::new();
    shop.spec(SCENARIOS).assignment("{run: /usr/bin/python3 -S game.py}", SCHEME);
    shop.on_request(&(SAY.to_owned() + &faults.join("\n")));
    shop.write("work/game.py", shop.read("program.py")).check("").json()["score"].as_f64().unwrap()
}

/// Stands between referee and the reference, and words each reply in other ways that are fair.
const RESPELL: &str = r#"
import json, random, subprocess, sys
game, seed, bags = sys.argv[1], int(sys.argv[2]), sys.argv[3:]
dice = random.Random(seed)
reference = subprocess.Popen(['referee', 'serve', game], stdin=-1, stdout=-1, text=True, bufsize=1)
def respell(value, key=None):
    if key == 'ok': key = json.loads(line)['op']
    if type(value) is int: return dice.choice([value, float(value)])
    if type(value) is dict:
        return {key: respell(value[key], key) for key in dice.sample(list(value), len(value))}
    if type(value) is not list: return value
    if key == 'grid': return [dice.choice(['', ' ']).join(row) for row in value]
    return [respell(item) for item in (dice.sample(value, len(value)) if key in bags else value)]
for line in sys.stdin:
    reference.stdin.write(line)
    reply = respell({**json.loads(reference.stdout.readline()), 'message': 'Zo\xeb'})
    text = json.dumps(reply, ensure_ascii=False, separators=dice.choice([(',', ':'), (' , ', ' : ')]))
    text = dice.choice(['', 'debug {', '\n']) + text + dice.choice(['\n', '\r\n', ' done\n'])
    sys.stdout.buffer.write(text.encode(dice.choice(['utf-8', 'latin-1']))); sys.stdout.flush()
"#;

/// What `referee games` says under one heading, without the indented explanations.
fn declared(game: &str, heading: &str) -> Vec<String> {
    let about = Workshop::new().referee(&format!("games {game}")).exits(0).stdout;
    let section = about.split("\n\n").find(|section| section.starts_with(heading)).unwrap();
    let lines = section.lines().skip(1).filter(|line| !line.starts_with("   "));
    lines.map(|line| line.trim().into()).collect()
}

/// The name in a line of [`declared`].
fn name(line: &str) -> &str {
    line.split([' ', ':']).next().unwrap()
}

/// The state fields and the operations whose value is a list in any order.
fn bags(game: &str) -> String {
    let lines = [declared(game, "State fields"), declared(game, "Operations")].concat();
    let is_bag = |line: &&String| {
        line.contains(": a list in any order") || line.contains("-> a list in any order")
    };
    lines.iter().filter(is_bag).map(|line| name(line)).collect::<Vec<_>>().join(" ")
}

/// Stands between referee and the reference, and takes one field out of every state.
const WITHHOLD: &str = r#"
import json, subprocess, sys
reference = subprocess.Popen(['referee', 'serve', sys.argv[1]], stdin=-1, stdout=-1, text=True, bufsize=1)
for line in sys.stdin:
    reference.stdin.write(line)
    reply = json.loads(reference.stdout.readline())
    if json.loads(line)['op'] == 'state': reply.get('ok', {}).pop(sys.argv[2], None)
    print(json.dumps(reply), flush=True)
"#;

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn a_state_without_one_of_its_fields_fails_generated_games(which in any::<Index>()) {
        let shop = Workshop::new();
        shop.write("withhold.py", WITHHOLD);
        for game in games() {
            let fields = declared(game, "State fields");
            let field = name(which.get::<String>(&fields));
            let subject = format!("/usr/bin/python3 -S withhold.py {game} {field}");
            let run = shop.referee(&format!("fuzz {game} --games 1 --format json -- {subject}"));
            let message = run.exits(1).message(0);
            prop_assert!(message.contains(field) && message.contains("missing"), "{field}: {message}");
        }
    }
}

proptest! {
    #![proptest_config(seeded(8))]

    #[test]
    fn work_that_does_not_build_earns_nothing_for_play(
        checks in prop::collection::vec((
            1..100,
            select(&["", "lose_each: 0.25,", "lose_each: 1,"][..]),
            select(&["scenarios: ../spec.yaml", "fuzz: {games: 4}"][..]),
        ), 1..4),
    ) {
        let check = |(at, (points, price, kind))| format!("\n  - {{name: c{at}, points: {points}, {price} {kind}}}");
        let checks: String = checks.into_iter().enumerate().map(check).collect();
        let shop = Workshop::new();
        shop.spec(SCENARIOS).assignment("{build: cc -o game game.c, run: ./game}", &format!("checks:{checks}"));
        prop_assert_eq!(shop.write("work/game.c", "int main(").check("").standing(), "0 graded");
    }

    #[test]
    fn a_planted_fault_never_raises_a_mark(faults in subsequence(&FAULTS[..], 0..3), more in select(&FAULTS[..])) {
        let before = score_with(&faults);
        prop_assert_eq!(before == 40.0, faults.is_empty());
        prop_assert!(score_with(&[&faults[..], &[more]].concat()) <= before);
    }
}

proptest! {
    #![proptest_config(seeded(3))]

    #[test]
    fn verdicts_do_not_depend_on_the_number_of_jobs(
        hanging in subsequence(vec![7, 8, 9], 1..3),
        others in prop::collection::vec(7..10, 1..5),
        leaks in any::<bool>(),
    ) {
        // A whole batch opens in a way that hangs, so that a second job gets to the rest first.
        let sizes: Vec<i32> = [vec![hanging[0]; 128], others].concat();
        let scenario = |(at, size)| format!("- {{name: s{at}, steps: [{{do: new 6 {size}}}, {{do: get_rows, returns: 6}}]}}\n");
        let shop = Workshop::new();
        shop.write("spec.yaml", format!("game: connect4\nscenarios:\n{}", sizes.iter().enumerate().map(scenario).collect::<String>()));
        let hangs = hanging.iter().map(|size| format!("*6,{size}*")).collect::<Vec<_>>().join("|");
        shop.write("game.sh", format!(
            r#"ok=6; while read -r line; do id=${{line#*:}}
            case $line in {hangs}) sleep 60;; esac
            echo "{{\"id\":${{id%%,*}},\"ok\":$ok}}"
            case $line in *get_rows*) {leaks} && ok=5;; esac; done"#
        ));
        let runs = [1, 2, 8].map(|jobs| shop.replay(&format!("--timeout 500ms -j {jobs} -- sh game.sh")));
        let passed = runs[0].verdicts().iter().filter(|verdict| *verdict == "pass").count();
        prop_assert_eq!(passed, sizes.iter().filter(|size| !hanging.contains(size)).count());
        prop_assert!(runs.iter().all(|run| run.verdicts() == runs[0].verdicts()));
    }
}

#[test]
fn fair_respellings_of_a_reply_change_nothing() {
    let shop = Workshop::new();
    shop.write("respell.py", RESPELL);
    assert_has(&bags("jackaroo"), "traps");
    for game in games() {
        let (suite, bags) = (quoted(&repository(&format!("specs/{game}"))), bags(game));
        let plain = shop.referee(&format!("run {suite} --format json -- referee serve {game}"));
        let outcome = TestRunner::new(seeded(2)).run(&any::<u32>(), |seed| {
            let subject =
                format!("--format json -- /usr/bin/python3 -S respell.py {game} {seed} {bags}");
            let respelt = shop.referee(&format!("run {suite} {subject}"));
            prop_assert_eq!(respelt.not_passed(), plain.not_passed());
            let games = shop.referee(&format!("fuzz {game} --games 6 --seed {seed} {subject}"));
            prop_assert_eq!(
                &games.json()["summary"]["failed"],
                &Value::from(0),
                "{}",
                games.stdout
            );
            Ok(())
        });
        outcome.unwrap_or_else(|failure| panic!("{game}: {failure}"));
    }
}
