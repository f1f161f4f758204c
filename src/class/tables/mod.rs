//! The files for the whole class, which are made from the ledger and the stored marks alone.

mod feedback_zip;
mod staff_pages;
mod summary;
mod upload;
mod write;

pub(crate) use summary::ClassSummary;
pub(crate) use write::write_tables;
