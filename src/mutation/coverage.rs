//! Which statements of the solution each scenario runs, so that a mutant plays only those that can
//! tell it from the solution.

use std::collections::BTreeSet;
use std::time::{Duration, Instant};

use super::mutant::Mutant;
use super::ran::Ran;
use crate::model::Stop;
use crate::replay::{Halt, InstanceSlot};
use crate::spec::Scenario;
use crate::subject::Launcher;

/// A written scenario or a generated game, which the solution passes.
pub(super) struct Covered<'a> {
    pub scenario: &'a Scenario,
    /// The numbers of the statements that it runs, if they are known.
    statements: Option<BTreeSet<usize>>,
    /// How long one run of it takes the solution.
    pub time: Duration,
}

/// Those that may run a mutant's line, and the others.
pub(super) fn reaching<'a>(all: &[Covered<'a>], mutant: &Mutant) -> [Vec<&'a Scenario>; 2] {
    let (reaching, others): (Vec<_>, _) = all.iter().partition(|it| {
        it.statements.as_ref().zip(mutant.statement).is_none_or(|(all, own)| all.contains(&own))
    });
    [reaching, others].map(|part| part.iter().map(|it| it.scenario).collect())
}

/// Plays scenarios on `telling`, a copy of the solution that tells what it runs, if that compiled.
/// Fails if the solution itself fails one, since every mutant would then seem to be caught.
pub(super) fn cover<'a>(
    scenarios: &[&'a Scenario],
    solution: &dyn Launcher,
    telling: Option<&dyn Launcher>,
    seed: u64,
    progress: &dyn Fn(),
) -> Result<Vec<Covered<'a>>, Stop> {
    let launcher = telling.unwrap_or(solution);
    let (mut slot, mut covered) = (InstanceSlot::new(launcher, seed), Vec::new());
    for &scenario in scenarios {
        slot.ready(&scenario.game)?;
        let start = Instant::now();
        let has_passed = slot.first_failure([scenario])?.is_none();
        let time = start.elapsed() / scenario.repeat.max(1);
        let statements = Ran::take(&mut slot)?.map(|ran| ran.all);
        if !has_passed
            && let Some((_, halt)) = InstanceSlot::new(solution, seed).first_failure([scenario])?
        {
            return Err(is_wrong(scenario, &halt));
        }
        let statements = statements.filter(|_| has_passed && telling.is_some());
        covered.push(Covered { scenario, statements, time });
        progress();
    }
    Ok(covered)
}

fn is_wrong(scenario: &Scenario, halt: &Halt) -> Stop {
    let (what, command) = match &*scenario.name {
        "" => ("a generated game".into(), "fuzz"),
        name => (format!("the scenario `{name}`"), "run"),
    };
    Stop::BadInput(format!(
        "only a correct solution can be mutated, and this one fails {what}: {}; \
         `referee {command}` shows more",
        halt.failure.finding.headline()
    ))
}
