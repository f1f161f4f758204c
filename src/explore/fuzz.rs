//! Plays generated games against the rules, and reports each kind of disagreement once.

use std::sync::Arc;

use super::diagnose::{self, Failed, Observation};
use super::failure_class::FailureClass;
use super::search::{Played, Search};
use super::shrink::{self, Example};
use super::stock::{Game, MistakeTable, Stock};
use super::to_scenario;
use crate::games::Engine;
use crate::model::{Failure, Outcome, Points, Stop, Verdict, text};
use crate::replay;
use crate::spec::Scenario;
use crate::subject::Abilities;

/// How many games one instance plays. Like all here, it does not depend on the number of jobs.
const BATCH_SIZE: usize = 100;
/// The batch size for a subject that takes hundreds of games to get up to speed, as a JVM does.
const LONG_BATCH_SIZE: usize = 400;
/// How many games are played between two looks at whether to go on. It also bounds memory.
const GAMES_A_ROUND: usize = 1600;
/// How many games of a kind are shrunk, since shrinking cannot get from every game to the best.
const EXAMPLES_A_KIND: usize = 5;
/// Games of any further kind count for the last one.
pub(crate) const MAX_KINDS: usize = 12;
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
    /// How many games each of the outcomes stands for.
    games_of: Vec<usize>,
}

impl Fuzzed {
    /// Gives each outcome the weight of its games. Those that were played right get one too.
    pub fn weigh_by_games(&mut self) {
        for (outcome, &games) in self.outcomes.iter_mut().zip(&self.games_of) {
            outcome.points = Points::ONE.times(games);
        }
        let right = self.played - self.games_of.iter().sum::<usize>();
        if right > 0 && !self.games_of.is_empty() {
            let points = Points::ONE.times(right);
            self.outcomes.push(Outcome { points, ..following_the_rules(right) });
        }
    }
}

pub(crate) fn following_the_rules(games: usize) -> Outcome {
    let name = format!("{} follow the rules", text::count(games, "generated game"));
    Outcome::generated(name, Verdict::Pass)
}

/// A kind of disagreement.
struct Kind {
    class: FailureClass,
    /// The shortest games that show it.
    examples: Vec<Example>,
    games: usize,
}

/// What the games so far have shown.
#[derive(Default)]
struct Survey {
    counts: Fuzzed,
    failed: usize,
    why_skipped: Option<String>,
    kinds: Vec<Kind>,
    /// The kinds of disagreement that do not count.
    void: Vec<FailureClass>,
    /// The games by which a known mistake is named.
    observed: Vec<(Arc<Game>, Failed)>,
}

/// The ways in which the subject fails the void ones among these scenarios.
fn void_classes(search: &Search<'_>, scenarios: &[Scenario]) -> Result<Vec<FailureClass>, Stop> {
    let (mut slot, mut classes) = (search.slot(), Vec::new());
    for scenario in scenarios.iter().filter(|it| it.void.is_some() && it.game == *search.game) {
        let halt = match slot.explain(scenario) {
            Ok(Some(halt)) => halt,
            Ok(None) | Err(Stop::Unplayable(_)) => continue,
            Err(stop) => return Err(stop),
        };
        classes.push(FailureClass::of(search.game, halt.verdict(), &halt.failure));
    }
    Ok(classes)
}

/// Plays the games. A game that goes wrong in the same way as a void one of the `scenarios` counts as
/// right. A kind of disagreement that is `explained` already is not shrunk. Fails only for a fault
/// that is not the subject's.
pub(crate) fn fuzz(
    search: &Search<'_>,
    stock: &Stock,
    scenarios: &[Scenario],
    explained: &[FailureClass],
) -> Result<Fuzzed, Stop> {
    search
        .launcher
        .cutting_hangs_short(|| survey(search, stock, scenarios)?.conclude(search, explained))
}

fn survey(search: &Search<'_>, stock: &Stock, scenarios: &[Scenario]) -> Result<Survey, Stop> {
    let mut survey = Survey { void: void_classes(search, scenarios)?, ..Survey::default() };
    let Abilities { forgets, is_slow_to_warm_up, .. } = search.launcher.abilities();
    let batch_size = if forgets && is_slow_to_warm_up { LONG_BATCH_SIZE } else { BATCH_SIZE };
    for (round, numbers) in search.numbers().chunks(GAMES_A_ROUND).enumerate() {
        let batches: Vec<&[usize]> = numbers.chunks(batch_size).collect();
        let played =
            replay::in_parallel(&batches, search.jobs, |batch| search.batch(stock, batch))?;
        for game in played.into_iter().flatten() {
            survey.add(search.game, game, round == 0);
        }
        if survey.kinds.iter().any(|kind| kind.class.verdict.is_slow()) {
            break;
        }
    }
    Ok(survey)
}

impl Survey {
    fn add(&mut self, game: &Engine, (played, halt): Played, is_for_naming: bool) {
        let counts = &mut self.counts;
        if let Some(halt) = halt.as_ref().filter(|halt| halt.verdict() == Verdict::Skipped) {
            counts.skipped += 1;
            self.why_skipped.get_or_insert_with(|| halt.failure.finding.headline());
            return;
        }
        let example = halt.map(|halt| Example::new(&played.calls, halt));
        let is_void = example.as_ref().is_some_and(|it| self.void.contains(&it.class(game)));
        let example = example.filter(|_| !is_void);
        let halt = example.as_ref().map(|example| &example.halt);
        let has_moves = played.calls.iter().any(|call| !call.is_new());
        counts.played += 1;
        counts.begun += usize::from(has_moves && halt.is_none_or(|halt| halt.at.step > 0));
        counts.right += usize::from(has_moves && halt.is_none());
        self.failed += usize::from(halt.is_some());
        if is_for_naming && !is_void && (halt.is_none() || self.failed <= FAILURES_FOR_NAMING) {
            let seen = halt.map(|halt| (halt.verdict(), halt.failure.finding.clone()));
            self.observed.push((played, seen));
        }
        let Some(example) = example else { return };
        let (class, is_full) = (example.class(game), self.kinds.len() == MAX_KINDS);
        if let Some(Kind { examples, games, .. }) =
            self.kinds.iter_mut().find(|it| it.class == class)
        {
            let at = examples.partition_point(|other| other.calls.len() <= example.calls.len());
            examples.insert(at, example);
            examples.truncate(EXAMPLES_A_KIND);
            *games += 1;
        } else if let Some(last) = self.kinds.last_mut().filter(|_| is_full) {
            last.games += 1;
        } else {
            self.kinds.push(Kind { class, examples: vec![example], games: 1 });
        }
    }

    /// Shrinks and names each kind of disagreement.
    fn conclude(self, search: &Search<'_>, explained: &[FailureClass]) -> Result<Fuzzed, Stop> {
        let Self { counts, why_skipped, kinds, observed, .. } = self;
        let (game, seed, jobs) = (search.game, search.basis.seed, search.jobs);
        if kinds.is_empty() {
            let mut outcome = following_the_rules(counts.played);
            if counts.played == 0 {
                outcome.verdict = Verdict::Skipped;
                (outcome.inexpressible, outcome.reason) = (true, why_skipped);
            }
            return Ok(Fuzzed { outcomes: vec![outcome], ..counts });
        }
        let shrunk = replay::in_parallel(&kinds, jobs, |Kind { class, examples, .. }| {
            shrink::best(search, examples, !explained.contains(class))
        })?;
        let observations = Vec::from_iter(observed.iter().map(|(game, seen)| Observation {
            scenario: &game.scenario,
            seed,
            seen: seen.clone(),
            mistakes: &game.mistakes,
        }));
        let suspects = diagnose::suspects(game, &observations)?;
        let mut outcomes: Vec<Outcome> = Vec::new();
        for example in shrunk {
            let name = example.class(game).name;
            let alike = outcomes.iter().filter(|other| other.name.starts_with(&name)).count();
            let name = if alike == 0 { name } else { format!("{name} ({})", alike + 1) };
            let (verdict, mut failure) = (example.halt.verdict(), *example.halt.failure.clone());
            let scenario = &Scenario::judged(game, &example.calls);
            if example.is_repeatable {
                let seen = Some((verdict, failure.finding.clone()));
                let mistakes = &MistakeTable::default();
                failure.mistake =
                    Observation { scenario, seed, seen, mistakes }.culprit(&suspects)?;
                if !explained.contains(&example.class(game)) {
                    failure.scenario = Some(to_scenario::as_yaml(search, &example, &name)?);
                }
            } else {
                failure.frames = replay::frames_before(scenario, example.halt.at)?;
                failure.hint = Some(NOT_REPEATABLE.into());
            }
            let failed = Outcome::generated(name, verdict).failing(failure);
            outcomes.push(Outcome { flaky: !example.is_repeatable, ..failed });
        }
        Ok(Fuzzed { outcomes, games_of: kinds.iter().map(|kind| kind.games).collect(), ..counts })
    }
}

/// The first repeatable disagreement, shrunk, with a scenario of this name that shows it.
pub(super) fn first_failure(search: &Search<'_>, name: &str) -> Result<Option<Failure>, Stop> {
    let mut slot = search.slot();
    for number in search.numbers() {
        let (game, halt) = search.play(&Stock::default(), number, &mut slot)?;
        let Some(halt) = halt.filter(|halt| halt.verdict() != Verdict::Skipped) else { continue };
        let example = shrink::best(search, &[Example::new(&game.calls, halt)], true)?;
        if example.is_repeatable {
            let scenario = Some(to_scenario::as_yaml(search, &example, name)?);
            return Ok(Some(Failure { scenario, ..*example.halt.failure }));
        }
    }
    Ok(None)
}
