//! The columns of the adjustments. A marking sheet has them all, and is known by its `work`.

use std::path::Path;

use crate::class::digest::Digest;
use crate::class::people::loose;
use crate::class::role::{Renamed, Role};
use crate::class::sheet::{Row, Sheet, number, squash};
use crate::model::Points;
use crate::yaml::Problem;

#[rustfmt::skip]
pub(super) const HEADER: [&str; 14] = [
    "id", "name", "check", "item", "task", "out_of", "points", "reason", "comment", "reviewed",
    "score", "extension", "submitted_at", "work",
];

/// What stands under `work` for this version of a student's work, or for none. It starts with a
/// letter, so that no spreadsheet takes it for a number.
pub(in crate::class) fn stamp_of(version: Option<&str>) -> String {
    version.map_or("none".into(), |it| format!("w{}", &Digest::default().with(it).finish()[..8]))
}

pub(in crate::class) struct Columns {
    pub check: Option<usize>,
    pub item: Option<usize>,
    pub out_of: Option<usize>,
    pub points: Option<usize>,
    pub reason: Option<usize>,
    pub comment: Option<usize>,
    pub reviewed: Option<usize>,
    pub score: Option<usize>,
    pub extension: Option<usize>,
    pub submitted_at: Option<usize>,
    pub work: Option<usize>,
}

impl Columns {
    /// Finds them, and refuses any other column that holds something.
    pub fn of(sheet: &Sheet<'_>) -> Result<Self, Problem> {
        use Role::{Check, Comment, Item, Reason, Reviewed, Score};
        let (check, points, reason) =
            (sheet.column(Check)?, sheet.column(Role::Points)?, sheet.column(Reason)?);
        // `--column` may have given one of the other headers to these.
        let free =
            |column: Option<usize>| column.filter(|_| ![check, points, reason].contains(&column));
        // Only these very headers will do: a form's `Timestamp` is no time of handing in.
        let headed = |header: &str| sheet.headed(header).map(free);
        let found = Self {
            check,
            item: free(sheet.column(Item)?),
            out_of: headed("outof")?,
            points,
            reason,
            comment: free(sheet.column(Comment)?),
            reviewed: sheet.column(Reviewed)?,
            score: free(sheet.column(Score)?),
            extension: headed("extension")?,
            submitted_at: headed("submittedat")?,
            work: headed("work")?,
        };
        if found.decisions().iter().all(Option::is_none) {
            sheet.required(Role::Points, None)?;
        }
        if points.is_some() && check.is_none() {
            sheet.required(Reason, None)?;
        }
        let whose = [Role::Name, Role::FirstName, Role::LastName, Role::Group];
        let others = [check, found.item, found.out_of, reason, found.work, headed("task")?];
        let for_staff = [headed("marker")?, headed("notes")?];
        let mut used =
            Vec::from_iter(others.into_iter().chain(for_staff).chain(found.decisions()).flatten());
        used.extend(
            whose.into_iter().flat_map(|role| sheet.candidates(role)).chain(sheet.ids.clone()),
        );
        let roles = [Check, Item, Role::Points, Reason, Comment, Reviewed, Score];
        sheet.refuse_unused(&used, |_| true, &roles).map(|()| found)
    }

    /// The columns in which something is decided. The first is about the student, not the work.
    fn decisions(&self) -> [Option<usize>; 6] {
        [self.extension, self.points, self.comment, self.reviewed, self.score, self.submitted_at]
    }

    fn has_any(row: &Row, columns: &[Option<usize>]) -> bool {
        columns.iter().any(|&column| !row.cell(column).is_empty())
    }

    pub fn is_filled(&self, row: &Row) -> bool {
        Self::has_any(row, &self.decisions()) || Self::has_any(row, &[self.reason])
    }

    pub fn is_about_the_work(&self, row: &Row) -> bool {
        Self::has_any(row, &self.decisions()[1..])
    }

    /// Whether a row gives a reason for nothing, unless it says that the work is reviewed.
    pub fn is_reason_alone(&self, row: &Row) -> bool {
        Self::has_any(row, &[self.reason])
            && !Self::has_any(row, &[self.extension, self.comment, self.score, self.submitted_at])
    }

    /// Each thing that a row decides.
    pub(super) fn decided(&self, sheet: &Sheet<'_>, row: &Row) -> Vec<Decided> {
        let id = sheet.keys(row).first().copied().map(loose);
        // A student may have several bonuses, each with its reason.
        let is_bonus = row.cell(self.check).is_empty();
        let each = |(kind, column): (usize, Option<usize>)| {
            let cell = Some(row.cell(column)).filter(|cell| !cell.is_empty())?;
            let reason = self.reason.filter(|_| is_bonus && column == self.points);
            let about = [self.check, self.item, self.work, reason].map(|at| squash(row.cell(at)));
            Some(Decided { topic: (id.clone(), about, kind), number: number(cell).ok() })
        };
        self.decisions().into_iter().enumerate().filter_map(each).collect()
    }
}

/// One decision, without what a spreadsheet changes when it saves it again.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Decided {
    /// The student, what of theirs it is about, and which of the columns of decisions it is in.
    pub topic: (Option<String>, [String; 4], usize),
    number: Option<Points>,
}

/// Reads a sheet of adjustments. `--column` is for other sheets than those that referee wrote.
pub(in crate::class) fn read<'a>(path: &Path, renamed: &'a Renamed) -> Result<Sheet<'a>, Problem> {
    match Sheet::read(path, &[]) {
        Ok(sheet) if sheet.has_header("work") => Ok(sheet),
        as_written if renamed.is_empty() => as_written,
        _ => Sheet::read(path, renamed),
    }
}
