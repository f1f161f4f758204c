//! Finds the scenario files among the paths that a user names.

use std::collections::{BTreeSet, HashSet};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::model::text;
use crate::yaml::{Node, Problem, Problems, real};

/// Top-level keys that mark another kind of referee file.
const OTHER_KINDS: [&str; 6] = ["checks", "submission", "operations", "cell", "questions", "types"];

pub(super) struct Found {
    pub path: PathBuf,
    /// Whether the user named it. It is then a scenario file whatever it holds.
    pub named: bool,
}

fn is_litter(entry: &DirEntry) -> bool {
    let name = entry.file_name().as_encoded_bytes();
    entry.depth() > 0 && (name.starts_with(b".") || name == b"__MACOSX")
}

fn is_yaml(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default();
    ending.eq_ignore_ascii_case("yaml") || ending.eq_ignore_ascii_case("yml")
}

/// The YAML files among these paths: in the order given, a folder's by name, and none twice.
pub(super) fn yaml_files(paths: &[PathBuf], problems: &mut Problems) -> Vec<Found> {
    let mut found = Vec::new();
    for root in paths {
        if !root.is_dir() {
            found.push(Found { path: root.clone(), named: true });
            continue;
        }
        let before = found.len();
        let walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
        for entry in walk.filter_entry(|entry| !is_litter(entry)) {
            match entry {
                Ok(entry) if entry.file_type().is_file() && is_yaml(entry.path()) => {
                    let path = entry.path().strip_prefix(".").unwrap_or(entry.path());
                    found.push(Found { path: path.into(), named: false });
                }
                Ok(_) => {}
                Err(error) => {
                    let path = error.path().unwrap_or(root);
                    if let Some(cause) = error.io_error().filter(|_| is_yaml(path) || path.is_dir())
                    {
                        problems.push(Problem::unreadable(path, cause));
                    }
                }
            }
        }
        if found.len() == before {
            let title = format!("there is no scenario file in {}", root.display());
            problems.push(Problem::error(title).help("scenario files end in `.yaml` or `.yml`"));
        }
    }
    let mut seen = HashSet::new();
    found.retain(|file| seen.insert(real(&file.path)));
    found
}

/// The other YAML files in the folders of those that the user named.
pub(super) fn beside(files: &[Found]) -> Vec<Found> {
    let mut seen: HashSet<PathBuf> = files.iter().map(|file| real(&file.path)).collect();
    let named = files.iter().filter(|file| file.named);
    let folders: BTreeSet<&Path> = named.filter_map(|file| file.path.parent()).collect();
    let listing = |folder: &Path| {
        let walk = WalkDir::new(Path::new(".").join(folder)).max_depth(1).follow_links(true);
        walk.sort_by_file_name().into_iter().flatten()
    };
    let entries = folders.into_iter().flat_map(listing);
    entries
        .filter(|entry| entry.file_type().is_file() && is_yaml(entry.path()) && !is_litter(entry))
        .map(|entry| entry.path().strip_prefix(".").unwrap_or(entry.path()).to_owned())
        .filter(|path| seen.insert(real(path)))
        .map(|path| Found { path, named: false })
        .collect()
}

/// What a YAML file that was met in a folder is.
pub(super) enum Purpose {
    Scenarios,
    OtherKind,
    Foreign,
}

/// Tells what a file is. One that may be a scenario file with a slip in it counts as one, so that
/// none is passed over.
pub(super) fn purpose(root: &Node) -> Purpose {
    let keys = || root.entries().iter().map(|entry| &*entry.key);
    if root.entries().is_empty() || text::nearest("scenarios", keys()).is_some() {
        Purpose::Scenarios
    } else if keys().any(|key| OTHER_KINDS.contains(&key)) {
        Purpose::OtherKind
    } else if keys().any(|key| matches!(key, "game" | "steps")) {
        Purpose::Scenarios
    } else {
        Purpose::Foreign
    }
}
