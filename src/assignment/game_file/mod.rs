//! Game files: an instructor's own game, and the solution that is its reference.

mod console;
mod fields;
mod games;
mod kit;
mod operation;
mod read;
mod reference;
mod types;
mod words;

pub(crate) use games::{GameFile, Games};
pub(crate) use read::schema;
pub(crate) use reference::Reference;
