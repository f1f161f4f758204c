//! Finds scenarios that no program could pass by following the rules. They are the spec's fault.

use std::mem;

use super::halt::{self, Attempt, Halt};
use super::play::play_on_rules;
use super::varies::VariesCheck;
use crate::games::{Choices, FairPlays};
use crate::model::{Failure, Stop, text};
use crate::spec::{Action, Scenario, Suite};
use crate::subject::Reference;
use crate::yaml::{Problem, Problems};

/// Where an audit leaves the search, since it pays for every scenario that has a shuffle in it.
const AUDIT_SAMPLES: u64 = 100;

/// What the scenarios are vetted for.
#[derive(Clone, Copy, PartialEq)]
enum Purpose {
    Program,
    /// A wrong expectation is left for the run to show as a diff.
    Reference,
    /// As for the reference, and insisting on an open point is left for the audit to show.
    Audit,
}

/// Selects the scenarios of a run, and vets them for this subject.
pub(crate) fn prepare(
    suite: &Suite,
    filters: &[String],
    is_reference: bool,
    problems: &mut Problems,
) -> Vec<usize> {
    let purpose = if is_reference { Purpose::Reference } else { Purpose::Program };
    prepare_for(purpose, suite, filters, problems)
}

/// Selects the scenarios of an audit, and finds only the faults that it could not report itself.
pub(crate) fn prepare_audit(
    suite: &Suite,
    filters: &[String],
    problems: &mut Problems,
) -> Vec<usize> {
    prepare_for(Purpose::Audit, suite, filters, problems)
}

fn prepare_for(
    purpose: Purpose,
    suite: &Suite,
    filters: &[String],
    problems: &mut Problems,
) -> Vec<usize> {
    let is_reference = purpose != Purpose::Program;
    let selected = suite.select(filters).unwrap_or_else(|nothing_selected| {
        if !problems.has_error() {
            problems.push(nothing_selected);
        }
        Vec::new()
    });
    let mut told = Vec::new();
    for scenario in selected.iter().map(|&at| &suite.scenarios[at]) {
        let game = &scenario.game;
        if scenario.void.is_some() || !(game.has_rules() || is_reference || scenario.judged) {
            continue;
        }
        let sound = game.require_rules();
        match sound.clone().and_then(|()| vet(scenario, purpose, problems)) {
            // The run meets a fault of the machine again, and reports it as one.
            Ok(()) | Err(Stop::Internal(_) | Stop::Interrupted) => {}
            Err(fault) if told.contains(&fault) => {}
            Err(fault) => {
                let problem = Problem::error(fault.to_string());
                problems.push(match sound {
                    Ok(()) => problem.at(&scenario.source, scenario.span),
                    Err(_) => problem,
                });
                told.push(fault);
            }
        }
    }
    selected
}

/// Adds the faults of one scenario.
fn vet(scenario: &Scenario, purpose: Purpose, problems: &mut Problems) -> Result<(), Stop> {
    let has_open_points = scenario.game.has_open_points() && scenario.is_ruled();
    if has_open_points && purpose == Purpose::Audit {
        return Ok(());
    }
    let is_excused = purpose != Purpose::Program || !scenario.is_ruled();
    if !is_excused && never_varies(scenario)? {
        let problem = Problem::error("the rules leave nothing in `varies` to chance")
            .help("name a field that chance decides, or remove `varies`");
        problems.push(problem.at(&scenario.source, scenario.span));
    }
    let (mut plays, mut furthest) = (FairPlays::new(), None::<Halt>);
    while let Some(choices) = plays.next_choices() {
        let Some(halt) = play_fairly(scenario, choices)? else {
            return if has_open_points { vet_open_points(scenario, problems) } else { Ok(()) };
        };
        match &furthest {
            None if halt.stop.is_some() && scenario.is_ruled() => {
                furthest = Some(halt);
                break;
            }
            None if is_excused => return Ok(()),
            Some(known) if known.at >= halt.at => {}
            _ => furthest = Some(halt),
        }
    }
    if let Some(halt) = furthest {
        let span = scenario.span_of(halt.at.step);
        problems.push(problem(scenario, &halt).at(&scenario.source, span));
    }
    Ok(())
}

/// Adds a problem if the scenario would fail an answer that the game file calls fair.
fn vet_open_points(scenario: &Scenario, problems: &mut Problems) -> Result<(), Stop> {
    if let Some(halt) = fair_halt(scenario)? {
        let title = format!("a correct program could fail `{}`", text::clip(&scenario.name));
        let advice = match halt.stop {
            None => "`referee run --bless` writes all the fair results of a call as `one_of`",
            Some(_) => "end the scenario earlier, or add `judged: true` and expect nothing here",
        };
        let problem = Problem::error(title).help(halt.failure.finding.headline()).help(advice);
        problems.push(problem.at(&scenario.source, scenario.span_of(halt.at.step)));
    }
    Ok(())
}

fn never_varies(scenario: &Scenario) -> Result<bool, Stop> {
    let Some(mut varies) = VariesCheck::of(scenario) else { return Ok(false) };
    for choices in Choices::samples() {
        let mut rules = Reference::new(&scenario.game, choices);
        if play_on_rules(scenario, &mut rules, None)?.is_some()
            || !matches!(varies.is_shown_by(&mut rules), Ok(false))
        {
            return Ok(false);
        }
    }
    Ok(true)
}

/// How a program that follows the rules could fail the scenario, if one could.
pub(crate) fn fair_failure(scenario: &Scenario) -> Result<Option<Failure>, Stop> {
    Ok(fair_halt(scenario)?.map(|halt| *halt.failure))
}

fn fair_halt(scenario: &Scenario) -> Attempt {
    let (mut plays, mut may_end_early) = (FairPlays::new(), false);
    while plays.sampled < AUDIT_SAMPLES
        && let Some(choices) = plays.next_choices()
    {
        let halt = play_fairly(scenario, choices)?;
        if halt.as_ref().is_some_and(|halt| halt.stop.is_none() || !may_end_early) {
            return Ok(halt);
        }
        // A judged scenario ends where a fair answer parts from the reference's own.
        may_end_early = scenario.judged && scenario.game.has_open_points();
    }
    Ok(None)
}

/// Plays on the rules with these choices, and leaves in them the path that was taken.
fn play_fairly(scenario: &Scenario, choices: &mut Choices) -> Attempt {
    let mut rules = Reference::new(&scenario.game, mem::replace(choices, Choices::listed()));
    let halt = play_on_rules(scenario, &mut rules, None);
    *choices = rules.choices;
    halt
}

fn problem(scenario: &Scenario, halt: &Halt) -> Problem {
    if let Some(stop) = &halt.stop {
        return Problem::error("the rules give this step no meaning").help(stop.to_string());
    }
    let finding = &halt.failure.finding;
    let after = match halt::trail(scenario, halt.at, &finding.differences).last() {
        Some((Action::Moves(_), moves)) => format!(" after {moves}"),
        _ => String::new(),
    };
    let name = text::clip(&scenario.name);
    Problem::error(format!("no program that follows the rules can pass `{name}`"))
        .help(format!("the reference fails it{after}: {}", finding.headline()))
        .help("correct the step, or add `overrides_reference: REASON` to the scenario")
}
