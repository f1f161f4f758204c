//! Changes spec files, and keeps all round the change as it was typed.
//!
//! A [`Document`] has its expectations corrected, and a [`Collection`] has scenarios added.
//! [`Outputs`] corrects what the commands of an assignment must print.

mod collection;
mod correction;
mod document;
mod editor;
mod layout;
mod outputs;
mod saved;
mod sharing;

pub(crate) use collection::Collection;
pub(crate) use correction::{Correct, Correction};
pub(crate) use document::{Document, Revision, Written};
pub(crate) use outputs::{Outputs, RightOutput};
pub(crate) use saved::Edited;
