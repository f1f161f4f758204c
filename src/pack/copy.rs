//! Gives each file that an assignment refers to a place in a package.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use crate::assignment::Assignment;
use crate::yaml::{Problem, real};

/// Files by their relative paths.
pub(crate) type Package = BTreeMap<PathBuf, Packed>;

pub(crate) enum Packed {
    Text(String),
    /// A copy of this file, with its permissions.
    Copy(PathBuf),
}

/// The folder that stands for `..`, and for an absolute path's root, so a package is one folder.
const OUTSIDE: &str = "outside";

/// A file's place in a package. Files that were neighbours stay neighbours, under their own names.
pub(super) fn place(assignment: &Assignment, path: &Path) -> PathBuf {
    let folder = assignment.folder.strip_prefix(".").unwrap_or(&assignment.folder);
    let path = path.strip_prefix(".").unwrap_or(path);
    let (mut place, mut depth) = (PathBuf::new(), 0);
    for part in path.strip_prefix(folder).unwrap_or(path).components() {
        match part {
            Component::Normal(name) => {
                place.push(name);
                depth += 1;
            }
            Component::ParentDir if depth > 0 => {
                place.pop();
                depth -= 1;
            }
            Component::CurDir => {}
            _ => place.push(OUTSIDE),
        }
    }
    place
}

pub(super) struct Copier<'a> {
    pub assignment: &'a Assignment,
    /// Real paths that do not come along with a folder or a neighbour.
    pub withheld: Vec<PathBuf>,
    pub package: Package,
}

impl Copier<'_> {
    /// Adds a file or folder that the assignment names under `key`.
    pub fn add(&mut self, key: &str, path: &Path) -> Result<(), Problem> {
        if real(self.assignment.folder.join(".")).starts_with(real(path)) {
            let title = format!("`{key}` names a folder that holds the whole assignment");
            return Err(Problem::error(title).help("name only the files that students may have"));
        }
        self.copy(path, true)
    }

    /// Adds files that go with the named ones.
    pub fn add_companions(&mut self, paths: &[PathBuf]) -> Result<(), Problem> {
        paths.iter().try_for_each(|path| self.copy(path, false))
    }

    fn copy(&mut self, path: &Path, is_named: bool) -> Result<(), Problem> {
        let walk = WalkDir::new(path).follow_links(true).into_iter().filter_entry(|entry| {
            let is_dotted = entry.file_name().as_encoded_bytes().starts_with(b".");
            is_named && entry.depth() == 0
                || !is_dotted && !self.withheld.contains(&real(entry.path()))
        });
        for entry in walk {
            let entry = entry.map_err(|error| Problem::unreadable(path, &error.into()))?;
            if entry.file_type().is_file() {
                let place = place(self.assignment, entry.path());
                self.package.insert(place, Packed::Copy(entry.into_path()));
            }
        }
        Ok(())
    }
}
