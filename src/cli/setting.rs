//! The game, the assignment and the specs with which a subject is tested.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::Refused;
use crate::assignment::Assignment;
use crate::games::Engine;
use crate::spec::{Scenario, Suite};

pub(super) struct Setting {
    pub game: Arc<Engine>,
    /// The assignment that says how to start a submission, if not the game's bundled one.
    pub assignment: Option<PathBuf>,
    /// Scenario files and folders, which an isolated subject must not read.
    pub specs: Vec<PathBuf>,
}

impl Setting {
    /// The setting of the suite at `paths`. Its assignment is the nearest at or above it.
    pub fn of(suite: &Suite, paths: &[PathBuf]) -> Result<Self, Refused> {
        Self::of_scenarios(suite.scenarios.iter(), paths)
    }

    /// The same, for scenarios that are not linked into a suite.
    pub fn of_scenarios<'a>(
        all: impl Iterator<Item = &'a Scenario> + Clone,
        paths: &[PathBuf],
    ) -> Result<Self, Refused> {
        let first = all.clone().next().filter(|first| all.clone().all(|it| it.game == first.game));
        let Some(first) = first else {
            let title = "these scenarios are of several games, and a program plays one";
            return Err(Refused::advising(title, "name the folder of one game"));
        };
        // By `..`, so that the working folder does not count and paths stay as they were typed.
        let folder = Path::new(&first.source.name).parent().unwrap_or(Path::new(""));
        let above = |folder: &PathBuf| match folder.file_name() {
            Some(_) => folder.parent().map(PathBuf::from),
            None => Some(folder.join("..")),
        };
        let folders = std::iter::successors(Some(folder.to_owned()), above);
        let assignment = folders.take(3).find_map(|folder| Assignment::file_in(&folder));
        let mut files = Vec::from_iter(all.map(|scenario| &scenario.source.name));
        files.dedup();
        let specs = paths.iter().cloned().chain(files.into_iter().map(PathBuf::from)).collect();
        Ok(Self { game: Arc::clone(&first.game), assignment, specs })
    }
}
