//! The flags that several commands share.

use std::ffi::OsStr;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;

use clap::ValueEnum;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;

use super::exit;
use crate::assignment::Games;
use crate::games::{self, DEFAULT_SEED, Engine};
use crate::model::{Bytes, TimeLimit, text};
use crate::replay;
use crate::report::Format;
use crate::sandbox::Limits;
use crate::spec::{GameLoader, is_game_path};
use crate::yaml::{Problem, Problems};

/// Reads the name of a bundled game, or the path of a game file.
#[derive(Clone)]
pub(super) enum GameParser {
    Any,
    /// The help lists only the games that are played at a terminal.
    Console,
}

impl TypedValueParser for GameParser {
    type Value = Arc<Engine>;

    fn parse_ref(
        &self,
        _: &clap::Command,
        _: Option<&clap::Arg>,
        word: &OsStr,
    ) -> Result<Self::Value, clap::Error> {
        let invalid = |problems: Problems| {
            let said = problems.to_string() + "\n";
            clap::Error::raw(ErrorKind::InvalidValue, said.trim_start_matches("error: "))
        };
        let (name, mut problems) = (word.to_string_lossy(), Problems::default());
        if !is_game_path(&name) {
            let unknown = Problem::error(format!("unknown game `{name}`"));
            return games::named(&name).map_err(|advice| invalid(unknown.help(advice).into()));
        }
        let game = Games::default().load(word.as_ref(), &mut problems);
        problems.tidy();
        if game.is_some() {
            exit::tell(&problems);
        }
        game.ok_or_else(|| invalid(problems))
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        let fits = |it: &&Arc<Engine>| matches!(self, Self::Any) || it.vocabulary.console.is_some();
        let names = games::all().iter().filter(fits).map(|engine| &*engine.vocabulary.name);
        Some(Box::new(names.map(PossibleValue::new)))
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Reports")]
pub(super) struct Reports {
    /// The format of standard output
    #[arg(long, value_enum, default_value_t = Format::Pretty)]
    pub format: Format,

    /// Also write a report to a file; repeatable
    #[arg(long = "report", value_name = "FORMAT=FILE", value_parser = report)]
    pub files: Vec<(Format, PathBuf)>,
}

/// Takes the formats that only a mark has out of the help of `--format`. `Reports::prepare` refuses
/// them with advice.
pub(super) fn without_platforms(format: clap::Arg) -> clap::Arg {
    let listed = |it: &Format| Some(it.to_possible_value()?.hide(it.is_a_platforms()));
    let names = PossibleValuesParser::new(Format::value_variants().iter().filter_map(listed));
    format.value_parser(names.try_map(|name| Format::from_str(&name, false)))
}

fn report(flag: &str) -> Result<(Format, PathBuf), String> {
    let parts = flag.split_once('=').filter(|(_, file)| !file.is_empty());
    let (name, file) = parts.ok_or("write a format and a file, like `junit=results.xml`")?;
    let format = Format::from_str(name, true).map_err(|_| {
        let known = Format::value_variants().iter().filter_map(ValueEnum::to_possible_value);
        text::suggest(name, known.map(|known| known.get_name().to_owned()))
    })?;
    // A report's file is emptied before the specs are read, and no format is YAML.
    if [".yaml", ".yml"].iter().any(|ending| file.to_lowercase().ends_with(ending)) {
        return Err("a report must not take the place of a spec; give it another ending".into());
    }
    Ok((format, file.into()))
}

#[derive(clap::Args)]
#[command(next_help_heading = "Running")]
pub(super) struct Running {
    /// The time limit for each request [default: 2s]
    #[arg(long, value_name = "TIME")]
    pub timeout: Option<TimeLimit>,

    /// The memory limit of the program and all that it starts [default: 512MiB]
    #[arg(long, value_name = "SIZE")]
    pub memory: Option<Bytes>,

    /// How many programs run at once [default: one a processor]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,

    /// The seed of whatever referee leaves to chance
    #[arg(long, value_name = "N", default_value_t = DEFAULT_SEED)]
    pub seed: u64,
}

impl Running {
    pub fn jobs(&self) -> NonZeroUsize {
        self.jobs.unwrap_or_else(replay::default_jobs)
    }

    /// The flags, over what holds without them.
    pub fn limits(&self, otherwise: Limits) -> Limits {
        let step = self.timeout.unwrap_or(otherwise.step);
        Limits { step, memory: self.memory.unwrap_or(otherwise.memory), ..otherwise }
    }

    /// The flags that can change a verdict, as they would be typed again.
    pub fn words(&self) -> Vec<String> {
        let seed = (self.seed != DEFAULT_SEED).then_some(self.seed);
        [typed("--timeout", self.timeout), typed("--memory", self.memory), typed("--seed", seed)]
            .concat()
    }
}

/// A flag and its value as they would be typed, or nothing if it has no value.
pub(super) fn typed(flag: &str, value: Option<impl ToString>) -> Vec<String> {
    value.map(|value| vec![flag.into(), value.to_string()]).unwrap_or_default()
}
