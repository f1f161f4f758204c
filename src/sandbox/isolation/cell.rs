//! The private folders of one isolated process.

use std::fs;
use std::io::{self, Read};
use std::os::unix::fs::{MetadataExt, PermissionsExt, lchown};
use std::path::{Path, PathBuf};
use std::process::Command;

use walkdir::WalkDir;

use super::Isolation;
use crate::model::{Bytes, Stop};
use crate::sandbox::scratch::{Scratch, no_scratch};
use crate::sandbox::{Incident, Limits, run_folder};

const MAX_ENTRIES: usize = 50_000;
const MAX_DEPTH: usize = 64;
/// One process may fill only this part of the free room, so that others are left theirs.
const SHARES: u64 = 4;

#[derive(Debug)]
pub(crate) struct Cell {
    scratch: Scratch,
    /// The user that the process runs as, if not referee's own.
    pub(in crate::sandbox) user: Option<u32>,
    /// What was in it at the start does not count against the limit.
    size_at_start: u64,
    /// What the limits let it write.
    limit: Bytes,
    /// What it may write here: the limit, or less where room is short.
    pub(in crate::sandbox) share: Bytes,
}

impl Cell {
    /// The name of the folder in which the process starts.
    pub const WORK: &str = "work";

    pub(in crate::sandbox) fn new(
        isolation: &Isolation,
        limits: &Limits,
        user: Option<u32>,
    ) -> Result<Self, Stop> {
        let limit = limits.folder();
        let mut cell =
            Self { scratch: Scratch::new()?, user, size_at_start: 0, limit, share: limit };
        for folder in [cell.work(), cell.home()] {
            fs::create_dir(folder).map_err(no_scratch)?;
        }
        for (from, at) in &isolation.contents {
            cell.scratch.copy_in(from, cell.work().join(at))?;
        }
        if user.is_some() {
            for entry in WalkDir::new(cell.writable()) {
                lchown(entry.map_err(no_scratch)?.path(), user, user).map_err(no_scratch)?;
            }
        }
        cell.size_at_start = cell.size().unwrap_or(0);
        let room = run_folder::room().ok_or_else(|| no_scratch(io::ErrorKind::StorageFull))?;
        cell.share = limit.min(Bytes(room / SHARES));
        Ok(cell)
    }

    /// All that the process may write to.
    pub(in crate::sandbox) fn writable(&self) -> &Path {
        self.scratch.path()
    }

    /// Where the process starts.
    pub fn work(&self) -> PathBuf {
        self.writable().join(Self::WORK)
    }

    fn home(&self) -> PathBuf {
        self.writable().join("home")
    }

    pub(in crate::sandbox) fn furnish(&self, isolation: &Isolation, command: &mut Command) {
        command.env_clear().envs(isolation.environment.iter().cloned());
        command.env("HOME", self.home()).env("TMPDIR", self.home());
        command.current_dir(isolation.start_in.clone().unwrap_or_else(|| self.work()));
    }

    /// The bytes in use. `None` when there are too many files, or too deep, to measure.
    fn size(&self) -> Option<u64> {
        let mut entries = WalkDir::new(self.writable()).into_iter().flatten().enumerate();
        entries.try_fold(0, |size, (count, entry)| {
            let blocks = entry.path().symlink_metadata().map_or(0, |about| about.blocks());
            (count < MAX_ENTRIES && entry.depth() < MAX_DEPTH).then_some(size + blocks * 512)
        })
    }

    /// Whether the machine gives it less room than its limits do.
    pub(in crate::sandbox) fn is_cramped(&self) -> bool {
        self.share < self.limit
    }

    /// Whether the process has written more than it may. Notes any shortage of room.
    pub(in crate::sandbox) fn is_overfull(&self) -> bool {
        run_folder::room();
        let Some(size) = self.size() else { return true };
        let written = size.saturating_sub(self.size_at_start);
        if self.is_cramped() && written >= self.share.0 {
            Incident::ShareUsed.note();
        }
        written > self.share.0
    }

    /// Makes what an ended process left usable by the next one.
    ///
    /// Programs are marked executable here: some layers ignore a linker's `chmod`, and a zip
    /// file often loses a script's.
    pub fn tidy(&self) -> Result<(), Stop> {
        run_folder::unlock(self.writable());
        // The folder itself may have been swapped for a link to something secret.
        if !self.work().symlink_metadata().is_ok_and(|about| about.is_dir()) {
            let _ = fs::remove_file(self.work());
            fs::create_dir(self.work()).map_err(no_scratch)?;
        }
        let files = WalkDir::new(self.work()).into_iter().flatten();
        for file in files.filter(|entry| entry.file_type().is_file()) {
            mark_if_program(file.path()).map_err(no_scratch)?;
        }
        Ok(())
    }
}

/// A last look, since a process may have run out of room between two looks.
impl Drop for Cell {
    fn drop(&mut self) {
        if self.is_cramped() {
            self.is_overfull();
        } else {
            run_folder::room();
        }
    }
}

pub(crate) fn mark_if_program(path: &Path) -> io::Result<()> {
    let mut start = [0; 4];
    match fs::File::open(path)?.read_exact(&mut start) {
        Err(error) if error.kind() == io::ErrorKind::UnexpectedEof => return Ok(()),
        read => read?,
    }
    if start.starts_with(b"#!") || &start == b"\x7fELF" {
        fs::set_permissions(path, fs::Permissions::from_mode(0o755))?;
    }
    Ok(())
}
