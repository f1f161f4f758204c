//! Shortens a game that shows a disagreement, until no step can be dropped.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Kind, Search};
use crate::games::{Choices, Engine};
use crate::model::{Call, Stop};
use crate::replay::{FailedRun, Runner};
use crate::spec::Scenario;

/// How often a game must fail alike in a new instance to count as repeatable.
const CONFIRMATIONS: usize = 2;
/// Every success costs a wait when the fault is a hang, so shrinking one stops after so many.
const MAX_SLOW_SUCCESSES: usize = 6;
/// An example that has shrunk to this length is not worth comparing with others.
const SHORT_ENOUGH: usize = 6;

/// A game that ends in a disagreement.
#[derive(Clone)]
pub(super) struct Example {
    pub calls: Vec<Call>,
    pub lapse: FailedRun,
    pub is_repeatable: bool,
}

impl Example {
    pub fn new(mut calls: Vec<Call>, lapse: FailedRun) -> Self {
        calls.truncate(lapse.step + 1);
        Self { calls, lapse, is_repeatable: true }
    }

    pub fn kind(&self, game: &Engine) -> Kind {
        let topic = self.calls.last().map(game.generator.topic).unwrap_or_default();
        Kind::new(self.lapse.verdict, topic, self.lapse.failure.finding.differences.first())
    }
}

struct Shrinker<'a> {
    game: &'a Arc<Engine>,
    bout: Runner<'a>,
    kind: Kind,
    /// Games that are known not to show it.
    tried: HashSet<String>,
    slow_successes: usize,
}

/// The shortest that any of these, all of one kind and the shortest first, shrinks to. If none
/// fails the same way twice, the first as it is.
pub(super) fn best(search: &Search<'_>, examples: &[Example]) -> Result<Example, Stop> {
    let Some(first) = examples.first() else {
        return Err(Stop::Internal("nothing to shrink".into()));
    };
    let (game, bout) = (search.game, Runner::new(search.launcher, search.seed));
    let mut shrinker =
        Shrinker { game, bout, kind: first.kind(game), tried: HashSet::new(), slow_successes: 0 };
    // A console starts a process for every try.
    let is_dear = first.lapse.verdict.is_slow() || search.launcher.abilities().plays_once;
    let mut best: Option<Example> = None;
    for example in examples {
        if best.as_ref().is_some_and(|best| is_dear || best.calls.len() <= SHORT_ENOUGH) {
            break;
        }
        let Some(confirmed) = shrinker.confirm(&example.calls)? else { continue };
        let shrunk = shrinker.shrink(confirmed.clone())?;
        // One lucky failure on the way would make the rest nonsense.
        let shrunk = if shrunk.calls == confirmed.calls {
            Some(confirmed)
        } else {
            shrinker.confirm(&shrunk.calls)?
        };
        best = best.into_iter().chain(shrunk).min_by_key(|example| example.calls.len());
    }
    Ok(best.unwrap_or_else(|| Example { is_repeatable: false, ..first.clone() }))
}

/// Whether `run` would accept these calls as a scenario.
fn is_playable(game: &Engine, calls: &[Call]) -> bool {
    let (mut position, choices, mut has_game) = (game.start(), &mut Choices::listed(), false);
    calls.first().is_some_and(Call::is_new)
        && calls.iter().all(|call| {
            let Some(answer) =
                (has_game || call.is_new()).then(|| position.play(call, choices).ok()).flatten()
            else {
                return false;
            };
            has_game = !call.is_new() || !answer.is_refusal();
            true
        })
}

impl Shrinker<'_> {
    fn as_example(&self, calls: &[Call], lapse: Option<FailedRun>) -> Option<Example> {
        Some(Example::new(calls.to_vec(), lapse?))
            .filter(|example| example.kind(self.game) == self.kind)
    }

    fn confirm(&mut self, calls: &[Call]) -> Result<Option<Example>, Stop> {
        let (scenario, mut example) = (Scenario::judged(self.game, calls), None);
        for _ in 0..if self.kind.verdict.is_slow() { 1 } else { CONFIRMATIONS } {
            let lapse = self.bout.play_afresh(&scenario)?;
            example =
                self.as_example(calls, lapse).filter(|again| again.calls.len() == calls.len());
            if example.is_none() {
                break;
            }
        }
        Ok(example)
    }

    /// Takes the candidate in place of `best` if it shows the same fault.
    fn improves(&mut self, best: &mut Example, candidate: &[Call]) -> Result<bool, Stop> {
        let key = format!("{candidate:?}");
        if self.slow_successes >= MAX_SLOW_SUCCESSES
            || candidate == best.calls
            || self.tried.contains(&key)
            || !is_playable(self.game, candidate)
        {
            return Ok(false);
        }
        let lapse = self.bout.play(&Scenario::judged(self.game, candidate))?;
        self.slow_successes +=
            usize::from(lapse.as_ref().is_some_and(|lapse| lapse.verdict.is_slow()));
        let Some(better) = self.as_example(candidate, lapse) else {
            self.tried.insert(key);
            return Ok(false);
        };
        *best = better;
        Ok(true)
    }

    fn shrink(&mut self, mut best: Example) -> Result<Example, Stop> {
        // A generator's `simpler` might lead in a circle.
        for _ in 0..100 {
            let before = best.calls.clone();
            self.drop_whole_operations(&mut best)?;
            let mut size = best.calls.len().next_power_of_two();
            while size > 1 {
                size /= 2;
                self.drop_runs(&mut best, size)?;
            }
            for candidate in (self.game.generator.simpler)(&best.calls) {
                if self.improves(&mut best, &candidate)? {
                    break;
                }
            }
            if best.calls == before {
                break;
            }
        }
        Ok(best)
    }

    /// Getters and checks are strewn through a game, where no run of calls takes them all.
    fn drop_whole_operations(&mut self, best: &mut Example) -> Result<(), Stop> {
        for operation in &self.game.vocabulary.operations {
            let last = best.calls.len() - 1;
            let kept = best
                .calls
                .iter()
                .enumerate()
                .filter(|&(at, call)| at == last || call.op != operation.name);
            let candidate: Vec<Call> = kept.map(|(_, call)| call.clone()).collect();
            self.improves(best, &candidate)?;
        }
        Ok(())
    }

    /// Short runs are tried at every place: where players alternate, only two moves can go at once.
    fn drop_runs(&mut self, best: &mut Example, size: usize) -> Result<(), Stop> {
        let mut start = 0;
        while start + size < best.calls.len() {
            let candidate = [&best.calls[..start], &best.calls[start + size..]].concat();
            if !self.improves(best, &candidate)? {
                start += if size <= 2 || start == 0 { 1 } else { size };
            }
        }
        Ok(())
    }
}
