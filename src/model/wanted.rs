//! What the answer to a call should be, whether a scenario or the rules say so.

use serde_json::Value;

use super::{Reply, Type};

/// An expected answer. The methods take the type of the call's result as `returns`.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Wanted {
    /// Any result, and no error.
    #[default]
    Success,
    Returns(Value),
    /// An error of one of these kinds.
    Error(Vec<String>),
    AnyError,
    /// Any answer, since it is left to the rules in a judged scenario.
    Anything,
}

impl Wanted {
    pub fn is_error(&self) -> bool {
        matches!(self, Self::Error(_) | Self::AnyError)
    }

    pub fn is_met_by(&self, reply: &Reply, returns: &Type) -> bool {
        match (self, &reply.answer) {
            (Self::Success, Ok(_)) | (Self::Anything, _) => true,
            (Self::Returns(want), Ok(got)) => returns.matches(want, got),
            (Self::Error(kinds), Err(refusal)) => refusal.is_among(kinds),
            (Self::AnyError, Err(refusal)) => !refusal.is_stub(),
            _ => false,
        }
    }

    /// Whether both expect the same, however their values are spelled.
    pub fn is_same_as(&self, other: &Self, returns: &Type) -> bool {
        match (self, other) {
            (Self::Returns(own), Self::Returns(other)) => returns.matches(own, other),
            _ => self == other,
        }
    }
}
