//! Finds, repairs and compiles Java sources, and holds the embedded host.
//!
//! A [`JavaToolchain`] is what an assignment supplies. It turns a submission into [`Compiled`] classes.

mod build;
mod class_file;
mod compiler;
mod descriptor;
mod excuse;
mod find;
mod host;
mod jdk;
mod junit;
mod own_data;
pub(crate) mod signature;
mod source;
mod style;
mod text;
mod toolchain;
mod traces;
mod warm;

pub(crate) use build::Compiled;
pub(crate) use class_file::{Class, Use};
pub(crate) use jdk::Jdk;
pub(crate) use junit::{SYSTEM_JARS, TestClass, TestSuite};
pub(crate) use source::JavaFile;
pub(crate) use style::StyleChecker;
pub(crate) use toolchain::{JavaToolchain, sources_in};
