//! Reads each of the staff's sheets in turn. A later one wins, and the adjustments are the last.

use std::path::PathBuf;

use super::adjustments::Seen;
use super::rows::Records;
use crate::assignment::Assignment;
use crate::class::sheet::Sheet;
use crate::class::{ClassInputs, Cohort};
use crate::yaml::{Problem, Problems};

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
    type Take<'t> = &'t mut dyn FnMut(&mut Records<'_>, &Sheet<'_>) -> Result<(), Problem>;
    let mut read = |paths: &[PathBuf], with: Take<'_>| {
        for path in paths {
            let sheet = Sheet::read(path, &inputs.column);
            if let Err(problem) = sheet.and_then(|sheet| with(&mut records, &sheet)) {
                records.problems.push(problem);
            }
        }
    };
    let mut seen = Seen::default();
    read(inputs.times.as_slice(), &mut |records, sheet| records.times(sheet));
    read(inputs.extensions.as_slice(), &mut |records, sheet| records.extensions(sheet));
    read(inputs.answers.as_slice(), &mut |records, sheet| records.answers(sheet));
    read(&inputs.adjustments(), &mut |records, sheet| records.adjustments(sheet, &mut seen));
    if !is_timed && (inputs.times.is_some() || inputs.extensions.is_some() || seen.has_times) {
        records.cohort.notices.add("No deadline is set", "times count only with `--due`".into());
    }
    if records.problems.has_error() { Err(records.problems) } else { Ok(()) }
}
