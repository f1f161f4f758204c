//! What the bundled games share to read calls, and to write answers, states and vocabularies.

use std::sync::Arc;

use serde_json::Value;

use super::{Answer, Unplayable};
use crate::model::{Call, Field, Name, State};

/// A result, unless the rules give the call no meaning here.
pub(super) type Playable<T = ()> = Result<T, Unplayable>;

/// The answer of a call that succeeds and returns nothing.
pub(super) const DONE: Answer = Answer::Returns(Value::Null);

pub(super) fn ensure(holds: bool, otherwise: &str) -> Playable {
    if holds { Ok(()) } else { Err(Unplayable(otherwise.into())) }
}

/// Reads a call's arguments by their place, from 0.
#[derive(Clone, Copy)]
pub(super) struct Arguments<'a>(pub &'a Call);

impl<'a> Arguments<'a> {
    pub fn read<T>(self, at: usize, read: fn(&'a Value) -> Option<T>) -> Playable<T> {
        self.0.args.get(at).and_then(read).ok_or_else(|| Unplayable::unknown(self.0))
    }

    pub fn int(self, at: usize) -> Playable<i64> {
        self.read(at, Value::as_i64)
    }

    pub fn text(self, at: usize) -> Playable<&'a str> {
        self.read(at, Value::as_str)
    }
}

pub(super) fn returns(value: impl Into<Value>) -> Answer {
    Answer::Returns(value.into())
}

pub(super) fn refusal(error: impl Into<&'static str>) -> Answer {
    Answer::refusing([error.into()])
}

pub(super) fn state_of(fields: impl IntoIterator<Item = (&'static str, Value)>) -> State {
    fields.into_iter().map(|(name, value)| (name.into(), value)).collect()
}

pub(super) fn names<C: FromIterator<Name>>(words: &[&'static str]) -> C {
    words.iter().copied().map(Name::from).collect()
}

pub(super) fn shared(fields: impl IntoIterator<Item = Field>) -> Vec<Arc<Field>> {
    fields.into_iter().map(Arc::new).collect()
}

/// The advice for moves of one digit each that were written as one word.
pub(super) fn advise_spaces(word: &str) -> String {
    let spaced: Vec<String> = word.chars().take(60).map(String::from).collect();
    format!("put spaces between the moves: `{}`", spaced.join(" "))
}
