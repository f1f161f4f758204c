//! What makes two disagreements the same fault, wherever on the board they show.

use std::fmt;

use crate::model::{Console, Difference, Verdict};

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Kind {
    pub verdict: Verdict,
    topic: String,
    what: String,
}

impl Kind {
    pub fn new(verdict: Verdict, topic: String, first: Option<&Difference>) -> Self {
        let what = match (verdict, first) {
            (Verdict::Mismatch, Some(difference)) => describe(difference),
            (other, _) => format!("ends in {other}"),
        };
        Self { verdict, topic, what }
    }
}

fn describe(difference: &Difference) -> String {
    match (&difference.field, difference.sides()) {
        _ if difference.stub => "is not implemented".into(),
        (Some(field), _) => format!("leaves {field} wrong"),
        (_, Some((expected, got))) => {
            let is_refusal = |side: &str| {
                side.starts_with("error ") || matches!(side, "any error" | "a refusal")
            };
            match (is_refusal(expected), is_refusal(got)) {
                (true, false) => "is not refused".into(),
                (_, true) => format!("wrongly gives {got}"),
                _ if expected == Console::DRAW => "misses a draw".into(),
                _ if got == Console::DRAW => "wrongly calls a draw".into(),
                _ if matches!(got, "true" | "false" | "null") => format!("wrongly returns {got}"),
                _ => "returns a wrong value".into(),
            }
        }
        (_, None) => "breaks a rule".into(),
    }
}

/// A name for its scenario.
impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {}", self.topic, self.what)
    }
}
