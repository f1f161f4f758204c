//! A submission's files as they were handed in: a folder, an archive or one file.
//!
//! A [`Submission`] only ever reads them. `archive` is also what reads the download of a class.

mod archive;
mod candidates;
mod files;
pub(crate) mod names;
mod portability;
mod quota;

pub(crate) use archive::{Hazard, UNUSABLE_NAME, Zip, is_about_the_name, stem as archive_stem};
pub(crate) use files::{KIT_LIST, Packed, Submission, walk};
pub(crate) use names::{file_name, is_litter};
pub(crate) use portability::{link_other_spellings, quoted_in};
pub(crate) use quota::{MAX_SIZE, Quota, Unreadable};
