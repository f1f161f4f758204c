//! Proves a suite by making students' slips in a correct solution, and seeing which it catches.
//!
//! [`Mutation`] is the whole job. `code` and `slips` only read and change text.

mod code;
mod coverage;
mod gaps;
mod job;
mod mutant;
mod outcome;
mod run;
mod slips;
mod workshop;

#[cfg(test)]
mod tests;

pub(crate) use job::{Mutation, Progress};
pub(crate) use outcome::Mutated;
