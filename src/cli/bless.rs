//! `referee run --bless`: what happens before the run.

use std::path::{Path, PathBuf};

use super::{Refused, exit, output};
use crate::assignment::Games;
use crate::explore::{Blessing, Unblessed};
use crate::model::Stop;
use crate::model::text::{count, visible};
use crate::report::diff;
use crate::sandbox::interrupt;
use crate::spec::rewrite::{Document, Edited};
use crate::yaml::Problems;

/// Opens the scenario files among these paths, and refuses them if any has an error.
pub(super) fn open(paths: &[PathBuf]) -> Result<Vec<Document>, Refused> {
    let mut problems = Problems::default();
    let documents = Document::load_all(paths, &mut Games::default(), &mut problems);
    problems.tidy();
    if problems.has_error() { Err(Refused::input(problems)) } else { Ok(documents) }
}

/// Each file beside what it should be. Nothing is written yet.
pub(super) struct Revised(pub Vec<Edited>);

impl Revised {
    /// Fails unless all the files can be blessed.
    pub fn of(documents: Vec<Document>, mut blessing: Blessing<'_>) -> Result<Self, Refused> {
        for scenario in documents.iter().flat_map(|document| &document.scenarios) {
            if blessing.implementation.is_none() || scenario.game.has_rules() {
                scenario.game.require_rules()?;
            }
        }
        let mut revised = Vec::new();
        for document in documents {
            let revision = blessing.revise(&document).map_err(|unblessed| match unblessed {
                Unblessed::Unreadable(problem) => Refused::input(problem),
                Unblessed::Failed(mut problems) => {
                    problems.tidy();
                    Refused::failed(problems)
                }
                Unblessed::Stopped(stop) => stop.into(),
            })?;
            revised.push(document.edited(revision));
        }
        if interrupt::received().is_some() {
            return Err(Stop::Interrupted.into());
        }
        Ok(Self(revised))
    }

    fn changed(&self) -> impl Iterator<Item = &Edited> {
        self.0.iter().filter(|file| !file.made.is_empty())
    }

    /// How much changes, like `3 expectations in 1 file`, if anything does.
    fn extent(&self) -> Option<String> {
        let changes: usize = self.changed().map(|file| file.made.len()).sum();
        let files = count(self.changed().count(), "file");
        (changes > 0).then(|| format!("{} in {files}", count(changes, "expectation")))
    }

    fn tell_what_is_left(&self) {
        let mut left = Problems::default();
        for problem in self.0.iter().flat_map(|file| &file.left) {
            left.push(problem.clone());
        }
        left.tidy();
        exit::tell(&left);
    }

    /// Shows the changes as a unified diff, and says whether there are any.
    pub fn show(self) -> Result<bool, Refused> {
        for (old, new) in self.changed().map(Edited::sources) {
            output::print(&diff::unified(old, new))?;
        }
        self.tell_what_is_left();
        let extent = self.extent();
        exit::note(&match &extent {
            Some(extent) => format!("would change {extent}; leave out `--dry-run` to do so"),
            None => "nothing would be changed".into(),
        });
        Ok(extent.is_some())
    }

    /// Replaces the files, and lists the changes. `to_stdout` is false when a report goes there.
    pub fn save(self, to_stdout: bool) -> Result<(), Refused> {
        let say = |line: String| {
            if !to_stdout {
                exit::note(&line);
                return Ok(());
            }
            output::print(&format!("{}\n", visible(&line))).map(drop)
        };
        for file in self.changed() {
            let name = &file.sources().0.name;
            file.save().map_err(|error| output::unwritable(Path::new(name), &error))?;
            for (line, change) in &file.made {
                say(format!("blessed {name}:{line}  {change}"))?;
            }
        }
        self.tell_what_is_left();
        say(self.extent().map_or("nothing was changed".into(), |it| format!("changed {it}")))?;
        say(String::new())
    }
}
