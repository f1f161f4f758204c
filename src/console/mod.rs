//! An unmodified console game, played at a pseudo-terminal as its dialect describes.
//!
//! A `session` types and records a `transcript`. The `reader` makes sense of it, and is pure.

mod announcements;
mod board;
pub(crate) mod dialect;
mod emulator;
mod keyboard;
mod program;
mod reader;
mod ruling;
mod seats;
mod session;
mod spelling;
#[cfg(test)]
mod tests;
mod transcript;

pub(crate) use program::ConsoleProgram;

#[cfg(any(test, feature = "fuzz"))]
#[path = "../../fuzz/targets/screens.rs"]
pub(crate) mod fuzz_target;
