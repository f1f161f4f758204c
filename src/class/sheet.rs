//! The one reader of CSV files and workbooks, however a spreadsheet or a person saved them.

use std::cmp::Reverse;
use std::fmt::Display;
use std::path::Path;

use super::role::{ROLES, Renamed, Role};
use super::workbook;
use crate::model::{Legacy, Points, decode, text};
use crate::yaml::{Problem, read_bytes};

/// How far down the header is looked for, since a title and notes may stand above it.
const MAX_ROWS_ABOVE_HEADER: usize = 30;
const SAVE_AGAIN: &str = "save it as .xlsx with no password, or as CSV";

/// A text with only its letters and digits, in lower case.
pub(super) fn squash(text: &str) -> String {
    text.chars().filter(|c| c.is_alphanumeric()).flat_map(char::to_lowercase).collect()
}

#[derive(Clone)]
pub(super) struct Row {
    pub line: u64,
    /// The byte of the text at which it starts.
    start: usize,
    /// The cells exactly as they were saved.
    pub cells: Vec<String>,
}

impl Row {
    /// Whether it holds anything. A table that was pasted from a page may still have its code fence.
    fn is_filled(&self) -> bool {
        self.cells.iter().any(|cell| !matches!(cell.trim(), "" | "```"))
    }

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
    /// It is an export of Brightspace's, whose ids start with `#`.
    pub is_brightspaces: bool,
    renamed: &'a Renamed,
}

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

    pub fn at(&self, row: &Row, what: impl Display) -> Problem {
        Problem::error(format!("{}:{}: {what}", self.name, row.line))
    }

    pub fn bad_cell(&self, row: &Row, column: usize, advice: impl Into<String>) -> Problem {
        let (cell, header) = (text::clip(row.cell(column)), self.header.cell(column));
        self.at(row, format!("`{cell}` does not fit the column `{header}`")).help(advice)
    }

    pub fn column(&self, role: Role) -> Result<Option<usize>, Problem> {
        self.best_of(&self.candidates(role))
    }

    /// The column with this very header, which is given as [`squash`] gives it.
    pub fn headed(&self, name: &str) -> Result<Option<usize>, Problem> {
        self.best_of(&headed(&self.header, name))
    }

    fn best_of(&self, columns: &[usize]) -> Result<Option<usize>, Problem> {
        let header = |at: usize| squash(self.header.cell(at));
        match *columns {
            [first, second, ..] if header(first) == header(second) => Err(self
                .at(&self.header, format!("two columns are headed `{}`", self.header.cell(first)))
                .help("remove one")),
            _ => Ok(columns.first().copied()),
        }
    }

    /// Every column that could have this role, best first.
    pub fn candidates(&self, role: Role) -> Vec<usize> {
        columns(&self.header, role, self.renamed)
    }

    /// Whether any column has this header, which is given as [`squash`] gives it.
    pub fn has_header(&self, name: &str) -> bool {
        !headed(&self.header, name).is_empty()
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

    /// The header that a flag gave to a role, or to a question of a quiz.
    pub fn renamed(&self, role: impl Display) -> Option<&str> {
        let role = role.to_string();
        self.renamed.iter().rfind(|(named, _)| *named == role).map(|(_, header)| &**header)
    }

    /// All that a row's student is known by, best first.
    pub fn keys<'r>(&self, row: &'r Row) -> Vec<&'r str> {
        let bare =
            |cell: &'r str| cell.strip_prefix('#').filter(|_| self.is_brightspaces).unwrap_or(cell);
        self.ids
            .iter()
            .map(|&at| whole_id(bare(row.cell(at))))
            .filter(|key| !key.is_empty())
            .collect()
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

fn headed(header: &Row, name: &str) -> Vec<usize> {
    (0..header.cells.len()).filter(|&at| squash(&header.cells[at]) == name).collect()
}

/// The columns that `--column` gives to a role.
fn chosen(header: &Row, role: Role, renamed: &Renamed) -> Vec<usize> {
    let own = renamed.iter().filter(|(named, _)| *named == role.to_string());
    own.flat_map(|(_, name)| headed(header, &squash(name))).collect()
}

fn columns(header: &Row, role: Role, renamed: &Renamed) -> Vec<usize> {
    let own = chosen(header, role, renamed);
    let usual = ROLES.iter().filter(|(known, ..)| *known == role).flat_map(|(.., names)| *names);
    if own.is_empty() { usual.flat_map(|name| headed(header, name)).collect() } else { own }
}

/// An address serves as an id too, unless `--column` has chosen the ids and not the addresses.
fn id_columns(header: &Row, renamed: &Renamed) -> Vec<usize> {
    let addresses = if chosen(header, Role::Id, renamed).is_empty() { columns } else { chosen };
    [columns(header, Role::Id, renamed), addresses(header, Role::Email, renamed)].concat()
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
