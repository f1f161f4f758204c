//! Runs a batch of scenarios on one instance of the subject, so that none can fail another.

use super::halt::{Attempt, Halt};
use super::hang_probe::StartupHangProbe;
use super::instance::InstanceSlot;
use super::play::Mode;
use super::retry::{self, Decision, FirstTry, Retried};
use crate::model::{Stop, Verdict};
use crate::spec::Scenario;
use crate::subject::{Abilities, Launcher};

/// How often a scenario must fail after the earlier ones, and pass alone, to rule out chance.
const CONFIRMATIONS: usize = 3;

/// What all the tries of a scenario came to.
pub(super) enum Ending<'a> {
    Passed,
    /// It passed, and the program failed like this once the game was over.
    FailedAfterGameOver(Halt),
    Failed(Halt),
    /// It failed, but not every time.
    Flaky(Halt),
    /// It passes alone, and fails like this after those scenarios.
    StateLeaked(Halt, Vec<&'a Scenario>),
}

/// Scenarios that one instance has played, and how.
type History<'a> = [(&'a Scenario, Mode)];

pub(super) struct Batch<'a> {
    slot: InstanceSlot<'a>,
    /// What the latest instance has played. It outlasts an instance that was stopped.
    history: Vec<(&'a Scenario, Mode)>,
    abilities: Abilities,
    probe: &'a StartupHangProbe,
    /// The subject is known to carry state over, so each scenario gets its own instance.
    keeps_apart: bool,
}

impl<'a> Batch<'a> {
    pub fn new(launcher: &'a dyn Launcher, seed: u64, probe: &'a StartupHangProbe) -> Self {
        let (slot, abilities) =
            (InstanceSlot::of_new_instances(launcher, seed), launcher.abilities());
        Self { slot, history: Vec::new(), abilities, probe, keeps_apart: abilities.plays_once }
    }

    /// Whether its instance may play this scenario too. It may not after one that is more hidden,
    /// since the program could print what it saw there.
    pub fn may_go_on_to(&self, next: &Scenario) -> bool {
        let is_fit = |past: &Scenario| past.game == next.game && past.visibility <= next.visibility;
        self.history.last().is_some_and(|(past, _)| is_fit(past))
    }

    /// Lets its instance end by itself.
    pub fn finish(self) {
        if let Some(mut subject) = self.slot.instance {
            subject.finish();
        }
    }

    pub fn run(&mut self, scenario: &'a Scenario) -> Result<Ending<'a>, Stop> {
        if let Some(halt) = self.probe.known_failure(scenario) {
            return Ok(Ending::Failed(halt));
        }
        if self.keeps_apart {
            self.slot.instance = None;
        }
        let Some(halt) = self.attempt_with_probe(scenario, Mode::Pipelined)? else {
            let fault = self.slot.fault_after_game.take();
            return Ok(fault.map_or(Ending::Passed, Ending::FailedAfterGameOver));
        };
        if self.abilities.is_reference {
            return Ok(Ending::Failed(halt));
        }
        self.retry(scenario, halt)
    }

    fn retry(&mut self, scenario: &'a Scenario, first: Halt) -> Result<Ending<'a>, Stop> {
        let earlier = &self.history[..self.history.len() - 1];
        let history = [earlier, &[(scenario, Mode::LockStep)]].concat();
        let first_try = FirstTry {
            verdict: first.verdict(),
            was_new: earlier.is_empty(),
            forgets: self.abilities.forgets,
            is_about_chance: scenario.varies.is_some(),
            can_be_explained: scenario.overrides_reference.is_none(),
        };
        let (mut retries, mut latest) = (Vec::new(), None);
        loop {
            match retry::decide(first_try, &retries) {
                Decision::Retry(mode) => {
                    self.slot.forget();
                    latest = self.attempt_with_probe(scenario, mode)?;
                    retries.push(Retried::of(latest.as_ref(), &first));
                }
                Decision::ReportFirst => return Ok(Ending::Failed(first)),
                Decision::ReportLatest => return Ok(Ending::Failed(latest.unwrap_or(first))),
                Decision::ReportFlaky => return Ok(Ending::Flaky(first)),
                Decision::SuspectLeak => return self.find_leak(&history, first),
            }
        }
    }

    fn attempt(&mut self, scenario: &'a Scenario, mode: Mode) -> Attempt {
        if self.slot.instance.is_none() {
            self.history.clear();
        }
        self.history.push((scenario, mode));
        self.slot.attempt(scenario, mode)
    }

    /// Makes an attempt, and tells the probe if a new instance failed.
    fn attempt_with_probe(&mut self, scenario: &'a Scenario, mode: Mode) -> Attempt {
        let halt = self.attempt(scenario, mode)?;
        if let (Some(halt), 1) = (&halt, self.history.len()) {
            self.probe.note(scenario, halt);
        }
        Ok(halt)
    }

    /// Tells whether the last scenario of a history failed by chance or by state that the earlier
    /// ones left, and finds the fewest to blame.
    fn find_leak(&mut self, history: &History<'a>, first: Halt) -> Result<Ending<'a>, Stop> {
        let last = history.len() - 1;
        for _ in 0..CONFIRMATIONS {
            let fails = self.fails_again(history, &first)?;
            self.slot.instance = None;
            if !fails || self.attempt(history[last].0, Mode::LockStep)?.is_some() {
                self.slot.instance = None;
                return Ok(Ending::Flaky(first));
            }
        }
        self.keeps_apart = true;
        let from = if self.fails_again(&history[last - 1..], &first)? { last - 1 } else { 0 };
        Ok(Ending::StateLeaked(first, history[from..last].iter().map(|it| it.0).collect()))
    }

    /// Whether a new instance that plays a history fails its last scenario as at first.
    fn fails_again(&mut self, history: &History<'a>, first: &Halt) -> Result<bool, Stop> {
        self.slot.instance = None;
        // Memory that piles up crosses its limit at no exact call.
        let runs_out = |halt: &Halt| halt.verdict() == Verdict::MemoryLimit;
        let mut latest = None;
        for &(scenario, mode) in history {
            latest = self.attempt(scenario, mode)?;
            if runs_out(first) && latest.as_ref().is_some_and(runs_out) {
                return Ok(true);
            }
        }
        Ok(latest.is_some_and(|halt| halt.is_like(first)))
    }
}
