//! The languages in which work is handed in, one folder each.

mod grammar;
mod java;
mod language;
pub(crate) mod outline;
mod program;
mod python;
pub(crate) mod syntax;
mod warm;

#[cfg(test)]
mod conformance;

pub(crate) use grammar::{Grammar, Role, Wording};
#[cfg(any(test, feature = "fuzz"))]
pub(crate) use java::fuzz_target::java_source;
pub(crate) use language::{Language, Tool};

/// The registry.
pub(crate) const ALL: &[Language] =
    &[java::JAVA, python::PYTHON, program::PROGRAM, program::CONSOLE];

pub(crate) fn named(name: &str) -> Option<&'static Language> {
    ALL.iter().find(|language| language.name == name)
}
