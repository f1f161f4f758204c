//! A program on a pseudo-terminal, and the test for whether it is waiting for a person.

use std::io;
use std::os::fd::OwnedFd;
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixStream;
use std::process::Stdio;
use std::sync::Arc;
use std::time::{Duration, Instant};

use rustix::event::{PollFd, PollFlags, Timespec};
use rustix::fs::{Mode, OFlags};
use rustix::termios::{self, LocalModes, OptionalActions, Winsize};

use super::activity::Attention;
use super::pauses::{Pauses, Preload, Shortener};
use super::spawn::{ours, spawn};
use super::{Clock, End, Event, Launch, Process, Stream, find_program, platform};
use crate::model::Stop;

/// Large, so that no program wraps or refuses to draw.
const WINDOW: Winsize = Winsize { ws_row: 100, ws_col: 200, ws_xpixel: 0, ws_ypixel: 0 };
/// Variables without which runtimes drop colours and print `?` for a board's glyphs.
const ENVIRONMENT: [(&str, &str); 3] =
    [("TERM", "xterm-256color"), ("LANG", LOCALE), ("LC_ALL", LOCALE)];
const LOCALE: &str = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };
/// The user's own taste in colour must not change a verdict.
const COLOUR_SWITCHES: [&str; 4] = ["NO_COLOR", "FORCE_COLOR", "CLICOLOR", "CLICOLOR_FORCE"];

/// The pause between two looks at a quiet program grows from the first to the second.
const PAUSES: [Duration; 2] = [Duration::from_micros(100), Duration::from_millis(5)];
/// What passes for waiting where the system does not tell.
const SILENCE: Duration = Duration::from_millis(250);
/// A runtime is silent while it starts, so the first silence must be this many times as long.
const FIRST_SILENCE: u32 = 3;

/// How long a program must have been quiet, and whether it may keep referee waiting.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct IdleTimeouts {
    /// How long a program must be silent, besides being seen to wait.
    pub settle: Duration,
    /// Instead of being seen to wait.
    pub silence: Option<Duration>,
    pub pauses: Pauses,
}

impl IdleTimeouts {
    /// Whether this launch's pauses are shortened. A program that needs `silence` polls, and would
    /// spin. One that gains rights as it starts, as `sudo` and snaps do, cannot have its sleeps held.
    pub fn shortens_pauses(&self, launch: &Launch) -> bool {
        let gains_rights = || {
            let program = launch.command.first().and_then(find_program);
            program.and_then(|it| it.canonicalize().ok()).is_some_and(|it| {
                it.ends_with("snap") || it.metadata().is_ok_and(|about| about.mode() & 0o6000 != 0)
            })
        };
        let is_wanted = self.pauses != Pauses::Keep && self.silence.is_none();
        is_wanted && platform::can_hold_sleeps() && (launch.isolation.is_some() || !gains_rights())
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Heard {
    Output,
    Waiting,
    Ended(End),
}

pub(crate) struct Terminal {
    process: Process,
    /// These two stand after `process`, which needs them until it has ended.
    shortener: Option<Shortener>,
    _preload: Option<Preload>,
    /// The program's side. It tells whether what was typed has been read.
    far_side: OwnedFd,
    device: u64,
    idle_timeouts: IdleTimeouts,
    quiet_since: Instant,
    has_stirred: bool,
    /// What the latest look at the program found.
    attention: Attention,
    /// Silence has been taken for waiting at least once.
    pub has_guessed: bool,
}

/// Our side and the program's, with echo off.
fn open_pair() -> io::Result<(OwnedFd, OwnedFd)> {
    let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
    let near = rustix::fs::open("/dev/ptmx", flags, Mode::empty())?;
    rustix::pty::grantpt(&near)?;
    rustix::pty::unlockpt(&near)?;
    let far = rustix::fs::open(rustix::pty::ptsname(&near, Vec::new())?, flags, Mode::empty())?;
    let mut modes = termios::tcgetattr(&far)?;
    modes.local_modes.remove(LocalModes::ECHO);
    termios::tcsetattr(&far, OptionalActions::Now, &modes)?;
    termios::tcsetwinsize(&far, WINDOW)?;
    Ok((near, far))
}

impl Terminal {
    pub fn start(launch: &Launch, idle_timeouts: IdleTimeouts) -> Result<Self, Stop> {
        let (near, far_side) = open_pair().map_err(|error| {
            Stop::Internal(format!("could not open a pseudo-terminal: {error}"))
        })?;
        let stream = || far_side.try_clone().map(Stdio::from).map_err(ours);
        let (input, output, errors) = (stream()?, stream()?, stream()?);
        let shortens = idle_timeouts.shortens_pauses(launch);
        let (sleeps, sleeps_to) =
            shortens.then(UnixStream::pair).transpose().map_err(ours)?.unzip();
        let preload = if shortens { Preload::for_launch(launch)? } else { None };
        let mut launch = launch.clone();
        if let Some((isolation, preload)) = launch.isolation.as_mut().zip(preload.as_ref()) {
            Arc::make_mut(isolation).readable.push(preload.folder.path().into());
        }
        let (family, cell) = spawn(&launch, sleeps_to, |command| {
            if let Some(preload) = &preload {
                preload.furnish(command, launch.isolation.is_some());
            }
            command.stdin(input).stdout(output).stderr(errors).envs(ENVIRONMENT);
            for name in COLOUR_SWITCHES {
                command.env_remove(name);
            }
        })?;
        let sleeps = sleeps.as_ref().map(platform::Sleeps::receive).transpose().map_err(ours)?;
        let typing = near.try_clone().map_err(ours)?;
        let outputs = [(Stream::Err, None), (Stream::Out, Some(near))];
        Ok(Self {
            process: Process::over(family, cell, launch.limits, Some(typing), outputs)?,
            shortener: sleeps.flatten().map(Shortener::new),
            _preload: preload,
            device: platform::device_of(&far_side),
            far_side,
            idle_timeouts,
            quiet_since: Instant::now(),
            has_stirred: false,
            attention: Attention::Elsewhere,
            has_guessed: false,
        })
    }

    pub fn send(&mut self, keys: &[u8]) {
        (self.quiet_since, self.attention) = (Instant::now(), Attention::Elsewhere);
        if let Some(shortener) = &mut self.shortener {
            shortener.begin_step();
        }
        self.process.send(keys);
    }

    /// Answers a query of the program's. That starts no new step, so its output still adds up.
    pub fn answer(&mut self, report: &[u8]) {
        self.process.send_more(report);
    }

    /// Whether the program gets nothing until Enter is typed.
    pub fn takes_lines(&self) -> bool {
        let modes = termios::tcgetattr(&self.far_side);
        modes.map_or(true, |modes| modes.local_modes.contains(LocalModes::ICANON))
    }

    pub fn printed(&self) -> u64 {
        self.process.printed()
    }

    pub fn is_working(&self) -> bool {
        self.process.is_working()
    }

    /// Whether it watches the terminal, but never rests long enough to be seen waiting.
    pub fn is_restless(&self) -> bool {
        self.attention == Attention::Divided
    }

    /// Returns at the next output, or when there will be none until something is typed.
    ///
    /// `is_prompted` spares the silence where the program cannot be seen.
    pub fn listen(
        &mut self,
        clock: &mut Clock,
        is_prompted: &dyn Fn() -> bool,
        output: &mut Vec<u8>,
    ) -> Result<Heard, Stop> {
        let (mut pause, mut seems_to_wait) = (PAUSES[0], false);
        loop {
            // It may have printed just before it came to rest, so one more read comes first.
            let longest = if seems_to_wait { Duration::ZERO } else { pause };
            match self.process.wait_at_most(longest, clock, |_, bytes| output.extend(bytes))? {
                Event::Progress => {
                    (self.quiet_since, self.has_stirred) = (Instant::now(), true);
                    return Ok(Heard::Output);
                }
                Event::Ended(end) => return Ok(Heard::Ended(end)),
                Event::Quiet if seems_to_wait => return Ok(Heard::Waiting),
                Event::Quiet if self.ends_a_pause() => pause = PAUSES[0] / 2,
                Event::Quiet => seems_to_wait = self.is_waiting(is_prompted),
            }
            pause = (pause * 2).min(PAUSES[1]);
        }
    }

    fn ends_a_pause(&mut self) -> bool {
        let (tree, printed) = (self.process.tree(), self.process.printed());
        self.shortener.as_mut().is_some_and(|it| it.serve(tree, self.device, printed))
    }

    fn is_waiting(&mut self, is_prompted: &dyn Fn() -> bool) -> bool {
        let quiet = self.quiet_since.elapsed();
        // Input arrives a moment after it is sent. Until then, the last read looks like a new one.
        if quiet < self.idle_timeouts.settle || self.has_unread_input() {
            return false;
        }
        if self.idle_timeouts.silence.is_none() {
            let now = platform::attention(self.process.tree(), self.device);
            // A program that polls is between two polls now and then.
            if now != Attention::Elsewhere || !self.is_restless() {
                self.attention = now;
            }
            if now != Attention::Unknown || self.is_working() {
                return now == Attention::OnTerminal;
            }
        }
        self.has_guessed = true;
        let silence = self.idle_timeouts.silence.unwrap_or(SILENCE);
        quiet >= if self.has_stirred { silence } else { silence.max(SILENCE) * FIRST_SILENCE }
            || is_prompted()
    }

    fn has_unread_input(&self) -> bool {
        let mut polled = [PollFd::new(&self.far_side, PollFlags::IN)];
        rustix::event::poll(&mut polled, Some(&Timespec::default())).is_err()
            || polled[0].revents().contains(PollFlags::IN)
    }
}
