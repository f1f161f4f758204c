//! Writes sheets that people open in a spreadsheet.

use std::io::{self, Write};

use crate::model::text;

/// A cell that a spreadsheet will not take for a formula.
pub(super) fn as_text(cell: &str) -> String {
    let cell = text::visible(cell);
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{cell}") } else { cell.into() }
}

/// Rows that are kept as the text of a CSV file, which takes far less memory than their cells.
#[derive(Default)]
pub(super) struct Rows {
    text: Vec<u8>,
    pub count: usize,
}

impl Rows {
    pub fn add(&mut self, cells: &[String]) {
        // Writing to memory cannot fail, and the writer flushes as it is dropped.
        let _ = csv::Writer::from_writer(&mut self.text).write_record(cells);
        self.count += 1;
    }
}

/// Writes a whole sheet. It begins with a byte-order mark, without which Excel garbles names.
pub(super) fn write_sheet(
    out: &mut impl Write,
    header: &[&str],
    parts: &[&Rows],
) -> io::Result<()> {
    let mut first = Rows { text: "\u{feff}".into(), count: 0 };
    first.add(&Vec::from_iter(header.iter().map(|it| as_text(it))));
    [&first].iter().chain(parts).try_for_each(|rows| out.write_all(&rows.text))
}
