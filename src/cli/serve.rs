//! `referee serve`.

use std::io::stdin;

use super::{Refused, Status, flags, output};
use crate::games::{DEFAULT_SEED, Engine};
use crate::subject;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The game to play
    #[arg(value_parser = flags::game())]
    game: &'static Engine,

    /// The seed of the game's chance
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    seed: u64,
}

pub(super) fn main(args: &Args) -> Result<Status, Refused> {
    output::to_stdout(|out| subject::serve(args.game, args.seed, stdin().lock(), out))?;
    Ok(Status::Passed)
}
