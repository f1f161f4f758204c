//! The mark of one submission, with everything that explains it.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Outcome, Points, Protection, Remark, Verdict, Visibility};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum MarkStatus {
    Graded,
    /// A person must look. The score is provisional.
    NeedsReview,
    /// Our side failed. There is no score.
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
}

impl Provenance {
    /// Before any tool has been found.
    pub fn of_seed(seed: u64) -> Self {
        Self { referee: env!("CARGO_PKG_VERSION").into(), seed, ..Self::default() }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Mark {
    pub status: MarkStatus,
    pub assignment: String,
    /// Before deductions and the deadline policy.
    pub earned: Option<Points>,
    pub score: Option<Points>,
    pub max: Points,
    pub checks: Vec<CheckMark>,
    /// Every step from `earned` to `score`, in order. They add up to the difference.
    pub adjustments: Vec<Adjustment>,
    /// Why a person must look.
    pub review: Vec<String>,
    pub repairs: Vec<Remark>,
    pub build_errors: Vec<Remark>,
    /// Why there is no score.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
    #[serde(flatten)]
    pub provenance: Provenance,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum CheckStatus {
    Passed,
    /// In whole or in part.
    Failed,
    /// There was nothing to check, or what it needs did not pass.
    Skipped,
    /// It could not run, or waits for a person.
    Pending,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct CheckMark {
    pub name: String,
    pub status: CheckStatus,
    pub earned: Points,
    pub max: Points,
    pub deducted: Points,
    /// It is only a note to staff.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub note: bool,
    pub visibility: Visibility,
    /// Why it was skipped or is pending, or who set its mark.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub findings: Vec<Remark>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub scenarios: Vec<Outcome>,
}

impl CheckMark {
    pub fn cost(&self) -> Points {
        self.max - self.earned + self.deducted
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
    Cap,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Adjustment {
    pub kind: AdjustmentKind,
    /// Negative for a loss.
    pub points: Points,
    pub reason: String,
}

impl Mark {
    pub fn not_graded(
        assignment: &str,
        max: Points,
        error: String,
        provenance: Provenance,
    ) -> Self {
        Self { error: Some(error), ..Self::blank(assignment, max, provenance) }
    }

    /// One with no score yet.
    pub fn blank(assignment: &str, max: Points, provenance: Provenance) -> Self {
        Self {
            status: MarkStatus::NotGraded,
            assignment: assignment.into(),
            earned: None,
            score: None,
            max,
            checks: Vec::new(),
            adjustments: Vec::new(),
            review: Vec::new(),
            repairs: Vec::new(),
            build_errors: Vec::new(),
            error: None,
            provenance,
        }
    }

    /// Whether it is final, and no check found anything that counts.
    pub fn is_flawless(&self) -> bool {
        let counts = |check: &&CheckMark| !check.note;
        self.status == MarkStatus::Graded
            && self.checks.iter().filter(counts).all(|check| check.status == CheckStatus::Passed)
    }

    /// What a student may see: no note to staff, and of anything that is not yet `revealed`, only
    /// its weight and how it ended.
    pub fn for_student(mut self, revealed: Visibility) -> Self {
        self.checks.retain(|check| !check.note);
        let mut hidden = 0;
        for check in &mut self.checks {
            if check.visibility > revealed {
                (check.findings, check.hint) = (Vec::new(), None);
                if check.status == CheckStatus::Pending {
                    let why = "it waits for a person";
                    let told = check.reason.replace(why.into()).unwrap_or_default();
                    let told = format!("{}: {told}", check.name);
                    for line in self.review.iter_mut().filter(|line| **line == told) {
                        *line = format!("{}: {why}", check.name);
                    }
                }
            }
            check.scenarios.sort_by_key(|outcome| outcome.visibility > revealed);
            for outcome in
                check.scenarios.iter_mut().filter(|outcome| outcome.visibility > revealed)
            {
                hidden += 1;
                let veiled =
                    Outcome::new("hidden", 0, format!("hidden scenario {hidden}"), outcome.verdict);
                let message =
                    (outcome.verdict != Verdict::Pass).then(|| "the details are hidden".into());
                *outcome = Outcome {
                    points: outcome.points,
                    visibility: outcome.visibility,
                    message,
                    ..veiled
                };
            }
        }
        self
    }
}
