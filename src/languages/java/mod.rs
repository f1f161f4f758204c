//! Java: finds, repairs and compiles sources, runs them in the embedded host, and has four kinds of
//! check of its own. [`JAVA`] is the entry of the registry.

mod build;
mod checks;
mod class_file;
mod compiled;
mod compiler;
mod descriptor;
mod editor;
mod excuse;
mod find;
mod grammar;
mod host;
mod jdk;
mod language;
mod outline;
mod own_data;
mod recipe;
mod signature;
mod source;
mod style;
mod test_suite;
mod text;
mod toolchain;
mod traces;

use build::JavaBuild;
use class_file::{Class, Use};
use compiled::Compiled;
use jdk::Jdk;
pub(super) use language::JAVA;
use signature::simple_name;
use source::JavaFile;
use style::{Checkstyle, StyleChecker};
use toolchain::{CLASSES, JavaToolchain, sources_in};

#[cfg(any(test, feature = "fuzz"))]
#[path = "../../../fuzz/targets/java_source.rs"]
pub(crate) mod fuzz_target;
