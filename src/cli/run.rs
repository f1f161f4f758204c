//! `referee run`.

use std::path::PathBuf;

use super::flags::{Reports, Running};
use super::setting::Setting;
use super::subject::{self, SubjectFlags};
use super::{Refused, Status, bless, exit, output, repeat};
use crate::assignment::Games;
use crate::explore;
use crate::model::{Results, Verdict};
use crate::replay::{self, Plan, Repeat};
use crate::report::{Format, Report, github};
use crate::spec::Suite;
use crate::subject::ReferenceEngines;
use crate::yaml::Problems;

#[derive(clap::Args)]
#[command(after_help = exit::HELP)]
pub(super) struct Args {
    /// Scenario files, or folders of them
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

    /// First rewrite the files: fill in empty expectations, and correct those that the reference fails
    #[arg(long, conflicts_with = subject::GROUP)]
    bless: bool,

    #[command(flatten)]
    reports: Reports,

    #[command(flatten)]
    running: Running,
}

pub(super) fn main(args: &Args) -> Result<Status, Refused> {
    args.subject.check()?;
    args.reports.prepare()?;
    exit::catch_interrupts()?;
    if args.bless {
        let to_stdout = args.reports.format == Format::Pretty;
        bless::rewrite(&args.paths, &args.filter, args.running.seed, to_stdout)?;
    }

    let mut problems = Problems::default();
    let suite = &Suite::load(&args.paths, &mut Games::default(), &mut problems);
    let is_reference = args.subject.is_reference();
    let selected = &replay::prepare(suite, &args.filter, is_reference, &mut problems);
    settle(problems, &args.reports)?;

    let launcher = &*if is_reference {
        Box::new(ReferenceEngines)
    } else {
        args.subject.launcher(&Setting::of(suite, &args.paths)?, &args.running)?
    };
    let rest = [args.running.words(), args.subject.words()].concat();
    let bar = output::progress_bar(selected.len());
    let (seed, jobs) = (args.running.seed, args.running.jobs());
    let repeat: &Repeat<'_> = &|scenarios| repeat::command(scenarios, &rest);
    let progress = &|| bar.inc(1);
    let results = replay::run(&Plan { suite, selected, launcher, seed, jobs, repeat, progress });
    bar.finish_and_clear();
    let mut results = results?;
    if !is_reference {
        explore::name_mistakes(suite, &mut results.outcomes, results.seed)?;
    }
    results.is_of_the_reference = is_reference;
    args.reports.deliver(Report::Run(&results))?;
    Ok(status(&results, args.allow_skips))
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
