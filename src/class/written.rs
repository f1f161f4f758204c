//! The record of the files that referee wrote in an output folder. It removes or replaces no other.

use std::collections::BTreeSet;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::paths::{
    ASSIGNMENT, DIALECTS, FEEDBACK, GRADES, INDEX, MARKS, MOVED, SIMILARITY, STAMPS, STARTER,
    STUDENTS, SUBMISSIONS, UPLOAD, staff_page,
};

/// The file of the record: paths, each ended by a zero byte and added before its file is in place.
pub(super) const RECORD: &str = ".referee/written";

pub(super) struct Written {
    root: PathBuf,
    paths: BTreeSet<PathBuf>,
    /// Whether [`RECORD`] exists.
    is_saved: bool,
}

/// The files and links of a tree, by their paths from `top`, which stands for the tree itself.
/// A tree with none counts as one.
pub(super) fn files_of(tree: &Path, top: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(tree).follow_root_links(false).min_depth(1) {
        let entry = entry?;
        if !entry.file_type().is_dir() {
            files.extend(entry.path().strip_prefix(tree).map(|inner| top.join(inner)));
        }
    }
    Ok(if files.is_empty() { vec![top.into()] } else { files })
}

fn as_bytes<'a>(paths: impl IntoIterator<Item = &'a PathBuf>) -> Vec<u8> {
    paths.into_iter().flat_map(|path| [path.as_os_str().as_bytes(), b"\0"].concat()).collect()
}

/// The paths in a record. One that has no end was cut short, and is left out.
fn from_bytes(bytes: &[u8]) -> BTreeSet<PathBuf> {
    let whole = bytes.split_inclusive(|&byte| byte == 0).filter_map(|it| it.strip_suffix(b"\0"));
    whole.filter(|it| !it.is_empty()).map(|it| OsStr::from_bytes(it).into()).collect()
}

impl Written {
    pub fn load(root: &Path) -> io::Result<Self> {
        let (paths, is_saved) = match fs::read(root.join(RECORD)) {
            Ok(bytes) => (from_bytes(&bytes), true),
            Err(error) if error.kind() == ErrorKind::NotFound => (of_format_1(root), false),
            Err(error) => return Err(error),
        };
        Ok(Self { root: root.into(), paths, is_saved })
    }

    pub fn has(&self, path: &Path) -> bool {
        self.paths.contains(path)
    }

    pub fn add(&mut self, paths: &[PathBuf]) -> io::Result<()> {
        let new: Vec<&PathBuf> = paths.iter().filter(|path| !self.has(path)).collect();
        if !new.is_empty() {
            let unsaved = if self.is_saved { Vec::new() } else { self.contents() };
            let mut record =
                File::options().append(true).create(true).open(self.root.join(RECORD))?;
            // The first byte ends any path that a full disk cut short.
            record.write_all(&[&[0], &unsaved[..], &as_bytes(new)].concat())?;
            self.is_saved = true;
            self.paths.extend(paths.iter().cloned());
        }
        Ok(())
    }

    /// Removes the recorded files at and below a path, and the folders that this leaves empty.
    pub fn remove(&mut self, top: &Path) -> io::Result<()> {
        let below = self.paths.range(top.to_owned()..).take_while(|path| path.starts_with(top));
        for path in Vec::from_iter(below.cloned()) {
            let whole = self.root.join(&path);
            // A folder on the way may have been swapped for a link to someone's own files.
            if whole.parent().is_some_and(|it| it.canonicalize().is_ok_and(|real| real == it)) {
                match fs::remove_file(&whole) {
                    Err(error) if error.kind() != ErrorKind::NotFound && !whole.is_dir() => {
                        return Err(error);
                    }
                    _ => {}
                }
                for folder in path.ancestors().take_while(|folder| folder.starts_with(top)) {
                    let _ = fs::remove_dir(self.root.join(folder));
                }
            }
            self.paths.remove(&path);
        }
        Ok(())
    }

    /// What [`RECORD`] should hold.
    pub fn contents(&self) -> Vec<u8> {
        as_bytes(&self.paths)
    }
}

/// What a folder of format version 1, which has no record, can be known to have had from referee.
fn of_format_1(root: &Path) -> BTreeSet<PathBuf> {
    let names = |folder: &str| {
        let entries = fs::read_dir(root.join(folder)).into_iter().flatten().flatten();
        entries.map(|entry| entry.file_name().to_string_lossy().into_owned())
    };
    let mut paths =
        Vec::from([ASSIGNMENT, INDEX, GRADES, MOVED, UPLOAD, FEEDBACK].map(PathBuf::from));
    for name in names(MARKS) {
        let own = ["result.json", "feedback.txt", "feedback.html"]
            .map(|file| format!("{STUDENTS}/{name}/{file}"));
        paths.extend(own.into_iter().chain([staff_page(&name)]).map(PathBuf::from));
    }
    // A submission's stamp was written just after its copies, so any newer file is someone else's.
    let modified =
        |path: &Path| root.join(path).symlink_metadata().and_then(|it| it.modified()).ok();
    let mut add_tree = |tree: PathBuf, stamp: PathBuf| {
        let files = files_of(&root.join(&tree), &tree).unwrap_or_default().into_iter();
        paths.extend(files.filter(|file| *file == tree || modified(file) <= modified(&stamp)));
    };
    for name in names(STAMPS) {
        for kind in [SUBMISSIONS, SIMILARITY] {
            add_tree(Path::new(kind).join(&name), Path::new(STAMPS).join(&name));
        }
    }
    add_tree(STARTER.into(), INDEX.into());
    paths.extend(names(STAMPS).map(|name| format!("{DIALECTS}/{name}.yaml").into()));
    paths.into_iter().filter(|path| modified(path).is_some()).collect()
}
