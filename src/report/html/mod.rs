//! Static pages that work offline. Each is one file, with no outside asset.
//!
//! For a class: write a [`staff_page`] for each mark and add the mark to an [`Overview`], which keeps
//! only counts and titles. [`staff_report`] then gives the index, whose search is the only script.

mod board;
mod failure;
mod index;
mod mark;
mod overview;
mod parts;
mod queue;
mod results;
mod source;
mod staff;
#[cfg(test)]
mod tests;

pub(crate) use index::staff_report;
pub(crate) use mark::feedback;
pub(crate) use overview::Overview;
pub(crate) use parts::Link;
pub(super) use results::results;
pub(crate) use staff::{StaffPage, staff_page};
