//! Dialect files: how one console program talks. [`Dialect`] is the main type.

mod pattern;
mod picture;
mod read;
mod table;

use std::sync::Arc;

pub(crate) use pattern::{Emptiness, Pattern, Template};
pub(crate) use picture::Picture;
pub(crate) use table::{is_key, schema};

use crate::games::Engine;
use crate::model::{Console, Name};
use crate::sandbox::IdleTimeouts;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Typing {
    #[default]
    Lines,
    Keys,
    KeysWithoutEnter,
    /// Lines while the terminal takes lines. Else keys, and Enter unless the program acts on them.
    AsNeeded,
}

/// How a program is typed to and listened to.
#[derive(Clone, Debug, Default)]
pub(crate) struct TerminalSettings {
    pub typing: Typing,
    pub idle_timeouts: IdleTimeouts,
    pub prompt: Option<Pattern>,
    /// Whether NUL is read as a character. A terminal shows nothing for it.
    pub keeps_nul: bool,
}

/// How the cells of a board are found.
#[derive(Clone, Debug)]
pub(crate) enum Layout {
    /// A row is a line with as many matches of `cell` as the board has columns.
    Rows {
        row: Option<Pattern>,
        cell: Pattern,
    },
    Picture(Picture),
}

#[derive(Clone, Debug)]
pub(crate) struct Listing {
    pub list: Option<Pattern>,
    pub item: Pattern,
}

/// An operation, and the lines that are typed for it.
type TypedLines = (Name, Vec<Template>);
/// A blank, one of its values, and what is typed for that.
type Word = (Name, String, String);

#[derive(Clone, Debug)]
pub(crate) struct Dialect {
    pub game: Arc<Engine>,
    pub console: Arc<Console>,
    /// Lines for `sh`, in place of an assignment's.
    pub build: Option<String>,
    pub run: Option<String>,
    /// Words that are added to the command.
    pub args: Vec<Template>,
    pub setup: Vec<Template>,
    /// The lines that start another game after a result.
    pub again: Vec<Template>,
    /// What is typed for each operation that the dialect can express.
    pub lines: Vec<TypedLines>,
    /// Each player's labels, besides any name that was typed.
    pub players: Vec<Vec<String>>,
    /// The text of each player's pieces, where nothing else tells who has started.
    pub pieces: Vec<String>,
    pub turn: Option<Pattern>,
    pub win: Option<Pattern>,
    pub draw: Option<Pattern>,
    pub loss: Option<Pattern>,
    pub error: Option<Pattern>,
    pub retry: Option<Pattern>,
    pub after_error: Vec<String>,
    /// Words that the program takes for commands, and so are no bad input.
    pub avoid: Vec<String>,
    /// The question for a later line of a move.
    pub next: Option<Pattern>,
    pub layout: Layout,
    pub empty: Emptiness,
    pub unused: Option<Listing>,
    pub base: i32,
    pub words: Vec<Word>,
    pub order: Vec<String>,
    pub terminal: TerminalSettings,
    /// Nobody has checked it, so words that it does not know are never held against the program.
    pub is_inferred: bool,
}

impl Dialect {
    pub fn lines_of(&self, op: &str) -> Option<&[Template]> {
        self.lines.iter().find(|(name, _)| name == op).map(|(_, lines)| &**lines)
    }

    /// How often `setup` has this blank.
    pub fn asks_for(&self, blank: &str) -> usize {
        self.setup.iter().flat_map(Template::blanks).filter(|name| *name == blank).count()
    }
}
