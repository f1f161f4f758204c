//! Starts a program under its keeper, isolated if the launch says so.

use std::ffi::OsString;
use std::io;
use std::net::Shutdown;
use std::os::fd::AsRawFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::process::{Child, Command};
use std::sync::Arc;

use rustix::io::Errno;
use rustix::process::{Pid, Resource, Rlimit, Signal};

use super::activity::Tree;
use super::platform::{self, Confinement};
use super::{Cell, Isolation, Limits, keeper};
use crate::model::{Layer, Stop};

/// Files through which a process could write to the GitHub Actions job that runs referee.
const WITHHELD: [&str; 5] =
    ["GITHUB_STEP_SUMMARY", "GITHUB_OUTPUT", "GITHUB_ENV", "GITHUB_PATH", "GITHUB_STATE"];

/// What is added to an error number that is not `exec`'s, since a child can send back only that.
const BEFORE_EXEC: i32 = 10_000;

const MAX_OPEN_FILES: u64 = 1024;
/// A backstop behind the time limits of single steps.
const MAX_CPU_SECONDS: u64 = 3600;

/// What to start.
#[derive(Clone, Debug)]
pub(crate) struct Launch {
    /// The program and its arguments.
    pub command: Vec<OsString>,
    pub limits: Limits,
    /// How it is isolated. The user's own command is not, and gets only limits and clean-up.
    pub isolation: Option<Arc<Isolation>>,
}

/// A keeper and all below it. Dropping it ends them.
pub(super) struct Family {
    pub keeper: Child,
    pub lifeline: UnixStream,
    pub tree: Tree,
}

pub(super) fn ours(error: impl Into<io::Error>) -> Stop {
    Stop::Internal(format!("could not run the program: {}", error.into()))
}

/// Tells a command that is wrong from a machine that is out of something.
fn not_started(program: &str, error: io::Error) -> Stop {
    if let Some(code) = error.raw_os_error().filter(|&code| code >= BEFORE_EXEC) {
        return ours(io::Error::from_raw_os_error(code - BEFORE_EXEC));
    }
    let advice = match Errno::from_io_error(&error) {
        Some(Errno::NOENT) if program.contains(' ') => {
            "there is no such program; write the command as separate words, without quotes"
        }
        Some(Errno::NOENT | Errno::NOTDIR | Errno::NAMETOOLONG | Errno::LOOP) => {
            "there is no such program, or its `#!` line names none; a file here is written `./NAME`"
        }
        Some(Errno::ACCESS | Errno::NOEXEC | Errno::ISDIR) => {
            "it is not executable; name its interpreter first, or give it `chmod +x` and a `#!` line"
        }
        _ => return ours(error),
    };
    Stop::BadInput(format!("cannot start `{program}`: {advice}"))
}

/// What every system can hold an isolated program to. Runs after the fork.
fn restrict(limits: &Limits) {
    let most = [
        (Resource::Fsize, limits.file.0),
        (Resource::Nofile, MAX_OPEN_FILES),
        (Resource::Cpu, MAX_CPU_SECONDS),
    ];
    for (resource, most) in most {
        // Failing means that a lower limit already holds.
        let _ = rustix::process::setrlimit(
            resource,
            Rlimit { current: Some(most), maximum: Some(most) },
        );
    }
}

/// Starts a program. `connect` gives the command its standard streams. With a socket as
/// `sleeps_to`, the program's sleeps are held, and the means to release them is sent there.
pub(super) fn spawn(
    launch: &Launch,
    sleeps_to: Option<UnixStream>,
    connect: impl FnOnce(&mut Command),
) -> Result<(Family, Option<Cell>), Stop> {
    let Some((program, args)) = launch.command.split_first() else {
        return Err(Stop::BadInput("the command is empty; name a program".into()));
    };
    let mut command = Command::new(program);
    command.args(args);
    for name in WITHHELD {
        command.env_remove(name);
    }
    let mut limits = launch.limits;
    let (mut cell, mut confinement) = (None, None);
    if let Some(isolation) = &launch.isolation {
        let user = isolation.layers.has(Layer::User).then(platform::spare_user);
        let cell = cell.insert(Cell::new(isolation, &limits, user)?);
        limits.file = limits.file.min(cell.share);
        cell.furnish(isolation, &mut command);
        confinement = Some(Confinement::prepare(isolation, cell, &limits).map_err(ours)?);
    }
    connect(&mut command);
    let keepers = confinement.as_ref().map_or(1, Confinement::keepers);
    let (lifeline, far_end) = UnixStream::pair().map_err(ours)?;
    let become_the_program = move || {
        // SAFETY: this runs between `fork` and `exec`, and the closure owns the socket.
        unsafe { keeper::split(far_end.as_raw_fd(), confinement.as_ref())? };
        // SAFETY: the request takes no pointer. It makes a terminal on standard input this
        // session's own, which `/dev/tty` needs, and fails harmlessly on anything else.
        unsafe { libc::ioctl(libc::STDIN_FILENO, libc::TIOCSCTTY as _, 0) };
        if let Some(confinement) = &confinement {
            restrict(&limits);
            keeper::keep_only_standard_streams();
            confinement.confine_program()?;
        }
        sleeps_to.as_ref().map_or(Ok(()), platform::hold_sleeps)?;
        // Last, because a change of user undoes it.
        platform::end_with_parent()
    };
    let mark = |error: io::Error| {
        io::Error::from_raw_os_error(BEFORE_EXEC + error.raw_os_error().unwrap_or(0))
    };
    // SAFETY: the closure makes system calls only: it neither allocates nor locks.
    unsafe { command.pre_exec(move || become_the_program().map_err(mark)) };
    let keeper = command.spawn().map_err(|error| not_started(&program.to_string_lossy(), error))?;
    Ok((Family { tree: Tree { root: keeper.id(), keepers }, keeper, lifeline }, cell))
}

impl Drop for Family {
    fn drop(&mut self) {
        let _ = self.lifeline.shutdown(Shutdown::Write);
        // A program may have stopped its keeper. The id is ours until the wait below.
        let _ = rustix::process::kill_process(Pid::from_child(&self.keeper), Signal::CONT);
        let _ = self.keeper.wait();
    }
}
