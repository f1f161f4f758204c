//! An instructor's own game. A game file declares its calls, and their solution is its rule book.

mod answers;
mod domain;
mod draw;
mod fault;
mod features;
mod games;
mod position;
mod probe;
mod rare;
mod rule;
mod ruling;
mod samples;
mod shorthand;
mod writer;

pub(crate) use answers::{Build, Oracle};
pub(crate) use domain::{Domain, SOME_NUMBERS, SOME_TEXTS, Supply};
pub(crate) use draw::pick;
pub(crate) use rule::{Rule, Rules, SetupStep};
pub(crate) use shorthand::shorthand;
