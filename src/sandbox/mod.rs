//! Starts, limits, isolates and ends processes. The only code that spawns, and the only `unsafe`.
//!
//! [`Process`] is the main type. What only Linux can do is behind `platform`.

// Other systems measure and enforce less, and so leave parts of these types unused.
#![cfg_attr(any(not(target_os = "linux"), referee_portable), allow(dead_code))]

mod activity;
mod capture;
mod clock;
mod exit;
mod health;
pub(crate) mod interrupt;
mod isolation;
mod job;
mod keeper;
mod limits;
mod pauses;
mod probe;
mod process;
mod run_folder;
mod scratch;
mod spawn;
mod syscall;
mod terminal;

#[cfg_attr(all(target_os = "linux", not(referee_portable)), path = "linux/mod.rs")]
#[cfg_attr(any(not(target_os = "linux"), referee_portable), path = "portable.rs")]
mod platform;

pub(crate) use capture::Capture;
pub(crate) use clock::Clock;
pub(crate) use exit::Exit;
pub(crate) use health::{Incident, Watch};
pub(crate) use isolation::{Cell, Isolation, find_program, mark_if_program, sanitizer_gave_up};
pub(crate) use job::{Ran, run_and_listen, run_to_end};
pub(crate) use limits::{Awaited, End, Limits};
pub(crate) use pauses::Pauses;
pub(crate) use probe::{WITHOUT, control};
pub(crate) use process::{Event, Process, Stream};
pub(crate) use scratch::{Scratch, no_scratch};
pub(crate) use spawn::Launch;
pub(crate) use terminal::{Heard, IdleTimeouts, Terminal};
