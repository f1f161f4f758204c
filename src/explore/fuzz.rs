//! Plays generated games against the rules, and reports each kind of disagreement once.

use std::sync::Mutex;

use super::diagnose::{self, Failed, Observation};
use super::failure_class::FailureClass;
use super::search::{Played, Search};
use super::shrink::{self, Example};
use super::to_scenario;
use crate::games::Engine;
use crate::model::{Call, Failure, Outcome, Stop, Verdict, text};
use crate::replay;
use crate::spec::Scenario;
use crate::subject::{Abilities, IdleInstance};

/// How many games one instance plays. Like all here, it does not depend on the number of jobs.
const BATCH_SIZE: usize = 100;
/// The batch size for a subject that takes hundreds of games to get up to speed, as a JVM does.
const LONG_BATCH_SIZE: usize = 400;
/// How many games are played between two looks at whether to go on. It also bounds memory.
const GAMES_A_ROUND: usize = 1600;
/// How many games of a kind are shrunk, since shrinking cannot get from every game to the best.
const EXAMPLES_A_KIND: usize = 5;
const MAX_KINDS: usize = 12;
/// How many failed games are used to name a mistake. Every known mistake replays each of them.
const FAILURES_FOR_NAMING: usize = 24;
const NOT_REPEATABLE: &str = "The same calls did not fail like this in a new process, so the game was not shrunk. Does the program keep something from one game to the next, or depend on chance or time?";

#[derive(Default)]
pub(crate) struct Fuzzed {
    /// Games that were played to their end or to a disagreement.
    pub played: usize,
    /// Games that the subject cannot express.
    pub skipped: usize,
    /// Games that got past their opening, whatever came later.
    pub begun: usize,
    /// Those of them with no disagreement.
    pub right: usize,
    /// An outcome for each kind of disagreement. With none, one stands for all the games.
    pub outcomes: Vec<Outcome>,
}

/// What the games so far have shown.
#[derive(Default)]
struct Survey {
    counts: Fuzzed,
    failed: usize,
    why_skipped: Option<String>,
    /// The shortest examples of each kind of disagreement.
    kinds: Vec<(FailureClass, Vec<Example>)>,
    /// The games by which a known mistake is named.
    observed: Vec<(Vec<Call>, Failed)>,
}

/// Plays the games, starting on `idle` if there is one. Fails only for a fault that is not the
/// subject's.
pub(crate) fn fuzz(search: &Search<'_>, idle: IdleInstance) -> Result<Fuzzed, Stop> {
    let (idle, mut survey) = (Mutex::new(idle), Survey::default());
    let take_idle = || idle.lock().ok()?.take();
    let Abilities { forgets, is_slow_to_warm_up, .. } = search.launcher.abilities();
    let batch_size = if forgets && is_slow_to_warm_up { LONG_BATCH_SIZE } else { BATCH_SIZE };
    for (round, numbers) in search.numbers().chunks(GAMES_A_ROUND).enumerate() {
        let batches: Vec<&[usize]> = numbers.chunks(batch_size).collect();
        let played = replay::in_parallel(&batches, search.jobs, |batch| {
            search.batch(batch, if batch[0] == 0 { take_idle() } else { None })
        })?;
        for game in played.into_iter().flatten() {
            survey.add(search.game, game, round == 0);
        }
        if survey.kinds.iter().any(|(kind, _)| kind.verdict.is_slow()) {
            break;
        }
    }
    survey.conclude(search)
}

impl Survey {
    fn add(&mut self, game: &Engine, (calls, halt): Played, is_for_naming: bool) {
        let counts = &mut self.counts;
        if let Some(halt) = halt.as_ref().filter(|halt| halt.verdict() == Verdict::Skipped) {
            counts.skipped += 1;
            self.why_skipped.get_or_insert_with(|| halt.failure.finding.headline());
            return;
        }
        let has_moves = calls.iter().any(|call| !call.is_new());
        counts.played += 1;
        counts.begun += usize::from(has_moves && halt.as_ref().is_none_or(|halt| halt.at.step > 0));
        counts.right += usize::from(has_moves && halt.is_none());
        self.failed += usize::from(halt.is_some());
        if is_for_naming && (halt.is_none() || self.failed <= FAILURES_FOR_NAMING) {
            let seen = halt.as_ref().map(|halt| (halt.verdict(), halt.failure.finding.clone()));
            self.observed.push((calls.clone(), seen));
        }
        let Some(example) = halt.map(|halt| Example::new(calls, halt)) else { return };
        let kind = example.class(game);
        if let Some((_, examples)) = self.kinds.iter_mut().find(|(known, _)| *known == kind) {
            let at = examples.partition_point(|other| other.calls.len() <= example.calls.len());
            examples.insert(at, example);
            examples.truncate(EXAMPLES_A_KIND);
        } else if self.kinds.len() < MAX_KINDS {
            self.kinds.push((kind, vec![example]));
        }
    }

    /// Shrinks and names each kind of disagreement.
    fn conclude(self, search: &Search<'_>) -> Result<Fuzzed, Stop> {
        let Self { counts, why_skipped, kinds, observed, .. } = self;
        let (game, seed, jobs) = (search.game, search.basis.seed, search.jobs);
        if kinds.is_empty() {
            let name = format!("{} follow the rules", text::count(counts.played, "generated game"));
            let mut outcome = Outcome::generated(name, Verdict::Pass);
            if counts.played == 0 {
                outcome.verdict = Verdict::Skipped;
                (outcome.inexpressible, outcome.reason) = (true, why_skipped);
            }
            return Ok(Fuzzed { outcomes: vec![outcome], ..counts });
        }
        let shrunk = replay::in_parallel(&kinds, jobs, |(_, all)| shrink::best(search, all))?;
        let scenarios: Vec<_> =
            observed.iter().map(|(calls, _)| Scenario::judged(game, calls)).collect();
        let observe = |(scenario, (_, seen))| Observation { scenario, seed, seen };
        let observations: Vec<_> = scenarios.iter().zip(observed).map(observe).collect();
        let suspects = diagnose::suspects(game, &observations)?;
        let mut outcomes: Vec<Outcome> = Vec::new();
        for example in shrunk {
            let name = example.class(game).name;
            let alike = outcomes.iter().filter(|other| other.name.starts_with(&name)).count();
            let name = if alike == 0 { name } else { format!("{name} ({})", alike + 1) };
            let (verdict, mut failure) = (example.halt.verdict(), *example.halt.failure.clone());
            if example.is_repeatable {
                let scenario = &Scenario::judged(game, &example.calls);
                let seen = Some((verdict, failure.finding.clone()));
                failure.mistake = Observation { scenario, seed, seen }.culprit(&suspects)?;
                failure.scenario = Some(to_scenario::as_yaml(search, &example, &name)?);
            } else {
                failure.hint = Some(NOT_REPEATABLE.into());
            }
            let failed = Outcome::generated(name, verdict).failing(failure);
            outcomes.push(Outcome { flaky: !example.is_repeatable, ..failed });
        }
        Ok(Fuzzed { outcomes, ..counts })
    }
}

/// The first repeatable disagreement, shrunk, with a scenario of this name that shows it.
pub(super) fn first_failure(search: &Search<'_>, name: &str) -> Result<Option<Failure>, Stop> {
    let mut slot = search.slot();
    for number in search.numbers() {
        let (calls, halt) = search.play(number, &mut slot)?;
        let Some(halt) = halt.filter(|halt| halt.verdict() != Verdict::Skipped) else { continue };
        let example = shrink::best(search, &[Example::new(calls, halt)])?;
        if example.is_repeatable {
            let scenario = Some(to_scenario::as_yaml(search, &example, name)?);
            return Ok(Some(Failure { scenario, ..*example.halt.failure }));
        }
    }
    Ok(None)
}
