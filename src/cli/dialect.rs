//! `referee dialect`.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Refused, Status, exit, flags, output};
use crate::assignment::Games;
use crate::console::dialect::Dialect;
use crate::console::{ConsoleProgram, DialectSource, Examples, Inference};
use crate::games::Engine;
use crate::model::{TimeLimit, text};
use crate::sandbox::{Launch, Limits};
use crate::spec::{Scenario, game_name_in};
use crate::subject::Launcher;
use crate::yaml::Problems;
use crate::{replay, report};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The dialect file to try
    #[arg(required_unless_present = "infer")]
    dialect: Option<PathBuf>,

    /// Work out the dialect by playing this game, and print it
    #[arg(long, value_name = "GAME", value_parser = flags::GameParser::Console, conflicts_with_all = ["dialect", "game", "moves"])]
    infer: Option<Arc<Engine>>,

    /// Write the inferred dialect to this new file
    #[arg(long, value_name = "FILE", requires = "infer")]
    save: Option<PathBuf>,

    /// The console game; it runs with your own rights
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,

    /// The moves to play, with spaces between them [default: a game for each result]
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    moves: Option<String>,

    /// The game, for a dialect that names none
    #[arg(long, value_parser = flags::GameParser::Console)]
    game: Option<Arc<Engine>>,

    /// The time limit for each line that is typed [default: 2s]
    #[arg(long, value_name = "TIME")]
    timeout: Option<TimeLimit>,
}

/// Loads a dialect, and tells of any warnings.
fn load(path: &Path, game: Option<&Arc<Engine>>) -> Result<Arc<Dialect>, Refused> {
    let mut problems = Problems::default();
    let dialect = Dialect::load(path, game, &mut Games::default(), &mut problems);
    problems.tidy();
    let Some(dialect) = dialect else { return Err(Refused::input(problems)) };
    exit::tell(&problems);
    Ok(Arc::new(dialect))
}

/// The flag of `run` for this dialect file.
pub(super) fn words(file: Option<&Path>) -> Vec<String> {
    flags::typed("--console", file.map(Path::display))
}

/// The dialect that a flag names: a file, or `auto`.
pub(super) fn source(file: &Path, game: &Arc<Engine>) -> Result<DialectSource, Refused> {
    Ok(if DialectSource::is_auto(file, Path::new("")) {
        DialectSource::Inferred(inference(game)?.into())
    } else {
        DialectSource::Written(load(file, Some(game))?)
    })
}

fn inference(game: &Arc<Engine>) -> Result<Inference, Refused> {
    Inference::new(game).map_err(|why| {
        Refused::advising(why, "write a dialect file, for a game that has a `console`")
    })
}

/// The user's own command as a subject.
pub(super) fn launcher(
    dialect: DialectSource,
    launch: Launch,
) -> Result<Box<dyn Launcher>, Refused> {
    exit::catch_interrupts()?;
    Ok(match dialect {
        DialectSource::Written(dialect) => Box::new(ConsoleProgram::new(launch, dialect)),
        DialectSource::Inferred(inference) => {
            inference.infer(&launch, Inference::MAX_STARTS)?.launcher()
        }
    })
}

/// Refuses to write an inferred dialect over a file.
pub(super) fn require_new(file: &Path) -> Result<(), Refused> {
    if file.symlink_metadata().is_ok() {
        let title = format!("{} already exists", file.display());
        return Err(Refused::advising(title, "name a new file, so that no correction is lost"));
    }
    Ok(())
}

pub(super) fn main(args: &Args) -> Result<Status, Refused> {
    let limits = Limits { step: args.timeout.unwrap_or(Limits::DEFAULT.step), ..Limits::DEFAULT };
    let launch = Launch { command: args.command.clone(), limits, isolation: None };
    match (&args.infer, &args.dialect) {
        (Some(game), _) => write_inferred(game, &launch, args.save.as_deref()),
        (None, file) => try_out(
            &load(&file.clone().unwrap_or_default(), args.game.as_ref())?,
            launch,
            args.moves.as_deref(),
        ),
    }
}

fn write_inferred(
    game: &Arc<Engine>,
    launch: &Launch,
    file: Option<&Path>,
) -> Result<Status, Refused> {
    file.map(require_new).transpose()?;
    exit::catch_interrupts()?;
    let inferred = inference(game)?.infer(launch, Inference::MAX_STARTS)?;
    let folder = file.and_then(Path::parent).unwrap_or(Path::new(""));
    // The way to the game file can be told only from a folder that is there.
    file.map(|file| output::create(file, || Ok(()))).transpose()?;
    let text = inferred.text(&[("game", Some(&game_name_in(game, folder)))]);
    output::print(&text)?;
    if let Some(file) = file.filter(|_| inferred.dialect().is_some()) {
        output::create(file, || fs::write(file, &text))?;
        exit::note(&format!(
            "wrote {}, after {} of the program",
            file.display(),
            text::count(inferred.starts, "start")
        ));
    }
    let doubts = inferred.doubts();
    for doubt in &doubts {
        exit::warn(doubt.clone());
    }
    Ok(if doubts.is_empty() { Status::Passed } else { Status::Failed })
}

fn try_out(dialect: &Arc<Dialect>, launch: Launch, moves: Option<&str>) -> Result<Status, Refused> {
    let game = &dialect.game;
    exit::catch_interrupts()?;
    let of_calls =
        |calls| Scenario::judged(game, &[vec![game.vocabulary.opening()], calls].concat());
    let scenarios = match moves {
        Some(moves) => vec![replay::game_of(game, moves)?],
        None => Examples::of(game)?.to_try(game)?.into_iter().map(of_calls).collect(),
    };
    let (mut subject, mut games) =
        (ConsoleProgram::new(launch, Arc::clone(dialect)).launch(game)?, Vec::new());
    let mut agrees = true;
    for scenario in &scenarios {
        if agrees {
            let readings = games.push_mut(replay::try_out(scenario, &mut *subject)?);
            agrees = readings.iter().all(|reading| reading.differences.is_empty());
        }
    }
    output::print(&report::trial::render(&games, &game.vocabulary))?;
    Ok(if agrees { Status::Passed } else { Status::Failed })
}
