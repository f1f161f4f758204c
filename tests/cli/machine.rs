//! Faults of the machine, none of which may be charged to a student.

use std::fs;
use std::thread::sleep;
use std::time::Duration;

use proptest::prelude::*;
use proptest::test_runner::TestRunner;
use rustix::process::Signal;

use crate::class::{course, earning, zipped};
use crate::workshop::{
    REFEREE, Run, Started, Workshop, assert_has, quoted, repository, seeded, wait_until,
};

/// Grades the class with a temporary folder of this size, which only that run sees.
fn grade_with_room(shop: &Workshop, size: &str) -> Run {
    let own_mounts = if rustix::process::geteuid().is_root() { "-m" } else { "-rm" };
    let run = format!(
        "mount -t tmpfs -o size={size} tmpfs small && TMPDIR=$PWD/small referee grade hw class --out out -j2"
    );
    shop.shell(&format!(
        "chmod 755 . && mkdir -p small && unshare {own_mounts} sh -c {}",
        quoted(&run)
    ))
}

#[test]
fn a_full_temporary_folder_gives_no_mark_and_stores_none() {
    let shop = course(&[("1", 10)]);
    shop.edit("hw/assignment.yaml", "run:", "build: head -c 99999 /dev/zero > built, run:");
    assert_has(&grade_with_room(&shop, "48k").exits(3).stdout, "free some room, or set TMPDIR");
    assert_eq!(shop.marks(), "1= not_graded");
    shop.grade("").exits(0);
    assert_eq!(shop.marks(), "1=10");
}

#[test]
fn one_submission_cannot_take_the_room_of_another() {
    let shop = course(&[("c", 10), ("d", 10), ("e", 8), ("f", 10)]);
    shop.edit("hw/assignment.yaml", "run:", "build: head -c 999999 /dev/zero > built, run:");
    shop.write("class/a/game.sh", "yes > log; sleep 9");
    shop.write(
        "class/b/game.sh",
        "while :; do n=$((n + 1)); head -c 4000000 /dev/zero > log$n; done",
    );
    let run = grade_with_room(&shop, "48m").exits(0);
    assert_eq!(shop.marks(), "a=0 needs_review, b=0 needs_review, c=10, d=10, e=8, f=10");
    assert_has(&run.stdout, "a: a program used all the room");
}

#[test]
fn a_machine_that_fails_the_control_gives_no_mark() {
    let shop = course(&[]);
    shop.write("work/game.sh", format!("head -c 99999 /dev/zero > save || exit\n{}", earning(10)));
    // With no capabilities, not even root can raise the limit again.
    let as_anyone = if rustix::process::geteuid().is_root() {
        "setpriv --bounding-set -sys_resource"
    } else {
        ""
    };
    let run = shop.shell(&format!("ulimit -f 64; {as_anyone} referee check hw work --format json"));
    assert_has(&run.stderr, "known to be good");
    assert_eq!(run.exits(3).standing(), "null not_graded");
}

/// Starts `referee check` with its own temporary folder, and waits until the work has made `file`.
fn started(shop: &Workshop, file: &str) -> Started {
    let run = shop.start("check hw work --format json --jobs 1");
    wait_until(|| made(shop, file).is_some());
    run
}

fn made(shop: &Workshop, file: &str) -> Option<String> {
    shop.files_in("tmp")
        .into_iter()
        .find(|path| path.ends_with(file))
        .map(|path| format!("tmp/{path}"))
}

#[test]
fn a_job_that_is_stopped_and_continued_loses_nothing() {
    let shop = course(&[]);
    // The program rests for as long as referee does, and answers only after both have gone on.
    shop.write(
        "work/game.sh",
        format!(": > waiting; while [ -e waiting ]; do sleep 0.05; done\n{}", earning(10)),
    );
    shop.edit("hw/assignment.yaml", "checks:", "limits: {step: 3s}\nchecks:");
    let run = started(&shop, "waiting");
    run.signal(Signal::STOP);
    sleep(Duration::from_secs(7));
    run.signal(Signal::CONT);
    sleep(Duration::from_millis(200));
    fs::remove_file(shop.path(&made(&shop, "waiting").unwrap())).unwrap();
    assert_eq!(run.wait().standing(), "10 graded");
}

#[test]
fn a_program_that_is_killed_goes_to_review() {
    let shop = course(&[]);
    shop.write("work/game.sh", earning(10).replace("ok=7;;", "kill -KILL $$;;"));
    assert_eq!(shop.check("").needs_review_for("was killed").standing(), "8 needs_review");
}

#[test]
fn the_folders_of_a_killed_run_go_with_the_next_and_those_of_a_live_one_stay() {
    let shop = course(&[("1", 10)]);
    shop.write("work/game.sh", ": > waiting; sleep 120").write("tmp/referee-mine/notes", "");
    shop.edit("hw/assignment.yaml", "checks:", "limits: {step: 100s}\nchecks:");
    let first = started(&shop, "waiting");
    let another = || shop.shell("TMPDIR=$PWD/tmp referee check hw class/1").exits(0);
    another();
    let was_kept = made(&shop, "waiting").is_some();
    first.signal(Signal::KILL);
    first.wait();
    another();
    assert!(was_kept);
    assert_eq!(shop.files_in("tmp"), ["referee-mine/notes"]);
}

/// Grades the class into a new folder while `many` calls fail, and gives how many calls there were.
fn grade_with_failures(shop: &Workshop, from: u64, many: u64) -> u64 {
    let _ = fs::remove_dir_all(shop.path("out"));
    shop.write("count", [0; 8]);
    let mut command = shop.command(REFEREE);
    command.args("grade hw class --out out --jobs 1".split(' '));
    command.env("LD_PRELOAD", shop.path("inject.so")).env("INJECT_COUNT", shop.path("count"));
    let run =
        Run::of(command.env("INJECT_FROM", from.to_string()).env("INJECT_MANY", many.to_string()));
    assert!(matches!(run.code, Some(0 | 3)) && !run.stderr.contains("bug in referee"), "{run:?}");
    u64::from_ne_bytes(fs::read(shop.path("count")).unwrap().try_into().unwrap())
}

#[test]
fn a_failure_to_start_a_process_or_write_a_file_never_lowers_a_final_mark() {
    let shop = course(&[]);
    let checks = "  - {name: Tool, points: 2, command: {run: cat game, prints: read}}\ndeadline:";
    shop.edit("hw/assignment.yaml", "deadline:", checks);
    shop.edit("hw/assignment.yaml", "run: sh game.sh", "build: cp game.sh game, run: ./game");
    let script =
        format!("#!/bin/sh\n{}", earning(8).replace("word=$(", "# ")).replace('\n', "\r\n");
    shop.write("class/1.zip", zipped(&[("Game.sh", script.as_bytes())]));
    shop.shell(&format!(
        "cc -shared -fPIC -o inject.so {}",
        quoted(&repository("fixtures/faults/inject.c"))
    ))
    .exits(0);
    let calls = grade_with_failures(&shop, 0, 0);
    assert_eq!(shop.marks(), "1=10");
    assert!(calls > 100, "only {calls} calls were counted");

    let points = (0..calls, prop::sample::select(vec![1, 2, 30, 1 << 30]));
    let outcome = TestRunner::new(seeded(120)).run(&points, |(from, many)| {
        grade_with_failures(&shop, from, many);
        for file in
            ["out/students/1/result.json", "out/.referee/marks/1"].map(|file| shop.path(file))
        {
            let mark = fs::read(file)
                .map(|bytes| serde_json::from_slice::<serde_json::Value>(&bytes).unwrap());
            prop_assert!(!mark.is_ok_and(|mark| mark["status"] == "graded" && mark["score"] != 10));
        }
        // Nothing wrong has been stored for the next run either.
        shop.grade("").exits(0);
        prop_assert_eq!(shop.marks(), "1=10");
        Ok(())
    });
    outcome.unwrap();
}
