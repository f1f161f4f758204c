//! Ends at once the sleeps that a console program makes only for effect.
//!
//! A sleep is ended only while nothing else in the program could act before its end. The clock is
//! never changed, so a loop that waits for it runs into the limits of one step and then sleeps.

mod preload;

use std::time::{Duration, Instant};

pub(super) use preload::Preload;

use super::activity::{Company, Sleep, Tree};
use super::platform::{self, Sleeps};

/// The most that is left out of one step. A longer sleep is meant to be endless.
const MAX_TIME: Duration = Duration::from_secs(60);
const MAX_SLEEPS: u32 = 5000;
/// After this much output in one step, sleeps take their time. It is well below a flood.
const MAX_PRINTED: u64 = 32 << 10;

/// What becomes of the pauses that a console program makes for effect.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Pauses {
    #[default]
    Shorten,
    Keep,
}

pub(super) struct Shortener {
    sleeps: Sleeps,
    /// A sleep that is held until the rest of the program has come to rest, and since when.
    held: Option<(Sleep, Instant)>,
    /// What has been left out of this step.
    time: Duration,
    count: u32,
}

impl Shortener {
    pub fn new(sleeps: Sleeps) -> Self {
        Self { sleeps, held: None, time: Duration::ZERO, count: 0 }
    }

    pub fn begin_step(&mut self) {
        (self.time, self.count) = (Duration::ZERO, 0);
    }

    /// Deals with the next sleep, if there is one, and says whether it was ended.
    pub fn serve(&mut self, tree: Tree, terminal: u64, printed: u64) -> bool {
        let next = self.held.take().or_else(|| Some((self.sleeps.next()?, Instant::now())));
        let Some((sleep, since)) = next else { return false };
        let has_room = self.count < MAX_SLEEPS && printed < MAX_PRINTED;
        let Some(length) = sleep.length.filter(|&it| has_room && it <= MAX_TIME - self.time) else {
            self.sleeps.release(&sleep, false);
            return false;
        };
        let is_over = match platform::company(tree, terminal, &sleep) {
            Company::Running if since.elapsed() < length => {
                self.held = Some((sleep, since));
                return false;
            }
            company => company != Company::Expecting,
        };
        if is_over {
            (self.time, self.count) = (self.time + length, self.count + 1);
        }
        self.sleeps.release(&sleep, is_over);
        is_over
    }
}
