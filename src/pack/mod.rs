//! Copies of an assignment for others to run. A [`Package`] is made in memory, and then written.

mod copy;
mod gradescope;
mod start;
mod student;

pub(crate) use copy::{Package, Packed};
pub(crate) use gradescope::{Autograder, zipped};
pub(crate) use start::Supply;
pub(crate) use student::student_kit;
