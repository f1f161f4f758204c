//! Scenario, subject and rules to verdict. [`run`] is the entry point, after [`prepare`].

mod attempt;
mod batch;
mod bout;
mod compare;
mod explain;
mod foresee;
mod outcome;
mod parallel;
mod play;
mod schedule;
mod silence;
mod trial;
mod variety;
mod vet;

pub(crate) use bout::{FailedRun, Runner};
pub(crate) use parallel::{default_jobs, in_parallel};
pub(crate) use schedule::{Plan, Repeat, run, run_keeping_instance};
pub(crate) use trial::try_out;
pub(crate) use vet::{fair_failure, prepare};
