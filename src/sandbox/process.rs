//! A running program on pipes. Dropping it ends the program and all that it started.

use std::io::{self, ErrorKind, Read, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, AsRawFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Child, ChildStdin, Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::io::Errno;

use super::{Clock, Exit, Launch, Limits, interrupt, keeper, platform};
use crate::model::Stop;

/// How often memory and time are checked.
const TICK: Duration = Duration::from_millis(20);

/// Files through which a process could write to the GitHub Actions job that runs referee.
const WITHHELD: [&str; 5] =
    ["GITHUB_STEP_SUMMARY", "GITHUB_OUTPUT", "GITHUB_ENV", "GITHUB_PATH", "GITHUB_STATE"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stream {
    Out,
    Err,
}

#[derive(Debug, PartialEq)]
pub(crate) enum Event {
    /// Output came, or input went.
    Progress,
    /// Nothing happened for a while.
    Quiet,
    Ended(End),
}

/// Why there is no point in waiting longer.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum End {
    /// Reported only after all of the program's output.
    Exited(Exit),
    OutOfTime,
    OutOfMemory,
    Flooded,
}

pub(crate) struct Process {
    keeper: Child,
    lifeline: UnixStream,
    input: Option<ChildStdin>,
    unsent: Vec<u8>,
    /// Standard error first: what it holds was usually written before the reply.
    outputs: [(Stream, Option<OwnedFd>); 2],
    buffer: Box<[u8]>,
    limits: Limits,
    /// Bytes of output since input was last sent.
    printed: u64,
    last_tick: Instant,
    exit: Option<Exit>,
}

fn ours(error: impl Into<io::Error>) -> Stop {
    Stop::Ours(format!("could not run the program: {}", error.into()))
}

/// Tells a command that is wrong from a machine that is out of something.
fn not_started(program: &str, error: io::Error) -> Stop {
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
    Stop::Unstartable(format!("cannot start `{program}`: {advice}"))
}

impl Process {
    pub fn start(launch: &Launch) -> Result<Self, Stop> {
        let Some((program, args)) = launch.command.split_first() else {
            return Err(Stop::Unstartable("the command is empty; name a program".into()));
        };
        let (lifeline, far_end) = UnixStream::pair().map_err(ours)?;
        let mut command = Command::new(program);
        command.args(args).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        for name in WITHHELD {
            command.env_remove(name);
        }
        // SAFETY: `split` is written for this moment, and the closure owns the socket.
        unsafe { command.pre_exec(move || keeper::split(far_end.as_raw_fd())) };
        let mut keeper =
            command.spawn().map_err(|error| not_started(&program.to_string_lossy(), error))?;
        let process = Self {
            lifeline,
            input: keeper.stdin.take(),
            unsent: Vec::new(),
            outputs: [
                (Stream::Err, keeper.stderr.take().map(OwnedFd::from)),
                (Stream::Out, keeper.stdout.take().map(OwnedFd::from)),
            ],
            keeper,
            buffer: vec![0; 1 << 16].into(),
            limits: launch.limits,
            printed: 0,
            last_tick: Instant::now(),
            exit: None,
        };
        if let Some(input) = &process.input {
            rustix::io::ioctl_fionbio(input, true).map_err(ours)?;
        }
        Ok(process)
    }

    /// Never blocks: what the pipe does not take now goes during [`Self::wait`].
    pub fn send(&mut self, bytes: &[u8]) {
        self.printed = 0;
        self.unsent.extend_from_slice(bytes);
        self.write();
    }

    pub fn close_input(&mut self) {
        self.input = None;
        self.unsent.clear();
    }

    /// Whether it is computing just now. False where the system does not tell.
    pub fn is_working(&self) -> bool {
        platform::activity(self.keeper.id()).busy
    }

    fn write(&mut self) {
        let written = self.input.as_mut().map(|input| input.write(&self.unsent));
        match written.map(|result| result.map_err(|error| error.kind())) {
            Some(Ok(count)) => drop(self.unsent.drain(..count)),
            Some(Err(ErrorKind::WouldBlock | ErrorKind::Interrupted)) => {}
            // The program no longer reads. Its exit or its silence will tell why.
            Some(Err(_)) | None => self.close_input(),
        }
    }

    /// Waits briefly for the next thing to happen, and hands any output to `sink`.
    pub fn wait(
        &mut self,
        clock: &mut Clock,
        mut sink: impl FnMut(Stream, &[u8]),
    ) -> Result<Event, Stop> {
        if interrupt::received().is_some() {
            return Err(Stop::Ours("interrupted".into()));
        }
        if let Some(end) = self.check_limits(clock) {
            return Ok(Event::Ended(end));
        }
        let [err, out, ended, writable] = self.poll().map_err(ours)?;
        for (ready, (stream, pipe)) in [err, out].into_iter().zip(&mut self.outputs) {
            let Some(open) = pipe.as_ref().filter(|_| ready) else { continue };
            match rustix::io::retry_on_intr(|| rustix::io::read(open, &mut self.buffer[..])) {
                Ok(0) => *pipe = None,
                Ok(count) => {
                    self.printed += count as u64;
                    sink(*stream, &self.buffer[..count]);
                }
                Err(error) => return Err(ours(error)),
            }
        }
        if writable {
            self.write();
        }
        if let Some(exit) = self.exit.filter(|_| !err && !out) {
            return Ok(Event::Ended(End::Exited(exit)));
        }
        if ended && self.exit.is_none() {
            let mut status = [0; size_of::<i32>()];
            let read = self.lifeline.read_exact(&mut status).ok();
            self.exit = Some(Exit(read.map(|()| ExitStatus::from_raw(i32::from_ne_bytes(status)))));
        }
        Ok(if err || out || ended || writable { Event::Progress } else { Event::Quiet })
    }

    fn check_limits(&mut self, clock: &mut Clock) -> Option<End> {
        if self.printed > self.limits.output.0 {
            return Some(End::Flooded);
        }
        if self.last_tick.elapsed() < TICK || self.exit.is_some() {
            return None;
        }
        self.last_tick = Instant::now();
        if platform::exceeds_memory(self.keeper.id(), self.limits.memory) {
            return Some(End::OutOfMemory);
        }
        if clock.elapsed() >= TICK {
            clock.look(platform::activity(self.keeper.id()));
        }
        clock.is_up().then_some(End::OutOfTime)
    }

    /// Whether standard error, standard output, the lifeline and the input are ready.
    fn poll(&self) -> io::Result<[bool; 4]> {
        let pipe =
            |at: usize| self.outputs[at].1.as_ref().map(|pipe| (pipe.as_fd(), PollFlags::IN));
        let input = self.input.as_ref().filter(|_| !self.unsent.is_empty());
        let lifeline = (self.lifeline.as_fd(), PollFlags::IN);
        let wanted =
            [pipe(0), pipe(1), Some(lifeline), input.map(|input| (input.as_fd(), PollFlags::OUT))];
        let mut polled = wanted.map(|wanted| {
            let (descriptor, events) = wanted.unwrap_or((lifeline.0, PollFlags::empty()));
            PollFd::from_borrowed_fd(descriptor, events)
        });
        let tick = Timespec { tv_sec: 0, tv_nsec: TICK.subsec_nanos().into() };
        rustix::io::retry_on_intr(|| rustix::event::poll(&mut polled, Some(&tick)))?;
        Ok(std::array::from_fn(|at| wanted[at].is_some() && !polled[at].revents().is_empty()))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.lifeline.shutdown(Shutdown::Write);
        // A program may have stopped its keeper. The id is ours until the wait below.
        let keeper = rustix::process::Pid::from_child(&self.keeper);
        let _ = rustix::process::kill_process(keeper, rustix::process::Signal::CONT);
        let _ = self.keeper.wait();
    }
}
