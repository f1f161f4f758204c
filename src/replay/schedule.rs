//! Splits a run into batches, runs them in parallel, and puts the outcomes back in order.
//!
//! Batches depend only on the scenarios, so the number of jobs cannot change a verdict.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use super::batch::{Batch, Ending};
use super::play::Why;
use super::silence::Silence;
use super::{in_parallel, outcome};
use crate::model::{Outcome, Results, Stop, Verdict, text};
use crate::sandbox::interrupt;
use crate::spec::{Scenario, Suite};
use crate::subject::{IdleInstance, Launcher};

/// Builds a shell command that runs these scenarios again.
pub(crate) type Repeat<'a> = dyn Fn(&[&Scenario]) -> Option<String> + Sync + 'a;

pub(crate) struct Plan<'a> {
    pub suite: &'a Suite,
    /// Indexes into the suite, with everything that they need.
    pub selected: &'a [usize],
    pub launcher: &'a dyn Launcher,
    pub seed: u64,
    pub jobs: NonZeroUsize,
    pub repeat: &'a Repeat<'a>,
    /// Called as each scenario ends.
    pub progress: &'a (dyn Fn() + Sync),
}

struct Done<'a> {
    at: usize,
    ending: Ending<'a>,
    time: Duration,
}

/// Fails only when there can be no results: the command cannot be started, or the user interrupts.
pub(crate) fn run(plan: &Plan<'_>) -> Result<Results, Stop> {
    run_keeping_instance(plan).map(|(results, _)| results)
}

/// Also gives any instance that is as good as new, and has seen nothing hidden.
pub(crate) fn run_keeping_instance(plan: &Plan<'_>) -> Result<(Results, IdleInstance), Stop> {
    let scenarios = &plan.suite.scenarios;
    let game_of = |at: usize| {
        // Two game files may give their games one name.
        (&*scenarios[at].game.vocabulary.name, std::ptr::from_ref(&scenarios[at].game).addr())
    };
    let vouch = || plan.selected.iter().try_for_each(|&at| scenarios[at].game.vouch());
    vouch()?;
    let mut order = plan.selected.to_vec();
    order.sort_by_key(|&at| (scenarios[at].wave, game_of(at), scenarios[at].visibility));

    let silences: HashMap<_, _> =
        order.iter().map(|&at| (game_of(at), Silence::default())).collect();

    let mut outcomes: Vec<Option<Outcome>> = vec![None; scenarios.len()];
    let mut leftover: Option<(usize, Outcome)> = None;
    let carried = Mutex::new(None);
    for wave in order.chunk_by(|&a, &b| scenarios[a].wave == scenarios[b].wave) {
        let mut runnable = Vec::new();
        for &at in wave {
            outcomes[at] = settled(plan.suite, &scenarios[at], &outcomes);
            match outcomes[at] {
                Some(_) => (plan.progress)(),
                None => runnable.push(at),
            }
        }
        let batches = runnable.chunk_by(|&a, &b| game_of(a) == game_of(b));
        let batches = batches.flat_map(|same| same.chunks(plan.launcher.abilities().batch_size()));
        let batches: Vec<_> = batches.map(|batch| (batch, &silences[&game_of(batch[0])])).collect();
        for Done { at, ending, time } in run_batches(plan, &batches, &carried)? {
            match &ending {
                _ if leftover.as_ref().is_some_and(|(first, _)| *first < at) => {}
                Ending::Disturbed(failed, earlier) => {
                    leftover = Some((at, outcome::of_leftover_state(plan, at, failed, earlier)));
                }
                Ending::Marred(failed) => {
                    leftover = Some((at, outcome::of_fault_after_game(plan, at, failed)));
                }
                _ => {}
            }
            outcomes[at] = Some(Outcome { time, ..outcome::of_ending(plan, at, ending) });
        }
        for at in runnable {
            outcomes[at].get_or_insert_with(|| {
                outcome::skipped(&scenarios[at], Stop::OutOfTime.to_string())
            });
        }
    }

    let mut all = Vec::with_capacity(plan.selected.len() + 1);
    for (at, outcome) in outcomes.into_iter().enumerate() {
        all.extend(outcome);
        all.extend(leftover.take_if(|(victim, _)| *victim == at).map(|(_, outcome)| outcome));
    }
    vouch()?;
    let last = carried.into_inner().unwrap_or_else(PoisonError::into_inner);
    Ok((plan.launcher.conditions().results(plan.seed, all), last.and_then(Batch::into_spare)))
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
    Some(Outcome {
        needs,
        ..outcome::skipped(scenario, format!("needs {what}, which did not pass"))
    })
}

/// A subject that forgets is slow to start, so the first batch of a wave goes on in the instance
/// of the wave before, which `carried` holds.
fn run_batches<'a>(
    plan: &Plan<'a>,
    batches: &[(&[usize], &'a Silence)],
    carried: &Mutex<Option<Batch<'a>>>,
) -> Result<Vec<Done<'a>>, Stop> {
    let carried = || carried.lock().unwrap_or_else(PoisonError::into_inner);
    let done = in_parallel(batches, plan.jobs, |(indexes, silence)| {
        let carries = plan.launcher.abilities().forgets && *indexes == batches[0].0;
        let earlier = carries.then(|| carried().take()).flatten();
        let mut batch = earlier
            .filter(|earlier| earlier.may_go_on_to(&plan.suite.scenarios[indexes[0]]))
            .unwrap_or_else(|| Batch::new(plan.launcher, plan.seed, silence));
        let mut done = Vec::new();
        for &at in *indexes {
            if plan.launcher.is_out_of_time() {
                break;
            }
            let began = Instant::now();
            let ending = batch.run(&plan.suite.scenarios[at]);
            ends_the_run(&ending).map_or(Ok(()), Err)?;
            done.push(Done { at, ending, time: began.elapsed() });
            (plan.progress)();
        }
        if carries {
            *carried() = Some(batch)
        } else {
            batch.finish()
        }
        Ok(done)
    });
    Ok(done?.into_iter().flatten().collect())
}

fn ends_the_run(ending: &Ending<'_>) -> Option<Stop> {
    match ending {
        _ if interrupt::received().is_some() => Some(Stop::Interrupted),
        Ending::Failed(failed) => match &failed.halt.why {
            Why::Stopped(stop @ Stop::BadInput(_)) => Some(stop.clone()),
            _ => None,
        },
        _ => None,
    }
}
