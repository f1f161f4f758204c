//! The platform seam for macOS and other Unix systems.
//!
//! A program's process group is ended with it, but a child that leaves the group is not, and
//! neither memory nor waiting for a processor is measured.

use std::io;

use super::Activity;
pub(super) use super::keeper::close_each_from as close_from;
use crate::model::Bytes;

pub(super) fn adopt_orphans() -> io::Result<()> {
    Ok(())
}

pub(super) fn end_with_parent() -> io::Result<()> {
    Ok(())
}

pub(super) fn kill_children() -> usize {
    0
}

pub(super) fn exceeds_memory(_keeper: u32, _limit: Bytes) -> bool {
    false
}

pub(super) fn activity(_keeper: u32) -> Activity {
    Activity::default()
}
