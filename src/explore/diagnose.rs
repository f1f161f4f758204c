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
use crate::replay::Runner;
use crate::spec::{Scenario, Suite};
use crate::subject::Mistaken;

/// With fewer passes than this to rule it out, one matching failure could be any fault at all.
const ENOUGH_PASSES: usize = 20;

/// A scenario, and how the subject failed it if it did.
pub(super) struct Trial<S> {
    pub scenario: S,
    pub seen: Option<(Verdict, Finding)>,
}

pub(super) struct Suspect {
    mistake: Mistake,
    /// Indexes of the trials that it fails just as the subject did.
    explains: BTreeSet<usize>,
}

fn play(
    mistake: &Mistake,
    scenario: &Scenario,
    seed: u64,
) -> Result<Option<(Verdict, Finding)>, Stop> {
    match Runner::new(&Mistaken(mistake), seed).play(scenario) {
        Ok(lapse) => Ok(lapse.map(|lapse| (lapse.verdict, lapse.failure.finding))),
        // A wrong engine may reach a position in which a later step has no meaning.
        Err(Stop::Unplayable(_)) => Ok(None),
        Err(stop) => Err(stop),
    }
}

fn explains(
    mistake: &Mistake,
    trial: &Trial<impl Borrow<Scenario>>,
    seed: u64,
) -> Result<bool, Stop> {
    let Some((verdict, seen)) =
        trial.seen.as_ref().filter(|(verdict, _)| *verdict != Verdict::BuildError)
    else {
        return Ok(false);
    };
    Ok(play(mistake, trial.scenario.borrow(), seed)?.is_some_and(|(own_verdict, own)| {
        let firsts = own.differences.first().zip(seen.differences.first());
        (own_verdict, own.line, &own.call, &own.after)
            == (*verdict, seen.line, &seen.call, &seen.after)
            && (own_verdict != Verdict::Mismatch
                || firsts.is_some_and(|(own, seen)| own.is_same_answer(seen)))
    }))
}

pub(super) fn suspects(
    game: &Arc<Engine>,
    trials: &[Trial<impl Borrow<Scenario>>],
    seed: u64,
) -> Result<Vec<Suspect>, Stop> {
    let passed = || trials.iter().filter(|trial| trial.seen.is_none());
    let least = if passed().count() >= ENOUGH_PASSES { 1 } else { 2 };
    let mut suspects = Vec::new();
    'mistakes: for mistake in &game.mistakes {
        let mut explained = BTreeSet::new();
        for (at, trial) in trials.iter().enumerate() {
            if explains(mistake, trial, seed)? {
                explained.insert(at);
            }
        }
        if explained.len() < least {
            continue;
        }
        for trial in passed() {
            if play(mistake, trial.scenario.borrow(), seed)?.is_some() {
                continue 'mistakes;
            }
        }
        suspects.push(Suspect { mistake: mistake.clone(), explains: explained });
    }
    Ok(suspects)
}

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

/// For a failure that was not among the trials.
pub(super) fn culprit(
    suspects: &[Suspect],
    trial: &Trial<Scenario>,
    seed: u64,
) -> Result<Option<LikelyMistake>, Stop> {
    let mut candidates = Vec::new();
    for suspect in suspects {
        if explains(&suspect.mistake, trial, seed)? {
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
    let mut by_game: HashMap<&str, (Vec<usize>, Vec<Trial<&Scenario>>)> = HashMap::new();
    for (at, outcome) in outcomes
        .iter()
        .enumerate()
        .filter(|(_, outcome)| outcome.verdict != Verdict::Skipped && !outcome.flaky)
    {
        let ruled = |scenario: &&&Scenario| {
            scenario.void.is_none() && scenario.overrides_reference.is_none()
        };
        let Some(&scenario) = by_name.get(&(&*outcome.file, &*outcome.name)).filter(ruled) else {
            continue;
        };
        let (places, trials) = by_game.entry(&scenario.game.vocabulary.name).or_default();
        places.push(at);
        trials.push(Trial {
            scenario,
            seen: outcome
                .failure
                .as_ref()
                .map(|failure| (outcome.verdict, failure.finding.clone())),
        });
    }
    for (places, trials) in by_game.into_values() {
        let suspects = suspects(&trials[0].scenario.game, &trials, seed)?;
        for (trial, place) in places.into_iter().enumerate() {
            if let Some(failure) = &mut outcomes[place].failure {
                failure.mistake = widest(
                    &suspects
                        .iter()
                        .filter(|suspect| suspect.explains.contains(&trial))
                        .collect::<Vec<_>>(),
                );
            }
        }
    }
    Ok(())
}
