//! `referee dialect`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::{Refused, Status, exit, flags, output};
use crate::assignment::Games;
use crate::console::ConsoleProgram;
use crate::console::dialect::Dialect;
use crate::games::Engine;
use crate::model::TimeLimit;
use crate::sandbox::{Launch, Limits};
use crate::subject::Launcher;
use crate::yaml::Problems;
use crate::{replay, report};

#[derive(clap::Args)]
pub(super) struct Args {
    /// The dialect file
    dialect: PathBuf,

    /// The console game; it runs with your own rights
    #[arg(last = true, required = true, value_name = "COMMAND")]
    command: Vec<OsString>,

    /// The moves to play, with spaces between them [default: a short game that someone wins]
    #[arg(long, value_name = "MOVES", allow_hyphen_values = true)]
    moves: Option<String>,

    /// The game, for a dialect that names none
    #[arg(long, value_parser = flags::GameParser)]
    game: Option<Arc<Engine>>,

    /// The time limit for each line that is typed [default: 2s]
    #[arg(long, value_name = "TIME")]
    timeout: Option<TimeLimit>,
}

/// Loads a dialect, and tells of any warnings.
pub(super) fn load(path: &Path, game: Option<&Arc<Engine>>) -> Result<Arc<Dialect>, Refused> {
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

pub(super) fn main(args: &Args) -> Result<Status, Refused> {
    let dialect = load(&args.dialect, args.game.as_ref())?;
    let (game, moves) = (&dialect.game, args.moves.as_deref().unwrap_or(dialect.console.sample));
    let limits = Limits { step: args.timeout.unwrap_or(Limits::DEFAULT.step), ..Limits::DEFAULT };
    let launch = Launch { command: args.command.clone(), limits, isolation: None };
    exit::catch_interrupts()?;
    let mut subject = ConsoleProgram::new(launch, Arc::clone(&dialect)).launch(game)?;
    let readings = replay::try_out(game, moves, &mut *subject)?;
    output::print(&report::trial::render(&readings, &game.vocabulary))?;
    let agrees = readings.iter().all(|reading| reading.differences.is_empty());
    Ok(if agrees { Status::Passed } else { Status::Failed })
}
