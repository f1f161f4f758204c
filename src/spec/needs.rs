//! Links each scenario to those that it needs, and orders them in waves.

use std::collections::{HashMap, HashSet};

use super::Scenario;
use super::scenario_file::Unlinked;
use crate::model::text;
use crate::yaml::{Problem, Problems};

/// Bounds the search for a "did you mean", which would otherwise grow with the square of a suite.
const MAX_SUGGESTED: usize = 300;
/// The unknown names that are reported. Nobody reads more, and each costs a search.
const MAX_REPORTED: usize = 50;

/// Adds the needed scenarios that the run lacks from `spare`, so that one file can be run alone.
pub(super) fn fetch_missing(unlinked: &mut Vec<Unlinked>, spare: impl FnOnce() -> Vec<Unlinked>) {
    let missing = |unlinked: &[Unlinked]| -> HashSet<String> {
        let known: HashSet<&str> = unlinked.iter().map(|one| &*one.scenario.name).collect();
        let needed = unlinked.iter().flat_map(|one| &one.needs).map(|(name, _)| name);
        needed.filter(|name| !known.contains(name.as_str())).cloned().collect()
    };
    if missing(unlinked).is_empty() {
        return;
    }
    let mut spare = spare();
    loop {
        let names = missing(unlinked);
        let found: Vec<_> =
            spare.extract_if(.., |one| names.contains(&one.scenario.name)).collect();
        if found.is_empty() {
            return;
        }
        unlinked.splice(..0, found);
    }
}

/// Links the scenarios. A name means the scenario of that name in the same file, or else the only
/// one in the run.
pub(super) fn link(unlinked: Vec<Unlinked>, problems: &mut Problems) -> Vec<Scenario> {
    let (mut scenarios, names): (Vec<_>, Vec<_>) =
        unlinked.into_iter().map(|one| (one.scenario, one.needs)).unzip();
    // After an error a needed scenario may be missing only because it is the broken one.
    if names.iter().all(Vec::is_empty) || problems.has_error() {
        return scenarios;
    }
    let mut in_file = HashMap::new();
    let mut anywhere: HashMap<&str, Option<usize>> = HashMap::new();
    for (at, scenario) in scenarios.iter().enumerate() {
        in_file.insert((&*scenario.source.name, &*scenario.name), at);
        anywhere.entry(&scenario.name).and_modify(|only| *only = None).or_insert(Some(at));
    }
    let mut reported = HashSet::new();
    let mut links = vec![Vec::new(); scenarios.len()];
    for ((scenario, names), links) in scenarios.iter().zip(&names).zip(&mut links) {
        for (name, span) in names {
            let own = in_file.get(&(&*scenario.source.name, &**name));
            let problem = match (own, anywhere.get(&**name)) {
                (Some(&at), _) | (None, Some(&Some(at))) => {
                    links.push(at);
                    continue;
                }
                _ if reported.len() == MAX_REPORTED => continue,
                (None, Some(None)) => {
                    Problem::error(format!("several files have a scenario `{}`", text::clip(name)))
                        .help("rename the one that is needed")
                }
                (None, None) => {
                    let known = scenarios.iter().take(MAX_SUGGESTED).map(|other| &other.name);
                    let usual =
                        "name a scenario of this file, or of another in the same folder or run";
                    Problem::error(format!("unknown scenario `{}`", text::clip(name)))
                        .help(text::nearest(name, known).unwrap_or(usual.into()))
                }
            };
            // A file's own `needs` is shared by all its scenarios, but is one slip.
            if reported.insert((&*scenario.source.name, span.line, &**name)) {
                problems.push(problem.at(&scenario.source, *span));
            }
        }
    }
    for (scenario, links) in scenarios.iter_mut().zip(links) {
        scenario.needs = links;
    }
    number_waves(&mut scenarios, problems);
    scenarios
}

fn number_waves(scenarios: &mut [Scenario], problems: &mut Problems) {
    let mut unmet: Vec<usize> = scenarios.iter().map(|scenario| scenario.needs.len()).collect();
    let mut needed_by = vec![Vec::new(); scenarios.len()];
    for (at, scenario) in scenarios.iter().enumerate() {
        for &need in &scenario.needs {
            needed_by[need].push(at);
        }
    }
    let mut ready: Vec<usize> = (0..scenarios.len()).filter(|&at| unmet[at] == 0).collect();
    while let Some(done) = ready.pop() {
        for &next in &needed_by[done] {
            scenarios[next].wave = scenarios[next].wave.max(scenarios[done].wave + 1);
            unmet[next] -= 1;
            if unmet[next] == 0 {
                ready.push(next);
            }
        }
    }
    for (scenario, _) in scenarios.iter().zip(unmet).filter(|(_, unmet)| *unmet > 0) {
        let problem = Problem::error("this scenario can never run: its `needs` lead to a circle")
            .help("remove one `needs` from the circle");
        problems.push(problem.at(&scenario.source, scenario.span));
    }
}
