//! Names the known mistake behind a failure, or stays silent.
//!
//! A mistake is a suspect only if it passes everything that the subject passed. It is named for a
//! failure if it fails there with the same wrong answer, and explains all that any other suspect
//! for that failure does, and more.

use std::borrow::Borrow;
use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use crate::games::{Engine, Mistake};
use crate::model::{Finding, LikelyMistake, Outcome, Stop, Verdict};
use crate::replay::InstanceSlot;
use crate::spec::{Scenario, Suite};
use crate::subject::Mistaken;

/// How many passes it takes for one matching failure to count. With fewer, it could be any fault.
const ENOUGH_PASSES: usize = 20;

/// A scenario, and how the subject failed it if it did.
pub(super) struct Observation<S> {
    pub scenario: S,
    pub seen: Option<(Verdict, Finding)>,
}

pub(super) struct Suspect {
    mistake: Mistake,
    /// Indexes of the observations that it fails just as the subject did.
    explains: BTreeSet<usize>,
}

fn play(
    mistake: &Mistake,
    scenario: &Scenario,
    seed: u64,
) -> Result<Option<(Verdict, Finding)>, Stop> {
    match InstanceSlot::new(&Mistaken(mistake), seed).play(scenario) {
        Ok(halt) => Ok(halt.map(|halt| (halt.verdict(), halt.failure.finding))),
        // A wrong engine may reach a position in which a later step has no meaning.
        Err(Stop::Unplayable(_)) => Ok(None),
        Err(stop) => Err(stop),
    }
}

fn explains(
    mistake: &Mistake,
    observation: &Observation<impl Borrow<Scenario>>,
    seed: u64,
) -> Result<bool, Stop> {
    let Some((verdict, seen)) =
        observation.seen.as_ref().filter(|(verdict, _)| *verdict != Verdict::BuildError)
    else {
        return Ok(false);
    };
    Ok(play(mistake, observation.scenario.borrow(), seed)?.is_some_and(|(own_verdict, own)| {
        let firsts = own.differences.first().zip(seen.differences.first());
        (own_verdict, own.line, &own.call, &own.after)
            == (*verdict, seen.line, &seen.call, &seen.after)
            && (own_verdict != Verdict::Mismatch
                || firsts.is_some_and(|(own, seen)| own.is_same_answer(seen)))
    }))
}

pub(super) fn suspects(
    game: &Arc<Engine>,
    observations: &[Observation<impl Borrow<Scenario>>],
    seed: u64,
) -> Result<Vec<Suspect>, Stop> {
    let passed = || observations.iter().filter(|observation| observation.seen.is_none());
    let least = if passed().count() >= ENOUGH_PASSES { 1 } else { 2 };
    let mut suspects = Vec::new();
    'mistakes: for mistake in &game.mistakes {
        let mut explained = BTreeSet::new();
        for (at, observation) in observations.iter().enumerate() {
            if explains(mistake, observation, seed)? {
                explained.insert(at);
            }
        }
        if explained.len() < least {
            continue;
        }
        for observation in passed() {
            if play(mistake, observation.scenario.borrow(), seed)?.is_some() {
                continue 'mistakes;
            }
        }
        suspects.push(Suspect { mistake: mistake.clone(), explains: explained });
    }
    Ok(suspects)
}

/// The candidate that explains all that any other does, and more.
fn widest<'a>(candidates: &[&'a Suspect]) -> Option<LikelyMistake> {
    let covers = |one: &&&'a Suspect| {
        let mut others = candidates.iter().filter(|other| other.mistake.name != one.mistake.name);
        others.all(|other| {
            one.explains.is_superset(&other.explains) && one.explains != other.explains
        })
    };
    let Mistake { name, advice, .. } = &candidates.iter().find(covers)?.mistake;
    Some(LikelyMistake { name: (*name).into(), advice: (*advice).into() })
}

/// The likely mistake behind a failure that was not among the observations.
pub(super) fn culprit(
    suspects: &[Suspect],
    observation: &Observation<Scenario>,
    seed: u64,
) -> Result<Option<LikelyMistake>, Stop> {
    let mut candidates = Vec::new();
    for suspect in suspects {
        if explains(&suspect.mistake, observation, seed)? {
            candidates.push(suspect);
        }
    }
    Ok(widest(&candidates))
}

/// Adds the likely mistake to each failure of a finished run that has one.
pub(crate) fn name_mistakes(
    suite: &Suite,
    outcomes: &mut [Outcome],
    seed: u64,
) -> Result<(), Stop> {
    if outcomes.iter().all(|outcome| outcome.failure.is_none()) {
        return Ok(());
    }
    let by_name: HashMap<_, _> =
        suite.scenarios.iter().map(|one| ((&*one.source.name, &*one.name), one)).collect();
    let mut by_game: HashMap<&str, (Vec<usize>, Vec<Observation<&Scenario>>)> = HashMap::new();
    for (at, outcome) in outcomes.iter().enumerate() {
        let Some(&scenario) = by_name.get(&(&*outcome.file, &*outcome.name)) else { continue };
        if scenario.is_ruled() && outcome.verdict != Verdict::Skipped && !outcome.flaky {
            let seen = outcome.failure.as_ref().map(|it| (outcome.verdict, it.finding.clone()));
            let (indexes, observations) =
                by_game.entry(&scenario.game.vocabulary.name).or_default();
            indexes.push(at);
            observations.push(Observation { scenario, seen });
        }
    }
    for (indexes, observations) in by_game.into_values() {
        let suspects = suspects(&observations[0].scenario.game, &observations, seed)?;
        for (observation, at) in indexes.into_iter().enumerate() {
            if let Some(failure) = &mut outcomes[at].failure {
                let candidates = suspects.iter().filter(|it| it.explains.contains(&observation));
                failure.mistake = widest(&candidates.collect::<Vec<_>>());
            }
        }
    }
    Ok(())
}
