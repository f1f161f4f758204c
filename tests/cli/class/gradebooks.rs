//! The instructor's worksheet or gradebook, in and out, and the feedback zip.

use super::{DUE, course};
use crate::workshop::{Workshop, assert_has};

const WORKSHEET: &str = "\u{feff}\
Identifier,Full name,ID number,Status,Group,Grade,Maximum grade,Grade can be changed,\
Last modified (submission),Last modified (grade),Feedback comments
Participant 7,=1+1,008,Submitted,,,10.00,Yes,\"Sunday, 1 March 2026, 5:59 PM\",-,
Participant 8,Student Two,S2,Submitted,,1.00,10.00,No,\"Sunday, 1 March 2026, 6:15 PM\",-,old
Participant 9,Student Three,S3,Submitted,,2.00,10.00,Yes,\"Friday, 6 March 2026, 6:15 PM\",-,kept
Participant 10,Student Four,S4,No submission,,,10.00,Yes,-,-,
Participant 11,Student Five,S5,\"Submitted - Extension granted until: Monday, 2 March 2026, 9:00 AM\",\
Team A,,10.00,Yes,\"Sunday, 1 March 2026, 11:00 PM\",-,
Participant 12,Student Six,S6,Submitted,Team A,,10.00,Yes,\"Sunday, 1 March 2026, 11:00 PM\",-,
";

fn moodle() -> Workshop {
    let shop = course(&[]);
    let programs = [
        ("=1+1_7_assignsubmission_file/game.sh", 10),
        ("Student Two_8_assignsubmission_file/game.sh", 8),
        ("Student Three_9_assignsubmission_file/game.sh", 10),
        ("Team A_10_assignsubmission_file/game.sh", 6),
    ];
    shop.download(&programs, &[]).write("book.csv", WORKSHEET);
    shop
}

#[test]
fn a_worksheet_gives_times_and_groups_and_gets_only_final_marks() {
    let shop = moodle();
    shop.write("staff.csv", "id,points,reason\n008,1.5,<b>neat</b>\n");
    let flags = format!("--worksheet book.csv --adjustments staff.csv {DUE}");
    // Read in Chicago, 5:59 PM is 59 minutes late.
    shop.referee(&format!("grade hw class --out west {flags} --zone America/Chicago")).exits(0);
    assert_eq!(shop.table("west/grades.csv", b',')[1][2], "6.5");
    let run = shop.grade(&flags).exits(0);
    assert_has(&run.stdout, "are read in the deadline's, America/New_York");
    assert_eq!(shop.marks(), "7=11.5, 8=4, 9=10 needs_review, 10= missing, 11=6, 12=3");
    assert_has(&run.stdout, "7 =1+1: 11.5 is over the maximum of 10");
    assert_has(&run.stdout, "8 Student Two: the grade is locked");

    let (mut expected, upload) = (shop.table("book.csv", b','), shop.table("out/upload.csv", b','));
    for (row, score) in [(1, "11.5"), (2, "4"), (5, "6"), (6, "3")] {
        assert_has(&upload[row][10], &format!("Sizes: {score} of 10"));
        (expected[row][5], expected[row][10]) = (score.into(), upload[row][10].clone());
    }
    assert_eq!(upload, expected);
    assert_has(&upload[1][10], "&lt;b&gt;neat");
    assert!(!shop.read("out/upload.csv").contains("SECRET"));

    let expected = ["1 1_7", "Student Two_8", "Team A_10"];
    let expected = expected.map(|who| format!("{who}_assignsubmission_file_feedback.html"));
    assert_eq!(Vec::from_iter(shop.feedback_zip().into_iter().map(|(name, _)| name)), expected);
}

#[test]
fn a_worksheet_in_another_language_keeps_its_separator_and_gets_a_decimal_point() {
    let shop = course(&[]);
    shop.download(&[("Teilnehmer_7_assignsubmission_file/game.sh", 8)], &[]);
    shop.write("book.csv", "ID;Bewertung;Bestwertung\nTeilnehmer/in7;;20,00\n");
    shop.write("staff.csv", "id;points;reason\n7;0,5;neat\n");
    let flags = "--worksheet book.csv --adjustments staff.csv";
    assert_has(&shop.grade(flags).exits(2).stderr, "--column grade=HEADER");
    let run = shop.grade(&format!("{flags} --column grade=Bewertung --column max=Bestwertung"));
    assert_has(&run.exits(0).stdout, "20, not 10; marks are not scaled");
    assert_eq!(shop.read("out/upload.csv"), "ID;Bewertung;Bestwertung\nTeilnehmer/in7;8.5;20,00\n");
}

#[test]
fn a_canvas_gradebook_changes_in_one_column() {
    let shop = course(&[]);
    let programs = [
        ("onestudent_501_1_game.sh", 8),
        ("twostudent_502_2_game.sh", 10),
        ("new_599_3_game.sh", 4),
    ];
    let book = "Student,ID,SIS User ID,Section,Essay (1),Sizes (4321),Current Score\n\
                ,,,,Manual Posting,,\n    Points Possible,,,,5.00,10.00,(read only)\n\
                \"One, Student\",501,502,Lab A,3,MARK,60\n\
                \"Two, Student\",502,S2,Lab A,4,EX,80\n\
                \"Three, Student\",503,S3,Lab A,5,7.00,90\n";
    shop.download(&programs, &[]).write("book.csv", book.replace("MARK", ""));
    let run = shop.grade("--gradebook book.csv").exits(0);
    assert_eq!(shop.read("out/upload.csv"), book.replace("MARK", "8"));
    assert_has(&run.stdout, "502 Two, Student: is excused");
    assert_has(&run.stdout, "599 new: is not in the gradebook");

    shop.write("turned.csv", "Sizes (4321),Section,ID,Student\n,Lab A,501,Student One\n");
    shop.referee("grade hw class --out turned --gradebook turned.csv").exits(0);
    assert_has(&shop.read("turned/upload.csv"), "\n8,Lab A,501,");

    shop.write("staff.csv", "id,points,reason\n502,1,neat\n");
    assert_has(&shop.grade("--adjustments staff.csv").exits(2).stderr, "more than one student");
    shop.edit("book.csv", "Sizes", "Project 1");
    assert_has(&shop.grade("").exits(2).stderr, "`Essay (1)` or `Project 1 (4321)`");
}
