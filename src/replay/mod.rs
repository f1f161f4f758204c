//! Scenario, subject and rules to verdict. [`run`] is the entry point, after [`prepare`].

mod attempt;
mod batch;
mod compare;
mod explain;
mod outcome;
mod play;
mod schedule;
mod silence;
mod trial;
mod variety;
mod vet;

pub(crate) use schedule::{Plan, Repeat, default_jobs, run};
pub(crate) use trial::try_out;
pub(crate) use vet::prepare;
