//! Renders results, one file a format, and decides nothing. [`Format::write`] is the entry point.

mod board;
mod cause;
mod contents;
pub(crate) mod diff;
mod failure;
mod feedback;
mod format;
pub(crate) mod github;
mod hosted;
pub(crate) mod html;
mod json;
mod junit;
mod mutants;
mod pretty;
pub(crate) mod style;
mod tap;
pub(crate) mod trial;

pub(crate) use contents::Report;
pub(crate) use format::Format;
