//! Downloads, rosters, the parallel run and stored results.
//!
//! A [`Cohort`] says who handed in what. A [`Session`] marks it into an output [`Folder`], and
//! [`Tables`] turns the marks in that folder into files for staff and for the LMS.

mod cohort;
mod dates;
mod digest;
mod download;
mod folder;
#[cfg(any(test, fuzzing))]
pub(crate) mod fuzz;
mod gradebook;
mod groups;
mod key;
mod ledger;
mod listing;
mod merge;
mod owners;
mod people;
mod records;
mod reviews;
mod session;
mod sheet;
mod similarity;
mod sources;
mod tables;
mod work;
mod written;

pub(crate) use cohort::{Cohort, Student};
pub(crate) use folder::{ASSIGNMENT, Folder, INDEX, staff_page};
pub(crate) use ledger::{Ledger, Shard};
pub(crate) use merge::Shards;
pub(crate) use session::{Papers, Session};
pub(crate) use sources::Sources;
pub(crate) use tables::{Tables, Tally};
