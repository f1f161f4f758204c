//! Writes sheets that people open in a spreadsheet.

use std::io::{self, Write};

use crate::model::text;

/// A cell that a spreadsheet will not take for a formula.
pub(super) fn as_text(cell: &str) -> String {
    let cell = text::visible(cell);
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{cell}") } else { cell.into() }
}

/// A CSV writer that begins with a byte-order mark, without which Excel garbles names.
pub(super) fn for_people<W: Write>(mut out: W) -> io::Result<csv::Writer<W>> {
    out.write_all("\u{feff}".as_bytes())?;
    Ok(csv::Writer::from_writer(out))
}
