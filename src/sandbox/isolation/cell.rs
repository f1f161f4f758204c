//! The private folders of one isolated process.

use std::fs;
use std::io::{self, Read};
use std::os::unix::fs::{MetadataExt, PermissionsExt, lchown};
use std::path::{Path, PathBuf};
use std::process::Command;

use walkdir::WalkDir;

use super::Isolation;
use crate::model::{Bytes, Layer, Stop};
use crate::sandbox::platform;
use crate::sandbox::scratch::{self, Scratch, no_scratch};

const MOST_ENTRIES: usize = 50_000;
const DEEPEST: usize = 64;

#[derive(Debug)]
pub(crate) struct Cell {
    scratch: Scratch,
    /// The user that the process runs as, if not referee's own.
    pub(in crate::sandbox) user: Option<u32>,
    /// What was in it at the start does not count against the limit.
    size_at_start: u64,
}

impl Cell {
    pub(in crate::sandbox) fn new(isolation: &Isolation) -> Result<Self, Stop> {
        let user = isolation.layers.has(Layer::User).then(platform::spare_user);
        let mut cell = Self { scratch: Scratch::new()?, user, size_at_start: 0 };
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
        Ok(cell)
    }

    /// All that the process may write to.
    pub(in crate::sandbox) fn writable(&self) -> &Path {
        self.scratch.path()
    }

    /// Where the process starts.
    pub fn work(&self) -> PathBuf {
        self.writable().join("work")
    }

    fn home(&self) -> PathBuf {
        self.writable().join("home")
    }

    pub(in crate::sandbox) fn furnish(&self, isolation: &Isolation, command: &mut Command) {
        command.env_clear().envs(isolation.environment.iter().cloned());
        command.env("HOME", self.home()).env("TMPDIR", self.home());
        command.current_dir(isolation.start_in.clone().unwrap_or_else(|| self.work()));
    }

    /// `None` when there are too many files, or too deep, to measure.
    fn size(&self) -> Option<u64> {
        let mut entries = WalkDir::new(self.writable()).into_iter().flatten().enumerate();
        entries.try_fold(0, |size, (count, entry)| {
            let blocks = entry.path().symlink_metadata().map_or(0, |about| about.blocks());
            (count < MOST_ENTRIES && entry.depth() < DEEPEST).then_some(size + blocks * 512)
        })
    }

    pub(in crate::sandbox) fn exceeds(&self, limit: Bytes) -> bool {
        self.size().is_none_or(|size| size.saturating_sub(self.size_at_start) > limit.0)
    }

    /// Makes what an ended process left usable by the next one.
    ///
    /// Programs are marked executable here: some layers ignore a linker's `chmod`, and a zip
    /// file often loses a script's.
    pub fn tidy(&self) -> Result<(), Stop> {
        scratch::unlock(self.writable());
        // The folder itself may have been swapped for a link to something secret.
        if !self.work().symlink_metadata().is_ok_and(|about| about.is_dir()) {
            let _ = fs::remove_file(self.work());
            fs::create_dir(self.work()).map_err(no_scratch)?;
        }
        let files = WalkDir::new(self.work()).into_iter().flatten();
        for file in files.filter(|entry| entry.file_type().is_file()) {
            let _ = mark_if_program(file.path());
        }
        Ok(())
    }
}

pub(crate) fn mark_if_program(path: &Path) -> io::Result<()> {
    let mut start = [0; 4];
    fs::File::open(path)?.read_exact(&mut start)?;
    if start.starts_with(b"#!") || &start == b"\x7fELF" {
        fs::set_permissions(path, fs::Permissions::from_mode(0o755))?;
    }
    Ok(())
}
