//! Starts, limits, isolates and ends processes. The only code that spawns, and the only `unsafe`.
//!
//! [`Process`] is the main type. What only Linux can do is behind `platform`.

// Other systems measure and enforce less, and so leave parts of these types unused.
#![cfg_attr(any(not(target_os = "linux"), referee_portable), allow(dead_code))]

mod capture;
mod clock;
mod exit;
mod health;
pub(crate) mod interrupt;
mod isolation;
mod job;
mod keeper;
mod process;
mod run_folder;
mod scratch;
mod spawn;
mod terminal;

#[cfg_attr(all(target_os = "linux", not(referee_portable)), path = "linux/mod.rs")]
#[cfg_attr(any(not(target_os = "linux"), referee_portable), path = "portable.rs")]
mod platform;

use std::ffi::OsString;
use std::sync::Arc;
use std::time::{Duration, Instant};

pub(crate) use capture::Capture;
pub(crate) use clock::Clock;
pub(crate) use exit::Exit;
pub(crate) use health::{Incident, Watch, control};
pub(crate) use isolation::{
    Cell, Isolation, WITHOUT, find_program, mark_if_program, sanitizer_gave_up,
};
pub(crate) use job::{Ran, run_and_listen, run_to_end};
pub(crate) use process::{End, Event, Process, Stream};
pub(crate) use scratch::{Scratch, no_scratch};
pub(crate) use terminal::{Heard, IdleTimeouts, Terminal};

use crate::model::{Bytes, TimeLimit};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Limits {
    /// For one request.
    pub step: TimeLimit,
    /// Resident memory of the program and all that it started.
    pub memory: Bytes,
    /// For one request, on both streams together.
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

    /// For compilers and other tools, whose one step is the whole job.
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

/// What to start.
#[derive(Clone, Debug)]
pub(crate) struct Launch {
    /// The program and its arguments.
    pub command: Vec<OsString>,
    pub limits: Limits,
    /// `None` for the user's own command, which gets the limits and the clean-up only.
    pub isolation: Option<Arc<Isolation>>,
}

/// A program's processes: all below `root`, less the first few, which are referee's keepers.
#[derive(Clone, Copy, Debug)]
struct Tree {
    root: u32,
    keepers: usize,
}

/// What a tree of processes is doing.
#[derive(Clone, Copy, Debug, Default)]
struct Activity {
    /// Some thread is running or waiting for the disk.
    busy: bool,
    /// How long its threads have been ready to run with no processor free.
    starved: Duration,
    /// How long its threads have had a processor.
    worked: Duration,
}

/// What a tree of processes is waiting for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(any(not(target_os = "linux"), referee_portable), allow(dead_code))]
enum Attention {
    /// For its terminal, and nothing will happen until something is typed.
    OnTerminal,
    /// For its terminal, but it is also running, or soon will be.
    Divided,
    Elsewhere,
    /// The system does not tell.
    Unknown,
}
