//! Applies `void` to evidence that was gathered before it was written, as if it had been there. Pure.

use super::scenario_keys::{ScenarioKeys, outcomes};
use crate::check::Examined;
use crate::explore::{MAX_KINDS, following_the_rules};
use crate::grading::{Evidence, Play};
use crate::model::{Diagnosis, Outcome, Points, Verdict};
use crate::replay;
use crate::spec::Scenario;

/// Whether generated games went wrong in one of these ways. A second kind of one name has a number.
fn is_among(classes: &[String], outcome: &Outcome) -> bool {
    let has_name = |class: &String| {
        outcome
            .name
            .strip_prefix(class)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with(" ("))
    };
    outcome.is_generated() && outcome.failure.is_some() && classes.iter().any(has_name)
}

/// Whether [`apply`] gives what a new run would. `classes` are the ways in which the submission
/// failed the scenarios that have become void.
pub(super) fn can_be_applied(
    evidence: &Evidence,
    classes: &[String],
    now: &ScenarioKeys<'_>,
) -> bool {
    let scenarios = &now.scheme.suite.scenarios;
    let is_void = |it: &Outcome| now.scenario_of(it).is_some_and(|it| it.void.is_some());
    let mut passes = Vec::from_iter(scenarios.iter().map(|it| it.void.is_some()));
    for outcome in evidence.outcomes().filter(|it| it.verdict == Verdict::Pass) {
        if let Some(at) = now.index_of(outcome) {
            passes[at] = true;
        }
    }
    // What was skipped for lack of a scenario that has become void must now be played.
    let keeps_to_its_needs = |it: &Outcome| {
        let was_blocked = it.verdict == Verdict::Skipped && !it.inexpressible;
        let is_blocked = |it: &Scenario| it.needs.iter().any(|&need| !passes[need]);
        now.scenario_of(it).is_none_or(|own| is_void(it) || is_blocked(own) == was_blocked)
    };
    let has_news = evidence.outcomes().any(|it| is_void(it) && it.void.is_none());
    let has_passed = evidence.outcomes().any(|it| it.verdict == Verdict::Pass && !is_void(it));
    // The games that these stand for are not all of one kind.
    let hides_others = |check: &Examined| {
        let kinds = check.outcomes().iter().filter(|it| it.failure.is_some()).count();
        (kinds == MAX_KINDS || matches!(check, Examined::Stalled(_)))
            && check.outcomes().iter().any(|it| is_among(classes, it))
    };
    let shows_an_extra = |check: &Examined| {
        check.outcomes().windows(2).any(|pair| is_void(&pair[0]) && pair[1].is_extra())
    };
    if evidence.was_cut_short {
        return !has_news;
    }
    evidence.outcomes().all(keeps_to_its_needs)
        && (has_passed
            || evidence.play != Play::Passed
            || !has_news && evidence.failures().next().is_none())
        && !evidence.checks.iter().any(|it| hides_others(it) || shows_an_extra(it))
}

/// Passes each void scenario, and each generated game that went wrong in one of the `classes`.
pub(super) fn apply(evidence: &mut Evidence, classes: &[String], now: &ScenarioKeys<'_>) {
    let mut gone: Vec<Diagnosis> = Vec::new();
    for outcome in outcomes(evidence) {
        if let Some(scenario) = now.scenario_of(outcome).filter(|it| it.void.is_some()) {
            gone.extend(outcome.diagnosis().cloned());
            *outcome = Outcome { points: outcome.points, ..replay::passed(scenario) };
        }
    }
    let rows = now.scheme.assignment.checks.iter().zip(&evidence.games_played);
    for (check, (row, &played)) in evidence.checks.iter_mut().zip(rows) {
        let Examined::Tests(list) = check else { continue };
        let forgiven = Vec::from_iter(list.extract_if(.., |it| is_among(classes, it)));
        if forgiven.is_empty() {
            continue;
        }
        gone.extend(forgiven.iter().filter_map(Outcome::diagnosis).cloned());
        list.retain(|it| it.failure.is_some());
        let right = if list.is_empty() {
            following_the_rules(played)
        } else if row.kind.nature().weighs_games {
            let wrong: Points = list.iter().map(|it| it.points).sum();
            let right =
                (1..=played).find(|&it| Points::ONE.times(it) + wrong == Points::ONE.times(played));
            let right = right.unwrap_or_default();
            Outcome { points: Points::ONE.times(right), ..following_the_rules(right) }
        } else {
            continue;
        };
        list.push(Outcome { visibility: row.visibility, ..right });
    }
    // A cause keeps its lines. Its example goes, since that may show what is no longer asked.
    for old in gone.into_iter().filter(|it| !it.locations.is_empty()) {
        let failures = outcomes(evidence).filter_map(|it| it.failure.as_mut()?.diagnosis.as_mut());
        for heir in failures.filter(|it| it.cause == old.cause) {
            heir.locations.clone_from(&old.locations);
        }
    }
}
