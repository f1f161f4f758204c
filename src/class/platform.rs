//! Tells whose gradebook a sheet is, and where it has the assignment and its maximum.

use serde::{Deserialize, Deserializer, Serialize};

use super::people::{is_worksheet, participant_number};
use super::role::Role;
use super::sheet::{Sheet, is_number, squash};
use crate::model::text;
use crate::yaml::Problem;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Platform {
    Moodle,
    /// It heads a column `Title (4321)`.
    Canvas,
    /// `Title [Total Pts: 100 Score] |4321`.
    Blackboard,
    /// `Title Points Grade <Numeric MaxPoints:100>`.
    Brightspace,
}

/// What stands before and after the last `words` of a header, in whatever letter case it has them.
fn split_at<'h>(header: &'h str, words: &str) -> Option<(&'h str, &'h str)> {
    let at = header.to_ascii_lowercase().rfind(words)?;
    Some((&header[..at], &header[at + words.len()..]))
}

impl Platform {
    /// Format version 1 stored only whether it was Moodle, and knew no other but Canvas.
    pub(super) fn stored<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        match serde_json::Value::deserialize(from)? {
            serde_json::Value::Bool(true) => Ok(Self::Moodle),
            serde_json::Value::Bool(false) => Ok(Self::Canvas),
            name => Self::deserialize(name).map_err(serde::de::Error::custom),
        }
    }

    pub(super) fn of(sheet: &Sheet<'_>) -> Result<Self, Problem> {
        let has_column_of =
            |it: Self| sheet.header.cells.iter().any(|header| it.title(header).is_some());
        if is_worksheet(sheet, true) {
            Ok(Self::Moodle)
        } else if sheet.has_header("endoflineindicator") {
            Ok(Self::Brightspace)
        } else if sheet.has_header("username") && has_column_of(Self::Blackboard) {
            Ok(Self::Blackboard)
        } else if sheet.has_header("section") {
            Ok(Self::Canvas)
        } else {
            let help = "use the platform's own export: Moodle's has ids like `Participant 7`, Canvas's \
                        a `Section` column, Blackboard's a `Username` column, and Brightspace's an \
                        `End-of-Line Indicator`; any other list is a `--roster`";
            let id = sheet.ids[0];
            let odd = sheet.rows.iter().find(|row| participant_number(row.cell(id)).is_none());
            let unknown = "this is no worksheet or gradebook that referee knows";
            let whole = || sheet.at(&sheet.header, unknown).help(help);
            Err(odd.map_or_else(whole, |row| sheet.bad_cell(row, id, help)))
        }
    }

    /// The title in a header, if that is an assignment's.
    fn title(self, header: &str) -> Option<&str> {
        let (title, number) = match self {
            Self::Moodle => return None,
            Self::Brightspace => return Some(split_at(header, " points grade")?.0),
            Self::Canvas => header.trim().strip_suffix(')')?.rsplit_once('(')?,
            Self::Blackboard => {
                let (title, number) = header.rsplit_once('|')?;
                (title.rsplit_once('[').map_or(title, |(title, _)| title), number)
            }
        };
        is_number(number.trim()).then_some(title)
    }

    /// The column for the marks of the assignment with this name.
    pub(super) fn column(self, sheet: &Sheet<'_>, name: &str) -> Result<usize, Problem> {
        if self == Self::Moodle {
            return sheet.required(Role::Grade, None);
        }
        let (wanted, header) =
            (sheet.renamed(Role::Grade).unwrap_or(name), |at| sheet.header.cell(at));
        let all = 0..sheet.header.cells.len();
        let fits = |&at: &usize| {
            self.title(header(at))
                .into_iter()
                .chain([header(at)])
                .any(|it| squash(it) == squash(wanted))
        };
        let [only] = Vec::from_iter(all.clone().filter(fits))[..] else {
            let known = all.filter(|&at| self.title(header(at)).is_some());
            let known = Vec::from_iter(known.map(|at| format!("`{}`", header(at))));
            let known = if known.is_empty() { "one".into() } else { text::either(known) };
            let problem = sheet.at(&sheet.header, format!("no one column is for `{wanted}`"));
            return Err(problem.help(format!("choose {known} with `--column grade=HEADER`")));
        };
        let is_shown_as = |kind: &&str| split_at(header(only), &format!(" {kind}]")).is_some();
        match ["percentage", "letter"].into_iter().find(is_shown_as) {
            Some(kind) if self == Self::Blackboard => Err(sheet
                .at(
                    &sheet.header,
                    format!("the column for `{wanted}` is a {kind}, and marks are points"),
                )
                .help("set its primary display to Score in Blackboard, and download it again")),
            _ => Ok(only),
        }
    }

    /// The text of what the column `grade` is marked out of. `max` is Moodle's column for that.
    pub(super) fn maximum<'s>(
        self,
        sheet: &'s Sheet<'_>,
        grade: usize,
        max: Option<usize>,
    ) -> Option<&'s str> {
        let after = |label: &str| {
            let (_, rest) = split_at(sheet.header.cell(grade), label)?;
            rest.split([' ', ']', '>']).find(|word| word.starts_with(|c: char| c.is_ascii_digit()))
        };
        match self {
            Self::Moodle => sheet.rows.first().map(|row| row.cell(max)),
            Self::Canvas => {
                let is_points = |cell: &String| squash(cell) == "pointspossible";
                sheet
                    .rows
                    .iter()
                    .find(|row| row.cells.iter().any(is_points))
                    .map(|row| row.cell(grade))
            }
            Self::Blackboard => after("total pts:"),
            Self::Brightspace => after("maxpoints:"),
        }
    }
}
