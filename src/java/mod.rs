//! Finds, repairs and compiles Java sources, and holds the embedded host.
//!
//! A [`Kit`] is what an assignment supplies. It turns a submission into [`Compiled`] classes.

mod build;
mod class_file;
mod compiler;
mod descriptor;
mod excuse;
mod find;
mod host;
mod jdk;
mod junit;
mod kit;
mod own_data;
mod source;
mod style;
mod text;
mod traces;
mod warm;

pub(crate) use build::Compiled;
pub(crate) use class_file::{Class, Use};
pub(crate) use jdk::Jdk;
pub(crate) use junit::{SYSTEM_JARS, TestClass, TestSuite};
pub(crate) use kit::{Kit, sources_in};
pub(crate) use source::JavaFile;
pub(crate) use style::StyleChecker;
