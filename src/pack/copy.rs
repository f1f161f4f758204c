//! Gives each file that an assignment refers to a place in a package.

use std::fs;
use std::path::{Component, Path, PathBuf};

use walkdir::WalkDir;

use super::{Package, Packed};
use crate::assignment::{Assignment, Work};
use crate::model::{Legacy, decode};
use crate::spec::excerpt;
use crate::yaml::Problem;

/// Stands for `..`, and for the root of an absolute path, so that a package is one folder.
const OUTSIDE: &str = "outside";

pub(super) fn real(path: impl AsRef<Path>) -> PathBuf {
    path.as_ref().canonicalize().unwrap_or_else(|_| path.as_ref().into())
}

/// Files that were neighbours stay neighbours, under their own names.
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
    /// Adds what the assignment names under `key`, and the files that go with it.
    pub fn add(&mut self, key: &str, path: &Path) -> Result<(), Problem> {
        if real(self.assignment.folder.join(".")).starts_with(real(path)) {
            let title = format!("`{key}` names a folder that holds the whole assignment");
            return Err(Problem::error(title).help("name only the files that students may have"));
        }
        for file in [path.to_owned()].into_iter().chain(self.companions(key, path)) {
            let named = real(&file);
            let is_withheld = |path: &Path| self.withheld.contains(&real(path));
            let walk = WalkDir::new(&file).follow_links(true).into_iter().filter_entry(|entry| {
                let is_dotted = entry.file_name().as_encoded_bytes().starts_with(b".");
                named == real(path) && entry.depth() == 0
                    || !is_dotted && !is_withheld(entry.path())
            });
            for entry in walk {
                let entry = entry.map_err(|error| Problem::unreadable(&file, &error.into()))?;
                if entry.file_type().is_file() {
                    let text = (key == "dialect").then(|| excerpt::uncommented(entry.path()));
                    let packed =
                        text.flatten().map_or(Packed::Copy(entry.path().into()), Packed::Text);
                    self.package.insert(place(self.assignment, entry.path()), packed);
                }
            }
        }
        Ok(())
    }

    /// The sources beside an adapter, but for a solution; the files that a style configuration names.
    fn companions(&self, key: &str, path: &Path) -> Vec<PathBuf> {
        let beside = fs::read_dir(path.with_file_name(".")).into_iter().flatten().flatten();
        let names = beside.filter_map(|entry| entry.file_name().into_string().ok());
        let names: Vec<String> = match (key, &self.assignment.work) {
            ("adapter", Work::Java(work)) => {
                let solution = work.class.rsplit('.').next();
                let is_part = |name: &String| {
                    name.strip_suffix(".java").is_some_and(|class| Some(class) != solution)
                };
                names.filter(is_part).collect()
            }
            ("checkstyle" | "config", _) => {
                let config = decode(&fs::read(path).unwrap_or_default(), Legacy::Accepted).text;
                names.filter(|name| name.ends_with(".xml") && config.contains(name)).collect()
            }
            _ => Vec::new(),
        };
        names.iter().map(|name| path.with_file_name(name)).collect()
    }
}
