//! Turns the cells of an .xlsx workbook into the text that a CSV file would hold.

use std::collections::BTreeMap;
use std::io::Cursor;

use calamine::{DataRef, Reader, SheetType, SheetVisible, Xlsx, XlsxError};

/// The most cells in a tab, counting the empty ones to the left of a filled one.
const MAX_CELLS: usize = 5_000_000;

/// One tab of a workbook, with the cells of each row by the row's number.
pub(super) struct Tab {
    pub name: String,
    pub rows: BTreeMap<u64, Vec<String>>,
}

/// The tabs that are not hidden.
pub(super) fn tabs(bytes: &[u8]) -> Result<Vec<Tab>, XlsxError> {
    let mut book = Xlsx::new(Cursor::new(bytes))?;
    let shown = book.sheets_metadata().iter();
    let shown =
        shown.filter(|it| it.typ == SheetType::WorkSheet && it.visible == SheetVisible::Visible);
    let names = Vec::from_iter(shown.map(|it| it.name.clone()));
    let read = |name: String| {
        let mut rows: BTreeMap<u64, Vec<String>> = BTreeMap::new();
        // A whole range would be as large as its farthest cell, so cells are taken one by one.
        let (mut cells, mut count) = (book.worksheet_cells_reader(&name)?, 0);
        while let Some(cell) = cells.next_cell()? {
            let ((row, column), text) = (cell.get_position(), as_text(cell.get_value()));
            if text.is_empty() {
                continue;
            }
            let (row, column) = (rows.entry(u64::from(row) + 1).or_default(), column as usize);
            count += (column + 1).saturating_sub(row.len());
            if count > MAX_CELLS {
                return Err(XlsxError::Unexpected("it has too many cells"));
            }
            row.resize(row.len().max(column + 1), String::new());
            row[column] = text;
        }
        Ok(Tab { name, rows })
    };
    names.into_iter().map(read).collect()
}

fn as_text(value: &DataRef<'_>) -> String {
    match value {
        DataRef::Empty => String::new(),
        DataRef::Int(number) => number.to_string(),
        // A spreadsheet shows 15 digits, and a formula's result may be off beyond those.
        DataRef::Float(number) => format!("{number:.14e}").parse().unwrap_or(*number).to_string(),
        DataRef::Bool(truth) => truth.to_string(),
        DataRef::SharedString(text) => (*text).into(),
        DataRef::String(text) | DataRef::DateTimeIso(text) | DataRef::DurationIso(text) => {
            text.clone()
        }
        DataRef::Error(error) => error.to_string(),
        DataRef::DateTime(time) if time.is_duration() => {
            format!("{}m", (time.as_f64() * 24.0 * 60.0).round())
        }
        DataRef::DateTime(time) => {
            let (year, month, day, hour, minute, second, _) = time.to_ymd_hms_milli();
            let date = format!("{year:04}-{month:02}-{day:02}");
            let clock = format!("{hour:02}:{minute:02}:{second:02}");
            match time.as_f64() {
                days if days < 1.0 => clock,
                // Midnight looks like a date alone, which must not pass for a time.
                days if days.fract() == 0.0 => date,
                _ => format!("{date} {clock}"),
            }
        }
    }
}
