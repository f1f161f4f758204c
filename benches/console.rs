//! The wait after a move at a console: from typing it until referee has read the reply. Fails on a
//! missed target.
//!
//! A sample is the time of a run that plays 41 moves, less that of one that only starts the program,
//! for each move. All of referee's own work for a move is in the figure.

use std::fs;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Instant;

/// A game that fills the board, so that every move prints one.
const GAME: &str =
    "7 5 4 2 2 4 5 1 7 4 3 7 5 5 1 1 1 2 3 6 7 1 3 7 1 7 6 5 5 6 6 3 3 3 2 2 6 2 6 4 4";
const SAMPLES: usize = 21;
const MOST_MILLISECONDS: f64 = 2.0;

fn output(command: &mut Command) -> String {
    let output = command.output().expect("the command starts");
    assert!(output.status.success(), "{command:?}: {output:?}");
    String::from_utf8_lossy(&output.stdout).trim().into()
}

fn milliseconds(spec: &Path, dialect: &Path, program: &[String]) -> f64 {
    let began = Instant::now();
    let mut referee = Command::new(env!("CARGO_BIN_EXE_referee"));
    output(referee.arg("run").arg(spec).arg("--console").arg(dialect).arg("--").args(program));
    began.elapsed().as_secs_f64() * 1000.0
}

fn main() -> ExitCode {
    let folder = tempfile::tempdir().expect("a temporary folder");
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures/connect4-classic");
    let text = |path: &Path| path.display().to_string();
    let [played, started] = [("played", format!("moves: {GAME}")), ("started", "do: new".into())]
        .map(|(name, step)| {
            let path = folder.path().join(format!("{name}.yaml"));
            let spec = format!("game: connect4-classic\nscenarios: [{{name: a, steps: [{step}]}}]");
            fs::write(&path, spec).expect("the spec is written");
            path
        });
    let binary = folder.path().join("game");
    output(Command::new("cc").arg("-o").arg(&binary).arg(fixtures.join("c/game.c")));
    let python = output(Command::new("python3").args(["-c", "import sys; print(sys.executable)"]));
    let programs = [
        ("c", vec![text(&binary)]),
        ("python", vec![python, "-S".into(), text(&fixtures.join("python/game.py"))]),
    ];

    let moves = GAME.split(' ').count() as f64;
    let mut is_met = true;
    println!("| Program | Median | 90th percentile |\n|---|---|---|");
    for (language, program) in programs {
        let dialect = fixtures.join(language).join("dialect.yaml");
        let time = |spec| milliseconds(spec, &dialect, &program);
        let mut waits: Vec<f64> =
            (0..SAMPLES).map(|_| (time(&played) - time(&started)) / moves).collect();
        waits.sort_by(f64::total_cmp);
        let (median, high) = (waits[SAMPLES / 2], waits[SAMPLES * 9 / 10]);
        println!("| {language} | {median:.2} ms | {high:.2} ms |");
        is_met &= median < MOST_MILLISECONDS;
    }
    if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
