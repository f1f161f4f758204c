//! A file's text, however it was saved, and places in it.

use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::Arc;

use super::Problem;
use crate::model::{Bytes, Legacy, decode};

const MAX_FILE_SIZE: Bytes = Bytes::mebi(64);

/// Lines count from 1, and columns in characters from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    pub line: u32,
    pub column: u32,
    pub end_line: u32,
    pub end_column: u32,
}

impl Span {
    pub fn at(line: u32, column: u32) -> Self {
        Self { line, column, end_line: line, end_column: column + 1 }
    }
}

#[derive(Debug, Default)]
pub(crate) struct Source {
    /// The path as the user gave it.
    pub name: String,
    /// With no byte-order mark, and `\n` for every line end.
    pub text: String,
    line_starts: Vec<u32>,
}

impl Source {
    pub fn read(path: &Path) -> Result<Arc<Self>, Problem> {
        Self::decode(path.display().to_string(), &read_bytes(path)?)
    }

    pub fn decode(name: String, bytes: &[u8]) -> Result<Arc<Self>, Problem> {
        let decoded = decode(bytes, Legacy::Refused);
        let (mut text, whole) = (decoded.text, decoded.is_sure);
        if text.contains('\r') {
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
        }
        let breaks = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at as u32 + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        let source = Arc::new(Self { name, text, line_starts });

        // The YAML parser would take a NUL for the end of the file, and drop the rest.
        let is_bad = |c: char| {
            (c.is_ascii_control() && !matches!(c, '\n' | '\t'))
                || (!whole && c == char::REPLACEMENT_CHARACTER)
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

    fn span_of(&self, offset: usize) -> Span {
        let line = self.line_starts.partition_point(|&start| start as usize <= offset);
        let column = self.text[self.line_starts[line - 1] as usize..offset].chars().count();
        Span::at(line as u32, column as u32)
    }

    /// The byte of `text` at a line and column.
    pub fn offset(&self, line: u32, column: u32) -> usize {
        let start = line.checked_sub(1).and_then(|index| self.line_starts.get(index as usize));
        let text = self.line(line);
        let within = text.char_indices().nth(column as usize).map_or(text.len(), |(at, _)| at);
        start.map_or(self.text.len(), |&start| start as usize + within)
    }

    /// Without its line break. Empty past the end of the file.
    pub fn line(&self, number: u32) -> &str {
        let start = |number: u32| self.line_starts.get(number as usize).map(|&at| at as usize);
        let Some(from) = number.checked_sub(1).and_then(start) else { return "" };
        &self.text[from..start(number).map_or(self.text.len(), |next| next - 1)]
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
