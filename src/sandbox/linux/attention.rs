//! Tells from `/proc` whether a program is waiting for its terminal.
//!
//! It is when every thread sleeps, one of them on the terminal, no timer is about to wake it, and
//! a second look finds that nothing has run meanwhile. A file that vanishes means "not yet".

use std::fs::{self, File};
use std::io::ErrorKind;
use std::os::fd::OwnedFd;
use std::os::unix::fs::{FileExt, FileTypeExt, MetadataExt};
use std::path::PathBuf;

use super::usage::{descendants, read, threads};
use crate::sandbox::activity::{Attention, Company, Sleep, Tree};

/// A wait that ends by itself within this time is a pause in a reply, and not the end of it.
const SHORT_TIMER_MS: u64 = 2000;
/// `/dev/tty`, which is the same terminal by another name.
const CONTROLLING_TERMINAL: u64 = libc::makedev(5, 0);
/// The most descriptors of one call that are looked at.
const MAX_WATCHED: u64 = 1024;

pub(in crate::sandbox) fn device_of(terminal: &OwnedFd) -> u64 {
    rustix::fs::fstat(terminal).map_or(0, |about| about.st_rdev)
}

#[derive(PartialEq)]
struct Thread {
    process: u32,
    folder: PathBuf,
    state: Option<char>,
    /// Changes whenever the thread has run.
    turns: String,
}

fn census(tree: Tree) -> Vec<Thread> {
    let of_process = |process| {
        threads(process).map(move |folder| {
            let turns = read(folder.join("schedstat"));
            let stat = read(folder.join("stat"));
            let state = stat.rsplit_once(") ").and_then(|(_, rest)| rest.chars().next());
            Thread { process, folder, state, turns }
        })
    };
    descendants(tree).into_iter().flat_map(of_process).collect()
}

pub(in crate::sandbox) fn attention(tree: Tree, terminal: u64) -> Attention {
    let before = census(tree);
    if before.is_empty() && fs::metadata("/proc/thread-self/children").is_err() {
        return Attention::Unknown;
    }
    let (mut is_watched, mut is_restless) = (false, false);
    for thread in before.iter().filter(|thread| thread.state != Some('Z')) {
        let wait = match thread.state {
            Some('S') => thread.wait(),
            _ => Ok(None),
        };
        let Ok(wait) = wait else { return Attention::Unknown };
        let Some(Wait { descriptors, timer }) = wait else {
            is_restless = true;
            continue;
        };
        let watches = descriptors.iter().any(|&one| thread.is_terminal(one, terminal));
        is_watched |= watches;
        // Runtimes keep timers of their own in other threads.
        let is_short = timer == Timer::Short;
        is_restless |= is_short && (watches || thread.folder.ends_with(thread.process.to_string()));
    }
    match is_watched {
        false => Attention::Elsewhere,
        true if is_restless || census(tree) != before => Attention::Divided,
        true => Attention::OnTerminal,
    }
}

/// What the threads besides a sleeping one are doing.
pub(in crate::sandbox) fn company(tree: Tree, terminal: u64, sleep: &Sleep) -> Company {
    let others = || {
        let mut all = census(tree);
        let own = all.iter().position(|it| it.folder.ends_with(sleep.thread.to_string()))?;
        let own = all.remove(own).process;
        all.retain(|it| it.state != Some('Z') && !(sleep.is_question && it.process == own));
        Some(all)
    };
    let Some(before) = others() else { return Company::Expecting };
    let mut is_running = false;
    for thread in &before {
        match if thread.state == Some('S') { thread.wait() } else { Ok(None) } {
            Ok(None) => is_running = true,
            Ok(Some(Wait { descriptors, timer: Timer::None }))
                if !descriptors.iter().any(|&one| thread.is_terminal(one, terminal)) => {}
            _ => return Company::Expecting,
        }
    }
    let has_run = !before.is_empty() && others() != Some(before);
    if is_running || has_run { Company::Running } else { Company::Idle }
}

/// Whether a wait ends by itself.
#[derive(Clone, Copy, Default, PartialEq)]
enum Timer {
    #[default]
    None,
    /// It ends soon enough to be a pause in a reply.
    Short,
    Other,
}

/// What a sleeping thread is waiting for.
#[derive(Default)]
struct Wait {
    /// The descriptors that it wants to read.
    descriptors: Vec<u64>,
    timer: Timer,
}

/// The system does not let us look.
struct Hidden;

impl Thread {
    /// What the thread is waiting for, or `None` if it has woken.
    fn wait(&self) -> Result<Option<Wait>, Hidden> {
        let line = match fs::read_to_string(self.folder.join("syscall")) {
            Ok(line) => line,
            // A process that is ending refuses for a moment too.
            Err(_) if self.is_ending() => return Ok(None),
            Err(error) if error.kind() == ErrorKind::Interrupted => return Ok(None),
            Err(_) => return Err(Hidden),
        };
        let mut words = line.split_whitespace();
        let hex = |word: &str| u64::from_str_radix(word.strip_prefix("0x")?, 16).ok();
        let number = words.next().and_then(|number| number.parse().ok());
        let args: Vec<u64> = words.map_while(hex).collect();
        Ok(number.zip(args.first_chunk()).and_then(|(number, args)| self.wait_in(number, *args)))
    }

    fn is_ending(&self) -> bool {
        !read(self.folder.join("stat")).contains(") S ")
    }

    fn wait_in(&self, call: libc::c_long, args: [u64; 6]) -> Option<Wait> {
        let in_ms = |timeout: u64| match u64::try_from(timeout as i32) {
            Ok(..=SHORT_TIMER_MS) => Timer::Short,
            Ok(_) => Timer::Other,
            Err(_) => Timer::None,
        };
        let (descriptors, timer) = match call {
            libc::SYS_read | libc::SYS_readv | libc::SYS_splice => (vec![args[0]], Timer::None),
            libc::SYS_nanosleep | libc::SYS_clock_nanosleep => (Vec::new(), Timer::Short),
            libc::SYS_futex if args[3] != 0 => (Vec::new(), Timer::Other),
            libc::SYS_epoll_pwait => (self.in_epoll(args[0]), in_ms(args[3])),
            libc::SYS_epoll_pwait2 => (self.in_epoll(args[0]), self.timer_at(args[3])?),
            libc::SYS_ppoll => (self.in_poll(args[0], args[1])?, self.timer_at(args[2])?),
            libc::SYS_pselect6 => (self.in_select(args[1], args[0])?, self.timer_at(args[4])?),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_epoll_wait => (self.in_epoll(args[0]), in_ms(args[3])),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_poll => (self.in_poll(args[0], args[1])?, in_ms(args[2])),
            #[cfg(target_arch = "x86_64")]
            libc::SYS_select => (self.in_select(args[1], args[0])?, self.timer_at(args[4])?),
            _ => return Some(Wait::default()),
        };
        Some(Wait { descriptors, timer })
    }

    /// Runtimes read their input through all sorts of descriptors, so 0 is not enough.
    fn is_terminal(&self, descriptor: u64, terminal: u64) -> bool {
        fs::metadata(self.folder.join(format!("fd/{descriptor}"))).is_ok_and(|about| {
            about.file_type().is_char_device()
                && [terminal, CONTROLLING_TERMINAL].contains(&about.rdev())
        })
    }

    fn memory(&self, address: u64, length: u64) -> Option<Vec<u8>> {
        if address == 0 {
            return Some(Vec::new());
        }
        let mut bytes = vec![0; length as usize];
        File::open(self.folder.join("mem")).ok()?.read_exact_at(&mut bytes, address).ok()?;
        Some(bytes)
    }

    /// A time limit that is passed by address starts with its seconds. None is no limit.
    fn timer_at(&self, address: u64) -> Option<Timer> {
        let seconds = self.memory(address, 8)?.try_into().map(u64::from_ne_bytes);
        Some(match seconds {
            Ok(seconds) if seconds <= SHORT_TIMER_MS / 1000 => Timer::Short,
            Ok(_) => Timer::Other,
            Err(_) => Timer::None,
        })
    }

    fn in_epoll(&self, epoll: u64) -> Vec<u64> {
        let watched = |line: &str| {
            let mut words = line.strip_prefix("tfd:")?.split_whitespace();
            let descriptor = words.next()?.parse().ok()?;
            let events = i32::from_str_radix(words.nth(1)?, 16).unwrap_or(libc::EPOLLIN);
            (events & libc::EPOLLIN != 0).then_some(descriptor)
        };
        read(self.folder.join(format!("fdinfo/{epoll}"))).lines().filter_map(watched).collect()
    }

    fn in_poll(&self, array: u64, count: u64) -> Option<Vec<u64>> {
        let entries = self.memory(array, count.min(MAX_WATCHED) * 8)?;
        let watched = |&[a, b, c, d, e, f, ..]: &[u8; 8]| {
            let wants_input = i16::from_ne_bytes([e, f]) & libc::POLLIN != 0;
            u64::try_from(i32::from_ne_bytes([a, b, c, d])).ok().filter(|_| wants_input)
        };
        Some(entries.as_chunks().0.iter().filter_map(watched).collect())
    }

    fn in_select(&self, set: u64, count: u64) -> Option<Vec<u64>> {
        let count = count.min(MAX_WATCHED);
        let bits = self.memory(set, count.div_ceil(8))?;
        let is_set =
            |at: &u64| bits.get(*at as usize / 8).is_some_and(|byte| byte >> (at % 8) & 1 == 1);
        Some((0..count).filter(is_set).collect())
    }
}
