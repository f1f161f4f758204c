//! Goes beyond the written scenarios: generates games, shrinks them, audits and blesses a suite,
//! and names the mistake behind a failure.

mod audit;
mod bless;
mod diagnose;
mod failure_class;
mod fuzz;
mod shrink;
mod to_scenario;

#[cfg(test)]
mod tests;

pub(crate) use audit::Audit;
pub(crate) use bless::bless;
pub(crate) use diagnose::name_mistakes;
use failure_class::Kind;
pub(crate) use fuzz::{Search, fuzz};
