//! What the rules do with a call: they answer it, or give it no meaning.

use serde_json::Value;

use super::Choices;
use crate::model::{Call, Name, Refusal, Reply, Stop, Type, Verdict, Vocabulary, Wanted};

/// What an engine does for a call. To compare or word it, turn it into a [`Wanted`].
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Answer {
    Returns(Value),
    /// Returns nothing. The wording of what is printed is not judged.
    Prints(String),
    /// The error of any broken precondition is fair. The reference gives the first.
    Refuses(Vec<Name>),
    /// Any error at all is fair.
    Fails,
    /// A crash, which is never fair: only a known mistake gives it.
    Crashes,
}

impl Answer {
    pub fn refusing(kinds: impl IntoIterator<Item = &'static str>) -> Self {
        Self::Refuses(kinds.into_iter().map(Name::from).collect())
    }

    pub fn is_refusal(&self) -> bool {
        matches!(self, Self::Refuses(_) | Self::Fails)
    }

    /// The expectation that all of its fair replies meet, and no others.
    pub fn into_wanted(self, returns: &Type) -> Wanted {
        match self {
            Self::Returns(value) if !matches!(returns, Type::Nothing) => Wanted::Returns(value),
            Self::Returns(_) | Self::Prints(_) => Wanted::Success,
            Self::Refuses(kinds) => Wanted::Error(kinds.into_iter().map(String::from).collect()),
            Self::Fails | Self::Crashes => Wanted::AnyError,
        }
    }

    /// Picks one reply among the fair ones.
    pub fn into_reply(self, vocabulary: &Vocabulary, choices: &mut Choices) -> Result<Reply, Stop> {
        fn refuse<T: AsRef<str>>(kinds: &[T], choices: &mut Choices) -> Result<Value, Refusal> {
            let kind = kinds.get(choices.free(kinds.len()));
            Err(Refusal::of_kind(kind.map_or("error", AsRef::as_ref)))
        }
        let (answer, printed) = match self {
            Self::Returns(value) => (Ok(value), None),
            Self::Prints(text) => (Ok(Value::Null), Some(text)),
            Self::Refuses(kinds) => (refuse(&kinds, choices), None),
            Self::Fails => (refuse(&vocabulary.errors, choices), None),
            Self::Crashes => return Err(Stop::Fault(Verdict::Crash, "the program crashed".into())),
        };
        Ok(Reply { answer, printed })
    }
}

/// The rules give a call no meaning here. It is the caller's mistake, never a subject's.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Unplayable(pub String);

impl Unplayable {
    pub fn before_new() -> Self {
        Self("there is no game yet: start one with `new`".into())
    }

    pub fn unknown(call: &Call) -> Self {
        Self(format!("`{call}` is not a call of this game"))
    }

    pub fn into_stop(self) -> Stop {
        Stop::Unplayable(self.0)
    }
}
