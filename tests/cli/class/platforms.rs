//! Blackboard, Brightspace, Classroom and Canvas, from the download to what goes back.

use super::{DUE, course, earning};
use crate::workshop::assert_has;

#[test]
fn blackboards_export_changes_in_one_column_and_keeps_its_header() {
    let shop = course(&[]);
    let programs = [
        ("HW 1_jo_b_attempt_2026-03-01-17-00-00_game.sh", 10),
        ("HW 1_jo_c_attempt_2026-03-01-17-00-00_game.sh", 8),
    ];
    let book = "Last Name\tFirst Name\tUsername\tStudent ID\tEssay [Total Pts: 5 Score] |11\t\
                Sizes [Total Pts: 20 Score] |12\n\
                Öne\tStudent\tjo_b\t001\t3.00\tA\nTwo\tStudent\tjo_c\t\t\tB\nThree\tStudent\tjo_d\t003\t\t\n";
    let saved =
        format!("\u{feff}{}", book.replace("\tA\n", "\tNeeds Grading\n").replace("\tB\n", "\t\n"));
    shop.download(&programs, &[])
        .write("book.xls", Vec::from_iter(saved.encode_utf16().flat_map(u16::to_le_bytes)));
    let run = shop.grade(&format!("{DUE} --gradebook book.xls --scale-upload")).exits(0);
    assert_has(&run.stdout, "20, not 10; the upload is scaled to it");
    assert_eq!(shop.marks(), "jo_b=10, jo_c=8, jo_d= missing");
    let expected = book.replace("\tA\n", "\t20\n").replace("\tB\n", "\t16\n");
    assert_eq!(shop.read("out/upload.csv"), format!("\u{feff}{expected}"));

    shop.write("book.xls", book.replace("20 Score", "20 Percentage").to_uppercase());
    assert_has(&shop.grade("").exits(2).stderr, "is a percentage, and marks are points");
}

const BRIGHTSPACE: &str = "\
OrgDefinedId,Username,Last Name,First Name,Sizes Points Grade <Numeric MaxPoints:10 Weight:5>,End-of-Line Indicator
#14,#one,One,Student,A,#
#902,#twin1,Twin,Student,B,#
#903,#twin2,Twin,Student,,#
#904,#four,Four,Student,,#
#905,#five,Five,Student,,#
";

#[test]
fn brightspace_is_matched_by_name_but_never_by_one_that_two_students_have() {
    let shop = course(&[]);
    let who = [
        "11-5 - Student One",
        "12-5 - Student Twin",
        "14-5 - Someone Else",
        "15-5 - Student Five",
        "16-5 - Student Five",
    ];
    let names = who.map(|who| format!("{who} - Mar 1, 2026 515 PM/game.sh"));
    shop.download(&Vec::from_iter(names.iter().map(|it| &**it).zip([10, 8, 6, 4, 4])), &[]);
    let book = |one: &str, twin: &str| BRIGHTSPACE.replace(",A,", one).replace(",B,", twin);
    let run = shop
        .write("book.csv", book(",,", ",,"))
        .grade(&format!("{DUE} --gradebook book.csv"))
        .exits(0);
    assert_has(&run.stdout, "12 Student Twin: more than one student has this name");
    assert_eq!(
        shop.marks(),
        "12=8 needs_review, 15=4 needs_review, 16=4 needs_review, Someone Else_14=6 needs_review, \
         five= missing, four= missing, one=10, twin1= missing, twin2= missing"
    );
    assert_eq!(shop.read("out/upload.csv"), book(",10,", ",,"));

    shop.write("roster.csv", "id,username\n12,twin1\n").grade("--roster roster.csv").exits(0);
    assert_eq!(shop.read("out/upload.csv"), book(",10,", ",8,"));
}

#[test]
fn clones_are_known_by_their_roster_and_reach_a_gradebook_through_it() {
    let shop = course(&[("hw-1-jo-ann", 10), ("hw-1-bo", 4)]);
    shop.write("roster.csv", "identifier,github_username,github_id,name\nS1,jo-ann,1,\nS2,bo,2,\n");
    shop.write(
        "book.csv",
        "Student,ID,SIS User ID,Section,Sizes (1)\nOne,501,S1,A,\nTwo,502,S2,A,\n",
    );
    let times = "github_username,submission_timestamp\njo-ann,2026-03-01 23:30:00 UTC\nbo,2026-03-01 22:30:00 UTC\n";
    shop.write("times.csv", times);
    shop.grade(&format!("{DUE} --roster roster.csv --gradebook book.csv --times times.csv"))
        .exits(0);
    assert_has(&shop.read("out/upload.csv"), "One,501,S1,A,5\nTwo,502,S2,A,4\n");

    let shop = course(&[("cs1-hw-ann", 10), ("cs1-hw-bo", 4)]);
    shop.write("class/scores.csv", "")
        .write("roster.csv", "username,first_name,last_name\nann,A,One\nbo,B,Two\n");
    shop.grade("--roster roster.csv").exits(0);
    assert_eq!(shop.marks(), "ann= missing, bo= missing, cs1-hw-ann=10, cs1-hw-bo=4");
    shop.write("class/cs1-hw-ann/.git/HEAD", "")
        .write("class/cs1-hw-bo/.git/HEAD", "")
        .grade("")
        .exits(0);
    assert_eq!(shop.marks(), "ann=10, bo=4");
}

#[test]
fn canvas_gets_feedback_under_the_user_and_an_attachment_with_no_number_before_them() {
    let shop = course(&[]);
    let programs = [
        ("onestudent_LATE_501_9001_game.sh", 4),
        ("team_1_504_9005_game.sh", 8),
        ("LATE_anon_a1B2c_9006_game.sh", 10),
    ];
    shop.download(&programs, &[]).write("late/501/game.sh", earning(6));
    shop.write("roster.csv", "id,name,group\n501,Student One,\n504,Four,Team_1\n505,Five,Team_1\n");
    shop.write("staff.csv", "id,points,reason\n505,-1,PRIVATE\n");
    shop.grade("--roster roster.csv --adjustments staff.csv --replace late").exits(0);
    let (names, pages): (Vec<_>, Vec<_>) = shop.feedback_zip().into_iter().unzip();
    assert_eq!(
        names,
        ["onestudent_501_9001", "team1_504_9005", "anon_a1B2c_9006"]
            .map(|it| format!("{it}_feedback.html"))
    );
    assert_has(&pages[0], "501 Student One: Sizes: 6 of 10");
    assert!(pages[1].contains("8 of 10") && !pages[1].contains("PRIVATE"));
}

#[test]
fn an_upload_is_scaled_and_then_capped_and_the_marks_themselves_stay() {
    let shop = course(&[]);
    let programs =
        [("A_1_assignsubmission_file/game.sh", 10), ("B_2_assignsubmission_file/game.sh", 8)];
    shop.download(&programs, &[]).write("staff.csv", "id,points,reason\n1,1,bonus\n2,0.33,bonus\n");
    assert_has(&shop.grade("--cap-upload").exits(2).stderr, "there is no maximum");
    let book = "Identifier,Grade,Maximum grade\nParticipant 1,,7.00\nParticipant 2,,7.00\n";
    let upload = |flags: &str| {
        shop.grade(flags).exits(0);
        Vec::from_iter(shop.table("out/upload.csv", b',')[1..].iter().map(|row| row[1].clone()))
    };
    shop.write("book.csv", book);
    assert_eq!(
        upload("--gradebook book.csv --adjustments staff.csv --scale-upload"),
        ["7.7", "5.83"]
    );
    assert_eq!(upload("--cap-upload"), ["7", "5.83"]);
    assert_eq!(shop.marks(), "1=11, 2=8.33");
}

#[test]
fn a_second_brightspace_download_does_not_turn_a_namesake_into_someone_else() {
    let shop = course(&[]);
    let name = |number: u32, day: u32| {
        format!("{number}-5 - Student Five - Mar {day}, 2026 515 PM/game.sh")
    };
    shop.download(&[(&name(15, 1), 10), (&name(16, 1), 4)], &[])
        .write(&format!("late/{}", name(16, 2)), earning(6));
    shop.write("book.csv", BRIGHTSPACE).write("roster.csv", "id,username\n15,five\n");
    shop.grade("--gradebook book.csv --roster roster.csv --replace late").exits(0);
    assert_has(&shop.marks(), "15=10, 16=6 needs_review,");

    shop.download(&[(&name(15, 1), 10)], &[]).edit("roster.csv", "five", "four");
    shop.grade("--forget --gradebook book.csv --roster roster.csv").exits(0);
    assert_has(&shop.marks(), "15=10 needs_review, five= missing");
}

#[test]
fn a_groups_page_is_final_and_keeps_a_mark_that_was_given() {
    let shop = course(&[]);
    shop.download(&[("red_1_91_game.sh", 8)], &[])
        .with_check("{name: Report, points: 5, manual: read it}");
    shop.write("roster.csv", "id,group\n1,Red\n2,Red\n");
    shop.write("staff.csv", "id,check,points,reason\n1,Report,4,PRIVATE\n2,Report,4,\n");
    let page = |flags: &str| {
        shop.grade(flags).exits(0);
        let (_, page) = shop.feedback_zip().remove(0);
        assert!(!page.contains("provisional") && !page.contains("PRIVATE"), "{page}");
        page
    };
    assert_has(&page("--roster roster.csv --adjustments staff.csv"), "Sizes: 12 of 15");
    shop.edit("hw/assignment.yaml", "points: 6", "points: 5");
    assert_has(&page("--no-lower"), "Sizes: 12 of 14");
    shop.edit("staff.csv", "2,Report,4", "2,Report,2");
    assert_has(&page(""), "Your own mark may differ");
}
