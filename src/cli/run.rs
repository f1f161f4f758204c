//! `referee run`.

use std::ffi::OsString;
use std::path::PathBuf;

use super::flags::{Reports, Running};
use super::{Refused, Status, exit, output, repeat};
use crate::model::{Results, Verdict};
use crate::replay::{self, Plan};
use crate::report::{Format, github};
use crate::sandbox::{Launch, Limits, interrupt};
use crate::spec::{Problem, Problems, Suite};
use crate::subject::{Launcher, Program, ReferenceEngines};

#[derive(clap::Args)]
#[command(after_help = exit::HELP)]
pub(super) struct Args {
    /// Scenario files, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// A program that speaks the protocol; without one, the reference engine plays
    #[arg(last = true, value_name = "COMMAND")]
    command: Vec<OsString>,

    /// Run only scenarios with this text in their name, or as a tag; repeatable
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,

    /// Exit with 0 even if scenarios were skipped
    #[arg(long)]
    allow_skips: bool,

    #[command(flatten)]
    reports: Reports,

    #[command(flatten)]
    running: Running,
}

pub(super) fn main(args: &Args) -> Result<Status, Refused> {
    // An empty variable after `--` must not test the reference in a student's place, and pass.
    if args.command.is_empty() && std::env::args_os().any(|word| word == "--") {
        let help = "name the program to test, or drop the `--` to run the reference";
        return Err(Refused::input(Problem::error("there is no command after `--`").help(help)));
    }
    args.reports.prepare()?;
    let limits = args.running.limits(Limits::DEFAULT);
    let launcher: &dyn Launcher = match args.command.is_empty() {
        true => &ReferenceEngines,
        false => &Program(Launch { command: args.command.clone(), limits }),
    };

    let mut problems = Problems::default();
    let suite = &Suite::load(&args.paths, &mut problems);
    let selected = &replay::prepare(suite, &args.filter, launcher, &mut problems);
    problems.tidy();
    if args.reports.format == Format::Github {
        output::to_stdout(|out| github::write_problems(&problems, out))?;
    }
    if problems.has_error() {
        return Err(Refused::input(problems));
    }
    exit::tell(&problems);

    let mut rest = args.running.words();
    rest.extend((!args.command.is_empty()).then(|| "--".into()));
    rest.extend(args.command.iter().map(|word| word.to_string_lossy().into()));
    interrupt::catch().map_err(|error| Refused::ours(format!("cannot handle Ctrl-C: {error}")))?;
    let bar = output::progress_bar(selected.len());
    let results = replay::run(&Plan {
        suite,
        selected,
        launcher,
        seed: args.running.seed,
        jobs: args.running.jobs(),
        repeat: &|scenarios| repeat::command(scenarios, &rest),
        progress: &|| bar.inc(1),
    });
    bar.finish_and_clear();
    let results = results?;
    args.reports.deliver(&results)?;
    Ok(status(&results, args.allow_skips))
}

fn status(results: &Results, allow_skips: bool) -> Status {
    let of = |verdict| match verdict {
        Verdict::Pass => Status::Passed,
        Verdict::Skipped if allow_skips => Status::Passed,
        Verdict::InternalError => Status::Broken,
        _ => Status::Failed,
    };
    results.outcomes.iter().map(|outcome| of(outcome.verdict)).max().unwrap_or(Status::Broken)
}
