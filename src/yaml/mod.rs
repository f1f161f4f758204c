//! YAML text to a tree with source positions, and back. It knows no kind of file.
//!
//! A table of [`Key`]s says what a map may hold. [`Keys`] reads a map by that table, and [`schema`]
//! makes the JSON Schema from the same one.

pub(crate) mod emit;
pub(crate) mod excerpt;
mod file;
mod fingerprint;
mod keys;
mod problem;
pub(crate) mod quote;
mod reader;
pub(crate) mod schema;
mod source;
mod table;
pub(crate) mod tree;

pub(crate) use file::{read_bytes, real};
pub(crate) use fingerprint::Fingerprint;
pub(crate) use keys::Keys;
pub(crate) use problem::{Problem, Problems};
pub(crate) use reader::{NamedFile, Reader};
pub(crate) use source::{Source, Span};
pub(crate) use table::{Key, Role, Shape};
pub(crate) use tree::{Entry, Kind, Node, Scalar};
