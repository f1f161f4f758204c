//! How a scenario ended, as an entry of the results.

use std::time::Duration;

use super::Plan;
use super::attempt::Failed;
use super::batch::Ending;
use crate::model::{Failure, Outcome, Points, Verdict, text};
use crate::spec::Scenario;

pub(super) fn passed(scenario: &Scenario) -> Outcome {
    Outcome {
        file: scenario.source.name.clone(),
        name: scenario.name.clone(),
        verdict: Verdict::Pass,
        line: scenario.span.line as usize,
        points: scenario.points,
        visibility: scenario.visibility,
        tags: scenario.tags.clone(),
        message: None,
        reason: None,
        void: scenario.void.clone(),
        flaky: false,
        failure: None,
        time: Duration::ZERO,
    }
}

pub(super) fn skipped(scenario: &Scenario, reason: String) -> Outcome {
    Outcome { verdict: Verdict::Skipped, reason: Some(reason), ..passed(scenario) }
}

fn with_needs<'a>(plan: &Plan<'a>, at: usize) -> Vec<&'a Scenario> {
    plan.suite.with_needs([at]).into_iter().map(|at| &plan.suite.scenarios[at]).collect()
}

fn failed(scenario: &Scenario, verdict: Verdict, failure: Failure) -> Outcome {
    let message = Some(failure.finding.headline());
    Outcome { verdict, message, failure: Some(Box::new(failure)), ..passed(scenario) }
}

pub(super) fn of_ending(plan: &Plan<'_>, at: usize, ending: Ending<'_>) -> Outcome {
    let scenario = &plan.suite.scenarios[at];
    let (Failed { halt, failure }, flaky) = match ending {
        Ending::Passed | Ending::Disturbed(..) => return passed(scenario),
        Ending::Failed(failed) => (*failed, false),
        Ending::Flaky(failed) => (*failed, true),
    };
    if let Some(why) = &scenario.overrides_reference
        && plan.launcher.abilities().is_reference
    {
        return skipped(scenario, format!("overrides the reference: {why}"));
    }
    let repeat = (plan.repeat)(&with_needs(plan, at));
    let failure = Failure { hint: scenario.hint.clone(), repeat, ..failure };
    Outcome { flaky, ..failed(scenario, halt.verdict(), failure) }
}

/// The one entry for a program whose games affect each other. It is no scenario of the suite.
pub(super) fn of_leftover_state(
    plan: &Plan<'_>,
    at: usize,
    disturbed: &Failed,
    earlier: &[&Scenario],
) -> Outcome {
    let victim = &plan.suite.scenarios[at];
    let before = match earlier {
        [only] => format!("`{}`", text::clip(&only.name)),
        _ => text::count(earlier.len(), "other scenario"),
    };
    let hint = format!(
        "`{}` passes in a new process, but fails like this after {before}. \
         `new` must work at any time, and keep nothing of earlier games.",
        text::clip(&victim.name)
    );
    let repeat = (plan.repeat)(&[earlier, &with_needs(plan, at)].concat());
    let failure = Failure { hint: Some(hint), repeat, ..disturbed.failure.clone() };
    Outcome {
        name: "`new` starts a fresh game".into(),
        message: Some(format!(
            "new: state is left from an earlier game: {}",
            failure.finding.headline()
        )),
        points: Points::ONE,
        tags: Vec::new(),
        ..failed(victim, disturbed.halt.verdict(), failure)
    }
}
