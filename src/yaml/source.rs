//! A file's text, and places in it.

/// A stretch of a file. Lines count from 1, and columns in characters from 0.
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
    /// The text, with no byte-order mark, and `\n` for every line end.
    pub text: String,
    line_starts: Vec<u32>,
}

impl Source {
    pub(super) fn new(name: String, mut text: String) -> Self {
        if text.contains('\r') {
            text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n");
        }
        let breaks = memchr::memchr_iter(b'\n', text.as_bytes()).map(|at| at as u32 + 1);
        let line_starts = std::iter::once(0).chain(breaks).collect();
        Self { name, text, line_starts }
    }

    pub(super) fn span_of(&self, offset: usize) -> Span {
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

    /// A line, without its line break. Empty past the end of the file.
    pub fn line(&self, number: u32) -> &str {
        let start = |number: u32| self.line_starts.get(number as usize).map(|&at| at as usize);
        let Some(from) = number.checked_sub(1).and_then(start) else { return "" };
        &self.text[from..start(number).map_or(self.text.len(), |next| next - 1)]
    }
}
