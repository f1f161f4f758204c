//! Reads a CSV file or a workbook, however a spreadsheet or a person saved it.

use std::cmp::Reverse;
use std::path::Path;

use super::cell::squash;
use super::table::{Row, Sheet, columns, id_columns};
use super::workbook;
use crate::class::role::{ROLES, Renamed};
use crate::model::{Legacy, decode};
use crate::yaml::{Problem, read_bytes};

/// How far down the header is looked for, since a title and notes may stand above it.
const MAX_ROWS_ABOVE_HEADER: usize = 30;
const SAVE_AGAIN: &str = "save it as .xlsx with no password, or as CSV";

/// How well a row fits as the header. The greatest is the best.
type Fit = (usize, usize, Reverse<u64>);

/// The best header among the first rows. A title may hold a word such as `ID`, but a header has
/// more that are known.
fn best_header(rows: impl Iterator<Item = Row>, renamed: &Renamed) -> Option<Fit> {
    let headers =
        rows.take(MAX_ROWS_ABOVE_HEADER).filter(|row| !id_columns(row, renamed).is_empty());
    let fit = |row: Row| {
        let known = ROLES.iter().map(|&(role, ..)| columns(&row, role, renamed).len());
        (known.sum(), row.cells.len(), Reverse(row.line))
    };
    headers.map(fit).max()
}

fn without_ids(name: &str) -> Problem {
    Problem::error(format!("{name} has no column of student ids"))
        .help("head a column `id` or `email`, or name yours with `--column id=HEADER`")
}

impl<'a> Sheet<'a> {
    pub fn read(path: &Path, renamed: &'a Renamed) -> Result<Self, Problem> {
        let (name, bytes) = (path.display().to_string(), read_bytes(path)?);
        let is_workbook = bytes.starts_with(b"PK\x03\x04");
        let read = if is_workbook { Self::of_workbook } else { Self::of_text };
        let sheet = read(&name, &bytes, renamed)?;
        sheet.check_width().map(|()| sheet)
    }

    fn of_text(name: &str, bytes: &[u8], renamed: &'a Renamed) -> Result<Self, Problem> {
        let decoded = decode(bytes, Legacy::Accepted);
        let (text, marked) = (decoded.text, decoded.has_mark);
        if text.contains('\0') {
            let problem = Problem::error(format!("{name} is neither text nor an .xlsx workbook"));
            return Err(problem.help(SAVE_AGAIN));
        }
        let text = if text.contains('\n') { text } else { text.replace('\r', "\n") };
        let reading = |&delimiter| Some((best_header(rows(&text, delimiter), renamed)?, delimiter));
        let best = b",;\t|".iter().rev().filter_map(reading).max_by_key(|(fit, _)| *fit);
        let (fit, delimiter) = best.ok_or_else(|| without_ids(name))?;
        let sheet =
            Self { delimiter, marked, ..Self::below(fit, rows(&text, delimiter), name, renamed)? };
        // The parser lets a quote that is never closed swallow the rest of the file.
        let last = sheet.rows.last().unwrap_or(&sheet.header);
        if last.cells.iter().any(|cell| cell.contains('\n'))
            && text[last.start..].matches('"').count() % 2 == 1
        {
            return Err(sheet.at(last, "a quote is never closed").help("close it, or remove it"));
        }
        Ok(sheet)
    }

    fn of_workbook(name: &str, bytes: &[u8], renamed: &'a Renamed) -> Result<Self, Problem> {
        let tabs = workbook::tabs(bytes).map_err(|why| {
            Problem::error(format!("{name} cannot be read as an .xlsx workbook: {why}"))
                .help(SAVE_AGAIN)
        })?;
        let mut with_ids = tabs.into_iter().filter_map(|tab| {
            let all = tab.rows.into_iter().map(|(line, cells)| Row { line, start: 0, cells });
            let all = Vec::from_iter(all.filter(Row::is_filled));
            Some((best_header(all.iter().cloned(), renamed)?, all, tab.name))
        });
        let (fit, rows, tab) = with_ids.next().ok_or_else(|| without_ids(name))?;
        if let Some((.., other)) = with_ids.next() {
            let title = format!("{name} has students in two tabs, `{tab}` and `{other}`");
            return Err(Problem::error(title).help("hide or remove the one that is not to be read"));
        }
        let mut sheet = Self::below(fit, rows.into_iter(), name, renamed)?;
        let width = sheet.header.cells.len();
        for row in &mut sheet.rows {
            row.cells.resize(row.cells.len().max(width), String::new());
        }
        Ok(sheet)
    }

    /// The sheet that starts at the header which has this `fit`.
    fn below(
        fit: Fit,
        rows: impl Iterator<Item = Row>,
        name: &str,
        renamed: &'a Renamed,
    ) -> Result<Self, Problem> {
        let (_, _, Reverse(line)) = fit;
        let mut all = rows.skip_while(|row| row.line < line);
        let header = all.next().ok_or_else(|| without_ids(name))?;
        let rows = all.filter(|row| row.cells != header.cells).collect();
        let (name, ids) = (name.into(), id_columns(&header, renamed));
        let is_its_own =
            |it: &String| ["orgdefinedid", "endoflineindicator"].contains(&&*squash(it));
        let is_brightspaces = header.cells.iter().any(is_its_own);
        Ok(Self {
            name,
            header,
            rows,
            delimiter: b',',
            marked: false,
            ids,
            is_brightspaces,
            renamed,
        })
    }

    fn check_width(&self) -> Result<(), Problem> {
        let is_filled = |row: &Row, at: usize| !row.cell(at).is_empty();
        let width = (0..self.header.cells.len()).rfind(|&at| is_filled(&self.header, at));
        let beyond = |row: &Row| width.map_or(0, |last| last + 1)..row.cells.len();
        match self.rows.iter().find(|row| beyond(row).any(|at| is_filled(row, at))) {
            Some(row) => Err(self
                .at(row, "this row has more cells than the header")
                .help("put quotes round a cell that holds the separator, or head its column")),
            None => Ok(()),
        }
    }
}

fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(delimiter);
    // The parser counts a record from the end of the one before, so blank lines are counted here.
    let (mut counted, mut line) = (0, 1);
    let records = builder.from_reader(text.as_bytes()).into_records().flatten();
    let rows = records.map(move |record| {
        let after = record.position().map_or(counted, |at| at.byte() as usize);
        let start = text.len() - text[after..].trim_start_matches(['\r', '\n']).len();
        // A lone `\r` ends a row too, and no two rows may share a line.
        let passed = &text[counted..start];
        line += passed.matches(if passed.contains('\n') { '\n' } else { '\r' }).count() as u64;
        counted = start;
        Row { line, start, cells: record.iter().map(String::from).collect() }
    });
    rows.filter(Row::is_filled)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::class::sheet::number;
    use crate::model::samples::seeded;

    #[test]
    fn rows_know_their_lines() {
        let lines = |text| Vec::from_iter(rows(text, b',').map(|row| row.line));
        assert_eq!(lines("a\r\n\r\n\"é\n\"\r\n,\nb"), [1, 3, 6]);
        assert_eq!(lines("a\rb\n\rc\r\rd"), [1, 2, 3, 5]);
    }

    /// What a CSV reader treats specially, and bytes that are wrong in any encoding.
    #[rustfmt::skip]
    const PIECES: [&[u8]; 20] = [
        b"id", b"id,name\n", b"email", b",", b";", b"\t", b"\n", b"\r", b"\r\n", b"\"", b"'", b"=\"",
        b"7.0", b"(1,5e3)", b"\xef\xbb\xbf", b"\xff\xfe", b"\xc3\xa9", b"\xc3", b"\0", b" ",
    ];

    proptest! {
        #![proptest_config(ProptestConfig { cases: 200, ..seeded(1) })]

        #[test]
        fn any_bytes_are_a_sheet_or_a_problem(pieces in prop::collection::vec(prop::sample::select(&PIECES[..]), 0..14)) {
            let file = tempfile::NamedTempFile::new().unwrap();
            std::fs::write(&file, pieces.concat()).unwrap();
            if let Ok(sheet) = Sheet::read(file.path(), &[]) {
                prop_assert!(!sheet.ids.is_empty());
                for row in &sheet.rows {
                    prop_assert!(row.line > sheet.header.line);
                    let _ = (sheet.keys(row), number(row.cell(0)));
                }
            }
        }
    }
}
