//! A submission's files as they were handed in: a folder, an archive or one file. Only ever read.

mod archive;
mod names;

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::model::{Bytes, Remark, Repairs, Stop, text};
use crate::sandbox::{Scratch, mark_if_program};
pub(crate) use archive::{Budget, stem as archive_stem};
pub(crate) use names::is_litter;

const MOST_FILES: usize = 20_000;
pub(crate) const LARGEST: Bytes = Bytes::mebi(512);
/// An archive in a folder in an archive is common; more is not.
const MOST_NESTED_ARCHIVES: usize = 3;
/// Of one kind, such as links that were left out.
const MOST_REMARKS: usize = 10;

/// Why a submission has no files to mark.
#[derive(Debug)]
pub(crate) enum Unreadable {
    Theirs(String),
    Ours(Stop),
}

impl From<Stop> for Unreadable {
    fn from(stop: Stop) -> Self {
        Self::Ours(stop)
    }
}

#[derive(Debug, Default)]
pub(crate) struct Submission {
    /// Where each file really is, by its path in the submission. All are regular files.
    files: BTreeMap<String, PathBuf>,
    pub repairs: Repairs,
    unpacked: Vec<Scratch>,
}

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

impl Submission {
    pub fn open(path: &Path) -> Result<Self, Unreadable> {
        let mut submission = Self::default();
        let mut budget = Budget::default();
        if path.is_dir() {
            submission.add_folder(path, "", &mut budget)?;
        } else if path.is_file() {
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            budget.spend_on_file(path)?;
            submission.files.insert(name.into(), path.into());
        }
        for _ in 0..MOST_NESTED_ARCHIVES {
            submission.unpack_archives(&mut budget)?;
        }
        if submission.files.is_empty() {
            let left_out = submission
                .repairs
                .doubts
                .first()
                .map(|first| format!(" that can be used ({first})"));
            return Err(Unreadable::Theirs(format!(
                "the submission holds no files{}",
                left_out.unwrap_or_default()
            )));
        }
        Ok(submission)
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    pub fn has(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    /// `None` for a file that is larger than `most`.
    pub fn read(&self, path: &str, most: Bytes) -> Result<Option<Vec<u8>>, Stop> {
        let mut bytes = Vec::new();
        let real = self.files.get(path).ok_or(io::ErrorKind::NotFound.into());
        real.and_then(fs::File::open)
            .and_then(|file| file.take(most.0 + 1).read_to_end(&mut bytes))
            .map_err(|error| {
                Stop::Ours(format!("cannot read {path} of the submission: {error}"))
            })?;
        Ok(Some(bytes).filter(|bytes| bytes.len() as u64 <= most.0))
    }

    /// The folder, ending in `/` or empty, that is the project's own: the outermost that holds
    /// one of these relative paths, or else the one inside any wrappers.
    pub fn root_for(&self, landmarks: &[impl AsRef<str>]) -> &str {
        let above = |landmark: &str| {
            let roots = self.paths().filter_map(|path| path.strip_suffix(landmark));
            roots
                .filter(|root| root.is_empty() || root.ends_with('/'))
                .min_by_key(|root| root.matches('/').count())
        };
        landmarks.iter().find_map(|landmark| above(landmark.as_ref())).unwrap_or_else(|| {
            let (first, last) =
                (self.paths().next().unwrap_or_default(), self.paths().last().unwrap_or_default());
            let folders = first.match_indices('/').map(|(at, _)| &first[..=at]);
            folders.take_while(|folder| last.starts_with(folder)).last().unwrap_or_default()
        })
    }

    /// A copy of all that is below `root`.
    pub fn copy(&self, root: &str) -> Result<Scratch, Stop> {
        let scratch = Scratch::new()?;
        for (path, real) in &self.files {
            if let Some(relative) = path.strip_prefix(root) {
                let _ = mark_if_program(&scratch.copy_in(real, relative)?);
            }
        }
        Ok(scratch)
    }

    fn doubt(&mut self, path: &str, message: &str) {
        if self.repairs.doubts.len() < MOST_REMARKS {
            self.repairs.doubts.push(Remark::about(&text::clip(path), message));
        }
    }

    fn add_folder(
        &mut self,
        folder: &Path,
        prefix: &str,
        budget: &mut Budget,
    ) -> Result<(), Unreadable> {
        let unreadable =
            |error: io::Error| Stop::Ours(format!("cannot read {}: {error}", folder.display()));
        let folder = folder.canonicalize().map_err(unreadable)?;
        let walk = WalkDir::new(&folder).min_depth(1).sort_by_file_name().into_iter();
        for entry in
            walk.filter_entry(|entry| !names::is_litter(&entry.file_name().to_string_lossy()))
        {
            let entry = entry.map_err(|error| unreadable(error.into()))?;
            let path = format!(
                "{prefix}{}",
                entry.path().strip_prefix(&folder).unwrap_or(entry.path()).to_string_lossy()
            );
            let real = match entry.file_type() {
                kind if kind.is_file() => Some(entry.into_path()),
                kind if kind.is_symlink() => {
                    entry.path().canonicalize().ok().filter(|real| real.starts_with(&folder))
                }
                _ => continue,
            };
            match real {
                Some(real) if real.is_file() => {
                    budget.spend_on_file(&real)?;
                    self.files.insert(path, real);
                }
                Some(_) => {}
                None => self
                    .doubt(&path, "is a link that leads outside the submission, and was left out"),
            }
        }
        Ok(())
    }

    /// Only when the work can be nowhere else: beside sources, an archive is a backup or a library.
    fn unpack_archives(&mut self, budget: &mut Budget) -> Result<(), Unreadable> {
        if !self.paths().all(|path| archive::stem(path).is_some() || names::is_document(path)) {
            return Ok(());
        }
        let archives: Vec<_> =
            self.files.extract_if(.., |path, _| archive::stem(path).is_some()).collect();
        let alone = archives.len() == 1 && self.files.is_empty();
        for (path, real) in archives {
            let scratch = Scratch::new()?;
            for (entry, why) in archive::unpack(&path, &real, &scratch, budget)? {
                self.doubt(&entry, why);
            }
            let prefix = if alone {
                String::new()
            } else {
                format!("{}/", archive::stem(&path).unwrap_or(&path))
            };
            self.add_folder(scratch.path(), &prefix, &mut Budget::default())?;
            self.unpacked.push(scratch);
        }
        Ok(())
    }

    /// Removes the counter that an upload added to a name, where that gives a name which is
    /// `wanted` and otherwise missing. Of several copies, the one with the highest counter is taken.
    pub fn restore_names(&mut self, wanted: impl Fn(&str) -> bool) {
        let mut copies: BTreeMap<String, Vec<(u64, String)>> = BTreeMap::new();
        for path in self.paths().filter(|path| !wanted(file_name(path))) {
            if let Some((plain, counter)) = names::without_counter(path)
                && wanted(file_name(&plain))
                && !self.has(&plain)
            {
                copies.entry(plain).or_default().push((counter, path.into()));
            }
        }
        for (plain, copies) in copies {
            let Some((_, latest)) = copies.iter().max() else { continue };
            let taken = format!("was taken as {}", file_name(&plain));
            match copies.len() {
                1 => self.repairs.made.push(Remark::about(latest, taken)),
                all => self.doubt(latest, &format!("{taken}, as the latest of {all} copies")),
            }
            let real = self.files.remove(latest);
            copies.iter().for_each(|(_, path)| drop(self.files.remove(path)));
            self.files.extend(real.map(|real| (plain, real)));
        }
    }
}
