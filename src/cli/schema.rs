//! `referee schema`.

use super::{Refused, Status, output};
use crate::assignment::{self, game_file};
use crate::console::dialect;
use crate::spec::schema;

#[derive(Clone, Copy, clap::ValueEnum)]
enum Kind {
    Scenarios,
    Assignment,
    Dialect,
    Game,
}

#[derive(clap::Args)]
pub(super) struct Args {
    /// The kind of file
    #[arg(value_enum, default_value_t = Kind::Scenarios)]
    kind: Kind,
}

pub(super) fn main(args: &Args) -> Result<Status, Refused> {
    let schema = match args.kind {
        Kind::Scenarios => schema::scenario_file(),
        Kind::Assignment => assignment::schema(),
        Kind::Game => game_file::schema(),
        Kind::Dialect => dialect::schema(),
    };
    output::print(&format!("{schema:#}\n"))
}
