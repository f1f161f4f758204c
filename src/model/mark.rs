//! The mark of one submission, with everything that explains it.

use std::collections::{BTreeMap, HashMap};
use std::fmt;

use serde::{Deserialize, Deserializer, Serialize};

use super::{Detail, Outcome, Points, Protection, TestName, Verdict, Visibility, text};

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
    /// The points before deductions and the deadline policy.
    pub earned: Option<Points>,
    pub score: Option<Points>,
    pub max: Points,
    pub checks: Vec<CheckMark>,
    /// Every step from `earned` to `score`, in order. They add up to the difference.
    #[serde(deserialize_with = "read_adjustments")]
    pub adjustments: Vec<Adjustment>,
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
    /// Its scenarios, as skipped ones, if they do not count because what it needs did not pass.
    #[serde(skip)]
    pub uncounted: Vec<Outcome>,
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

/// A reason why a person must look at a mark. Students read it too, so it names no scenario.
///
/// It is stored as one line, which is not taken apart again.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(from = "String", into = "String")]
pub(crate) struct Doubt {
    /// The name of the check that it is about, if it is about one.
    pub check: Option<String>,
    pub why: String,
    /// The check has no result, so only a mark for it settles this. A review does not.
    pub wants_a_mark: bool,
}

impl Doubt {
    pub fn new(why: impl Into<String>) -> Self {
        Self::from(why.into())
    }

    pub fn about(check: &str, why: String) -> Self {
        Self { check: Some(check.into()), ..why.into() }
    }
}

impl From<String> for Doubt {
    fn from(why: String) -> Self {
        Self { check: None, why, wants_a_mark: false }
    }
}

impl From<Doubt> for String {
    fn from(Doubt { check, why, .. }: Doubt) -> Self {
        check.map(|check| format!("{check}: {why}")).unwrap_or(why)
    }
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

    /// The sum of the adjustments of one kind.
    pub fn adjusted_by(&self, kind: AdjustmentKind) -> Points {
        self.adjustments.iter().filter(|step| step.kind == kind).map(|step| step.points).sum()
    }

    /// Each reason why a person must look, as a line.
    pub fn review_lines(&self) -> impl Iterator<Item = String> {
        self.review.iter().cloned().map(String::from)
    }

    /// Why the mark is not final: the error that left it without a score, or the starts of the
    /// review's lines. An error is given at length, since its cause comes last.
    pub fn why_not_final(&self) -> impl Iterator<Item = String> {
        const MAX_ERROR_LEN: usize = 4000;
        let error = self.error.iter().map(|error| text::clip_to(error, MAX_ERROR_LEN).into());
        error.chain(self.review_lines().map(|line| text::clip(&line).into()))
    }

    /// Whether it is final, and no check found anything that counts.
    pub fn is_flawless(&self) -> bool {
        let counts = |check: &&CheckMark| !check.note;
        self.status == MarkStatus::Graded
            && self.checks.iter().filter(counts).all(|check| check.status == CheckStatus::Passed)
    }

    /// The same mark with `repeat` commands that work where a student has the kit, and not the
    /// folders in which it was marked.
    pub fn with_repeats_for_a_kit(mut self) -> Self {
        let seed = self.provenance.seed.to_string();
        for outcome in self.checks.iter_mut().flat_map(|check| &mut check.scenarios) {
            let mut words = vec!["referee", "check"];
            let filter = outcome
                .title_of_extra()
                .map_or_else(|| text::filter_for(&outcome.name), |_| Vec::new());
            words.extend(filter.iter().map(String::as_str));
            words.extend(["--seed", &seed].iter().filter(|_| seed != "0"));
            let command =
                shlex::try_join(words).ok().filter(|_| outcome.visibility == Visibility::Visible);
            let Some(failure) = &mut outcome.failure else { continue };
            let example = failure.diagnosis.as_mut().and_then(|it| it.example.as_deref_mut());
            for repeat in example.map(|it| &mut it.repeat).into_iter().chain([&mut failure.repeat])
            {
                *repeat = repeat.take().and(command.clone());
            }
        }
        self
    }

    /// What a student may see: no note to staff, and of anything that is not yet `revealed`, only
    /// its weight and how it ended.
    pub fn for_student(mut self, revealed: Visibility) -> Self {
        self.checks.retain(|check| !check.note);
        if self.is_error_for_staff {
            self.error = Some("the course staff must first correct the assignment".into());
        }
        let mut hidden = 0;
        for check in &mut self.checks {
            if check.visibility > revealed {
                (check.findings, check.hint) = (Vec::new(), None);
                if check.status == CheckStatus::Pending {
                    let why = "it waits for a person";
                    check.reason = Some(why.into());
                    let is_its = |it: &&mut Doubt| it.check.as_ref() == Some(&check.name);
                    for doubt in self.review.iter_mut().filter(is_its) {
                        doubt.why = why.into();
                    }
                }
            }
            check.scenarios.sort_by_key(|outcome| outcome.visibility > revealed);
            hide(&check.name, &mut check.scenarios, revealed, &mut hidden);
            hide(&check.name, &mut check.uncounted, revealed, &mut 0);
        }
        self
    }
}

/// Takes the details from those of a check's outcomes that are not `revealed`. `count` is the
/// number of hidden ones so far. It depends on what failed, so tests are numbered by themselves.
fn hide(check: &str, outcomes: &mut [Outcome], revealed: Visibility, count: &mut usize) {
    // Scenarios are numbered in their order, which a fault that fails none of them must not shift.
    let is_hidden_scenario =
        |it: &&Outcome| it.visibility > revealed && it.shown_by(outcomes).is_none();
    let tests = outcomes.iter().filter(is_hidden_scenario).map(|it| it.test_among(outcomes));
    let numbers: HashMap<TestName, usize> = tests.zip(1..).collect();
    for at in 0..outcomes.len() {
        let outcome = &outcomes[at];
        if outcome.visibility > revealed {
            let number = numbers.get(&outcome.test_among(outcomes)).unwrap_or(&0);
            outcomes[at].test = Some(if outcome.is_generated() {
                TestName::new(TestName::CHECKS, check)
            } else {
                TestName::new(Outcome::HIDDEN, format!("{check}: hidden scenario {number}"))
            });
        }
    }
    for outcome in outcomes.iter_mut().filter(|it| it.visibility > revealed) {
        *count += 1;
        *outcome = Outcome { test: outcome.test.take(), ..without_details(outcome, *count) };
    }
}

/// A hidden scenario as a student sees it: a number in place of its name, its weight and verdict.
fn without_details(outcome: &Outcome, number: usize) -> Outcome {
    let Outcome { verdict, points, visibility, .. } = *outcome;
    let message = (verdict != Verdict::Pass).then(|| "the details are hidden".into());
    let name = format!("hidden scenario {number}");
    Outcome { points, visibility, message, ..Outcome::new(Outcome::HIDDEN, 0, name, verdict) }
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

    #[test]
    fn a_student_is_not_told_why_a_hidden_check_waits() {
        let pending = |name: &str, visibility| CheckMark {
            name: name.into(),
            status: CheckStatus::Pending,
            reason: Some("a secret".into()),
            visibility,
            ..CheckMark::default()
        };
        let about = |name: &str| Doubt::about(name, "in other words".into());
        let mark = Mark {
            checks: vec![pending("Open", Visibility::Visible), pending("Shut", Visibility::Hidden)],
            review: vec![about("Open"), about("Shut")],
            ..Mark::default()
        };
        let shown = serde_json::to_value(mark.for_student(Visibility::Visible)).unwrap();
        assert_eq!(shown["review"], json!(["Open: in other words", "Shut: it waits for a person"]));
        assert_eq!(shown["checks"][1]["reason"], "it waits for a person");
    }
}
