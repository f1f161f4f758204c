//! Runs a batch of scenarios on one instance of the subject, so that none can fail another.
//!
//! A failure in a used instance is tried again in a new one. If it passes there, it was either
//! state left by earlier scenarios, which is a fault of `new`, or chance. A retry never simply
//! turns a failure into a pass.

use super::attempt::{Failed, Mode, Seat};
use super::silence::Silence;
use crate::model::{Verdict, Visibility};
use crate::spec::Scenario;
use crate::subject::{Abilities, IdleInstance, Launcher};

/// How often a scenario must fail after the earlier ones, and pass alone, to rule out chance.
const CONFIRMATIONS: usize = 3;

pub(super) enum Ending<'a> {
    Passed,
    /// It passed, and the program failed like this once the game was over.
    Marred(Box<Failed>),
    Failed(Box<Failed>),
    /// It failed, but not every time.
    Flaky(Box<Failed>),
    /// It passes alone, and fails like this after those scenarios.
    Disturbed(Box<Failed>, Vec<&'a Scenario>),
}

pub(super) struct Batch<'a> {
    seat: Seat<'a>,
    abilities: Abilities,
    silence: &'a Silence,
    /// The subject is known to carry state over, so each scenario gets its own instance.
    apart: bool,
}

impl<'a> Batch<'a> {
    pub fn new(launcher: &'a dyn Launcher, seed: u64, silence: &'a Silence) -> Self {
        Self {
            seat: Seat::new(launcher, seed),
            abilities: launcher.abilities(),
            silence,
            apart: launcher.abilities().plays_once,
        }
    }

    /// Not after a scenario that is more hidden: the program could print what it saw there.
    pub fn may_go_on_to(&self, next: &Scenario) -> bool {
        let is_fit = |past: &Scenario| past.game == next.game && past.visibility <= next.visibility;
        self.seat.history.last().is_some_and(|(past, _)| is_fit(past))
    }

    /// Its instance, unless that has seen a hidden scenario.
    pub fn into_spare(self) -> IdleInstance {
        let is_open =
            self.seat.history.iter().all(|(past, _)| past.visibility == Visibility::Visible);
        self.seat.subject.filter(|_| is_open)
    }

    pub fn finish(self) {
        self.seat.finish();
    }

    pub fn run(&mut self, scenario: &'a Scenario) -> Ending<'a> {
        if let Some(failed) = self.silence.foreseen(scenario) {
            return Ending::Failed(failed);
        }
        if self.apart {
            self.seat.vacate();
        }
        let Err(first) = self.seat.attempt(scenario, Mode::Brisk) else {
            return self.seat.fault_after_game.take().map_or(Ending::Passed, Ending::Marred);
        };
        let is_final = matches!(
            first.halt.verdict(),
            Verdict::InternalError | Verdict::BuildError | Verdict::Skipped
        );
        // A scenario about chance has had all of its runs, and more would only add to its luck.
        let has_had_its_runs = scenario.varies.is_some() && first.is_mismatch();
        if self.abilities.is_reference || is_final || has_had_its_runs {
            return Ending::Failed(first);
        }
        let was_new = self.seat.history.len() == 1;
        if was_new && !first.is_mismatch() {
            return self.confirm_stop(scenario, first);
        }
        let was_clean = was_new || (self.abilities.forgets && first.is_mismatch());
        let history = if was_clean { Vec::new() } else { self.seat.history.clone() };

        // One run usually serves as both the retry and the explanation.
        let mode = if scenario.overrides_reference.is_some() { Mode::Plain } else { Mode::Watched };
        if let Err(again) = self.retry(scenario, mode)
            && (again.halt.is_like(&first.halt) || again.halt.verdict() == Verdict::InternalError)
        {
            return Ending::Failed(again);
        }
        match self.retry(scenario, Mode::Plain) {
            Err(again) if again.halt.verdict() == Verdict::InternalError => Ending::Failed(again),
            Err(again) if again.halt.verdict() == Verdict::Skipped => Ending::Failed(first),
            Err(again) if !was_clean || again.halt.is_like(&first.halt) => Ending::Failed(again),
            Ok(()) if !was_clean => self.find_disturbance(scenario, &history, first),
            _ => Ending::Flaky(first),
        }
    }

    fn retry(&mut self, scenario: &'a Scenario, mode: Mode) -> Result<(), Box<Failed>> {
        if !self.abilities.forgets {
            self.seat.vacate();
        }
        let result = self.seat.attempt(scenario, mode);
        if let (Err(failed), 1) = (&result, self.seat.history.len()) {
            self.silence.note(scenario, failed);
        }
        result
    }

    /// Settles a failure of a new instance that is no wrong answer. A crash may be a start that the
    /// machine spoilt, and another try costs no waiting.
    fn confirm_stop(&mut self, scenario: &'a Scenario, first: Box<Failed>) -> Ending<'a> {
        self.silence.note(scenario, &first);
        if first.halt.verdict() != Verdict::Crash {
            return Ending::Failed(first);
        }
        match self.seat.attempt_afresh(scenario, Mode::Brisk) {
            Ok(()) => Ending::Flaky(first),
            Err(again) if again.halt.verdict() == Verdict::InternalError => Ending::Failed(again),
            Err(_) => Ending::Failed(first),
        }
    }

    /// `history` ends with the scenario itself.
    fn find_disturbance(
        &mut self,
        scenario: &'a Scenario,
        history: &[(&'a Scenario, Mode)],
        first: Box<Failed>,
    ) -> Ending<'a> {
        let earlier = &history[..history.len() - 1];
        let confirmed = (0..CONFIRMATIONS).all(|_| {
            self.fails_after(earlier, scenario, &first)
                && self.seat.attempt_afresh(scenario, Mode::Plain).is_ok()
        });
        if !confirmed {
            self.seat.vacate();
            return Ending::Flaky(first);
        }
        self.apart = true;
        let latest = &earlier[earlier.len() - 1..];
        let culprits = if self.fails_after(latest, scenario, &first) { latest } else { earlier };
        Ending::Disturbed(first, culprits.iter().map(|(scenario, _)| *scenario).collect())
    }

    fn fails_after(
        &mut self,
        earlier: &[(&'a Scenario, Mode)],
        scenario: &'a Scenario,
        first: &Failed,
    ) -> bool {
        self.seat.vacate();
        // Memory that piles up crosses its limit at no exact call.
        let runs_out = |failed: &Failed| {
            [failed, first].iter().all(|one| one.halt.verdict() == Verdict::MemoryLimit)
        };
        for &(scenario, mode) in earlier {
            if self.seat.attempt(scenario, mode).is_err_and(|failed| runs_out(&failed)) {
                return true;
            }
        }
        let last = self.seat.attempt(scenario, Mode::Plain);
        last.is_err_and(|failed| failed.halt.is_like(&first.halt) || runs_out(&failed))
    }
}
