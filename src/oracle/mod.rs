//! An instructor's own game. A game file declares its calls, and their solution is its rule book.

mod answers;
mod domain;
mod position;
mod rule;
mod search;

pub(crate) use answers::{Build, Oracle};
pub(crate) use domain::Domain;
pub(crate) use rule::{Rule, shorthand};
