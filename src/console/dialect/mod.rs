//! Dialect files: how one console program talks. [`Dialect`] is the main type.

mod pattern;
mod read;
mod schema;

use std::path::Path;
use std::sync::Arc;

pub(crate) use pattern::{Emptiness, Pattern, Template};
pub(crate) use schema::schema;

use crate::games::Engine;
use crate::model::Console;
use crate::sandbox::IdleTimeouts;
use crate::spec::GameLoader;
use crate::yaml::{Problems, Reader, Source, tree};

/// The key by which a dialect is told from the scenario files beside it.
pub(crate) const MARK: &str = "cell";

/// Every key and what it is for. A game adds one for each operation that is typed.
const KEYS: [(&str, &str); 22] = [
    ("game", "The game. Without it, that of the scenarios."),
    ("build", "In an assignment, the command that builds this submission."),
    ("run", "In an assignment, the command that starts this submission."),
    ("setup", "The lines that are typed before the first move."),
    ("players", "What the program calls the two players, first mover first."),
    ("turn", "A pattern whose group is the player who is asked."),
    ("win", "A pattern for a win, whose group is the winner."),
    ("draw", "A pattern for a draw."),
    ("error", "A pattern for a refusal."),
    ("retry", "A pattern for a refusal after which only the last line is asked again."),
    ("after_error", "The lines that are typed after a refusal."),
    ("row", "A pattern for a line of the board, whose group holds the cells."),
    (MARK, "A pattern for one cell, whose group is what the cell holds."),
    ("empty", "What an empty cell holds, or a pattern for it. Blanks by default."),
    ("unused", "A pattern for one item of the list of unused pieces, or `list` and `item`."),
    ("base", "The number of the first column or row."),
    ("words", "For each blank, what is typed for each of its values."),
    ("order", "The pieces in the order in which `{index}` counts them."),
    ("keys", "Types one key at a time: `true`, or `without_enter`."),
    ("settle", "How long a program that seems to wait must also have been quiet."),
    ("silence", "Takes this much silence for waiting, instead of looking at the process."),
    ("prompt", "A pattern for the end of a reply, which spares the silence."),
];

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Typing {
    #[default]
    Lines,
    Keys,
    KeysWithoutEnter,
}

#[derive(Clone, Debug)]
pub(crate) struct Listing {
    pub list: Option<Pattern>,
    pub item: Pattern,
}

#[derive(Clone, Debug)]
pub(crate) struct Dialect {
    pub game: Arc<Engine>,
    pub console: Arc<Console>,
    /// Lines for `sh`, in place of an assignment's.
    pub build: Option<String>,
    pub run: Option<String>,
    pub setup: Vec<Template>,
    /// What is typed for each operation that the dialect can express.
    pub lines: Vec<(&'static str, Vec<Template>)>,
    /// Each player's labels, besides any name that was typed.
    pub players: [Vec<String>; 2],
    pub turn: Option<Pattern>,
    pub win: Option<Pattern>,
    pub draw: Option<Pattern>,
    pub error: Option<Pattern>,
    pub retry: Option<Pattern>,
    pub after_error: Vec<String>,
    pub row: Option<Pattern>,
    pub cell: Pattern,
    pub empty: Emptiness,
    pub unused: Option<Listing>,
    pub base: i32,
    /// A blank, one of its values, and what is typed for that.
    pub words: Vec<(&'static str, String, String)>,
    pub order: Vec<String>,
    pub typing: Typing,
    pub idle_timeouts: IdleTimeouts,
    pub prompt: Option<Pattern>,
}

impl Dialect {
    /// `game` is the one that it must be for, if that is known.
    pub fn load(
        path: &Path,
        game: Option<&Arc<Engine>>,
        loader: &mut dyn GameLoader,
        problems: &mut Problems,
    ) -> Option<Self> {
        let source = Source::read(path).map_err(|problem| problems.push(problem)).ok()?;
        let root = tree::parse(&source, problems)?;
        Reader { source: &source, problems }.dialect(&root, game, loader)
    }

    pub fn lines_of(&self, op: &str) -> Option<&[Template]> {
        self.lines.iter().find(|(name, _)| *name == op).map(|(_, lines)| &**lines)
    }

    /// How often `setup` has this blank.
    pub fn asks_for(&self, blank: &str) -> usize {
        self.setup.iter().flat_map(Template::blanks).filter(|name| *name == blank).count()
    }
}

/// The operations of a game that have a key of their own.
fn typed_ops(console: &Console) -> impl Iterator<Item = &crate::model::console::Typed> {
    console.typed.iter().filter(|typed| !typed.effect.is_set_up())
}
