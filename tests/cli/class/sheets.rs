//! The optional CSV files, clean and as spreadsheets save them.

use super::{DUE, course};
use crate::workshop::assert_has;

#[test]
fn a_roster_from_a_spreadsheet_lists_the_missing_and_the_unknown() {
    let shop = course(&[("007", 10), ("8", 8), ("99", 4)]);
    shop.write(
        "roster.csv",
        "\u{feff}Class list;;\r\n\r\nStudent ID;NAME;\r\n007;Öne, Student;\r\n;;\r\n008;=1+1;\r\n9;\"@x\x1b[2J<i>\";\r\n",
    );
    let run = shop.grade("--roster roster.csv").exits(0);
    assert_eq!(shop.marks(), "007=10, 8=8, 9= missing, 99=4");
    assert_has(&run.stdout, "No submission (1)\n  9 @x\\u{1b}[2J<i>");
    assert_has(&run.stdout, "Not on the roster (1)\n  99");
    let grades = shop.read("out/grades.csv");
    assert!(grades.starts_with('\u{feff}'));
    assert_has(&grades, "007,\"Öne, Student\",10");
    assert_has(&grades, "8,'=1+1,8");
    assert!(!shop.read("out/index.html").contains("[2J<i>"));
}

#[test]
fn every_way_of_saving_a_sheet_reads_the_same() {
    let shop = course(&[("007", 8)]);
    let clean = "id,points,reason\n007,-1.5,café\n";
    let utf16 = format!("\u{feff}{}", clean.replace(',', "\t"));
    let savings: [Vec<u8>; 8] = [
        format!("```csv\n{clean}```\n").into(),
        clean.into(),
        "sep=;\nID;Points;Reason\n7;−1,5;café".into(),
        "Adjustments by ID\n\n Reason ,POINTS,Student_ID,,\r\n,,\r\ncafé,\"-1,50\",'007,,\r\n"
            .into(),
        clean.replace('\n', "\r").into(),
        clean.replace("007", "\"=\"\"007\"\"\"").into(),
        b"id,points,reason\n7.0,-1.5,caf\xe9\n".into(),
        utf16.encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    for saving in savings {
        shop.write("staff.csv", saving).grade("--adjustments staff.csv").exits(0);
        assert_eq!(shop.marks(), "007=6.5");
        assert_eq!(shop.result("007")["adjustments"][0]["reason"], "café");
    }
}

#[test]
fn a_slip_is_not_laid_at_the_same_students_later_rows() {
    let shop = course(&[("1", 8)]);
    shop.write("bad.csv", "id,check,points,reason\n1,Rowz,1,x\n1,Columns,1,y");
    let errors = shop.grade("--adjustments bad.csv").exits(2).stderr;
    assert!(errors.contains("bad.csv:2") && !errors.contains("bad.csv:3"), "{errors}");
}

#[test]
fn a_slip_in_a_sheet_is_named_before_anything_runs() {
    let shop = course(&[("1", 8)]);
    for (flag, sheet, cause) in [
        ("adjustments", "id,points,reason\n\n2,1,x", "bad.csv:3: no student has the id `2`"),
        ("adjustments", "id,points,reason\n1,1,", "has no reason"),
        ("adjustments", "id,points,reason\n1,-1,5,late", "more cells than the header"),
        ("adjustments", "id;points;reason\n1;1,000;x", "1.000 or 1000"),
        ("adjustments", "id,points,reason\n1,1,\"x\n1,2,y\n", "never closed"),
        ("adjustments", "id,points,Points,reason\n1,1,2,x", "two columns"),
        ("adjustments", "id,check,points,reason\n1,Rowz,1,x", "did you mean `Rows`"),
        ("adjustments", "id,check,points,reason\n1,Rows,7,x", "at most 6"),
        ("adjustments", "name,points,reason\nStudent One,1,x", "no column of student ids"),
        ("times", "id,submitted_at\n1,01/03/2026 10:00Z", "--date-order"),
        ("times", "id,submitted_at\n1,2026-03-01 10:00", "--zone"),
        ("times", "id,when\n1,2026-03-01 10:00Z", "--column submitted_at=HEADER"),
        ("extensions", "id,extension\n1,2", "with its unit"),
        ("extensions", "id,extension\n1,2d\n1,3d", "also on line 2"),
        ("roster", "id,name\n1,Student One\n1,Student Two", "also on line 2"),
        ("roster", "PK\x03\x04", "cannot be read as an .xlsx workbook"),
        ("answers", "id,q1\n1,a", "no quiz"),
        ("gradebook", "id,grade\n1,", "Participant 7"),
        ("gradebook", "Identifier,Grade,Scale\nParticipant 1,,a", "on a scale"),
    ] {
        let run = shop.write("bad.csv", sheet).grade(&format!("--{flag} bad.csv")).exits(2);
        assert_has(&run.stderr, cause);
        assert!(!shop.path("out").exists());
    }
}

#[test]
fn times_and_extensions_decide_lateness() {
    let shop = course(&[("1", 10), ("2", 10), ("3", 10), ("4", 10), ("5", 10)]);
    shop.write(
        "times.csv",
        "id,submitted at\n1,01/03/2026 18:00\n2,01/03/2026 18:01\n2,28/02/2026 09:00\n\
         3,2 Mar 2026 5:00 PM\n4,2026-03-03T12:00:00Z\n6,01/03/2026 10:00\n",
    );
    shop.write("more.csv", "id,extension\n3,1 day\n4,2026-03-03 07:00\n");
    let run = shop
        .grade(&format!("{DUE} --times times.csv --extensions more.csv --zone America/New_York"));
    assert_has(&run.exits(0).stdout, "times.csv:7: no student has the id `6`");
    assert_eq!(shop.marks(), "1=10, 2=5, 3=10, 4=10, 5=10 needs_review");
}

#[test]
fn staff_decisions_survive_a_regrade_without_their_flag() {
    let shop = course(&[("1", 10), ("2", 10), ("3", 10)]);
    let checks = "  - {name: Style, points: 2, manual: naming}\n  \
                  - {name: Layout, deduct: 3, files: {require: README}}\ndeadline:";
    shop.edit("hw/assignment.yaml", "deadline:", checks).write(
        "staff.csv",
        "id,check,points,reason,reviewed\n1,style,1.5,short names,\n1,Layout,0,waived,\n\
         2,,-4,copied code,\n2,Style,0,unclear,\n2,,,,yes\n",
    );
    let expected = "1=11.5, 2=3, 3=7 needs_review";
    shop.grade("--adjustments staff.csv").exits(0);
    assert_eq!(shop.marks(), expected);
    assert_has(&shop.read("out/students/2/feedback.txt"), "copied code");

    let run = shop.edit("hw/rows.yaml", "six rows", "6 rows").grade("").exits(0);
    assert_has(&run.stdout, "3 run");
    assert_has(&run.stderr, "staff.csv");
    assert_eq!(shop.marks(), expected);
    shop.grade("--forget").exits(0);
    assert_eq!(shop.marks(), "1=7 needs_review, 2=7 needs_review, 3=7 needs_review");
}

#[test]
fn quiz_answers_earn_marks_and_a_misspelt_heading_is_refused() {
    let shop = course(&[("1", 10), ("2", 10), ("3", 10)]);
    let quiz = "checks:\n  - {name: Quiz, points: 4, quiz: quiz.yaml}\n";
    shop.write("hw/assignment.yaml", shop.read("hw/assignment.yaml").replace("checks:\n", quiz));
    shop.write("hw/quiz.yaml", "questions:\n  q1: red\n  q2: blue\n");
    shop.write("answers.csv", "id,q1,q 2x\n1,red,blue\n");
    assert_has(&shop.grade("--answers answers.csv").exits(2).stderr, "no column is headed `q2`");
    shop.write("answers.csv", "id,Timestamp,q1,q2\n1,noon,red,blue\n2,noon,red,green\n");
    shop.grade("--answers answers.csv").exits(0);
    assert_eq!(shop.marks(), "1=14, 2=12, 3=10 needs_review");
}
