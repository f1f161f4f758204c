//! A sheet's rows, and which of its columns has each role.

use std::fmt::Display;

use super::cell::{squash, whole_id};
use crate::class::role::{ROLES, Renamed, Role};
use crate::model::text;
use crate::yaml::Problem;

#[derive(Clone)]
pub(in crate::class) struct Row {
    pub line: u64,
    /// The byte of the text at which it starts.
    pub(super) start: usize,
    /// The cells exactly as they were saved.
    pub cells: Vec<String>,
}

impl Row {
    /// Whether it holds anything. A table that was pasted from a page may still have its code fence.
    pub(super) fn is_filled(&self) -> bool {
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

pub(in crate::class) struct Sheet<'a> {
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
    pub(super) renamed: &'a Renamed,
}

impl Sheet<'_> {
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

fn headed(header: &Row, name: &str) -> Vec<usize> {
    (0..header.cells.len()).filter(|&at| squash(&header.cells[at]) == name).collect()
}

/// The columns that `--column` gives to a role.
fn chosen(header: &Row, role: Role, renamed: &Renamed) -> Vec<usize> {
    let own = renamed.iter().filter(|(named, _)| *named == role.to_string());
    own.flat_map(|(_, name)| headed(header, &squash(name))).collect()
}

pub(super) fn columns(header: &Row, role: Role, renamed: &Renamed) -> Vec<usize> {
    let own = chosen(header, role, renamed);
    let usual = ROLES.iter().filter(|(known, ..)| *known == role).flat_map(|(.., names)| *names);
    if own.is_empty() { usual.flat_map(|name| headed(header, name)).collect() } else { own }
}

/// An address serves as an id too, unless `--column` has chosen the ids and not the addresses.
pub(super) fn id_columns(header: &Row, renamed: &Renamed) -> Vec<usize> {
    let addresses = if chosen(header, Role::Id, renamed).is_empty() { columns } else { chosen };
    [columns(header, Role::Id, renamed), addresses(header, Role::Email, renamed)].concat()
}
