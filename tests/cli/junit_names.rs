//! JUnit reports name the same tests, however those end.

use crate::workshop::{THREE, Workshop, assert_has};

/// The class and the name of each test.
fn names(xml: &str) -> Vec<String> {
    let document = roxmltree::Document::parse(xml).unwrap();
    let cases = document.descendants().filter(|node| node.has_tag_name("testcase"));
    cases
        .map(|case| ["classname", "name"].map(|key| case.attribute(key).unwrap()).join(" / "))
        .collect()
}

/// The counts of drops leak from game to game, so that one scenario fails only after another.
const LEAK: [(&str, &str); 3] = [
    ("        self.num_dropped = 0\n", ""),
    ("    def get_rows", "    num_dropped = 0\n\n    def get_rows"),
    ("self.num_dropped += 1", "ConnectFour.num_dropped += 1"),
];

const CRASHES: &str = "if op in ('get_cols', 'drop_token'): sys.exit(1)";

#[test]
fn generated_games_are_one_test_that_tells_of_every_disagreement() {
    let shop = Workshop::new();
    let fuzz =
        |program| shop.referee(&format!("fuzz connect4 --games 4 --format junit -- {program}"));
    let right = fuzz(shop.planted(&[])).exits(0).stdout;
    let wrong = fuzz(shop.on_request(CRASHES)).exits(1).stdout;
    assert_eq!(names(&right), ["generated / generated games follow the rules"]);
    assert_eq!(names(&wrong), names(&right));
    assert_has(&right, "4 generated games follow the rules");
    assert_has(&wrong, "get_cols ends in crash");
    assert_has(&wrong, "drop_token ends in crash");
}

#[test]
fn a_fault_that_fails_no_scenario_fails_the_test_that_showed_it() {
    let shop = Workshop::new();
    let program = shop.spec(THREE).planted(&LEAK);
    let xml = shop.referee(&format!("run spec.yaml --format junit -- {program}")).exits(1).stdout;
    assert_eq!(names(&xml), ["spec.yaml / first", "spec.yaml / second", "spec.yaml / third"]);
    assert_has(&xml, "failures=\"1\"");
    assert_has(&xml, "`new` starts a fresh game");
}

#[test]
fn a_mark_has_the_same_tests_for_right_and_wrong_work() {
    let shop = Workshop::new();
    let scenarios = shop.spec(THREE).read("spec.yaml");
    for name in ["open", "secret", "later"] {
        shop.write(&format!("hw/{name}.yaml"), &scenarios);
    }
    shop.assignment(
        "{run: /usr/bin/python3 -S game.py}",
        "checks:
  - {name: Secret games, points: 1, visibility: hidden, fuzz: {games: 2}}
  - {name: Secret, points: 1, visibility: hidden, scenarios: secret.yaml}
  - {name: Open, points: 1, scenarios: open.yaml}
  - {name: Games, points: 1, needs: Open, fuzz: {games: 2}}
  - {name: Later, points: 1, needs: Open, scenarios: later.yaml}",
    );
    let tests = |code| {
        shop.write("work/game.py", shop.read("program.py"));
        let mut names = names(&shop.referee("check hw work --format junit").exits(code).stdout);
        names.sort();
        names
    };
    shop.planted(&[]);
    let right = tests(0);
    assert_eq!(right.len(), 12, "{right:?}");
    for name in ["checks / mark", "checks / Games", "hidden / Secret: hidden scenario 3"] {
        assert!(right.contains(&name.into()), "{right:?}");
    }
    shop.planted(&LEAK);
    assert_eq!(tests(1), right);
    shop.on_request(CRASHES);
    assert_eq!(tests(1), right);
}
