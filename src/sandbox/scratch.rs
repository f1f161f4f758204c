//! Temporary folders that isolated programs may be shown, and that go away whatever is in them.

use std::fs::{self, Permissions};
use std::io::{self, Write};
use std::os::unix::fs::{PermissionsExt, symlink};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use tempfile::TempDir;
use walkdir::WalkDir;

use super::run_folder::{self, RunFolder};
use crate::model::Stop;

/// A folder with a random name inside one that nobody else can list.
#[derive(Debug)]
pub(crate) struct Scratch {
    outer: TempDir,
    path: PathBuf,
    /// Last, so that it goes after what is in it.
    _run: Arc<RunFolder>,
}

pub(crate) fn no_scratch(error: impl Into<io::Error>) -> Stop {
    // Whoever else is running must learn of a full folder, which this notes.
    run_folder::room();
    let (error, folder) = (error.into(), std::env::temp_dir());
    Stop::Internal(format!(
        "cannot work in {}: {error}; free some room, or set TMPDIR",
        folder.display()
    ))
}

impl Scratch {
    pub fn new() -> Result<Self, Stop> {
        let make = || {
            let run = RunFolder::get()?;
            let outer = tempfile::Builder::new().prefix("").tempdir_in(run.path())?;
            fs::set_permissions(outer.path(), run_folder::unlisted())?;
            let path =
                tempfile::Builder::new().prefix("").rand_bytes(12).tempdir_in(&outer)?.keep();
            fs::set_permissions(&path, Permissions::from_mode(0o755))?;
            Ok::<_, io::Error>(Self { outer, path, _run: run })
        };
        make().map_err(no_scratch)
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Makes a file that any user may read, whatever the umask.
    pub fn create(&self, relative: impl AsRef<Path>) -> io::Result<fs::File> {
        let path = self.path.join(relative);
        make_folders(path.parent().unwrap_or(&self.path))?;
        let file = fs::File::create(&path)?;
        file.set_permissions(Permissions::from_mode(0o644)).map(|()| file)
    }

    pub fn write(&self, relative: impl AsRef<Path>, contents: &[u8]) -> Result<PathBuf, Stop> {
        self.create(&relative).and_then(|mut file| file.write_all(contents)).map_err(no_scratch)?;
        Ok(self.path.join(relative))
    }

    /// Copies a file or a tree in, readable by any user. Links are copied, never followed.
    pub fn copy_in(&self, from: &Path, relative: impl AsRef<Path>) -> Result<PathBuf, Stop> {
        let to = self.path.join(relative);
        copy(from, &to).map_err(|error| match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => no_scratch(error),
            _ => Stop::Internal(format!("cannot copy {}: {error}", from.display())),
        })?;
        Ok(to)
    }

    /// Makes `name` lead to `target`. Both count from `folder`, which is empty or ends in `/`.
    pub fn link(&self, folder: &str, name: &str, target: &str) -> Result<(), Stop> {
        let path = self.path.join(format!("{folder}{name}"));
        let to = format!("{}{target}", "../".repeat(name.matches('/').count()));
        make_folders(path.parent().unwrap_or(&self.path))
            .and_then(|()| symlink(to, path))
            .map_err(no_scratch)
    }
}

fn make_folders(path: &Path) -> io::Result<()> {
    if path.is_dir() {
        return Ok(());
    }
    path.parent().map_or(Ok(()), make_folders)?;
    fs::create_dir(path)?;
    fs::set_permissions(path, Permissions::from_mode(0o755))
}

fn copy(from: &Path, to: &Path) -> io::Result<()> {
    to.parent().map_or(Ok(()), make_folders)?;
    for entry in WalkDir::new(from) {
        let entry = entry?;
        let inner = entry.path().strip_prefix(from).unwrap_or(Path::new(""));
        let target = if entry.depth() == 0 { to.into() } else { to.join(inner) };
        let kind =
            if entry.depth() == 0 { from.metadata() } else { entry.path().symlink_metadata() }?
                .file_type();
        // What is there may be a link that a submission made: replace it, never write through it.
        if target.symlink_metadata().is_ok_and(|old| !old.is_dir()) {
            fs::remove_file(&target)?;
        }
        if kind.is_dir() {
            make_folders(&target)?;
        } else if target.is_dir() {
            continue;
        } else if kind.is_symlink() {
            symlink(fs::read_link(entry.path())?, &target)?;
        } else if kind.is_file() {
            fs::copy(entry.path(), &target)?;
            let original = fs::metadata(entry.path())?;
            let executable = original.permissions().mode() & 0o100 != 0;
            fs::set_permissions(
                &target,
                Permissions::from_mode(if executable { 0o755 } else { 0o644 }),
            )?;
            // `make` goes by these.
            fs::File::open(&target)?.set_modified(original.modified()?)?;
        }
    }
    Ok(())
}

impl Drop for Scratch {
    fn drop(&mut self) {
        run_folder::remove_tree(self.outer.path());
    }
}
