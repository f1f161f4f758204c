//! Game files: an instructor's own game, and the solution that is its reference.

mod games;
mod read;
mod reference;
mod types;

pub(crate) use games::{GameFile, Games};
pub(crate) use read::schema;
