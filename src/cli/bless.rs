//! `referee run --bless`: what happens before the run.

use std::path::{Path, PathBuf};

use super::{Refused, exit, output};
use crate::assignment::Games;
use crate::explore;
use crate::model::Stop;
use crate::model::text::{count, visible};
use crate::sandbox::interrupt;
use crate::spec::draft::Draft;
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
    let drafts = Draft::load_all(paths, &mut Games::default(), &mut problems);
    problems.tidy();
    if problems.has_error() {
        return Err(Refused::input(problems));
    }
    for scenario in drafts.iter().flat_map(|draft| &draft.scenarios) {
        scenario.game.require_rules()?;
    }
    let mut revisions = Vec::new();
    for draft in &drafts {
        revisions.push(explore::bless(draft, filters, seed)?.map_err(Refused::input)?);
    }
    if interrupt::received().is_some() {
        return Err(Stop::Interrupted.into());
    }

    let (mut left, mut changes, mut files) = (Problems::default(), 0, 0);
    for (draft, revision) in drafts.iter().zip(revisions) {
        let name = &draft.source.name;
        if !revision.made.is_empty() {
            let saved = revision.draft.save_over(draft);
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
