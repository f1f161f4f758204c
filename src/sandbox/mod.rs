//! Starts, limits and ends processes. The only code that spawns, and the only `unsafe`.
//!
//! [`Process`] is the main type. What only Linux can do is behind `platform`.

mod capture;
mod clock;
mod exit;
pub(crate) mod interrupt;
mod keeper;
mod process;

#[cfg_attr(all(target_os = "linux", not(referee_portable)), path = "linux/mod.rs")]
#[cfg_attr(any(not(target_os = "linux"), referee_portable), path = "portable.rs")]
mod platform;

use std::ffi::OsString;
use std::time::Duration;

pub(crate) use capture::Capture;
pub(crate) use clock::Clock;
pub(crate) use exit::Exit;
pub(crate) use process::{End, Event, Process, Stream};

use crate::model::{Bytes, TimeLimit};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Limits {
    /// For one request.
    pub step: TimeLimit,
    /// Resident memory of the program and all that it started.
    pub memory: Bytes,
    /// For one request, on both streams together.
    pub output: Bytes,
}

impl Limits {
    pub const DEFAULT: Self = Self {
        step: TimeLimit(Duration::from_secs(2)),
        memory: Bytes::mebi(512),
        output: Bytes::mebi(32),
    };
}

/// What to start.
#[derive(Clone, Debug)]
pub(crate) struct Launch {
    /// The program and its arguments.
    pub command: Vec<OsString>,
    pub limits: Limits,
}

/// What a tree of processes is doing.
#[derive(Clone, Copy, Debug, Default)]
struct Activity {
    /// Some thread is running or waiting for the disk.
    busy: bool,
    /// How long its threads have been ready to run with no processor free.
    starved: Duration,
}
