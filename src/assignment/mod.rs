//! The files in which an instructor sets work: `assignment.yaml`, and game files.
//!
//! A [`Scheme`] is an [`Assignment`] with its scenarios. [`Games`] loads and owns game files.

mod deadline;
mod excerpt;
mod file;
pub(crate) mod game_file;
mod row;
mod scheme;
mod secrets;

#[cfg(test)]
mod tests;

pub(crate) use deadline::{Bound, Deadline, Due, Late, OwnDue, Period};
pub(crate) use file::{Assignment, Charge, schema};
pub(crate) use game_file::{Games, Reference};
pub(crate) use row::{CheckRow, Deduction, Worth};
pub(crate) use scheme::Scheme;
pub(crate) use secrets::withhold_hidden;

#[cfg(any(test, feature = "fuzz"))]
#[path = "../../fuzz/targets/specs.rs"]
pub(crate) mod fuzz_target;
