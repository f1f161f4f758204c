//! `referee fuzz`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::flags::{self, Reports, Running};
use super::setting::Setting;
use super::subject::{SubjectFlags, language_flags};
use super::{Refused, Status, exit, output, run, save};
use crate::assignment::{Assignment, Scheme};
use crate::explore::{self, Search};
use crate::games::Engine;
use crate::model::text;
use crate::report::Report;
use crate::yaml::Problems;

#[derive(clap::Args)]
#[command(after_help = exit::help("every game was played by the rules", "the program broke the rules, or could play no game"))]
#[command(mut_arg("format", flags::without_platforms))]
#[command(mut_arg("command", |arg| arg.help("A program that speaks the protocol")))]
pub(super) struct Args {
    /// The game to play, or a game file
    #[arg(value_parser = flags::GameParser::Any)]
    game: Arc<Engine>,

    #[command(flatten)]
    subject: SubjectFlags,

    /// How many games to play [default: enough to meet each known mistake]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    games: Option<u32>,

    /// Add what is found to a scenario file, which need not exist
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// The assignment that says how to start a submission [default: the bundled one]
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

fn repeat(args: &Args) -> Option<String> {
    let game = args.game.origin.as_ref().map_or(&*args.game.vocabulary.name, |file| &file.name);
    let mut words = vec!["referee".to_owned(), "fuzz".into(), game.into()];
    words.extend(flags::typed("--games", args.games));
    words.extend(flags::typed("--assignment", args.assignment.as_deref().map(Path::display)));
    words.extend(args.running.words().into_iter().chain(args.subject.words()));
    shlex::try_join(words.iter().map(String::as_str)).ok()
}

/// The assignment that says which operations the games call, and whose scenarios those of a game
/// file go on from: the one that is named, or else the one beside that file. One with errors is not
/// used, since games do not need it.
fn scheme_of(args: &Args) -> Option<Scheme> {
    let beside = || Assignment::file_in(Path::new(&args.game.origin.as_ref()?.name).parent()?);
    let path = args.assignment.clone().or_else(beside)?;
    Scheme::load(&path, &mut Problems::default())
        .filter(|it| it.assignment.game.as_ref() == Some(&args.game))
}

pub(super) fn main(args: &Args) -> Result<Status, Refused> {
    args.subject.check()?;
    if args.subject.is_reference() {
        let flags: String = language_flags().map(|(name, _)| format!("`--{name} DIR`, ")).collect();
        let help = format!("name one: `-- COMMAND`, {flags}or `--console DIALECT -- COMMAND`");
        return Err(Refused::advising("there is no subject to play against", help));
    }
    save::check(args.save.as_deref(), &args.game)?;
    args.reports.prepare()?;
    exit::catch_interrupts()?;
    let scheme = scheme_of(args);
    let game = Arc::clone(
        scheme.as_ref().and_then(|it| it.assignment.game.as_ref()).unwrap_or(&args.game),
    );
    game.require_rules()?;
    let setting =
        Setting { game: Arc::clone(&game), assignment: args.assignment.clone(), specs: Vec::new() };
    let launcher = &*args.subject.launcher(&setting, &args.running)?;
    let (games, seed, jobs) =
        (args.games.map(|games| games as usize), args.running.seed, args.running.jobs());
    let operations = scheme.as_ref().map_or(&[][..], |it| &it.assignment.operations);
    let scenarios = scheme.as_ref().map_or(&[][..], |it| &it.suite.scenarios);
    let basis = explore::basis(&game, seed, operations, scenarios)?;
    let bar = output::progress_bar(games.unwrap_or(args.game.generator.games));
    let search = Search { game: &game, launcher, games, basis, jobs, progress: &|| bar.inc(1) };
    let found = explore::fuzz(&search, &explore::Stock::default(), scenarios, &[]);
    bar.finish_and_clear();
    let mut found = found?;

    let mut kinds = 0;
    for failure in found.outcomes.iter_mut().filter_map(|outcome| outcome.failure.as_mut()) {
        failure.repeat = repeat(args);
        kinds += 1;
    }
    let mut played = text::count(found.played, "game") + " played";
    if found.skipped > 0 {
        played += &format!(", {} that the subject cannot express", found.skipped);
    }
    let headline = &match kinds {
        0 => format!("{played}: no disagreement"),
        _ => format!("{played}: {} of disagreement", text::count(kinds, "kind")),
    };
    let results = &launcher.conditions().results(seed, found.outcomes);
    let saved = save::failures(args.save.as_deref(), &args.game, results);
    args.reports.deliver(Report::Search { results, headline, games: Some(found.played) })?;
    saved.map(|()| run::status(results, args.allow_skips))
}
