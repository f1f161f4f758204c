//! The flags that name what is being tested.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::{Arg, ArgMatches, Command};

use super::flags::Running;
use super::setting::Setting;
use super::{Refused, dialect, exit, handed_in};
use crate::languages;
use crate::sandbox::{Isolation, Launch, Limits, find_program};
use crate::subject::{Launcher, Program};

/// The group of all the flags that name a subject.
pub(super) const GROUP: &str = "subject";

#[derive(clap::Args)]
#[group(id = GROUP, multiple = true)]
pub(super) struct SubjectFlags {
    /// A program that speaks the protocol; with no program or submission, the game's own rules play
    #[arg(last = true, value_name = "COMMAND", groups = [GROUP, "program"])]
    command: Vec<OsString>,

    #[command(flatten)]
    in_language: LanguageFlag,

    /// A submission, built and started as the assignment beside the scenarios says
    #[arg(long, value_name = "PATH", groups = [GROUP, "program"])]
    submission: Option<PathBuf>,

    /// COMMAND, or the submission, is a console game, which talks as this dialect file says;
    /// `auto` works the dialect out
    #[arg(long, value_name = "DIALECT", requires = "program", group = GROUP)]
    console: Option<PathBuf>,

    /// Isolate COMMAND like a submission; it can read only the folders of the files that it names
    #[arg(long, requires = "command", group = GROUP)]
    isolate: bool,
}

/// A flag for each language that has one, such as `--java DIR`: the language, and the work.
struct LanguageFlag(Option<(&'static str, PathBuf)>);

/// The key of each language that has a flag, with that flag's help.
pub(super) fn language_flags() -> impl Iterator<Item = (&'static str, &'static str)> {
    languages::ALL.iter().filter_map(|language| Some((language.name, language.flag_help?)))
}

/// The flag that names work in this language.
pub(super) fn flag_for(language: &str) -> String {
    let has_flag = language_flags().any(|(name, _)| name == language);
    format!("--{}", if has_flag { language } else { "submission" })
}

impl clap::Args for LanguageFlag {
    fn augment_args(command: Command) -> Command {
        command.args(language_flags().map(|(name, help)| {
            let others = language_flags().map(|(other, _)| other).filter(|&other| other != name);
            let flag = Arg::new(name).long(name).value_name("DIR").help(help).group(GROUP);
            flag.value_parser(clap::value_parser!(PathBuf))
                .conflicts_with_all(others.chain(["command", "submission"]))
        }))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl clap::FromArgMatches for LanguageFlag {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let given = |(name, _)| Some((name, matches.get_one(name).cloned()?));
        Ok(Self(language_flags().find_map(given)))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        Self::from_arg_matches(matches).map(|read| *self = read)
    }
}

impl SubjectFlags {
    pub fn is_reference(&self) -> bool {
        self.command.is_empty() && self.handed_in().is_none()
    }

    /// The submission, with its language if a flag says which.
    pub fn handed_in(&self) -> Option<(Option<&'static str>, &PathBuf)> {
        let in_language = self.in_language.0.as_ref().map(|(name, path)| (Some(*name), path));
        in_language.or(self.submission.as_ref().map(|path| (None, path)))
    }

    /// Refuses a `--` with no command. An empty variable there must not test the reference in a
    /// student's place, and pass.
    pub fn check(&self) -> Result<(), Refused> {
        if self.command.is_empty() && std::env::args_os().any(|word| word == "--") {
            let help = "name the program to test, or drop the `--` to run the reference";
            return Err(Refused::advising("there is no command after `--`", help));
        }
        Ok(())
    }

    /// The flags as they would be typed again.
    pub fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        if let Some((language, path)) = self.handed_in() {
            words.extend([flag_for(language.unwrap_or_default()), path.display().to_string()]);
        }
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
        let dialect = self.console.as_ref().map(|file| dialect::source(file, &setting.game));
        let launch = || self.launch(setting, running);
        let launcher: Box<dyn Launcher> = match (self.handed_in(), dialect.transpose()?) {
            (Some((language, path)), dialect) => {
                handed_in::Prepared::new(setting, language, path, running)?
                    .launcher(path, dialect.as_ref())?
            }
            (None, Some(dialect)) => dialect::launcher(dialect, launch()?)?,
            (None, None) => Box::new(Program::new(launch()?)),
        };
        if let Some(warning) = launcher.conditions().isolation.and_then(|it| it.warning()) {
            exit::warn(warning);
        }
        Ok(launcher)
    }

    fn launch(&self, setting: &Setting, running: &Running) -> Result<Launch, Refused> {
        let specs = [&setting.specs[..], &setting.game.files()].concat();
        let isolation = self.isolate.then(|| self.isolation(&specs)).transpose()?;
        let limits = running.limits(Limits::DEFAULT);
        Ok(Launch { command: self.command.clone(), limits, isolation })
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
