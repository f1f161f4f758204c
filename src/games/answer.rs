//! What the rules do with a call: they answer it, or give it no meaning.

use serde_json::Value;

use super::Choices;
use crate::model::{Call, Name, Refusal, Reply, Stop, Type, Verdict, Vocabulary, Wanted};

/// What an engine does for a call. To compare or word it, turn it into a [`Wanted`].
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Answer {
    Returns(Value),
    /// Each of these results is fair. The reference gives the first.
    ReturnsAny(Vec<Value>),
    /// An answer that refuses nothing, and what was printed on the way to it.
    Prints(Box<Answer>, String),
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
            Self::Prints(answer, _) => answer.into_wanted(returns),
            Self::Returns(_) if returns.is_nothing() => Wanted::Success,
            Self::Returns(value) => Wanted::Returns(value),
            Self::ReturnsAny(all) => Wanted::OneOf(all),
            Self::Refuses(kinds) => Wanted::Error(kinds.into_iter().map(String::from).collect()),
            Self::Fails | Self::Crashes => Wanted::AnyError,
        }
    }

    /// The answer without what was printed, and that.
    pub fn split(&self) -> (&Self, Option<&str>) {
        match self {
            Self::Prints(answer, text) => (answer, Some(text)),
            plain => (plain, None),
        }
    }

    /// Picks one reply among the fair ones.
    pub fn into_reply(
        self,
        vocabulary: &Vocabulary,
        call: &Call,
        choices: &mut Choices,
    ) -> Result<Reply, Stop> {
        let mut kind_among = |kinds: &[Name]| {
            kinds.get(choices.free(kinds.len())).map_or("error".into(), Name::to_string)
        };
        Ok(Reply::of(match self {
            Self::Returns(value) => Ok(value),
            Self::ReturnsAny(all) => Ok(all.get(choices.free(all.len())).cloned().into()),
            Self::Prints(answer, text) => {
                let reply = answer.into_reply(vocabulary, call, choices)?;
                return Ok(Reply { printed: Some(text), ..reply });
            }
            Self::Refuses(kinds) => {
                let kind = kind_among(&kinds);
                let returned = vocabulary.returns(call).value_of_refusal(&kind).cloned();
                returned.ok_or(Refusal::of_kind(kind))
            }
            Self::Fails => Err(Refusal::of_kind(kind_among(&vocabulary.errors))),
            Self::Crashes => return Err(Stop::Fault(Verdict::Crash, "the program crashed".into())),
        }))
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
