//! What went wrong in one scenario, and what is thought to be behind that.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{Board, Call, Difference, Frames, Location, Side, Verdict, View, Wanted};

/// A known mistake that gives the same wrong answers as the subject.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct LikelyMistake {
    pub name: String,
    /// What the code does wrong, to follow the name of a method.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub title: String,
    pub advice: String,
}

/// Something wrong at one call of a scenario.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Finding {
    /// The line of the step.
    pub line: usize,
    /// The steps that led here, as a scenario spells them.
    pub after: Vec<String>,
    pub call: String,
    pub differences: Vec<Difference>,
    /// The same in the student's own words, where those are not the game's.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub told: Option<Told>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Told {
    /// The latest steps that led to the call.
    pub after: Vec<String>,
    /// One for each difference.
    pub sentences: Vec<String>,
}

impl Finding {
    /// The name of the operation that was called.
    pub fn op(&self) -> &str {
        self.call.split(' ').next().unwrap_or_default()
    }

    /// Each of its differences, with a sentence that is led by the call or the state field.
    pub fn sentences(&self) -> impl Iterator<Item = (String, &Difference)> {
        self.differences.iter().enumerate().map(|(at, difference)| {
            let sentence = match self.told.as_ref().and_then(|told| told.sentences.get(at)) {
                Some(own) => own.clone(),
                None if difference.field.is_some() || self.call.is_empty() => {
                    difference.message.clone()
                }
                None => format!("{}: {}", self.call, difference.message),
            };
            (sentence, difference)
        })
    }

    /// The first difference, as a sentence.
    pub fn headline(&self) -> String {
        self.sentences().next().map(|(sentence, _)| sentence).unwrap_or_default()
    }
}

/// All that a report can show of a scenario that did not pass.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Failure {
    #[serde(flatten)]
    pub finding: Finding,
    /// The first call that left the rules, when that came before the failed expectation.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub departure: Option<Finding>,
    /// The game as the rules have it at the failure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<Board>,
    /// The boards that led there.
    #[serde(default, skip_serializing_if = "Frames::is_empty")]
    pub frames: Frames,
    #[serde(flatten)]
    pub view: Option<View>,
    /// The start and end of whatever else the program printed.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub output: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mistake: Option<LikelyMistake>,
    /// For a generated game: a scenario that shows the failure, as an item of `scenarios`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub scenario: Option<String>,
    /// A shell command that repeats the failure.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub repeat: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub diagnosis: Option<Diagnosis>,
    /// The calls that were made. Stored results do not keep them.
    #[serde(skip)]
    pub played: Played,
}

/// What is thought to be behind a failure. Of the failures of one cause, only one has more than
/// the first three fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Diagnosis {
    /// Failures with the same number have one cause.
    pub cause: usize,
    /// Its symptom in words. Unlike the rest, that is no guess.
    pub symptom: String,
    pub title: String,
    /// The likeliest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub locations: Vec<Location>,
    /// Code that shows the failure, or the lines to type.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reproduce: Option<String>,
    /// The shortest way to the call that goes wrong.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub example: Option<Box<Failure>>,
}

/// The calls of a failed scenario, up to the one at which it failed.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Played {
    /// Each call, and whether it was refused.
    pub calls: Vec<(Call, bool)>,
    /// How many of them there were up to the departure, with that one.
    pub until_departure: usize,
}

impl Failure {
    /// What went wrong first: the departure, if there is one. Beside an operation that is not
    /// written yet, though, an earlier slip is not what to fix first. Nor is a wrong value from
    /// another operation, unless that is a list, which may be the board itself.
    pub fn first_departure(&self) -> Option<&Finding> {
        let is_stub = self.finding.differences.first().is_some_and(|it| it.is_left_unwritten);
        let is_a_value = |it: &Difference| {
            let sides = it.sides.as_ref().filter(|_| it.field.is_none());
            let is_list = |it: &Side| matches!(it.answers[..], [Wanted::Returns(Value::Array(_))]);
            sides.is_some_and(|it| {
                let both = [&it.expected, &it.got];
                !both.into_iter().any(Side::is_error) && !both.into_iter().all(is_list)
            })
        };
        let is_apart = |first: &Finding| {
            first.op() != self.finding.op() && first.differences.iter().all(is_a_value)
        };
        self.departure.as_ref().filter(|first| !is_stub && !is_apart(first))
    }

    /// What went wrong first, and its verdict. `verdict` is that of the whole failure.
    pub fn first_wrong(&self, verdict: Verdict) -> (Verdict, &Finding) {
        self.first_departure().map_or((verdict, &self.finding), |first| (Verdict::Mismatch, first))
    }

    /// The calls up to the one that went wrong first.
    pub fn calls_to_first_wrong(&self) -> &[(Call, bool)] {
        let Played { calls, until_departure } = &self.played;
        self.first_departure().and_then(|_| calls.get(..*until_departure)).unwrap_or(calls)
    }
}

impl From<Finding> for Failure {
    fn from(finding: Finding) -> Self {
        Self { finding, ..Self::default() }
    }
}
