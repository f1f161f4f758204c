//! Times one step, without charging the program for a busy machine or a slow runtime.

use std::time::{Duration, Instant};

use super::Activity;

/// The least that a program's first step is given, since it includes starting up.
const LEAST_FOR_STARTING: Duration = Duration::from_secs(1);
/// The most that is added while a starting program is seen to be working.
const MOST_FOR_STARTING: Duration = Duration::from_secs(3);
/// Waiting for a processor stretches a limit to at most this many times its length.
const MOST_STRETCH: u32 = 5;

#[derive(Debug)]
pub(crate) struct Clock {
    began: Instant,
    limit: Duration,
    /// What a starting program may still add by working.
    start_up_left: Duration,
    last_look: Option<(Instant, Activity)>,
    starved: Duration,
}

impl Clock {
    pub fn for_step(limit: Duration) -> Self {
        let none = Duration::ZERO;
        Self { began: Instant::now(), limit, start_up_left: none, last_look: None, starved: none }
    }

    pub fn for_first_step(limit: Duration) -> Self {
        Self { start_up_left: MOST_FOR_STARTING, ..Self::for_step(limit.max(LEAST_FOR_STARTING)) }
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    pub(super) fn look(&mut self, activity: Activity) {
        let now = Instant::now();
        if let Some((then, before)) = self.last_look.replace((now, activity)) {
            self.starved += activity.starved.saturating_sub(before.starved);
            if activity.busy {
                let worked = (now - then).min(self.start_up_left);
                self.start_up_left -= worked;
                self.limit += worked;
            }
        }
    }

    pub(super) fn is_up(&self) -> bool {
        self.elapsed() >= (self.limit + self.starved).min(self.limit * MOST_STRETCH)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_up(seconds: u64, starved: u64) -> bool {
        let mut clock = Clock::for_step(Duration::from_secs(10));
        clock.began -= Duration::from_secs(seconds);
        clock.look(Activity::default());
        clock.look(Activity { busy: true, starved: Duration::from_secs(starved) });
        clock.is_up()
    }

    #[test]
    fn waiting_for_a_processor_is_not_charged_up_to_a_bound() {
        assert!(is_up(11, 0));
        assert!(!is_up(11, 9));
        assert!(is_up(51, 1000));
    }
}
