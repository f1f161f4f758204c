//! What inference adds to the time of marking a console program. Fails on a missed target.
//!
//! Each program is marked with `console: auto`, and with the dialect that this saved, by turns and
//! with one job. The figure is the difference of the median times, as a share of the second.

use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Instant;

const PROGRAMS: [(&str, &str); 5] = [
    ("connect4-console", "connect4-classic/c"),
    ("connect4-console", "connect4-classic/python"),
    ("connect4-console", "connect4-classic/ruby"),
    ("connect4-console", "connect4-classic/java"),
    ("tictactoe-console", "tictactoe-console"),
];
const SAMPLES: usize = 5;
const MOST_ADDED: f64 = 0.5;

fn seconds(assignment: &Path, work: &Path, flags: &[&Path]) -> f64 {
    let began = Instant::now();
    let mut referee = Command::new(env!("CARGO_BIN_EXE_referee"));
    let output =
        referee.args(["check", "--jobs", "1"]).args([assignment, work]).args(flags).output();
    let output = output.expect("referee starts");
    assert!(output.status.success(), "{} does not earn full marks: {output:?}", work.display());
    began.elapsed().as_secs_f64()
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn main() -> ExitCode {
    let (root, folder) =
        (Path::new(env!("CARGO_MANIFEST_DIR")), tempfile::tempdir().expect("a temporary folder"));
    let mut is_met = true;
    println!("| Program | With its dialect | Inferred | Added |\n|---|--:|--:|--:|");
    for (at, (assignment, program)) in PROGRAMS.into_iter().enumerate() {
        let (assignment, work) =
            (root.join("specs").join(assignment), root.join("fixtures").join(program));
        let dialect = folder.path().join(format!("{at}.yaml"));
        seconds(&assignment, &work, &[Path::new("--save-dialect"), &dialect]);
        let sample = |_| {
            (
                seconds(&assignment, &work, &[Path::new("--dialect"), &dialect]),
                seconds(&assignment, &work, &[]),
            )
        };
        let (written, inferred): (Vec<f64>, Vec<f64>) = (0..SAMPLES).map(sample).unzip();
        let (written, inferred) = (median(written), median(inferred));
        let added = inferred / written - 1.0;
        println!("| {program} | {written:.2} s | {inferred:.2} s | {:.0}% |", added * 100.0);
        is_met &= added <= MOST_ADDED;
    }
    if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
