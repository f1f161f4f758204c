//! Marks in proportion: `score: share`, `charge: once`, `accept`, and `void` in generated games.

use serde_json::Value;

use crate::workshop::{Workshop, assert_has};

const RISING: (&str, &str) = (", (1, -1))", ")");
const FULL_COLUMN: (&str, &str) =
    ("\"illegal_state\", f\"column", "\"illegal_argument\", f\"column");

/// A rising diagonal, a full column, and two scenarios that meet neither.
const SCENARIOS: &str = "game: connect4
setup: [{do: set_player_tokens RED BLUE}]
scenarios:
- {name: rising, steps: [{moves: 0 1 1 2 2 3 2 3 3 6 3, returns: true}]}
- {name: full, steps: [{moves: 0 0 0 0 0 0}, {do: drop_token 0 0, error: illegal_state}]}
- {name: column, steps: [{moves: 0 1 0 1 0 1 0, returns: true}]}
- {name: quiet, steps: [{moves: 0 1, returns: false}]}
";

/// The mark of the Python example with these edits, for 40 points of scenarios and 10 of games.
fn mark(edits: &[(&str, &str)], scenarios: &str, fuzz: &str, rest: &str) -> Value {
    let shop = Workshop::new();
    let run = shop.planted(edits);
    shop.write("work/program.py", shop.read("program.py")).write("hw/all.yaml", scenarios);
    let checks = format!(
        "checks:\n- {{name: Written, points: 40, scenarios: all.yaml}}\n\
         - {{name: Games, points: 10, fuzz: {{games: 80{fuzz}}}}}\n{rest}"
    );
    shop.assignment(&format!("{{run: {run:?}}}"), &checks).check("").json()
}

fn earned(mark: &Value) -> [f64; 2] {
    [0, 1].map(|at| mark["checks"][at]["earned"].as_f64().unwrap())
}

#[test]
fn games_earn_by_their_share_and_a_fault_is_charged_once_only_where_the_assignment_says() {
    assert_eq!(earned(&mark(&[RISING], SCENARIOS, "", "")), [30.0, 0.0]);

    let shared = mark(&[RISING], SCENARIOS, ", score: share", "");
    let games = shared["checks"][1]["scenarios"].as_array().unwrap();
    let count = |verdict| {
        games
            .iter()
            .filter(|it| it["verdict"] == verdict)
            .flat_map(|it| it["points"].as_u64())
            .sum()
    };
    let (right, wrong): (u64, u64) = (count("pass"), count("mismatch"));
    assert!(right > 0 && wrong > 0 && right + wrong == 80, "{right} and {wrong}");
    assert_eq!(earned(&shared), [30.0, (1000 * right / 80) as f64 / 100.0]);

    // The games lost 10 and the scenarios 10. They get it back up to the scenarios' three quarters.
    let once = mark(&[RISING], SCENARIOS, "", "score: {charge: once}");
    assert_eq!(
        (earned(&once), &once["checks"][1]["charged_elsewhere"]),
        ([30.0, 7.5], &7.5.into())
    );
    assert_eq!(once["causes"].as_array().unwrap().len(), 1);
    // A fault that only the games find is charged there in full.
    let unwritten = SCENARIOS.replace("- {name: rising", "#");
    assert_eq!(earned(&mark(&[RISING], &unwritten, "", "score: {charge: once}")), [40.0, 0.0]);
}

#[test]
fn a_void_point_costs_nothing_in_generated_games_and_other_faults_still_do() {
    let void = SCENARIOS.replace("name: full,", "name: full, void: the handout is unclear,");
    assert_eq!(earned(&mark(&[FULL_COLUMN], &void, "", "")), [40.0, 10.0]);
    assert_eq!(earned(&mark(&[FULL_COLUMN, RISING], &void, "", "")), [30.0, 0.0]);
}

#[test]
fn an_accepted_mistake_costs_nothing_and_hides_no_other() {
    let accept = "accept: [rising-diagonal-missed]";
    assert_eq!(earned(&mark(&[RISING], SCENARIOS, "", accept)), [40.0, 10.0]);
    assert_eq!(earned(&mark(&[], SCENARIOS, "", accept)), [40.0, 10.0]);
    // The other fault shows only after the accepted one, in the same scenario.
    let later = "game: connect4\nsetup: [{do: set_player_tokens RED BLUE}]\nscenarios:\n- name: both\n  steps: \
                 [{moves: 6 6 6 6 6 6 0 1 1 2 2 3 2 3 3 5 3, returns: true}, {do: drop_token 0 6, error: illegal_state}]";
    assert_eq!(earned(&mark(&[RISING], later, "", accept))[0], 40.0);
    assert_eq!(earned(&mark(&[RISING, FULL_COLUMN], later, "", accept)), [0.0, 0.0]);
}

#[test]
fn a_misspelt_mistake_and_two_ways_of_scoring_are_errors() {
    let shop = Workshop::new();
    let checks =
        "accept: no-draws\nchecks: [{name: Games, points: 5, lose_each: 1, fuzz: {score: share}}]";
    let run = shop.write("work/game", "").assignment("{run: ./game}", checks).check("").exits(2);
    assert_has(&run.stderr, "did you mean `no-draw`?");
    assert_has(&run.stderr, "`lose_each` and `score: share`");
}
