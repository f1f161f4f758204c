//! Exceptions for one student: other work, a final score, and a mark for no work.

use super::{DUE, course, earning};
use crate::workshop::{Workshop, assert_has};

const SHEET: &str = "out/marking.csv";
const GIVE: &str = "--adjustments out/marking.csv";

/// Students `a` and `b` earn 4 and 8, of which `b` loses half for being late. `c` is absent.
fn blackboard() -> Workshop {
    let shop = course(&[]);
    let programs = [
        ("HW_a_attempt_2026-03-01-17-00-00_game.sh", 4),
        ("HW_b_attempt_2026-03-01-19-00-00_game.sh", 8),
    ];
    shop.download(&programs, &[]);
    shop.write(
        "book.csv",
        "Username,Student ID,Sizes [Total Pts: 10 Score] |7\na,1,\nb,2,\nc,3,\n",
    );
    shop.grade(&format!("{DUE} --gradebook book.csv")).exits(0);
    assert_eq!(shop.marks(), "a=4, b=4, c= missing");
    shop
}

#[test]
fn repaired_work_keeps_its_time_and_late_work_waits_for_one() {
    let shop = blackboard();
    shop.write("late/2/game.sh", earning(10)).write("late/c/game.sh", earning(6));
    let run = shop.grade("--replace late").exits(0);
    assert_has(&run.stdout, "b: replaced, and it keeps the time of the original");
    assert_has(&run.stdout, "2 run, 1 unchanged");
    assert_eq!(shop.marks(), "a=4, b=5, c=6 needs_review");
    shop.fill(SHEET, &[("c", "submitted_at", "2026-03-02 09:00")]).grade(GIVE).exits(0);
    assert_eq!(shop.marks(), "a=4, b=5, c=3");
    assert_has(&shop.read("out/upload.csv"), "a,1,4\nb,2,5\nc,3,3\n");
    assert_has(&shop.read("out/staff/b.html"), "staff put this work in with --replace");

    assert_has(&shop.write("late/b/game.sh", "").grade("").exits(2).stderr, "a second submission");
    shop.shell("mv late/b late/bb").exits(0);
    assert_has(&shop.grade("").exits(2).stderr, "`bb` in the folder of `--replace` is nobody's");
    shop.shell("rm -r late/*").exits(0);
    shop.grade("").exits(0);
    assert_eq!(shop.marks(), "a=4, b=4, c= missing");
}

#[test]
fn an_absentees_zero_is_uploaded_and_does_not_outlast_work_that_comes_in() {
    for is_marking_sheet in [true, false] {
        let shop = blackboard();
        if is_marking_sheet {
            shop.fill(SHEET, &[("c", "score", "0")]);
        } else {
            shop.write(SHEET, "id,score\nc,0\n");
        }
        shop.grade(&format!("{GIVE} --student c")).exits(0);
        for flags in ["--student a", ""] {
            shop.grade(flags).exits(0);
            assert_eq!(shop.marks(), "a=4, b=4, c=0");
            assert_has(&shop.read("out/upload.csv"), "c,3,0\n");
            assert_has(&shop.read("out/students/c/feedback.txt"), "no work was handed in");
        }
        shop.write("late/c/game.sh", earning(6)).grade("--replace late").exits(0);
        assert_eq!(shop.marks(), "a=4, b=4, c=6 needs_review");
        assert_has(&shop.read("out/grades.csv"), "other work was handed in");
    }
}

#[test]
fn a_final_score_settles_every_doubt_and_releases_one_student_from_no_lower() {
    let shop = course(&[("1", 8), ("2", 8), ("3", 8)]);
    shop.write("class/3/game.sh", "exit 1").grade("").exits(0);
    shop.edit("hw/assignment.yaml", "points: 6", "points: 5");
    shop.write(
        "staff.csv",
        "id,score,reason,Notes\n2,7,the appeal was upheld,\n3,4.5,marked on paper,PRIVATE\n",
    );
    for _ in 0..2 {
        shop.grade("--no-lower --adjustments staff.csv").exits(0);
        assert_eq!(shop.marks(), "1=8, 2=7, 3=4.5");
    }
    let result = shop.result("3");
    assert!(!result.to_string().contains("PRIVATE"));
    assert_eq!((&result["earned"], &result["adjustments"][0]["points"]), (&0.into(), &4.5.into()));
    assert_has(
        &shop.read("out/students/3/feedback.txt"),
        "the final score is 4.5: marked on paper",
    );
}

#[test]
fn an_extension_and_a_void_scenario_show_wherever_the_mark_does() {
    let shop = blackboard();
    shop.write(SHEET, shop.read(SHEET) + "b,,,,,,,,,,,1d,,\n");
    shop.edit("hw/rows.yaml", "six rows,", "six rows, void: the handout said nine,");
    shop.grade(GIVE).exits(0);
    assert_eq!(shop.marks(), "a=10, b=8, c= missing");
    for file in [
        "students/b/feedback.txt",
        "students/b/feedback.html",
        "staff/b.html",
        "index.html",
        "moved.csv",
    ] {
        assert_has(&shop.read(&format!("out/{file}")), "2026-03-02 18:00:00 (UTC-05:00)");
        assert_has(&shop.read(&format!("out/{file}")), "the handout said nine");
    }
    let moved = shop.table("out/moved.csv", b',');
    assert_eq!(moved[1][4], "\"six rows\" is void (the handout said nine); Rows went from 0 to 6");
    assert_has(&moved[2][4], "no longer: handed in 1 h 0 min late (-4)");
    assert!(!shop.read("out/students/a/feedback.txt").contains("Extension"));
}

#[test]
fn shards_carry_an_absentees_mark() {
    let shop = course(&[("1", 8)]);
    shop.write("roster.csv", "id\n1\n2\n3\n").write("staff.csv", "id,score\n2,0\n");
    for part in 1..=2 {
        let flags = format!("--shard {part}/2 --roster roster.csv --adjustments staff.csv");
        shop.referee(&format!("grade hw class --out part{part} {flags}")).exits(0);
    }
    shop.referee("merge part1 part2 --out out").exits(0);
    assert_eq!(shop.marks(), "1=8, 2=0, 3= missing");
    assert_eq!(shop.waiting(SHEET), ["3"]);
    assert_has(&shop.read("out/staff/1.html"), "staff/2.html");
}

#[test]
fn each_final_score_holds_only_for_the_work_that_it_was_given_for() {
    let shop = blackboard();
    // The zero was decided before the work came in, though both are given at once.
    shop.write("own.csv", "id,score,reviewed\nc,0,\n").write("late/c/game.sh", earning(6));
    shop.grade("--adjustments own.csv --replace late").exits(0);
    assert_eq!(shop.marks(), "a=4, b=4, c=6 needs_review");
    shop.write("own.csv", shop.read("own.csv") + "c,,yes\n").grade("").exits(0);
    assert_eq!(shop.marks(), "a=4, b=4, c=6");
    shop.edit("own.csv", "c,0,", "c,9,").grade("").exits(0);
    assert_eq!(shop.marks(), "a=4, b=4, c=9");

    shop.write("late/c/game.sh", earning(4)).grade("--no-lower").exits(0);
    assert_eq!(shop.marks(), "a=4, b=4, c=9 needs_review");
    shop.fill(SHEET, &[("c", "score", "7")]).grade(GIVE).exits(0);
    assert_eq!(shop.marks(), "a=4, b=4, c=7");
    shop.edit("own.csv", "c,9,", "c,8,").grade("").exits(0);
    assert_eq!(shop.marks(), "a=4, b=4, c=4 needs_review");
    assert_has(&shop.read("out/grades.csv"), "staff have given more than one final score");
}

#[test]
fn a_repaired_copy_keeps_a_time_that_staff_gave() {
    let shop = course(&[("1", 4)]);
    shop.grade(DUE).exits(0);
    shop.fill(SHEET, &[("1", "submitted_at", "2026-03-01 19:00")])
        .write("late/1/game.sh", earning(10));
    shop.grade(&format!("{GIVE} --replace late")).exits(0);
    assert_eq!(shop.marks(), "1=5 needs_review");
}

#[test]
fn one_members_work_takes_nothing_from_the_rest_of_the_group() {
    let shop = course(&[]);
    shop.download(&[("team_1_91_game.sh", 8)], &[]);
    shop.write("roster.csv", "id,username,group\n1,ann,Team\n2,bo,Team\n3,cy,1\n");
    shop.grade("--roster roster.csv").exits(0);
    shop.write("fix/ann/game.sh", earning(10))
        .referee("grade hw fix --out out --student ann")
        .exits(0);
    assert_eq!(shop.read("out/submissions/1/game.sh"), earning(8));

    shop.grade("--replace fix").exits(0);
    assert_eq!(shop.marks(), "1=10, 2=8, 3= missing");
    shop.write("fix/bo/game.sh", earning(4)).grade("").exits(0);
    let names = Vec::from_iter(shop.feedback_zip().into_iter().map(|(name, _)| name));
    assert_eq!(names, ["1/feedback.html", "2/feedback.html"]);
}

#[test]
fn a_deadline_that_is_missing_or_a_year_out_is_questioned() {
    let shop = blackboard();
    let said = shop.grade("--due 2027-03-01T18:00[America/New_York]").exits(0).stdout;
    assert_has(&said, "Is the deadline right? (1)\n  no work was handed in within 364 days");
    assert_has(&shop.grade("--forget").exits(0).stdout, "No deadline is set");
    assert!(!shop.grade(DUE).exits(0).stdout.contains("deadline right"));
}
