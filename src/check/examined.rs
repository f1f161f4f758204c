//! What one check found in one submission. No points are in it.

use serde::{Deserialize, Serialize};

use crate::model::{Outcome, Remark};

/// What one check found.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Examined {
    /// Parts that pass or fail by themselves, each with a weight.
    Tests(Vec<Outcome>),
    /// Generated games of which none got past its opening, so that one fault hides all others.
    Stalled(Vec<Outcome>),
    /// Faults. It passes when there is none.
    Faults(Vec<Remark>),
    /// What a submission says to each question of a quiz, by its id. It is not marked yet.
    Answers(Vec<(String, String)>),
    /// The submission gave it nothing to check. It neither earns nor deducts.
    #[serde(rename = "moot")]
    NothingToCheck(String),
    /// A filter left out all its scenarios. It earns nothing, and is nothing to fix.
    Unselected,
    /// It could not run, or only a person can do it. The mark goes to review.
    Pending(String),
    /// The time for the whole submission ran out before it was done.
    OutOfTime,
}

impl Examined {
    pub fn outcomes(&self) -> &[Outcome] {
        match self {
            Self::Tests(outcomes) | Self::Stalled(outcomes) => outcomes,
            _ => &[],
        }
    }

    pub fn outcomes_mut(&mut self) -> &mut [Outcome] {
        match self {
            Self::Tests(outcomes) | Self::Stalled(outcomes) => outcomes,
            _ => &mut [],
        }
    }

    /// Its faults, if it looked for any.
    pub fn faults(&self) -> Option<&[Remark]> {
        match self {
            Self::Faults(faults) => Some(faults),
            _ => None,
        }
    }
}
