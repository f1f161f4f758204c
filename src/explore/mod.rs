//! Goes beyond the written scenarios: generates games, shrinks them, audits and blesses a suite,
//! and names the mistake behind a failure.

mod audit;
mod bless;
mod fuzz;
mod kind;
mod naming;
mod phrase;
mod shrink;

#[cfg(test)]
mod tests;

pub(crate) use audit::Audit;
pub(crate) use bless::bless;
pub(crate) use fuzz::{Fuzzed, Search, fuzz};
use kind::Kind;
pub(crate) use naming::name_mistakes;
