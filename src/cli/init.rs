//! `referee init`.

use std::fs;
use std::path::PathBuf;

use clap::builder::PossibleValuesParser;

use super::{Refused, Status, output};
use crate::model::text;
use crate::spec::bundled;

#[derive(clap::Args)]
pub(super) struct Args {
    /// The assignment to write; `new-python` and `new-java` start one of your own, and `tictactoe`,
    /// `mancala`, `2048`, `reversi` and `fifteen` are examples of such
    #[arg(value_parser = PossibleValuesParser::new(bundled::names()))]
    game: String,

    /// Where to write it; no file there is overwritten
    dir: PathBuf,
}

pub(super) fn main(args: &Args) -> Result<Status, Refused> {
    let files = bundled::files(&args.game).into_iter();
    let files: Vec<_> = files.map(|(path, contents)| (args.dir.join(path), contents)).collect();
    if let Some((path, _)) = files.iter().find(|(path, _)| path.symlink_metadata().is_ok()) {
        let title = format!("{} already exists", path.display());
        return Err(Refused::advising(title, "name a new folder; nothing was written"));
    }
    for (path, contents) in &files {
        output::create(path, || fs::write(path, contents))?;
    }
    let dir = args.dir.to_string_lossy();
    let dir = shlex::try_quote(&dir).unwrap_or_default();
    // With several assignments, as milestones are, it is the first.
    let schemes = files.iter().filter(|(path, _)| path.ends_with("assignment.yaml"));
    let marked = schemes.filter_map(|(path, _)| path.parent()).min().unwrap_or(&args.dir);
    let marked = marked.to_string_lossy();
    let marked = shlex::try_quote(&marked).unwrap_or_default();
    output::print(&format!(
        "Wrote {} to {dir}. Next:\n\n  \
         referee run {dir}   # check the scenarios against the reference\n  \
         referee run {marked} --submission SUBMISSION   # run them on a student's work\n  \
         referee check {marked} SUBMISSION   # mark a folder or an archive\n\n\
         Warning: this material is public. Anyone with referee has these scenarios and a reference\n\
         engine, so add hidden scenarios of your own before you mark with it.\n",
        text::count(files.len(), "file"),
    ))
}
