//! Unpacks zip and tar files. Only regular files are made, and only inside the given folder.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use super::{LARGEST, MOST_FILES, Unreadable, names};
use crate::model::{Stop, text};
use crate::sandbox::{Scratch, no_scratch};

const ENDINGS: [&str; 4] = [".zip", ".tar.gz", ".tgz", ".tar"];
/// Archives that are recognised only so that the message can name them.
const UNSUPPORTED: [&str; 4] = [".rar", ".7z", ".tar.xz", ".tar.bz2"];
const DEEPEST: usize = 48;

/// The name of an archive without its ending.
pub(crate) fn stem(path: &str) -> Option<&str> {
    let lower = path.to_ascii_lowercase();
    ENDINGS
        .iter()
        .chain(&UNSUPPORTED)
        .find_map(|ending| Some(&path[..lower.strip_suffix(ending)?.len()]))
}

/// What a submission has used of its limits, counted as it is unpacked: headers can lie.
#[derive(Default)]
pub(crate) struct Budget {
    files: usize,
    bytes: u64,
}

impl Budget {
    pub fn spend(&mut self, files: usize, bytes: u64) -> Result<(), Unreadable> {
        (self.files, self.bytes) = (self.files + files, self.bytes.saturating_add(bytes));
        if self.files > MOST_FILES || self.bytes > LARGEST.0 {
            return Err(Unreadable::Theirs(format!(
                "the submission is over the limit of {MOST_FILES} files or {LARGEST} unpacked"
            )));
        }
        Ok(())
    }

    pub fn spend_on_file(&mut self, path: &Path) -> Result<(), Unreadable> {
        self.spend(1, path.metadata().map_or(0, |about| about.len()))
    }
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
        |error: io::Error| Stop::Ours(format!("cannot read {}: {error}", file.display()));
    let mut file = BufReader::new(File::open(file).map_err(unreadable)?);
    let mut unpacker = Unpacker { name, into, budget, left_out: Vec::new() };
    // By content, since students rename archives to get past an upload form.
    match file.fill_buf().map_err(unreadable)? {
        [b'P', b'K', ..] => unpacker.zip(file)?,
        [0x1f, 0x8b, ..] => unpacker.tar(flate2::read::MultiGzDecoder::new(file))?,
        start if start.get(257..262) == Some(b"ustar") => unpacker.tar(file)?,
        _ => return Err(unpacker.corrupt("it is not a zip, tar or tar.gz file")),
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
            let name = String::from_utf8_lossy(entry.name_raw()).into_owned();
            if !entry.is_dir() {
                self.entry(&name, entry.is_symlink(), entry)?;
            }
        }
        Ok(())
    }

    fn tar(&mut self, stream: impl Read) -> Result<(), Unreadable> {
        // Entries that are passed over must still be read through, so the stream is bounded too.
        let mut archive = tar::Archive::new(stream.take(LARGEST.0 + (64 << 20)));
        for entry in archive.entries().map_err(|error| self.corrupt(error))? {
            let entry = entry.map_err(|error| self.corrupt(error))?;
            let (name, kind) = (
                String::from_utf8_lossy(&entry.path_bytes()).into_owned(),
                entry.header().entry_type(),
            );
            if !kind.is_dir() && !kind.is_pax_global_extensions() {
                self.entry(&name, !kind.is_file(), entry)?;
            }
        }
        Ok(())
    }

    fn entry(
        &mut self,
        name: &str,
        is_link: bool,
        mut contents: impl Read,
    ) -> Result<(), Unreadable> {
        let name = name.replace('\\', "/");
        let parts: Vec<&str> = name.split('/').filter(|part| !matches!(*part, "" | ".")).collect();
        if parts.is_empty() || parts.iter().copied().any(names::is_litter) {
            return Ok(());
        }
        self.budget.spend(1, 0)?;
        let fault = if name.starts_with('/') || parts.contains(&"..") {
            "has a path that leads outside the archive, and was left out"
        } else if is_link {
            "is a link or a device, and was left out"
        } else if parts.len() > DEEPEST {
            "is too deep in folders, and was left out"
        } else {
            match self.into.create(parts.join("/")) {
                Ok(file) => return self.fill(file, &mut contents),
                Err(error) if is_about_the_name(&error) => {
                    "has a name that cannot be used, and was left out"
                }
                Err(error) => return Err(no_scratch(error).into()),
            }
        };
        self.left_out.push((name, fault));
        Ok(())
    }

    /// Copies by hand, to tell a corrupt archive from a full disk.
    fn fill(&mut self, mut file: File, contents: &mut impl Read) -> Result<(), Unreadable> {
        let mut buffer = [0; 1 << 15];
        loop {
            match contents.read(&mut buffer).map_err(|error| self.corrupt(error))? {
                0 => return Ok(()),
                count => {
                    self.budget.spend(0, count as u64)?;
                    io::Write::write_all(&mut file, &buffer[..count]).map_err(no_scratch)?;
                }
            }
        }
    }
}

fn is_about_the_name(error: &io::Error) -> bool {
    use io::ErrorKind::{
        AlreadyExists, InvalidFilename, InvalidInput, IsADirectory, NotADirectory,
    };
    matches!(
        error.kind(),
        AlreadyExists | InvalidFilename | InvalidInput | IsADirectory | NotADirectory
    )
}
