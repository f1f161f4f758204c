//! The one reader of the staff's sheets. A [`Sheet`] is rows of text, whatever kind of file it was.

mod cell;
mod read;
mod table;
mod workbook;

pub(super) use cell::{is_number, number, squash, whole_id, yes_or_no};
pub(super) use table::{Row, Sheet};
