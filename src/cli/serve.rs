//! `referee serve`.

use std::io::stdin;
use std::sync::Arc;

use super::{Refused, Status, flags, output};
use crate::games::{DEFAULT_SEED, Engine};
use crate::subject;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The game to play, or a game file
    #[arg(value_parser = flags::GameParser::Any)]
    game: Arc<Engine>,

    /// Play this known mistake; `referee games GAME` lists them
    #[arg(long, value_name = "NAME")]
    mistake: Option<String>,

    /// The seed of the game's chance
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,
}

pub(super) fn main(args: &Args) -> Result<Status, Refused> {
    let named = |name: &String| {
        let title = format!("unknown mistake `{name}`");
        args.game.mistake(name).map_err(|advice| Refused::advising(title, advice))
    };
    let mistake = args.mistake.as_ref().map(named).transpose()?;
    args.game.require_rules()?;
    let mut fault = None;
    output::to_stdout(|out| {
        fault = subject::serve(&args.game, mistake, args.seed, stdin().lock(), out)?;
        Ok(())
    })?;
    fault.map_or(Ok(Status::Passed), |fault| Err(fault.into()))
}
