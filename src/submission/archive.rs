//! The one reader of archives: zip, 7z and tar files.
//!
//! Every name in an archive may be hostile, and [`Member::new`] holds the rules for them all.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::sync::Mutex;

use sevenz_rust2::{ArchiveReader, EntryDecision, Password};
use zip::{ZipArchive, result::ZipResult};

use super::{MAX_SIZE, Quota, Unreadable, names};
use crate::model::{Stop, lock, text};
use crate::sandbox::{Scratch, no_scratch};

pub(crate) const UNUSABLE_NAME: &str = "has a name that cannot be used, and was left out";

#[rustfmt::skip]
const ENDINGS: [&str; 9] = [
    ".zip", ".7z", ".tar", ".tar.gz", ".tgz", ".tar.xz", ".txz", ".tar.bz2", ".tbz2",
];
/// Archives that are recognised only so that the message can name them.
const UNSUPPORTED: [&str; 2] = [".rar", ".tar.zst"];
const MAX_DEPTH: usize = 48;
/// The limit on a whole stream, since entries that are passed over must still be read through.
const MAX_STREAM_LEN: u64 = 3 * MAX_SIZE.0;
/// The most memory that an archive may ask for in order to be unpacked, in KiB.
const MAX_MEMORY: u32 = 1 << 20;

/// The name of an archive without its ending.
pub(crate) fn stem(path: &str) -> Option<&str> {
    let lower = path.to_ascii_lowercase();
    let mut endings = ENDINGS.iter().chain(&UNSUPPORTED);
    endings.find_map(|ending| Some(&path[..lower.strip_suffix(ending)?.len()]))
}

/// Why an entry of an archive must not be unpacked.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Hazard {
    LeadsOutside,
    Link,
    TooDeep,
}

impl Hazard {
    /// What a student is told, after the entry's path.
    pub fn remark(self) -> &'static str {
        match self {
            Self::LeadsOutside => "has a path that leads outside the archive, and was left out",
            Self::Link => "is a link or a device, and was left out",
            Self::TooDeep => "is too deep in folders, and was left out",
        }
    }
}

/// What the header of one entry says.
pub(crate) struct Member {
    /// The path from the top of the archive. A folder's ends in `/`.
    pub path: String,
    /// The name began with a slash, which `path` does not have.
    is_absolute: bool,
    pub hazard: Option<Hazard>,
}

impl Member {
    /// Judges an entry by its name. Litter, and an entry with no name, give `None`.
    fn new(name: &[u8], is_link: bool) -> Option<Self> {
        let parts = names::parts_in_archive(name);
        if parts.is_empty() || parts.iter().any(|part| names::is_litter(part)) {
            return None;
        }
        let hazard = match parts.len() {
            _ if parts.iter().any(|part| part == "..") => Some(Hazard::LeadsOutside),
            _ if is_link => Some(Hazard::Link),
            depth => (depth > MAX_DEPTH).then_some(Hazard::TooDeep),
        };
        let is_absolute = matches!(name, [b'/' | b'\\', ..]);
        Some(Self { path: parts.join("/"), is_absolute, hazard })
    }
}

/// A zip whose entries are read one at a time, in any order. Threads take turns at it.
#[derive(Debug)]
pub(crate) struct Zip(Mutex<ZipArchive<BufReader<File>>>);

impl Zip {
    pub fn open(file: BufReader<File>) -> ZipResult<Self> {
        Ok(Self(ZipArchive::new(file)?.into()))
    }

    /// Every entry that is not litter, with the index by which it is read.
    pub fn members(&self) -> impl Iterator<Item = ZipResult<(usize, Member)>> {
        let member = |at| {
            let mut archive = lock(&self.0);
            let entry = archive.by_index_raw(at)?;
            let end = if entry.is_dir() { "/" } else { "" };
            let member = Member::new(entry.name_raw(), entry.is_symlink());
            Ok(member.map(|it| (at, Member { path: it.path + end, ..it })))
        };
        (0..lock(&self.0).len()).map(member).filter_map(Result::transpose)
    }

    pub fn read<T>(&self, at: usize, with: impl FnOnce(&mut dyn Read) -> T) -> ZipResult<T> {
        Ok(with(&mut lock(&self.0).by_index(at)?))
    }
}

struct Unpacker<'a> {
    name: &'a str,
    into: &'a Scratch,
    quota: &'a mut Quota,
    left_out: Vec<(String, &'static str)>,
}

/// Makes an archive's regular files inside `into`. Gives the entries that were left out, and why.
pub(super) fn unpack(
    name: &str,
    file: &Path,
    into: &Scratch,
    quota: &mut Quota,
) -> Result<Vec<(String, &'static str)>, Unreadable> {
    let unreadable = |error| Stop::Internal(format!("cannot read {}: {error}", file.display()));
    let mut file = BufReader::new(File::open(file).map_err(unreadable)?);
    let mut unpacker = Unpacker { name, into, quota, left_out: Vec::new() };
    // By content, since students rename archives to get past an upload form.
    match file.fill_buf().map_err(unreadable)? {
        [b'P', b'K', ..] => unpacker.zip(file)?,
        [0x1f, 0x8b, ..] => unpacker.tar(flate2::read::MultiGzDecoder::new(file))?,
        [0xfd, b'7', b'z', b'X', b'Z', ..] => {
            unpacker.tar(lzma_rust2::XzReader::new_mem_limit(file, true, MAX_MEMORY))?;
        }
        [b'B', b'Z', b'h', _, b'1', b'A', b'Y', ..] => {
            unpacker.tar(bzip2::read::MultiBzDecoder::new(file))?;
        }
        [b'7', b'z', 0xbc, 0xaf, ..] => unpacker.seven_zip(file)?,
        start if start.get(257..262) == Some(b"ustar") => unpacker.tar(file)?,
        _ => return Err(unpacker.corrupt("it is not a zip, 7z or tar file")),
    }
    Ok(unpacker.left_out)
}

impl Unpacker<'_> {
    fn corrupt(&self, why: impl ToString) -> Unreadable {
        let (name, why) = (text::clip(self.name), why.to_string());
        Unreadable::Theirs(format!("{name} cannot be unpacked: {}", text::clip(&why)))
    }

    fn zip(&mut self, file: BufReader<File>) -> Result<(), Unreadable> {
        let zip = Zip::open(file).map_err(|error| self.corrupt(error))?;
        for member in zip.members() {
            let (at, member) = member.map_err(|error| self.corrupt(error))?;
            if !member.path.ends_with('/') {
                let read = zip.read(at, |contents| self.take(member, contents));
                read.unwrap_or_else(|error| Err(self.corrupt(error)))?;
            }
        }
        Ok(())
    }

    fn seven_zip(&mut self, file: BufReader<File>) -> Result<(), Unreadable> {
        let mut archive =
            ArchiveReader::new_with_memory_limit(file, Password::empty(), MAX_MEMORY as usize)
                .map_err(|error| self.corrupt(error))?;
        archive.set_thread_count(1);
        let sizes = archive.archive().files.iter().map(|entry| entry.size);
        if sizes.fold(0, u64::saturating_add) > MAX_STREAM_LEN {
            return Err(self.corrupt(format!("it holds more than {MAX_SIZE}")));
        }
        let mut taken = Ok(());
        let read = archive.for_each_entries_with_decision(|entry, contents| {
            // The upper half of the attributes is the Unix mode.
            let is_link = entry.windows_attributes >> 16 & 0o170_000 == 0o120_000;
            let is_file = !entry.is_directory && !entry.is_anti_item;
            if is_file && let Some(member) = Member::new(entry.name.as_bytes(), is_link) {
                taken = self.take(member, contents);
            }
            Ok(if taken.is_ok() { EntryDecision::Continue } else { EntryDecision::Stop })
        });
        taken.and(read.map_err(|error| self.corrupt(error)))
    }

    fn tar(&mut self, stream: impl Read) -> Result<(), Unreadable> {
        let mut archive = tar::Archive::new(stream.take(MAX_STREAM_LEN));
        for entry in archive.entries().map_err(|error| self.corrupt(error))? {
            let mut entry = entry.map_err(|error| self.corrupt(error))?;
            let kind = entry.header().entry_type();
            let is_file = !kind.is_dir() && !kind.is_pax_global_extensions();
            if is_file && let Some(member) = Member::new(&entry.path_bytes(), !kind.is_file()) {
                self.take(member, &mut entry)?;
            }
        }
        Ok(())
    }

    /// Makes one entry's file, or notes why it is left out.
    fn take(&mut self, member: Member, contents: &mut dyn Read) -> Result<(), Unreadable> {
        let Member { path, is_absolute, hazard } = member;
        if !self.quota.spend(&path, 1, 0)? {
            return Ok(());
        }
        let left_out = match hazard {
            _ if is_absolute => (format!("/{path}"), Hazard::LeadsOutside.remark()),
            Some(hazard) => (path, hazard.remark()),
            None => match self.into.create(&path) {
                Ok(file) => return self.fill(&path, file, contents),
                Err(error) if is_about_the_name(&error) => (path, UNUSABLE_NAME),
                Err(error) => return Err(no_scratch(error).into()),
            },
        };
        self.left_out.push(left_out);
        Ok(())
    }

    /// Copies an entry into its file by hand, to tell a corrupt archive from a full disk.
    fn fill(&mut self, path: &str, mut file: File, from: &mut dyn Read) -> Result<(), Unreadable> {
        let mut buffer = [0; 1 << 15];
        loop {
            match from.read(&mut buffer).map_err(|error| self.corrupt(error))? {
                0 => return Ok(()),
                count if !self.quota.spend(path, 0, count as u64)? => return Ok(()),
                count => io::Write::write_all(&mut file, &buffer[..count]).map_err(no_scratch)?,
            }
        }
    }
}

/// Whether the file system refused a name, and is not itself at fault.
pub(crate) fn is_about_the_name(error: &io::Error) -> bool {
    use io::ErrorKind::*;
    let kinds = [AlreadyExists, InvalidFilename, InvalidInput, IsADirectory, NotADirectory];
    kinds.contains(&error.kind())
}

#[cfg(test)]
mod tests {
    use std::io::Write;
    use std::path::Component;

    use proptest::prelude::*;
    use zip::write::SimpleFileOptions;

    use super::*;
    use crate::model::samples::seeded;

    fn hazard(name: &str, is_link: bool) -> Option<Hazard> {
        Member::new(name.as_bytes(), is_link).unwrap().hazard
    }

    #[test]
    fn a_step_up_leads_outside_wherever_it_stands() {
        for name in ["../a", "a/../b", "a/..", r"..\a", r"a\..\b", "/../a"] {
            assert_eq!(hazard(name, false), Some(Hazard::LeadsOutside), "{name}");
        }
        for name in ["..a", "a../b", "a/.../b", "./a"] {
            assert_eq!(hazard(name, false), None, "{name}");
        }
    }

    #[test]
    fn a_link_or_a_path_of_more_than_48_parts_is_a_hazard() {
        assert_eq!(hazard("a", true), Some(Hazard::Link));
        assert_eq!(hazard(&("a/".repeat(47) + "b"), false), None);
        assert_eq!(hazard(&("a/".repeat(48) + "b"), false), Some(Hazard::TooDeep));
    }

    #[test]
    fn litter_and_entries_with_no_name_are_passed_over() {
        for name in ["", "/", "./", "__MACOSX/a", "hw/._a", "hw/.git/../../a"] {
            assert!(Member::new(name.as_bytes(), false).is_none(), "{name}");
        }
    }

    #[test]
    fn unpacking_makes_only_the_safe_files_and_names_the_others() {
        let (mut file, into) = (tempfile::NamedTempFile::new().unwrap(), Scratch::new().unwrap());
        let mut zip = zip::ZipWriter::new(&mut file);
        for name in ["hw/game.py", "/rooted.py", "hw/../up.py", "hw/game.py/inner"] {
            zip.start_file(name, SimpleFileOptions::default()).unwrap();
            zip.write_all(name.as_bytes()).unwrap();
        }
        zip.add_symlink("link", "hw", SimpleFileOptions::default()).unwrap();
        zip.finish().unwrap();
        let left_out = unpack("hw.zip", file.path(), &into, &mut Quota::default()).unwrap();
        let outside = Hazard::LeadsOutside.remark();
        let expected = [
            ("/rooted.py", outside),
            ("hw/../up.py", outside),
            ("hw/game.py/inner", UNUSABLE_NAME),
            ("link", Hazard::Link.remark()),
        ];
        assert_eq!(left_out, expected.map(|(path, why)| (path.to_owned(), why)));
        let made = crate::submission::walk(into.path(), drop).map(|entry| entry.unwrap().0);
        assert_eq!(Vec::from_iter(made), ["hw", "hw/game.py"]);
        assert_eq!(std::fs::read(into.path().join("hw/game.py")).unwrap(), b"hw/game.py");
    }

    proptest! {
        #![proptest_config(seeded(1))]

        #[test]
        fn a_path_with_no_hazard_only_ever_leads_down(
            name in prop::collection::vec(prop::sample::select(&b"...//\\a\xd5"[..]), 0..9),
        ) {
            if let Some(Member { path, hazard: None, .. }) = Member::new(&name, false) {
                let mut parts = Path::new(&path).components();
                prop_assert!(parts.all(|part| matches!(part, Component::Normal(_))), "{path}");
            }
        }
    }
}
