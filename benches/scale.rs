//! CPU time and peak memory of `referee run`, as a suite grows tenfold. Fails on a missed target.

use std::collections::HashSet;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::Path;
use std::process::{Command, ExitCode, Stdio};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

const SIZES: [usize; 2] = [10_000, 100_000];
const MOVES: usize = 15;
const RUNS: usize = 5;

const MOST_SECONDS: f64 = 2.0;
const MOST_MEGABYTES: f64 = 200.0;
const MOST_GROWTH: f64 = 12.0;

#[derive(Clone, Copy)]
struct Shape {
    name: &'static str,
    one_line: bool,
    /// Every scenario has a misspelled key.
    broken: bool,
}

const SHAPES: [Shape; 4] = [
    Shape { name: "block style", one_line: false, broken: false },
    Shape { name: "one line", one_line: true, broken: false },
    Shape { name: "block style, all wrong", one_line: false, broken: true },
    Shape { name: "one line, all wrong", one_line: true, broken: true },
];

type Grid = [[u8; 7]; 6];

fn has_four(grid: &Grid) -> bool {
    let at = |row: i32, col: i32| grid.get(row as usize)?.get(col as usize).copied();
    let mut starts = (0..6).flat_map(|row| (0..7).map(move |col| (row, col)));
    starts.any(|(row, col)| {
        let runs =
            |(down, right)| (1..4).all(|n| at(row + n * down, col + n * right) == at(row, col));
        at(row, col) != Some(b'.') && [(0, 1), (1, 0), (1, 1), (1, -1)].into_iter().any(runs)
    })
}

/// Random moves and their grid, unless they overfill a column or end the game.
fn quiet_game(dice: &mut ChaCha8Rng) -> Option<([u8; MOVES], Grid)> {
    let moves = [(); MOVES].map(|()| (dice.next_u32() % 7) as u8);
    let mut grid = [[b'.'; 7]; 6];
    for (turn, col) in moves.map(usize::from).into_iter().enumerate() {
        grid.iter_mut().rfind(|row| row[col] == b'.')?[col] = b"RB"[turn % 2];
    }
    (!has_four(&grid)).then_some((moves, grid))
}

/// Streams the file: a child's peak memory starts from its parent's.
fn write_suite(path: &Path, shape: Shape, size: usize) -> io::Result<()> {
    let mut out = BufWriter::new(File::create(path)?);
    let (start, end) = if shape.one_line {
        ("{game: connect4, setup: [{do: set_player_tokens RED BLUE}], scenarios: [", "]}")
    } else {
        ("game: connect4\nsetup:\n  - do: set_player_tokens RED BLUE\nscenarios:\n", "")
    };
    let returns = if shape.broken { "retruns" } else { "returns" };
    let (mut dice, mut seen) = (ChaCha8Rng::seed_from_u64(1), HashSet::new());
    let games = std::iter::repeat_with(|| quiet_game(&mut dice)).flatten();
    write!(out, "{start}")?;
    for (number, (moves, grid)) in games.filter(|game| seen.insert(game.0)).take(size).enumerate() {
        let moves = moves.map(|col| col.to_string()).join(" ");
        let rows = grid.map(|row| String::from_utf8_lossy(&row).into_owned());
        if shape.one_line {
            let expect = format!("{{phase: PLAYABLE, grid: [{}]}}", rows.join(", "));
            let step = format!("{{moves: {moves}, {returns}: false, expect: {expect}}}");
            write!(out, "{{name: game {number}, steps: [{step}]}}, ")?;
        } else {
            writeln!(out, "  - name: game {number}\n    steps:\n      - moves: {moves}")?;
            writeln!(out, "        {returns}: false\n        expect:")?;
            writeln!(out, "          phase: PLAYABLE\n          grid: |")?;
            rows.iter().try_for_each(|row| writeln!(out, "            {row}"))?;
        }
    }
    writeln!(out, "{end}")?;
    out.flush()
}

/// CPU seconds and peak megabytes of one run, which must end as its shape says.
fn measure(path: &Path, shape: Shape, size: usize) -> io::Result<(f64, f64)> {
    let report = path.with_extension("txt");
    let mut referee = Command::new(env!("CARGO_BIN_EXE_referee"));
    referee.arg("run").arg(path).stdout(File::create(&report)?).stderr(Stdio::null());
    let pid = referee.spawn()?.id() as libc::pid_t;
    let mut status = 0;
    // SAFETY: all zeros is a valid `rusage`, and both pointers are to this frame.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        assert_eq!(libc::wait4(pid, &mut status, 0, &mut usage), pid);
        usage
    };
    assert!(libc::WIFEXITED(status));
    assert_eq!(libc::WEXITSTATUS(status), if shape.broken { 2 } else { 0 });
    assert!(shape.broken || std::fs::read_to_string(report)?.contains(&format!("\n{size} passed")));
    let seconds = |time: libc::timeval| time.tv_sec as f64 + time.tv_usec as f64 / 1e6;
    let unit = if cfg!(target_os = "macos") { 1.0 } else { 1024.0 };
    Ok((seconds(usage.ru_utime) + seconds(usage.ru_stime), usage.ru_maxrss as f64 * unit / 1e6))
}

fn median(runs: impl Iterator<Item = f64>) -> f64 {
    let mut runs: Vec<f64> = runs.collect();
    runs.sort_by(f64::total_cmp);
    runs[runs.len() / 2]
}

fn main() -> io::Result<ExitCode> {
    let folder = tempfile::tempdir()?;
    let paths = SIZES.map(|size| folder.path().join(format!("{size}.yaml")));
    let mut missed = Vec::new();
    println!("| File | 10,000 | 100,000 | CPU growth | Memory growth |\n|---|---|---|--:|--:|");
    for shape in SHAPES {
        let mut runs = Vec::new();
        (0..2).try_for_each(|at| write_suite(&paths[at], shape, SIZES[at]))?;
        // The sizes take turns, so that a busy spell of the machine meets both.
        for _ in 0..RUNS {
            runs.push([measure(&paths[0], shape, SIZES[0])?, measure(&paths[1], shape, SIZES[1])?]);
        }
        let cpu = [0, 1].map(|at| median(runs.iter().map(|run| run[at].0)));
        let memory = [0, 1].map(|at| median(runs.iter().map(|run| run[at].1)));
        let [small, large] = [0, 1].map(|at| format!("{:.2} s, {:.0} MB", cpu[at], memory[at]));
        let growth = [cpu[1] / cpu[0], memory[1] / memory[0]];
        println!("| {} | {small} | {large} | {:.1} | {:.1} |", shape.name, growth[0], growth[1]);
        let grows_too_fast = growth.iter().any(|&growth| growth > MOST_GROWTH);
        if cpu[0] >= MOST_SECONDS || memory[0] >= MOST_MEGABYTES || grows_too_fast {
            missed.push(shape.name);
        }
    }
    if missed.is_empty() {
        return Ok(ExitCode::SUCCESS);
    }
    eprintln!("missed a target: {}", missed.join("; "));
    Ok(ExitCode::FAILURE)
}
