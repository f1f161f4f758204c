//! Python: finds the work, has it surveyed and compiled, and runs it in the embedded host.
//! [`PYTHON`] is the entry of the registry.
//!
//! `survey/` reads one submission after another in a process that stays warm, and runs none of
//! their code. `host/` runs what the survey compiled, in a process for each submission.

mod build;
mod editor;
mod find;
mod grammar;
mod interpreter;
mod language;
mod outline;
mod recipe;
mod source;
mod toolchain;

pub(super) use interpreter::Interpreter;
pub(super) use language::PYTHON;
