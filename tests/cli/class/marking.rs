//! The marking sheet: what it asks for, and what comes of giving it back.

use std::fs;

use super::{DUE, course, earning};
use crate::workshop::{Workshop, assert_has};

const SHEET: &str = "out/marking.csv";
const GIVE: &str = "--adjustments out/marking.csv";

/// Students 1 and 2 earn 10 and 8. A person gives 5 more, by a rubric.
fn with_rubric() -> Workshop {
    let shop = course(&[("1", 10), ("2", 8)]);
    shop.with_check("{name: Design, points: 5, manual: {Names: 2, Structure: 3}}");
    shop.grade("").exits(0);
    shop
}

fn mark_first(shop: &Workshop) {
    shop.fill(SHEET, &[("1/Design/Names", "points", "2"), ("1/Design/Structure", "points", "1,5")]);
}

#[test]
fn a_rubric_is_marked_item_by_item_and_its_words_reach_the_student() {
    let shop = with_rubric();
    let items = ["1/Design/Names", "1/Design/Structure", "2/Design/Names", "2/Design/Structure"];
    assert_eq!(shop.waiting(SHEET), items);
    mark_first(&shop);
    let words = [
        ("1/Design/Structure", "reason", "one long function"),
        ("1/Design/Names", "comment", "<b>Good</b>.\nKeep it up."),
        ("2/Design/Names", "points", "1"),
    ];
    assert_has(&shop.fill(SHEET, &words).grade(GIVE).exits(0).stdout, "0 run");
    assert_eq!(shop.marks(), "1=13.5, 2=8 needs_review");
    assert_eq!(shop.waiting("out/marking-2.csv"), ["2/Design/Structure"]);
    let text = shop.read("out/students/1/feedback.txt");
    assert_has(&text, "1.5 of 3  one long function");
    assert_has(&text, "Design: Names: <b>Good</b>.\n  Keep it up.");
    assert_has(&shop.read("out/students/1/feedback.html"), "&lt;b&gt;Good");
    assert!(!shop.read("out/students/2/feedback.txt").contains("Keep it up"));
}

#[test]
fn a_rubric_must_add_up_and_one_that_deducts_stops_at_its_most() {
    let shop = course(&[("1", 10)]);
    shop.with_check("{name: Design, points: 4, manual: {Names: 2, Globals: 3}}");
    assert_has(&shop.grade("").exits(2).stderr, "add up to 5, but the check has 4 points");
    shop.edit("hw/assignment.yaml", "points: 4, manual", "deduct: 4, manual").grade("").exits(0);
    assert_has(&shop.read(SHEET), "the points to take off: Globals,3,");
    shop.fill(SHEET, &[("1/Design/Names", "points", "2"), ("1/Design/Globals", "points", "3")]);
    shop.grade(GIVE).exits(0);
    assert_eq!(shop.marks(), "1=6");
}

#[test]
fn a_filled_sheet_is_never_overwritten_and_each_one_given_back_goes_on_counting() {
    let shop = with_rubric();
    mark_first(&shop);
    let filled = shop.read(SHEET);
    assert_has(&shop.grade("").exits(0).stdout, "not given back (1)\n  marking.csv");
    assert_eq!(shop.marks(), "1=10 needs_review, 2=8 needs_review");
    assert!(!shop.grade(GIVE).exits(0).stdout.contains("not given back"));

    let second = [("2/Design/Names", "points", "0"), ("2/Design/Structure", "points", "3")];
    shop.fill("out/marking-2.csv", &second).grade("--adjustments out/marking-2.csv").exits(0);
    assert_eq!(shop.marks(), "1=13.5, 2=11");
    assert!(!shop.path("out/marking-3.csv").exists());
    shop.write("own.csv", "id,points,reason\n2,-1,copied\n")
        .grade("--adjustments own.csv")
        .exits(0);
    assert_eq!(shop.marks(), "1=13.5, 2=10");
    // A sheet of the staff's own takes the place of their last one, as it always has.
    shop.write("other.csv", "id,points,reason\n1,1,neat\n")
        .grade("--adjustments other.csv")
        .exits(0);
    assert_eq!(shop.marks(), "1=14.5, 2=11");
    assert_eq!(shop.read(SHEET), filled);
}

#[test]
fn a_newer_copy_of_a_sheet_takes_its_place_and_two_that_disagree_are_refused() {
    let shop = with_rubric();
    let blank = shop.read(SHEET);
    mark_first(&shop);
    shop.write("first.csv", shop.read(SHEET)).grade("--adjustments first.csv").exits(0);
    shop.write("again.csv", shop.read(SHEET))
        .fill("again.csv", &[("1/Design/Structure", "points", "3")]);
    let run = shop.grade("--adjustments again.csv --adjustments ./again.csv").exits(0);
    assert_has(&run.stderr, "first.csv no longer counts");
    assert_eq!(shop.marks(), "1=15, 2=8 needs_review");
    shop.write("rival.csv", blank).fill("rival.csv", &[("1/Design/Names", "points", "0")]);
    let refusal = shop.grade("--adjustments rival.csv").exits(2).stderr;
    assert_has(&refusal, "rival.csv:2: `Names` of `Design` for 1 is also on line 2 of");
    fs::remove_file(shop.path("again.csv")).unwrap();
    assert_has(&shop.grade("--adjustments rival.csv").exits(2).stderr, "put it back");
}

#[test]
fn rows_about_other_work_or_another_maximum_are_reported_and_do_not_count() {
    let shop = with_rubric();
    mark_first(&shop);
    shop.write("class/1/game.sh", earning(6));
    let run = shop.grade(GIVE).exits(0);
    assert_has(&run.stdout, "Out of date: these rows are about other work, and do not count (2)");
    assert_has(&run.stdout, "marking.csv:3: 1");
    assert_eq!(shop.marks(), "1=6 needs_review, 2=8 needs_review");
    assert_eq!(shop.waiting("out/marking-2.csv")[..2], ["1", "1/Design/Names"]);

    shop.write("class/1/game.sh", earning(10));
    shop.edit("hw/assignment.yaml", "Names: 2, Structure: 3", "Names: 3, Structure: 2");
    assert_has(&shop.grade("").exits(2).stderr, "`Names` of `Design` is now out of 3, not 2");
}

#[test]
fn real_doubts_stand_apart_from_routine_marking_and_neither_settles_the_other() {
    let shop = course(&[("1", 10), ("2", 10)]);
    shop.with_check("{name: Quiz, points: 2, quiz: quiz.yaml}");
    shop.with_check("{name: Design, points: 5, manual: read it}");
    shop.with_check("{name: Bonus, points: 1, needs: Design, files: {require: game.sh}}");
    shop.write("hw/quiz.yaml", "questions: {q1: a}").write("class/2/game.sh", "exit 1");
    let said = shop.grade("").exits(0).stdout;
    assert_has(&said, "Needs review (1)\n  2: no scenario passed");
    assert_has(
        &said,
        "To mark by hand (2)\n  Design: a person gives this mark: read it (2 students)",
    );
    assert_eq!(shop.waiting(SHEET), ["2", "1/Quiz", "1/Design", "2/Quiz", "2/Design"]);
    let blank = shop.read(SHEET);

    shop.fill(SHEET, &[("2", "reviewed", "yes"), ("2/Design", "points", "5")]).grade(GIVE).exits(0);
    assert_eq!(shop.waiting("out/marking-2.csv"), ["1/Quiz", "1/Design", "2/Quiz"]);
    let checks =
        [("2/Quiz", "points", "0"), ("2/Design", "points", "5"), ("2/Design", "reviewed", "yes")];
    shop.write(SHEET, blank).fill(SHEET, &checks).grade("").exits(0);
    assert_eq!(shop.waiting("out/marking-2.csv"), ["2", "1/Quiz", "1/Design"]);
    shop.fill(SHEET, &[("2", "reviewed", "yes")]).grade("").exits(0);
    assert_eq!(shop.marks(), "1=10 needs_review, 2=6");
}

#[test]
fn one_students_quiz_answer_is_accepted_and_no_others() {
    let shop = course(&[("1", 10), ("2", 10)]);
    shop.with_check("{name: Quiz, points: 4, quiz: quiz.yaml}");
    shop.write("hw/quiz.yaml", "questions: {q1: a, q2: {accept: b, open: true}}");
    shop.write("roster.csv", "id,Mail\n1,one@example.edu\n2,two@example.edu\n");
    shop.write("form.csv", "Mail,First?,Second?\none@example.edu,x,=bee\ntwo@example.edu,x,bee\n");
    let flags =
        "--roster roster.csv --answers form.csv --column email=Mail --column q1=First? --column";
    assert_has(
        &shop.grade(&format!("{flags} q3=Second?")).exits(2).stderr,
        "no quiz question `q3`",
    );
    shop.grade(&format!("{flags} q2=Second?")).exits(0);
    assert_has(&shop.read(SHEET), "is this answer right? \"\"=bee\"\"");

    let half = shop.fill(SHEET, &[("1/Quiz/q2", "points", "0.5")]).grade(GIVE).exits(2);
    assert_has(&half.stderr, "write 1 to accept the answer to q2, or else 0");
    shop.fill(SHEET, &[("1/Quiz/q2", "points", "1"), ("2/Quiz/q2", "points", "0")])
        .grade(GIVE)
        .exits(0);
    assert_eq!(shop.marks(), "1=12, 2=10");
    shop.write(SHEET, shop.read(SHEET) + "2,,quiz,Q1,,,1,fair,,,,,,\n").grade("").exits(0);
    assert_eq!(shop.marks(), "1=12, 2=12");
}

#[test]
fn names_stay_text_and_the_sheets_own_ids_always_find_their_student() {
    let shop = course(&[("-1", 4), ("7", 10), ("8", 8)]);
    shop.write("roster.csv", "id,name,sid\n-1,=SUM(A1),a\n7,@x,8\n8,+y,7\n");
    shop.grade(&format!("{DUE} --roster roster.csv")).exits(0);
    let table = shop.table(SHEET, b',');
    assert!(
        table.iter().flatten().all(|cell| !cell.starts_with(['=', '+', '-', '@'])),
        "{table:?}"
    );
    let times = [
        ("'-1", "submitted_at", "2026-03-01 17:00"),
        ("7", "submitted_at", "2026-03-01 19:00"),
        ("8", "submitted_at", "2026-03-01 19:00"),
        ("8", "extension", "2h"),
    ];
    shop.fill(SHEET, &times).grade(GIVE).exits(0);
    assert_eq!(shop.marks(), "7=5, 8=8, '-1=4");
}

#[test]
fn a_slip_in_a_marking_sheet_is_named() {
    let shop = with_rubric();
    let blank = shop.read(SHEET);
    for (column, text, cause) in [
        ("points", "2.5", "`Names` is worth at most 2"),
        ("points", "#REF!", "write a number"),
        ("reason", "good", "has a reason and no points"),
        ("score", "12", "a final score needs a row with no `check`"),
    ] {
        let refusal =
            shop.write(SHEET, &blank).fill(SHEET, &[("1/Design/Names", column, text)]).grade(GIVE);
        assert_has(&refusal.exits(2).stderr, cause);
    }
    for (rows, cause) in [
        ("1,,Design,Nmaes,,,1,,,,,,,", "did you mean `Names`?"),
        ("1,,Design,,,,4,,,,,,,\n1,,Design,Names,,,1,,,,,,,", "both as a whole and by item"),
        ("1,,,,,,,,,,150,,,", "above the highest mark, 15"),
        ("1,,,,,,1,bonus,,,9,,,", "both `points` and a `score`"),
    ] {
        assert_has(&shop.write(SHEET, blank.clone() + rows).grade(GIVE).exits(2).stderr, cause);
    }
    // A row that nobody has filled in says nothing, even once its student has left.
    fs::remove_dir_all(shop.path("class/2")).unwrap();
    shop.write(SHEET, blank).grade(GIVE).exits(0);
}

#[test]
fn a_renamed_column_of_another_sheet_leaves_the_marking_sheet_alone() {
    let shop = course(&[("1", 4)]);
    shop.write("roster.csv", "id\n1\n2\n");
    shop.grade(&format!("{DUE} --roster roster.csv --column points=Score")).exits(0);
    let blank = shop.read(SHEET);
    shop.fill(SHEET, &[("1", "score", "5"), ("1", "reason", "agreed")]).grade(GIVE).exits(0);
    assert_eq!(shop.marks(), "1=5, 2= missing");
    shop.write(SHEET, blank).fill(SHEET, &[("2", "points", "0")]);
    assert_has(&shop.grade("").exits(2).stderr, "give their mark under `score`");
}

#[test]
fn a_review_does_not_answer_for_a_checks_own_deadline_and_a_hidden_item_is_not_named() {
    let shop = course(&[("1", 10)]);
    shop.with_check("{name: Plan, points: 1, due: {before: 7d}, files: {require: game.sh}}");
    shop.with_check("{name: Design, points: 1, visibility: hidden, manual: {UNTOLD: 1}}");
    shop.grade(DUE).exits(0);
    let item = "1/Design/UNTOLD";
    shop.fill(SHEET, &[("1", "reviewed", "yes"), (item, "points", "1"), (item, "comment", "fine")]);
    shop.grade(GIVE).exits(0);
    assert_eq!(shop.waiting("out/marking-2.csv"), ["1/Plan"]);
    shop.fill(SHEET, &[("1/Plan", "submitted_at", "2026-02-28 10:00")]).grade("").exits(0);
    assert_eq!(shop.marks(), "1=11");
    let result = shop.read("out/students/1/result.json");
    assert!(result.contains("Design: fine") && !result.contains("UNTOLD"), "{result}");
}
