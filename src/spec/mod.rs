//! YAML to checked scenarios and assignments, with source positions. [`Suite`] is the main type.

mod assignment;
pub(crate) mod bundled;
pub(crate) mod dialect;
mod discover;
pub(crate) mod draft;
mod essence;
pub(crate) mod excerpt;
pub(crate) mod game_file;
mod needs;
mod problem;
mod reader;
mod retype;
mod scenario;
mod scenario_file;
pub(crate) mod schema;
mod source;
pub(crate) mod spell;
mod step;
mod suite;
mod tree;
mod value;
pub(crate) mod write;

pub(crate) use assignment::{
    Assignment, Bound, Check, CheckKind, Checkstyle, CommandCheck, Deadline, Deduction, Due,
    JavaWork, Late, Layout, OwnDue, Period, ProgramWork, Work, Worth,
};
pub(crate) use essence::Essence;
pub(crate) use problem::{Problem, Problems};
pub(crate) use scenario::{Action, Expected, Prints, Scenario, Step, Wanted};
pub(crate) use suite::Suite;
