//! Plays scenarios one at a time and once each, with no retry. This is what `explore` builds on.

use super::attempt::{Mode, Seat};
use super::play::Why;
use crate::model::{Failure, Stop, Verdict};
use crate::sandbox::interrupt;
use crate::spec::Scenario;
use crate::subject::{IdleInstance, Launcher, Subject};

/// A play that did not pass.
#[derive(Clone, Debug)]
pub(crate) struct FailedRun {
    /// `Skipped` when the subject cannot express the scenario.
    pub verdict: Verdict,
    /// The index of the step; their number, if it came after the last.
    pub step: usize,
    pub failure: Failure,
}

/// Keeps an instance of the subject for as long as it is of use.
pub(crate) struct Runner<'a> {
    launcher: &'a dyn Launcher,
    seed: u64,
    subject: Option<Box<dyn Subject>>,
}

impl<'a> Runner<'a> {
    pub fn new(launcher: &'a dyn Launcher, seed: u64) -> Self {
        Self { launcher, seed, subject: None }
    }

    /// Starts with an instance that is running already.
    pub fn with(self, subject: IdleInstance) -> Self {
        Self { subject, ..self }
    }

    /// Fails for whatever is not the subject's doing.
    pub fn play(&mut self, scenario: &Scenario) -> Result<Option<FailedRun>, Stop> {
        let mut seat = Seat::new(self.launcher, self.seed);
        seat.subject = self.subject.take();
        let failed = seat.attempt(scenario, Mode::Brisk).err().or(seat.fault_after_game.take());
        self.subject = seat.subject.take();
        scenario.game.vouch()?;
        match failed.map(|failed| *failed) {
            _ if interrupt::received().is_some() => Err(Stop::Interrupted),
            None => Ok(None),
            Some(failed) => match (failed.halt.verdict(), failed.halt.why) {
                (Verdict::InternalError, Why::Stopped(stop))
                | (_, Why::Stopped(stop @ Stop::OutOfTime)) => Err(stop),
                (verdict, _) => Ok(Some(FailedRun {
                    verdict,
                    step: failed.halt.at.step,
                    failure: failed.failure,
                })),
            },
        }
    }

    /// On an instance that has seen nothing else.
    pub fn play_afresh(&mut self, scenario: &Scenario) -> Result<Option<FailedRun>, Stop> {
        if !self.launcher.abilities().forgets {
            self.subject = None;
        }
        self.play(scenario)
    }
}
