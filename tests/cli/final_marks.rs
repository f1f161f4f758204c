//! When a mark is final, and the faults that must neither pass for right work nor cost any.

use std::fs;

use crate::class::{course, earning};
use crate::workshop::{THREE, Workshop, assert_has, quoted, repository};

const PYTHON: &str = "{run: /usr/bin/python3 -S game.py}";
const PLAY: &str = "checks: [{name: Play, points: 9, scenarios: ../spec.yaml}]";
const FUZZ: &str = "checks: [{name: Games, points: 10, lose_each: 4, fuzz: {games: 30}}]";
const MISSES_WINS: (&str, &str) = (">= 4", ">= 9");

/// The Python example as the submission, with code that runs before each request.
fn with_program(checks: &str, code: &str) -> Workshop {
    let shop = Workshop::new();
    shop.spec(THREE).assignment(PYTHON, checks).on_request(code);
    shop.write("work/game.py", shop.read("program.py"));
    shop
}

#[test]
fn work_that_never_gets_to_play_is_final_only_if_it_says_that_it_is_unwritten() {
    with_program(PLAY, "os._exit(1)").check("").needs_review_for("no scenario passed");
    let stub = "print(json.dumps({'id': request['id'], 'error': 'unsupported_operation'}), flush=True); continue";
    assert_eq!(with_program(PLAY, stub).check("").standing(), "0 graded");
    assert_eq!(
        with_program(PLAY, "if args == [1, 5]: os._exit(1)").check("").standing(),
        "6 graded"
    );
    assert_eq!(with_program(PLAY, "os._exit(1)").check("--mark Play=2").standing(), "2 graded");
}

#[test]
fn a_method_that_a_host_cannot_find_is_no_untouched_starter() {
    let shop = Workshop::new();
    shop.referee("init new-python hw").exits(0);
    shop.write("work/game.py", shop.read("hw/solution/game.py").replace("def mark(", "def Mark("));
    shop.check("").needs_review_for("no scenario passed");
}

#[test]
fn a_copy_of_the_named_starter_is_final() {
    let shop = course(&[]);
    shop.write("start/game.sh", "exit 0\n").write("class/same/hw/game.sh", "exit 0\r\n");
    shop.write("class/other/game.sh", "exit 1\n").grade("--starter start").exits(0);
    assert_eq!(shop.marks(), "other=0 needs_review, same=0");
}

#[test]
fn a_failed_build_is_final_only_for_a_slip_in_the_students_own_text() {
    let shop = Workshop::new();
    shop.spec(THREE).assignment("{build: cc -Wall -Werror -o game game.c, run: ./game}", PLAY);
    let sources: [(&[u8], &str); 5] = [
        (b"int main(void) { return 0 }", "0 graded"),
        (b"#include <conio.h>\nint main(void) { return 0; }", "0 needs_review"),
        (b"int main(void) { int unused; return 0; }", "0 needs_review"),
        (b"int absent(void);\nint main(void) { return absent(); }", "0 needs_review"),
        (b"int main(void) { return \"\x95\\\"[0]; }", "0 needs_review"),
    ];
    for (source, expected) in sources {
        assert_eq!(shop.write("work/game.c", source).check("").standing(), expected, "{source:?}");
    }
}

#[test]
fn a_price_for_each_fault_gives_nothing_to_work_that_cannot_begin() {
    assert_eq!(
        with_program(FUZZ, "if op == 'get_rows': os._exit(1)").check("").standing(),
        "6 graded"
    );
    assert_eq!(with_program(FUZZ, "os._exit(1)").check("").standing(), "0 needs_review");
    let shop = Workshop::new();
    let both =
        FUZZ.replace("}}]", "}}, {name: Play, points: 9, lose_each: 1, scenarios: ../spec.yaml}]");
    shop.spec(THREE).assignment("{build: cc -o game game.c, run: ./game}", &both);
    assert_eq!(shop.write("work/game.c", "int main(").check("").standing(), "0 graded");
}

#[test]
fn a_program_that_keeps_its_state_back_fails_generated_games() {
    for (reply, cause) in [
        ("'ok': {}", "missing from the reply to `state`"),
        ("'ok': {'phase': 'NEW'}", "missing from the reply to `state`"),
        ("'error': 'unsupported_operation'", "not implemented yet"),
    ] {
        let shop = Workshop::new();
        let code = format!(
            "if op == 'state': print(json.dumps({{'id': request['id'], {reply}}}), flush=True); continue"
        );
        let run = shop.referee(&format!("fuzz connect4 --games 10 -- {}", shop.on_request(&code)));
        assert_has(&run.exits(1).stdout, cause);
    }
}

#[test]
fn a_check_waits_for_a_note_that_could_not_run_and_does_not_name_it() {
    let checks = "checks:
  - {name: SECRET, note: true, command: no-such-tool}
  - {name: Play, points: 9, needs: SECRET, scenarios: ../spec.yaml}";
    let run = with_program(checks, "pass").check("").needs_review_for("has no result yet");
    assert!(!run.stdout.contains("SECRET"), "{run:?}");
    let run = with_program(&checks.replace("no-such-tool", "exit 1"), "pass").check("");
    assert_eq!(run.standing(), "0 graded");
    assert!(!run.stdout.contains("SECRET"), "{run:?}");
}

#[test]
fn a_command_may_print_its_text_anywhere() {
    let check = "checks: [{name: A, points: 4, command: {run: 'seq 1 5000; echo fine; seq 1 5000', prints: fine}}]";
    assert_eq!(with_program(check, "pass").check("").standing(), "4 graded");
}

#[test]
fn quiz_answers_are_read_as_people_save_and_number_them() {
    let shop = with_program("checks: [{name: Quiz, points: 2, quiz: quiz.yaml}]", "pass");
    shop.write(
        "hw/quiz.yaml",
        "answers_in: a.txt\nquestions: {q1: \"the player’s hand\", q2: ['1.5', 1 a 2 b]}",
    );
    let texts: [&[u8]; 4] = [
        b"q1: the player\x92s hand\nq2: 1,5",
        b"q1: the player's hand\nq2:\n1.5\n",
        b"1.the player's hand\n2) 1.50\n",
        b"q1: the player's hand\nq2:\n1. a\n2. b\n",
    ];
    for text in texts {
        assert_eq!(shop.write("work/a.txt", text).check("").standing(), "2 graded", "{text:?}");
    }
    shop.write("work/a.txt", "q1:\nq2:\n").write("work/mine/a.txt", texts[0]);
    assert_eq!(shop.check("").standing(), "2 graded");
    shop.write("work/a.txt", "q1: no idea").check("").needs_review_for("have other answers");
}

#[test]
fn the_minute_of_a_deadline_goes_to_review_unless_the_assignment_settles_it() {
    let standing = |due: &str, grace: &str, at: &str| {
        let shop = course(&[]);
        shop.write("work/game.sh", earning(10));
        shop.edit(
            "hw/assignment.yaml",
            "  late: [{under: 24h",
            &format!("  {grace}\n  late: [{{days: 1"),
        );
        shop.edit("hw/assignment.yaml", "50%}", "50%}, {keep: 0%}");
        shop.check(&format!("--due 2026-02-20T{due}[UTC] --submitted-at 2026-02-{at}Z")).standing()
    };
    assert_eq!(standing("23:59", "", "20T23:59:00"), "10 graded");
    assert_eq!(standing("23:59", "", "20T23:59:30"), "5 needs_review");
    assert_eq!(standing("23:59", "", "21T00:00:00"), "5 graded");
    assert_eq!(standing("23:59", "", "21T23:59:30"), "0 needs_review");
    assert_eq!(standing("23:59", "grace: 59s", "20T23:59:30"), "10 graded");
    assert_eq!(standing("23:59", "grace: 0s", "20T23:59:30"), "5 graded");
    assert_eq!(standing("23:59:00", "", "20T23:59:30"), "5 graded");
}

/// The C console game with one text of its source and one of its dialect replaced.
fn console(source: (&str, &str), dialect: (&str, &str)) -> Workshop {
    let shop = Workshop::new();
    for (name, to, (old, new)) in [("game.c", "work", source), ("dialect.yaml", "hw", dialect)] {
        let text = fs::read_to_string(repository(&format!("fixtures/connect4-classic/c/{name}")));
        shop.write(&format!("{to}/{name}"), text.unwrap()).edit(&format!("{to}/{name}"), old, new);
    }
    shop.write(
        "hw/assignment.yaml",
        "name: A\ngame: connect4-classic\nchecks: [{name: Play, points: 10, scenarios: s.yaml}]
submission: {console: {build: cc -o game game.c, run: ./game, dialect: dialect.yaml}}",
    );
    shop.write(
        "hw/s.yaml",
        "game: connect4-classic\nscenarios:
  - {name: four, steps: [{moves: 1 2 1 2 1 2 1, expect: {result: X}}]}
  - {name: three, steps: [{moves: 1 2 1 2 1, expect: {result: null}}]}",
    );
    shop
}

#[test]
fn a_pattern_that_gives_up_is_a_failure_to_read() {
    let pattern = r"'(?:\W+\s*)+(?<!not )line for player (\d)'";
    let run = console(("", ""), (r"'line for player (\d)'", pattern)).check("");
    assert_has(&run.needs_review_for("could not be read").stdout, "took too many steps");
}

#[test]
fn a_win_is_missed_for_sure_only_if_the_program_says_nothing_new() {
    let stays_open = ("return 0;\n        }", "}");
    let run = console(stays_open, ("line for", "lines for")).check("");
    assert_eq!(run.needs_review_for("`win` never matched").standing(), "5 needs_review");
    let run = console(MISSES_WINS, ("", "")).check("");
    assert_eq!(run.standing(), "5 graded");
}

#[test]
fn varying_only_in_order_is_not_varying() {
    let shop = Workshop::new();
    shop.write("game.yaml", "name: g\noperations: {wait: {}}\nstate: {traps: {unordered: int}}");
    let scenario = "{name: a, repeat: 4, varies: traps, steps: [{do: wait}]}";
    shop.write("spec.yaml", format!("game: game.yaml\nscenarios: [{scenario}]"));
    for (first, second, code) in
        [("[1,2]", "[2,1]", 1), ("[1,2]", "null", 1), ("[1,2]", "[1,3]", 0)]
    {
        let script = format!(
            r#"a={first} b={second}; while read -r line; do id=${{line#*:}}
            case $line in *state*) c=$a a=$b b=$c;; esac
            echo "{{\"id\":${{id%%,*}},\"ok\":{{\"traps\":$a}}}}"; done"#
        );
        shop.write("game.sh", script).replay("-- sh game.sh").exits(code);
    }
}

#[test]
fn the_working_folder_does_not_choose_the_assignment() {
    let shop = with_program(PLAY, "pass");
    shop.write("hw/scen/b.yaml", shop.read("spec.yaml"));
    shop.shell("cd hw/scen && referee run b.yaml --submission ../../work").exits(0);
    let run = shop.referee("run spec.yaml --submission work").exits(1);
    assert_has(&run.stderr, "as the bundled connect4 assignment says");
}

#[test]
fn a_run_with_no_subject_says_that_no_work_was_tested() {
    let suite = quoted(&repository("specs/connect4/wins.yaml"));
    let said = "the reference played, not your work: for that, add `--submission PATH`";
    let shop = Workshop::new();
    assert_has(&shop.referee(&format!("run {suite}")).exits(0).stdout, said);
    let run = shop.referee(&format!("run {suite} -- referee serve connect4")).exits(0);
    assert!(!run.stdout.contains(said));
}

#[test]
fn only_a_key_hides_a_files_errors_from_students() {
    let shop = with_program(PLAY, "pass");
    let with = |line: &str| {
        shop.spec(&format!("- {{name: a, step: []}}\n{line}")).check("").exits(2).stderr
    };
    assert_has(&with("# visibility is for later"), "did you mean `steps`?");
    assert_has(&with("- {name: b, visibility: visible, steps: []}"), "did you mean `steps`?");
    for hiding in
        ["- {name: b, visibility: hidden}", "- {name: b, visiblity: hidden}", "- {visibility: ["]
    {
        assert!(!with(hiding).contains("name: "), "{hiding}");
    }
}

#[test]
fn an_exception_with_an_acronym_gets_the_name_that_the_host_gives_it() {
    let shop = Workshop::new();
    shop.write("game.yaml", "name: g\noperations: {a: {errors: [IOException]}}\nstate: {n: int}");
    assert_has(&shop.referee("games game.yaml").exits(2).stderr, "`io`");
}
