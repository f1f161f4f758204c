//! `referee run --bless`: what happens before the run.

use std::io::Write;
use std::path::{Path, PathBuf};

use super::{Refused, exit, output};
use crate::assignment::Games;
use crate::explore;
use crate::games::Engine;
use crate::model::{Stop, text};
use crate::sandbox::interrupt;
use crate::spec::draft::Draft;
use crate::yaml::Problems;

/// Changes no file unless all can be blessed. `to_stdout` is false when a report goes there.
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
    let games = || drafts.iter().flat_map(|draft| &draft.scenarios).map(|scenario| &*scenario.game);
    games().try_for_each(Engine::require_rules)?;
    let revisions = drafts.iter().map(|draft| explore::bless(draft, filters, seed));
    let revisions = revisions.collect::<Result<Vec<_>, _>>();
    games().try_for_each(Engine::vouch)?;
    let revisions = revisions.map_err(Refused::input)?;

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
        revision.left.into_iter().for_each(|problem| left.push(problem));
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
