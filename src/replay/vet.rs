//! Finds scenarios that no program could pass by following the rules. They are the spec's fault.

use super::play::{Halt, Pace, Why, play};
use super::variety::Variety;
use crate::games::Choices;
use crate::model::{Finding, Stop, text};
use crate::spec::{Scenario, Suite};
use crate::subject::Reference;
use crate::yaml::{Problem, Problems};

/// Fair ways of playing a scenario that are tried in order, and then at random. A scenario that
/// passes in none of so many would fail a correct program nearly every time.
const MAX_LISTED: usize = 2000;
const MAX_SAMPLED: u64 = 500;
/// The same two for an audit, which pays for them on every scenario that has a shuffle in it.
const AUDIT_EFFORT: (usize, u64) = (100, 100);

/// Selects the scenarios of a run, and vets them for this subject.
pub(crate) fn prepare(
    suite: &Suite,
    filters: &[String],
    subject_is_reference: bool,
    problems: &mut Problems,
) -> Vec<usize> {
    let selected = suite.select(filters).unwrap_or_else(|nothing_selected| {
        if !problems.has_error() {
            problems.push(nothing_selected);
        }
        Vec::new()
    });
    vet(selected.iter().map(|&at| &suite.scenarios[at]), subject_is_reference, problems);
    selected
}

/// When the subject is the reference, a wrong expectation is left for the run to show as a diff.
fn vet<'a>(
    scenarios: impl IntoIterator<Item = &'a Scenario>,
    subject_is_reference: bool,
    problems: &mut Problems,
) {
    let mut told = Vec::new();
    for scenario in scenarios.into_iter().filter(|scenario| scenario.void.is_none()) {
        let game = &scenario.game;
        if !game.has_rules() && !subject_is_reference && !scenario.judged {
            continue;
        }
        let was_sound = game.require_rules().is_ok();
        let found = if was_sound { faults(scenario, subject_is_reference) } else { Vec::new() };
        match game.require_rules() {
            Ok(()) => found.into_iter().for_each(|problem| problems.push(problem)),
            // The run meets a fault of the machine again, and reports it as one.
            Err(stop)
                if matches!(stop, Stop::Internal(_) | Stop::Interrupted)
                    || told.contains(&stop) => {}
            Err(stop) => {
                let problem = Problem::error(stop.to_string());
                problems.push(if was_sound {
                    problem.at(&scenario.source, scenario.span)
                } else {
                    problem
                });
                told.push(stop);
            }
        }
    }
}

fn faults(scenario: &Scenario, subject_is_reference: bool) -> Vec<Problem> {
    let mut found = Vec::new();
    let excused = subject_is_reference || scenario.overrides_reference.is_some();
    if !excused && never_varies(scenario) {
        let problem = Problem::error("the rules leave nothing in `varies` to chance")
            .help("name a field that chance decides, or remove `varies`");
        found.push(problem.at(&scenario.source, scenario.span));
    }
    let mut engine = Reference::new(&scenario.game, Choices::listed());
    let halt =
        play(scenario, &mut engine, None, Pace::LockStep).err().and_then(|first| match first.why {
            Why::Stopped(Stop::Unplayable(_)) if scenario.overrides_reference.is_none() => {
                Some(first)
            }
            _ if excused => None,
            _ => search(scenario, first),
        });
    found.extend(halt.map(|halt| problem(scenario, &halt)));
    found
}

fn never_varies(scenario: &Scenario) -> bool {
    Variety::of(scenario).is_some_and(|mut variety| {
        (0..MAX_SAMPLED).all(|seed| {
            let mut engine = Reference::new(&scenario.game, Choices::random(seed));
            let played = play(scenario, &mut engine, None, Pace::LockStep);
            played.and_then(|()| variety.is_shown_by(&mut engine)) == Ok(false)
        })
    })
}

/// Plays the scenario in one fair way after another, until `enough` is true of how one ended.
///
/// Where there are too many ways to list, so many are taken in order, and then so many at random.
fn any_fair_play(
    scenario: &Scenario,
    (in_order, at_random): (usize, u64),
    mut enough: impl FnMut(Option<Halt>) -> bool,
) -> bool {
    let mut engine = Reference::new(&scenario.game, Choices::listed());
    for listed in 1..=MAX_LISTED {
        if enough(play(scenario, &mut engine, None, Pace::LockStep).err()) {
            return true;
        }
        if listed >= in_order && engine.choices.breadth() > MAX_LISTED {
            break;
        }
        if !engine.choices.advance() {
            return false;
        }
        engine = Reference::new(&scenario.game, engine.choices);
    }
    let sampled = |seed| {
        play(
            scenario,
            &mut Reference::new(&scenario.game, Choices::random(seed)),
            None,
            Pace::LockStep,
        )
        .err()
    };
    (0..at_random).map(sampled).any(enough)
}

/// The halt of the fair play that got furthest, unless one passes.
fn search(scenario: &Scenario, mut furthest: Halt) -> Option<Halt> {
    let passes = any_fair_play(scenario, (MAX_LISTED, MAX_SAMPLED), |halt| match halt {
        Some(halt) if halt.at > furthest.at => {
            furthest = halt;
            false
        }
        halt => halt.is_none(),
    });
    (!passes).then_some(furthest)
}

/// How a program that follows the rules could fail the scenario, if one could.
pub(crate) fn fair_failure(scenario: &Scenario) -> Option<Finding> {
    let mut found = None;
    any_fair_play(scenario, AUDIT_EFFORT, |halt| {
        found = halt;
        found.is_some()
    });
    found.map(|halt| halt.finding(scenario))
}

fn problem(scenario: &Scenario, halt: &Halt) -> Problem {
    let step = scenario.steps().nth(halt.at.step).map(|step| step.span);
    let span = step.filter(|span| span.line > 0).unwrap_or(scenario.span);
    let problem = match &halt.why {
        Why::Stopped(stop) => {
            Problem::error("the rules give this step no meaning").help(stop.to_string())
        }
        Why::Mismatch(_) => {
            let finding = halt.finding(scenario);
            let moves = finding.after.last().filter(|last| last.starts_with("moves "));
            let after = moves.map(|moves| format!(" after {moves}")).unwrap_or_default();
            let name = text::clip(&scenario.name);
            Problem::error(format!("no program that follows the rules can pass `{name}`"))
                .help(format!("the reference fails it{after}: {}", finding.headline()))
                .help("correct the step, or add `overrides_reference: REASON` to the scenario")
        }
    };
    problem.at(&scenario.source, span)
}
