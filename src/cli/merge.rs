//! `referee merge`.

use std::path::PathBuf;

use super::{Refused, Status, class_summary};
use crate::class::{Folder, Shards};

#[derive(clap::Args)]
#[command(after_help = class_summary::EXIT_HELP)]
pub(super) struct Args {
    /// The output folder of each `referee grade --shard`
    #[arg(required = true, value_name = "SHARD")]
    shards: Vec<PathBuf>,

    /// Where the results of the whole class go
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub(super) fn main(args: &Args) -> Result<Status, Refused> {
    let shards = Shards::open(&args.shards, &args.out)?;
    let folder = Folder::hold(&args.out)?;
    let ledger = shards.merge_into(&folder)?;
    class_summary::deliver(&folder, &ledger, &args.out, &format!("shards: {}", args.shards.len()))
}
