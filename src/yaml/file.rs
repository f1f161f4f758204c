//! Reads a file that a user names, however it was saved.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Problem, Source};
use crate::model::{Bytes, Legacy, decode};

const MAX_FILE_SIZE: Bytes = Bytes::mebi(64);

impl Source {
    pub fn read(path: &Path) -> Result<Arc<Self>, Problem> {
        Self::decode(path.display().to_string(), &read_bytes(path)?)
    }

    pub fn decode(name: String, bytes: &[u8]) -> Result<Arc<Self>, Problem> {
        let decoded = decode(bytes, Legacy::Refused);
        let source = Arc::new(Self::new(name, decoded.text));

        // The YAML parser would take a NUL for the end of the file, and drop the rest.
        let is_bad = |c: char| {
            (c.is_ascii_control() && !matches!(c, '\n' | '\t'))
                || (!decoded.is_sure && c == char::REPLACEMENT_CHARACTER)
        };
        let Some((at, bad)) = source.text.char_indices().find(|&(_, c)| is_bad(c)) else {
            return Ok(source);
        };
        let problem = if bad.is_ascii() {
            Problem::error(format!("the file holds the control character U+{:04X}", bad as u32))
                .help("remove it, and save the file as plain text in UTF-8")
        } else {
            Problem::error("the file is neither UTF-8 nor UTF-16")
                .help("it may be Latin-1 or Windows-1252: save it as UTF-8")
        };
        Err(problem.at(&source, source.span_of(at)))
    }
}

/// Reads a file that a user named. A device or a pipe may have no end, so there is a limit.
pub(crate) fn read_bytes(path: &Path) -> Result<Vec<u8>, Problem> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_SIZE.0 + 1).read_to_end(&mut bytes))
        .map_err(|error| Problem::unreadable(path, &error))?;
    if bytes.len() as u64 > MAX_FILE_SIZE.0 {
        let title = format!("{} is larger than the limit of {MAX_FILE_SIZE}", path.display());
        return Err(Problem::error(title).help("check the path, or split it into several files"));
    }
    Ok(bytes)
}

/// A path with no link in it, or the path itself if there is no such file.
pub(crate) fn real(path: impl AsRef<Path>) -> PathBuf {
    path.as_ref().canonicalize().unwrap_or_else(|_| path.as_ref().into())
}
