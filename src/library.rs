//! The library's entry points. Everything public is a promise for ever, so there is little.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::RwLock;
use std::time::Duration;

use crate::assignment::Games;
use crate::games::DEFAULT_SEED;
use crate::model::{Results, Stop, TimeLimit};
use crate::replay::{self, Plan};
use crate::sandbox::{Launch, Limits};
use crate::spec::Suite;
use crate::subject::{Launcher, Program, ReferenceEngines};
use crate::yaml::Problems;

/// Why there are no results. A subject that fails is not an error: see [`Results`].
#[derive(thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A spec, a filter or the command is wrong. The text says what, where, and what to do.
    #[error("{0}")]
    Input(String),
    /// referee or the machine failed.
    #[error("{0}")]
    Internal(String),
}

/// The message itself, since that is what `unwrap` and a failing test print.
impl std::fmt::Debug for Error {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        std::fmt::Display::fmt(self, f)
    }
}

fn refuse_errors(mut problems: Problems) -> Result<Problems, Error> {
    problems.tidy();
    if problems.has_error() { Err(Error::Input(problems.to_string())) } else { Ok(problems) }
}

/// What is being tested.
#[derive(Clone, Debug)]
pub struct Subject {
    command: Option<Vec<OsString>>,
}

impl Subject {
    /// The reference engine of each scenario's game.
    pub fn reference() -> Self {
        Self { command: None }
    }

    /// A program that speaks the protocol, and its arguments. It is limited, but not isolated.
    pub fn command(words: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self { command: Some(words.into_iter().map(Into::into).collect()) }
    }
}

/// How to run. The defaults are those of the command line.
#[derive(Clone, Debug)]
pub struct Options {
    filters: Vec<String>,
    limits: Limits,
    jobs: NonZeroUsize,
    seed: u64,
}

impl Default for Options {
    fn default() -> Self {
        let (limits, jobs) = (Limits::DEFAULT, replay::default_jobs());
        Self { filters: Vec::new(), limits, jobs, seed: DEFAULT_SEED }
    }
}

impl Options {
    /// Runs only scenarios with this text in their name or as a tag. Filters add up.
    #[must_use]
    pub fn filter(mut self, text: impl Into<String>) -> Self {
        self.filters.push(text.into());
        self
    }

    /// The time limit for each request, up to a day.
    #[must_use]
    pub fn timeout(mut self, limit: Duration) -> Self {
        self.limits.step = TimeLimit(limit.min(TimeLimit::MAX));
        self
    }

    /// How many instances of the subject may run at once.
    #[must_use]
    pub fn jobs(self, jobs: NonZeroUsize) -> Self {
        Self { jobs, ..self }
    }

    /// The seed of the reference's chance.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }
}

/// Scenario files, loaded and checked.
pub struct Specs {
    suite: Suite,
    games: Games,
    /// Each run holds this, so that the last to end can release the games.
    running: RwLock<()>,
    warnings: Problems,
}

impl std::fmt::Debug for Specs {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { suite, warnings, .. } = self;
        f.debug_struct("Specs").field("suite", suite).field("warnings", warnings).finish()
    }
}

impl Specs {
    /// Loads scenario files, and folders of them.
    ///
    /// # Errors
    /// [`Error::Input`], with every error in every file.
    pub fn load(paths: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Self, Error> {
        let paths: Vec<PathBuf> = paths.into_iter().map(|path| path.as_ref().into()).collect();
        let mut problems = Problems::default();
        let mut games = Games::default();
        let suite = Suite::load(&paths, &mut games, &mut problems);
        Ok(Self { suite, games, running: RwLock::default(), warnings: refuse_errors(problems)? })
    }

    /// What looked like a slip but did not stop the loading, if anything did.
    pub fn warnings(&self) -> Option<String> {
        Some(self.warnings.to_string()).filter(|warnings| !warnings.is_empty())
    }

    /// Replays the scenarios.
    ///
    /// # Errors
    /// [`Error::Input`] when no scenario is selected, when the rules allow no program to pass
    /// one, or when the command cannot be started.
    pub fn run(&self, subject: &Subject, options: &Options) -> Result<Results, Error> {
        let running = self.running.read();
        let results = self.replay(subject, options);
        drop(running);
        if let Ok(_idle) = self.running.try_write() {
            self.games.release();
        }
        results
    }

    fn replay(&self, subject: &Subject, options: &Options) -> Result<Results, Error> {
        let Options { filters, limits, jobs, seed } = options.clone();
        let launcher: &dyn Launcher = match subject.command.clone() {
            Some(command) => &Program::new(Launch { command, limits, isolation: None }),
            None => &ReferenceEngines,
        };
        let suite = &self.suite;
        let mut problems = Problems::default();
        let selected = &replay::prepare(suite, &filters, subject.command.is_none(), &mut problems);
        refuse_errors(problems)?;
        let plan =
            Plan { suite, selected, launcher, seed, jobs, repeat: &|_| None, progress: &|| {} };
        replay::run(&plan).map_err(|stop| match stop {
            Stop::BadInput(why) => Error::Input(why),
            other => Error::Internal(other.to_string()),
        })
    }
}
