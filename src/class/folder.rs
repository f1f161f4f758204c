//! The output folder. One run holds it at a time, and each file in it is whole or absent. Files
//! that someone else put there are kept.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::ErrorKind::{AlreadyExists, NotADirectory, NotFound, PermissionDenied};
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Mutex, MutexGuard};

use rustix::fs::{FlockOperation, fcntl_lock};
use rustix::io::Errno;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::paths::{LEDGER, STORE};
use super::written::{RECORD, Written, files_of};
use super::{ClassInputs, Ledger};
use crate::model::{Stop, lock};

/// An empty folder that is there from the start of a run until it has finished.
const UNDER_WAY: &str = ".referee/under-way";
const INPUTS: &str = ".referee/sources.json";
const LOCK: &str = ".referee/lock";
const UNFINISHED: &str = ".referee/unfinished";

/// An output folder that this run holds.
pub(crate) struct Folder {
    root: PathBuf,
    drafts: AtomicUsize,
    written: Mutex<Written>,
    /// The `fcntl` lock, which unlike `flock` is not passed on to the processes that referee forks.
    _lock: File,
}

fn cannot_write(path: &Path, error: &io::Error) -> Stop {
    let title = format!("cannot write {}: {error}", path.display());
    let advice = "finished results are kept, and the same command resumes";
    match error.kind() {
        PermissionDenied | NotADirectory | AlreadyExists => Stop::BadInput(title),
        _ => Stop::Internal(format!("{title}; {advice}")),
    }
}

/// The contents of a file, or `None` if there is no such file.
pub(super) fn read(path: &Path) -> Result<Option<Vec<u8>>, Stop> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(bytes)),
        Err(error) if matches!(error.kind(), NotFound | NotADirectory) => Ok(None),
        Err(error) => Err(Stop::Internal(format!("cannot read {}: {error}", path.display()))),
    }
}

/// The error for a stored file that cannot be used. `remedy` is what to do if there is no backup.
fn lost(path: &Path, state: &str, remedy: &str) -> Stop {
    Stop::BadInput(format!("{} is {state}: restore it from a backup, or {remedy}", path.display()))
}

/// Reads a JSON file, if there is one.
fn load<T: DeserializeOwned>(path: &Path, remedy: &str) -> Result<Option<T>, Stop> {
    let damaged = |error| lost(path, &format!("damaged ({error})"), remedy);
    read(path)?.map(|bytes| serde_json::from_slice(&bytes).map_err(damaged)).transpose()
}

impl Folder {
    /// What the last run on this folder was told.
    pub fn remembered(root: &Path) -> Result<Option<ClassInputs>, Stop> {
        let remedy = "give every sheet and flag again, with `--forget`";
        match load(&root.join(INPUTS), remedy)? {
            None if root.join(LEDGER).exists() => Err(lost(&root.join(INPUTS), "missing", remedy)),
            inputs => Ok(inputs),
        }
    }

    /// The record of the last run on this folder that finished.
    pub fn last_ledger(root: &Path) -> Result<Option<Ledger>, Stop> {
        load(&root.join(LEDGER), "grade the whole class")
    }

    pub fn holds_results(root: &Path) -> bool {
        root.join(LOCK).is_file()
    }

    /// Makes and locks the folder. One with other things in it is refused, as a run removes files.
    pub fn hold(root: &Path) -> Result<Self, Stop> {
        let shown = root.display();
        let is_used = fs::read_dir(root)
            .is_ok_and(|entries| entries.flatten().any(|entry| entry.file_name() != STORE));
        if is_used && !Self::holds_results(root) {
            return Err(Stop::BadInput(format!(
                "{shown} holds files that referee did not write: name a new or empty folder"
            )));
        }
        let failed = |error| cannot_write(root, &error);
        fs::create_dir_all(root.join(UNFINISHED)).map_err(failed)?;
        let lock = File::create(root.join(LOCK)).map_err(failed)?;
        match fcntl_lock(&lock, FlockOperation::NonBlockingLockExclusive) {
            Err(Errno::AGAIN | Errno::ACCESS) => {
                return Err(Stop::BadInput(format!(
                    "another run is using {shown}: wait for it, or give each run its own folder"
                )));
            }
            other => other.map_err(|error| failed(error.into()))?,
        }
        let root = root.canonicalize().map_err(failed)?;
        for left in fs::read_dir(root.join(UNFINISHED)).map_err(failed)?.flatten() {
            let _ = fs::remove_file(left.path()).or_else(|_| fs::remove_dir_all(left.path()));
        }
        let written = Written::load(&root).map_err(failed)?.into();
        Ok(Self { root, drafts: AtomicUsize::new(0), written, _lock: lock })
    }

    /// Records that a run has begun. Until [`Self::finish`], the marks may not be the ledger's.
    pub(super) fn begin(&self) -> Result<(), Stop> {
        let path = self.path(UNDER_WAY);
        fs::create_dir_all(&path).map_err(|error| cannot_write(&path, &error))
    }

    pub(super) fn finish(&self) -> Result<(), Stop> {
        let record = self.written().contents();
        self.write(RECORD, &record)?;
        self.remove(UNDER_WAY)
    }

    pub(super) fn is_under_way(&self) -> bool {
        self.path(UNDER_WAY).exists()
    }

    fn written(&self) -> MutexGuard<'_, Written> {
        lock(&self.written)
    }

    pub fn remember(&self, inputs: &ClassInputs) -> Result<(), Stop> {
        self.save(INPUTS, inputs)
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

    /// Puts a file, folder or link in place in one step. `make` makes it at a temporary path.
    pub(super) fn place(
        &self,
        relative: impl AsRef<Path>,
        make: impl FnOnce(&Path) -> io::Result<()>,
    ) -> Result<(), Stop> {
        let (draft, relative) = (self.draft(), relative.as_ref());
        let placed = make(&draft).and_then(|()| {
            if relative.starts_with(STORE) {
                self.move_in(&draft, relative)
            } else {
                self.move_in_among_others(&draft, relative)
            }
        });
        let _ = self.discard(&draft);
        placed.map_err(|error| cannot_write(&self.path(relative), &error))
    }

    fn move_in(&self, from: &Path, relative: &Path) -> io::Result<()> {
        let path = self.path(relative);
        fs::create_dir_all(path.parent().unwrap_or(&self.root))?;
        fs::rename(from, path)
    }

    /// Moves a draft in, and replaces only what referee wrote. Other files in a folder stay there,
    /// and one that is in the very place of a new file gets a new name.
    fn move_in_among_others(&self, draft: &Path, relative: &Path) -> io::Result<()> {
        let is_folder = |path: &Path| path.symlink_metadata().is_ok_and(|about| about.is_dir());
        let (path, files) = (self.path(relative), files_of(draft, relative)?);
        let mut written = self.written();
        if is_folder(draft) || is_folder(&path) {
            written.remove(relative)?;
        }
        // A folder that is still there holds someone else's files, so ours go in one by one.
        let moves: Vec<(PathBuf, &Path)> = if is_folder(draft) && is_folder(&path) {
            let inner = files.iter().filter(|file| *file != relative);
            let source = |file: &Path| draft.join(file.strip_prefix(relative).unwrap_or(file));
            inner.map(|file| (source(file), &**file)).collect()
        } else {
            vec![(draft.into(), relative)]
        };
        for (_, target) in moves.iter().filter(|(_, target)| !written.has(target)) {
            set_aside(&self.path(target))?;
        }
        written.add(&files)?;
        moves.iter().try_for_each(|(from, target)| self.move_in(from, target))
    }

    /// Whether referee wrote every file below this path.
    pub(super) fn wrote_all_of(&self, relative: &str) -> bool {
        let files = files_of(&self.path(relative), relative.as_ref());
        files.is_ok_and(|files| files.iter().all(|file| self.written().has(file)))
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

    /// Removes what referee wrote at and below this path.
    pub(super) fn remove(&self, relative: impl AsRef<Path>) -> Result<(), Stop> {
        let (relative, path) = (relative.as_ref(), self.path(&relative));
        let removed = if relative.starts_with(STORE) {
            self.discard(&path)
        } else {
            self.written().remove(relative)
        };
        removed.map_err(|error| cannot_write(&path, &error))
    }

    /// Removes all else that referee wrote in a folder, so that nobody is sent stale feedback.
    pub(super) fn keep_only(&self, folder: &str, names: &HashSet<String>) -> Result<(), Stop> {
        let entries = fs::read_dir(self.path(folder)).into_iter().flatten().flatten();
        let mut stale = entries.filter(|it| !names.contains(&*it.file_name().to_string_lossy()));
        stale.try_for_each(|entry| self.remove(Path::new(folder).join(entry.file_name())))
    }

    /// Writes a file that also survives a power cut, for what only student code could make again.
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

    /// Writes a file, unless it is right already.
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

    /// Reads a JSON file, if there is one. A damaged one is an error that names it.
    pub(super) fn load<T: DeserializeOwned>(&self, relative: &str) -> Result<Option<T>, Stop> {
        load(&self.path(relative), "delete it, and lose what it held")
    }
}

/// Renames `moved.csv`, if there is one, to `kept-1-moved.csv` or the next such name that is free.
fn set_aside(path: &Path) -> io::Result<()> {
    let exists = |path: &Path| path.symlink_metadata().is_ok();
    let named = |number: usize| {
        let name = path.file_name().unwrap_or_default().display();
        path.with_file_name(format!("kept-{number}-{name}"))
    };
    match (1..).map(named).find(|aside| !exists(aside)) {
        Some(aside) if exists(path) => fs::rename(path, aside),
        _ => Ok(()),
    }
}
