//! The reasons why a mark is not final.

use serde::{Deserialize, Serialize};

use super::Points;

/// What a doubt is about. The review queue is grouped by it, in this order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Concern {
    /// Whose the work is, or which of several submissions counts.
    Download,
    /// The work is not the one that staff decided on.
    OtherWork,
    /// referee had to guess at the files, or could not use them.
    Files,
    NothingPassed,
    /// The program's answers or its screen may have been misread.
    Reading,
    /// A check has no result.
    Unfinished,
    Deductions,
    Time,
    /// The doubt was stored as a line only.
    Unknown,
    /// Nothing is wrong, but a person gives this mark.
    ByHand,
}

/// A reason why a person must look at a mark. Students read it too, so it names no scenario.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Doubt {
    pub concern: Concern,
    /// The name of the check that it is about, if it is about one.
    pub check: Option<String>,
    pub why: String,
    /// The check has no result, so only a mark for it settles this. A review does not.
    pub wants_a_mark: bool,
    /// The marks that a person is asked for.
    pub blanks: Vec<Blank>,
}

/// A mark that a person is asked for: that of a check, or of one item of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Blank {
    /// An item of a rubric, or a question of a quiz.
    pub item: Option<String>,
    /// What to judge. It is for staff, and may quote a student's answer.
    pub task: String,
    /// The most points that can be given, if there is a limit.
    pub most: Option<Points>,
    /// The points are taken off.
    pub deducts: bool,
}

impl Doubt {
    pub fn new(concern: Concern, why: impl Into<String>) -> Self {
        Self { concern, check: None, why: why.into(), wants_a_mark: false, blanks: Vec::new() }
    }

    pub fn about(check: &str, concern: Concern, why: impl Into<String>) -> Self {
        Self { check: Some(check.into()), ..Self::new(concern, why) }
    }

    /// Whether it is ordinary marking by hand, and no sign that anything is wrong.
    pub fn is_routine(&self) -> bool {
        self.concern == Concern::ByHand
    }

    /// Whether it is routine, and does not merely wait for another check's mark.
    pub fn is_a_task(&self) -> bool {
        self.is_routine() && !self.blanks.is_empty()
    }

    /// Whether `reviewed` in a marking sheet settles it. Any other has a row of its own there.
    pub fn is_settled_by_review(&self) -> bool {
        !self.wants_a_mark && !self.is_routine() && !self.wants_a_time()
    }

    /// Whether it is about a check's own deadline.
    pub fn wants_a_time(&self) -> bool {
        self.concern == Concern::Time && self.check.is_some()
    }

    pub fn line(&self) -> String {
        self.check.iter().map(|check| format!("{check}: ")).chain([self.why.clone()]).collect()
    }
}

/// Results have each doubt as one line, which is not taken apart again.
pub(super) mod as_lines {
    use serde::{Deserialize, Deserializer, Serializer};

    use super::{Concern, Doubt};

    pub fn serialize<S: Serializer>(doubts: &[Doubt], to: S) -> Result<S::Ok, S::Error> {
        to.collect_seq(doubts.iter().map(Doubt::line))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Doubt>, D::Error> {
        let lines = Vec::<String>::deserialize(from)?;
        Ok(lines.into_iter().map(|line| Doubt::new(Concern::Unknown, line)).collect())
    }
}
