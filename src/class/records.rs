//! Times, extensions, quiz answers and staff decisions, from their sheets to each student.

use std::collections::HashMap;
use std::path::PathBuf;

use super::cohort::Student;
use super::dates::Calendar;
use super::role::Role;
use super::sheet::{self, Row, Sheet, squash};
use super::{ClassInputs, Cohort};
use crate::assignment::{Assignment, Due};
use crate::check::quiz::Question;
use crate::grading::{Circumstances, Extension, Given};
use crate::model::{Points, text};
use crate::yaml::{Problem, Problems};

/// What stands before the date of an extension in Moodle's `Status` column.
const EXTENDED: &str = "extension granted until:";
/// How many rows' problems are told, since one cause often spoils every row.
const MAX_PROBLEMS: usize = 5;

/// The line of each row so far, by what it is about.
type Lines = HashMap<String, u64>;

struct Records<'a> {
    cohort: &'a mut Cohort,
    assignment: &'a Assignment,
    calendar: Calendar,
    problems: Problems,
}

pub(super) fn apply(
    cohort: &mut Cohort,
    gradebook: Option<&Sheet<'_>>,
    inputs: &ClassInputs,
    assignment: &Assignment,
) -> Result<(), Problems> {
    let due = inputs.due();
    for student in &mut cohort.students {
        student.circumstances.due.clone_from(&due);
    }
    let is_timed = due.is_some()
        || assignment.deadline.due.is_some()
        || assignment.checks.iter().any(|check| check.due.is_some());
    let mut records =
        Records { cohort, assignment, calendar: inputs.calendar(), problems: Problems::default() };
    if let Some(sheet) = gradebook {
        records.drafts(sheet)?;
    }
    if is_timed && let Some(sheet) = gradebook {
        records.worksheet(sheet)?;
    } else if !is_timed && (inputs.times.is_some() || inputs.extensions.is_some()) {
        records.cohort.notices.add("No deadline is set", "times count only with `--due`".into());
    }
    let mut read = |path: &Option<PathBuf>, with: fn(&mut Records<'_>, &Sheet<'_>) -> _| {
        let sheet = path.as_ref().map(|path| Sheet::read(path, &inputs.column));
        if let Some(Err(problem)) = sheet.map(|sheet| with(&mut records, &sheet?)) {
            records.problems.push(problem);
        }
    };
    read(&inputs.times, |records, sheet| records.times(sheet));
    read(&inputs.extensions, |records, sheet| records.extensions(sheet));
    read(&inputs.answers, |records, sheet| records.answers(sheet));
    read(&inputs.adjustments, |records, sheet| records.adjustments(sheet));
    if records.problems.has_error() { Err(records.problems) } else { Ok(()) }
}

/// What a row about nobody in the class is.
#[derive(Clone, Copy, PartialEq)]
enum Stranger {
    /// Exports hold other people too.
    Listed,
    /// Staff typed it, so it is a slip.
    Refused,
}

/// The known name that a sheet means, in any letter case and spacing, or else `name` itself.
fn meant<'a>(name: &'a str, mut known: impl Iterator<Item = &'a str> + Clone) -> &'a str {
    let exact = known.clone().find(|own| *own == name);
    exact.or_else(|| known.find(|own| squash(own) == squash(name))).unwrap_or(name)
}

fn check_named(assignment: &Assignment, name: &str) -> String {
    meant(name, assignment.checks.iter().map(|check| &*check.name)).into()
}

impl Records<'_> {
    fn note(&mut self, result: Result<(), Problem>) {
        if let Err(problem) = result
            && self.problems.len() < MAX_PROBLEMS
        {
            self.problems.push(problem);
        }
    }

    /// Gives each row to its student, or to each member if its id is that of a group's submission.
    fn each_row(
        &mut self,
        sheet: &Sheet<'_>,
        stranger: Stranger,
        mut take: impl FnMut(&Row, &mut Student) -> Result<(), Problem>,
    ) {
        for row in &sheet.rows {
            let (cohort, assignment) = (&mut *self.cohort, self.assignment);
            let result = cohort.people.of_row(sheet, row).and_then(|found| {
                let id = sheet.keys(row)[0];
                let group = || cohort.submissions.iter().find(|matched| matched.hand_in.id == id);
                let students = found.map(|at| vec![at]).or_else(|| Some(group()?.students.clone()));
                let unknown =
                    || sheet.at(row, format!("no student has the id `{}`", text::clip(id)));
                match students {
                    None if stranger == Stranger::Refused => {
                        return Err(unknown().help("use an id from the download or the roster"));
                    }
                    None => cohort.notices.add("Matches no student", unknown().title),
                    Some(_) => {}
                }
                students.into_iter().flatten().try_for_each(|at| {
                    // A row that does not fit is dropped, or later rows would fail too.
                    let student = &mut cohort.students[at];
                    let before = student.circumstances.clone();
                    take(row, student)?;
                    if let Err(why) = student.circumstances.check_against(assignment) {
                        student.circumstances = before;
                        return Err(sheet.at(row, why));
                    }
                    Ok(())
                })
            });
            self.note(result);
        }
    }

    fn calendar_for(&self, sheet: &Sheet<'_>, column: usize) -> Calendar {
        self.calendar.for_column(sheet.rows.iter().map(|row| row.cell(column)))
    }

    /// Notes the drafts, since Moodle's download includes work that was never submitted.
    fn drafts(&mut self, sheet: &Sheet<'_>) -> Result<(), Problem> {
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
    fn worksheet(&mut self, sheet: &Sheet<'_>) -> Result<(), Problem> {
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
    fn times(&mut self, sheet: &Sheet<'_>) -> Result<(), Problem> {
        let (date, check) = (sheet.column(Role::Date)?, sheet.column(Role::Check)?);
        let column = sheet.required(Role::SubmittedAt, date)?;
        let date = date.filter(|&date| date != column);
        let used: Vec<usize> = check.into_iter().chain([column]).collect();
        sheet.refuse_unused(&used, |header| header.starts_with("check"), &[Role::Check])?;
        let calendar = self.calendar_for(sheet, date.unwrap_or(column));
        let (assignment, mut latest) = (self.assignment, HashMap::new());
        self.each_row(sheet, Stranger::Listed, |row, student| {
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

    fn extensions(&mut self, sheet: &Sheet<'_>) -> Result<(), Problem> {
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
        let (calendar, mut lines) = (self.calendar_for(sheet, best), HashMap::new());
        self.each_row(sheet, Stranger::Listed, |row, student| {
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
                cell if cell.contains([':', '-', '/']) => {
                    calendar.zoned(cell).map(|until| Extension::Until(Due::at(until)))
                }
                cell => cell.to_lowercase().parse().map(Extension::By),
            };
            student.circumstances.extension =
                Some(extension.map_err(|why| sheet.bad_cell(row, column, why))?);
            only_once(&mut lines, student.row.title(), sheet, row)
        });
        Ok(())
    }

    /// Reads `--answers`. A form's export has many columns for no question, which are passed over.
    fn answers(&mut self, sheet: &Sheet<'_>) -> Result<(), Problem> {
        let fit = |id: &str| {
            let answers = vec![(id.into(), String::new())];
            Circumstances { answers, ..Circumstances::default() }.check_against(self.assignment)
        };
        let others = (0..sheet.header.cells.len()).filter(|at| !sheet.ids.contains(at));
        let questions = Vec::from_iter(self.assignment.quizzes().flat_map(|quiz| &quiz.questions));
        let id_at = |at: usize| meant(sheet.header.cell(at), questions.iter().map(|one| &*one.id));
        let (columns, passed_over): (Vec<_>, Vec<_>) =
            others.map(|at| (id_at(at), at)).partition(|(id, _)| fit(id).is_ok());
        let is_repeated =
            |&&(id, at): &&(&str, usize)| columns.iter().any(|it| it.0 == id && it.1 != at);
        if let Some((id, _)) = columns.iter().find(is_repeated) {
            let problem = sheet.at(&sheet.header, format!("two columns are headed `{id}`"));
            return Err(problem.help("remove one"));
        }
        if columns.is_empty() {
            let why = passed_over.last().and_then(|(id, _)| fit(id).err()).unwrap_or_default();
            let problem = sheet.at(&sheet.header, "no column is headed with a question's id");
            return Err(problem.help(why));
        }
        // A misspelt heading would cost every student that question.
        let has_column = |question: &Question| columns.iter().any(|(id, _)| *id == question.id);
        let begun = self.assignment.quizzes().filter(|quiz| quiz.questions.iter().any(has_column));
        let lacking = begun.flat_map(|quiz| &quiz.questions).find(|one| !has_column(one));
        if let Some(Question { id, .. }) = lacking {
            let problem = sheet.at(&sheet.header, format!("no column is headed `{id}`"));
            return Err(problem.help("give each question of the quiz a column, headed with its id"));
        }
        let mut lines = HashMap::new();
        self.each_row(sheet, Stranger::Listed, |row, student| {
            let answers = columns.iter().map(|&(id, at)| (id.into(), row.cell(at).into()));
            student.circumstances.answers = answers.collect();
            only_once(&mut lines, student.row.title(), sheet, row)
        });
        Ok(())
    }

    fn adjustments(&mut self, sheet: &Sheet<'_>) -> Result<(), Problem> {
        let (check, reviewed) = (sheet.column(Role::Check)?, sheet.column(Role::Reviewed)?);
        let points = sheet.required(Role::Points, reviewed)?;
        let (why, assignment, mut lines) =
            (sheet.required(Role::Reason, None)?, self.assignment, HashMap::new());
        let about_whom = [Role::Name, Role::FirstName, Role::LastName, Role::Group]
            .map(|role| sheet.candidates(role));
        let used = [check, reviewed, Some(points), Some(why)].into_iter().flatten();
        let used: Vec<usize> = used.chain(about_whom.concat()).chain(sheet.ids.clone()).collect();
        let roles = [Role::Check, Role::Points, Role::Reason, Role::Reviewed];
        sheet.refuse_unused(&used, |_| true, &roles)?;
        self.each_row(sheet, Stranger::Refused, |row, student| {
            let reason = row.cell(why).to_owned();
            let is_reviewed = sheet::yes_or_no(row.cell(reviewed))
                .map_err(|why| sheet.bad_cell(row, reviewed.unwrap_or_default(), why))?;
            student.reviews.extend(is_reviewed.then(|| reason.clone()));
            let has_points = Some(points) != reviewed && !row.cell(points).is_empty();
            if !has_points && (is_reviewed || reason.is_empty()) {
                return Ok(());
            }
            let bad_points = |why: String| sheet.bad_cell(row, points, why);
            let amount = sheet::number(row.cell(points)).map_err(bad_points)?;
            if reason.is_empty() {
                return Err(sheet.at(row, "this adjustment has no reason").help("students see it"));
            }
            if !student.has_work() && amount != Points::ZERO {
                let title = format!("{} has no submission to adjust", student.row.title());
                let help =
                    "add their work to the class, or remove the row and give the mark in the LMS";
                return Err(sheet.at(row, title).help(help));
            }
            if row.cell(check).is_empty() {
                student.circumstances.adjustments.push((amount, reason));
                return Ok(());
            }
            if amount < Points::ZERO {
                let advice = "write what the check earns or deducts, with no sign";
                return Err(bad_points(advice.into()));
            }
            let check = check_named(assignment, row.cell(check));
            only_once(&mut lines, format!("`{check}` for {}", student.row.title()), sheet, row)?;
            student.circumstances.given.push(Given { check, points: amount, reason: Some(reason) });
            Ok(())
        });
        Ok(())
    }
}

/// Refuses a row about something that an earlier row was about.
fn only_once(lines: &mut Lines, what: String, sheet: &Sheet<'_>, row: &Row) -> Result<(), Problem> {
    let Some(earlier) = lines.insert(what.clone(), row.line) else { return Ok(()) };
    Err(sheet.at(row, format!("{what} is also on line {earlier}")).help("keep one of the rows"))
}
