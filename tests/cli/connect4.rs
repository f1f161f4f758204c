//! The bundled Connect Four suite, against right programs and wrong ones.

use crate::workshop::{Run, Workshop, quoted, repository};

fn suite(shop: &Workshop, subject: &str) -> Run {
    shop.referee(&format!("run {} --format json {subject}", quoted(&repository("specs/connect4"))))
}

#[test]
fn the_reference_passes_the_suite() {
    let verdicts = suite(&Workshop::new(), "").exits(0).verdicts();
    assert!(verdicts.len() > 150 && verdicts.iter().all(|verdict| verdict == "pass"));
}

#[test]
fn the_python_example_passes_the_suite() {
    let shop = Workshop::new();
    suite(&shop, &format!("-- {}", shop.planted(&[]))).exits(0);
}

#[test]
fn the_c_example_passes_the_suite() {
    let shop = Workshop::new();
    let source = repository("fixtures/connect4/c/game.c");
    Run::of(shop.command("cc").args(["-std=c11", "-o", "game", &source])).exits(0);
    suite(&shop, "-- ./game").exits(0);
}
/// A text of the Python example, its faulty stand-in, the most scenarios that the fault may cost,
/// and words of which each lost scenario's name must hold one.
const FAULTS: &[(&str, &str, usize, &[&str])] = &[
    (">= 4", "== 4", 4, &["five", "seven"]),
    (", (1, -1))", ")", 8, &["rising diagonal", "either diagonal"]),
    ("(1, 1), ", "", 7, &["falling diagonal", "either diagonal"]),
    ("7 <= cols", "6 <= cols", 1, &["six columns"]),
    ("rows <= 9", "rows <= 10", 1, &["ten rows"]),
    ("return self.rows\n", "return self.cols\n", 2, &["size getters"]),
    ("first == second or ", "", 3, &["equal tokens", "bad tokens"]),
    ("\"null_pointer\"", "\"illegal_argument\"", 2, &["null"]),
    ("(\"NEW\", \"READY\")", "(\"NEW\")", 1, &["chosen again"]),
    ("self.require_phase(\"NEW\", \"READY\")", "pass", 4, &["in PLAYABLE", "in OVER"]),
    ("(\"READY\", \"PLAYABLE\")", "(\"READY\", \"PLAYABLE\", \"OVER\")", 2, &["refused in OVER"]),
    (" or self.num_dropped == self.rows * self.cols", "", 4, &["draw"]),
    ("self.rows * self.cols", "42", 3, &["draw", "last cell"]),
    ("return self.last_drop_row", "return self.last_drop_col", 3, &["last drop"]),
    ("\"illegal_state\", f\"column", "\"illegal_argument\", f\"column", 1, &["full column"]),
    ("not in (0, 1)", "> 1", 3, &["negative player", "bad player"]),
    ("return self.grid[row][col]\n", "return None\n", 4, &["cell", "read"]),
    ("= \"PLAYABLE\"\n", "= \"PLAYABLE\"; self.is_last_drop_connect_four()\n", 2, &["by itself"]),
];

#[test]
fn each_planted_fault_is_caught_and_costs_only_scenarios_about_it() {
    let shop = Workshop::new();
    for &(right, wrong, most, topics) in FAULTS {
        let program = shop.planted(&[(right, wrong)]);
        let lost = suite(&shop, &format!("-- {program}")).exits(1).not_passed();
        let on_topic = |name: &String| topics.iter().any(|topic| name.contains(topic));
        assert!(lost.len() <= most && lost.iter().all(on_topic), "`{right}`: {lost:?}");
    }
}

#[test]
fn a_program_that_settles_the_open_points_otherwise_loses_nothing() {
    let shop = Workshop::new();
    let phase = "        self.require_phase(\"NEW\", \"READY\")\n";
    let column = "        if not 0 <= col < self.cols:\n";
    let null = "        if first is None or";
    let guards = "        self.require_phase('READY', 'PLAYABLE'); self.require_player(player)\n";
    let program = shop.planted(&[
        (phase, ""),
        (null, &format!("{phase}{null}")),
        (column, &format!("{guards}{column}")),
        ("            return False\n", "            raise GameError('illegal_state', '')\n"),
    ]);
    suite(&shop, &format!("-- {program}")).exits(0);
}
