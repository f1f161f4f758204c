//! Finds few and short scenarios that catch the mutants which a suite misses.

use heck::ToSnakeCase;

use super::mutant::Mutant;
use super::outcome::Fate;
use super::{Mutation, Progress};
use crate::explore;
use crate::model::{Name, Stop, Verdict};
use crate::replay::{Halt, InstanceSlot, in_parallel};
use crate::spec::{Scenario, Step};
use crate::subject::Hosted;

/// How many gaps are tried at once on the scenarios so far. Results must not depend on the jobs.
const GAPS_A_ROUND: usize = 12;
/// How many failed games are tried for one that fails every time.
const MAX_GAMES_TRIED: usize = 4;

/// How many failed games are tried for one that fails at the mutant's own operation.
const MAX_GAMES_FOR_OWN_OPERATION: usize = 20;

/// A mutant that passes the suite, and fails a generated game.
pub(super) struct Gap<'a> {
    pub mutant: &'a Mutant,
    pub launcher: Hosted,
    /// That game, and then those that it has not played.
    pub games: Vec<&'a Scenario>,
    pub halt: Halt,
}

/// The operation at which a scenario fails.
fn failed_operation<'s>(scenario: &'s Scenario, halt: &Halt) -> Option<&'s Name> {
    Some(&scenario.step(halt.at.step)?.call()?.op)
}

/// Gives the scenarios, and adds the fate of each gap.
pub(super) fn close<'a>(
    job: &Mutation<'_>,
    mut gaps: Vec<Gap<'a>>,
    fates: &mut Vec<(&'a Mutant, Fate)>,
) -> Result<Vec<Scenario>, Stop> {
    // A crash or a hang says little and is slow to shrink, and is often caught by the way.
    gaps.sort_by_key(|gap| {
        let verdict = gap.halt.verdict();
        (verdict.is_slow(), verdict != Verdict::Mismatch, !gap.is_direct(), gap.halt.at.step)
    });
    (job.progress)(Progress::Stage("choosing scenarios", gaps.len()));
    let mut chosen: Vec<Scenario> = Vec::new();
    for round in gaps.chunks(GAPS_A_ROUND) {
        let tried = chosen.len();
        let caught = in_parallel(round, job.jobs, |gap| gap.catch(job, &chosen, 0))?;
        for (gap, caught) in round.iter().zip(caught) {
            let caught = if caught.is_some() { caught } else { gap.catch(job, &chosen, tried)? };
            fates
                .push((gap.mutant, caught.map_or_else(|| gap.add_scenario(job, &mut chosen), Ok)?));
            (job.progress)(Progress::PieceDone);
        }
    }
    Ok(chosen)
}

impl Gap<'_> {
    /// The operation that the changed function is, if it is one.
    fn own_operation(&self) -> Option<&Name> {
        let function = self.mutant.function.to_snake_case();
        let mut operations = self.games[0].game.vocabulary.operations.iter();
        let own = operations
            .find(|it| it.method.as_ref().unwrap_or(&it.name).to_snake_case() == function);
        own.map(|operation| &operation.name)
    }

    fn is_direct(&self) -> bool {
        self.own_operation()
            .is_some_and(|own| failed_operation(self.games[0], &self.halt) == Some(own))
    }

    /// Goes on to a game that fails at the mutant's own operation, if one soon does. Another
    /// operation may fail only because it calls that one, which a student's need not do.
    pub fn prefer_own_operation(&mut self, slot: &mut InstanceSlot<'_>) -> Result<(), Stop> {
        let is_settled = self.is_direct() || self.halt.verdict() != Verdict::Mismatch;
        let Some(own) = self.own_operation().filter(|_| !is_settled) else { return Ok(()) };
        let calls_it = |game: &&Scenario| game.steps().flat_map(Step::call).any(|it| it.op == *own);
        let mut games = Vec::from_iter(self.games[1..].iter().copied().filter(calls_it));
        for _ in 0..MAX_GAMES_FOR_OWN_OPERATION {
            let Some((at, halt)) = slot.first_failure(games.iter().copied())? else { break };
            if halt.verdict() != Verdict::Mismatch {
                break;
            } else if failed_operation(games[at], &halt) == Some(own) {
                (self.games, self.halt) = (games.split_off(at), halt);
                break;
            }
            games.drain(..=at);
        }
        Ok(())
    }

    /// Its fate, if one of the chosen scenarios from `first` on catches it, and as directly as its
    /// game does.
    fn catch(
        &self,
        job: &Mutation<'_>,
        chosen: &[Scenario],
        first: usize,
    ) -> Result<Option<Fate>, Stop> {
        let own = self.own_operation().filter(|_| self.is_direct());
        let is_fit = |at: &usize| {
            let last = chosen[*at].own_steps.last().and_then(Step::call);
            own.is_none_or(|own| last.is_some_and(|call| call.op == *own))
        };
        let fit = Vec::from_iter((first..chosen.len()).filter(is_fit));
        let slot = &mut InstanceSlot::new(&self.launcher, job.seed);
        let found = slot.first_failure(fit.iter().map(|&at| &chosen[at]))?;
        Ok(found.map(|(at, halt)| Fate::Missed(halt, Some(fit[at]))))
    }

    fn add_scenario(&self, job: &Mutation<'_>, chosen: &mut Vec<Scenario>) -> Result<Fate, Stop> {
        let (search, mut games, mut halt) =
            (job.search(&self.launcher), &self.games[..], self.halt.clone());
        for tried in 1..=MAX_GAMES_TRIED {
            let calls = Vec::from_iter(games[0].steps().filter_map(|step| step.call().cloned()));
            if let Some((halt, scenario)) =
                explore::showing(&search, calls, halt, &self.mutant.function)?
            {
                chosen.push(scenario);
                return Ok(Fate::Missed(halt, Some(chosen.len() - 1)));
            }
            let slot = &mut InstanceSlot::new(&self.launcher, job.seed);
            match slot.first_failure(games[1..].iter().copied())? {
                Some((at, next)) => (games, halt) = (&games[1 + at..], next),
                // One late reply, under a limit as short as a mutant's, was the machine's doing.
                None if tried == 1 && self.halt.verdict() == Verdict::Timeout => {
                    return Ok(Fate::Unseen);
                }
                None => break,
            }
        }
        Ok(Fate::Missed(self.halt.clone(), None))
    }
}
