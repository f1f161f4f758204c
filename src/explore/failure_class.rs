//! What makes two disagreements the same fault, wherever on the board they show.

use crate::games::Engine;
use crate::model::{Call, Failure, Finding, Verdict, Way};

/// A kind of disagreement. A `fuzz` check can take points off for each.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct FailureClass {
    pub verdict: Verdict,
    /// A name for its scenario: the topic of the call, and what went wrong.
    pub name: String,
}

impl FailureClass {
    pub fn new(game: &Engine, verdict: Verdict, call: Option<&Call>, found: &Finding) -> Self {
        let topic = call.map(game.generator.topic).unwrap_or_default();
        Self { verdict, name: format!("{topic} {}", Way::of(verdict, found.differences.first())) }
    }

    /// That of the call that went wrong first in a written scenario.
    pub fn of(game: &Engine, verdict: Verdict, failure: &Failure) -> Self {
        let (verdict, finding) = failure.first_wrong(verdict);
        Self::new(
            game,
            verdict,
            failure.calls_to_first_wrong().last().map(|(call, _)| call),
            finding,
        )
    }
}
