//! `referee run --bless`: what happens before the run.

use std::path::{Path, PathBuf};

use super::{Refused, exit, output};
use crate::assignment::Games;
use crate::explore;
use crate::model::Stop;
use crate::model::text::{count, visible};
use crate::sandbox::interrupt;
use crate::spec::rewrite::Document;
use crate::yaml::Problems;

/// Blesses the scenario files, and changes none unless all can be blessed. `to_stdout` is false
/// when a report goes there.
pub(super) fn rewrite(
    paths: &[PathBuf],
    filters: &[String],
    seed: u64,
    to_stdout: bool,
) -> Result<(), Refused> {
    let say = |line: String| {
        if !to_stdout {
            exit::note(&line);
            return Ok(());
        }
        output::print(&format!("{}\n", visible(&line))).map(drop)
    };
    let mut problems = Problems::default();
    let documents = Document::load_all(paths, &mut Games::default(), &mut problems);
    problems.tidy();
    if problems.has_error() {
        return Err(Refused::input(problems));
    }
    for scenario in documents.iter().flat_map(|document| &document.scenarios) {
        scenario.game.require_rules()?;
    }
    let mut revisions = Vec::new();
    for document in &documents {
        revisions.push(explore::bless(document, filters, seed)?.map_err(Refused::input)?);
    }
    if interrupt::received().is_some() {
        return Err(Stop::Interrupted.into());
    }

    let (mut left, mut changes, mut files) = (Problems::default(), 0, 0);
    for (document, revision) in documents.iter().zip(revisions) {
        let name = &document.source.name;
        if !revision.made.is_empty() {
            let saved = revision.document.save_over(document);
            saved.map_err(|error| output::unwritable(Path::new(name), &error))?;
            (changes, files) = (changes + revision.made.len(), files + 1);
        }
        for (line, change) in revision.made {
            say(format!("blessed {name}:{line}  {change}"))?;
        }
        for problem in revision.left {
            left.push(problem);
        }
    }
    left.tidy();
    exit::tell(&left);
    let total = format!("changed {} in {}", count(changes, "expectation"), count(files, "file"));
    say(if changes == 0 { "nothing was changed".into() } else { total })?;
    say(String::new())
}
