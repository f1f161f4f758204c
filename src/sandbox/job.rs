//! Runs a command that needs no input, such as a build, to its end.

use super::{Capture, Cell, Clock, End, Event, Launch, Limits, Process};
use crate::model::Stop;

pub(crate) struct Ran {
    pub end: End,
    /// The start and end of both streams.
    pub output: String,
    /// An isolated command's folders, with what it left there.
    pub cell: Option<Cell>,
    limits: Limits,
}

impl Ran {
    pub fn succeeded(&self) -> bool {
        self.code() == Some(0)
    }

    pub fn code(&self) -> Option<i32> {
        match self.end {
            End::Exited(exit) => exit.0?.code(),
            _ => None,
        }
    }

    /// Completes "the command ...".
    pub fn ending(&self) -> String {
        self.end.describe(&self.limits)
    }
}

pub(crate) fn run_to_end(launch: &Launch) -> Result<Ran, Stop> {
    run_and_listen(launch, |_| {})
}

/// Runs a command to its end, and hands all of its output to `listener`, as it comes.
pub(crate) fn run_and_listen(
    launch: &Launch,
    mut listener: impl FnMut(&[u8]),
) -> Result<Ran, Stop> {
    let mut process = Process::start(launch)?;
    process.close_input();
    let (mut clock, mut output) = (Clock::for_step(launch.limits.step.0), Capture::default());
    let end = loop {
        let sink = |_, bytes: &[u8]| {
            output.push(bytes);
            listener(bytes);
        };
        if let Event::Ended(end) = process.wait(&mut clock, sink)? {
            break end;
        }
    };
    Ok(Ran { end, output: output.text(), cell: process.end(), limits: launch.limits })
}
