//! Finds few and short scenarios that catch the mutants which a suite misses.

use super::coverage::first_failure;
use super::mutant::Mutant;
use super::outcome::Fate;
use super::{Mutation, Progress};
use crate::explore;
use crate::model::{Stop, Verdict};
use crate::replay::{Halt, InstanceSlot, in_parallel};
use crate::spec::Scenario;
use crate::subject::Hosted;

/// How many gaps are tried at once on the scenarios so far. Results must not depend on the jobs.
const GAPS_A_ROUND: usize = 12;
/// How many failed games are tried for one that fails every time.
const MAX_GAMES_TRIED: usize = 4;

/// A mutant that passes the suite, and fails a generated game.
pub(super) struct Gap<'a> {
    pub mutant: &'a Mutant,
    pub launcher: Hosted,
    /// That game, and then those that it has not played.
    pub games: Vec<&'a Scenario>,
    pub halt: Halt,
}

/// Gives the scenarios, and adds the fate of each gap.
pub(super) fn close<'a>(
    job: &Mutation<'_>,
    mut gaps: Vec<Gap<'a>>,
    fates: &mut Vec<(&'a Mutant, Fate)>,
) -> Result<Vec<Scenario>, Stop> {
    // A crash or a hang says little and is slow to shrink, and is often caught by the way.
    gaps.sort_by_key(|Gap { halt, .. }| {
        (halt.verdict().is_slow(), halt.verdict() != Verdict::Mismatch, halt.at.step)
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
    /// Its fate, if one of the chosen scenarios from `first` on catches it.
    fn catch(
        &self,
        job: &Mutation<'_>,
        chosen: &[Scenario],
        first: usize,
    ) -> Result<Option<Fate>, Stop> {
        let found =
            first_failure(&mut InstanceSlot::new(&self.launcher, job.seed), &chosen[first..])?;
        Ok(found.map(|(at, halt)| Fate::Missed(halt, Some(first + at))))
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
            match first_failure(slot, games[1..].iter().copied())? {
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
