//! Reads each of the staff's sheets in turn. A later one wins, and the adjustments are the last.

use std::path::PathBuf;

use super::adjustments::Seen;
use super::rows::Records;
use crate::assignment::Assignment;
use crate::class::sheet::Sheet;
use crate::class::{ClassInputs, Cohort, marking};
use crate::yaml::Problems;

const IF_GONE: &str = "if it is from an earlier run, put it back, or name every sheet and flag \
                       again with `--forget`";

pub(in crate::class) fn apply(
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
    let calendar = inputs.calendar(assignment);
    let mut records = Records { cohort, assignment, calendar, problems: Problems::default() };
    if let Some(sheet) = gradebook {
        records.drafts(sheet)?;
        let read = records.worksheet(sheet);
        // With no deadline its times are only shown, so one that cannot be read stops nothing.
        if is_timed {
            read?;
        } else {
            records.problems = Problems::default();
        }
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
    let mut seen = Seen::default();
    for path in inputs.adjustments() {
        let sheet = marking::read(&path, &inputs.column);
        if let Err(problem) = sheet.and_then(|sheet| records.adjustments(&sheet, &mut seen)) {
            records.problems.push(if path.exists() { problem } else { problem.help(IF_GONE) });
        }
    }
    let has_policy = !assignment.deadline.early.is_empty() || !assignment.deadline.late.is_empty();
    let has_times = inputs.times.is_some() || inputs.extensions.is_some() || seen.has_times;
    if !is_timed && (has_policy || has_times) {
        let line = "no work is early or late until you give `--due`, or `due` in the assignment";
        records.cohort.notices.add("No deadline is set", line.into());
    }
    records.question_the_deadline();
    if records.problems.has_error() { Err(records.problems) } else { Ok(()) }
}
