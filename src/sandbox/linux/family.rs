//! Lets a keeper find and end every descendant. Runs after a fork, so nothing here allocates.

use std::io;
use std::os::fd::RawFd;

use rustix::fs::{Mode, OFlags};
use rustix::process::{self, Pid, Signal};

use crate::sandbox::syscall;

/// A descendant whose parent dies becomes our child, even if it left the process group.
pub(in crate::sandbox) fn adopt_orphans() -> io::Result<()> {
    Ok(process::set_child_subreaper(Some(process::getpid()))?)
}

pub(in crate::sandbox) fn end_with_parent() -> io::Result<()> {
    Ok(process::set_parent_process_death_signal(Some(Signal::KILL))?)
}

/// # Safety
/// The caller gives up every descriptor from `first` on.
pub(in crate::sandbox) unsafe fn close_from(first: RawFd) {
    // SAFETY: the caller's promise.
    unsafe {
        if libc::syscall(libc::SYS_close_range, first, u32::MAX, 0) < 0 {
            syscall::close_each_from(first);
        }
    }
}

/// Kills this process's own children, with any process group that one leads, and counts them.
pub(in crate::sandbox) fn kill_children() -> usize {
    let mut list = [0; 4096];
    let length = rustix::fs::open(c"/proc/thread-self/children", OFlags::RDONLY, Mode::empty())
        .and_then(|file| rustix::io::read(file, &mut list))
        .unwrap_or(0);
    // A space ends each id. One without it was cut by the buffer, and would name a stranger.
    let ids = list[..length].split_inclusive(|&byte| byte == b' ');
    ids.filter_map(|id| str::from_utf8(id.strip_suffix(b" ")?).ok()?.parse().ok())
        .filter_map(Pid::from_raw)
        .filter(|&child| {
            let _ = process::kill_process_group(child, Signal::KILL);
            process::kill_process(child, Signal::KILL).is_ok()
        })
        .count()
}

/// Marks descriptors to be closed by `exec`. False on a kernel that is too old.
pub(in crate::sandbox) fn close_on_exec_from(first: RawFd) -> bool {
    // SAFETY: changes only flags.
    unsafe { libc::syscall(libc::SYS_close_range, first, u32::MAX, libc::CLOSE_RANGE_CLOEXEC) == 0 }
}
