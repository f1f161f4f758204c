//! System calls that the keeper and the platform share. They run after a fork, so none allocates.

use std::io;
use std::os::fd::RawFd;

pub(super) fn check(result: libc::c_int) -> io::Result<libc::c_int> {
    if result < 0 { Err(io::Error::last_os_error()) } else { Ok(result) }
}

/// Closes descriptors one by one, for systems with no call that closes a range.
pub(super) unsafe fn close_each_from(first: RawFd) {
    // SAFETY: the caller gives up every descriptor from `first` on.
    unsafe {
        for descriptor in first..libc::getdtablesize().min(1 << 16) {
            libc::close(descriptor);
        }
    }
}
