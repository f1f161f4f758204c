//! A regrade after staff correct the tests gives what a first run would, with little or no running.

use crate::workshop::{Workshop, assert_has, python};

const SCENARIOS: &str = "\
- name: a column wins
  hint: Count downwards.
  steps:
    - moves: 0 1 0 1 0 1 0
    - {do: is_last_drop_connect_four, returns: true}
- name: the rows
  steps: [{do: get_rows, returns: 6}]
- name: the last column
  steps:
    - moves: 2
    - {do: get_last_drop_col, returns: 2}
- name: the last column again
  steps:
    - moves: 1 3
    - {do: get_last_drop_col, returns: 3}
- name: the columns
  steps: [{do: get_cols, returns: 7}]";

/// A right program, one that misses wins, and one whose last column is wrong.
fn graded_course() -> Workshop {
    let shop = Workshop::new();
    let checks = "checks:
  - {name: Play, points: 10, scenarios: ../spec.yaml}
  - {name: Games, points: 5, fuzz: {games: 24, score: share}}
  - {name: Quiz, points: 1, quiz: quiz.yaml}";
    let run = format!("{} -S program.py", python());
    shop.spec(SCENARIOS).assignment(&format!("{{run: {run:?}}}"), checks);
    shop.write("hw/quiz.yaml", "answers_in: quiz.txt\nquestions: {q1: four}");
    let column = ("return self.last_drop_col", "return self.last_drop_col + 1");
    for (id, edits) in [("a", &[][..]), ("b", &[(">= 4 for", ">= 5 for")]), ("c", &[column])] {
        shop.planted(edits);
        shop.write(&format!("class/{id}/program.py"), shop.read("program.py"));
        shop.write(&format!("class/{id}/quiz.txt"), "q1: five");
    }
    shop.grade("").exits(0);
    shop
}

/// Regrades, and requires these counts and that these files are as after a first run.
#[track_caller]
fn assert_regraded(shop: &Workshop, counts: &str, files: &[&str]) {
    assert_has(&shop.grade("").exits(0).stdout, counts);
    shop.shell("rm -rf fresh && referee grade hw class --out fresh").exits(0);
    for file in files {
        assert_eq!(shop.read(&format!("out/{file}")), shop.read(&format!("fresh/{file}")));
    }
}

const ALL: &[&str] =
    &["grades.csv", "students/a/result.json", "students/b/result.json", "students/c/result.json"];

#[test]
fn a_new_hint_weight_or_quiz_answer_runs_no_student_code() {
    let shop = graded_course();
    let before = shop.marks();
    shop.edit("spec.yaml", "Count downwards.", "Count from the top.\n  points: 4");
    shop.edit("hw/quiz.yaml", "four", "[four, five]");
    assert_regraded(&shop, "0 run, 3 unchanged", ALL);
    assert_has(&shop.read("out/students/b/result.json"), "Count from the top.");
    assert!(before.starts_with("a=15,") && shop.marks().starts_with("a=16,"), "{before}");
}

#[test]
fn void_runs_no_student_code_and_forgives_the_same_fault_in_generated_games() {
    let shop = graded_course();
    let before = shop.marks();
    for name in ["the last column\n", "the last column again\n"] {
        shop.edit("spec.yaml", name, &format!("{name}  void: the handout was unclear\n"));
    }
    assert_regraded(&shop, "0 run, 3 unchanged", &["grades.csv"]);
    assert!(shop.marks().ends_with("c=15"), "{}", shop.marks());
    shop.spec(SCENARIOS);
    assert_has(&shop.grade("").exits(0).stdout, "0 run, 3 unchanged");
    assert_eq!(shop.marks(), before);
}

#[test]
fn a_changed_new_or_removed_scenario_gives_the_marks_of_a_first_run() {
    let shop = graded_course();
    let new = "- {name: a row wins, steps: [{moves: 0 0 1 1 2 2 3}, \
               {do: is_last_drop_connect_four, returns: true}]}\n- name: the rows";
    for (old, new) in [
        ("moves: 1 3\n", "moves: 4 4 3\n"),
        ("get_cols, returns: 7", "is_in_bounds 0 7, returns: false"),
        ("- name: the rows", new),
        ("- name: the rows\n  steps: [{do: get_rows, returns: 6}]\n", ""),
        ("moves: 2\n    - {do: get_last_drop_col, returns: 2}", "moves: 2"),
    ] {
        shop.edit("spec.yaml", old, new);
        assert_regraded(&shop, "3 run", &["grades.csv"]);
    }
}

#[test]
fn only_a_changed_scenario_is_played_again() {
    let shop = super::course(&[("1", 8)]);
    shop.grade("").exits(0);
    // A failure keeps what the program printed, and no two runs print the same.
    let failure = || shop.result("1")["checks"][1]["scenarios"][0]["failure"].clone();
    let before = failure();
    shop.edit("hw/rows.yaml", "get_rows, returns: 6", "is_in_bounds 1 1, returns: true");
    assert_has(&shop.grade("").exits(0).stdout, "1 run");
    assert!(before["output"].is_string() && failure() == before);
}

#[test]
fn replies_that_passed_for_one_student_pass_no_other_replies() {
    let shop = graded_course();
    for id in ["a", "b", "c"] {
        let alone = shop.referee(&format!("check hw class/{id} --format json")).json();
        let games = |mark: &serde_json::Value| mark["checks"][1].to_string();
        assert_eq!(alone["score"], shop.result(id)["score"], "{id}");
        assert_eq!(games(&shop.result(id)).contains("\"mismatch\""), id != "a", "{id}");
    }
}
