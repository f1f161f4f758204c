//! Marking console games: the bundled assignments, and dialects that staff supply.

use std::fs;

use serde_json::{Value, json};

use crate::workshop::{Run, Workshop, assert_has, quoted, repository};

fn check(shop: &Workshop, game: &str, submission: &str, flags: &str) -> Run {
    let [assignment, submission] =
        [format!("specs/{game}"), format!("fixtures/{game}/{submission}")]
            .map(|path| quoted(&repository(&path)));
    shop.referee(&format!("check {assignment} {submission} --format json {flags}"))
}

fn standing(run: &Run) -> Value {
    json!([run.json()["status"], run.json()["score"]])
}

/// Writes `own.yaml`: the C example's dialect with its commands, and one text replaced.
fn own_dialect(old: &str, new: &str) -> Workshop {
    let dialect =
        fs::read_to_string(repository("fixtures/connect4-classic/c/dialect.yaml")).unwrap();
    let shop = Workshop::new();
    shop.write("own.yaml", dialect.replace(old, new) + "build: cc -o game game.c\nrun: ./game\n");
    shop
}

#[test]
fn the_examples_that_speak_the_bundled_dialects_earn_full_marks() {
    for (game, submission) in [("connect4-classic", "ruby"), ("quarto", "csharp")] {
        let run = check(&Workshop::new(), game, submission, "").exits(0);
        assert_eq!(standing(&run), json!(["graded", 100]));
        assert!(!run.stderr.contains(".yaml"), "{}", run.stderr);
        assert_has(&run.stdout, r#""waiting":"process_state""#);
    }
}

#[test]
fn the_assignment_that_marks_only_the_rules_asks_for_no_names_or_colours() {
    let (shop, work) = (Workshop::new(), quoted(&repository("fixtures/connect4-classic/c")));
    shop.referee("init connect4-console hw").exits(0);
    assert!(!shop.path("hw/wins.yaml").is_symlink());
    let run = shop.referee(&format!("check hw {work} --format json")).exits(0);
    assert_eq!(standing(&run), json!(["graded", 100]));
}

#[test]
fn what_a_dialect_cannot_express_earns_nothing_and_goes_to_review() {
    let run = check(&own_dialect("", ""), "connect4-classic", "c", "--dialect own.yaml").exits(1);
    // Four of the five scenarios of a check that is worth 15.
    assert_eq!(standing(&run), json!(["needs_review", 88]));
    assert_eq!(run.json()["max"], 100);
    assert_has(&run.json()["review"].to_string(), "4 scenarios could not be played");
}

#[test]
fn an_unreadable_screen_goes_to_review_and_its_repeat_command_works() {
    let shop = own_dialect("Nobody has won", "Deadlock");
    let run = check(&shop, "connect4-classic", "c", "--dialect own.yaml").exits(1);
    assert_eq!(run.json()["status"], "needs_review");
    assert_has(&run.json()["review"].to_string(), "full board: 2 scenarios could not be read");
    let repeat = &run.json()["checks"][3]["scenarios"][0]["failure"]["repeat"];
    let again = Run::of(shop.command("sh").args(["-c", repeat.as_str().unwrap()])).exits(1);
    assert_has(&again.stdout, "could not read the result");
}

#[test]
fn a_wrong_dialect_is_the_fault_of_staff_and_marks_nobody() {
    let run = check(&own_dialect("draw:", "darw:"), "connect4-classic", "c", "--dialect own.yaml");
    assert_has(&run.exits(2).stderr, "did you mean `draw`?");

    let shop = own_dialect("", "");
    let assignment = |submission: &str| {
        let checks = "checks: [{name: Builds, points: 1, files: {require: game.c}}]";
        format!("name: a\ngame: connect4-classic\nsubmission: {{{submission}}}\n{checks}")
    };
    shop.write("work/game.c", "").write("a.yaml", assignment("program: {run: ./game}"));
    let run = shop.referee("check a.yaml work --dialect own.yaml").exits(2);
    assert_has(&run.stderr, "a dialect is for a console game");
    shop.write("a.yaml", assignment("console: {run: ./game}"));
    assert_has(&shop.referee("check a.yaml work").exits(2).stderr, "`dialect` is missing");
}
