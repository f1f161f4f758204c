//! Bad submissions, wrong folders, a killed run and a full disk.

use std::fs;

use rustix::process::Signal;

use super::{course, earning, zipped};
use crate::workshop::{Run, Started, Workshop, assert_has, wait_until};

#[test]
fn no_submission_stops_the_class_or_changes_anothers_mark() {
    let shop = course(&[]);
    let names: Vec<String> = (0..=20_000).map(|number| format!("huge/{number}")).collect();
    let long = format!("long/{}", "x".repeat(300));
    let mut others: Vec<(&str, &[u8])> = vec![
        ("hang/game.sh", b"sleep 60"),
        ("flood/game.sh", b"yes"),
        ("broken.zip", b"PK not a zip"),
        ("climbs/../good/game.sh", b"exit"),
        (&long, b""),
    ];
    others.extend(names.iter().map(|name| (&**name, &b""[..])));
    let programs =
        [("good/game.sh", 10), ("climbs/game.sh", 8), ("long/game.sh", 8), ("-$(x) y/game.sh", 6)];
    shop.download(&programs, &others);
    shop.edit("hw/assignment.yaml", "checks:", "limits: {step: 500ms, output: 64KiB}\nchecks:");
    shop.grade("").exits(0);
    assert_eq!(
        shop.marks(),
        "'-$(x) y=6, broken=0 needs_review, climbs=8 needs_review, flood=0 needs_review, \
         good=10, hang=0 needs_review, huge=0 needs_review, long=8 needs_review"
    );
    assert!(shop.files_in("out/students")[0].starts_with("___x__y-"));
}

#[test]
fn other_submissions_and_results_are_out_of_reach_even_in_a_readable_folder() {
    let shop = course(&[("1", 10)]);
    shop.write("open.sh", earning(10));
    for (id, file) in
        [("2", "class/1/game.sh"), ("3", "out/similarity/submissions/1/game.sh"), ("4", "open.sh")]
    {
        shop.write(&format!("class/{id}/game.sh"), format!(". {}", shop.path(file).display()));
    }
    let readable = format!("isolation: {{readable: {}}}\nchecks:", shop.path("").display());
    shop.edit("hw/assignment.yaml", "checks:", &readable).grade("--jobs 1").exits(0);
    assert_eq!(shop.marks(), "1=10, 2=0 needs_review, 3=0 needs_review, 4=10");
}

#[test]
fn what_was_not_graded_has_no_score_and_is_tried_again() {
    let shop = course(&[("1", 8)]);
    let grade = || shop.shell("TMPDIR=$PWD/later referee grade hw class --out out");
    assert_has(&grade().exits(3).stdout, "Not graded (1)");
    assert_eq!(shop.marks(), "1= not_graded");
    fs::create_dir(shop.path("later")).unwrap();
    grade().exits(0);
    assert_eq!(shop.marks(), "1=8");
}

#[test]
fn a_damaged_entry_of_the_download_is_not_charged_to_its_student() {
    let shop = course(&[]);
    let program = earning(10);
    let mut zip = zipped(&[("1/game.sh", program.as_bytes()), ("2/game.sh", program.as_bytes())]);
    zip[100] ^= 0xff;
    shop.write("class", &zip).grade("").exits(3);
    assert_eq!(shop.marks(), "1= not_graded, 2=10");
    assert_has(&shop.write("class", &zip[..200]).grade("").exits(2).stderr, "download it again");
}

#[test]
fn a_folder_that_is_not_for_results_is_left_alone() {
    let shop = course(&[("1", 8)]);
    assert_has(&shop.write("out/students/mine", "").grade("").exits(2).stderr, "did not write");
    assert_eq!(shop.files_in("out"), ["students/mine"]);
    assert_has(&shop.referee("grade hw class/1 --out new").exits(2).stderr, "no submission in");
    for _ in 0..2 {
        assert_has(
            &shop.referee("grade hw class --out class/out").exits(0).stdout,
            "1 graded, 0 to",
        );
    }
    let run = shop.referee("grade hw class/out/submissions --out class/out").exits(2);
    assert_has(&run.stderr, "inside the output folder");
}

/// Starts a run that has stored student 1, and then waits on student 2 for as long as it lasts.
fn stuck(shop: &Workshop) -> Started {
    shop.write("class/2/game.sh", "sleep 120");
    let run = shop.start("grade hw class --out out --jobs 1 --timeout 100s");
    wait_until(|| shop.path("out/.referee/stamps/2").exists());
    run
}

#[test]
fn a_second_run_is_refused_and_a_killed_one_resumes() {
    let shop = course(&[("1", 8), ("3", 4)]);
    let first = stuck(&shop);
    let second = shop.grade("");
    first.signal(Signal::KILL);
    first.wait();
    assert_has(&second.exits(2).stderr, "another run is using out");
    let finished = shop.result("1");
    shop.write("class/2/game.sh", earning(10));
    assert_has(&shop.grade("--timeout 100s").exits(0).stdout, "2 run, 1 unchanged");
    assert_eq!(shop.result("1"), finished);
    assert_eq!(shop.marks(), "1=8, 2=10, 3=4");
}

#[test]
fn an_interrupted_program_is_not_stored_as_a_crash() {
    let shop = course(&[("1", 8)]);
    let run = stuck(&shop);
    run.signal(Signal::TERM);
    run.wait().exits(143);
    assert_eq!(shop.files_in("out/.referee/evidence"), ["1"]);
}

#[test]
fn a_full_disk_loses_no_result_and_leaves_no_half_written_file() {
    let shop = course(&[("1", 8), ("2", 4)]);
    shop.grade("").exits(0);
    let contents = || -> Vec<_> {
        let files = shop.files_in("out").into_iter();
        files.map(|file| (fs::read(shop.path("out").join(&file)).unwrap(), file)).collect()
    };
    let before = contents();
    shop.edit("hw/assignment.yaml", "points: 6", "points: 7");
    let limited = "trap '' XFSZ; ulimit -f 1; exec referee grade hw class --out out";
    let run = Run::of(shop.command("sh").args(["-c", limited])).exits(3);
    assert_has(&run.stderr, "the same command resumes");
    let after = contents();
    assert!(after.iter().all(|file| before.contains(file)));
    assert_has(&shop.grade("").exits(0).stdout, "0 run, 2 unchanged");
    assert_eq!(shop.marks(), "1=9, 2=4");
}
