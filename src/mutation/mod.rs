//! Proves a suite by making students' slips in a correct solution, and seeing which it catches.
//!
//! [`Mutation`] is the whole job. `code`, `slips`, `remedies` and `rewrite` only read and change
//! text, and also serve the search for the faulty line of a submission.

mod code;
mod coverage;
mod gaps;
mod job;
mod mutant;
mod outcome;
mod ran;
mod remedies;
mod rewrite;
mod run;
mod scope;
mod slips;
mod workshop;

#[cfg(test)]
mod tests;

pub(crate) use code::Code;
pub(crate) use job::{Mutation, Progress};
pub(crate) use outcome::Mutated;
pub(crate) use ran::{Ran, Try};
pub(crate) use remedies::{Remedies, Remedy};
pub(crate) use rewrite::{copy_before, offering, telling_what_runs};
pub(crate) use workshop::Workshop;
