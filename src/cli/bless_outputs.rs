//! `referee run --bless` on an assignment: what its commands print on the instructor's solution.

use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use super::flags::Running;
use super::{Refused, exit, handed_in};
use crate::assignment::{Assignment, CheckRow};
use crate::build::{Builder, Built};
use crate::check::{Command, Printed};
use crate::model::{Remark, Stop};
use crate::spec::Suite;
use crate::spec::rewrite::{Edited, Outputs, RightOutput};
use crate::submission::{Submission, Unreadable};
use crate::yaml::{Problem, Problems};

/// An assignment that was named on the command line, and whose commands may be what is meant.
pub(super) struct Named {
    file: PathBuf,
    outputs: Outputs,
    /// Whether its path also leads to scenario files.
    pub has_scenarios: bool,
}

impl Named {
    /// The one that is at this path, or in this folder.
    pub fn at(path: &Path) -> Option<Self> {
        let file = Assignment::file_in(path).unwrap_or_else(|| path.into());
        // A pipe can be read only once, and that is left to the reader of scenarios.
        let outputs = Outputs::open(Some(&file).filter(|it| it.is_file())?)?;
        let plays_scenarios = outputs.has("scenarios");
        if !outputs.has("command") || (plays_scenarios && !outputs.has_texts()) {
            return None;
        }
        let has_scenarios = path.is_dir()
            && (plays_scenarios || !Suite::files_in(path, std::iter::empty()).is_empty());
        Some(Self { file, outputs, has_scenarios })
    }

    /// The file as it should be, unless there is nothing in it to bless. Fails unless all the
    /// commands that `filters` select can be blessed.
    pub fn revise(
        self,
        solution: Option<&Path>,
        filters: &[String],
        running: &Running,
    ) -> Result<Option<Edited>, Refused> {
        let assignment = &handed_in::load(&self.file)?;
        let is_selected =
            |row: &&CheckRow| filters.is_empty() || filters.iter().any(|it| row.name.contains(it));
        let rows = assignment.checks.iter().filter(is_selected);
        let mut rows = Vec::from_iter(rows.filter_map(|row| Some((row, row.command()?))));
        rows.retain(|(_, command)| command.fixes_the_text());
        let solution = match solution {
            Some(solution) if !rows.is_empty() => solution,
            _ if self.has_scenarios => {
                if !rows.is_empty() {
                    exit::warn("the `output` of commands is blessed only with `--submission`");
                }
                return Ok(None);
            }
            _ if rows.is_empty() => {
                let title = format!("there is nothing to bless in {}", self.file.display());
                let help = "give a `command` an `input` or an empty `output:`; a filter is a part of a check's name";
                return Err(Refused::advising(title, help));
            }
            _ => {
                let title = "only a solution can say what these commands print";
                return Err(Refused::advising(title, "add `--submission SOLUTION`"));
            }
        };
        let builder = Builder::new(&assignment.setup, running.limits(assignment.limits), &[])?;
        let right = learn(assignment, &rows, &build(&builder, solution)?, &builder)?;
        Ok(Some(self.outputs.revise(&right)?))
    }
}

fn unblessed(Remark { message, quote, .. }: &Remark, lead: &str) -> Problem {
    quote.lines().fold(Problem::error(format!("{lead} {message}")), Problem::quoting)
}

fn build(builder: &Builder, solution: &Path) -> Result<Built, Refused> {
    handed_in::must_exist(solution)?;
    let built = match Submission::open(solution) {
        Ok(submission) => builder.build(submission, None, None)?,
        Err(Unreadable::Theirs(why)) => return Err(Problem::error(why).into()),
        Err(Unreadable::Internal(stop)) => return Err(stop.into()),
    };
    let Some(fault) = built.first_fault() else { return Ok(built) };
    let fault = Remark { message: fault.to_string(), ..fault.clone() };
    Err(Refused::failed(unblessed(&fault, "the solution cannot be blessed:").into()))
}

/// Runs each command, and once more if its check is to change.
fn learn<'a>(
    assignment: &Assignment,
    rows: &[(&'a CheckRow, &Command)],
    built: &Built,
    builder: &Builder,
) -> Result<Vec<RightOutput<'a>>, Refused> {
    let mut first = Vec::new();
    for (_, command) in rows {
        first.push(command.learn(built, builder)?);
    }
    let (mut right, mut problems, mut has_waited) = (Vec::new(), Problems::default(), false);
    for (&(row, command), first) in rows.iter().zip(first) {
        let mut run_again = |first: &Printed| -> Result<bool, Stop> {
            if !std::mem::replace(&mut has_waited, true) {
                wait_for_the_next_second();
            }
            Ok(command.learn(built, builder)?.is_ok_and(|second| second == *first))
        };
        let fault = match first {
            Ok(printed) if command.expects(&printed) || run_again(&printed)? => {
                let Printed { output, status } = printed;
                right.push(RightOutput { check: &row.name, output, status });
                continue;
            }
            Ok(_) => Remark::new("does something else on a second run"),
            Err(fault) => fault,
        };
        let problem = unblessed(&fault, &format!("`{}` is not blessed: the solution", row.name));
        let help = "correct the solution or the check, and bless again; nothing was changed";
        problems.push(problem.at(&assignment.source, row.span).help(help));
    }
    if problems.has_error() { Err(Refused::failed(problems)) } else { Ok(right) }
}

/// A program that seeds its dice with the time prints the same twice within one second.
fn wait_for_the_next_second() {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
    // C's `time` may lag by a tick of the system.
    std::thread::sleep(Duration::from_millis((1020 - now.subsec_millis()).into()));
}
