//! Nothing of staff's is lost or misread: marks, files, flags, reviews and sheets.

use std::fs;

use super::{DUE, course, earning};
use crate::workshop::assert_has;

#[test]
fn an_appeal_with_only_that_students_work_leaves_all_others_as_they_are() {
    let shop = course(&[]);
    let programs = [("one_501_1_game.sh", 4), ("two_502_2_game.sh", 8), ("three_503_3_game.sh", 6)];
    shop.download(&programs, &[]).write("staff.csv", "id,points,reason\n502,1,neat\n");
    shop.write("book.csv", "Student,ID,Section,Sizes (1)\nOne,501,A,\nTwo,502,A,\nFour,504,A,\n");
    shop.grade("--adjustments staff.csv --gradebook book.csv --layout canvas").exits(0);
    let (files, feedback) =
        (shop.files_in("out/students"), shop.read("out/students/502/feedback.txt"));

    shop.write("fix/501/game.sh", earning(10)).edit(
        "book.csv",
        "One,501,A,\nTwo,502,A,\n",
        "Two,502,A,\nOne,501,A,\n",
    );
    shop.referee("grade hw fix --out out --student 501").exits(0);
    assert_eq!(shop.marks(), "501=10, 502=9, 503=6, 504= missing");
    assert_has(&shop.read("out/upload.csv"), "Two,502,A,9\nOne,501,A,10\n");
    assert_eq!(
        (shop.files_in("out/students"), shop.read("out/students/502/feedback.txt")),
        (files, feedback)
    );
    assert_eq!(shop.table("out/moved.csv", b',').len(), 2);
}

#[test]
fn files_that_referee_did_not_write_are_kept_and_are_not_marked() {
    let shop = course(&[]);
    shop.download(&[("1/game.sh", 8), ("2/game.sh", 8)], &[]).grade("").exits(0);
    let own = [
        "dialects/1.yaml",
        "similarity/starter/a.sh",
        "similarity/submissions/1/notes",
        "staff/mine.html",
        "students/1/note.txt",
        "students/2/note.txt",
        "students/list.txt",
        "submissions/1/try/game.sh",
        "upload.csv",
    ];
    for file in own.iter().chain(&["moved.csv"]) {
        shop.write(&format!("out/{file}"), "mine");
    }
    shop.download(&[("1/hw/game.sh", 10)], &[]).grade("").exits(0);
    assert_eq!(shop.marks(), "1=10");
    for file in own.iter().chain(&["kept-1-moved.csv"]) {
        assert_eq!(shop.read(&format!("out/{file}")), "mine", "{file}");
    }
    assert_eq!(shop.files_in("out/students/2"), ["note.txt"]);
    assert_eq!(shop.files_in("out/submissions"), ["1/hw/game.sh", "1/try/game.sh"]);
}

#[test]
fn a_review_does_not_stand_in_for_a_mark_that_a_person_must_give() {
    let shop = course(&[("1", 10)]);
    shop.edit(
        "hw/assignment.yaml",
        "deadline:",
        "  - {name: Design, points: 5, manual: read it}\ndeadline:",
    );
    shop.write("staff.csv", "id,check,points,reason,reviewed\n1,,,,yes\n");
    let run = shop.grade(&format!("{DUE} --adjustments staff.csv")).exits(0);
    assert_has(&run.stdout, "Design: a person gives this mark: read it (1 student)");
    shop.write("staff.csv", shop.read("staff.csv") + "1,Design,4,tidy,\n").grade("").exits(0);
    assert_eq!(shop.marks(), "1=14");
}

#[test]
fn a_review_holds_only_for_the_work_that_was_reviewed() {
    for is_graded_between in [true, false] {
        let shop = course(&[("1", 4)]);
        shop.grade(DUE).exits(0);
        shop.write("staff.csv", "id,reason,reviewed\n1,on time,yes\n");
        if is_graded_between {
            shop.grade("--adjustments staff.csv").exits(0);
            assert_eq!(shop.marks(), "1=4");
        }
        shop.write("class/1/game.sh", earning(8));
        for _ in 0..2 {
            assert_has(
                &shop.grade("--adjustments staff.csv").exits(0).stdout,
                "other work was handed in",
            );
            assert_eq!(shop.marks(), "1=8 needs_review");
        }
        shop.write("staff.csv", shop.read("staff.csv") + "1,,yes\n").grade("").exits(0);
        assert_eq!(shop.marks(), "1=8");
    }
}

#[test]
fn publishing_and_each_named_column_are_remembered() {
    let shop = course(&[("1", 6)]);
    shop.write("staff.csv", "id,bonus,why\n1,1,neat\n");
    shop.grade("--publish --adjustments staff.csv --column points=bonus --column reason=why")
        .exits(0);
    shop.edit("staff.csv", "why", "because");
    assert_has(&shop.grade("--column reason=because").exits(0).stderr, "--publish");
    assert_has(&shop.read("out/students/1/result.json"), "SECRET");
    assert_eq!(shop.marks(), "1=7");
    shop.grade("--forget").exits(0);
    assert!(!shop.read("out/students/1/result.json").contains("SECRET"));
}

#[test]
fn a_damaged_record_is_an_error_that_names_it() {
    let shop = course(&[("1", 8)]);
    shop.grade("").exits(0);
    shop.write("class/1/game.sh", earning(4));
    for (name, flags) in
        [("sources.json", ""), ("history.json", "--no-lower"), ("ledger.json", "--student 1")]
    {
        let file = format!("out/.referee/{name}");
        let whole = shop.read(&file);
        for damaged in ["", &whole[..whole.len() / 2]] {
            assert_has(&shop.write(&file, damaged).grade(flags).exits(2).stderr, name);
            assert_eq!(shop.result("1")["score"], 8);
        }
        shop.write(&file, whole);
    }
    fs::remove_file(shop.path("out/.referee/sources.json")).unwrap();
    assert_has(&shop.grade("").exits(2).stderr, "sources.json is missing");
    shop.grade("--forget").exits(0);
}

#[test]
fn a_sheet_that_could_be_misread_is_refused_with_the_cause() {
    let shop = course(&[("1", 8)]);
    shop.write("roster.csv", "id\n1\n2\n");
    for (flag, sheet, cause) in [
        ("extensions", "id,due,extension days\n1,2026-03-01 18:00,2", "which is the extension"),
        (
            "extensions",
            "id,due,new deadline\n1,2026-03-01 18:00,2026-03-03 18:00",
            "which is the extension",
        ),
        ("extensions", "id,extension\n1,2026-02-03 12:00", "ends before the deadline"),
        ("adjustments", "id,check name,points,reason\n1,Rows,4,regrade", "did you mean `check`?"),
        (
            "adjustments",
            "id,points,adjustment,reason\n1,4,1,regrade",
            "`adjustment` would be ignored",
        ),
        ("adjustments", "id,points,reason\n2,4,oral exam", "2 has no submission"),
        ("times", "id,check name,time\n1,Rows,2026-03-01 18:00", "`check name` would be ignored"),
        ("times", "id,time\n1.23457E+11,2026-03-01 18:00", "a spreadsheet has rounded it"),
    ] {
        let flags = format!("{DUE} --zone America/New_York --roster roster.csv --{flag} sheet.csv");
        let refusal = shop.write("sheet.csv", sheet).grade(&flags).exits(2).stderr;
        assert_has(&refusal, cause);
        assert_has(&refusal, "sheet.csv:");
    }
    shop.write("sheet.csv", "id,due,extension days\n1,2026-03-01 18:00,2")
        .write("times.csv", "id,time\n1,2026-03-03T12:00Z");
    shop.grade(&format!(
        "{DUE} --times times.csv --extensions sheet.csv --column 'days=extension days'"
    ))
    .exits(0);
    assert_eq!(shop.marks(), "1=8");
}

#[test]
fn answers_and_ids_that_a_spreadsheet_has_respelt_mean_the_same() {
    let shop = course(&[]);
    shop.download(&[("one_503_1_game.sh", 10), ("two_504_2_game.sh", 10)], &[]);
    shop.edit(
        "hw/assignment.yaml",
        "checks:\n",
        "checks:\n  - {name: Quiz, points: 2, quiz: quiz.yaml}\n",
    );
    shop.write("hw/quiz.yaml", "questions: {q1: '2', q2: '2.5'}");
    shop.write("answers.csv", "id,Q1,Q2\n503.0,2.0,\"2,5\"\n504,20,2.5\n");
    let book = "Student,ID,Section,Sizes (1)\nOne,503.0,A,\nTwo,504.0,A,N/A\nThree,505.0,A,\n";
    let run =
        shop.write("book.csv", book).grade("--answers answers.csv --gradebook book.csv").exits(0);
    assert_eq!(shop.marks(), "503=12, 504=11, 505= missing");
    assert_eq!(
        shop.read("out/upload.csv"),
        "Student,ID,Section,Sizes (1)\nOne,503,A,12\nTwo,504,A,N/A\nThree,505,A,\n"
    );
    assert_has(&run.stdout, "The upload will not set (1)\n  504 Two: has N/A");
}
