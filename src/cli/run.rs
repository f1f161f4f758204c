//! `referee run`.

use std::path::{Path, PathBuf};

use super::bless::{self, Revised};
use super::bless_outputs::Named;
use super::flags::{self, Reports, Running};
use super::setting::Setting;
use super::subject::{self, SubjectFlags};
use super::{Refused, Status, exit, output, repeat};
use crate::assignment::Games;
use crate::explore::{self, Blessing, Implementation};
use crate::model::{Results, Verdict};
use crate::replay::{self, Plan, Repeat};
use crate::report::{Format, Report, github};
use crate::spec::Suite;
use crate::subject::{Launcher, ReferenceEngines};
use crate::yaml::Problems;

#[derive(clap::Args)]
#[command(after_help = exit::help("every scenario passed", "a scenario failed or was skipped"))]
#[command(mut_arg("format", flags::without_platforms))]
pub(super) struct Args {
    /// Scenario files, or folders of them; with --bless, also an assignment
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    #[command(flatten)]
    subject: SubjectFlags,

    /// Run only scenarios with this text in their name, or as a tag; repeatable
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,

    /// Exit with 0 even if scenarios were skipped
    #[arg(long)]
    allow_skips: bool,

    /// The assignment that says how to start a submission [default: the one beside the scenarios]
    #[arg(long, value_name = "PATH", requires = subject::GROUP)]
    assignment: Option<PathBuf>,

    /// First rewrite the files: fill in empty expectations, and correct those that the subject fails
    #[arg(long)]
    bless: bool,

    /// Write nothing: show what --bless would change as a diff, and exit with 1 if there is any
    #[arg(long, requires = "bless", conflicts_with_all = ["format", "files"])]
    dry_run: bool,

    #[command(flatten)]
    reports: Reports,

    #[command(flatten)]
    running: Running,
}

impl Args {
    fn launcher(&self, setting: Setting) -> Result<Box<dyn Launcher>, Refused> {
        let assignment = self.assignment.clone().or(setting.assignment);
        self.subject.launcher(&Setting { assignment, ..setting }, &self.running)
    }
}

pub(super) fn main(args: &Args) -> Result<Status, Refused> {
    args.subject.check()?;
    args.reports.prepare()?;
    exit::catch_interrupts()?;
    let is_reference = args.subject.is_reference();
    // The program that blesses the files is built once, and also runs them.
    let mut launcher = None;
    let (ref paths, assignments) = sort_out(args)?;
    if args.bless {
        let documents = bless::open(paths)?;
        if !is_reference && !documents.is_empty() {
            let scenarios = documents.iter().flat_map(|document| &document.scenarios);
            launcher = Some(args.launcher(Setting::of(scenarios, paths)?)?);
        }
        let implementation = launcher.as_deref().map(Implementation::new);
        let blessing = Blessing { filters: &args.filter, seed: args.running.seed, implementation };
        let solution = args.subject.handed_in().map(|(_, path)| &**path);
        let mut outputs = Vec::new();
        for assignment in assignments {
            outputs.extend(assignment.revise(solution, &args.filter, &args.running)?);
        }
        let mut revised = Revised::of(documents, blessing)?;
        revised.0.extend(outputs);
        if !args.dry_run {
            revised.save(args.reports.format == Format::Pretty)?;
        } else if revised.show()? {
            return Ok(Status::Failed);
        }
        if paths.is_empty() {
            return Ok(Status::Passed);
        }
    }

    let mut problems = Problems::default();
    let suite = &Suite::load(paths, &mut Games::default(), &mut problems);
    let selected = &replay::prepare(suite, &args.filter, is_reference, &mut problems);
    settle(problems, &args.reports)?;

    let launcher = &*match launcher {
        Some(built) => built,
        None if is_reference => Box::new(ReferenceEngines),
        None => args.launcher(Setting::of(suite.scenarios.iter(), paths)?)?,
    };
    let mut rest = args.running.words();
    rest.extend(flags::typed("--assignment", args.assignment.as_deref().map(Path::display)));
    rest.extend(args.subject.words());
    let bar = output::progress_bar(selected.len());
    let (seed, jobs) = (args.running.seed, args.running.jobs());
    let repeat: &Repeat<'_> = &|scenarios| repeat::command(scenarios, &rest);
    let progress = &|| bar.inc(1);
    let results = replay::run(&Plan { suite, selected, launcher, seed, jobs, repeat, progress });
    bar.finish_and_clear();
    let mut results = results?;
    if !is_reference {
        let tables = explore::MistakeTable::for_all_of(suite);
        explore::name_mistakes(suite, &tables, &mut results.outcomes, results.seed)?;
    }
    results.is_of_the_reference = is_reference;
    args.reports.deliver(Report::Run(&results))?;
    Ok(status(&results, args.allow_skips))
}

/// The paths that lead to scenarios, and the assignments whose commands may be blessed.
fn sort_out(args: &Args) -> Result<(Vec<PathBuf>, Vec<Named>), Refused> {
    let (mut paths, mut assignments) = (Vec::new(), Vec::new());
    for path in &args.paths {
        let assignment = Named::at(path);
        if assignment.as_ref().is_none_or(|it| it.has_scenarios) {
            paths.push(path.clone());
        } else if !args.bless {
            let title = format!("there is no scenario to run in {}", path.display());
            let help = "`referee check ASSIGNMENT SUBMISSION` runs an assignment's commands";
            return Err(Refused::advising(title, help));
        }
        assignments.extend(assignment);
    }
    Ok((paths, assignments))
}

/// Tells of the problems in the specs, and refuses to go on if any is an error.
pub(super) fn settle(mut problems: Problems, reports: &Reports) -> Result<(), Refused> {
    problems.tidy();
    if reports.format == Format::Github {
        output::to_stdout(|out| github::write_problems(&problems, out))?;
    }
    if problems.has_error() {
        return Err(Refused::input(problems));
    }
    exit::tell(&problems);
    Ok(())
}

pub(super) fn status(results: &Results, allow_skips: bool) -> Status {
    let of = |verdict| match verdict {
        Verdict::Pass => Status::Passed,
        Verdict::Skipped if allow_skips => Status::Passed,
        Verdict::InternalError => Status::Broken,
        _ => Status::Failed,
    };
    let counted = results.outcomes.iter().filter(|outcome| outcome.set_apart().is_none());
    counted.map(|outcome| of(outcome.verdict)).max().unwrap_or(Status::Broken)
}
