//! What results say of a mutant: a correct solution with one slip in it.

use serde::{Deserialize, Serialize};

/// A kind of slip that students make.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Slip {
    /// A bound is off by one.
    Bound,
    /// A condition is flipped, or dropped in part or whole.
    Condition,
    Constant,
    Operator,
    /// Indexes or arguments are swapped.
    Index,
    /// A statement is missing.
    Statement,
    /// A function or a loop ends early.
    Return,
    Exception,
}

/// The part of an outcome that only a mutant's has.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct MutantInfo {
    /// The function that is changed. It is empty outside functions.
    pub function: String,
    pub slip: Slip,
    /// Whether any scenario or generated game runs the changed line.
    pub is_run: bool,
}

impl MutantInfo {
    pub const UNSEEN: &str = "no scenario and no generated game tells it from the solution";
    pub const NEVER_RUN: &str = "no scenario and no generated game runs its line";
}
