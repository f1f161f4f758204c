//! Has the kernel hold a program's sleeps until referee says whether each may end at once.
//!
//! Ruby, Node.js and Java look at the clock after a sleep, and so cannot be woken from outside.
//! Code that is loaded into them asks before it sleeps: it reads one byte of `/dev/null`, at an
//! offset of [`QUESTION`] times 2^32 plus the milliseconds, and gets one if it need not sleep.

use std::fs::File;
use std::io;
use std::mem::zeroed;
use std::os::fd::{AsRawFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::time::Duration;

use libc::{c_int, c_long, sock_filter};
use rustix::event::{PollFd, PollFlags, Timespec};

use super::usage::read;
use crate::sandbox::activity::Sleep;
use crate::sandbox::syscall::check;

const QUESTION: u32 = 0xFEE00;
/// The architecture, as a filter sees it.
const ARCHITECTURE: u32 = if cfg!(target_arch = "x86_64") { 0xC000_003E } else { 0xC000_00B7 };
#[cfg(target_arch = "x86_64")]
const SELECT: c_long = libc::SYS_select;
#[cfg(not(target_arch = "x86_64"))]
const SELECT: c_long = libc::SYS_pselect6;

const fn load(offset: u32) -> sock_filter {
    sock_filter {
        code: (libc::BPF_LD | libc::BPF_W | libc::BPF_ABS) as u16,
        jt: 0,
        jf: 0,
        k: offset,
    }
}

/// Skips `jt` steps if what was loaded is `k`, and otherwise `jf`.
const fn skip(k: u32, jt: u8, jf: u8) -> sock_filter {
    sock_filter { code: (libc::BPF_JMP | libc::BPF_JEQ | libc::BPF_K) as u16, jt, jf, k }
}

const fn end(action: u32) -> sock_filter {
    sock_filter { code: (libc::BPF_RET | libc::BPF_K) as u16, jt: 0, jf: 0, k: action }
}

/// Holds each sleep, each `select` of no descriptors, and each question. seccompiler cannot hold.
const FILTER: [sock_filter; 14] = [
    load(4),
    skip(ARCHITECTURE, 0, 11),
    load(0),
    skip(libc::SYS_nanosleep as u32, 8, 0),
    skip(libc::SYS_clock_nanosleep as u32, 7, 0),
    skip(SELECT as u32, 4, 0),
    skip(libc::SYS_pselect6 as u32, 3, 0),
    skip(libc::SYS_pread64 as u32, 0, 5),
    // The upper half of the fourth argument.
    load(44),
    skip(QUESTION, 2, 3),
    // The first argument.
    load(16),
    skip(0, 0, 1),
    end(libc::SECCOMP_RET_USER_NOTIF),
    end(libc::SECCOMP_RET_ALLOW),
];

/// Whether the kernel can let a call go on after holding it, which came with Linux 5.5.
pub(in crate::sandbox) fn can_hold_sleeps() -> bool {
    let system = rustix::system::uname();
    let release = system.release().to_string_lossy();
    let numbers = release.split(['.', '-']).map_while(|it| it.parse::<u32>().ok());
    cfg!(any(target_arch = "x86_64", target_arch = "aarch64")) && numbers.ge([5, 5])
}

/// Calls `transfer` with a message of one byte that carries `descriptor`. Gives the descriptor that
/// the message holds afterwards. It does not allocate.
fn with_message(
    descriptor: RawFd,
    transfer: impl FnOnce(&mut libc::msghdr) -> isize,
) -> io::Result<RawFd> {
    let (mut byte, mut control) = (0u8, [0u64; 4]);
    let mut data = libc::iovec { iov_base: (&raw mut byte).cast(), iov_len: 1 };
    // SAFETY: all pointers lead into this frame, and `control` has room for one descriptor.
    unsafe {
        let mut message: libc::msghdr = zeroed();
        (message.msg_iov, message.msg_iovlen) = (&raw mut data, 1);
        message.msg_control = control.as_mut_ptr().cast();
        message.msg_controllen = libc::CMSG_SPACE(size_of::<RawFd>() as u32) as _;
        let header = libc::CMSG_FIRSTHDR(&message);
        ((*header).cmsg_level, (*header).cmsg_type) = (libc::SOL_SOCKET, libc::SCM_RIGHTS);
        (*header).cmsg_len = libc::CMSG_LEN(size_of::<RawFd>() as u32) as _;
        let place = libc::CMSG_DATA(header).cast::<RawFd>();
        place.write_unaligned(descriptor);
        check(transfer(&mut message) as c_int)?;
        Ok(place.read_unaligned())
    }
}

/// Has this process's sleeps held, and sends the means to release them. Runs after the fork. Where
/// the system refuses, nothing is sent and the sleeps are left alone.
pub(in crate::sandbox) fn hold_sleeps(socket: &UnixStream) -> io::Result<()> {
    let _ = rustix::thread::set_no_new_privs(true);
    let mut filter = FILTER;
    let program = libc::sock_fprog { len: filter.len() as u16, filter: filter.as_mut_ptr() };
    let (mode, flags) = (libc::SECCOMP_SET_MODE_FILTER, libc::SECCOMP_FILTER_FLAG_NEW_LISTENER);
    // SAFETY: the kernel copies the program, which is in this frame. `exec` closes the result.
    let listener = unsafe { libc::syscall(libc::SYS_seccomp, mode, flags, &raw const program) };
    if listener >= 0 {
        // SAFETY: the message is valid, and the socket is open.
        with_message(listener as RawFd, |it| unsafe { libc::sendmsg(socket.as_raw_fd(), it, 0) })?;
    }
    Ok(())
}

/// The held sleeps of one program. It must outlast the program, whose sleeps would otherwise fail.
pub(in crate::sandbox) struct Sleeps(OwnedFd);

impl Sleeps {
    /// Takes what [`hold_sleeps`] sent, if it sent anything.
    pub fn receive(socket: &UnixStream) -> io::Result<Option<Self>> {
        let flags = libc::MSG_DONTWAIT | libc::MSG_CMSG_CLOEXEC;
        let mut count = 0;
        let received = with_message(-1, |message| {
            // SAFETY: the message is valid, and the socket is open.
            count = unsafe { libc::recvmsg(socket.as_raw_fd(), message, flags) };
            count
        });
        match received {
            // SAFETY: the kernel has just made this descriptor for us.
            Ok(listener @ 0..) => Ok(Some(Self(unsafe { OwnedFd::from_raw_fd(listener) }))),
            // It was sent, but there was no room for another descriptor.
            Ok(_) if count > 0 => Err(io::Error::from_raw_os_error(libc::EMFILE)),
            _ => Ok(None),
        }
    }

    /// The next sleep that is held, if there is one. It never waits.
    pub fn next(&self) -> Option<Sleep> {
        let mut polled = [PollFd::new(&self.0, PollFlags::IN)];
        rustix::event::poll(&mut polled, Some(&Timespec::default())).ok()?;
        if !polled[0].revents().contains(PollFlags::IN) {
            return None;
        }
        // SAFETY: the request fills in this structure, which must start as zeroes.
        let libc::seccomp_notif { id, pid: thread, data, .. } = unsafe {
            let mut held = zeroed();
            check(libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_RECV, &raw mut held))
                .ok()?;
            held
        };
        let is_question = c_long::from(data.nr) == libc::SYS_pread64;
        let length = if is_question {
            Some(Duration::from_millis(data.args[3] & u64::from(u32::MAX)))
        } else {
            length_of(thread, data.nr.into(), data.args).filter(|_| is_plain_main_thread(thread))
        };
        Some(Sleep { id, thread, length, is_question })
    }

    /// Ends a sleep at once, or lets it take its time.
    pub fn release(&self, sleep: &Sleep, is_over: bool) {
        let flags = if is_over { 0 } else { libc::SECCOMP_USER_NOTIF_FLAG_CONTINUE as u32 };
        let val = i64::from(is_over && sleep.is_question);
        let answer = libc::seccomp_notif_resp { id: sleep.id, val, error: 0, flags };
        // SAFETY: the request only reads the answer. It fails harmlessly if the thread has gone.
        unsafe {
            libc::ioctl(self.0.as_raw_fd(), libc::SECCOMP_IOCTL_NOTIF_SEND, &raw const answer)
        };
    }
}

/// Whether this is the first thread of a process that is not waiting for an alarm.
fn is_plain_main_thread(thread: u32) -> bool {
    let status = read(format!("/proc/{thread}/status"));
    let field = |name| status.lines().find_map(|line| line.strip_prefix(name)).map(str::trim);
    let caught = field("SigCgt:").and_then(|mask| u64::from_str_radix(mask, 16).ok());
    field("Tgid:") == Some(&thread.to_string())
        && caught.is_some_and(|mask| mask >> (libc::SIGALRM - 1) & 1 == 0)
}

/// How long a call would sleep. `None` if that is for ever, or cannot be told.
fn length_of(thread: u32, call: c_long, args: [u64; 6]) -> Option<Duration> {
    let time_at = |address: u64, nanoseconds_each: u64| {
        let mut parts = [[0; 8]; 2];
        let memory = File::open(format!("/proc/{thread}/mem")).ok()?;
        memory.read_exact_at(parts.as_flattened_mut(), address).ok()?;
        let [seconds, rest] = parts.map(u64::from_ne_bytes);
        let rest = rest.checked_mul(nanoseconds_each).filter(|&it| it < 1_000_000_000)?;
        Some(Duration::new(seconds, rest as u32))
    };
    match call {
        libc::SYS_nanosleep => time_at(args[0], 1),
        libc::SYS_clock_nanosleep if args[1] as c_int & libc::TIMER_ABSTIME == 0 => {
            time_at(args[2], 1)
        }
        libc::SYS_clock_nanosleep => {
            // SAFETY: the call fills in a structure of this frame.
            let now: libc::timespec = unsafe {
                let mut now = zeroed();
                check(libc::clock_gettime(args[0] as _, &mut now)).ok()?;
                now
            };
            time_at(args[2], 1)?.checked_sub(Duration::new(now.tv_sec as u64, now.tv_nsec as u32))
        }
        libc::SYS_pselect6 => time_at(args[4], 1),
        _ => time_at(args[4], 1000),
    }
}
