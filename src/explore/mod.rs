//! Goes beyond the written scenarios: generates games, shrinks them, audits and blesses a suite,
//! and names the mistake behind a failure.

mod audit;
mod bless;
mod by_a_program;
mod by_the_rules;
mod diagnose;
mod due;
mod failure_class;
mod fuzz;
mod readable;
mod search;
mod shrink;
mod stock;
mod to_scenario;

#[cfg(test)]
mod tests;

pub(crate) use audit::Audit;
pub(crate) use bless::{Blessing, Unblessed};
pub(crate) use by_a_program::Implementation;
pub(crate) use diagnose::name_mistakes;
pub(crate) use failure_class::FailureClass;
pub(crate) use fuzz::{MAX_KINDS, following_the_rules, fuzz};
pub(crate) use readable::showing;
pub(crate) use search::{Search, basis};
pub(crate) use shrink::shortened;
pub(crate) use stock::{MistakeTable, Stock};
