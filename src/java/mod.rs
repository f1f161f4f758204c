//! Finds, repairs and compiles Java sources, and holds the embedded host.
//!
//! A [`Kit`] is what an assignment supplies. It turns a submission into [`Compiled`] classes.

mod build;
mod compiler;
mod find;
mod jdk;
mod kit;
mod source;

pub(crate) use build::Compiled;
pub(crate) use jdk::Jdk;
pub(crate) use kit::Kit;
pub(crate) use source::JavaFile;
