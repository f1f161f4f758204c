//! The platform seam for Linux.

mod family;
mod usage;

pub(super) use family::{adopt_orphans, close_from, end_with_parent, kill_children};
pub(super) use usage::{activity, exceeds_memory};
