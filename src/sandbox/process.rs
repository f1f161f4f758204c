//! A running program, on pipes or a terminal. Dropping it ends the program and all that it started.

use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::process::ExitStatusExt;
use std::process::{ExitStatus, Stdio};
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec};

use super::activity::Tree;
use super::spawn::{Family, ours, spawn};
use super::{Cell, Clock, End, Exit, Incident, Launch, Limits, interrupt, platform};
use crate::model::Stop;

/// How often memory and time are checked.
const TICK: Duration = Duration::from_millis(20);

/// How often an isolated program's folder is measured, where there is room to spare.
const FOLDER_TICK: Duration = Duration::from_millis(200);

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

pub(crate) struct Process {
    /// Its processes. This stands before `cell`, so that the program has ended when its folders go.
    family: Family,
    cell: Option<Cell>,
    input: Option<File>,
    unsent: Vec<u8>,
    /// Standard error first: what it holds was usually written before the reply.
    outputs: [(Stream, Option<OwnedFd>); 2],
    buffer: Box<[u8]>,
    limits: Limits,
    printed: u64,
    last_tick: Instant,
    last_folder_tick: Instant,
    exit: Option<Exit>,
}

impl Process {
    pub fn start(launch: &Launch) -> Result<Self, Stop> {
        let (mut family, cell) = spawn(launch, None, |command| {
            command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        })?;
        let keeper = &mut family.keeper;
        let input = keeper.stdin.take().map(OwnedFd::from);
        let outputs = [
            (Stream::Err, keeper.stderr.take().map(OwnedFd::from)),
            (Stream::Out, keeper.stdout.take().map(OwnedFd::from)),
        ];
        Self::over(family, cell, launch.limits, input, outputs)
    }

    pub(super) fn over(
        family: Family,
        cell: Option<Cell>,
        limits: Limits,
        input: Option<OwnedFd>,
        outputs: [(Stream, Option<OwnedFd>); 2],
    ) -> Result<Self, Stop> {
        let process = Self {
            input: input.map(File::from),
            unsent: Vec::new(),
            outputs,
            family,
            cell,
            last_folder_tick: Instant::now(),
            buffer: vec![0; 1 << 16].into(),
            limits,
            printed: 0,
            last_tick: Instant::now(),
            exit: None,
        };
        if let Some(input) = &process.input {
            rustix::io::ioctl_fionbio(input, true).map_err(ours)?;
        }
        Ok(process)
    }

    /// The folders of an isolated program.
    pub fn cell(&self) -> Option<&Cell> {
        self.cell.as_ref()
    }

    /// Ends the program, but keeps its folders.
    pub fn end(self) -> Option<Cell> {
        self.cell
    }

    /// Starts a step with this input. What the pipe does not take now goes during [`Self::wait`].
    pub fn send(&mut self, bytes: &[u8]) {
        self.begin_step();
        self.send_more(bytes);
    }

    /// Starts the count for the output limit anew.
    pub fn begin_step(&mut self) {
        self.printed = 0;
    }

    /// Bytes of output in this step.
    pub fn printed(&self) -> u64 {
        self.printed
    }

    /// Sends more within the same step.
    pub(super) fn send_more(&mut self, bytes: &[u8]) {
        self.unsent.extend_from_slice(bytes);
        self.write();
    }

    /// How many bytes of input the program has not read, where the system tells.
    pub fn unread_input(&self) -> Option<usize> {
        rustix::io::ioctl_fionread(self.input.as_ref()?).ok()?.try_into().ok()
    }

    pub fn close_input(&mut self) {
        self.input = None;
        self.unsent.clear();
    }

    pub(super) fn close_input_if_sent(&mut self) {
        if self.unsent.is_empty() {
            self.close_input();
        }
    }

    pub(super) fn tree(&self) -> Tree {
        self.family.tree
    }

    /// Whether it is computing just now. False where the system does not tell.
    pub fn is_working(&self) -> bool {
        platform::activity(self.family.tree).busy
    }

    /// Whether it is known to be neither computing nor ready to.
    pub fn is_asleep(&self) -> bool {
        let activity = platform::activity(self.family.tree);
        !activity.busy && !activity.worked.is_zero()
    }

    /// How long it has computed. Zero where the system does not tell.
    pub fn time_worked(&self) -> Duration {
        platform::activity(self.family.tree).worked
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
        sink: impl FnMut(Stream, &[u8]),
    ) -> Result<Event, Stop> {
        self.wait_at_most(TICK, clock, sink)
    }

    pub(super) fn wait_at_most(
        &mut self,
        longest: Duration,
        clock: &mut Clock,
        sink: impl FnMut(Stream, &[u8]),
    ) -> Result<Event, Stop> {
        if interrupt::received().is_some() {
            return Err(Stop::Interrupted);
        }
        if self.limits.is_out_of_time() {
            return Err(Stop::OutOfTime);
        }
        if let Some(end) = self.check_limits(clock) {
            return Ok(Event::Ended(end));
        }
        self.exchange(longest, sink)
    }

    /// Sleeps, and then takes whatever has come. It checks no limit.
    pub fn collect_after(
        &mut self,
        delay: Duration,
        sink: impl FnMut(Stream, &[u8]),
    ) -> Result<Event, Stop> {
        std::thread::sleep(delay);
        let event = self.exchange(Duration::ZERO, sink)?;
        Ok(if event == Event::Quiet { Event::Progress } else { event })
    }

    fn exchange(
        &mut self,
        longest: Duration,
        mut sink: impl FnMut(Stream, &[u8]),
    ) -> Result<Event, Stop> {
        let [err, out, ended, writable] = self.poll(longest).map_err(ours)?;
        for (ready, (stream, pipe)) in [err, out].into_iter().zip(&mut self.outputs) {
            let Some(open) = pipe.as_ref().filter(|_| ready) else { continue };
            match rustix::io::retry_on_intr(|| rustix::io::read(open, &mut self.buffer[..])) {
                Ok(0) => *pipe = None,
                Ok(count) => {
                    self.printed += count as u64;
                    sink(*stream, &self.buffer[..count]);
                }
                // A terminal is one file both ways, so it does not block here either.
                Err(rustix::io::Errno::AGAIN) => {}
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
            let read = self.family.lifeline.read_exact(&mut status).ok();
            let exit = Exit(read.map(|()| ExitStatus::from_raw(i32::from_ne_bytes(status))));
            if exit.was_killed() {
                Incident::Killed.note();
            }
            self.exit = Some(exit);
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
        clock.tick();
        let most_processes = self.cell.is_some().then_some(self.limits.processes);
        if let Some(end) = platform::excess(self.family.tree, self.limits.memory, most_processes) {
            return Some(end);
        }
        if let Some(cell) = &self.cell
            && (cell.is_cramped() || self.last_folder_tick.elapsed() >= FOLDER_TICK)
        {
            if cell.is_overfull() {
                return Some(End::FolderFull);
            }
            self.last_folder_tick = Instant::now();
        }
        if clock.elapsed() >= TICK {
            clock.look(platform::activity(self.family.tree));
        }
        if clock.is_up() && clock.was_starved() {
            Incident::Starved.note();
        }
        clock.is_up().then_some(End::OutOfTime)
    }

    /// Whether standard error, standard output, the lifeline and the input are ready.
    fn poll(&self, longest: Duration) -> io::Result<[bool; 4]> {
        let pipe =
            |at: usize| self.outputs[at].1.as_ref().map(|pipe| (pipe.as_fd(), PollFlags::IN));
        let input = self.input.as_ref().filter(|_| !self.unsent.is_empty());
        let lifeline = (self.family.lifeline.as_fd(), PollFlags::IN);
        let wanted =
            [pipe(0), pipe(1), Some(lifeline), input.map(|input| (input.as_fd(), PollFlags::OUT))];
        let mut polled = wanted.map(|wanted| {
            let (descriptor, events) = wanted.unwrap_or((lifeline.0, PollFlags::empty()));
            PollFd::from_borrowed_fd(descriptor, events)
        });
        let tick = Timespec { tv_sec: 0, tv_nsec: longest.subsec_nanos().into() };
        rustix::io::retry_on_intr(|| rustix::event::poll(&mut polled, Some(&tick)))?;
        Ok(std::array::from_fn(|at| wanted[at].is_some() && !polled[at].revents().is_empty()))
    }
}
