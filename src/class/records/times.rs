//! Reads when work came in and who has more time: from Moodle's worksheet, `--times` and
//! `--extensions`.

use std::collections::HashMap;

use super::rows::{IdsBy, Lines, Records, check_named};
use crate::assignment::Due;
use crate::class::cohort::Student;
use crate::class::dates::Calendar;
use crate::class::role::Role;
use crate::class::sheet::{self, Sheet, squash};
use crate::grading::Extension;
use crate::yaml::Problem;

/// What stands before the date of an extension in Moodle's `Status` column.
const EXTENDED: &str = "extension granted until:";
/// How many days from the nearest submission a deadline may plausibly be.
const FAR_DAYS: i64 = 60;

/// Reads a new deadline, or a length of time.
pub(super) fn extension(cell: &str, calendar: &Calendar) -> Result<Extension, String> {
    if cell.contains([':', '-', '/']) {
        calendar.zoned(cell).map(|until| Extension::Until(Due::at(until)))
    } else {
        cell.to_lowercase().parse().map(Extension::By)
    }
}

impl Records<'_> {
    fn calendar_for(&self, sheet: &Sheet<'_>, column: usize) -> Calendar {
        self.calendar.for_column(sheet.rows.iter().map(|row| row.cell(column)))
    }

    /// Tells of a deadline that is far from every submission, as one with the wrong year is.
    pub(super) fn question_the_deadline(&mut self) {
        let all = self.cohort.students.iter().map(|it| &it.circumstances);
        let gaps = all.filter_map(|it| Some((it.due_in_force(self.assignment)?, it.submitted_at?)));
        let days =
            gaps.map(|(due, at)| due.at.timestamp().duration_since(at).as_hours().abs() / 24);
        if let Some(days) = days.min().filter(|&days| days > FAR_DAYS) {
            let line = format!("no work was handed in within {days} days of it");
            self.cohort.notices.add("Is the deadline right?", line);
        }
    }

    /// Notes the drafts, since Moodle's download includes work that was never submitted.
    pub(super) fn drafts(&mut self, sheet: &Sheet<'_>) -> Result<(), Problem> {
        let status = sheet.column(Role::Status)?;
        for student in self.cohort.students.iter_mut().filter(|it| it.hand_in.is_some()) {
            let prose = student.row.gradebook_row.map_or("", |at| sheet.rows[at].cell(status));
            if prose.to_lowercase().starts_with("draft") {
                student.row.notes.push("a draft that was not submitted, says Moodle".into());
                self.cohort.notices.add("Draft, not submitted", student.row.title());
            }
        }
        Ok(())
    }

    /// Reads Moodle's times. A row's extension counts, or else its due date, which overrides set.
    pub(super) fn worksheet(&mut self, sheet: &Sheet<'_>) -> Result<(), Problem> {
        let (handed_in, status) = (sheet.column(Role::SubmittedAt)?, sheet.column(Role::Status)?);
        let own_due = sheet.column(Role::DueDate)?;
        let cells = sheet.rows.iter().flat_map(|row| [row.cell(handed_in), row.cell(own_due)]);
        let calendar = self.calendar.for_column(cells);
        for at in 0..self.cohort.students.len() {
            let Student { row: own, circumstances, .. } = &mut self.cohort.students[at];
            let Some(row) = own.gradebook_row.map(|at| &sheet.rows[at]) else { continue };
            let time = |column: Option<usize>, text: &str| match (column, text) {
                (None, _) | (_, "" | "-") => Ok(None),
                (Some(at), _) => {
                    calendar.zoned(text).map(Some).map_err(|why| sheet.bad_cell(row, at, why))
                }
            };
            let common = circumstances.due_in_force(self.assignment).cloned();
            let mut read = || {
                let at = time(handed_in, row.cell(handed_in))?.map(|it| it.timestamp());
                circumstances.submitted_at = at.or(circumstances.submitted_at);
                let prose = row.cell(status).to_lowercase();
                let extended =
                    prose.split_once(EXTENDED).and_then(|(_, rest)| rest.split(" - ").next());
                let until = match extended {
                    Some(text) => time(status, text.trim())?,
                    None => time(own_due, row.cell(own_due))?,
                };
                // The assignment's own deadline may have been put later than Moodle's.
                let is_later =
                    |own: &Due| common.as_ref().is_none_or(|common| common.is_before(own));
                circumstances.extension = until.map(Due::at).filter(is_later).map(Extension::Until);
                Ok(())
            };
            let result = read();
            self.note(result);
        }
        Ok(())
    }

    /// Reads `--times`. Of a student's rows the latest counts: that is the work in the download.
    pub(super) fn times(&mut self, sheet: &Sheet<'_>) -> Result<(), Problem> {
        let (date, check) = (sheet.column(Role::Date)?, sheet.column(Role::Check)?);
        let column = sheet.required(Role::SubmittedAt, date)?;
        let date = date.filter(|&date| date != column);
        let used: Vec<usize> = check.into_iter().chain([column]).collect();
        sheet.refuse_unused(&used, |header| header.starts_with("check"), &[Role::Check])?;
        let calendar = self.calendar_for(sheet, date.unwrap_or(column));
        let (assignment, mut latest) = (self.assignment, HashMap::new());
        self.each_row(&sheet.rows, sheet, IdsBy::Platform, |row, student, _| {
            let cell = format!("{} {}", row.cell(date), row.cell(column));
            if matches!(cell.trim(), "" | "-") {
                return Ok(());
            }
            let at =
                calendar.moment(cell.trim()).map_err(|why| sheet.bad_cell(row, column, why))?;
            let name = check_named(assignment, row.cell(check));
            let known = latest.entry((student.row.folder.clone(), name.clone())).or_insert(at);
            *known = at.max(*known);
            match row.cell(check) {
                "" => student.circumstances.submitted_at = Some(*known),
                _ => student.circumstances.check_times.push((name, *known)),
            }
            Ok(())
        });
        Ok(())
    }

    pub(super) fn extensions(&mut self, sheet: &Sheet<'_>) -> Result<(), Problem> {
        let days = sheet.column(Role::Days)?;
        let best = sheet.required(Role::Extension, days)?;
        // `due` may be the new deadline or the old one, so a flag or the plain word must decide.
        let mut columns = [sheet.candidates(Role::Extension), Vec::from_iter(days)].concat();
        match (sheet.renamed(Role::Extension), sheet.renamed(Role::Days)) {
            (Some(_), None) => columns = vec![best],
            (None, Some(_)) => columns = Vec::from_iter(days),
            _ if squash(sheet.header.cell(best)) == "extension" => {
                columns.retain(|&at| at == best || Some(at) == days);
            }
            _ => {}
        }
        let (calendar, mut lines) = (self.calendar_for(sheet, best), Lines::default());
        self.each_row(&sheet.rows, sheet, IdsBy::Platform, |row, student, _| {
            let mut filled = columns.iter().copied().filter(|&at| !row.cell(at).is_empty());
            let column = filled.next().unwrap_or(columns[0]);
            if let Some(other) = filled.next() {
                let flag = |at| {
                    let role = if Some(at) == days { Role::Days } else { Role::Extension };
                    format!("`--column '{role}={}'`", sheet.header.cell(at))
                };
                let [first, second] = [column, other].map(|at| sheet.header.cell(at));
                let problem =
                    sheet.at(row, format!("which is the extension, `{first}` or `{second}`?"));
                let help = format!("choose with {} or {}", flag(column), flag(other));
                return Err(problem.help(help));
            }
            let extension = match row.cell(column) {
                "" => return Ok(()),
                cell if Some(column) == days => sheet::number(cell)
                    .and_then(|count| format!("{count}d").parse().map(Extension::By))
                    .map_err(|_| "write a whole number of days".into()),
                cell => extension(cell, &calendar),
            };
            student.circumstances.extension =
                Some(extension.map_err(|why| sheet.bad_cell(row, column, why))?);
            lines.once(student.row.title(), sheet, row)
        });
        Ok(())
    }
}
