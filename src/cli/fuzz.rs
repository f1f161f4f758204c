//! `referee fuzz`.

use std::fs;
use std::sync::Arc;

use std::path::PathBuf;

use super::flags::{self, Reports, Running};
use super::setting::Setting;
use super::subject::SubjectFlags;
use super::{Refused, Status, exit, output, run};
use crate::explore::{self, Search};
use crate::games::Engine;
use crate::model::{Results, text};
use crate::report::Headed;
use crate::spec::{self, spell};

#[derive(clap::Args)]
#[command(after_help = exit::HELP)]
pub(super) struct Args {
    /// The game to play, or a game file
    #[arg(value_parser = flags::game())]
    game: Arc<Engine>,

    #[command(flatten)]
    subject: SubjectFlags,

    /// How many games to play [default: enough to meet each known mistake]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    games: Option<u32>,

    /// Write what is found to a new scenario file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// The assignment that says how to start `--java` or `--submission` [default: the bundled one]
    #[arg(long, value_name = "PATH")]
    assignment: Option<PathBuf>,

    /// Exit with 0 even if the subject could express no game
    #[arg(long)]
    allow_skips: bool,

    #[command(flatten)]
    reports: Reports,

    #[command(flatten)]
    running: Running,
}

/// Refuses a `--save` file that exists. It is called before the work, so that none of that is lost.
pub(super) fn must_be_new(save: Option<&PathBuf>) -> Result<(), Refused> {
    match save.filter(|path| path.metadata().is_ok_and(|about| about.len() > 0)) {
        Some(path) => Err(Refused::advising(
            format!("{} already exists", path.display()),
            "name a new file for `--save`",
        )),
        None => Ok(()),
    }
}

/// Saves the scenarios that were found. With none, it writes no file.
pub(super) fn save(
    path: Option<&PathBuf>,
    game: &Engine,
    results: &Results,
) -> Result<(), Refused> {
    let scenarios: Vec<&str> = results
        .outcomes
        .iter()
        .filter_map(|outcome| outcome.failure.as_ref()?.scenario.as_deref())
        .collect();
    let Some(path) = path.filter(|_| !scenarios.is_empty()) else { return Ok(()) };
    let folder = path.parent().map_or(Ok(()), fs::create_dir_all);
    let file = spell::file(
        &spec::game_name_in(game, path.parent().unwrap_or(path)),
        scenarios.into_iter(),
    );
    folder.and_then(|()| fs::write(path, file)).map_err(|error| output::unwritable(path, &error))
}

fn repeat(args: &Args) -> Option<String> {
    let game = args.game.origin.as_ref().map_or(&*args.game.vocabulary.name, |file| &file.name);
    let mut words = vec!["referee".to_owned(), "fuzz".into(), game.into()];
    words.extend(args.games.iter().flat_map(|games| ["--games".into(), games.to_string()]));
    words.extend(
        args.assignment.iter().flat_map(|path| ["--assignment".into(), path.display().to_string()]),
    );
    words.extend(args.running.words().into_iter().chain(args.subject.words()));
    shlex::try_join(words.iter().map(String::as_str)).ok()
}

pub(super) fn main(args: &Args) -> Result<Status, Refused> {
    args.subject.check()?;
    if args.subject.is_reference() {
        let help = "name one: `-- COMMAND`, `--java DIR`, or `--console DIALECT -- COMMAND`";
        return Err(Refused::advising("there is no subject to play against", help));
    }
    must_be_new(args.save.as_ref())?;
    args.reports.prepare()?;
    exit::catch_interrupts()?;
    args.game.require_rules()?;
    let setting =
        Setting { game: args.game.clone(), assignment: args.assignment.clone(), specs: Vec::new() };
    let launcher = &*args.subject.launcher(&setting, &args.running)?;
    let (games, seed, jobs) =
        (args.games.map(|games| games as usize), args.running.seed, args.running.jobs());
    let bar = output::progress_bar(games.unwrap_or(args.game.generator.games));
    let found = explore::fuzz(
        &Search { game: &args.game, launcher, games, seed, jobs, progress: &|| bar.inc(1) },
        None,
    );
    bar.finish_and_clear();
    let mut found = found?;

    let mut kinds = 0;
    for failure in found.outcomes.iter_mut().filter_map(|outcome| outcome.failure.as_mut()) {
        failure.repeat = repeat(args);
        kinds += 1;
    }
    let skipped =
        (found.skipped > 0).then(|| format!(", {} that the subject cannot express", found.skipped));
    let disagreements = if kinds == 0 {
        "no disagreement".into()
    } else {
        text::count(kinds, "kind") + " of disagreement"
    };
    let headline = format!(
        "{} played{}: {disagreements}",
        text::count(found.played, "game"),
        skipped.unwrap_or_default()
    );
    let results = launcher.conditions().results(seed, found.outcomes);
    let saved = save(args.save.as_ref(), &args.game, &results);
    args.reports.deliver(&Headed { results: &results, headline, games: Some(found.played) })?;
    saved.map(|()| run::status(&results, args.allow_skips))
}
