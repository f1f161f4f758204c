//! Unpacks zip, 7z and tar files. Only regular files are made, and only inside the given folder.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use sevenz_rust2::{ArchiveReader, EntryDecision, Password};

use super::{Budget, MAX_SIZE, Unreadable, names};
use crate::model::{Stop, text};
use crate::sandbox::{Scratch, no_scratch};

#[rustfmt::skip]
const ENDINGS: [&str; 9] = [
    ".zip", ".7z", ".tar", ".tar.gz", ".tgz", ".tar.xz", ".txz", ".tar.bz2", ".tbz2",
];
/// Archives that are recognised only so that the message can name them.
const UNSUPPORTED: [&str; 2] = [".rar", ".tar.zst"];
const MAX_DEPTH: usize = 48;
/// Entries that are passed over must still be read through, so a whole stream is bounded too.
const MAX_STREAM_LEN: u64 = 3 * MAX_SIZE.0;
/// An archive says how much memory it takes to unpack. This is in KiB.
const MAX_MEMORY: u32 = 1 << 20;

/// The name of an archive without its ending.
pub(crate) fn stem(path: &str) -> Option<&str> {
    let lower = path.to_ascii_lowercase();
    ENDINGS
        .iter()
        .chain(&UNSUPPORTED)
        .find_map(|ending| Some(&path[..lower.strip_suffix(ending)?.len()]))
}

struct Unpacker<'a> {
    name: &'a str,
    into: &'a Scratch,
    budget: &'a mut Budget,
    left_out: Vec<(String, &'static str)>,
}

/// Gives the entries that were left out, each with the reason.
pub(super) fn unpack(
    name: &str,
    file: &Path,
    into: &Scratch,
    budget: &mut Budget,
) -> Result<Vec<(String, &'static str)>, Unreadable> {
    let unreadable =
        |error: io::Error| Stop::Internal(format!("cannot read {}: {error}", file.display()));
    let mut file = BufReader::new(File::open(file).map_err(unreadable)?);
    let mut unpacker = Unpacker { name, into, budget, left_out: Vec::new() };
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
        Unreadable::Theirs(format!(
            "{} cannot be unpacked: {}",
            text::clip(self.name),
            text::clip(&why.to_string())
        ))
    }

    fn zip(&mut self, file: BufReader<File>) -> Result<(), Unreadable> {
        let mut archive = zip::ZipArchive::new(file).map_err(|error| self.corrupt(error))?;
        for at in 0..archive.len() {
            let entry = archive.by_index(at).map_err(|error| self.corrupt(error))?;
            let name = entry.name_raw().to_vec();
            if !entry.is_dir() {
                self.entry(&name, entry.is_symlink(), entry)?;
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
            if !entry.is_directory && !entry.is_anti_item {
                taken = self.entry(entry.name.as_bytes(), is_link, contents);
            }
            Ok(if taken.is_ok() { EntryDecision::Continue } else { EntryDecision::Stop })
        });
        taken.and(read.map_err(|error| self.corrupt(error)))
    }

    fn tar(&mut self, stream: impl Read) -> Result<(), Unreadable> {
        let mut archive = tar::Archive::new(stream.take(MAX_STREAM_LEN));
        for entry in archive.entries().map_err(|error| self.corrupt(error))? {
            let entry = entry.map_err(|error| self.corrupt(error))?;
            let (name, kind) = (entry.path_bytes().into_owned(), entry.header().entry_type());
            if !kind.is_dir() && !kind.is_pax_global_extensions() {
                self.entry(&name, !kind.is_file(), entry)?;
            }
        }
        Ok(())
    }

    fn entry(
        &mut self,
        name: &[u8],
        is_link: bool,
        mut contents: impl Read,
    ) -> Result<(), Unreadable> {
        let parts = names::parts_in_archive(name);
        let path = parts.join("/");
        let is_litter = parts.is_empty() || parts.iter().any(|part| names::is_litter(part));
        if is_litter || !self.budget.spend(&path, 1, 0)? {
            return Ok(());
        }
        let is_absolute = matches!(name, [b'/' | b'\\', ..]);
        let fault = if is_absolute || parts.iter().any(|part| part == "..") {
            "has a path that leads outside the archive, and was left out"
        } else if is_link {
            "is a link or a device, and was left out"
        } else if parts.len() > MAX_DEPTH {
            "is too deep in folders, and was left out"
        } else {
            match self.into.create(&path) {
                Ok(file) => return self.fill(&path, file, &mut contents),
                Err(error) if is_about_the_name(&error) => {
                    "has a name that cannot be used, and was left out"
                }
                Err(error) => return Err(no_scratch(error).into()),
            }
        };
        self.left_out.push((if is_absolute { format!("/{path}") } else { path }, fault));
        Ok(())
    }

    /// Copies by hand, to tell a corrupt archive from a full disk.
    fn fill(
        &mut self,
        path: &str,
        mut file: File,
        contents: &mut impl Read,
    ) -> Result<(), Unreadable> {
        let mut buffer = [0; 1 << 15];
        loop {
            match contents.read(&mut buffer).map_err(|error| self.corrupt(error))? {
                0 => return Ok(()),
                count if !self.budget.spend(path, 0, count as u64)? => return Ok(()),
                count => io::Write::write_all(&mut file, &buffer[..count]).map_err(no_scratch)?,
            }
        }
    }
}

/// Whether the file system refused a name, and is not itself at fault.
pub(crate) fn is_about_the_name(error: &io::Error) -> bool {
    use io::ErrorKind::{
        AlreadyExists, InvalidFilename, InvalidInput, IsADirectory, NotADirectory,
    };
    matches!(
        error.kind(),
        AlreadyExists | InvalidFilename | InvalidInput | IsADirectory | NotADirectory
    )
}
