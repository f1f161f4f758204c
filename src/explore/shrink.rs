//! Shortens a game that shows a disagreement, until no step can be dropped.

use std::collections::HashSet;
use std::sync::Arc;

use super::Search;
use super::due::Due;
use super::failure_class::FailureClass;
use crate::games::{Engine, drop_runs};
use crate::model::{Call, Failure, Stop, Way};
use crate::replay::{Halt, InstanceSlot};
use crate::spec::Scenario;

/// How often a game must fail alike in a new instance to count as repeatable.
const CONFIRMATIONS: usize = 2;
/// How often a hang is made shorter before shrinking stops, since each success costs a wait.
const MAX_SLOW_SUCCESSES: usize = 6;
/// The length at which an example is no longer worth comparing with others.
const SHORT_ENOUGH: usize = 6;

/// A game that ends in a disagreement.
#[derive(Clone)]
pub(super) struct Example {
    pub calls: Vec<Call>,
    pub halt: Halt,
    pub is_repeatable: bool,
}

impl AsRef<[Call]> for Example {
    fn as_ref(&self) -> &[Call] {
        &self.calls
    }
}

impl Example {
    pub fn new(calls: &[Call], halt: Halt) -> Self {
        let calls = calls.iter().take(halt.at.step + 1).cloned().collect();
        Self { calls, halt, is_repeatable: true }
    }

    pub fn class(&self, game: &Engine) -> FailureClass {
        FailureClass::new(game, self.halt.verdict(), self.calls.last(), &self.halt.failure.finding)
    }
}

struct Shrinker<'a, 'l> {
    game: &'a Arc<Engine>,
    slot: &'a mut InstanceSlot<'l>,
    class: FailureClass,
    way: Way,
    /// What is due at the end of the game that is being shrunk.
    due: Due,
    /// Games that are known not to show it.
    tried: HashSet<Vec<Call>>,
    slow_successes: usize,
}

/// The shortest that any of these, all of one kind and the shortest first, shrinks to. If none
/// fails the same way twice, the first as it is. Unless it `is_to_shrink`, the first that does.
pub(super) fn best(
    search: &Search<'_>,
    examples: &[Example],
    is_to_shrink: bool,
) -> Result<Example, Stop> {
    let first = examples.first().ok_or_else(|| Stop::Internal("nothing to shrink".into()))?;
    let slot = &mut search.slot();
    let mut shrinker = Shrinker::new(search.game, slot, first);
    // A console starts a process for every try.
    let is_costly = first.halt.verdict().is_slow() || search.launcher.abilities().plays_once;
    let mut best: Option<Example> = None;
    for example in examples {
        if best.as_ref().is_some_and(|best| is_costly || best.calls.len() <= SHORT_ENOUGH) {
            break;
        }
        let Some(confirmed) = shrinker.confirm(&example.calls)? else { continue };
        if !is_to_shrink {
            return Ok(confirmed);
        }
        let shrunk = shrinker.shrink(confirmed.clone())?;
        // One lucky failure on the way would make the rest nonsense.
        let is_same = shrunk.calls == confirmed.calls;
        let shrunk = if is_same { Some(confirmed) } else { shrinker.confirm(&shrunk.calls)? };
        best = best.into_iter().chain(shrunk).min_by_key(|example| example.calls.len());
    }
    Ok(best.unwrap_or_else(|| Example { is_repeatable: false, ..first.clone() }))
}

/// The failure of the shortest game that goes wrong as these calls do at their last, if they do.
pub(crate) fn shortened(
    game: &Arc<Engine>,
    slot: &mut InstanceSlot<'_>,
    calls: &[Call],
) -> Result<Option<Failure>, Stop> {
    let halt = slot.play(&Scenario::judged(game, calls))?;
    let first = halt.map(|halt| Example::new(calls, halt));
    let Some(first) = first.filter(|it| it.calls.len() == calls.len()) else { return Ok(None) };
    let shrunk = Shrinker::new(game, slot, &first).shrink(first)?;
    let halt = slot.play_with_frames(&Scenario::judged(game, &shrunk.calls))?;
    Ok(halt.filter(|halt| halt.is_like(&shrunk.halt)).map(|halt| *halt.failure))
}

impl<'a, 'l> Shrinker<'a, 'l> {
    fn new(game: &'a Arc<Engine>, slot: &'a mut InstanceSlot<'l>, first: &Example) -> Self {
        let way = Way::of(first.halt.verdict(), first.halt.failure.finding.differences.first());
        Self {
            game,
            slot,
            class: first.class(game),
            way,
            due: Due::Unknown,
            tried: HashSet::new(),
            slow_successes: 0,
        }
    }

    fn as_example(&self, calls: &[Call], halt: Option<Halt>) -> Option<Example> {
        Some(Example::new(calls, halt?)).filter(|example| example.class(self.game) == self.class)
    }

    fn confirm(&mut self, calls: &[Call]) -> Result<Option<Example>, Stop> {
        let (scenario, mut example) = (Scenario::judged(self.game, calls), None);
        for _ in 0..if self.class.verdict.is_slow() { 1 } else { CONFIRMATIONS } {
            self.slot.forget();
            let halt = self.slot.play_with_frames(&scenario)?;
            example = self.as_example(calls, halt).filter(|again| again.calls.len() == calls.len());
            if example.is_none() {
                break;
            }
        }
        Ok(example)
    }

    /// Takes the candidate in place of `best` if it shows the same fault.
    fn improves(&mut self, best: &mut Example, candidate: &[Call]) -> Result<bool, Stop> {
        if self.slow_successes >= MAX_SLOW_SUCCESSES
            || candidate == best.calls
            || self.tried.contains(candidate)
            || !(self.game.generator.keeps_form)(&best.calls, candidate)
            || !Due::of(self.game, candidate, &self.way)?.may_be_like(&self.due)
        {
            return Ok(false);
        }
        let halt = self.slot.play(&Scenario::judged(self.game, candidate))?;
        self.slow_successes += usize::from(halt.as_ref().is_some_and(|it| it.verdict().is_slow()));
        let Some(better) = self.as_example(candidate, halt) else {
            self.tried.insert(candidate.to_vec());
            return Ok(false);
        };
        *best = better;
        Ok(true)
    }

    fn shrink(&mut self, mut best: Example) -> Result<Example, Stop> {
        self.due = Due::of(self.game, &best.calls, &self.way)?;
        // A generator's `simpler` might lead in a circle.
        for _ in 0..100 {
            let before = best.calls.clone();
            self.drop_whole_operations(&mut best)?;
            drop_runs(&mut best, |best, candidate| self.improves(best, candidate))?;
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

    /// Drops all calls of an operation, since getters and checks are strewn through a game.
    fn drop_whole_operations(&mut self, best: &mut Example) -> Result<(), Stop> {
        for operation in &self.game.vocabulary.operations {
            let last = best.calls.len() - 1;
            let mut candidate = best.calls[..last].to_vec();
            candidate.retain(|call| call.op != operation.name);
            candidate.push(best.calls[last].clone());
            self.improves(best, &candidate)?;
        }
        Ok(())
    }
}
