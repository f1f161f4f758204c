//! Tells a fault of the machine from a fault of the program that ran on it.
//!
//! A passing fault is noted as an [`Incident`] when it happens. A lasting one fails the control.

use std::sync::atomic::{AtomicUsize, Ordering};

/// Something that can make a correct program fail.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Incident {
    /// referee did not run for a while, as when a scheduler stops a job and continues it.
    Paused,
    /// A program ran out of time with hardly any use of a processor, though it was ready to run.
    Starved,
    /// A program was ended by a signal such as the kernel sends when memory runs out.
    Killed,
    /// The temporary folder had no room left.
    DiskFull,
    /// A program used up its share of the temporary folder, which was less than its limit.
    ShareUsed,
}

const KINDS: [Incident; 5] = [
    Incident::Paused,
    Incident::Starved,
    Incident::Killed,
    Incident::DiskFull,
    Incident::ShareUsed,
];

/// How often each has happened. The machine is one for all threads, so this is too.
static COUNTS: [AtomicUsize; KINDS.len()] = [const { AtomicUsize::new(0) }; KINDS.len()];

impl Incident {
    pub(super) fn note(self) {
        COUNTS[self as usize].fetch_add(1, Ordering::Relaxed);
    }
}

/// Tells what has happened since it was started, to any program.
pub(crate) struct Watch([usize; KINDS.len()]);

impl Watch {
    pub fn start() -> Self {
        Self(COUNTS.each_ref().map(|count| count.load(Ordering::Relaxed)))
    }

    /// Each kind of incident that there has been.
    pub fn stop(self) -> Vec<Incident> {
        let now = Self::start();
        KINDS.into_iter().filter(|&kind| now.0[kind as usize] != self.0[kind as usize]).collect()
    }
}
