//! What a recipe or a check depends on, besides the files that the assignment names.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

/// What recipes and checks need. The packers and the cache of results ask this, so that they know
/// no language and no check.
#[derive(Default)]
pub(crate) struct Needs {
    /// Commands that it may run, each with the least version that will do. The language that knows
    /// a command says how to install it.
    pub commands: Vec<(String, u32)>,
    /// Ubuntu packages that an autograder installs for it.
    pub packages: BTreeSet<&'static str>,
    /// Ubuntu packages that a student's CI installs for it, a group to each step.
    pub ci_packages: BTreeSet<&'static str>,
    /// Files that go into a package with those that are named.
    pub companions: Vec<PathBuf>,
    /// Files of the assignment on which its results may depend.
    pub inputs: Vec<PathBuf>,
    /// Files and folders of the machine on which its results depend.
    pub machine_paths: Vec<PathBuf>,
}

impl Needs {
    /// Makes inputs of the files [`beside`] this one, and companions of those with a packed name.
    pub fn add_beside(&mut self, file: &Path, ending: &str, is_packed: impl Fn(&str) -> bool) {
        for path in beside(file, ending) {
            if path.file_name().and_then(|name| name.to_str()).is_some_and(&is_packed) {
                self.companions.push(path.clone());
            }
            self.inputs.push(path);
        }
    }
}

/// The files with this ending that are in the same folder as `file`.
pub(crate) fn beside(file: &Path, ending: &str) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(file.with_file_name(".")).into_iter().flatten().flatten();
    let paths = entries.map(|entry| file.with_file_name(entry.file_name()));
    paths.filter(|path| path.extension().is_some_and(|own| own == ending)).collect()
}
