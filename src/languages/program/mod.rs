//! Work in any language that an assignment's own shell commands build and start. It speaks the
//! protocol by itself, or is a console game.

mod build;
mod language;
mod recipe;

pub(super) use language::{CONSOLE, PROGRAM};
