//! Keeps one instance of the subject alive from scenario to scenario, and knows what it has seen.

use super::explain::Watcher;
use super::play::{Halt, Pace, Why, play};
use super::variety::Variety;
use crate::model::Failure;
use crate::spec::Scenario;
use crate::subject::{Launcher, Subject};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mode {
    /// Only the requests that the scenario needs, sent ahead if the subject allows it.
    Brisk,
    /// The same, one by one.
    Plain,
    /// With `state` after each call, for an explanation.
    Watched,
}

/// An attempt that did not pass.
#[derive(Clone)]
pub(super) struct Failed {
    pub halt: Halt,
    pub failure: Failure,
    /// The subject had not read the request at which it failed.
    pub was_deaf: bool,
}

impl Failed {
    pub fn new(scenario: &Scenario, halt: Halt, output: String) -> Box<Self> {
        let failure = Failure { output, ..halt.finding(scenario).into() };
        Box::new(Self { halt, failure, was_deaf: false })
    }

    fn of(scenario: &Scenario, halt: Halt, subject: &mut dyn Subject) -> Box<Self> {
        let mut failed = Self::new(scenario, halt, subject.output());
        failed.failure.view = subject.screen().and_then(|screen| screen.view());
        failed.was_deaf = subject.pipeline().is_some_and(|pipeline| pipeline.was_deaf());
        failed
    }

    pub fn is_mismatch(&self) -> bool {
        matches!(self.halt.why, Why::Mismatch(_))
    }
}

pub(super) struct Seat<'a> {
    launcher: &'a dyn Launcher,
    seed: u64,
    pub subject: Option<Box<dyn Subject>>,
    /// What the latest instance has played. It outlasts an instance that was stopped.
    pub history: Vec<(&'a Scenario, Mode)>,
    /// What went wrong after the game of the latest attempt was over.
    pub fault_after_game: Option<Box<Failed>>,
}

impl<'a> Seat<'a> {
    pub fn new(launcher: &'a dyn Launcher, seed: u64) -> Self {
        Self { launcher, seed, subject: None, history: Vec::new(), fault_after_game: None }
    }

    /// The next attempt gets a new instance.
    pub fn vacate(&mut self) {
        self.subject = None;
    }

    pub fn finish(mut self) {
        if let Some(subject) = &mut self.subject {
            subject.finish();
        }
    }

    /// Plays all of a scenario's runs.
    pub fn attempt(&mut self, scenario: &'a Scenario, mode: Mode) -> Result<(), Box<Failed>> {
        if self.subject.is_none() {
            self.history.clear();
        }
        self.history.push((scenario, mode));
        let not_started =
            |stop| Failed::new(scenario, Halt::at_start(scenario, stop), String::new());
        let mut subject = match self.subject.take() {
            Some(subject) => subject,
            None => self.launcher.launch(&scenario.game).map_err(not_started)?,
        };
        let result = self.play_runs(scenario, mode, &mut *subject);
        if result.as_ref().err().is_none_or(|failed| failed.is_mismatch())
            && subject.pipeline().is_none_or(|it| it.catch_up())
        {
            self.subject = Some(subject);
        }
        result
    }

    fn play_runs(
        &mut self,
        scenario: &Scenario,
        mode: Mode,
        subject: &mut dyn Subject,
    ) -> Result<(), Box<Failed>> {
        self.fault_after_game = None;
        let pace = if mode == Mode::Brisk { Pace::Ahead } else { Pace::LockStep };
        let mut variety = Variety::of(scenario);
        for run in 0..scenario.repeat {
            if variety.is_some() && !self.launcher.abilities().is_reference {
                Variety::pause_before(run);
            }
            let mut watcher =
                (mode == Mode::Watched || scenario.judged).then(|| Watcher::new(&scenario.game));
            let begun = subject.begin(seed_for(self.seed, scenario, run));
            let has_varied = begun
                .map_err(|stop| Halt::at_start(scenario, stop))
                .and_then(|()| play(scenario, subject, watcher.as_mut(), pace))
                .and_then(|()| variety.as_mut().map_or(Ok(false), |it| it.is_shown_by(subject)))
                .map_err(|halt| {
                    let mut failed = Failed::of(scenario, halt, subject);
                    if let Some(watcher) = watcher {
                        watcher.explain(scenario, &failed.halt, &mut failed.failure);
                    }
                    failed
                })?;
            if let Some(stop) = subject.screen().and_then(|screen| screen.fault_after_game()) {
                let halt = Halt::at_end(scenario, Why::Stopped(stop));
                self.fault_after_game = Some(Failed::of(scenario, halt, subject));
            }
            if has_varied {
                return Ok(());
            }
        }
        variety.map_or(Ok(()), |variety| Err(Failed::of(scenario, variety.missing(), subject)))
    }

    pub fn attempt_afresh(
        &mut self,
        scenario: &'a Scenario,
        mode: Mode,
    ) -> Result<(), Box<Failed>> {
        self.vacate();
        self.attempt(scenario, mode)
    }
}

/// By name, so that a scenario meets the same chance whatever else is selected.
fn seed_for(seed: u64, scenario: &Scenario, run: u32) -> u64 {
    let bytes =
        seed.to_le_bytes().into_iter().chain(run.to_le_bytes()).chain(scenario.name.bytes());
    bytes.fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}
