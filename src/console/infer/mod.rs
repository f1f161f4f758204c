//! Works out a program's dialect by playing it. [`Inference`] is the main type.
//!
//! The `search` finds the set-up and the notation with which a board follows a probe game, and
//! `frame` finds that board. `learn` then plays refusals, wins and a draw, and learns their words.
//! Whatever could hide a fault of the program's becomes a doubt, which sends its mark to review.

mod claims;
mod endings;
mod file;
mod frame;
mod guesses;
mod hints;
mod inference;
mod learn;
mod naming;
mod notation;
mod phrases;
mod players;
mod probe;
mod program;
mod questions;
mod refusals;
mod results;
mod search;
mod table;
mod units;
mod unread;

pub(crate) use inference::Inference;
