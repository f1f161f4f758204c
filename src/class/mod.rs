//! Downloads, rosters, the parallel run and stored results.
//!
//! A [`Cohort`] says who handed in what. A [`Session`] marks it into an output [`Folder`], and
//! [`write_tables`] turns the marks in that folder into files for staff and for the LMS.

mod cohort;
mod csv_out;
mod dates;
mod digest;
mod download;
mod folder;
mod gather;
mod gradebook;
mod group_page;
mod groups;
mod history;
mod inputs;
mod kept;
mod key;
mod ledger;
mod listing;
mod marking;
mod merge;
mod names;
mod owners;
mod paths;
mod people;
mod platform;
mod records;
mod replace;
mod reviews;
mod role;
mod scenario_keys;
mod session;
mod sheet;
mod similarity;
mod stored;
mod tables;
mod voids;
mod work;
mod written;

pub(crate) use cohort::Cohort;
pub(crate) use folder::Folder;
pub(crate) use inputs::ClassInputs;
pub(crate) use ledger::{Ledger, Shard};
pub(crate) use merge::Shards;
pub(crate) use paths::{ASSIGNMENT, INDEX};
pub(crate) use session::{Progress, Session};
pub(crate) use tables::{ClassSummary, write_tables};

#[cfg(any(test, feature = "fuzz"))]
#[path = "../../fuzz/targets/class.rs"]
pub(crate) mod fuzz_target;
