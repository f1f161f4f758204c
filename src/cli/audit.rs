//! `referee audit`.

use std::path::{Path, PathBuf};

use super::flags::{Reports, Running};
use super::setting::Setting;
use super::{Refused, Status, exit, handed_in, mutate, run, save};
use crate::assignment::Games;
use crate::explore::Audit;
use crate::model::{Outcome, Summary, text};
use crate::replay;
use crate::report::Report;
use crate::spec::Suite;
use crate::subject::{Launcher, ReferenceEngines};
use crate::yaml::{Problem, Problems};

#[derive(clap::Args)]
#[command(after_help = exit::help("the suite misses nothing, and is fair", "the suite misses something, or is unfair"))]
#[command(mut_arg("format", super::flags::without_platforms))]
pub(super) struct Args {
    /// Scenario files of one game, or folders of them
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// A folder of wrong solutions, each a submission that the suite should fail
    #[arg(long, value_name = "DIR")]
    wrong: Option<PathBuf>,

    /// Make small slips in the reference, or in this correct solution, and see which the suite catches
    #[arg(long, value_name = "SOLUTION", num_args = 0..=1)]
    mutate: Option<Option<PathBuf>>,

    /// Mutate only the file or the function with this name; repeatable
    #[arg(long, value_name = "NAME", requires = "mutate")]
    only: Vec<String>,

    /// How many generated games look for the mutants that the suite misses [default: as many as the game needs]
    #[arg(long, value_name = "N", requires = "mutate", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    games: Option<u32>,

    /// Add a scenario for all that the suite misses to this file, which need not exist
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Audit only scenarios with this text in their name, or as a tag; repeatable
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,

    /// Exit with 0 even if a wrong solution could not be built
    #[arg(long)]
    allow_skips: bool,

    #[command(flatten)]
    reports: Reports,

    #[command(flatten)]
    running: Running,
}

pub(super) fn main(args: &Args) -> Result<Status, Refused> {
    args.reports.prepare()?;
    exit::catch_interrupts()?;
    let mut problems = Problems::default();
    let suite = &Suite::load(&args.paths, &mut Games::default(), &mut problems);
    // A scenario that nobody can pass is reported below, as the most unfair of all.
    let selected = replay::prepare_audit(suite, &args.filter, &mut problems);
    run::settle(problems, &args.reports)?;
    let setting = Setting::of(suite.scenarios.iter(), &args.paths)?;
    save::check(args.save.as_deref(), &setting.game)?;
    setting.game.require_rules()?;

    let (seed, jobs) = (args.running.seed, args.running.jobs());
    let scenarios = selected.iter().map(|&at| &suite.scenarios[at]).collect();
    let operations = &setting.operations(&suite.scenarios);
    let mut audit = Audit { scenarios, game: &setting.game, operations, seed, jobs };
    let mut outcomes = audit.fairness()?;
    let mut counts = vec![failures_among(&outcomes, "scenario") + " unfair"];
    // An unfair scenario fails right programs too, so failing a wrong one shows nothing.
    let mut verdicts = outcomes.iter();
    audit.scenarios.retain(|_| verdicts.next().is_some_and(|outcome| outcome.failure.is_none()));
    let wrong = args.wrong.as_ref().map(|folder| wrong_solutions(folder, &audit, &setting, args));
    let solutions = wrong.transpose()?.unwrap_or_default();
    let mistakes = audit.known_mistakes()?;
    for (what, tried) in [("known mistake", mistakes), ("wrong solution", solutions)] {
        counts.extend((!tried.is_empty()).then(|| failures_among(&tried, what) + " missed"));
        outcomes.extend(tried);
    }
    if let Some(solution) = &args.mutate {
        audit.scenarios.retain(|scenario| scenario.can_cost());
        let job = mutate::Job {
            setting: &setting,
            scenarios: &audit.scenarios,
            operations,
            only: &args.only,
            games: args.games.map(|it| it as usize),
            running: &args.running,
        };
        let mutated = job.run(solution.as_deref())?;
        counts.extend(mutated.counts());
        outcomes.extend(mutated.outcomes);
    }

    let results = &ReferenceEngines.conditions().results(seed, outcomes);
    let saved = save::failures(args.save.as_deref(), &setting.game, results);
    args.reports.deliver(Report::Search { results, headline: &counts.join("; "), games: None })?;
    saved.map(|()| run::status(results, args.allow_skips))
}

/// How many failed, like `2 of 9 scenarios`.
fn failures_among(outcomes: &[Outcome], noun: &str) -> String {
    format!("{} of {}", Summary::of(outcomes).failed, text::count(outcomes.len(), noun))
}

fn wrong_solutions(
    folder: &Path,
    audit: &Audit<'_>,
    setting: &Setting,
    args: &Args,
) -> Result<Vec<Outcome>, Refused> {
    let entries = std::fs::read_dir(folder).map_err(|error| Problem::unreadable(folder, &error))?;
    let mut names: Vec<String> =
        entries.flatten().map(|entry| entry.file_name().to_string_lossy().into()).collect();
    names.retain(|name| !name.starts_with('.') && name != "__MACOSX");
    names.sort();
    if names.is_empty() {
        let title = format!("there is no solution in {}", folder.display());
        let help = "give each wrong solution a folder or an archive there";
        return Err(Refused::advising(title, help));
    }
    let builder = handed_in::Prepared::new(setting, None, folder, &args.running)?;
    let judge = |name: &String| {
        Ok(audit.wrong_solution(name, &*builder.launcher(&folder.join(name), None)?)?)
    };
    names.iter().map(judge).collect()
}
