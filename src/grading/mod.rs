//! Runs the checks on one submission, and works out its mark.
//!
//! An [`Examiner`] runs student code and gives [`Evidence`]. [`mark`] is pure arithmetic on that,
//! so a change of weights or deadline needs no new run. `status` decides whether the mark is final.

mod by_hand;
mod circumstances;
mod deadline;
mod evidence;
mod examiner;
mod excuses;
mod once;
mod score;
mod soundness;
mod status;
mod weights;

pub(crate) use by_hand::Given;
pub(crate) use circumstances::{Circumstances, FinalScore, Review};
pub(crate) use deadline::Extension;
pub(crate) use evidence::{Evidence, Play};
pub(crate) use examiner::{Budget, Examiner, MarkingJob};
pub(crate) use score::{mark, mark_without_work};
