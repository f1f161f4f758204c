//! What the stored outcome of each scenario depends on, and what is filled in when it is read.
//!
//! A weight, a hint, a tag, `void` and the lines of a file are no part of a key.

use std::collections::HashMap;

use super::digest::Digest;
use crate::assignment::Scheme;
use crate::check::Examined;
use crate::grading::Evidence;
use crate::model::{Failure, Outcome};
use crate::spec::{Scenario, Step};

pub(super) struct ScenarioKeys<'a> {
    pub scheme: &'a Scheme,
    /// One for each scenario of the suite.
    pub keys: Vec<String>,
    /// The index of each scenario, by its file and its name.
    indexes: HashMap<(&'a str, &'a str), usize>,
    /// The lines of the assignment file on which something besides a weight stands.
    assignment_lines: Vec<u32>,
}

/// The lines to which a scenario's outcome can point.
fn lines_of(scenario: &Scenario) -> Vec<u32> {
    let steps = (0..scenario.steps().count()).map(|at| scenario.span_of(at).line);
    let mut lines = Vec::from_iter(steps.chain([scenario.span.line]));
    lines.sort_unstable();
    lines.dedup();
    lines
}

/// Where a line stands among these, from 1.
fn rank(lines: &[u32], line: usize) -> usize {
    lines.partition_point(|&at| at as usize <= line)
}

/// A scenario's key. `keys` has those of all that it needs.
fn key_of(scenario: &Scenario, keys: &[String]) -> String {
    let Scenario {
        source,
        span,
        game: _,
        name,
        opening: _,
        own_steps: _,
        points: _,
        tags: _,
        hint: _,
        needs,
        wave: _,
        repeat,
        varies,
        judged,
        visibility,
        void: _,
        overrides_reference,
    } = scenario;
    let (lines, varies) = (lines_of(scenario), varies.as_ref().map(|field| &field.name));
    let mut digest = Digest::default().with(&source.name).with(name);
    digest.add(format!("{repeat} {varies:?} {judged} {visibility:?} {overrides_reference:?}"));
    digest.add(rank(&lines, span.line as usize).to_le_bytes());
    for (at, Step { span: _, action, fair }) in scenario.steps().enumerate() {
        digest.add(format!("{} {action:?}", rank(&lines, scenario.span_of(at).line as usize)));
        for one in fair {
            let state = Vec::from_iter(one.state.iter().map(|(field, value)| (&field.name, value)));
            digest.add(format!("{:?} {:?} {state:?}", one.answer, one.prints));
        }
    }
    needs.iter().map(|&need| &keys[need]).fold(digest, Digest::with).finish()
}

impl<'a> ScenarioKeys<'a> {
    pub fn of(scheme: &'a Scheme) -> Self {
        let scenarios = &scheme.suite.scenarios;
        let mut order = Vec::from_iter(0..scenarios.len());
        order.sort_by_key(|&at| scenarios[at].wave);
        let mut keys = vec![String::new(); scenarios.len()];
        for at in order {
            keys[at] = key_of(&scenarios[at], &keys);
        }
        let names = scenarios.iter().map(|it| (&*it.source.name, &*it.name));
        let (indexes, assignment_lines) = (names.zip(0..).collect(), scheme.fingerprint().lines);
        Self { scheme, keys, indexes, assignment_lines }
    }

    /// The index of the scenario that has an outcome's file and name.
    pub fn index_of(&self, outcome: &Outcome) -> Option<usize> {
        self.indexes.get(&(&*outcome.file, &*outcome.name)).copied()
    }

    pub fn scenario_of(&self, outcome: &Outcome) -> Option<&'a Scenario> {
        self.index_of(outcome).map(|at| &self.scheme.suite.scenarios[at])
    }

    /// Renumbers the lines in evidence, so that it outlasts a change elsewhere in a file.
    pub fn pack(&self, evidence: &mut Evidence) {
        self.renumber(evidence, rank);
    }

    /// Gives packed evidence the lines, weights, tags and hints that the scenarios have now.
    pub fn unpack(&self, evidence: &mut Evidence) {
        self.renumber(evidence, |lines, rank| {
            rank.checked_sub(1).and_then(|at| lines.get(at)).map_or(0, |&line| line as usize)
        });
        for outcome in outcomes(evidence) {
            let Some(scenario) = self.scenario_of(outcome) else { continue };
            if !self.scheme.checks_for(scenario).is_empty() {
                outcome.points = scenario.points;
            }
            outcome.tags.clone_from(&scenario.tags);
            if let Some(failure) = &mut outcome.failure {
                give_hint(failure, &scenario.hint);
            }
        }
    }

    fn renumber(&self, evidence: &mut Evidence, new: impl Fn(&[u32], usize) -> usize) {
        // A fault that fails no scenario follows the one that showed it.
        let mut of_scenario = Vec::new();
        for outcome in outcomes(evidence) {
            let lines = match self.scenario_of(outcome) {
                Some(scenario) => {
                    of_scenario = lines_of(scenario);
                    &of_scenario
                }
                None if outcome.is_extra() => &of_scenario,
                None if outcome.file == self.scheme.assignment.source.name => {
                    &self.assignment_lines
                }
                None => continue,
            };
            outcome.line = new(lines, outcome.line);
            if let Some(failure) = &mut outcome.failure {
                let example = failure.diagnosis.as_mut().and_then(|it| it.example.as_mut());
                let own = [&mut failure.finding].into_iter().chain(&mut failure.departure);
                for finding in own.chain(example.map(|it| &mut it.finding)) {
                    finding.line = new(lines, finding.line);
                }
            }
        }
    }
}

/// The example of a cause has the hint too, unless it stops short of what the scenario is for.
fn give_hint(failure: &mut Failure, hint: &Option<String>) {
    let stops_short = failure.first_departure().is_some();
    let example = failure.diagnosis.as_mut().and_then(|it| it.example.as_mut());
    if let Some(example) = example.filter(|it| !stops_short || it.hint.is_some()) {
        example.hint.clone_from(hint);
    }
    failure.hint.clone_from(hint);
}

pub(super) fn outcomes(evidence: &mut Evidence) -> impl Iterator<Item = &mut Outcome> {
    evidence.checks.iter_mut().flat_map(Examined::outcomes_mut)
}
