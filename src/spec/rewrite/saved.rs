//! A file's bytes: its encoding, byte-order mark and line endings outlast any edit.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::editor::Edit;
use crate::model::{Legacy, decode};
use crate::yaml::{Problem, Source};

#[derive(Clone)]
pub(super) struct Saved {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
}

/// A file beside what it should be. Nothing is written yet.
pub(crate) struct Edited {
    pub(super) old: (Saved, Arc<Source>),
    pub(super) new: (Saved, Arc<Source>),
    /// The line of each change in the old file, and the change in words.
    pub made: Vec<(u32, String)>,
    /// What could not be changed.
    pub left: Vec<Problem>,
}

impl Edited {
    /// The old text and the new.
    pub fn sources(&self) -> (&Source, &Source) {
        (&self.old.1, &self.new.1)
    }

    pub fn save(&self) -> io::Result<()> {
        self.new.0.replace(&self.old.0)
    }
}

/// The line ending with which a text starts.
fn ending_at(text: &str) -> Option<&'static str> {
    ["\r\r\n", "\r\n", "\r", "\n"].into_iter().find(|ending| text.starts_with(ending))
}

impl Saved {
    pub fn read(path: &Path) -> Result<Self, Problem> {
        Ok(Self { path: path.into(), bytes: crate::yaml::read_bytes(path)? })
    }

    pub fn empty(path: &Path) -> Self {
        Self { path: path.into(), bytes: Vec::new() }
    }

    pub fn source(&self) -> Result<Arc<Source>, Problem> {
        Source::decode(self.path.display().to_string(), &self.bytes)
    }

    /// The file after these edits, which are in order and count the bytes of the [`Source`]'s text.
    pub fn edited(&self, edits: &[Edit]) -> Self {
        let old = decode(&self.bytes, Legacy::Refused);
        let (mut rest, mut new) = (&*old.text, String::new());
        let next_ending = |text: &str| ending_at(&text[text.find(['\r', '\n'])?..]);
        let usual = next_ending(rest).unwrap_or("\n");
        let mut at = 0;
        for (range, replacement) in edits {
            while at < range.end
                && let Some(c) = rest.chars().next()
            {
                let (passed, after) = rest.split_at(ending_at(rest).map_or(c.len_utf8(), str::len));
                if at < range.start {
                    new.push_str(passed);
                }
                (at, rest) = (at + c.len_utf8(), after);
            }
            new.push_str(&replacement.replace('\n', next_ending(rest).unwrap_or(usual)));
        }
        new.push_str(rest);
        Self { path: self.path.clone(), bytes: old.encode_alike(&new) }
    }

    /// The file behind any symbolic links. Fails unless it may be replaced.
    pub fn writable(&self) -> io::Result<(PathBuf, Metadata)> {
        let real = self.path.canonicalize()?;
        let about = real.metadata()?;
        if !about.is_file() || about.permissions().readonly() {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "it is read-only"));
        }
        Ok((real, about))
    }

    /// Writes through symbolic links, and keeps the file's owner and permissions.
    pub fn replace(&self, old: &Self) -> io::Result<()> {
        let (real, about) = self.writable()?;
        let mut new = tempfile::NamedTempFile::new_in(real.parent().unwrap_or(&real))?;
        new.write_all(&self.bytes)?;
        // Only root may give a file away, and anyone may keep a group of their own.
        let _ = fchown(&new, Some(about.uid()), None);
        let _ = fchown(&new, None, Some(about.gid()));
        new.as_file().set_permissions(about.permissions())?;
        new.as_file().sync_all()?;
        if fs::read(&real)? != old.bytes {
            return Err(io::Error::other("something else changed it meanwhile"));
        }
        if about.nlink() == 1 {
            return new.persist(&real).map(drop).map_err(|failed| failed.error);
        }
        // A rename would part the file from its other names. The copy has shown that there is room.
        drop(new);
        let mut file = File::options().write(true).open(&real)?;
        file.write_all(&self.bytes)?;
        file.set_len(self.bytes.len() as u64)?;
        file.sync_all()
    }
}
