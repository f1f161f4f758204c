//! The bundled Jackaroo suites, against the reference and against right and wrong Java classes.

use std::fs;

use walkdir::WalkDir;

use crate::workshop::{Run, Workshop, assert_has, quoted, repository};

fn suites() -> String {
    quoted(&repository("specs/jackaroo"))
}

fn scenario(steps: &str) -> Workshop {
    let shop = Workshop::new();
    shop.write("spec.yaml", format!("game: jackaroo\nscenarios:\n- name: one\n  steps:\n{steps}"));
    shop
}

#[test]
fn the_reference_passes_both_milestones_with_the_78_worked_cases() {
    let run = |flags: &str| {
        let command = format!("run {} --format json {flags}", suites());
        Workshop::new().referee(&command).exits(0).verdicts().len()
    };
    assert!(run("") > 200);
    // They bring along the two scenarios that they need.
    assert_eq!(run("--filter worked"), 78 + 2);
}

#[test]
fn a_wrong_board_is_drawn_by_seat() {
    let shop = scenario("  - do: arrange A5 B7\n  - {do: play six A5, expect: {board: A12 B7}}");
    let report = shop.referee("run spec.yaml").exits(1).stdout;
    assert_has(&report, "board: expected [A12, B7], got [A11, B7]");
    assert_has(&report, "A  [A12]    A  [A11]");
}

#[test]
fn an_impossible_position_is_a_spec_error_with_its_line() {
    let errors =
        scenario("  - do: arrange A1 A2 A3 A4 A5").referee("run spec.yaml").exits(2).stderr;
    assert_has(&errors, "spec.yaml:5");
    assert_has(&errors, "`A5` is a fifth marble");
}

/// A text that the Java solution holds, and what replaces it wherever it stands.
type Edit = (&'static str, &'static str);

/// Runs the bundled scenarios under `path` on the Java solution, with these edits.
fn run_edited(path: &str, edits: &[Edit], flags: &str) -> (Run, String) {
    let (shop, root) = (Workshop::new(), repository("fixtures/jackaroo/java"));
    let mut unused = edits.to_vec();
    let entries = WalkDir::new(&root).into_iter().map(Result::unwrap);
    for file in entries.filter(|entry| entry.file_type().is_file()) {
        let mut source = fs::read_to_string(file.path()).unwrap();
        for (old, new) in edits {
            unused.retain(|edit| edit.0 != *old || !source.contains(old));
            source = source.replace(old, new);
        }
        shop.write(&format!("work/{}", file.path().strip_prefix(&root).unwrap().display()), source);
    }
    assert_eq!(unused, [], "the solution must hold each text");
    let specs = quoted(&repository(&format!("specs/jackaroo/{path}")));
    let reports = "--format json --report pretty=report.txt";
    let run = shop.referee(&format!("run {specs} --java work --timeout 30s {reports} {flags}"));
    (run, shop.read("report.txt"))
}

/// An edit, what the report must then say, and a part of the name of each scenario that it costs.
type Fault = (Edit, &'static str, &'static [&'static str]);

/// The faults are planted together, since each build takes seconds.
fn assert_costs(path: &str, faults: &[Fault]) {
    let edits: Vec<Edit> = faults.iter().map(|fault| fault.0).collect();
    let (run, report) = run_edited(path, &edits, "");
    let mut lost = run.exits(1).not_passed();
    for (_, message, names) in faults {
        assert_has(&report, message);
        for part in *names {
            let at = lost.iter().position(|name| name.contains(part));
            lost.remove(at.unwrap_or_else(|| panic!("`{part}` must fail:\n{report}")));
        }
    }
    assert!(lost.is_empty(), "{lost:?} must pass:\n{report}");
}

#[test]
fn the_java_solution_passes_both_milestones() {
    run_edited("", &[], "").0.exits(0);
}

#[test]
fn faults_of_play_cost_only_their_own_scenarios() {
    assert_costs(
        "milestone2",
        &[
            (
                (
                    "            if (destroy) {",
                    "if (destroy && cell.getCellType() != CellType.ENTRY) {",
                ),
                "play king [A87]: expected no error, got error illegal_movement",
                &["King destroys a marble on its entry"],
            ),
            (
                ("free.get(RANDOM.nextInt(free.size()))", "free.get(0)"),
                "variety board saver [A40]: expected 4, got 1",
                &["Saver picks any"],
            ),
            (
                ("target.setTrap(false);\n            assignTrapCell();", ""),
                "variety traps six [A5]: expected 4, got 1",
                &["sprung trap moves"],
            ),
            (
                ("size() == HAND_SIZE - turn", "size() > 0"),
                "can_play_turn: expected false, got true",
                &["fewer cards", "costs its victim one go", "two discards", "misses the next"],
            ),
            (("MIN_SPLIT = 1", "MIN_SPLIT = 0"), "distance 0: expected error", &["split of 0"]),
            (("MAX_SPLIT = 6", "MAX_SPLIT = 7"), "distance 7: expected error", &["split of 7"]),
            (
                ("split = boardManager.getSplitDistance()", "split = 3"),
                "board: expected [A45, A7], got [A8, A44]",
                &["chosen split", "first selected marble", "second half sees", "split stays set"],
            ),
            (
                ("if (tryPlay(card, selection))", "if (selection == null)"),
                "board: expected [B25], got []",
                &["playable card", "movable marble", "one play", "computer splits"],
            ),
            (
                ("getRank() - split, false", "getRank() - split, true"),
                "board: expected [A8, A44, B7, C42], got [A8, A44, B7]",
                &["neither half"],
            ),
            (
                ("Collections.shuffle(colours);", ""),
                "colours: expected 4, got 1",
                &["differ from game to game"],
            ),
            (
                ("return base == -1 ? -1 :", "return"),
                "get_entry_position null: expected -1, got 97",
                &["getEntryPosition"],
            ),
        ],
    );
}

#[test]
fn a_marble_or_card_that_vanishes_is_named() {
    let edits = [
        ("free.removeIf(cell -> cell.getMarble() != null);", ""),
        ("firePit.add(hand.remove(RANDOM.nextInt(hand.size())));", "hand.remove(0);"),
        ("destroyMarble(base.getMarble());", ""),
    ];
    let filters = "--filter 'only free safe' --filter 'next seat discard' --filter 'the base home'";
    let (run, report) = run_edited("milestone2", &edits, filters);
    assert_eq!(run.exits(1).not_passed().len(), 3, "{report}");
    assert_has(&report, "board: expected [As0, As1, As2, As3], got [As0, As1, As3]");
    assert_has(
        &report,
        "a card vanished: the hands, pool and fire pit held 10 of `six`, and now 9",
    );
    assert_has(&report, "a marble vanished: B has 3, not 4");
}

#[test]
fn faults_of_set_up_cost_only_their_own_scenarios() {
    assert_costs(
        "milestone1",
        &[
            (
                ("Collections.shuffle(colours);", ""),
                "colours: expected 4, got 1",
                &["are shuffled"],
            ),
            (
                ("cardsPool = cards;", "cardsPool.addAll(cards);"),
                "pool_size: expected 102, got 306",
                &["loading again", "order of the file"],
            ),
            (
                ("return description;", "return name;"),
                "got [Card.getDescription]",
                &["getters and setters"],
            ),
            (("get(seat), board)", "get(seat), null)"), "got [CPU.boardManager]", &["managers"]),
            (
                (
                    "ActionException(String message) {\n        super(message);",
                    "ActionException(String message) {",
                ),
                "expected \"Sorry\", got null",
                &["action exceptions"],
            ),
        ],
    );
}

#[test]
fn a_missing_card_file_or_field_is_reported_once() {
    for (edit, cause) in [
        (("\"Cards.csv\"", "\"src/Cards.csv\""), "src/Cards.csv (No such file"),
        (("currentPlayerIndex", "current"), "Game has no field currentPlayerIndex"),
    ] {
        let (run, report) = run_edited("milestone2", &[edit], "");
        let verdicts = run.exits(1).verdicts();
        assert_eq!(verdicts.iter().filter(|verdict| *verdict != "skipped").count(), 1);
        assert_eq!(report.matches(cause).count(), 1, "{report}");
        assert!(report.matches("SKIP").count() <= 3, "{report}");
    }
}
