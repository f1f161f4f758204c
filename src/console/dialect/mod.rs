//! Dialect files: how one console program talks. [`Dialect`] is the main type.

mod pattern;
mod read;
mod table;

use std::sync::Arc;

pub(crate) use pattern::{Emptiness, Pattern, Template};
pub(crate) use table::schema;

use crate::games::Engine;
use crate::model::Console;
use crate::sandbox::IdleTimeouts;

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

/// An operation, and the lines that are typed for it.
type TypedLines = (&'static str, Vec<Template>);
/// A blank, one of its values, and what is typed for that.
type Word = (&'static str, String, String);

#[derive(Clone, Debug)]
pub(crate) struct Dialect {
    pub game: Arc<Engine>,
    pub console: Arc<Console>,
    /// Lines for `sh`, in place of an assignment's.
    pub build: Option<String>,
    pub run: Option<String>,
    pub setup: Vec<Template>,
    /// What is typed for each operation that the dialect can express.
    pub lines: Vec<TypedLines>,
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
    pub words: Vec<Word>,
    pub order: Vec<String>,
    pub typing: Typing,
    pub idle_timeouts: IdleTimeouts,
    pub prompt: Option<Pattern>,
}

impl Dialect {
    pub fn lines_of(&self, op: &str) -> Option<&[Template]> {
        self.lines.iter().find(|(name, _)| *name == op).map(|(_, lines)| &**lines)
    }

    /// How often `setup` has this blank.
    pub fn asks_for(&self, blank: &str) -> usize {
        self.setup.iter().flat_map(Template::blanks).filter(|name| *name == blank).count()
    }
}
