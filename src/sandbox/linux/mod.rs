//! The platform seam for Linux.

mod attention;
mod confine;
mod family;
mod landlock;
mod namespaces;
mod seccomp;
mod sleeps;
mod usage;

pub(super) use attention::{attention, company, device_of};
pub(super) use confine::{Confinement, candidates, spare_user};
pub(super) use family::{
    adopt_orphans, close_from, close_on_exec_from, end_with_parent, kill_children,
};
pub(super) use landlock::landlock_guards_signals;
pub(super) use sleeps::{Sleeps, can_hold_sleeps, hold_sleeps};
pub(super) use usage::{activity, excess};
