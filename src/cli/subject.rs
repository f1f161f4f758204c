//! The flags that name what is being tested.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::flags::Running;
use super::{Refused, dialect, exit, handed_in};
use crate::assignment::Assignment;
use crate::console::ConsoleProgram;
use crate::games::Engine;
use crate::sandbox::{Isolation, Launch, Limits, find_program};
use crate::spec::Suite;
use crate::subject::{Launcher, Program};
use crate::yaml::Problem;

#[derive(clap::Args)]
pub(super) struct SubjectFlags {
    /// A program that speaks the protocol; without a subject, the reference engine plays
    #[arg(last = true, value_name = "COMMAND", group = "program")]
    command: Vec<OsString>,

    /// Unmodified Java classes: a folder, an archive or one source file
    #[arg(long, value_name = "DIR", conflicts_with_all = ["command", "submission"])]
    java: Option<PathBuf>,

    /// A submission, built and started as the assignment beside the scenarios says
    #[arg(long, value_name = "PATH", group = "program")]
    submission: Option<PathBuf>,

    /// COMMAND, or the submission, is a console game, which talks as this dialect file says
    #[arg(long, value_name = "DIALECT", requires = "program")]
    console: Option<PathBuf>,

    /// Isolate COMMAND like a submission; it can read only the folders of the files that it names
    #[arg(long, requires = "command")]
    isolate: bool,
}

/// What a subject is tested with.
pub(super) struct Setting {
    pub game: Arc<Engine>,
    /// The one that says how to start a submission, if not the game's bundled one.
    pub assignment: Option<PathBuf>,
    /// Scenario files and folders, which an isolated subject must not read.
    pub specs: Vec<PathBuf>,
}

impl Setting {
    /// `paths` are what `suite` was loaded from. The assignment is the nearest at or above it.
    pub fn of(suite: &Suite, paths: &[PathBuf]) -> Result<Self, Refused> {
        let first = suite
            .scenarios
            .first()
            .filter(|first| suite.scenarios.iter().all(|other| other.game == first.game));
        let first = first.ok_or_else(|| {
            let problem =
                Problem::error("these scenarios are of several games, and a program plays one");
            Refused::input(problem.help("name the folder of one game"))
        })?;
        // By `..`, so that the working folder makes no difference and paths stay as they were typed.
        let folder = Path::new(&first.source.name).parent().unwrap_or(Path::new(""));
        let above = |folder: &PathBuf| {
            Some(match folder.file_name() {
                Some(_) => folder.parent()?.into(),
                None => folder.join(".."),
            })
        };
        let folders = std::iter::successors(Some(folder.to_owned()), above);
        let assignment = folders.take(3).find_map(|folder| Assignment::file_in(&folder));
        Ok(Self {
            game: Arc::clone(&first.game),
            assignment,
            specs: paths.iter().cloned().chain(suite.files().map(PathBuf::from)).collect(),
        })
    }
}

impl SubjectFlags {
    pub fn is_reference(&self) -> bool {
        self.command.is_empty() && self.handed_in().is_none()
    }

    fn handed_in(&self) -> Option<(&'static str, &PathBuf)> {
        let java = self.java.as_ref().map(|path| ("--java", path));
        java.or(self.submission.as_ref().map(|path| ("--submission", path)))
    }

    /// An empty variable after `--` must not test the reference in a student's place, and pass.
    pub fn check(&self) -> Result<(), Refused> {
        if self.command.is_empty() && std::env::args_os().any(|word| word == "--") {
            let help = "name the program to test, or drop the `--` to run the reference";
            return Err(Refused::input(
                Problem::error("there is no command after `--`").help(help),
            ));
        }
        Ok(())
    }

    /// As they would be typed again.
    pub fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        words.extend(
            self.handed_in()
                .into_iter()
                .flat_map(|(flag, path)| [flag.into(), path.display().to_string()]),
        );
        words.extend(dialect::words(self.console.as_deref()));
        words.extend(self.isolate.then(|| "--isolate".into()));
        words.extend((!self.command.is_empty()).then(|| "--".into()));
        words.extend(self.command.iter().map(|word| word.to_string_lossy().into()));
        words
    }

    pub fn launcher(
        &self,
        setting: &Setting,
        running: &Running,
    ) -> Result<Box<dyn Launcher>, Refused> {
        let dialect = self
            .console
            .as_ref()
            .map(|file| dialect::load(file, Some(&setting.game)))
            .transpose()?;
        let launcher: Box<dyn Launcher> = match (self.handed_in(), dialect) {
            (Some((_, path)), dialect) => {
                handed_in::Prepared::new(setting, self.java.is_some(), path, running)?
                    .launcher(path, dialect.as_ref())?
            }
            (None, Some(dialect)) => {
                Box::new(ConsoleProgram::new(self.launch(setting, running)?, dialect))
            }
            (None, None) => Box::new(Program(self.launch(setting, running)?)),
        };
        if let Some(warning) =
            launcher.conditions().isolation.and_then(|isolation| isolation.warning())
        {
            exit::warn(warning);
        }
        Ok(launcher)
    }

    fn launch(&self, setting: &Setting, running: &Running) -> Result<Launch, Refused> {
        let specs = [&setting.specs[..], &setting.game.files()].concat();
        let isolation = self.isolate.then(|| self.isolation(&specs)).transpose()?;
        Ok(Launch {
            command: self.command.clone(),
            limits: running.limits(Limits::DEFAULT),
            isolation,
        })
    }

    fn isolation(&self, specs: &[PathBuf]) -> Result<Arc<Isolation>, Refused> {
        let here = std::env::current_dir()
            .map_err(|error| Refused::ours(format!("cannot find the current folder: {error}")))?;
        let program = self.command.first().and_then(find_program);
        let named = self.command.iter().filter_map(|word| Path::new(word).canonicalize().ok());
        let needed: Vec<PathBuf> = program.into_iter().chain(named).collect();
        // A folder of specs may hold the program too, and then only the spec files are hidden.
        let apart = |spec: &PathBuf| !needed.iter().any(|path| path.starts_with(spec));
        let secret: Vec<PathBuf> =
            specs.iter().filter_map(|spec| spec.canonicalize().ok()).filter(apart).collect();
        let files = needed.iter().map(PathBuf::as_path).filter(|path| path.is_file());
        let isolation = Isolation::new(&needed, &secret).fit_for([], files).ignoring_leaks();
        Ok(Arc::new(isolation.starting_in(here)))
    }
}
