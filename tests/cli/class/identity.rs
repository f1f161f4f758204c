//! Whose work each file of a download is. Nothing is guessed.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;

use super::{DUE, course, earning, zipped};
use crate::workshop::{Workshop, assert_has};

/// `class` holds a zip of each name, with a program that earns those points.
fn zips(names: &[(&str, u32)]) -> Workshop {
    let shop = course(&[]);
    for (name, points) in names {
        shop.write(&format!("class/{name}"), zipped(&[("game.sh", earning(*points).as_bytes())]));
    }
    shop
}

#[test]
fn dated_archives_are_a_student_each() {
    for date in ["2026_03_01", "2026_11_12", "11_12_2026"] {
        let shop = zips(&[(&format!("ann_{date}.zip"), 10), (&format!("bo_{date}.zip"), 4)]);
        shop.grade("").exits(0);
        assert_eq!(shop.marks(), format!("ann_{date}=10, bo_{date}=4"));
    }
}

#[test]
fn a_download_that_can_be_read_in_two_ways_is_refused_until_its_layout_is_named() {
    for other in ["hw_3_1002_game.zip", "lab_3_1002_game.zip", "bo.zip"] {
        let shop = zips(&[("hw_3_1001_game.zip", 10), (other, 4)]);
        let refusal = shop.grade("").exits(2).stderr;
        for part in ["hw_3_1001_game.zip", other, "--layout folders"] {
            assert_has(&refusal, part);
        }
        assert!(!shop.path("out").exists());
        shop.grade("--layout folders").exits(0);
        assert_has(&shop.marks(), "hw_3_1001_game=10");
        assert_has(&shop.grade("").exits(0).stdout, "2 graded");
    }
}

#[test]
fn an_id_with_two_names_is_refused_in_any_layout() {
    let shop = zips(&[("ann_501_9001_hw.zip", 10), ("bo_501_9002_hw.zip", 4)]);
    assert_has(&shop.grade("--layout canvas").exits(2).stderr, "would be one student");
    let shop =
        zips(&[("Ann_7_assignsubmission_file_a.zip", 10), ("Bo_7_assignsubmission_file_b.zip", 4)]);
    assert_has(&shop.grade("").exits(2).stderr, "would be one student");
}

#[test]
fn one_students_two_archives_go_to_review_and_hold_up_nobody() {
    let shop = zips(&[
        ("ann_501_9001_hw.zip", 4),
        ("ann_501_9002_hw-1.zip", 10),
        ("bo_502_9003_hw.zip", 8),
    ]);
    shop.grade("").exits(0);
    assert_has(&shop.marks(), " needs_review, 502=8");
}

#[test]
fn names_that_are_not_utf_8_are_students_of_their_own() {
    let shop = course(&[]);
    for (name, points) in [(b"\xd5\xc5\xc8\xfd", 10), (b"\xc0\xee\xcb\xc4", 4)] {
        let folder = shop.path("class").join(OsStr::from_bytes(name));
        fs::create_dir_all(&folder).unwrap();
        fs::write(folder.join("game.sh"), earning(points)).unwrap();
    }
    shop.grade("").exits(0);
    assert_eq!(shop.marks(), r"\xC0\xEE\xCB\xC4=4, \xD5\xC5\xC8\xFD=10");
    assert_eq!(shop.files_in("out/staff").len(), 2);
    shop.referee("check hw class --format json").needs_review_for("another copy");
}

#[test]
fn a_canvas_quizs_uploads_are_read_once_the_layout_is_named() {
    let shop = course(&[]);
    shop.download(
        &[("doe_ann501_question_777_91_game.sh", 10), ("ray_bo502_question_777_92_game.sh", 4)],
        &[],
    );
    assert_has(&shop.grade("").exits(2).stderr, "--layout canvas");
    shop.grade("--layout canvas").exits(0);
    assert_eq!(shop.marks(), "501=10, 502=4");
}

#[test]
fn blackboards_latest_attempt_counts_with_its_time() {
    let shop = course(&[]);
    let programs = [
        ("Project_1_1001_attempt_2026-03-01-09-00-00_game.sh", 4),
        ("Project_1_1001_attempt_2026-03-01-17-00-00_game.sh", 10),
        ("Project_1_1002_attempt_2026-03-01-19-00-00_game.sh", 8),
    ];
    shop.download(&programs, &[("Project_1_1002_attempt_2026-03-01-19-00-00.txt", b"Name: Two")]);
    let run = shop.grade(&format!("{DUE} --zone America/New_York")).exits(0);
    assert_eq!(shop.marks(), "1001=10, 1002=4");
    assert_has(&run.stdout, &format!("Replaced by a later upload (1)\n  {}", programs[0].0));
}

#[test]
fn brightspaces_latest_attempt_counts_in_folders_or_flat() {
    for separator in ["/", " - "] {
        let shop = course(&[]);
        let names = [
            "11-5 - Student One - Mar 1, 2026 1115 AM",
            "11-5 - Student One - Mar 1, 2026 105 PM",
            "12-5 - Student Two - Mar 1, 2026 615 PM",
        ];
        let names = names.map(|name| format!("{name}{separator}game.sh"));
        shop.download(&[(&names[0], 4), (&names[1], 10), (&names[2], 8)], &[("index.html", b"")]);
        shop.grade(&format!("{DUE} --zone America/New_York")).exits(0);
        assert_eq!(shop.marks(), "11=10, 12=4");
    }
}

#[test]
fn classroom_clones_lose_their_title_and_meet_their_roster() {
    let shop = course(&[("hw-1-jo-ann", 10), ("hw-1-jo-bo", 4)]);
    shop.write("roster.csv", "identifier,github_username,github_id,name\nasmith12,jo-ann,1,\nbjones12,jo-bo,2,\ncday12,cy,3,\n");
    shop.grade("--layout classroom --roster roster.csv").exits(0);
    assert_eq!(shop.marks(), "cday12= missing, jo-ann=10, jo-bo=4");
}

#[test]
fn only_moodles_ids_are_read_as_participant_numbers() {
    let shop = course(&[("s12", 10)]);
    shop.write("roster.csv", "identifier\ns12\ns13\n").grade("--roster roster.csv").exits(0);
    assert_eq!(shop.marks(), "s12=10, s13= missing");
    shop.write("book.csv", "Username,Grade\n#aa1,\n#aa2,\n");
    assert_has(&shop.grade("--gradebook book.csv").exits(2).stderr, "is no worksheet or gradebook");
}

#[test]
fn two_people_with_one_gradescope_id_go_by_their_addresses() {
    let shop = course(&[]);
    let entry = |at: u32| {
        format!(
            "submission_{at}:\n  :submitters: [{{':sid': '0', ':email': s{at}@example.edu}}]\n  :created_at: 2026-03-0{at} 10:00:00 Z\n"
        )
    };
    let metadata = entry(1) + &entry(2);
    shop.download(
        &[("submission_1/game.sh", 10), ("submission_2/game.sh", 4)],
        &[("submission_metadata.yml", metadata.as_bytes())],
    );
    shop.grade("").exits(0);
    assert_eq!(shop.marks(), "s1@example.edu=10, s2@example.edu=4");
}

#[test]
fn a_name_that_is_a_groups_and_another_students_id_goes_to_review() {
    let shop = course(&[("1", 10)]);
    shop.write("roster.csv", "id,group\n1,2\n2,1\n").grade("--roster roster.csv").exits(0);
    assert_eq!(shop.marks(), "1= missing, 2=10 needs_review");
}
