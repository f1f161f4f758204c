//! Splits a run into batches, runs them in parallel, and puts the outcomes back in order.
//!
//! Batches depend only on the scenarios, so the number of jobs cannot change a verdict.

use std::collections::HashMap;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use super::batch::{Batch, Ending};
use super::hang_probe::StartupHangProbe;
use super::in_parallel;
use super::outcome::{self, Plan};
use crate::games::GameKey;
use crate::model::{Outcome, Results, Stop, Verdict, lock, text};
use crate::spec::{Scenario, Suite};

/// Runs the selected scenarios. Fails only when there can be no results: the command cannot be
/// started, the reference is broken, or the user interrupts.
pub(crate) fn run(plan: &Plan<'_>) -> Result<Results, Stop> {
    plan.launcher.cutting_hangs_short(|| run_once(plan))
}

fn run_once(plan: &Plan<'_>) -> Result<Results, Stop> {
    let scenarios = &plan.suite.scenarios;
    let mut probes = HashMap::new();
    for game in plan.selected.iter().map(|&at| &scenarios[at].game) {
        let is_new = probes.insert(game.key(), StartupHangProbe::default()).is_none();
        // Scenarios that could not be vetted are not run.
        if is_new && game.has_rules() {
            game.require_rules()?;
        }
    }
    let mut order = plan.selected.to_vec();
    order.sort_by_key(|&at| {
        (scenarios[at].wave, scenarios[at].game.key(), scenarios[at].visibility)
    });

    let outcomes = vec![None; scenarios.len()];
    let mut run = Run { plan, probes: &probes, carried: Mutex::new(None), outcomes, extra: None };
    for wave in order.chunk_by(|&a, &b| scenarios[a].wave == scenarios[b].wave) {
        run.wave(wave)?;
    }
    Ok(run.finish())
}

/// A run that is under way.
struct Run<'a> {
    plan: &'a Plan<'a>,
    probes: &'a HashMap<GameKey<'a>, StartupHangProbe>,
    /// The first batch of the wave before. A subject that forgets is slow to start, so the first
    /// batch of the next wave goes on in its instance.
    carried: Mutex<Option<Batch<'a>>>,
    /// The outcomes so far, by the index of their scenario.
    outcomes: Vec<Option<Outcome>>,
    /// The one entry that is no scenario, with the index of the first scenario that showed it.
    extra: Option<(usize, Outcome)>,
}

/// A scenario's index, its ending, and how long it took.
type Done<'a> = (usize, Ending<'a>, Duration);

impl<'a> Run<'a> {
    /// Runs scenarios of which none needs another.
    fn wave(&mut self, wave: &[usize]) -> Result<(), Stop> {
        let (plan, scenarios) = (self.plan, &self.plan.suite.scenarios);
        let mut runnable = Vec::new();
        for &at in wave {
            self.outcomes[at] = settled(plan.suite, &scenarios[at], &self.outcomes);
            match self.outcomes[at] {
                Some(_) => (plan.progress)(),
                None => runnable.push(at),
            }
        }
        let abilities = plan.launcher.abilities();
        let games = runnable.chunk_by(|&a, &b| scenarios[a].game == scenarios[b].game);
        let batches: Vec<_> = games.flat_map(|same| same.chunks(abilities.batch_size())).collect();
        let done = in_parallel(&batches, plan.jobs, |batch| {
            self.batch(batch, abilities.forgets && *batch == batches[0])
        })?;
        for (at, ending, time) in done.into_iter().flatten() {
            if self.extra.as_ref().is_none_or(|(first, _)| at < *first)
                && let Some(extra) = outcome::extra(plan, at, &ending)
            {
                self.extra = Some((at, extra));
            }
            self.outcomes[at] = Some(Outcome { time, ..outcome::of_ending(plan, at, ending)? });
        }
        for at in runnable {
            let unplayed = || outcome::skipped(&scenarios[at], Stop::OutOfTime.to_string());
            self.outcomes[at].get_or_insert_with(unplayed);
        }
        Ok(())
    }

    fn batch(&self, indexes: &[usize], is_carried: bool) -> Result<Vec<Done<'a>>, Stop> {
        let Plan { suite, launcher, seed, progress, .. } = *self.plan;
        let carried = || lock(&self.carried);
        let first = &suite.scenarios[indexes[0]];
        let earlier = if is_carried { carried().take() } else { None };
        let mut batch = earlier
            .filter(|earlier| earlier.may_go_on_to(first))
            .unwrap_or_else(|| Batch::new(launcher, seed, &self.probes[&first.game.key()]));
        let mut done = Vec::new();
        for &at in indexes.iter().take_while(|_| !launcher.is_out_of_time()) {
            let began = Instant::now();
            done.push((at, batch.run(&suite.scenarios[at])?, began.elapsed()));
            progress();
        }
        if is_carried {
            *carried() = Some(batch);
        } else {
            batch.finish();
        }
        Ok(done)
    }

    fn finish(mut self) -> Results {
        if let Some((at, extra)) = self.extra {
            self.outcomes.insert(at + 1, Some(extra));
        }
        let outcomes = self.outcomes.into_iter().flatten().collect();
        self.plan.launcher.conditions().results(self.plan.seed, outcomes)
    }
}

/// The outcome of a scenario that is not to be run.
fn settled(suite: &Suite, scenario: &Scenario, outcomes: &[Option<Outcome>]) -> Option<Outcome> {
    if scenario.void.is_some() {
        return Some(outcome::passed(scenario));
    }
    let passed =
        |need: usize| outcomes[need].as_ref().is_some_and(|one| one.verdict == Verdict::Pass);
    let need = &suite.scenarios[*scenario.needs.iter().find(|&&need| !passed(need))?];
    let needs = (need.visibility <= scenario.visibility).then(|| need.name.clone());
    let what =
        needs.as_ref().map_or("a hidden scenario".into(), |name| format!("`{}`", text::clip(name)));
    let reason = format!("needs {what}, which did not pass");
    Some(Outcome { needs, ..outcome::skipped(scenario, reason) })
}
