//! The mark of one submission, with everything that explains it.

use std::collections::BTreeMap;
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize};

use super::{Detail, Doubt, Outcome, Points, Protection, Verdict, Visibility, text};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum MarkStatus {
    Graded,
    /// A person must look. The score is provisional.
    NeedsReview,
    /// Our side failed. There is no score.
    #[default]
    NotGraded,
}

/// What a result depended on, besides the assignment and the submission.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Provenance {
    pub referee: String,
    pub toolchains: BTreeMap<String, String>,
    pub seed: u64,
    pub isolation: Protection,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub waiting: Option<super::Waiting>,
    /// A console game's pauses were shortened where that was safe.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub pauses_shortened: bool,
}

impl Provenance {
    /// The provenance of a run that has not yet found any tool.
    pub fn of_seed(seed: u64) -> Self {
        Self { referee: env!("CARGO_PKG_VERSION").into(), seed, ..Self::default() }
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Mark {
    pub status: MarkStatus,
    pub assignment: String,
    /// Whose it is, if it is one of a class's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub student: Option<Owner>,
    #[serde(default, skip_serializing_if = "Timing::is_unknown")]
    pub timing: Timing,
    /// The points before deductions and the deadline policy.
    pub earned: Option<Points>,
    pub score: Option<Points>,
    pub max: Points,
    pub checks: Vec<CheckMark>,
    /// Every step from `earned` to `score`, in order. They add up to the difference.
    #[serde(deserialize_with = "read_adjustments")]
    pub adjustments: Vec<Adjustment>,
    /// The last adjustment sets the final score that staff gave.
    #[serde(default, rename = "set_by_staff", skip_serializing_if = "std::ops::Not::not")]
    pub is_set_by_staff: bool,
    /// What staff have written to the student.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub comments: Vec<String>,
    #[serde(with = "super::doubt::as_lines")]
    pub review: Vec<Doubt>,
    pub repairs: Vec<Remark>,
    pub build_errors: Vec<Remark>,
    /// Why there is no score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    /// The error is in the instructor's own files, and may quote their solution or its helpers.
    #[serde(skip)]
    pub is_error_for_staff: bool,
    #[serde(flatten)]
    pub provenance: Provenance,
}

/// The student or the group that a mark is for. Either part may be empty.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Owner {
    pub id: String,
    pub name: String,
}

impl Owner {
    pub fn new(id: &str, name: &str) -> Self {
        Self { id: id.into(), name: name.into() }
    }
}

impl fmt::Display for Owner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let gap = if self.id.is_empty() { "" } else { " " };
        f.write_str(format!("{}{gap}{}", self.id, self.name).trim_end())
    }
}

/// The times that a mark rests on, each like `2026-03-01T18:15:00-05:00`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Timing {
    pub submitted_at: Option<String>,
    pub due: Option<String>,
    /// The student's own deadline, if they have an extension.
    pub extended_to: Option<String>,
}

impl Timing {
    fn is_unknown(&self) -> bool {
        *self == Self::default()
    }

    /// The times that are known, each after its label and written for people.
    pub fn labelled(&self) -> impl Iterator<Item = (&'static str, String)> {
        let labels = ["Handed in", "Deadline", "Extension until"];
        let times = labels.into_iter().zip([&self.submitted_at, &self.due, &self.extended_to]);
        times.filter_map(|(label, time)| Some((label, Self::for_people(time.as_ref()?)?)))
    }

    /// One of its times, written for people.
    pub fn for_people(time: &str) -> Option<String> {
        let (local, offset) = time.split_at_checked("2026-03-01T18:15:00".len())?;
        Some(format!("{} (UTC{offset})", local.replace('T', " ")))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum CheckStatus {
    Passed,
    /// It failed in whole or in part.
    Failed,
    /// There was nothing to check, or what it needs did not pass.
    #[default]
    Skipped,
    /// It could not run, or waits for a person.
    Pending,
}

/// One row of the marking table.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct CheckMark {
    pub name: String,
    pub status: CheckStatus,
    pub earned: Points,
    pub max: Points,
    pub deducted: Points,
    /// The points that it does not lose, since another check has charged the same faults.
    #[serde(default, skip_serializing_if = "Points::is_zero")]
    pub charged_elsewhere: Points,
    /// It is only a note to staff.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub note: bool,
    #[serde(default, rename = "set_by_staff", skip_serializing_if = "std::ops::Not::not")]
    pub is_set_by_staff: bool,
    pub visibility: Visibility,
    /// Why it was skipped or is pending, or who set its mark.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub items: Vec<ItemMark>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Remark>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scenarios: Vec<Outcome>,
    /// Its scenarios, as skipped ones, if they do not count because what it needs did not pass.
    #[serde(skip)]
    pub uncounted: Vec<Outcome>,
    /// A filter left out all its scenarios.
    #[serde(skip)]
    pub is_unselected: bool,
}

/// A person's mark for one item of a rubric, or for one question of a quiz.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct ItemMark {
    pub name: String,
    /// What it earns, or what it deducts if its check does.
    pub points: Points,
    pub max: Points,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

impl CheckMark {
    pub fn cost(&self) -> Points {
        self.max - self.earned + self.deducted
    }

    pub fn failed(&self) -> impl Iterator<Item = &Outcome> + Clone {
        self.scenarios.iter().filter(|outcome| outcome.verdict != Verdict::Pass)
    }

    /// The part of its cost that some of its failed scenarios bear, by their weight.
    pub fn cost_of(&self, is_among: impl Fn(&Outcome) -> bool) -> Points {
        let all: Points = self.failed().map(|outcome| outcome.points).sum();
        let own = self.failed().filter(|it| is_among(it)).map(|outcome| outcome.points).sum();
        if own == Points::ZERO { own } else { self.cost().share(own, all) }
    }

    /// Keeps the names of scenarios that do not count, and nothing of how they ended.
    pub fn leave_uncounted(&mut self, all: &[Outcome]) {
        let scenarios = all.iter().filter(|it| !it.is_generated() && it.shown_by(all).is_none());
        let skipped = |it: &Outcome| Outcome {
            visibility: it.visibility,
            reason: self.reason.clone(),
            ..Outcome::new(&it.file, it.line, it.name.clone(), Verdict::Skipped)
        };
        self.uncounted = scenarios.map(skipped).collect();
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum AdjustmentKind {
    Deduction,
    Floor,
    Early,
    Late,
    Staff,
    /// `--no-lower` raised the mark to one that was already given. Results show it as `Staff`.
    #[serde(rename(serialize = "staff"), skip_deserializing)]
    Kept,
    Cap,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Adjustment {
    pub kind: AdjustmentKind,
    /// The change to the score, which is negative for a loss.
    pub points: Points,
    pub reason: String,
}

impl Adjustment {
    /// The reason of a `Kept` adjustment. Stored marks have no other sign of one, so it must stay.
    pub const KEPT: &str = "the mark that was already given is kept";

    /// The change, with its sign also if it is a gain.
    pub fn signed(&self) -> String {
        format!("{}{}", if self.points > Points::ZERO { "+" } else { "" }, self.points)
    }
}

fn read_adjustments<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<Adjustment>, D::Error> {
    let mut all = Vec::<Adjustment>::deserialize(from)?;
    for step in &mut all {
        if step.kind == AdjustmentKind::Staff && step.reason == Adjustment::KEPT {
            step.kind = AdjustmentKind::Kept;
        }
    }
    Ok(all)
}

/// One step in the history of a student's mark.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Change {
    /// When the run was. The first mark has no time, so that equal runs give equal files.
    pub at: Option<String>,
    pub score: Points,
    pub status: MarkStatus,
    pub why: Vec<String>,
}

/// Something that was found in a submission's files.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Remark {
    /// The file's path, as it was handed in.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub line: Option<usize>,
    pub message: String,
    /// The line of source, or a tool's output.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub quote: String,
    /// What a command was given on its standard input.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub input: String,
    /// What a command should have printed, and what it did.
    #[serde(flatten)]
    pub detail: Option<Box<Detail>>,
}

impl Remark {
    pub fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }

    pub fn about(file: &str, message: impl Into<String>) -> Self {
        Self { file: Some(file.into()), ..Self::new(message) }
    }
}

/// The remark as `file:line: message`, without the quote.
impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}:{line}: {}", self.message),
            (Some(file), None) => write!(f, "{file}: {}", self.message),
            _ => f.write_str(&self.message),
        }
    }
}

/// What had to be done, or guessed, before a submission could be marked.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Repairs {
    pub made: Vec<Remark>,
    /// The repairs that a person should confirm. They are not repeated in `made`.
    pub doubts: Vec<Remark>,
}

impl Mark {
    /// The mark of a submission that could not be examined, and `why`.
    pub fn not_graded(assignment: &str, max: Points, why: String, provenance: Provenance) -> Self {
        Self { assignment: assignment.into(), max, error: Some(why), provenance, ..Self::default() }
    }

    /// The sum of the adjustments of one kind, without any final score.
    pub fn adjusted_by(&self, kind: AdjustmentKind) -> Points {
        let steps = self.adjustments.iter().rev().skip(self.is_set_by_staff.into());
        steps.filter(|step| step.kind == kind).map(|step| step.points).sum()
    }

    /// Each reason why a person must look, as a line.
    pub fn review_lines(&self) -> impl Iterator<Item = String> {
        self.review.iter().map(Doubt::line)
    }

    /// Why the mark is not final: the error that left it without a score, or the starts of the
    /// review's lines, with the routine ones last. An error is given at length, since its cause
    /// comes last.
    pub fn why_not_final(&self) -> impl Iterator<Item = String> {
        const MAX_ERROR_LEN: usize = 4000;
        let error = self.error.iter().map(|error| text::clip_to(error, MAX_ERROR_LEN).into());
        let (routine, real): (Vec<_>, Vec<_>) = self.review.iter().partition(|it| it.is_routine());
        error.chain(real.into_iter().chain(routine).map(|doubt| text::clip(&doubt.line()).into()))
    }

    /// Each scenario that counts as passed for everyone, with the reason.
    pub fn voided(&self) -> BTreeMap<&str, &str> {
        let all = self.checks.iter().flat_map(|check| &check.scenarios);
        all.filter_map(|it| Some((&*it.name, it.void.as_deref()?))).collect()
    }

    /// Whether it is final, and no check found anything that counts.
    pub fn is_flawless(&self) -> bool {
        let counts = |check: &&CheckMark| !check.note;
        self.status == MarkStatus::Graded
            && self.checks.iter().filter(counts).all(|check| check.status == CheckStatus::Passed)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_kept_mark_is_stored_as_a_staff_adjustment_and_comes_back_as_kept() {
        let step =
            |kind, reason: &str| Adjustment { kind, points: Points::ONE, reason: reason.into() };
        let adjustments = vec![
            step(AdjustmentKind::Staff, "bonus"),
            step(AdjustmentKind::Kept, Adjustment::KEPT),
        ];
        let mark = Mark { adjustments, ..Mark::default() };
        let stored = serde_json::to_value(&mark).unwrap();
        let released = json!({"kind": "staff", "points": 1, "reason": "the mark that was already given is kept"});
        assert_eq!(stored["adjustments"][1], released);
        assert_eq!(serde_json::from_value::<Mark>(stored).unwrap().adjustments, mark.adjustments);
    }
}
