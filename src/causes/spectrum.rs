//! Which statements the passing and the failing scenarios run, and so how suspect each is.

use std::collections::HashMap;

use super::case::Case;
use crate::model::{Stop, Symptom, Verdict};
use crate::mutation::{Ran, Try};
use crate::replay::{Halt, InstanceSlot};
use crate::spec::Scenario;

/// How many statements one call of a passing scenario may run. A longer one is too dear to use.
const FUEL_TO_PASS: u64 = 400_000;
/// The same for a failing one. A call that runs out is taken to be in an endless loop.
const FUEL_TO_FAIL: u64 = 2_000_000;
/// The same for one that printed without end, which must stop before it passes that limit again.
const FUEL_TO_PRINT: u64 = 5_000;
/// How many failures of one symptom are played again, of the quick and of the slow kinds.
const MAX_QUICK_A_SYMPTOM: usize = 60;
const MAX_SLOW_A_SYMPTOM: usize = 4;
/// How often a scenario is played to have it fail as before, since chance may have a part in it.
const TRIES: usize = 3;

/// A scenario that the program passes.
pub(super) struct Passed<'a> {
    pub scenario: &'a Scenario,
    pub ran: Ran,
}

/// Plays a scenario on the copy that tells what it runs. Gives nothing if that cannot say.
fn trace(
    slot: &mut InstanceSlot<'_>,
    scenario: &Scenario,
    how: Try,
) -> Result<Option<(Option<Halt>, Ran)>, Stop> {
    how.tell(slot.ready(&scenario.game)?)?;
    match slot.play(scenario) {
        Ok(halt) => Ok(Ran::take(slot)?.map(|ran| (halt, ran))),
        Err(Stop::Unplayable(_)) => Ok(None),
        Err(stop) => Err(stop),
    }
}

/// Those of the scenarios that pass, with what each runs.
pub(super) fn trace_passes<'a>(
    slot: &mut InstanceSlot<'_>,
    scenarios: impl Iterator<Item = &'a Scenario>,
) -> Result<Vec<Passed<'a>>, Stop> {
    let mut passed = Vec::new();
    for scenario in scenarios {
        match trace(slot, scenario, Try { fuel: FUEL_TO_PASS, ..Try::default() })? {
            Some((None, ran)) => passed.push(Passed { scenario, ran }),
            Some(_) => {}
            // Another process would have to be started for each of its kind.
            None => break,
        }
    }
    Ok(passed)
}

/// Finds out what each of the cases runs.
pub(super) fn trace_failures(slot: &mut InstanceSlot<'_>, cases: &mut [Case]) -> Result<(), Stop> {
    let mut played: HashMap<Symptom, usize> = HashMap::new();
    // A crash ends the host, which can then say nothing. Its trace has the place.
    for case in cases.iter_mut().filter(|case| case.verdict != Verdict::Crash) {
        let is_slow = case.verdict.is_slow();
        let count = played.entry(case.symptom.clone()).and_modify(|it| *it += 1).or_insert(1);
        if *count > if is_slow { MAX_SLOW_A_SYMPTOM } else { MAX_QUICK_A_SYMPTOM } {
            continue;
        }
        let fuel = if case.verdict == Verdict::OutputLimit { FUEL_TO_PRINT } else { FUEL_TO_FAIL };
        let how = Try { fuel, ..case.singled_out() };
        for _ in 0..TRIES {
            let Some((halt, ran)) = trace(slot, case.scenario, how)? else {
                *count = MAX_QUICK_A_SYMPTOM;
                break;
            };
            let calls = halt.map(|halt| halt.failure.played.calls.len());
            if calls == Some(case.failure.played.calls.len()) && ran.is_out_of_fuel == is_slow {
                case.ran = Some(ran);
            }
            if case.ran.is_some() || is_slow {
                break;
            }
        }
    }
    Ok(())
}

/// How many passing scenarios run each statement.
#[derive(Default)]
pub(super) struct Spectrum(HashMap<usize, usize>);

impl Spectrum {
    pub fn of(passed: &[&Passed<'_>]) -> Self {
        let mut counts = HashMap::new();
        for &statement in passed.iter().flat_map(|it| &it.ran.all) {
            *counts.entry(statement).or_default() += 1;
        }
        Self(counts)
    }

    pub fn passes(&self, statement: usize) -> usize {
        self.0.get(&statement).copied().unwrap_or_default()
    }

    /// Each statement that these cases ran, the most suspect first, with a score from 0 to 1.
    ///
    /// The score is Ochiai's, in which a statement that ran only before the wrong call counts little.
    pub fn ranking(&self, cases: &[&Case<'_>]) -> Vec<(usize, f64)> {
        let traced = Vec::from_iter(cases.iter().filter_map(|case| case.ran.as_ref()));
        let mut failures: HashMap<usize, (f64, f64)> = HashMap::new();
        for ran in &traced {
            for statement in &ran.all {
                let (weight, count) = failures.entry(*statement).or_default();
                *weight += if ran.in_call.contains(statement) { 1.0 } else { 0.3 };
                *count += 1.0;
            }
        }
        let score = |(statement, (weight, count)): (usize, (f64, f64))| {
            let runs = count + self.passes(statement) as f64;
            (statement, weight / (traced.len() as f64 * runs).sqrt())
        };
        let mut ranking = Vec::from_iter(failures.into_iter().map(score));
        ranking.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(&b.0)));
        ranking
    }
}
