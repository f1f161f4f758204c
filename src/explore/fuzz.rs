//! Plays generated games against the rules, and reports each kind of disagreement once.

use std::num::NonZeroUsize;
use std::sync::{Arc, Mutex};

use super::diagnose::{self, Trial};
use super::shrink::{self, Example};
use super::{Kind, to_scenario};
use crate::games::{Choices, Engine};
use crate::model::{Call, Failure, Outcome, Stop, Verdict, text};
use crate::replay::{self, FailedRun, Runner};
use crate::spec::Scenario;
use crate::subject::{IdleInstance, Launcher};

/// Games for one instance of the subject. Like all here, it does not depend on the number of jobs.
const BATCH_SIZE: usize = 100;
/// The same for a JVM, which takes several hundred games to get up to speed.
const LONG_BATCH_SIZE: usize = 400;
/// Games between two looks at whether to go on. It also bounds memory.
const GAMES_A_ROUND: usize = 1600;
/// A batch ends after this many games that ran into a limit, since each costs a wait.
const MAX_SLOW_GAMES: usize = 2;
/// The shortest few of a kind are shrunk, since shrinking cannot get from every game to the best.
const EXAMPLES_A_KIND: usize = 5;
const MAX_KINDS: usize = 12;
/// Every known mistake replays the failed games that are used to name one, so only a few are.
const FAILURES_FOR_NAMING: usize = 24;

pub(crate) struct Search<'a> {
    pub game: &'a Arc<Engine>,
    pub launcher: &'a dyn Launcher,
    /// Without it, as many as the game needs.
    pub games: Option<usize>,
    pub seed: u64,
    pub jobs: NonZeroUsize,
    /// Called as each game ends.
    pub progress: &'a (dyn Fn() + Sync),
}

pub(crate) struct Fuzzed {
    /// Games that were played to their end or to a disagreement.
    pub played: usize,
    /// Games that the subject cannot express.
    pub skipped: usize,
    /// Games that got past their opening, whatever came later.
    pub begun: usize,
    /// Those of them with no disagreement.
    pub right: usize,
    /// One for each kind of disagreement. With none, one that stands for all the games.
    pub outcomes: Vec<Outcome>,
}

pub(super) struct Played {
    calls: Vec<Call>,
    pub lapse: Option<FailedRun>,
}

impl Search<'_> {
    pub(super) fn numbers(&self) -> Vec<usize> {
        (0..self.games.unwrap_or(self.game.generator.games)).collect()
    }

    pub(super) fn play(&self, number: usize, bout: &mut Runner<'_>) -> Result<Played, Stop> {
        let seed = self.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ number as u64;
        let calls = (self.game.generator.generate)(number, &mut Choices::reference(seed))?;
        Ok(Played { lapse: bout.play(&Scenario::judged(self.game, &calls))?, calls })
    }

    fn batch(&self, numbers: &[usize], spare: &Mutex<IdleInstance>) -> Result<Vec<Played>, Stop> {
        let spare = spare.lock().ok().and_then(|mut spare| spare.take_if(|_| numbers[0] == 0));
        let mut bout = Runner::new(self.launcher, self.seed).with(spare);
        let (mut all, mut slow) = (Vec::new(), 0);
        for &number in numbers {
            let played = self.play(number, &mut bout)?;
            slow += usize::from(played.lapse.as_ref().is_some_and(|lapse| lapse.verdict.is_slow()));
            all.push(played);
            (self.progress)();
            if slow == MAX_SLOW_GAMES {
                break;
            }
        }
        Ok(all)
    }
}

/// Fails only for a fault that is not the subject's.
pub(crate) fn fuzz(search: &Search<'_>, spare: IdleInstance) -> Result<Fuzzed, Stop> {
    let (numbers, spare) = (search.numbers(), Mutex::new(spare));
    let (mut played, mut failed, mut skipped, mut why_skipped) = (0, 0, 0, None);
    let (mut begun, mut right) = (0, 0);
    let mut kinds: Vec<(Kind, Vec<Example>)> = Vec::new();
    let mut trials: Vec<Trial<Vec<Call>>> = Vec::new();
    let is_long = search.launcher.abilities().batch_size() >= LONG_BATCH_SIZE;
    for round in numbers.chunks(GAMES_A_ROUND) {
        let batches: Vec<&[usize]> =
            round.chunks(if is_long { LONG_BATCH_SIZE } else { BATCH_SIZE }).collect();
        let is_first = played + skipped == 0;
        for Played { calls, lapse } in
            replay::in_parallel(&batches, search.jobs, |batch| search.batch(batch, &spare))?
                .into_iter()
                .flatten()
        {
            if let Some(lapse) = lapse.as_ref().filter(|lapse| lapse.verdict == Verdict::Skipped) {
                skipped += 1;
                why_skipped.get_or_insert_with(|| lapse.failure.finding.headline());
                continue;
            }
            played += 1;
            failed += usize::from(lapse.is_some());
            let has_moves = calls.iter().any(|call| !call.is_new());
            begun += usize::from(has_moves && lapse.as_ref().is_none_or(|lapse| lapse.step > 0));
            right += usize::from(has_moves && lapse.is_none());
            if is_first && (lapse.is_none() || failed <= FAILURES_FOR_NAMING) {
                let seen =
                    lapse.as_ref().map(|lapse| (lapse.verdict, lapse.failure.finding.clone()));
                trials.push(Trial { scenario: calls.clone(), seen });
            }
            if let Some(lapse) = lapse {
                keep(&mut kinds, search.game, Example::new(calls, lapse));
            }
        }
        if kinds.iter().any(|(kind, _)| kind.verdict.is_slow()) {
            break;
        }
    }

    let shrunk =
        replay::in_parallel(&kinds, search.jobs, |(_, examples)| shrink::best(search, examples))?;
    let suspects = if shrunk.is_empty() {
        Vec::new()
    } else {
        let as_scenario = |Trial { scenario, seen }: Trial<Vec<Call>>| Trial {
            scenario: Scenario::judged(search.game, &scenario),
            seen,
        };
        let trials: Vec<_> = trials.into_iter().map(as_scenario).collect();
        diagnose::suspects(search.game, &trials, search.seed)?
    };
    let mut outcomes: Vec<Outcome> = Vec::new();
    for example in shrunk {
        let mut outcome = outcome(search, &example, &suspects)?;
        let twins = outcomes.iter().filter(|other| other.name.starts_with(&outcome.name)).count();
        if twins > 0 {
            outcome.name = format!("{} ({})", outcome.name, twins + 1);
        }
        if let Some(failure) = outcome.failure.as_mut().filter(|_| !outcome.flaky) {
            failure.scenario = Some(to_scenario::as_yaml(search, &example, &outcome.name)?);
        }
        outcomes.push(outcome);
    }
    if outcomes.is_empty() {
        let name = format!("{} follow the rules", text::count(played, "generated game"));
        let passed = Outcome::new(Outcome::GENERATED, 0, name, Verdict::Pass);
        outcomes.push(match played {
            0 => Outcome {
                verdict: Verdict::Skipped,
                inexpressible: true,
                reason: why_skipped,
                ..passed
            },
            _ => passed,
        });
    }
    Ok(Fuzzed { played, skipped, begun, right, outcomes })
}

/// The first repeatable disagreement, shrunk, with a scenario of this name that shows it.
pub(super) fn first_failure(search: &Search<'_>, name: &str) -> Result<Option<Failure>, Stop> {
    let mut bout = Runner::new(search.launcher, search.seed);
    for number in search.numbers() {
        let Played { calls, lapse } = search.play(number, &mut bout)?;
        let Some(lapse) = lapse.filter(|lapse| lapse.verdict != Verdict::Skipped) else { continue };
        let example = shrink::best(search, &[Example::new(calls, lapse)])?;
        if example.is_repeatable {
            let scenario = Some(to_scenario::as_yaml(search, &example, name)?);
            return Ok(Some(Failure { scenario, ..example.lapse.failure }));
        }
    }
    Ok(None)
}

fn keep(kinds: &mut Vec<(Kind, Vec<Example>)>, game: &Engine, example: Example) {
    let kind = example.kind(game);
    match kinds.iter().position(|(known, _)| *known == kind) {
        Some(at) => {
            let examples = &mut kinds[at].1;
            examples.insert(
                examples.partition_point(|other| other.calls.len() <= example.calls.len()),
                example,
            );
            examples.truncate(EXAMPLES_A_KIND);
        }
        None if kinds.len() < MAX_KINDS => kinds.push((kind, vec![example])),
        None => {}
    }
}

fn outcome(
    search: &Search<'_>,
    example: &Example,
    suspects: &[diagnose::Suspect],
) -> Result<Outcome, Stop> {
    let FailedRun { verdict, mut failure, .. } = example.lapse.clone();
    if example.is_repeatable {
        let scenario = Scenario::judged(search.game, &example.calls);
        let trial = Trial { scenario, seen: Some((verdict, failure.finding.clone())) };
        failure.mistake = diagnose::culprit(suspects, &trial, search.seed)?;
    } else {
        failure.hint = Some("The same calls did not fail like this in a new process, so the game was not shrunk. Does the program keep something from one game to the next, or depend on chance or time?".into());
    }
    let outcome =
        Outcome::new(Outcome::GENERATED, 0, example.kind(search.game).to_string(), verdict);
    Ok(Outcome { flaky: !example.is_repeatable, ..outcome.failing(failure) })
}
