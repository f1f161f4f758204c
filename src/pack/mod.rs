//! Copies of an assignment for others to run. A [`Package`] is made in memory, and then written.

mod copy;
mod gradescope;
mod student;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub(crate) use gradescope::{Autograder, zipped};
pub(crate) use student::student_kit;

/// Files by their relative paths.
pub(crate) type Package = BTreeMap<PathBuf, Packed>;

pub(crate) enum Packed {
    Text(String),
    /// A copy of this file, with its permissions.
    Copy(PathBuf),
}
