//! The one place that decides whether a mark is final. Pure.
//!
//! A mark is final only if no [`Doubt`] is left. Whatever keeps a submission from being examined
//! leaves no mark at all, whoever's fault it may be.

use std::fmt;

use super::{Circumstances, Evidence, Play};
use crate::assignment::{Assignment, CheckRow, Worth};
use crate::model::{MarkStatus, Stop};

/// A reason why a mark is not yet sure.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Doubt {
    /// The work may be someone else's.
    Owner(String),
    /// Other files than those that were meant may have been marked, or they may work elsewhere.
    Work(String),
    /// No scenario passed, and nothing explains that.
    NoPlay,
    /// A console's screen may have been misread.
    Reading(String),
    OutOfTime,
    /// A check's result rests on something unsure.
    Check {
        name: String,
        why: String,
    },
    /// A check has no result, so any points for it would be made up.
    Unmarked {
        name: String,
        why: String,
    },
    /// The marking scheme leaves the case to a person.
    Policy(String),
    /// Staff reviewed other work than what has now been handed in.
    OtherWorkReviewed,
}

/// Students read these too, so they name no scenario.
impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Owner(why) | Self::Work(why) | Self::Reading(why) | Self::Policy(why) => {
                f.write_str(why)
            }
            Self::Check { name, why } | Self::Unmarked { name, why } => write!(f, "{name}: {why}"),
            Self::NoPlay => f.write_str(
                "no scenario passed, and no compile error explains that: the work may run on the \
                 student's machine",
            ),
            Self::OutOfTime => Stop::OutOfTime.fmt(f),
            Self::OtherWorkReviewed => f.write_str(
                "other work was handed in after the review: look again, and add another row with \
                 `reviewed`",
            ),
        }
    }
}

/// Whether a person has looked at the doubts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Review {
    #[default]
    NotGiven,
    OfThisWork,
    OfOtherWork,
}

/// The status, and the doubts that keep the mark from being final. `of_scoring` are those that came
/// up in the arithmetic.
pub(super) fn decide(
    assignment: &Assignment,
    found: Result<&Evidence, &Stop>,
    of_scoring: Vec<Doubt>,
    circumstances: &Circumstances,
) -> (MarkStatus, Vec<Doubt>) {
    let Ok(evidence) = found else { return (MarkStatus::NotGraded, Vec::new()) };
    let mut doubts = circumstances.doubts.clone();
    doubts.extend(evidence.repairs.doubts.iter().map(|remark| Doubt::Work(remark.to_string())));
    doubts.extend(evidence.was_cut_short.then_some(Doubt::OutOfTime));

    let is_set_by_staff =
        |check: &CheckRow| circumstances.given.iter().any(|it| it.check == check.name);
    let mut playing = assignment.checks.iter().filter(|check| check.plays());
    if playing.any(|check| !matches!(check.worth, Worth::Note) && !is_set_by_staff(check)) {
        doubts.extend(evidence.misreadings.iter().cloned().map(Doubt::Reading));
        // Any doubt about the work itself says more than this one.
        let is_told = !evidence.repairs.doubts.is_empty() || evidence.was_cut_short;
        if evidence.play == Play::Unexplained && !circumstances.is_starter && !is_told {
            doubts.push(Doubt::NoPlay);
        }
    }
    doubts.extend(of_scoring);

    match circumstances.review {
        Review::OfThisWork => doubts.retain(|doubt| matches!(doubt, Doubt::Unmarked { .. })),
        Review::OfOtherWork => doubts.insert(0, Doubt::OtherWorkReviewed),
        Review::NotGiven => {}
    }
    (if doubts.is_empty() { MarkStatus::Graded } else { MarkStatus::NeedsReview }, doubts)
}
