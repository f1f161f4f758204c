//! How a scenario ended, as an entry of the results.

use super::attempt::Failed;
use super::batch::Ending;
use super::play::{Place, Why};
use super::{Plan, explain};
use crate::model::{Failure, Outcome, Points, Stop, Verdict, text};
use crate::spec::Scenario;

pub(super) fn passed(scenario: &Scenario) -> Outcome {
    let Scenario { source, span, name, .. } = scenario;
    Outcome {
        points: scenario.points,
        visibility: scenario.visibility,
        tags: scenario.tags.clone(),
        void: scenario.void.clone(),
        ..Outcome::new(&source.name, span.line as usize, name.clone(), Verdict::Pass)
    }
}

pub(super) fn skipped(scenario: &Scenario, reason: String) -> Outcome {
    Outcome { verdict: Verdict::Skipped, reason: Some(reason), ..passed(scenario) }
}

/// Less any that are more hidden than it is: a repeat command must not name those.
fn with_needs<'a>(plan: &Plan<'a>, at: usize) -> Vec<&'a Scenario> {
    let scenarios = &plan.suite.scenarios;
    let all = plan.suite.with_needs([at]).into_iter().map(|need| &scenarios[need]);
    all.filter(|need| need.visibility <= scenarios[at].visibility).collect()
}

fn failed(scenario: &Scenario, verdict: Verdict, failure: Failure) -> Outcome {
    Outcome { verdict, ..passed(scenario).failing(failure) }
}

pub(super) fn of_ending(plan: &Plan<'_>, at: usize, ending: Ending<'_>) -> Outcome {
    let scenario = &plan.suite.scenarios[at];
    let (Failed { halt, mut failure, .. }, flaky) = match ending {
        Ending::Passed | Ending::Marred(_) | Ending::Disturbed(..) => return passed(scenario),
        Ending::Failed(failed) => (*failed, false),
        Ending::Flaky(failed) => (*failed, true),
    };
    if let Why::Stopped(Stop::Inexpressible(why)) = &halt.why {
        return Outcome { inexpressible: true, ..skipped(scenario, why.clone()) };
    }
    if let Why::Stopped(stop @ Stop::OutOfTime) = &halt.why {
        return skipped(scenario, stop.to_string());
    }
    if let Some(why) = &scenario.overrides_reference
        && plan.launcher.abilities().is_reference
    {
        return skipped(scenario, format!("overrides the reference: {why}"));
    }
    let was_cut_off = halt.verdict() != Verdict::Mismatch && halt.at > Place::default();
    if failure.frames.is_empty() && (was_cut_off || flaky) {
        failure.frames = explain::frames_before(scenario, halt.at);
    }
    let repeat = (plan.repeat)(&with_needs(plan, at));
    let failure = Failure { hint: scenario.hint.clone(), repeat, ..failure };
    Outcome { flaky, ..failed(scenario, halt.verdict(), failure) }
}

/// The one entry for a program that fails after a right result. It is no scenario of the suite.
pub(super) fn of_fault_after_game(plan: &Plan<'_>, at: usize, marred: &Failed) -> Outcome {
    let repeat = (plan.repeat)(&with_needs(plan, at));
    let failure = Failure { repeat, ..marred.failure.clone() };
    Outcome {
        name: "the program ends cleanly after the result".into(),
        points: Points::ONE,
        tags: Vec::new(),
        ..failed(&plan.suite.scenarios[at], marred.halt.verdict(), failure)
    }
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
