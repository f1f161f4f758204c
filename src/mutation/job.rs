//! What is to be mutated and against what, as every stage needs it.

use std::num::NonZeroUsize;
use std::sync::Arc;

use crate::build::Built;
use crate::explore::Search;
use crate::games::{Basis, Engine};
use crate::model::{Name, Stop};
use crate::replay::in_parallel;
use crate::spec::Scenario;
use crate::subject::Launcher;

#[derive(Clone, Copy)]
pub(crate) enum Progress {
    /// A stage begins, with what it does and how many pieces it has.
    Stage(&'static str, usize),
    PieceDone,
}

pub(crate) struct Mutation<'a> {
    pub solution: &'a Built,
    /// The key of the solution's language.
    pub language: &'static str,
    pub game: &'a Arc<Engine>,
    /// The suite. With no scenario, every mutant that a generated game shows is a gap.
    pub scenarios: &'a [&'a Scenario],
    /// The names of the only files and functions to mutate. If there are none, all are.
    pub only: &'a [String],
    /// How many games to generate. Without it, as many as the game needs.
    pub games: Option<usize>,
    /// The operations that generated games may call. If there are none, they call all.
    pub operations: &'a [Name],
    pub seed: u64,
    pub jobs: NonZeroUsize,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

impl Mutation<'_> {
    /// Works on the pieces of one stage.
    pub(super) fn each<'p, P: Sync, R: Send>(
        &self,
        stage: &'static str,
        pieces: &'p [P],
        work_on: impl Fn(&'p P) -> Result<R, Stop> + Sync,
    ) -> Result<Vec<R>, Stop> {
        (self.progress)(Progress::Stage(stage, pieces.len()));
        in_parallel(pieces, self.jobs, |it| {
            work_on(it).inspect(|_| (self.progress)(Progress::PieceDone))
        })
    }

    /// The games do not go on from the suite's scenarios. Saving more would then change the games,
    /// and an audit might never come to an end.
    pub(super) fn search<'s>(&'s self, launcher: &'s dyn Launcher) -> Search<'s> {
        let Self { game, games, seed, jobs, .. } = *self;
        let basis = Basis { seed, starts: Vec::new(), operations: self.operations.into() };
        Search { game, launcher, games, basis, jobs, progress: &|| {} }
    }
}
