//! `referee run --bless`: what happens before the run.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Refused, exit, output};
use crate::assignment::Games;
use crate::explore;
use crate::model::{Stop, text};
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
        let line = format!("{}\n", text::visible(&line));
        if to_stdout {
            output::print(&line).map(drop)
        } else {
            std::io::stderr().write_all(line.as_bytes()).or(Ok(()))
        }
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
    say(match changes {
        0 => "nothing was changed".into(),
        _ => format!(
            "changed {} in {}",
            text::count(changes, "expectation"),
            text::count(files, "file")
        ),
    })?;
    say(String::new())
}
