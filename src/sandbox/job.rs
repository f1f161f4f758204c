//! Runs a command whose input is known beforehand, such as a build, to its end.

use std::time::Duration;

use super::{Capture, Cell, Clock, End, Event, Launch, Limits, Process, Stream};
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
    run_with_input(launch, &[], Clock::for_step, |_, bytes| listener(bytes))
}

/// The same, with this as all of its standard input. `clock` makes a clock of its time limit.
pub(crate) fn run_with_input(
    launch: &Launch,
    input: &[u8],
    clock: fn(Duration) -> Clock,
    mut listener: impl FnMut(Stream, &[u8]),
) -> Result<Ran, Stop> {
    let mut process = Process::start(launch)?;
    process.send(input);
    let (mut clock, mut output) = (clock(launch.limits.step.0), Capture::default());
    let end = loop {
        process.close_input_if_sent();
        let sink = |stream, bytes: &[u8]| {
            output.push(bytes);
            listener(stream, bytes);
        };
        if let Event::Ended(end) = process.wait(&mut clock, sink)? {
            break end;
        }
    };
    Ok(Ran { end, output: output.text(), cell: process.end(), limits: launch.limits })
}
