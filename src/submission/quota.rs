//! What a submission has used of its limits, counted as it is read: an archive's headers can lie.

use super::names;
use crate::model::{Bytes, Stop};

const MAX_FILES: usize = 20_000;
pub(crate) const MAX_SIZE: Bytes = Bytes::mebi(512);

/// Why a submission has no files to mark.
#[derive(Debug)]
pub(crate) enum Unreadable {
    Theirs(String),
    Internal(Stop),
}

impl From<Stop> for Unreadable {
    fn from(stop: Stop) -> Self {
        Self::Internal(stop)
    }
}

#[derive(Clone, Copy, Debug, Default)]
struct Used {
    files: usize,
    bytes: u64,
}

impl Used {
    fn is_over(self) -> bool {
        self.files > MAX_FILES || self.bytes > MAX_SIZE.0
    }
}

/// The files and bytes that have been read so far. Installed libraries are counted apart: if there
/// are too many, they are left out and cost the work nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Quota {
    own: Used,
    libraries: Used,
}

impl Quota {
    /// Counts files and bytes at this path. False if they are libraries beyond the limit.
    pub fn spend(&mut self, path: &str, files: usize, bytes: u64) -> Result<bool, Unreadable> {
        let is_library = names::library_folder(path).is_some();
        let used = if is_library { &mut self.libraries } else { &mut self.own };
        *used = Used { files: used.files + files, bytes: used.bytes.saturating_add(bytes) };
        if used.is_over() && !is_library {
            return Err(Unreadable::Theirs(format!(
                "the submission is over the limit of {MAX_FILES} files or {MAX_SIZE} unpacked"
            )));
        }
        Ok(!used.is_over())
    }

    pub(super) fn has_too_many_libraries(&self) -> bool {
        self.libraries.is_over()
    }
}
