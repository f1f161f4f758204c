//! Exit codes, and the errors that end a command.

use std::io::Write;
use std::process::ExitCode;

use crate::model::{Stop, text};
use crate::sandbox::interrupt;
use crate::yaml::{Problem, Problems};

/// The end of a command's help. The arguments say what the exit codes 0 and 1 mean for it.
pub(super) fn help(passed: &str, failed: &str) -> String {
    format!(
        "Exit codes:
  0  {passed}
  1  {failed}
  2  your input is wrong, such as a flag, a file or a command that cannot start
  3  referee or the machine failed"
    )
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Status {
    Passed = 0,
    Failed = 1,
    BadInput = 2,
    Broken = 3,
}

/// A command that could not do its job.
pub(super) struct Refused {
    status: Status,
    problems: Problems,
}

impl Refused {
    pub fn input(problems: impl Into<Problems>) -> Self {
        Self { status: Status::BadInput, problems: problems.into() }
    }

    /// The user's mistake, and what to do about it.
    pub fn advising(title: impl Into<String>, help: impl Into<String>) -> Self {
        Self::input(Problem::error(title).help(help))
    }

    /// The subject failed in a way that leaves nothing to report.
    pub fn failed(problems: Problems) -> Self {
        Self { status: Status::Failed, problems }
    }

    pub fn tell(&self) {
        tell(&self.problems);
    }

    pub fn ours(why: impl Into<String>) -> Self {
        Self { status: Status::Broken, problems: Problem::error(why).into() }
    }
}

impl From<Problem> for Refused {
    fn from(problem: Problem) -> Self {
        Self::input(problem)
    }
}

impl From<Stop> for Refused {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::BadInput(why) | Stop::Unplayable(why) | Stop::Inexpressible(why) => {
                Self::input(Problem::error(why))
            }
            _ => Self::ours(stop.to_string()),
        }
    }
}

/// Starts to handle Ctrl-C. Call it before the first program or temporary folder, so that neither is
/// left behind.
pub(super) fn catch_interrupts() -> Result<(), Refused> {
    interrupt::catch().map_err(|error| Refused::ours(format!("cannot handle Ctrl-C: {error}")))
}

pub(super) fn warn(title: impl Into<String>) {
    tell(&Problem::warning(title).into());
}

pub(super) fn note(line: &str) {
    let _ = writeln!(std::io::stderr(), "{}", text::visible(line));
}

/// Writes problems to standard error. If that is closed, there is nobody to tell.
pub(super) fn tell(problems: &Problems) {
    let _ = anstream::stderr().write_all(problems.styled().as_bytes());
}

pub(super) fn code(result: Result<Status, Refused>) -> ExitCode {
    if let Some(signal) = interrupt::received() {
        let _ = writeln!(std::io::stderr(), "interrupted");
        return ExitCode::from(128 + signal);
    }
    let status = result.unwrap_or_else(|refused| {
        refused.tell();
        refused.status
    });
    ExitCode::from(status as u8)
}
