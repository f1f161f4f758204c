//! The game, the assignment and the specs with which a subject is tested.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Refused;
use crate::assignment::{Assignment, Games};
use crate::games::Engine;
use crate::model::Name;
use crate::spec::Scenario;
use crate::yaml::{Problems, real};

pub(super) struct Setting {
    pub game: Arc<Engine>,
    /// The assignment that says how to start a submission, if not the game's bundled one.
    pub assignment: Option<PathBuf>,
    /// Scenario files and folders, which an isolated subject must not read.
    pub specs: Vec<PathBuf>,
}

impl Setting {
    /// The setting of the scenarios at `paths`.
    pub fn of<'a>(
        all: impl Iterator<Item = &'a Scenario> + Clone,
        paths: &[PathBuf],
    ) -> Result<Self, Refused> {
        let first = all.clone().next().filter(|first| all.clone().all(|it| it.game == first.game));
        let Some(first) = first else {
            let title = "these scenarios are of several games, and a program plays one";
            return Err(Refused::advising(title, "name the folder of one game"));
        };
        let assignment = assignment_of(&first.source.name);
        let mut files = Vec::from_iter(all.map(|scenario| &scenario.source.name));
        files.dedup();
        let specs = paths.iter().cloned().chain(files.into_iter().map(PathBuf::from)).collect();
        Ok(Self { game: Arc::clone(&first.game), assignment, specs })
    }

    /// The operations that its assignment asks for. There are none, which stands for all, if the
    /// suite has scenarios of another assignment too.
    pub fn operations(&self, suite: &[Scenario]) -> Vec<Name> {
        let Some(own) = &self.assignment else { return Vec::new() };
        let files = BTreeSet::from_iter(suite.iter().map(|it| &it.source.name));
        let is_alone =
            files.iter().filter_map(|it| assignment_of(it)).all(|it| real(it) == real(own));
        let assignment = Assignment::load(own, &mut Games::default(), &mut Problems::default());
        assignment.filter(|_| is_alone).map(|it| it.operations).unwrap_or_default()
    }
}

/// The assignment that is nearest at or above a scenario file.
fn assignment_of(file: &str) -> Option<PathBuf> {
    // By `..`, so that the working folder does not count and paths stay as they were typed.
    let folder = Path::new(file).parent().unwrap_or(Path::new(""));
    let above = |folder: &PathBuf| match folder.file_name() {
        Some(_) => folder.parent().map(PathBuf::from),
        None => Some(folder.join("..")),
    };
    let folders = std::iter::successors(Some(folder.to_owned()), above);
    folders.take(3).find_map(|folder| Assignment::file_in(&folder))
}
