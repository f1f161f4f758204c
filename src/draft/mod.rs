//! Writes a game file and an assignment for a solution, from its outline and by trying it out.
//!
//! `solution` reads the sources, `study` tries the running code, and `files` writes what they
//! found. [`write`] does all three.

mod argument;
mod candidates;
mod files;
mod game_file;
mod helpers;
mod names;
mod operation;
mod play;
mod positions;
mod probe;
mod ranges;
mod solution;
mod state;
mod study;
mod types;

pub(crate) use files::{GAME_FILE, SCENARIO_FILE, write};
pub(crate) use solution::Solution;
