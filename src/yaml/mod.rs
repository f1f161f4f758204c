//! YAML text to a tree with source positions, and back. It knows no kind of file.
//!
//! A [`Reader`] takes a tree apart by a table of [`Key`]s, which also gives the file's JSON Schema.

pub(crate) mod emit;
mod fingerprint;
mod problem;
pub(crate) mod quote;
mod reader;
mod source;
pub(crate) mod tree;

pub(crate) use fingerprint::Fingerprint;
pub(crate) use problem::{Problem, Problems};
pub(crate) use reader::{Keys, Reader};
pub(crate) use source::{Source, Span, read_bytes};
pub(crate) use tree::{Entry, Kind, Node, Scalar};
