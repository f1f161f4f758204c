//! What the platform can tell about a running program.

use std::time::Duration;

/// A program's processes: all below `root`, less the first few, which are referee's keepers.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tree {
    pub root: u32,
    pub keepers: usize,
}

/// What a tree of processes is doing.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Activity {
    /// Some thread is running or waiting for the disk.
    pub busy: bool,
    /// How long its threads have been ready to run with no processor free.
    pub starved: Duration,
    /// How long its threads have had a processor.
    pub worked: Duration,
}

/// What a tree of processes is waiting for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Attention {
    /// It waits for its terminal, and nothing will happen until something is typed.
    OnTerminal,
    /// It waits for its terminal, but it is also running, or soon will be.
    Divided,
    Elsewhere,
    /// The system does not tell.
    Unknown,
}

/// A sleep that the system holds until referee releases it.
pub(super) struct Sleep {
    pub id: u64,
    pub thread: u32,
    /// `None` if it must not be ended: it is endless, or a background thread's.
    pub length: Option<Duration>,
    /// A runtime asks before it sleeps, and has already looked at its own threads.
    pub is_question: bool,
}

/// What the rest of a program is doing while one thread sleeps.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Company {
    /// Nothing will happen until the sleep ends.
    Idle,
    Running,
    /// Some thread waits for the terminal or for a timer, or cannot be seen.
    Expecting,
}
