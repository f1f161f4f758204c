//! Checks, marks and deadline policy for one submission.
//!
//! An [`Examiner`] runs student code and gives [`Evidence`]. [`mark`] is pure arithmetic on that,
//! so a change of weights or deadline needs no new run.

mod build;
mod checkstyle;
mod command;
mod deadline;
mod evidence;
mod examiner;
mod layout;
mod reference;
mod scheme;
mod score;
mod shell;

pub(crate) use build::{Builder, Built};
pub(crate) use deadline::{Extension, revealed_at};
pub(crate) use evidence::{Evidence, Examined};
pub(crate) use examiner::{Examiner, Sitting};
pub(crate) use reference::References;
pub(crate) use scheme::Scheme;
pub(crate) use score::{Circumstances, Given, mark};
