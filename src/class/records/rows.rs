//! Gives each row of a sheet to its student, and collects the slips.

use std::collections::HashMap;

use crate::assignment::Assignment;
use crate::class::Cohort;
use crate::class::cohort::Student;
use crate::class::dates::Calendar;
use crate::class::listing::Contents;
use crate::class::sheet::{Row, Sheet, squash};
use crate::model::text;
use crate::yaml::{Problem, Problems};

/// How many rows' problems are told, since one cause often spoils every row.
const MAX_PROBLEMS: usize = 5;

pub(super) struct Records<'a> {
    pub cohort: &'a mut Cohort,
    pub assignment: &'a Assignment,
    pub calendar: Calendar,
    pub problems: Problems,
}

/// Who wrote a sheet's ids.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum IdsBy {
    /// Exports hold other people too, who are only listed.
    Platform,
    /// An unknown id is a slip.
    Staff,
    /// They are those of `grades.csv`, even where another student has one as a second id.
    Referee,
}

/// The sheet and the line of each row so far, by what it is about.
#[derive(Default)]
pub(super) struct Lines(HashMap<String, (String, u64)>);

impl Lines {
    /// Refuses a row about something that an earlier row was about.
    pub fn once(&mut self, what: String, sheet: &Sheet<'_>, row: &Row) -> Result<(), Problem> {
        let earlier = self.0.insert(what.clone(), (sheet.name.clone(), row.line));
        let Some((name, line)) = earlier else { return Ok(()) };
        let place = if name == sheet.name { String::new() } else { format!(" of {name}") };
        let problem = sheet.at(row, format!("{what} is also on line {line}{place}"));
        let help = if name == sheet.name {
            ""
        } else {
            "; if one sheet is an old copy, empty all its rows"
        };
        Err(problem.help(format!("keep one of the rows{help}")))
    }

    pub fn has(&self, what: &str) -> bool {
        self.0.contains_key(what)
    }

    /// As [`Self::once`], but only if the earlier row is in another sheet.
    pub fn in_one_sheet(
        &mut self,
        what: String,
        sheet: &Sheet<'_>,
        row: &Row,
    ) -> Result<(), Problem> {
        if self.0.get(&what).is_some_and(|(name, _)| *name == sheet.name) {
            return Ok(());
        }
        self.once(what, sheet, row)
    }
}

/// The known name that a sheet means, in any letter case and spacing, or else `name` itself.
pub(super) fn meant<'a>(
    name: &'a str,
    mut known: impl Iterator<Item = &'a str> + Clone,
) -> &'a str {
    let exact = known.clone().find(|own| *own == name);
    exact.or_else(|| known.find(|own| squash(own) == squash(name))).unwrap_or(name)
}

pub(super) fn check_named(assignment: &Assignment, name: &str) -> String {
    meant(name, assignment.checks.iter().map(|check| &*check.name)).into()
}

impl Records<'_> {
    pub fn note(&mut self, result: Result<(), Problem>) {
        if let Err(problem) = result
            && self.problems.len() < MAX_PROBLEMS
        {
            self.problems.push(problem);
        }
    }

    /// Whom a row is about: its student, or each member if its id is that of a group's submission.
    fn students_of(
        &mut self,
        sheet: &Sheet<'_>,
        row: &Row,
        ids: IdsBy,
    ) -> Result<Vec<usize>, Problem> {
        let (cohort, id) =
            (&mut *self.cohort, sheet.keys(row).first().copied().unwrap_or_default());
        let is_own = |at: &usize| ids == IdsBy::Referee && cohort.students[*at].row.id == id;
        let own = cohort.people.named(id).into_iter().find(is_own);
        if let Some(at) = own.map_or_else(|| cohort.people.of_row(sheet, row), |at| Ok(Some(at)))? {
            return Ok(vec![at]);
        }
        if let Some(group) = cohort.submissions.iter().find(|matched| matched.hand_in.id == id) {
            return Ok(group.students.clone());
        }
        let unknown = sheet.at(row, format!("no student has the id `{}`", text::clip(id)));
        if ids != IdsBy::Platform {
            return Err(unknown.help("use an id from the download or the roster"));
        }
        cohort.notices.add("Matches no student", unknown.title);
        Ok(Vec::new())
    }

    /// Gives each of these rows to those whom it is about, each with any work that they handed in.
    pub fn each_row<'r>(
        &mut self,
        rows: impl IntoIterator<Item = &'r Row>,
        sheet: &Sheet<'_>,
        ids: IdsBy,
        mut take: impl FnMut(&Row, &mut Student, Option<&Contents>) -> Result<(), Problem>,
    ) {
        for row in rows {
            let result = self.students_of(sheet, row, ids).and_then(|students| {
                students.into_iter().try_for_each(|at| {
                    // A row that does not fit is dropped, or later rows would fail too.
                    let student = &mut self.cohort.students[at];
                    let before = student.circumstances.clone();
                    let work =
                        student.hand_in.map(|own| &self.cohort.submissions[own].hand_in.contents);
                    let taken = take(row, student, work).and_then(|()| {
                        student
                            .circumstances
                            .check_against(self.assignment)
                            .map_err(|why| sheet.at(row, why))
                    });
                    taken.inspect_err(|_| student.circumstances = before)
                })
            });
            self.note(result);
        }
    }
}
