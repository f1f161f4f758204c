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
mod secrets;
mod source;
pub(crate) mod spell;
mod step;
mod suite;
mod tree;
mod value;
pub(crate) mod write;

pub(crate) use assignment::{
    Access, Assignment, Bound, Change, Check, CheckKind, Checkstyle, CommandCheck, Deadline,
    Declared, Deduction, Due, Header, JavaType, JavaWork, Junit, Late, Layout, Member, Modifiers,
    OwnDue, Period, ProgramWork, Question, Quiz, Rule, SourceRules, Structure, TypeKind, Work,
    Worth, is_name_for, simple_name,
};
pub(crate) use essence::Essence;
pub(crate) use problem::{Problem, Problems};
pub(crate) use scenario::{Action, Expected, Prints, Scenario, Step, Wanted};
pub(crate) use source::read_bytes;
pub(crate) use suite::Suite;
