//! Work in any language that shell commands build and start. It speaks the protocol by itself, or
//! is a console game. The assignment gives the commands, or `start` finds those of a console game.

mod build;
mod choice;
mod failure;
mod language;
mod recipe;
mod start;
mod talk;

pub(super) use language::{CONSOLE, PROGRAM};
