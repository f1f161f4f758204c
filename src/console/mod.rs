//! An unmodified console game, played at a pseudo-terminal as its dialect describes.
//!
//! A `session` types and records a `transcript`. The `reader` makes sense of it, and is pure. `infer`
//! writes a dialect for a program that has none.

mod announcements;
mod board;
pub(crate) mod dialect;
mod emulator;
mod examples;
mod infer;
mod keyboard;
mod program;
mod reader;
mod ruling;
mod seats;
mod session;
mod source;
mod spelling;
#[cfg(test)]
mod tests;
mod transcript;

pub(crate) use examples::Examples;
pub(crate) use infer::Inference;
pub(crate) use program::ConsoleProgram;
pub(crate) use source::DialectSource;

#[cfg(any(test, feature = "fuzz"))]
#[path = "../../fuzz/targets/screens.rs"]
pub(crate) mod fuzz_target;
