//! The one place that decides whether a mark is final, which it is if no [`Doubt`] is left. Pure.

use super::{Circumstances, Evidence, Play, Review, by_hand};
use crate::assignment::{Assignment, CheckRow, Worth};
use crate::model::{Concern, Doubt, MarkStatus, Stop};

const NO_PLAY: &str =
    "and no compile error explains that: the work may run on the student's machine";
const OTHER_WORK: &str =
    "other work was handed in after staff had decided, so it needs another review";

/// The status, and the doubts that keep a mark from being final. `of_scoring` came up in marking.
pub(super) fn decide(
    assignment: &Assignment,
    evidence: &Evidence,
    of_scoring: Vec<Doubt>,
    circumstances: &Circumstances,
) -> (MarkStatus, Vec<Doubt>) {
    let mut doubts = circumstances.doubts.clone();
    doubts.extend(
        evidence.repairs.doubts.iter().map(|it| Doubt::new(Concern::Files, it.to_string())),
    );
    doubts.extend(
        evidence
            .was_cut_short
            .then(|| Doubt::new(Concern::Unfinished, Stop::OutOfTime.to_string())),
    );

    let is_set_by_staff =
        |check: &CheckRow| by_hand::whole(check, &circumstances.given, assignment.max()).is_some();
    let mut playing = assignment.checks.iter().filter(|check| check.plays());
    if playing.any(|check| !matches!(check.worth, Worth::Note) && !is_set_by_staff(check)) {
        doubts.extend(evidence.misreadings.iter().map(|why| Doubt::new(Concern::Reading, why)));
        // Any doubt about the work itself says more than this one.
        let is_told =
            !evidence.repairs.doubts.is_empty() || evidence.was_cut_short || evidence.is_unread();
        if evidence.play == Play::Unexplained && !circumstances.is_starter && !is_told {
            let what = if assignment.game.is_some() { "scenario" } else { "run of the program" };
            doubts.push(Doubt::new(Concern::NothingPassed, format!("no {what} passed, {NO_PLAY}")));
        }
    }
    // The reason why no screen could be read says more than a count for each check.
    let is_told = evidence.is_unread() && !evidence.misreadings.is_empty();
    doubts.extend(
        of_scoring.into_iter().filter(|doubt| doubt.wants_a_mark || doubt.is_routine() || !is_told),
    );

    match circumstances.review {
        Review::OfOtherWork => doubts.insert(0, Doubt::new(Concern::OtherWork, OTHER_WORK)),
        _ if circumstances.score.is_some() => doubts.clear(),
        Review::OfThisWork => doubts.retain(|doubt| doubt.wants_a_mark),
        Review::OfTheDoubts => doubts.retain(|doubt| !doubt.is_settled_by_review()),
        Review::NotGiven => {}
    }
    (if doubts.is_empty() { MarkStatus::Graded } else { MarkStatus::NeedsReview }, doubts)
}
