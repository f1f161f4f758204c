//! Stored results: what a regrade redoes, appeals, and shards.

use std::fs;

use super::{DUE, course, earning};
use crate::workshop::{Workshop, assert_has};

const GAME_FILE: &str = "\
name: sizes
reference: {program: {dir: solution, run: sh game.sh}}
operations:
  get_rows: {returns: int}
  get_cols: {returns: int}
  is_in_bounds: {args: {row: 0..5, col: 0..6}, returns: bool}
move: is_in_bounds
state: {rows: int}
";

/// What the program printed in its visible failure. No two runs print the same.
fn run_of(shop: &Workshop, id: &str) -> String {
    shop.result(id)["checks"][1]["scenarios"][0]["failure"]["output"].as_str().unwrap().into()
}

#[test]
fn a_regrade_redoes_only_what_changed_and_lists_whose_mark_moved() {
    let shop = course(&[("1", 8), ("2", 8), ("3", 8)]);
    shop.grade("").exits(0);
    let before = shop.read("out/students/1/result.json");
    shop.write("class/2/game.sh", earning(10));
    fs::remove_dir_all(shop.path("class/3")).unwrap();
    let run = shop.grade("").exits(0);
    assert_has(&run.stdout, "1 run, 1 unchanged");
    assert_has(&run.stdout, "Mark moved (1)\n  2: from 8 to 10");
    let why = "other work was marked; Columns went from 2 to 4";
    assert_eq!(shop.table("out/moved.csv", b',')[1..], [["2", "", "8", "10", why]]);
    assert_eq!(shop.read("out/students/1/result.json"), before);
    assert!(!shop.path("out/students/3").exists());
    assert!(!shop.grade("").exits(0).stdout.contains("moved"));
}

#[test]
fn a_change_of_weights_or_deadline_runs_no_student_code() {
    let shop = course(&[("1", 8)]);
    shop.grade("").exits(0);
    let first = run_of(&shop, "1");
    shop.edit("hw/assignment.yaml", "points: 6", "points: 16").edit(
        "hw/assignment.yaml",
        "50%",
        "25%",
    );
    shop.edit("hw/columns.yaml", "seven columns\n", "seven columns\n    # harder\n    points: 3\n");
    shop.write("times.csv", "id,time\n1,2026-03-02T00:00Z\n");
    shop.grade(&format!("{DUE} --times times.csv")).exits(0);
    assert_eq!(shop.marks(), "1=4.25");
    assert_eq!(run_of(&shop, "1"), first);
    assert_eq!(shop.result("1")["checks"][1]["scenarios"][0]["failure"]["line"], 7);
}

#[test]
fn everything_else_that_a_result_depends_on_is_in_its_key() {
    let shop = course(&[("1", 8)]);
    shop.write("hw/data/level", "1").write("hw/probe.sh", "true");
    let check =
        "  - {name: Probe, deduct: 1, command: {run: sh probe.sh, data: probe.sh}}\ndeadline:";
    shop.edit("hw/assignment.yaml", "deadline:", check);
    shop.edit("hw/assignment.yaml", "sh game.sh", "sh game.sh, data: data").grade("").exits(0);
    let redoes = |flags: &str| {
        let before = run_of(&shop, "1");
        shop.grade(flags).exits(0);
        run_of(&shop, "1") != before
    };
    assert!(!redoes("--jobs 3"));
    for (file, old, new) in [
        ("hw/data/level", "1", "2"),
        ("hw/probe.sh", "true", "false"),
        ("hw/columns.yaml", "- {do: get_cols", "- do: get_rows\n      - {do: get_cols"),
        ("hw/assignment.yaml", "checks:", "limits: {step: 3s}\nchecks:"),
        ("class/1/game.sh", "ok=6", "ok=5"),
    ] {
        shop.edit(file, old, new);
        assert!(redoes(""), "{file}");
    }
    assert!(redoes("--seed 1"));
    assert!(redoes("--seed 1 --timeout 4s"));
    shop.write("out/.referee/evidence/1", "[\"damaged");
    assert!(redoes("--seed 1 --timeout 4s"));
}

#[test]
fn a_game_file_and_its_solution_are_in_the_key() {
    let shop = course(&[("1", 8)]);
    shop.write("hw/solution/game.sh", earning(10)).write("hw/game.yaml", GAME_FILE);
    for program in ["hw/solution/game.sh", "class/1/game.sh"] {
        shop.edit(program, "*) ok=null", "*state*) ok='{\"rows\":6}';; *) ok=null");
    }
    for file in ["assignment", "rows", "columns"] {
        shop.edit(&format!("hw/{file}.yaml"), "connect4", "game.yaml");
    }
    shop.grade("").exits(0);
    assert_has(&shop.grade("").exits(0).stdout, "0 run");
    shop.edit("hw/solution/game.sh", "word=", "# edited\nword=");
    assert_has(&shop.grade("").exits(0).stdout, "1 run");
    assert_eq!(shop.marks(), "1=8");
}

#[test]
fn an_appeal_runs_one_student_afresh_and_touches_no_other() {
    let shop = course(&[("1", 8), ("2", 8)]);
    shop.grade("").exits(0);
    let before = [run_of(&shop, "1"), run_of(&shop, "2")];
    shop.edit("hw/assignment.yaml", "points: 6", "points: 7").grade("--student 1").exits(0);
    assert_ne!(run_of(&shop, "1"), before[0]);
    assert_eq!(run_of(&shop, "2"), before[1]);
    assert_eq!(shop.marks(), "1=9, 2=8");
    assert_has(&shop.grade("--student 3").exits(2).stderr, "no submission by `3`");
}

#[test]
fn no_lower_keeps_given_marks_but_not_against_a_new_penalty() {
    let shop = course(&[("1", 8), ("2", 4), ("3", 8)]);
    shop.grade("").exits(0);
    shop.edit("hw/assignment.yaml", "points: 6", "points: 2");
    shop.edit("hw/assignment.yaml", "points: 4", "points: 8");
    shop.write("staff.csv", "id,points,reason\n3,-5,copied code\n");
    for _ in 0..2 {
        let run = shop.grade("--no-lower --adjustments staff.csv").exits(0);
        assert_eq!(shop.marks(), "1=8, 2=8, 3=3");
        assert_has(&run.stdout, "1: 8, in place of 6");
    }
    assert_has(&shop.read("out/students/1/feedback.txt"), "already given");
}

#[test]
fn merged_shards_equal_a_single_run() {
    let shop = course(&[]);
    let names: Vec<String> = (1..=8).map(|id| format!("student_50{id}_1_game.sh")).collect();
    let programs = names.iter().zip([10, 8, 6, 4].into_iter().cycle());
    let programs: Vec<_> = programs.map(|(name, points)| (name, earning(points))).collect();
    for (name, program) in &programs {
        shop.write(&format!("class/{name}"), program.replace("$word", ""));
    }
    let rows: String = (2..=9).map(|id| format!("Student {id},50{id},A,\n")).collect();
    shop.write("book.csv", format!("Student,ID,Section,Sizes (1)\n{rows}"));
    shop.grade("--gradebook book.csv").exits(0);
    let shard = |number: u32, flags: &str| {
        let flags = format!("--out part{number} --shard {number}/3 --gradebook book.csv {flags}");
        shop.referee(&format!("grade hw class {flags}")).exits(0)
    };
    let refusal = |parts: &str| shop.referee(&format!("merge {parts} --out all")).exits(2).stderr;
    shard(1, "");
    shard(2, "");
    assert_has(&refusal("part1 part2"), "no folder holds shard 3/3");
    assert_has(&refusal("part1 part2 part2"), "is shard 2/3, and so is");
    assert_has(&refusal("part1 out"), "was not graded with `--shard`");
    assert_has(&refusal("part1 hw"), "is not an output folder");
    shard(3, "--seed 5");
    assert_has(&refusal("part1 part2 part3"), "grade every shard with the same");
    shard(3, "");
    assert!((1..=3).all(|number| shop.files_in(&format!("part{number}/staff")).len() < 8));

    shop.referee("merge part3 part1 part2 --out all").exits(0);
    assert_eq!(shop.files_in("all"), shop.files_in("out"));
    for file in shop.files_in("out") {
        let [merged, single] =
            ["all", "out"].map(|out| fs::read(shop.path(out).join(&file)).unwrap());
        assert!(merged == single, "{file} differs");
    }
    assert_has(&shop.referee("grade hw class --out all").exits(0).stdout, "0 run, 8 unchanged");
}
