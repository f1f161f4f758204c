//! The marking sheet: a row for each decision that waits, to be filled in and given back as
//! `--adjustments`.

mod columns;
mod in_force;
mod rows;
mod sheets;

pub(super) use columns::{Columns, read, stamp_of};
pub(super) use in_force::{is_marking_sheet, still_in_force};
pub(super) use rows::Waiting;
pub(super) use sheets::Sheets;
