//! Tells whose each file of a download is. There is one file for each kind of [`Layout`].
//!
//! Every file ends with exactly one owner or in a list. A download that could be read in two ways
//! is refused.

mod attempts;
mod canvas;
mod folders;
mod gradescope;
mod hand_in;
mod layout;
mod moodle;
mod open;
#[cfg(test)]
mod tests;

pub(super) use hand_in::HandIn;
pub(crate) use layout::Layout;
pub(super) use open::{Download, Known};
