//! Static pages that work offline. Each is one file, with no script and no outside asset.
//!
//! For a class: write [`staff_page`] for each [`Entry`] and add it to an [`Overview`], which keeps
//! only counts and titles. [`staff_report`] then gives the index.

mod board;
mod failure;
mod index;
mod mark;
mod overview;
mod parts;
mod results;
#[cfg(test)]
mod tests;

pub(crate) use index::staff_report;
pub(crate) use mark::{Entry, feedback, staff_page};
pub(crate) use overview::Overview;
pub(super) use results::results;
