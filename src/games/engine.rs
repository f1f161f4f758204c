//! A game as the rest of referee holds it.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::position::{Start, start_of};
use super::{Game, Generator, Mistake, Position};
use crate::model::{Stop, Vocabulary, text};

/// A game as a value: a bundled one, or one from a game file.
#[derive(Clone)]
pub(crate) struct Engine {
    pub vocabulary: Arc<Vocabulary>,
    pub generator: Generator,
    pub mistakes: Vec<Mistake>,
    /// The known mistakes that an assignment counts as fair. They are not among `mistakes`.
    pub accepted: Vec<Mistake>,
    /// Its game file. A bundled game has none.
    pub origin: Option<Origin>,
    pub start: Start,
}

/// The game file from which a game comes.
#[derive(Clone)]
pub(crate) struct Origin {
    /// Its path as the user gave it.
    pub name: String,
    /// Its absolute path, with no link in it.
    pub path: PathBuf,
    /// Its reference's folder, and the other files that it names.
    pub reference_files: Vec<PathBuf>,
    pub has_reference: bool,
    /// Whether helpers say that several answers are fair, or that some calls are unspecified.
    pub has_open_points: bool,
}

pub(crate) type GameKey<'a> = (&'a str, Option<&'a Path>);

impl PartialEq for Engine {
    fn eq(&self, other: &Self) -> bool {
        self.key() == other.key()
    }
}

impl fmt::Debug for Engine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.vocabulary.name)
    }
}

impl Engine {
    /// A bundled game. The `generator` must meet every one of the `mistakes`.
    pub fn of<G: Game>(generator: Generator, mistakes: Vec<Mistake>) -> Self {
        let start = start_of::<G>(|_, _, _| None);
        let (vocabulary, accepted) = (G::vocabulary().into(), Vec::new());
        Self { vocabulary, generator, mistakes, accepted, origin: None, start }
    }

    /// The same game, whose judge also lets the known mistakes of these names pass.
    pub fn accepting(&self, names: &[&str]) -> Self {
        let (accepted, mistakes) =
            self.mistakes.iter().cloned().partition(|mistake| names.contains(&mistake.name));
        Self { accepted, mistakes, ..self.clone() }
    }

    /// What tells it from other games: its name and its file, since two files may give one name.
    pub fn key(&self) -> GameKey<'_> {
        (&self.vocabulary.name, self.origin.as_ref().map(|origin| &*origin.path))
    }

    /// The game file and all that it names. Results depend on them, and they are secret.
    pub fn files(&self) -> Vec<PathBuf> {
        let Some(origin) = &self.origin else { return Vec::new() };
        [&origin.path].into_iter().chain(&origin.reference_files).cloned().collect()
    }

    /// Whether there is a reference to ask. A game file need not name one.
    pub fn has_rules(&self) -> bool {
        self.origin.as_ref().is_none_or(|origin| origin.has_reference)
    }

    /// Whether its game file leaves points open, on which no scenario may insist.
    pub fn has_open_points(&self) -> bool {
        self.origin.as_ref().is_some_and(|origin| origin.has_open_points)
    }

    /// Fails early for a game with no usable reference, as its positions would later.
    pub fn require_rules(&self) -> Result<(), Stop> {
        self.start().require_rules()
    }

    /// The known mistake of that name, or advice on what to write instead.
    pub fn mistake(&self, name: &str) -> Result<&Mistake, String> {
        let found = self.mistakes.iter().find(|mistake| mistake.name == name);
        found.ok_or_else(|| text::suggest(name, self.mistakes.iter().map(|mistake| mistake.name)))
    }

    /// The position before any `new`.
    pub fn start(&self) -> Box<dyn Position> {
        let mut position = (self.start)();
        for mistake in &self.accepted {
            position.accept(mistake.misplay());
        }
        position
    }
}
