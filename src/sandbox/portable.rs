//! The platform seam for macOS and other Unix systems.
//!
//! A program's process group is ended with it, but a child that leaves the group is not, and
//! neither memory nor waiting for a processor is measured. Isolation has only its first layer.
//! Nothing tells what a console program is waiting for, so silence is taken for waiting, and its
//! pauses are kept.

use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;

use super::activity::{Activity, Attention, Company, Sleep, Tree};
pub(super) use super::syscall::close_each_from as close_from;
use super::{Cell, End, Isolation, Limits};
use crate::model::{Bytes, Layer};

pub(super) fn adopt_orphans() -> io::Result<()> {
    Ok(())
}

pub(super) fn end_with_parent() -> io::Result<()> {
    Ok(())
}

pub(super) fn kill_children() -> usize {
    0
}

pub(super) fn close_on_exec_from(_first: i32) -> bool {
    false
}

pub(super) fn excess(_: Tree, _memory: Bytes, _processes: Option<usize>) -> Option<End> {
    None
}

pub(super) fn activity(_: Tree) -> Activity {
    Activity::default()
}

pub(super) fn device_of(_terminal: &OwnedFd) -> u64 {
    0
}

pub(super) fn attention(_: Tree, _terminal: u64) -> Attention {
    Attention::Unknown
}

pub(super) fn company(_: Tree, _terminal: u64, _: &Sleep) -> Company {
    Company::Expecting
}

pub(super) fn can_hold_sleeps() -> bool {
    false
}

pub(super) fn hold_sleeps(_: &UnixStream) -> io::Result<()> {
    Ok(())
}

pub(super) struct Sleeps;

impl Sleeps {
    pub fn receive(_: &UnixStream) -> io::Result<Option<Self>> {
        Ok(None)
    }

    pub fn next(&self) -> Option<Sleep> {
        None
    }

    pub fn release(&self, _: &Sleep, _is_over: bool) {}
}

pub(super) fn candidates() -> Vec<Layer> {
    Vec::new()
}

pub(super) fn landlock_guards_signals() -> bool {
    false
}

pub(super) fn spare_user() -> u32 {
    rustix::process::geteuid().as_raw()
}

pub(super) struct Confinement;

impl Confinement {
    pub fn prepare(_: &Isolation, _: &Cell, _: &Limits) -> io::Result<Self> {
        Ok(Self)
    }

    pub fn keepers(&self) -> usize {
        1
    }

    pub unsafe fn enclose_keeper(&self) -> io::Result<()> {
        Ok(())
    }

    pub fn confine_program(&self) -> io::Result<()> {
        Ok(())
    }
}
