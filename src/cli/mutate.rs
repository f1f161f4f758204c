//! The mutation that `audit --mutate` and `draft` share: which solution, and how progress is shown.

use std::path::Path;

use super::flags::Running;
use super::handed_in::Prepared;
use super::setting::Setting;
use super::{Refused, exit, output};
use crate::model::Name;
use crate::mutation::{Mutated, Mutation, Progress};
use crate::spec::Scenario;

pub(super) struct Job<'a> {
    pub setting: &'a Setting,
    pub scenarios: &'a [&'a Scenario],
    pub operations: &'a [Name],
    pub only: &'a [String],
    pub games: Option<usize>,
    pub running: &'a Running,
}

impl Job<'_> {
    /// Mutates a solution, or else the reference of a game file.
    pub fn run(&self, solution: Option<&Path>) -> Result<Mutated, Refused> {
        let Self { setting, scenarios, operations, only, games, running } = *self;
        let (prepared, path) = match solution {
            Some(path) => (Prepared::new(setting, None, path, running)?, path.into()),
            None => Prepared::for_reference(setting, running)?.ok_or_else(|| {
                let title = format!(
                    "{} is built into referee, so there is no source to mutate",
                    setting.game.vocabulary.name
                );
                Refused::advising(title, "name a correct solution: `--mutate SOLUTION`")
            })?,
        };
        let solution = &prepared.build(&path, None)?.map_err(|why| {
            Refused::advising(
                format!("cannot use {}: {why}", path.display()),
                "name a correct solution",
            )
        })?;
        let bar = output::progress_bar(0);
        let progress = &|progress| match progress {
            Progress::Stage(name, pieces) => {
                bar.update(|state| {
                    state.set_len(pieces as u64);
                    state.set_pos(0);
                });
                bar.reset_eta();
                bar.set_prefix(format!("{name} "));
            }
            Progress::PieceDone => bar.inc(1),
        };
        let (language, game) = (prepared.language(), &setting.game);
        let (seed, jobs) = (running.seed, running.jobs());
        let mutated = Mutation {
            solution,
            language,
            game,
            scenarios,
            only,
            games,
            operations,
            seed,
            jobs,
            progress,
        }
        .run();
        bar.finish_and_clear();
        let mut mutated = mutated?;
        for place in &mutated.unread {
            exit::note(&format!(
                "the code at {place} has a form that referee cannot parse, and was not mutated"
            ));
        }
        for outcome in &mut mutated.outcomes {
            let file = if path.is_dir() { path.join(&outcome.file) } else { path.clone() };
            outcome.file = file.display().to_string();
        }
        Ok(mutated)
    }
}
