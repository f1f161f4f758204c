//! `run --bless` from a named implementation, and its dry run.

use crate::bless::{HEAD, blesses_from};
use crate::workshop::{Run, Workshop, assert_has, quoted, repository};

/// A game file with no reference, so that only the named program can say what is right.
const COUNTER: &str = "
name: counter
operations:
  add: {args: {amount: int}, returns: int, errors: [value_error]}
  toss: {returns: int}
  undo: {returns: int}
  label: {returns: int}
  half: {returns: int}
state: {total: int}
";

const ASSIGNMENT: &str = "
name: Counter
game: ../game.yaml
submission: {python: {file: counter.py, class: Counter}}
checks: [{name: Files, points: 1, files: {require: counter.py}}]
";

const SOLUTION: &str = "
import os
class Counter:
    def __init__(self): self.total = 0
    def add(self, amount):
        if amount < 0: raise ValueError('negative')
        self.total += amount
        return self.total
    def toss(self): return int.from_bytes(os.urandom(3), 'big')
    def undo(self): raise NotImplementedError
    def label(self): return 'seven'
    def half(self): return 1 // self.total
";

const PYTHON: &str = "--python mine --assignment hw/assignment.yaml";

fn counter() -> Workshop {
    let shop = Workshop::new();
    shop.write("game.yaml", COUNTER).write("hw/assignment.yaml", ASSIGNMENT);
    shop.write("mine/counter.py", SOLUTION);
    shop
}

fn of_counter(steps: &str) -> String {
    format!("game: game.yaml\nscenarios:\n- name: a\n  steps:\n{steps}")
}

/// Requires exit code 1, and that not even a blank before these steps is filled.
#[track_caller]
fn is_refused(shop: &Workshop, spec: &str, subject: &str) -> Run {
    let run = shop.write("spec.yaml", spec).referee(&format!("run spec.yaml --bless {subject}"));
    assert_eq!(shop.read("spec.yaml"), spec);
    run.exits(1)
}

#[test]
fn with_no_rules_the_answers_of_the_program_are_written() {
    let steps = "  - {do: add 2, returns: «5¦2», expect: {total: «¦2»}}  # stays
  - do: add -1«¦
    error: value_error»
  - {do: add 1, one_of: [{returns: 3}, {returns: 4}]}
";
    blesses_from(&counter(), PYTHON, &of_counter(steps), 0);
}

#[test]
fn what_varies_or_is_not_implemented_is_left() {
    let steps = "  - {do: add 2, returns: «5¦2»}
  - {do: toss, returns: -1}
  - {do: undo, returns: 0}
  - {do: add 1, returns: 9}
";
    let run = blesses_from(&counter(), PYTHON, &of_counter(steps), 1);
    assert_has(&run.stderr, "left alone: the answer is not the same on every run of the program");
    assert_has(&run.stderr, "left alone: undo: \"not implemented yet\"");
}

#[test]
fn an_answer_that_the_game_file_does_not_declare_is_never_written() {
    let shop = counter();
    for (call, why) in
        [("label", "should be a whole number"), ("half", "not among the game's errors")]
    {
        let spec =
            of_counter(&format!("  - {{do: add 0, returns: }}\n  - {{do: {call}, returns: }}\n"));
        assert_has(&is_refused(&shop, &spec, PYTHON).stderr, why);
    }
}

#[test]
fn with_rules_every_fair_error_is_written_and_one_that_the_program_meets_stays() {
    let shop = Workshop::new();
    let program = format!("-- {}", shop.planted(&[]));
    let steps = "
  - {moves: 3 3, returns: «true¦false», expect: {num_dropped: «¦2»}}
  - {do: drop_token 2 9, error: «¦[index_out_of_bounds, illegal_argument]»}
  - {do: drop_token 2 9, one_of: [{error: any}, {returns: null}]}";
    blesses_from(&shop, &program, &format!("{HEAD}- name: a\n  steps:{steps}"), 0);
}

#[test]
fn a_console_game_can_be_the_source() {
    let shop = Workshop::new();
    let dialect = quoted(&repository("fixtures/connect4-classic/python/dialect.yaml"));
    let game = quoted(&repository("fixtures/connect4-classic/python/game.py"));
    let subject = format!("--console {dialect} -- {} {game}", quoted(crate::workshop::python()));
    let spec = "game: connect4-classic
scenarios: [{name: a, steps: [{moves: 1 2 1 2 1 2 1, expect: {result: «O¦X»}}]}]";
    blesses_from(&shop, &subject, spec, 0);
}

#[test]
fn a_program_that_crashes_hangs_or_breaks_the_rules_changes_no_file() {
    let shop = Workshop::new();
    let spec = format!(
        "{HEAD}- name: a\n  steps:\n  - {{do: get_rows, returns: }}\n  - {{do: get_cols, returns: }}\n"
    );
    for (code, why) in [
        ("sys.exit(3)", "the program gives no answer: get_cols: "),
        ("time.sleep(60)", "the program gives no answer: get_cols: "),
        ("game.cols = 8", "the program breaks the rules: expected 7, got 8"),
    ] {
        let program = shop.on_request(&format!("if op == 'get_cols': {code}"));
        let run = is_refused(&shop, &spec, &format!("--timeout 500ms -- {program}"));
        assert_has(&run.stderr, why);
        assert_has(&run.stderr, "spec.yaml:7");
    }
}

#[test]
fn a_scenario_that_overrides_the_reference_has_only_its_blanks_filled() {
    let shop = Workshop::new();
    let program = shop.on_request("if op == 'get_cols': game.cols = 8");
    let steps = "[{do: get_cols, returns: «¦8»}, {do: get_rows, returns: 1}]";
    let spec = format!("{HEAD}- {{name: a, overrides_reference: wider, steps: {steps}}}");
    let run = blesses_from(&shop, &format!("-- {program}"), &spec, 1);
    assert_has(&run.stderr, "left alone: the scenario has `overrides_reference`");
}

#[test]
fn a_dry_run_shows_a_diff_writes_nothing_and_fails_only_on_drift() {
    let shop = Workshop::new();
    let step = |rows| format!("- {{name: a, steps: [{{do: get_rows, returns: {rows}}}]}}");
    for subject in [String::new(), format!("-- {}", shop.planted(&[]))] {
        let dry_run = || shop.referee(&format!("run spec.yaml --bless --dry-run {subject}"));
        let before = shop.spec(&step(5)).read("spec.yaml");
        let context: String = HEAD.lines().map(|line| format!(" {line}\n")).collect();
        let (old, new) = (step(5), step(6));
        let diff =
            format!("--- spec.yaml\n+++ spec.yaml\n@@ -1,4 +1,4 @@\n{context}-{old}\n+{new}\n");
        assert_eq!(dry_run().exits(1).stdout, diff);
        assert_eq!(shop.read("spec.yaml"), before);

        shop.spec(&new);
        assert_has(&dry_run().exits(0).stderr, "nothing would be changed");
    }
}

#[test]
fn a_dry_run_fails_on_what_blessing_cannot_correct() {
    let shop = counter();
    shop.write("spec.yaml", of_counter("  - {do: add 1, one_of: [{returns: 3}, {returns: 4}]}\n"));
    let run = shop.referee(&format!("run spec.yaml --bless --dry-run {PYTHON}")).exits(1);
    assert_has(&run.stdout, "expected 3 or 4, got 1");
    assert_has(&run.stdout, "--assignment hw/assignment.yaml");
}
