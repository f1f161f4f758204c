//! The one reader of CSV files, however a spreadsheet or a person saved them.

use std::fmt::Display;
use std::path::Path;

use super::role::{ROLES, Role};
use crate::model::{Legacy, Points, decode, text};
use crate::yaml::{Problem, read_bytes};

/// How far down the header is looked for, since a title and notes may stand above it.
const MAX_ROWS_ABOVE_HEADER: usize = 30;

/// A text with only its letters and digits, in lower case.
pub(super) fn squash(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

pub(super) struct Row {
    pub line: u64,
    /// The byte of the text at which it starts.
    start: usize,
    /// The cells exactly as they were saved.
    pub cells: Vec<String>,
}

impl Row {
    /// A cell without outer blanks, or what makes a spreadsheet keep it as text. Empty if absent.
    pub fn cell(&self, column: impl Into<Option<usize>>) -> &str {
        let cell = column.into().and_then(|at| self.cells.get(at)).map_or("", String::as_str);
        let cell = cell.trim_matches(|c: char| c.is_whitespace() || "\u{200b}\u{feff}".contains(c));
        let bare = cell.strip_prefix("=\"").and_then(|rest| rest.strip_suffix('"'));
        let marked = cell.strip_prefix('\'').filter(|rest| !rest.starts_with(char::is_alphabetic));
        bare.or(marked.filter(|rest| !rest.contains('\''))).unwrap_or(cell)
    }
}

pub(super) struct Sheet<'a> {
    pub name: String,
    pub header: Row,
    /// The rows below the header that are not blank.
    pub rows: Vec<Row>,
    pub delimiter: u8,
    /// It began with a byte-order mark.
    pub marked: bool,
    /// The columns that tell who a row is about, best first.
    pub ids: Vec<usize>,
    renamed: &'a [(Role, String)],
}

impl<'a> Sheet<'a> {
    pub fn read(path: &Path, renamed: &'a [(Role, String)]) -> Result<Self, Problem> {
        let name = path.display().to_string();
        let refuse = |why: &str, help: &str| Problem::error(format!("{name} {why}")).help(help);
        let bytes = read_bytes(path)?;
        let decoded = decode(&bytes, Legacy::Accepted);
        let (text, marked) = (decoded.text, decoded.has_mark);
        if text.contains('\0') || bytes.starts_with(b"PK\x03\x04") {
            return Err(refuse("is a workbook, or another binary file", "save it as CSV"));
        }
        let text = if text.contains('\n') { text } else { text.replace('\r', "\n") };
        let readings = b",;\t|".iter().rev().flat_map(|&delimiter| {
            let top = rows(&text, delimiter).take(MAX_ROWS_ABOVE_HEADER);
            let headers = top.filter(|row| !columns(row, Role::Id, renamed).is_empty());
            // A title may hold a word such as `ID`, but a header has more that are known.
            headers.map(move |row| {
                let known = ROLES.iter().map(|&(role, ..)| columns(&row, role, renamed).len());
                ((known.sum::<usize>(), row.cells.len(), std::cmp::Reverse(row.line)), delimiter)
            })
        });
        let Some(((_, _, line), delimiter)) = readings.max_by_key(|(fit, _)| *fit) else {
            let help = "head a column `id` or `email`, or name yours with `--column id=HEADER`";
            return Err(refuse("has no column of student ids", help));
        };
        let mut all = rows(&text, delimiter).skip_while(|row| row.line < line.0);
        let header = all.next().ok_or_else(|| refuse("is empty", "add a header"))?;
        let rows = all.filter(|row| row.cells != header.cells).collect();
        let ids = columns(&header, Role::Id, renamed);
        let sheet = Self { name, header, rows, delimiter, marked, ids, renamed };
        sheet.check_shape(&text).map(|()| sheet)
    }

    fn check_shape(&self, text: &str) -> Result<(), Problem> {
        // The parser lets a quote that is never closed swallow the rest of the file.
        let last = self.rows.last().unwrap_or(&self.header);
        if last.cells.iter().any(|cell| cell.contains('\n'))
            && text[last.start..].matches('"').count() % 2 == 1
        {
            return Err(self.at(last, "a quote is never closed").help("close it, or remove it"));
        }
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

    pub fn at(&self, row: &Row, what: impl Display) -> Problem {
        Problem::error(format!("{}:{}: {what}", self.name, row.line))
    }

    pub fn bad_cell(&self, row: &Row, column: usize, advice: impl Into<String>) -> Problem {
        let (cell, header) = (text::clip(row.cell(column)), self.header.cell(column));
        self.at(row, format!("`{cell}` does not fit the column `{header}`")).help(advice)
    }

    pub fn column(&self, role: Role) -> Result<Option<usize>, Problem> {
        let header = |at: usize| squash(self.header.cell(at));
        match columns(&self.header, role, self.renamed)[..] {
            [first, second, ..] if header(first) == header(second) => Err(self
                .at(&self.header, format!("two columns are headed `{}`", self.header.cell(first)))
                .help("remove one")),
            ref found => Ok(found.first().copied()),
        }
    }

    /// Every column that could have this role, best first.
    pub fn candidates(&self, role: Role) -> Vec<usize> {
        columns(&self.header, role, self.renamed)
    }

    /// Whether any column has this header, which is given as [`squash`] gives it.
    pub fn has_header(&self, name: &str) -> bool {
        self.header.cells.iter().any(|header| squash(header) == name)
    }

    /// Refuses a column with anything in it that is not `used`, and whose header `is_suspect`.
    /// `roles` are what it may have been meant for.
    pub fn refuse_unused(
        &self,
        used: &[usize],
        is_suspect: impl Fn(&str) -> bool,
        roles: &[Role],
    ) -> Result<(), Problem> {
        let is_filled = |at: usize| self.rows.iter().any(|row| !row.cell(at).is_empty());
        let is_ignored = |&at: &usize| {
            !used.contains(&at) && is_suspect(&squash(self.header.cell(at))) && is_filled(at)
        };
        let Some(at) = (0..self.header.cells.len()).find(is_ignored) else { return Ok(()) };
        let header = self.header.cell(at);
        let any = text::either(roles.iter().map(|role| format!("`{role}`")));
        let advice = text::nearest(header, roles.iter().map(Role::to_string));
        let advice = advice.unwrap_or_else(|| format!("head it {any}."));
        let problem = self.at(&self.header, format!("the column `{header}` would be ignored"));
        Err(problem.help(format!("{advice} If it is for nothing, remove it.")))
    }

    /// The column of a role, or else `other`. It is an error if there is neither.
    pub fn required(&self, role: Role, other: Option<usize>) -> Result<usize, Problem> {
        self.column(role)?.or(other).ok_or_else(|| {
            self.at(&self.header, format!("there is no column `{role}`"))
                .help(format!("add it, or name yours with `--column {role}=HEADER`"))
        })
    }

    /// The header that a flag gave this role.
    pub fn renamed(&self, role: Role) -> Option<&str> {
        self.renamed.iter().rfind(|(named, _)| *named == role).map(|(_, header)| &**header)
    }

    /// All that a row's student is known by, best first.
    pub fn keys<'r>(&self, row: &'r Row) -> Vec<&'r str> {
        self.ids.iter().map(|&at| whole_id(row.cell(at))).filter(|key| !key.is_empty()).collect()
    }
}

/// An id without the `.0` that a spreadsheet or a script puts after a number.
pub(super) fn whole_id(cell: &str) -> &str {
    match cell.split_once(['.', ',']) {
        Some((digits, "0" | "00")) if is_number(digits) => digits,
        _ => cell,
    }
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn columns(header: &Row, role: Role, renamed: &[(Role, String)]) -> Vec<usize> {
    let headed = |name: &str| -> Vec<usize> {
        (0..header.cells.len()).filter(|&at| squash(&header.cells[at]) == name).collect()
    };
    let own = renamed.iter().filter(|(named, _)| *named == role);
    let own: Vec<usize> = own.flat_map(|(_, name)| headed(&squash(name))).collect();
    let usual = ROLES.iter().filter(|(known, ..)| *known == role).flat_map(|(.., names)| *names);
    if own.is_empty() { usual.flat_map(|name| headed(name)).collect() } else { own }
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
    // A table that was pasted from a page may still have its code fence.
    rows.filter(|row| row.cells.iter().any(|cell| !matches!(cell.trim(), "" | "```")))
}

/// Reads a number with a decimal point or comma, and any way of writing a minus.
pub(super) fn number(cell: &str) -> Result<Points, String> {
    let cell = cell.replace(['−', '–'], "-").replace(char::is_whitespace, "");
    let bracketed = cell.strip_prefix('(').and_then(|rest| rest.strip_suffix(')'));
    let negative = bracketed.or(cell.strip_prefix('-')).or(cell.strip_suffix('-'));
    let size = negative.unwrap_or(cell.trim_start_matches('+'));
    if let Some((whole, part)) = size.split_once(',')
        && part.len() == 3
        && !matches!(whole, "" | "0")
    {
        return Err(format!("it could be {whole}.{part} or {whole}{part}: write one of those"));
    }
    let mut size = size.replace(',', ".");
    if size.contains(['e', 'E']) {
        size = size.parse::<f64>().map_or(size, |value| value.to_string());
    }
    let points: Points = size.parse().map_err(|_| "write a number, like `-2.5`")?;
    Ok(if negative.is_some() { -points } else { points })
}

pub(super) fn yes_or_no(cell: &str) -> Result<bool, String> {
    match &*squash(cell) {
        "yes" | "y" | "true" | "x" | "1" => Ok(true),
        "no" | "n" | "false" | "0" => Ok(false),
        _ if cell.is_empty() => Ok(false),
        _ => Err("write `yes`, or leave it empty".into()),
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::samples::seeded;

    #[test]
    fn a_number_has_one_meaning_or_is_refused() {
        for cell in ["-2.5", "-2,5", "−2,50", "(2.5)", "- 2.5", "2.5-", "-2,50E+00"] {
            assert_eq!(number(cell), Points::signed("-2.5"), "{cell}");
        }
        assert_eq!(number("+0,125"), Points::signed("0.125"));
        for cell in ["1,000", "5%", "--5", "1.000,5", "five", ""] {
            assert!(number(cell).is_err(), "{cell}");
        }
    }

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
