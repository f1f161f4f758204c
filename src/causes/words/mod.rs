//! Tells a failure in the words of the student's own code, or of their screen. Pure.

mod code;
mod names;
mod screen;
mod teller;

pub(super) use names::Names;
pub(super) use teller::{Guess, Words};
