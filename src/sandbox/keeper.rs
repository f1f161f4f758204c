//! The keeper: a process between referee and a program, which outlives neither.
//!
//! It holds one end of a socket, the lifeline. When the program ends, or the lifeline closes
//! because referee has finished or died in any way, it ends everything that the program started
//! and writes the program's wait status to the lifeline.
//!
//! It is a fork of a threaded process that never calls `exec`, so that it also works where the
//! running executable is not referee. Nothing here may allocate, lock or panic.

use std::io;
use std::mem::zeroed;
use std::os::fd::RawFd;
use std::ptr::{null, null_mut};

use libc::{c_int, pid_t};

use super::platform;
use super::syscall::check;

/// Where the keeper holds the lifeline once every other descriptor is closed.
const LIFELINE: RawFd = 0;

/// Forks. The child returns, to become the program; the parent stays here as its keeper.
///
/// # Safety
/// Call only between `fork` and `exec`, with `lifeline` open.
pub(super) unsafe fn split(
    lifeline: RawFd,
    confinement: Option<&platform::Confinement>,
) -> io::Result<()> {
    // SAFETY: plain system calls on memory of this frame, all of them safe after a fork.
    unsafe {
        // Out of the terminal's reach: Ctrl-C must not end the one who cleans up.
        check(libc::setsid())?;
        let (mut all, mut before) = (zeroed(), zeroed());
        libc::sigfillset(&mut all);
        libc::sigprocmask(libc::SIG_SETMASK, &all, &mut before);
        libc::signal(libc::SIGCHLD, wake as extern "C" fn(c_int) as libc::sighandler_t);
        if let Some(confinement) = confinement {
            confinement.enclose_keeper()?;
        }
        platform::adopt_orphans()?;
        let program = check(libc::fork())?;
        if program != 0 {
            keep(program, lifeline);
        }
        check(libc::setsid())?;
        libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 });
        libc::sigprocmask(libc::SIG_SETMASK, &before, null_mut());
    }
    Ok(())
}

extern "C" fn wake(_: c_int) {}

unsafe fn keep(program: pid_t, lifeline: RawFd) -> ! {
    // SAFETY: as in `split`. This process has no other use for any descriptor.
    unsafe {
        libc::dup2(lifeline, LIFELINE);
        platform::close_from(LIFELINE + 1);
        while !has_ended(program) && sleep_until_signalled() {}

        // The program is not yet reaped, so its id cannot have passed to a stranger.
        libc::kill(-program, libc::SIGKILL);
        libc::kill(program, libc::SIGKILL);
        let mut status: c_int = 0;
        libc::waitpid(program, &mut status, 0);
        // Each death hands us its orphans, until there are none.
        while platform::kill_children() > 0 {
            libc::waitpid(-1, null_mut(), 0);
            while libc::waitpid(-1, null_mut(), libc::WNOHANG) > 0 {}
        }
        libc::write(LIFELINE, (&raw const status).cast(), size_of::<c_int>());
        libc::_exit(0)
    }
}

/// Reaps adopted orphans on the way, but leaves the program itself unreaped.
unsafe fn has_ended(program: pid_t) -> bool {
    // SAFETY: as in `split`.
    unsafe {
        loop {
            let mut info: libc::siginfo_t = zeroed();
            let flags = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
            if libc::waitid(libc::P_ALL, 0, &mut info, flags) < 0 {
                return true;
            }
            match info.si_pid() {
                0 => return false,
                pid if pid == program => return true,
                orphan => libc::waitpid(orphan, null_mut(), 0),
            };
        }
    }
}

/// Waits. True when a child changed state, false when the lifeline closed.
unsafe fn sleep_until_signalled() -> bool {
    // SAFETY: as in `split`.
    unsafe {
        let (mut readable, mut mask) = (zeroed(), zeroed());
        libc::FD_SET(LIFELINE, &mut readable);
        libc::sigfillset(&mut mask);
        libc::sigdelset(&mut mask, libc::SIGCHLD);
        libc::pselect(LIFELINE + 1, &mut readable, null_mut(), null_mut(), null(), &mask) < 0
            && io::Error::last_os_error().kind() == io::ErrorKind::Interrupted
    }
}

/// Marks every other descriptor to be closed by `exec`: whoever started referee may have left some.
pub(super) fn keep_only_standard_streams() {
    if !platform::close_on_exec_from(3) {
        for descriptor in 3..1024 {
            // SAFETY: changes only a flag, and fails harmlessly where nothing is open.
            unsafe { libc::fcntl(descriptor, libc::F_SETFD, libc::FD_CLOEXEC) };
        }
    }
}
