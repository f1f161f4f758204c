//! Copies of an assignment for others to run. A [`Package`] is made in memory, and then written.

mod copy;
mod gradescope;
mod student;

use std::collections::BTreeMap;
use std::path::PathBuf;

pub(crate) use gradescope::{Autograder, zipped};
pub(crate) use student::student_kit;

use crate::assignment::{Assignment, Work};

/// The Java of an assignment that names no `release`. Every package has the same one, so that
/// what compiles for a student also compiles when it is marked.
const USUAL_JAVA: u32 = 17;

/// Files by their relative paths.
pub(crate) type Package = BTreeMap<PathBuf, Packed>;

pub(crate) enum Packed {
    Text(String),
    /// A copy of this file, with its permissions.
    Copy(PathBuf),
}

/// The least version of the JDK that the submissions or the game's reference need, if any.
fn jdk_for(assignment: &Assignment) -> Option<u32> {
    let reference = assignment.game_file.as_deref().and_then(|file| file.reference.as_ref());
    let needed_by = |work: &Work| match work {
        Work::Java(work) => Some(work.release.unwrap_or(USUAL_JAVA).max(USUAL_JAVA)),
        Work::Program(program) => {
            let mut words = program.lines().flat_map(|line| line.split([' ', ';', '&']));
            words.any(|word| matches!(word, "java" | "javac")).then_some(USUAL_JAVA)
        }
    };
    [&assignment.work].into_iter().chain(reference.map(|it| &it.work)).filter_map(needed_by).max()
}
