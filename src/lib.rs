//! A headless autograder and test-spec runner for turn-based game assignments.
//!
//! Most people want the `referee` command. The library does what `referee run` does, so that
//! `cargo test` can hold a program to a suite:
//!
//! ```
//! use referee::{Options, Specs, Subject};
//!
//! let specs = Specs::load(["specs/connect4/wins.yaml"])?;
//! let program = Subject::command(["python3", "fixtures/connect4/python/game.py"]);
//! let results = specs.run(&program, &Options::default())?;
//! assert!(results.passed(), "{results}");
//! # Ok::<(), referee::Error>(())
//! ```

#![warn(missing_docs)]
#![deny(unsafe_code)]

#[cfg(not(unix))]
compile_error!("referee needs a Unix system. On Windows, use WSL.");

// A module uses only those above it.
mod model;

mod games;

#[allow(unsafe_code)]
mod sandbox;

mod wire;

mod yaml;

mod spec;

mod submission;

mod subject;

mod console;

mod oracle;

mod replay;

mod explore;

mod build;

mod check;

mod languages;

mod mutation;

mod causes;

mod assignment;

mod draft;

mod grading;

mod report;

mod class;

mod pack;

mod library;

mod cli;

#[cfg(any(test, feature = "fuzz"))]
#[path = "../fuzz/targets/mod.rs"]
mod fuzz_targets;

#[doc(hidden)]
pub use cli::main as command_line;
#[cfg(feature = "fuzz")]
#[doc(hidden)]
pub use fuzz_targets::fuzz_target;
pub use library::{Error, Options, Specs, Subject};
pub use model::{Outcome, Results, Summary, Verdict};
