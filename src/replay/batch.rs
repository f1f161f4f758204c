//! Runs a batch of scenarios on one instance of the subject, so that none can fail another.

use super::halt::Halt;
use super::hang_probe::StartupHangProbe;
use super::instance::InstanceSlot;
use super::play::Mode;
use super::retry::{self, Decision, FirstTry, Retried};
use crate::model::{Stop, Verdict, Visibility};
use crate::spec::Scenario;
use crate::subject::{Abilities, IdleInstance, Launcher};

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
        let (slot, abilities) = (InstanceSlot::new(launcher, seed), launcher.abilities());
        Self { slot, history: Vec::new(), abilities, probe, keeps_apart: abilities.plays_once }
    }

    /// Whether its instance may play this scenario too. It may not after one that is more hidden,
    /// since the program could print what it saw there.
    pub fn may_go_on_to(&self, next: &Scenario) -> bool {
        let is_fit = |past: &Scenario| past.game == next.game && past.visibility <= next.visibility;
        self.history.last().is_some_and(|(past, _)| is_fit(past))
    }

    /// Its instance, unless that has seen a hidden scenario.
    pub fn into_idle_instance(self) -> IdleInstance {
        let is_open = self.history.iter().all(|(past, _)| past.visibility == Visibility::Visible);
        if is_open { self.slot.instance } else { None }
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
        Ok(match self.attempt_with_probe(scenario, Mode::Pipelined)? {
            None => self
                .slot
                .fault_after_game
                .take()
                .map_or(Ending::Passed, Ending::FailedAfterGameOver),
            Some(halt) if self.abilities.is_reference => Ending::Failed(halt),
            Some(halt) => self.retry(scenario, halt)?,
        })
    }

    fn retry(&mut self, scenario: &'a Scenario, first: Halt) -> Result<Ending<'a>, Stop> {
        let earlier = self.history[..self.history.len() - 1].to_vec();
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
                Decision::SuspectLeak => return self.find_leak(&earlier, scenario, first),
            }
        }
    }

    fn attempt(&mut self, scenario: &'a Scenario, mode: Mode) -> Result<Option<Halt>, Stop> {
        if self.slot.instance.is_none() {
            self.history.clear();
        }
        self.history.push((scenario, mode));
        self.slot.attempt(scenario, mode)
    }

    /// Makes an attempt, and tells the probe if a new instance failed.
    fn attempt_with_probe(
        &mut self,
        scenario: &'a Scenario,
        mode: Mode,
    ) -> Result<Option<Halt>, Stop> {
        let halt = self.attempt(scenario, mode)?;
        if let (Some(halt), 1) = (&halt, self.history.len()) {
            self.probe.note(scenario, halt);
        }
        Ok(halt)
    }

    /// Tells state that the earlier scenarios left from chance, and finds the fewest to blame.
    fn find_leak(
        &mut self,
        earlier: &History<'a>,
        scenario: &'a Scenario,
        first: Halt,
    ) -> Result<Ending<'a>, Stop> {
        for _ in 0..CONFIRMATIONS {
            let fails = self.fails_after(earlier, scenario, &first)?;
            self.slot.instance = None;
            if !fails || self.attempt(scenario, Mode::LockStep)?.is_some() {
                self.slot.instance = None;
                return Ok(Ending::Flaky(first));
            }
        }
        self.keeps_apart = true;
        let latest = &earlier[earlier.len() - 1..];
        let culprits = if self.fails_after(latest, scenario, &first)? { latest } else { earlier };
        Ok(Ending::StateLeaked(first, culprits.iter().map(|(scenario, _)| *scenario).collect()))
    }

    /// Whether a new instance that plays the earlier scenarios then fails this one as at first.
    fn fails_after(
        &mut self,
        earlier: &History<'a>,
        scenario: &'a Scenario,
        first: &Halt,
    ) -> Result<bool, Stop> {
        self.slot.instance = None;
        // Memory that piles up crosses its limit at no exact call.
        let runs_out =
            |halt: &Halt| [halt, first].iter().all(|it| it.verdict() == Verdict::MemoryLimit);
        for &(scenario, mode) in earlier {
            if self.attempt(scenario, mode)?.is_some_and(|halt| runs_out(&halt)) {
                return Ok(true);
            }
        }
        let last = self.attempt(scenario, Mode::LockStep)?;
        Ok(last.is_some_and(|halt| halt.is_like(first) || runs_out(&halt)))
    }
}
