//! The time limit on every command that a test runs, so that a hang fails one test.

use std::os::unix::process::CommandExt;
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::{Duration, Instant};
use std::{mem, panic, thread};

/// How long a test waits for anything. It is far more than a busy machine needs.
pub const LIMIT: Duration = Duration::from_secs(300);

/// Runs `command` on `input`, and panics if it or anything that holds its output outlasts `limit`.
///
/// The command is used up, since `assert_cmd` keeps it.
#[track_caller]
pub fn output_within(limit: Duration, command: &mut Command, input: &str) -> Output {
    let name = format!("{command:?}");
    let group = Group::new();
    command.process_group(group.0.id().try_into().unwrap());
    let command = mem::replace(command, Command::new("a command that has been run already"));
    let mut command = assert_cmd::Command::from_std(command);
    command.write_stdin(input).timeout(limit);

    // `assert_cmd` kills only the command, and then waits for its output to close. A referee that
    // was started by a shell still holds that open, until the group is dropped.
    let began = Instant::now();
    let output = ended_within(limit + Duration::from_secs(1), move || command.output());
    let Some(output) = output.filter(|_| began.elapsed() < limit) else {
        panic!("{name} did not end within {limit:?}");
    };
    group.release();
    output.unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// Runs `work` in a thread, and gives its result unless it outlasts `limit`.
pub fn ended_within<T: Send + 'static>(
    limit: Duration,
    work: impl FnOnce() -> T + Send + 'static,
) -> Option<T> {
    let (sender, receiver) = mpsc::channel();
    let thread = thread::spawn(move || _ = sender.send(work()));
    match receiver.recv_timeout(limit) {
        Ok(result) => Some(result),
        Err(RecvTimeoutError::Timeout) => None,
        Err(RecvTimeoutError::Disconnected) => panic::resume_unwind(thread.join().unwrap_err()),
    }
}

/// A new process group, whose leader kills it when this is dropped or the tests are interrupted.
struct Group(Child);

impl Group {
    fn new() -> Self {
        let mut leader = Command::new("/bin/sh");
        leader.args(["-c", "read -r _; kill -s KILL -- -$$"]).process_group(0);
        Self(leader.stdin(Stdio::piped()).spawn().unwrap())
    }

    /// Ends only the leader, so that a test can still see a process that referee left behind.
    fn release(mut self) {
        self.0.kill().unwrap();
    }
}

impl Drop for Group {
    fn drop(&mut self) {
        // Waiting closes the leader's input.
        let _ = self.0.wait();
    }
}

#[test]
fn a_referee_that_hangs_is_ended_and_fails_its_test_even_behind_a_shell() {
    for line in ["exec referee run spec.yaml", "referee run spec.yaml | cat"] {
        let shop = crate::workshop::Workshop::new();
        shop.shell("mkfifo spec.yaml").exits(0);
        let mut shell = shop.command("sh");
        shell.args(["-c", line]);
        let run = thread::spawn(move || output_within(Duration::from_secs(2), &mut shell, ""));
        let failure = run.join().unwrap_err();
        assert!(failure.downcast_ref::<String>().unwrap().ends_with("did not end within 2s"));
        crate::workshop::wait_until(|| shop.pipe_with_reader("spec.yaml").is_none());
    }
}
