//! The one folder in `TMPDIR` that holds a run's scratch folders, and how much room there is.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::Path;
use std::sync::{Arc, Mutex, Once, Weak};

use tempfile::TempDir;

use super::Incident;
use crate::model;

const PREFIX: &str = "referee-";
/// The run locks this file for as long as it lives. The kernel unlocks it if the run is killed.
const LOCK: &str = "run.lock";

/// The least free space to work in. With less, a compiler's or a program's small files may fail.
const MIN_ROOM: u64 = 1 << 20;
const MIN_FILES: u64 = 64;

/// The folder of this run. It goes with the last scratch folder in it.
#[derive(Debug)]
pub(super) struct RunFolder {
    folder: TempDir,
    _lock: File,
}

/// A mode that stops others from listing. Root's programs run as users who must pass through.
pub(super) fn unlisted() -> Permissions {
    Permissions::from_mode(if rustix::process::geteuid().is_root() { 0o711 } else { 0o700 })
}

impl RunFolder {
    pub fn get() -> io::Result<Arc<Self>> {
        static CURRENT: Mutex<Weak<RunFolder>> = Mutex::new(Weak::new());
        static SWEEP: Once = Once::new();
        let mut current = model::lock(&CURRENT);
        if let Some(folder) = current.upgrade() {
            return Ok(folder);
        }
        let parent = std::env::temp_dir().canonicalize()?;
        SWEEP.call_once(|| remove_abandoned(&parent));
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?;
        fs::set_permissions(folder.path(), unlisted())?;
        // It gets its name only once it is locked, so that no other run takes it for abandoned.
        let lock = tempfile::NamedTempFile::new_in(&folder)?;
        let lock = match lock.as_file().lock() {
            Ok(()) => lock.persist(folder.path().join(LOCK))?,
            Err(_) => lock.into_file(),
        };
        let folder = Arc::new(Self { folder, _lock: lock });
        *current = Arc::downgrade(&folder);
        Ok(folder)
    }

    pub fn path(&self) -> &Path {
        self.folder.path()
    }
}

/// Removes the folders of this user's runs that were killed.
fn remove_abandoned(parent: &Path) {
    for entry in fs::read_dir(parent).into_iter().flatten().flatten() {
        let is_ours = entry.file_name().as_encoded_bytes().starts_with(PREFIX.as_bytes())
            && entry.metadata().is_ok_and(|about| {
                about.is_dir() && about.uid() == rustix::process::geteuid().as_raw()
            });
        if is_ours
            && let Ok(lock) = File::options().write(true).open(entry.path().join(LOCK))
            && lock.try_lock().is_ok()
        {
            remove_tree(&entry.path());
        }
    }
}

/// Undoes whatever a program did to make its own files unreadable.
pub(super) fn unlock(folder: &Path) {
    let mut pending = vec![folder.to_owned()];
    while let Some(path) = pending.pop() {
        let Some(about) = path.symlink_metadata().ok().filter(|about| !about.is_symlink()) else {
            continue;
        };
        let wanted =
            if about.is_dir() { 0o755 } else { 0o644 | (about.permissions().mode() & 0o111) };
        if about.permissions().mode() & 0o7777 != wanted {
            let _ = fs::set_permissions(&path, Permissions::from_mode(wanted));
        }
        if about.is_dir() {
            pending.extend(
                fs::read_dir(&path).into_iter().flatten().flatten().map(|entry| entry.path()),
            );
        }
    }
}

pub(super) fn remove_tree(folder: &Path) {
    if fs::remove_dir_all(folder).is_err() {
        unlock(folder);
        let _ = fs::remove_dir_all(folder);
    }
}

/// The free bytes in the temporary folder. `None`, which is an incident, if it is all but full.
pub(super) fn room() -> Option<u64> {
    // Some file systems count no blocks or no files.
    let about = rustix::fs::statvfs(std::env::temp_dir()).ok().filter(|it| it.f_blocks > 0);
    let Some(about) = about else { return Some(u64::MAX) };
    let bytes = about.f_bavail.saturating_mul(about.f_frsize);
    if bytes < MIN_ROOM || (about.f_files > 0 && about.f_favail < MIN_FILES) {
        Incident::DiskFull.note();
        return None;
    }
    Some(bytes)
}
