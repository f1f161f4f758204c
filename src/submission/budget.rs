//! What a submission has used of its limits, counted as it is read: an archive's headers can lie.

use super::{MAX_FILES, MAX_SIZE, Unreadable, names};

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

/// Installed libraries are counted apart. Too many of them are left out, and cost the work nothing.
#[derive(Clone, Debug, Default)]
pub(crate) struct Budget {
    own: Used,
    libraries: Used,
}

impl Budget {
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
