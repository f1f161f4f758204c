//! Scenario, subject and rules to verdict. [`run`] is the entry point, after [`prepare`].

mod batch;
mod cursor;
mod halt;
mod hang_probe;
mod instance;
mod lookahead;
mod outcome;
mod parallel;
mod play;
mod retry;
mod schedule;
mod trial;
mod varies;
mod vet;
mod watcher;

#[cfg(test)]
mod tests;

pub(crate) use cursor::{Cursor, Reached};
pub(crate) use halt::Halt;
pub(crate) use instance::{InstanceSlot, LastPass};
pub(crate) use outcome::{Plan, Repeat, frames_before, passed};
pub(crate) use parallel::{default_jobs, in_parallel};
pub(crate) use schedule::run;
pub(crate) use trial::{game_of, try_out};
pub(crate) use vet::{fair_failure, prepare, prepare_audit};
