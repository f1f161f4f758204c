//! Opens a submission, unpacks its archives, and lists the files that count.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::names::{self, file_name, is_litter};
use super::{Quota, Unreadable, archive};
use crate::model::{Bytes, Remark, Repairs, Stop, text};
use crate::sandbox::{Scratch, mark_if_program, no_scratch};

/// The file in which a student kit lists its own files, one on each line.
pub(crate) const KIT_LIST: &str = ".kit-files";
const MAX_KIT_LIST_SIZE: Bytes = Bytes::mebi(1);
/// How deep archives are unpacked. An archive in a folder in an archive is common; more is not.
const MAX_NESTED_ARCHIVES: usize = 3;
/// How many of the archives beside other files are looked into.
const MAX_PACKED: usize = 10;
/// How many doubts are kept, such as those about links that were left out.
const MAX_REMARKS: usize = 10;

/// The files of one submission, with its archives unpacked and its litter left out.
#[derive(Debug, Default)]
pub(crate) struct Submission {
    /// Where each file really is, by its path in the submission. All are regular files.
    pub(super) files: BTreeMap<String, PathBuf>,
    /// The same for installed libraries, which go into a copy and are otherwise not looked at.
    libraries: BTreeMap<String, PathBuf>,
    /// The folders of libraries and of what tools made, each ending in `/`.
    pub tool_folders: BTreeSet<String>,
    pub repairs: Repairs,
    quota: Quota,
    unpacked: Vec<Scratch>,
}

/// An archive beside other files.
pub(crate) struct Packed {
    pub archive: String,
    /// What is in it, or why that cannot be read.
    pub inner: Result<Submission, String>,
}

/// All that is below a folder, less litter, by name. Each entry comes with its path in the folder.
/// Whatever a tool made is given to `on_tool_made`, and is not entered.
pub(crate) fn walk(
    folder: &Path,
    mut on_tool_made: impl FnMut(String),
) -> impl Iterator<Item = Result<(String, walkdir::DirEntry), walkdir::Error>> {
    let inner = move |entry: &walkdir::DirEntry| {
        let path = entry.path().strip_prefix(folder).unwrap_or(entry.path());
        names::spelled(path.as_os_str().as_encoded_bytes())
    };
    let counts = move |entry: &walkdir::DirEntry| {
        let path = inner(entry);
        if names::is_tool_made(&path, |other| folder.join(other).exists()) {
            on_tool_made(path);
            return false;
        }
        !is_litter(file_name(&path))
    };
    let entries = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    entries.filter_entry(counts).map(move |entry| entry.map(|entry| (inner(&entry), entry)))
}

impl Submission {
    pub fn open(path: &Path) -> Result<Self, Unreadable> {
        Self::open_within(path, Quota::default())
    }

    fn open_within(path: &Path, quota: Quota) -> Result<Self, Unreadable> {
        let mut submission = Self { quota, ..Self::default() };
        let unreadable = |why| Stop::Internal(format!("cannot read {}: {why}", path.display()));
        let about = path.metadata().map_err(unreadable)?;
        if about.is_dir() {
            submission.add_folder(path, "", true)?;
        } else if about.is_file() {
            let name = names::spelled(path.file_name().unwrap_or_default().as_encoded_bytes());
            submission.quota.spend(&name, 1, about.len())?;
            submission.files.insert(name, path.into());
        }
        for _ in 0..MAX_NESTED_ARCHIVES {
            submission.unpack_archives()?;
        }
        if submission.quota.has_too_many_libraries() {
            submission.libraries.clear();
            let message = "node_modules is over the limits for a submission, and was left out";
            submission.repairs.made.push(Remark::new(message));
        }
        if submission.files.is_empty() {
            return Err(Unreadable::Theirs(match submission.repairs.doubts.first() {
                Some(first) => format!("the submission holds no files that can be used ({first})"),
                None => "the submission holds no files".into(),
            }));
        }
        Ok(submission)
    }

    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.files.keys().map(String::as_str)
    }

    pub fn has(&self, path: &str) -> bool {
        self.files.contains_key(path)
    }

    /// The contents of a file, or `None` if it is larger than `most`.
    pub fn read(&self, path: &str, most: Bytes) -> Result<Option<Vec<u8>>, Stop> {
        let failed = |why| Stop::Internal(format!("cannot read {path} of the submission: {why}"));
        let mut bytes = Vec::new();
        let real = self.files.get(path).ok_or(io::ErrorKind::NotFound.into());
        let file = real.and_then(fs::File::open).map_err(failed)?;
        file.take(most.0 + 1).read_to_end(&mut bytes).map_err(failed)?;
        Ok(Some(bytes).filter(|bytes| bytes.len() as u64 <= most.0))
    }

    /// A copy of all that is below `root`.
    pub fn copy(&self, root: &str) -> Result<Scratch, Stop> {
        let scratch = Scratch::new()?;
        for (path, real) in self.files.iter().chain(&self.libraries) {
            if let Some(relative) = path.strip_prefix(root) {
                mark_if_program(&scratch.copy_in(real, relative)?).map_err(no_scratch)?;
            }
        }
        Ok(scratch)
    }

    fn doubt(&mut self, path: &str, message: &str) {
        if self.repairs.doubts.len() < MAX_REMARKS {
            self.repairs.doubts.push(Remark::about(&text::clip(path), message));
        }
    }

    /// Adds a folder's files below `prefix`. They are `is_new` unless unpacking has counted them.
    fn add_folder(&mut self, folder: &Path, prefix: &str, is_new: bool) -> Result<(), Unreadable> {
        let unreadable = |why| Stop::Internal(format!("cannot read {}: {why}", folder.display()));
        let folder = folder.canonicalize().map_err(unreadable)?;
        let mut tool_made = Vec::new();
        for entry in walk(&folder, |path| tool_made.push(format!("{prefix}{path}/"))) {
            let (path, entry) = entry.map_err(|error| unreadable(error.into()))?;
            let path = format!("{prefix}{path}");
            let library = names::library_folder(&path).map(String::from);
            let real = match entry.file_type() {
                kind if kind.is_file() => Some(entry.into_path()),
                kind if kind.is_symlink() => {
                    entry.path().canonicalize().ok().filter(|real| real.starts_with(&folder))
                }
                _ => continue,
            };
            let Some(real) = real else {
                if library.is_none() {
                    let why = "is a link that leads outside the submission, and was left out";
                    self.doubt(&path, why);
                }
                continue;
            };
            let about = real.metadata().map_err(unreadable)?;
            if about.is_file() && (!is_new || self.quota.spend(&path, 1, about.len())?) {
                let files = if library.is_some() { &mut self.libraries } else { &mut self.files };
                files.insert(path, real);
                self.tool_folders.extend(library);
            }
        }
        self.tool_folders.extend(tool_made);
        Ok(self.leave_out_kits()?)
    }

    /// Drops the files of any student kit that lies in the project, or that the project lies in.
    fn leave_out_kits(&mut self) -> Result<(), Stop> {
        let lists = self.paths().filter(|path| file_name(path) == KIT_LIST).map(String::from);
        for list in Vec::from_iter(lists) {
            let bytes = self.read(&list, MAX_KIT_LIST_SIZE)?.unwrap_or_default();
            let text = String::from_utf8_lossy(&bytes);
            for path in text.lines().filter(|path| file_name(path) != KIT_LIST).chain([KIT_LIST]) {
                self.files.remove(&format!("{}{path}", names::folder_of(&list)));
            }
        }
        Ok(())
    }

    /// The folder for an archive's files: its name without the ending, if nothing else has that.
    fn folder_for(&self, archive: &str) -> String {
        let folder = format!("{}/", archive::stem(archive).unwrap_or(archive));
        let is_taken = self.paths().any(|path| path.starts_with(&folder));
        if is_taken { format!("{archive}-unpacked/") } else { folder }
    }

    /// Unpacks archives if the work can be nowhere else. Beside other files, one may be a backup.
    fn unpack_archives(&mut self) -> Result<(), Unreadable> {
        if !self.paths().all(|path| archive::stem(path).is_some() || names::is_document(path)) {
            return Ok(());
        }
        let archives: Vec<_> =
            self.files.extract_if(.., |path, _| archive::stem(path).is_some()).collect();
        let alone = archives.len() == 1 && self.files.is_empty();
        for (path, real) in archives {
            let scratch = Scratch::new()?;
            let exists = |other: &str| scratch.path().join(other).exists();
            for (entry, why) in archive::unpack(&path, &real, &scratch, &mut self.quota)? {
                if !names::is_tool_made(&entry, exists) && names::library_folder(&entry).is_none() {
                    self.doubt(&entry, why);
                }
            }
            let prefix = if alone { String::new() } else { self.folder_for(&path) };
            self.add_folder(scratch.path(), &prefix, false)?;
            self.unpacked.push(scratch);
        }
        Ok(())
    }

    /// Looks into the archives that were left packed.
    pub fn packed(&self) -> Result<Vec<Packed>, Stop> {
        let (mut all, mut quota) = (Vec::new(), self.quota.clone());
        let is_archive = |path: &str| archive::stem(path).is_some() && !names::is_hidden(path);
        for (path, real) in self.files.iter().filter(|(path, _)| is_archive(path)).take(MAX_PACKED)
        {
            let inner = match Self::open_within(real, quota.clone()) {
                Ok(inner) => Ok(inner),
                Err(Unreadable::Theirs(why)) => Err(why),
                Err(Unreadable::Internal(stop)) => return Err(stop),
            };
            quota = inner.as_ref().map_or(quota, |inner| inner.quota.clone());
            all.push(Packed { archive: path.clone(), inner });
        }
        Ok(all)
    }

    /// Unpacks an archive that lies beside other files, if the work is in it and not among those.
    /// The work is known by the names of `main_files`, or else by having any source.
    pub fn unpack_the_work(&mut self, main_files: &[String]) -> Result<(), Stop> {
        let has_main =
            |it: &Self| main_files.iter().any(|path| it.named(file_name(path)).next().is_some());
        let has_source = |it: &Self| it.paths().any(names::is_source);
        let had_source = has_source(self);
        if has_main(self) || (main_files.is_empty() && had_source) {
            return Ok(());
        }
        for Packed { archive, inner } in self.packed()? {
            match inner {
                Ok(inner) if has_main(&inner) || (!had_source && has_source(&inner)) => {
                    self.absorb(&archive, inner);
                }
                Err(why) if !had_source => self.repairs.doubts.push(Remark::new(why)),
                _ => {}
            }
        }
        Ok(())
    }

    /// Adds what is in one of the archives that were left packed.
    fn absorb(&mut self, archive: &str, mut inner: Self) {
        let folder = self.folder_for(archive);
        let moved = |(path, real)| (format!("{folder}{path}"), real);
        self.files.extend(inner.files.into_iter().map(moved));
        self.libraries.extend(inner.libraries.into_iter().map(moved));
        self.unpacked.append(&mut inner.unpacked);
        self.repairs.doubts.append(&mut inner.repairs.doubts);
        self.repairs.made.push(Remark::about(archive, "was unpacked"));
    }

    /// Removes the counter that an upload added to a name, where that gives a name which is
    /// `wanted` and otherwise missing. Of several copies, the highest counter wins.
    pub fn restore_names(&mut self, wanted: impl Fn(&str) -> bool) -> Result<(), Stop> {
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
            let differs = copies.iter().map(|(_, path)| self.differs(path, self, latest));
            if differs.collect::<Result<Vec<_>, _>>()?.contains(&true) {
                self.doubt(latest, &format!("{taken}, as the latest of {} copies", copies.len()));
            } else {
                self.repairs.made.push(Remark::about(latest, taken));
            }
            let real = self.files.remove(latest);
            for (_, path) in &copies {
                self.files.remove(path);
            }
            self.files.extend(real.map(|real| (plain, real)));
        }
        Ok(())
    }
}
