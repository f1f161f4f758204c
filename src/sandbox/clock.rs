//! Times one step, without charging the program for a busy machine or a slow runtime.

use std::time::{Duration, Instant};

use super::Incident;
use super::activity::Activity;

/// The least that a program's first step is given, since it includes starting up.
const MIN_FOR_STARTING: Duration = Duration::from_secs(1);
/// The most that is added while a starting program is seen to be working.
const MAX_FOR_STARTING: Duration = Duration::from_secs(3);
/// Waiting for a processor stretches a limit to at most this many times its length.
const MAX_STRETCH: u32 = 5;
/// referee looks at the clock many times a second. A longer gap is time in which it did not run,
/// and perhaps the program did not either.
const MAX_GAP_LEN: Duration = Duration::from_millis(250);
const GAP_OF_A_PAUSE: Duration = Duration::from_secs(1);

#[derive(Debug)]
pub(crate) struct Clock {
    began: Instant,
    limit: Duration,
    /// What a starting program may still add by working.
    start_up_left: Duration,
    last_look: Option<(Instant, Activity)>,
    starved: Duration,
    worked: Duration,
    last_tick: Instant,
}

impl Clock {
    pub fn for_step(limit: Duration) -> Self {
        let (now, none) = (Instant::now(), Duration::ZERO);
        Self {
            began: now,
            limit,
            start_up_left: none,
            last_look: None,
            starved: none,
            worked: none,
            last_tick: now,
        }
    }

    pub fn for_first_step(limit: Duration) -> Self {
        Self { start_up_left: MAX_FOR_STARTING, ..Self::for_step(limit.max(MIN_FOR_STARTING)) }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    /// Leaves a gap since the last tick out of the step's time.
    pub(super) fn tick(&mut self) {
        let now = Instant::now();
        let gap = now - std::mem::replace(&mut self.last_tick, now);
        if gap > MAX_GAP_LEN {
            self.began += gap;
        }
        if gap > GAP_OF_A_PAUSE {
            Incident::Paused.note();
        }
    }

    pub(super) fn look(&mut self, activity: Activity) {
        let now = Instant::now();
        if let Some((then, before)) = self.last_look.replace((now, activity)) {
            self.starved += activity.starved.saturating_sub(before.starved);
            self.worked += activity.worked.saturating_sub(before.worked);
            if activity.busy {
                let worked = (now - then).min(self.start_up_left);
                self.start_up_left -= worked;
                self.limit += worked;
            }
        }
    }

    pub(super) fn is_up(&self) -> bool {
        self.last_tick - self.began >= (self.limit + self.starved).min(self.limit * MAX_STRETCH)
    }

    /// Whether other programs had the processors during a step that timed out. A program whose own
    /// threads crowd each other out has worked all along.
    pub(super) fn was_starved(&self) -> bool {
        self.elapsed() < self.limit + self.starved && self.worked < self.limit / 2
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The clock of a step with a limit of ten seconds, after so many.
    fn after(seconds: u64, starved: u64, worked: u64) -> Clock {
        let mut clock = Clock::for_step(Duration::from_secs(10));
        let [seconds, starved, worked] = [seconds, starved, worked].map(Duration::from_secs);
        clock.began -= seconds;
        clock.look(Activity::default());
        clock.look(Activity { busy: true, starved, worked });
        clock
    }

    #[test]
    fn waiting_for_a_processor_is_not_charged_up_to_a_bound() {
        assert!(after(11, 0, 11).is_up());
        assert!(!after(11, 9, 2).is_up());
        assert!(after(51, 1000, 1).is_up());
    }

    #[test]
    fn only_a_program_that_hardly_ran_was_starved() {
        assert!(after(51, 50, 1).was_starved());
        assert!(!after(51, 1000, 51).was_starved());
        assert!(!after(11, 0, 0).was_starved());
    }

    #[test]
    fn a_pause_is_no_part_of_a_step() {
        let mut clock = after(15, 0, 0);
        clock.last_tick -= Duration::from_secs(12);
        clock.tick();
        assert!(!clock.is_up());
    }
}
