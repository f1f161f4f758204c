//! The output folder. One run holds it at a time, and each file in it is whole or absent.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use rustix::fs::{FlockOperation, fcntl_lock};
use rustix::io::Errno;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::Sources;
use super::key::Digest;
use crate::model::Stop;

/// A link to the assignment's folder, which `repeat` commands go through.
pub(crate) const ASSIGNMENT: &str = "assignment";
pub(crate) const INDEX: &str = "index.html";
pub(super) const STUDENTS: &str = "students";
pub(super) const STAFF: &str = "staff";
pub(super) const SUBMISSIONS: &str = "submissions";
pub(super) const DIALECTS: &str = "dialects";
pub(super) const SIMILARITY: &str = "similarity/submissions";
pub(super) const STARTER: &str = "similarity/starter";

const STORE: &str = ".referee";
pub(super) const EVIDENCE: &str = ".referee/evidence";
pub(super) const MARKS: &str = ".referee/marks";
/// The digest of what each folder of `SUBMISSIONS` and `SIMILARITY` was made from.
pub(super) const STAMPS: &str = ".referee/stamps";
pub(super) const LEDGER: &str = ".referee/ledger.json";
pub(super) const HISTORY: &str = ".referee/history.json";
const SOURCES: &str = ".referee/sources.json";
const LOCK: &str = ".referee/lock";
const UNFINISHED: &str = ".referee/unfinished";

const LONGEST_NAME: usize = 50;

pub(crate) fn staff_page(folder: &str) -> String {
    format!("{STAFF}/{folder}.html")
}

/// An id as a file name that is harmless in a shell or a link, and new in any letter case.
pub(super) fn safe_name(id: &str, taken: &mut HashSet<String>) -> String {
    let safe = |(at, c): (usize, char)| {
        if c.is_alphanumeric() || (at > 0 && "-_.@".contains(c)) { c } else { '_' }
    };
    let plain: String = id.chars().take(LONGEST_NAME).enumerate().map(safe).collect();
    let mut name = plain.clone();
    let mut is_new = name == id && !id.is_empty() && taken.insert(name.to_lowercase());
    while !is_new {
        name = format!("{plain}-{}", &Digest::default().with(id).with(&name).finish()[..8]);
        is_new = taken.insert(name.to_lowercase());
    }
    name
}

pub(crate) struct Folder {
    root: PathBuf,
    drafts: AtomicUsize,
    /// Unlike `flock`, this kind of lock is not passed on to the processes that referee forks.
    _lock: File,
}

fn cannot_write(path: &Path, error: &io::Error) -> Stop {
    let title = format!("cannot write {}: {error}", path.display());
    match error.kind() {
        ErrorKind::PermissionDenied | ErrorKind::NotADirectory | ErrorKind::AlreadyExists => {
            Stop::Unstartable(title)
        }
        _ => {
            Stop::Ours(format!("{title}; finished results are kept, and the same command resumes"))
        }
    }
}

impl Folder {
    /// What the last run on this folder was told.
    pub fn remembered(root: &Path) -> Option<Sources> {
        serde_json::from_slice(&fs::read(root.join(SOURCES)).ok()?).ok()
    }

    pub fn holds_results(root: &Path) -> bool {
        root.join(LOCK).is_file()
    }

    /// Makes it if need be. A folder with other things in it is refused, since a run removes files.
    pub fn hold(root: &Path) -> Result<Self, Stop> {
        let shown = root.display();
        let is_used = fs::read_dir(root)
            .is_ok_and(|entries| entries.flatten().any(|entry| entry.file_name() != STORE));
        if is_used && !Self::holds_results(root) {
            return Err(Stop::Unstartable(format!(
                "{shown} holds files that referee did not write: name a new or empty folder"
            )));
        }
        let failed = |error| cannot_write(root, &error);
        fs::create_dir_all(root.join(UNFINISHED)).map_err(failed)?;
        let lock = File::create(root.join(LOCK)).map_err(failed)?;
        match fcntl_lock(&lock, FlockOperation::NonBlockingLockExclusive) {
            Err(Errno::AGAIN | Errno::ACCESS) => {
                return Err(Stop::Unstartable(format!(
                    "another run is using {shown}: wait for it, or give each run its own folder"
                )));
            }
            other => other.map_err(|error| failed(error.into()))?,
        }
        let root = root.canonicalize().map_err(failed)?;
        for left in fs::read_dir(root.join(UNFINISHED)).map_err(failed)?.flatten() {
            let _ = fs::remove_file(left.path()).or_else(|_| fs::remove_dir_all(left.path()));
        }
        Ok(Self { root, drafts: AtomicUsize::new(0), _lock: lock })
    }

    pub fn remember(&self, sources: &Sources) -> Result<(), Stop> {
        self.save(SOURCES, sources)
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    pub(super) fn path(&self, relative: impl AsRef<Path>) -> PathBuf {
        self.root.join(relative)
    }

    fn draft(&self) -> PathBuf {
        self.path(UNFINISHED).join(self.drafts.fetch_add(1, Ordering::Relaxed).to_string())
    }

    /// `make` makes a file, folder or link at the path that it is given, which then takes its place.
    pub(super) fn place(
        &self,
        relative: impl AsRef<Path>,
        make: impl FnOnce(&Path) -> io::Result<()>,
    ) -> Result<(), Stop> {
        let (draft, path) = (self.draft(), self.path(relative));
        let place = || {
            make(&draft)?;
            fs::create_dir_all(path.parent().unwrap_or(&self.root))?;
            fs::rename(&draft, &path).or_else(|_| {
                self.discard(&path)?;
                fs::rename(&draft, &path)
            })
        };
        place().map_err(|error| {
            let _ = self.discard(&draft);
            cannot_write(&path, &error)
        })
    }

    fn discard(&self, path: &Path) -> io::Result<()> {
        match path.symlink_metadata() {
            Ok(about) if about.is_dir() => {
                let aside = self.draft();
                fs::rename(path, &aside).and_then(|()| fs::remove_dir_all(aside))
            }
            Ok(_) => fs::remove_file(path),
            Err(_) => Ok(()),
        }
    }

    pub(super) fn remove(&self, relative: impl AsRef<Path>) -> Result<(), Stop> {
        let path = self.path(relative);
        self.discard(&path).map_err(|error| cannot_write(&path, &error))
    }

    /// Removes all else from a folder, so that nobody is sent an earlier run's feedback.
    pub(super) fn keep_only(&self, folder: &str, names: &HashSet<String>) -> Result<(), Stop> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten().flatten();
        let mut stale = entries.filter(|it| !names.contains(&*it.file_name().to_string_lossy()));
        stale.try_for_each(|entry| self.remove(entry.path()))
    }

    /// For what cannot be made again without running student code: it also survives a power cut.
    pub(super) fn stream(
        &self,
        relative: impl AsRef<Path>,
        write: impl FnOnce(&mut BufWriter<File>) -> io::Result<()>,
    ) -> Result<(), Stop> {
        self.place(relative, |draft| {
            let mut out = BufWriter::new(File::create(draft)?);
            write(&mut out).and_then(|()| out.flush()).and_then(|()| out.get_ref().sync_data())
        })
    }

    /// A file that is right already is left alone.
    pub fn write(&self, relative: impl AsRef<Path>, contents: &[u8]) -> Result<(), Stop> {
        match fs::read(self.path(&relative)) {
            Ok(old) if old == contents => Ok(()),
            _ => self.place(relative, |draft| fs::write(draft, contents)),
        }
    }

    pub fn link(&self, relative: impl AsRef<Path>, to: &Path) -> Result<(), Stop> {
        match fs::read_link(self.path(&relative)) {
            Ok(old) if old == to => Ok(()),
            _ => self.place(relative, |draft| std::os::unix::fs::symlink(to, draft)),
        }
    }

    pub(super) fn save(&self, relative: &str, value: &impl Serialize) -> Result<(), Stop> {
        self.stream(relative, |out| Ok(serde_json::to_writer(out, value)?))
    }

    /// `None` if it is absent or damaged.
    pub(super) fn load<T: DeserializeOwned>(&self, relative: impl AsRef<Path>) -> Option<T> {
        serde_json::from_slice(&fs::read(self.path(relative)).ok()?).ok()
    }
}
