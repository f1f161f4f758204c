//! What one language says about finding and starting its programs.

use std::path::PathBuf;

use super::source::{Source, shared_folder};
use crate::build::shell;
use crate::model::{Bytes, Legacy, decode};
use crate::sandbox::{Launch, Limits, find_program, run_to_end};
use crate::submission::Submission;

/// The folder for what a build makes. It is hidden, so that no student's own is in the way.
pub(super) const OUTPUT: &str = ".build";

/// An entry of the registry.
pub(super) struct Kind {
    pub endings: &'static [&'static str],
    /// The word by which a `#!` line names its interpreter.
    pub interpreter: Option<&'static str>,
    /// The commands that its lines use.
    pub tools: &'static [&'static str],
    /// The Ubuntu packages that hold them, unless another language installs them.
    pub packages: &'static [&'static str],
    /// Looks at what this machine has of it.
    pub installed: fn() -> Installed,
    /// The names by which other sources can use this one.
    pub offers: fn(&Source) -> Vec<String>,
    /// The names of what this source uses.
    pub uses: fn(&Source) -> Vec<String>,
    pub entry: fn(&Source, &Project) -> Entry,
    /// The ways to build and start a program. Each is for when those before it do not build.
    pub commands: fn(&Program) -> Vec<Commands>,
}

/// Whether a program can start in a source.
#[derive(Clone, Copy, PartialEq, PartialOrd, Eq, Ord)]
pub(super) enum Entry {
    /// The project names it as the file to start.
    Named,
    /// It has a `main`, or a guard that stands for one.
    Main,
    /// It is a script, which may be a program or only a part of one.
    Script,
    No,
}

/// Lines for `sh`, which start in the project's folder.
#[derive(Clone, PartialEq)]
pub(in crate::languages::program) struct Commands {
    pub build: Option<String>,
    pub run: String,
}

impl Commands {
    pub fn lines(&self) -> impl Iterator<Item = &String> {
        self.build.iter().chain([&self.run])
    }
}

/// A language's tools and libraries on this machine.
#[derive(Default)]
pub(super) struct Installed {
    /// The version of each tool that is there.
    pub versions: Vec<(&'static str, String)>,
    /// The folders that its programs must be able to read.
    pub folders: Vec<PathBuf>,
    /// The variables by which they find those folders.
    pub variables: Vec<(&'static str, String)>,
    /// The folders hold packages that are looked for in a folder of this name, above the program.
    pub linked_as: Option<&'static str>,
}

impl Installed {
    /// Asks each tool for its version, with this flag.
    pub fn asking(tools: &[&'static str], flag: &str) -> Self {
        let version = |tool: &&'static str| {
            let answer = ask(tool, &[flag])?;
            let mut words = answer.split_whitespace().map(|it| it.trim_matches(['"', 'v']));
            Some((*tool, words.find(|it| it.starts_with(|c: char| c.is_ascii_digit()))?.into()))
        };
        Self { versions: tools.iter().filter_map(version).collect(), ..Self::default() }
    }
}

/// What a tool of this machine prints, if it is there and works.
pub(super) fn ask(tool: &str, words: &[&str]) -> Option<String> {
    let command = [find_program(tool)?.into()].into_iter().chain(words.iter().map(Into::into));
    let launch = Launch { command: command.collect(), limits: Limits::BUILD, isolation: None };
    run_to_end(&launch).ok().filter(|ran| ran.succeeded()).map(|ran| ran.output)
}

/// All that is in the project's folder.
pub(super) struct Project<'a> {
    pub submission: &'a Submission,
    /// The project's folder in the submission: empty, or ending in `/`.
    pub root: &'a str,
}

impl Project<'_> {
    pub fn paths(&self) -> impl Iterator<Item = &str> {
        self.submission.paths().filter_map(|path| path.strip_prefix(self.root))
    }

    /// Whether there is a folder at this path, which ends in `/`.
    pub fn has_folder(&self, folder: &str) -> bool {
        self.paths().any(|path| path.starts_with(folder))
    }

    /// The text of a file, unless it is missing, too large to be a source, or binary.
    pub fn text(&self, path: &str) -> Option<String> {
        let bytes =
            self.submission.read(&format!("{}{path}", self.root), Bytes::mebi(1)).ok()??;
        Some(decode(&bytes, Legacy::Accepted).text).filter(|text| !text.contains('\0'))
    }
}

/// One program of a project.
pub(super) struct Program<'a> {
    pub project: &'a Project<'a>,
    pub main: &'a Source,
    /// The main file, and then all that it uses, directly or not.
    pub sources: Vec<&'a Source>,
    /// The other sources below `home` that are neither programs nor tests.
    pub others: Vec<&'a Source>,
    /// The folder in which it is built and started.
    pub home: &'a str,
}

impl Program<'_> {
    /// The way from `home` to a file or a folder of the project.
    pub fn way_to(&self, path: &str) -> String {
        let shared = shared_folder(self.home, path).len();
        let up = "../".repeat(self.home[shared..].matches('/').count());
        match format!("{up}{}", &path[shared..]).trim_end_matches('/') {
            "" => ".".into(),
            way => way.into(),
        }
    }

    /// The ways to these sources, as words of a line.
    pub fn words<'s>(&self, sources: impl IntoIterator<Item = &'s &'s Source>) -> String {
        let words = sources.into_iter().map(|source| shell::word(&self.way_to(&source.path)));
        words.collect::<Vec<_>>().join(" ")
    }

    /// These lines, each run in `home`.
    pub fn at_home(&self, build: Option<String>, run: &str) -> Commands {
        let at_home = |line: &str| shell::in_folder(self.home, line);
        Commands { build: build.as_deref().map(at_home), run: at_home(run) }
    }
}
