//! A temporary folder in which a test writes files and runs referee.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::os::unix::fs::OpenOptionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;
use tempfile::{NamedTempFile, TempDir};

use crate::time_limit::{LIMIT, output_within};

pub const REFEREE: &str = env!("CARGO_BIN_EXE_referee");

/// The bundled games that have a suite.
pub fn games() -> impl Iterator<Item = &'static str> {
    static LIST: LazyLock<String> =
        LazyLock::new(|| Workshop::new().referee("games").exits(0).stdout.clone());
    let names = LIST.lines().filter_map(|line| line.split(' ').next());
    let has_suite = |name: &&str| Path::new(&repository(&format!("specs/{name}"))).is_dir();
    let games: Vec<_> = names.filter(|name| !name.is_empty()).filter(has_suite).collect();
    assert!(games.len() >= 5, "{games:?}");
    games.into_iter()
}

/// The absolute path of a file of this repository.
pub fn repository(path: &str) -> String {
    format!("{}/{path}", env!("CARGO_MANIFEST_DIR"))
}

/// The interpreter itself: `python3` may be a version manager's script, which is slow to start.
pub fn python() -> &'static str {
    static PATH: LazyLock<String> = LazyLock::new(|| {
        let ask = ["-c", "import sys; print(sys.executable)"];
        Run::of(Command::new("python3").args(ask)).exits(0).stdout.trim().into()
    });
    &PATH
}

/// A property test that runs the same cases every time.
pub fn seeded(cases: u32) -> proptest::test_runner::Config {
    use proptest::test_runner::{Config, RngSeed};
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 16,
        ..Config::default()
    }
}

/// Three scenarios for [`Workshop::spec`]. Only the second plays in column 5, as its second move.
pub const THREE: &str = "
- {name: first, steps: [{moves: 0 1, returns: false}]}
- {name: second, steps: [{moves: 2 5 3, returns: false}]}
- {name: third, steps: [{moves: 4 4, expect: {num_dropped: 2}}]}";

pub struct Workshop(TempDir);

impl Workshop {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    /// Has in `hw` the released Python starter, whose own `host.py` makes it a protocol program.
    pub fn with_protocol_starter() -> Self {
        let shop = Self::new();
        let starter = quoted(&repository("fixtures/released/python-starter"));
        shop.shell(&format!("cp -R {starter} hw")).exits(0);
        shop
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    /// Creates the folders on the way.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    /// Opens a named pipe for writing, if some process has it open for reading.
    pub fn pipe_with_reader(&self, name: &str) -> Option<File> {
        File::options().write(true).custom_flags(libc::O_NONBLOCK).open(self.path(name)).ok()
    }

    /// Any program, set to run in this folder with the built referee first on its `PATH`.
    /// Run it with [`Run::of`], which has the time limit.
    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let folder = Path::new(REFEREE).parent().unwrap().display();
        let mut command = Command::new(program);
        command.current_dir(self.0.path());
        command.env("PATH", format!("{folder}:{}", std::env::var("PATH").unwrap()));
        for name in ["GITHUB_STEP_SUMMARY", "CLICOLOR_FORCE", "NO_COLOR"] {
            command.env_remove(name);
        }
        command
    }

    /// Runs referee here. `args` is split as a shell would.
    pub fn referee(&self, args: &str) -> Run {
        Run::of(self.command(REFEREE).args(shlex::split(args).unwrap()))
    }

    /// Starts referee here and lets it run. `tmp` is its temporary folder.
    pub fn start(&self, args: &str) -> Started {
        fs::create_dir_all(self.path("tmp")).unwrap();
        let id = NamedTempFile::new().unwrap();
        let mut shell = self.command("sh");
        shell.args(["-c", r#"echo $$ > "$0"; exec referee "$@""#]).arg(id.path());
        shell.args(shlex::split(args).unwrap()).env("TMPDIR", self.path("tmp"));
        let run = thread::spawn(move || Run::of(&mut shell));
        let written = || fs::read_to_string(id.path()).unwrap();
        wait_until(|| written().ends_with('\n'));
        Started { id: Pid::from_raw(written().trim().parse().unwrap()).unwrap(), run }
    }

    /// Runs a line for `sh` here.
    pub fn shell(&self, line: &str) -> Run {
        Run::of(self.command("sh").args(["-c", line]))
    }

    /// Writes `program.py`: the Python example for Connect Four, with each text replaced once.
    /// Gives the command that starts it, to go after `--`.
    pub fn planted(&self, edits: &[(&str, &str)]) -> String {
        let mut source =
            fs::read_to_string(repository("fixtures/connect4/python/game.py")).unwrap();
        for (old, new) in edits {
            assert_eq!(source.matches(old).count(), 1, "the example must hold `{old}` once");
            source = source.replace(old, new);
        }
        self.write("program.py", source);
        format!("{} -S program.py", quoted(python()))
    }

    /// Like [`Self::planted`], with Python code that runs before each request is answered.
    /// It sees `request`, `op`, `args`, `game`, the modules `os` and `time`, and a dictionary
    /// `memo` that lasts as long as the process.
    pub fn on_request(&self, code: &str) -> String {
        let next = "        reply = {\"id\": request[\"id\"]}\n";
        let code: String = code.lines().map(|line| format!("        {line}\n")).collect();
        self.planted(&[
            ("import sys\n", "import os, sys, time\nmemo = {}\n"),
            (next, &(code + next)),
        ])
    }

    /// Writes `spec.yaml`: these Connect Four scenarios, each on a game that is ready for moves.
    pub fn spec(&self, scenarios: &str) -> &Self {
        let setup = "setup: [{do: set_player_tokens RED BLUE}]";
        self.write("spec.yaml", format!("game: connect4\n{setup}\nscenarios:\n{scenarios}\n"))
    }

    /// Writes `hw/assignment.yaml`, for a Connect Four program. `rest` is its further keys.
    pub fn assignment(&self, program: &str, rest: &str) -> &Self {
        let head = format!("name: Test\ngame: connect4\nsubmission: {{program: {program}}}");
        self.write("hw/assignment.yaml", format!("{head}\n{rest}\n"))
    }

    /// Marks the submission `work` by the assignment `hw`, for JSON results.
    pub fn check(&self, flags: &str) -> Run {
        self.referee(&format!("check hw work --format json {flags}"))
    }

    /// Runs `spec.yaml` for JSON results. `rest` is the flags and the subject.
    pub fn replay(&self, rest: &str) -> Run {
        self.referee(&format!("run spec.yaml --format json {rest}"))
    }
}

/// One word of a command line.
pub fn quoted(word: &str) -> String {
    shlex::try_quote(word).unwrap().into()
}

/// Waits until `done` holds, and fails the test if it never does.
#[track_caller]
pub fn wait_until(done: impl FnMut() -> bool) {
    wait_at_most(LIMIT, done);
}

/// Like [`wait_until`], where a longer wait would let the thing happen for another reason.
#[track_caller]
pub fn wait_at_most(limit: Duration, mut done: impl FnMut() -> bool) {
    let began = Instant::now();
    while !done() {
        assert!(began.elapsed() < limit, "it never happened");
        thread::sleep(Duration::from_millis(10));
    }
}

/// A run of referee that goes on while the test does something else.
pub struct Started {
    id: Pid,
    run: JoinHandle<Run>,
}

impl Started {
    #[track_caller]
    pub fn signal(&self, signal: Signal) {
        assert!(!self.run.is_finished(), "referee has ended already");
        kill_process(self.id, signal).unwrap();
    }

    pub fn wait(self) -> Run {
        self.run.join().unwrap()
    }
}

/// A command that has ended.
#[derive(Debug)]
pub struct Run {
    /// `None` after a signal.
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

impl Run {
    /// Runs a command to its end, within the time limit. A command can be run only once.
    #[track_caller]
    pub fn of(command: &mut Command) -> Self {
        Self::fed(command, "")
    }

    /// Like [`Self::of`], with this text as the command's input.
    #[track_caller]
    pub fn fed(command: &mut Command, input: &str) -> Self {
        let output = output_within(LIMIT, command, input);
        let text = |bytes| String::from_utf8(bytes).expect("output in UTF-8");
        Self {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, Some(code), "stdout:\n{}\nstderr:\n{}", self.stdout, self.stderr);
        self
    }

    /// Standard output, after `--format json`.
    #[track_caller]
    pub fn json(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|error| panic!("{error}: {self:?}"))
    }

    /// A mark's score and status, such as `7.5 graded`, after `--format json`.
    #[track_caller]
    pub fn standing(&self) -> String {
        let mark = self.json();
        format!("{} {}", mark["score"], mark["status"].as_str().unwrap())
    }

    /// Requires a mark that needs review, with these words in a reason.
    #[track_caller]
    pub fn needs_review_for(self, reason: &str) -> Self {
        assert_eq!(self.json()["status"], "needs_review", "{}", self.stdout);
        assert_has(&self.json()["review"].to_string(), reason);
        self
    }

    /// The JSON results' scenarios.
    #[track_caller]
    pub fn scenarios(&self) -> Vec<Value> {
        self.json()["scenarios"].as_array().unwrap().clone()
    }

    /// Each scenario's verdict, in order.
    #[track_caller]
    pub fn verdicts(&self) -> Vec<String> {
        self.scenarios().iter().map(|one| one["verdict"].as_str().unwrap().into()).collect()
    }

    /// The one-line message of the scenario at this index.
    #[track_caller]
    pub fn message(&self, at: usize) -> String {
        self.scenarios()[at]["message"].as_str().unwrap_or_default().into()
    }

    /// The names of the scenarios that did not pass.
    #[track_caller]
    pub fn not_passed(&self) -> Vec<String> {
        let failed = self.scenarios().into_iter().filter(|one| one["verdict"] != "pass");
        failed.map(|one| one["name"].as_str().unwrap().into()).collect()
    }
}

#[track_caller]
pub fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "`{part}` is not in:\n{text}");
}
