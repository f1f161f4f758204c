//! Checks, marks and deadline policy for one submission.
//!
//! An [`Examiner`] runs student code and gives [`Evidence`]. [`mark`] is pure arithmetic on that,
//! so a change of weights or deadline needs no new run. `status` decides whether the mark is final.

mod build;
mod changes;
mod checkstyle;
mod circumstances;
mod command;
mod conformity;
mod deadline;
mod evidence;
mod examiner;
mod excuses;
mod gradescope;
mod junit;
mod layout;
mod program;
mod quiz;
mod score;
mod shell;
mod soundness;
mod source_rules;
mod status;
mod structure;
mod weights;

pub(crate) use build::{Builder, Built};
pub(crate) use circumstances::{Circumstances, Given, Review};
pub(crate) use deadline::{Extension, revealed_at};
pub(crate) use evidence::{Evidence, Examined, Play};
pub(crate) use examiner::{Budget, Examiner, MarkingJob};
pub(crate) use score::mark;
