//! The limits that a program is held to, and the ways in which it can end.

use std::time::{Duration, Instant};

use super::Exit;
use crate::model::{Bytes, TimeLimit, Verdict};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Limits {
    /// The time for one request.
    pub step: TimeLimit,
    /// Resident memory of the program and all that it started.
    pub memory: Bytes,
    /// The output for one request, on both streams together.
    pub output: Bytes,
    /// Processes and threads at one time, when isolated.
    pub processes: usize,
    /// The size of one file, when isolated.
    pub file: Bytes,
    /// When the time for the whole submission is used up, whatever step is under way.
    pub until: Option<Instant>,
}

impl Limits {
    pub const DEFAULT: Self = Self {
        step: TimeLimit(Duration::from_secs(2)),
        memory: Bytes::mebi(512),
        output: Bytes::mebi(32),
        processes: 128,
        file: Bytes::mebi(64),
        until: None,
    };

    /// The limits for compilers and other tools, whose one step is the whole job.
    pub const BUILD: Self = Self {
        step: TimeLimit(Duration::from_secs(60)),
        memory: Bytes::mebi(1024),
        processes: 256,
        ..Self::DEFAULT
    };

    pub fn is_out_of_time(&self) -> bool {
        self.until.is_some_and(|until| Instant::now() >= until)
    }

    /// All the files of an isolated program together.
    pub fn folder(&self) -> Bytes {
        Bytes(self.file.0.saturating_mul(4))
    }
}

/// Why there is no point in waiting longer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum End {
    /// Reported only after all of the program's output.
    Exited(Exit),
    OutOfTime,
    OutOfMemory,
    Flooded,
    TooManyProcesses,
    FolderFull,
}

impl End {
    /// Completes "the program ...".
    pub fn describe(self, limits: &Limits) -> String {
        match self {
            Self::Exited(exit) => exit.to_string(),
            Self::OutOfTime => format!("did not finish within {}", limits.step),
            Self::OutOfMemory => format!("used more than {} of memory", limits.memory),
            Self::Flooded => format!("printed more than {}", limits.output),
            Self::TooManyProcesses => {
                format!("started more than {} processes and threads", limits.processes)
            }
            Self::FolderFull => {
                format!("wrote more than {} of files, or too many", limits.folder())
            }
        }
    }

    /// The verdict and the reason for a step that ended so, after `printed` bytes of output.
    ///
    /// `None` if the program ran out of time quietly, since only the caller can find out why.
    pub fn fault(
        self,
        limits: &Limits,
        awaited: Awaited,
        printed: u64,
    ) -> Option<(Verdict, String)> {
        let what = format!("the program {}", self.describe(limits));
        let looping = format!("without {}: is it printing in an endless loop?", awaited.act);
        Some(match self {
            Self::Exited(_) => (Verdict::Crash, what),
            Self::OutOfMemory | Self::TooManyProcesses => (Verdict::MemoryLimit, what),
            Self::FolderFull => (Verdict::OutputLimit, what),
            Self::Flooded => (Verdict::OutputLimit, format!("{what} {looping}")),
            Self::OutOfTime if printed > awaited.flood => {
                let step = limits.step;
                (Verdict::OutputLimit, format!("the program kept printing for {step} {looping}"))
            }
            Self::OutOfTime => return None,
        })
    }
}

/// What a program must do to finish a step.
pub(crate) struct Awaited {
    /// Completes "without ...".
    act: &'static str,
    /// A step that runs out of time after printing this many bytes was printing in a loop.
    flood: u64,
}

impl Awaited {
    pub const REPLY: Self = Self { act: "replying", flood: 1 << 20 };
    pub const PROMPT: Self = Self { act: "asking for input", flood: 64 << 10 };
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_limit_has_one_verdict_whatever_was_awaited() {
        for (end, verdict) in [
            (End::Exited(Exit::with_status(1)), Verdict::Crash),
            (End::OutOfMemory, Verdict::MemoryLimit),
            (End::TooManyProcesses, Verdict::MemoryLimit),
            (End::Flooded, Verdict::OutputLimit),
            (End::FolderFull, Verdict::OutputLimit),
        ] {
            for awaited in [Awaited::REPLY, Awaited::PROMPT] {
                assert_eq!(end.fault(&Limits::DEFAULT, awaited, 0).unwrap().0, verdict);
            }
        }
    }

    #[test]
    fn running_out_of_time_is_a_flood_only_after_much_output() {
        let fault = |awaited, printed| End::OutOfTime.fault(&Limits::DEFAULT, awaited, printed);
        assert_eq!(fault(Awaited::REPLY, 1 << 20), None);
        assert_eq!(fault(Awaited::PROMPT, 64 << 10), None);
        assert_eq!(fault(Awaited::REPLY, 2 << 20).unwrap().0, Verdict::OutputLimit);
        assert_eq!(fault(Awaited::PROMPT, 65 << 10).unwrap().0, Verdict::OutputLimit);
    }
}
