//! Names the known mistake behind a failure, or stays silent.
//!
//! A mistake is a suspect only if it passes everything that the subject passed. It is named for a
//! failure if it fails there with the same wrong answer, and explains all that any other suspect
//! for that failure does, and more.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::stock::{Misplay, MistakeTable};
use crate::games::{Engine, Mistake};
use crate::model::{Detail, Difference, Failure, Finding, LikelyMistake, Outcome, Stop, Verdict};
use crate::spec::{Scenario, Suite};

/// How many passes it takes for one matching failure to count. With fewer, it could be any fault.
const ENOUGH_PASSES: usize = 20;

/// How a subject failed a scenario, if it did.
pub(super) type Failed = Option<(Verdict, Finding)>;

/// One play of a scenario by the subject.
pub(super) struct Observation<'a> {
    pub scenario: &'a Scenario,
    pub seed: u64,
    pub seen: Failed,
    pub mistakes: &'a MistakeTable,
}

pub(super) struct Suspect {
    mistake: Mistake,
    /// Indexes of the observations that it fails just as the subject did.
    explains: BTreeSet<usize>,
}

impl Observation<'_> {
    /// How a known mistake fares in the subject's place.
    fn replay(&self, mistake: &Mistake) -> Result<Option<Arc<Misplay>>, Stop> {
        self.mistakes.look_up(mistake, self.scenario, self.seed)
    }

    fn is_explained_by(&self, mistake: &Mistake) -> Result<bool, Stop> {
        let seen = self.seen.as_ref().filter(|(verdict, _)| *verdict != Verdict::BuildError);
        let Some((verdict, seen)) = seen else { return Ok(false) };
        let Some(misplay) = self.replay(mistake)? else { return Ok(false) };
        let (own_verdict, own) = (misplay.verdict, &misplay.finding);
        let is_same_call =
            own.line == seen.line && own.call == seen.call && own.after == seen.after;
        let firsts = own.differences.first().zip(seen.differences.first());
        let is_same_answer = firsts.is_some_and(|(own, seen)| own.is_same_answer(seen));
        Ok(own_verdict == *verdict
            && is_same_call
            && (*verdict != Verdict::Mismatch || is_same_answer))
    }

    /// The likely mistake behind a failure that had no part in finding the suspects.
    pub fn culprit(&self, suspects: &[Suspect]) -> Result<Option<LikelyMistake>, Stop> {
        let mut candidates = Vec::new();
        for suspect in suspects {
            if self.is_explained_by(&suspect.mistake)? {
                candidates.push(suspect);
            }
        }
        Ok(widest(&candidates).map(named))
    }

    /// Gives a failure its mistake. If the subject left the rules at a call where the mistake does
    /// not, only one of the two can be its cause: the earlier, if that spoilt the board.
    fn blame(&self, mistake: &Mistake, failure: &mut Failure) -> Result<(), Stop> {
        if let Some(departure) = &failure.departure {
            let own = self.replay(mistake)?.map(|misplay| misplay.until_departure);
            let is_board = |it: &Difference| matches!(it.detail, Some(Detail::Boards { .. }));
            if own != Some(failure.played.until_departure) {
                if departure.differences.iter().any(is_board) {
                    return Ok(());
                }
                failure.departure = None;
            }
        }
        failure.mistake = Some(named(mistake));
        Ok(())
    }
}

pub(super) fn suspects(game: &Engine, observed: &[Observation<'_>]) -> Result<Vec<Suspect>, Stop> {
    let passed = || observed.iter().filter(|observation| observation.seen.is_none());
    let least = if passed().count() >= ENOUGH_PASSES { 1 } else { 2 };
    let mut suspects = Vec::new();
    'mistakes: for mistake in &game.mistakes {
        let mut explained = BTreeSet::new();
        for (at, observation) in observed.iter().enumerate() {
            if observation.is_explained_by(mistake)? {
                explained.insert(at);
            }
        }
        if explained.len() < least {
            continue;
        }
        for observation in passed() {
            if observation.replay(mistake)?.is_some() {
                continue 'mistakes;
            }
        }
        suspects.push(Suspect { mistake: mistake.clone(), explains: explained });
    }
    Ok(suspects)
}

/// The candidate that explains all that any other does, and more.
fn widest<'a>(candidates: &[&'a Suspect]) -> Option<&'a Mistake> {
    let covers = |one: &&&Suspect| {
        let mut others = candidates.iter().filter(|other| other.mistake.name != one.mistake.name);
        others.all(|it| one.explains.is_superset(&it.explains) && one.explains != it.explains)
    };
    Some(&candidates.iter().find(covers)?.mistake)
}

fn named(&Mistake { name, title, advice, .. }: &Mistake) -> LikelyMistake {
    LikelyMistake { name: name.into(), title: title.into(), advice: advice.into() }
}

/// Adds the likely mistake to each failure of a finished run that has one. `tables` has one for each
/// scenario of the suite.
pub(crate) fn name_mistakes(
    suite: &Suite,
    tables: &[MistakeTable],
    entries: &mut [Outcome],
    seed: u64,
) -> Result<(), Stop> {
    if entries.iter().all(|outcome| outcome.failure.is_none()) {
        return Ok(());
    }
    let all = suite.scenarios.iter().zip(tables);
    let by_name: HashMap<_, _> = all.map(|it| ((&*it.0.source.name, &*it.0.name), it)).collect();
    let mut by_game: HashMap<&str, (Vec<usize>, Vec<Observation<'_>>)> = HashMap::new();
    for (at, outcome) in entries.iter().enumerate() {
        let Some(&(scenario, mistakes)) = by_name.get(&(&*outcome.file, &*outcome.name)) else {
            continue;
        };
        if scenario.is_ruled() && outcome.verdict != Verdict::Skipped && !outcome.flaky {
            let seen = outcome.failure.as_ref().map(|it| (outcome.verdict, it.finding.clone()));
            let (indexes, observations) =
                by_game.entry(&scenario.game.vocabulary.name).or_default();
            indexes.push(at);
            observations.push(Observation { scenario, seed, seen, mistakes });
        }
    }
    for (indexes, observations) in by_game.into_values() {
        let suspects = suspects(&observations[0].scenario.game, &observations)?;
        for (observation, at) in indexes.into_iter().enumerate() {
            let candidates = suspects.iter().filter(|it| it.explains.contains(&observation));
            let mistake = widest(&Vec::from_iter(candidates));
            if let Some((mistake, failure)) = mistake.zip(entries[at].failure.as_mut()) {
                observations[observation].blame(mistake, failure)?;
            }
        }
    }
    Ok(())
}
