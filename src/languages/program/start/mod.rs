//! Finds the programs in a console submission, and the shell lines that build and start each.
//!
//! Each language is a [`Kind`]. Nothing here runs a student's code.

mod c;
mod candidates;
mod csharp;
mod java;
mod javascript;
mod kind;
mod machine;
mod python;
mod ruby;
mod source;

pub(super) use candidates::{Candidate, candidates};
pub(super) use kind::Commands;
use kind::Kind;
pub(super) use machine::Machine;

/// The registry.
const KINDS: &[Kind] =
    &[python::PYTHON, ruby::RUBY, javascript::JAVASCRIPT, java::JAVA, c::C, csharp::CSHARP];
