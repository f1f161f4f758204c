//! Changes scenario files, and keeps all round the change as it was typed.
//!
//! A [`Document`] has its expectations corrected, and a [`Collection`] has scenarios added.

mod collection;
mod correction;
mod document;
mod editor;
mod saved;
mod sharing;

pub(crate) use collection::Collection;
pub(crate) use correction::{Correct, Correction};
pub(crate) use document::{Document, Revision, Written};
