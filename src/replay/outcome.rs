//! What is to be run, and how each scenario's ending becomes an entry of the results.

use std::num::NonZeroUsize;

use super::batch::Ending;
use super::cursor::Location;
use super::halt::Halt;
use super::play::play_on_rules;
use super::watcher::Watcher;
use crate::games::Choices;
use crate::model::{Failure, Frames, Outcome, Points, Stop, Verdict, text};
use crate::spec::{Scenario, Suite};
use crate::subject::{Launcher, Reference};

/// How many seeds must all lead to a board for it to be taken to owe nothing to chance.
const SEEDS_COMPARED: u64 = 8;

/// Builds a shell command that runs these scenarios again.
pub(crate) type Repeat<'a> = dyn Fn(&[&Scenario]) -> Option<String> + Sync + 'a;

pub(crate) struct Plan<'a> {
    pub suite: &'a Suite,
    /// The scenarios to run, as indexes into the suite, with all that they need.
    pub selected: &'a [usize],
    pub launcher: &'a dyn Launcher,
    pub seed: u64,
    pub jobs: NonZeroUsize,
    pub repeat: &'a Repeat<'a>,
    /// Called as each scenario ends.
    pub progress: &'a (dyn Fn() + Sync),
}

pub(crate) fn passed(scenario: &Scenario) -> Outcome {
    let Scenario { source, span, name, .. } = scenario;
    let outcome = Outcome::new(&source.name, span.line as usize, name.clone(), Verdict::Pass);
    let (tags, void) = (scenario.tags.clone(), scenario.void.clone());
    Outcome { points: scenario.points, visibility: scenario.visibility, tags, void, ..outcome }
}

pub(super) fn skipped(scenario: &Scenario, reason: String) -> Outcome {
    Outcome { verdict: Verdict::Skipped, reason: Some(reason), ..passed(scenario) }
}

/// A scenario and all that it needs, less any that are more hidden than it is: a repeat command
/// must not name those.
fn with_needs<'a>(plan: &Plan<'a>, at: usize) -> Vec<&'a Scenario> {
    let scenarios = &plan.suite.scenarios;
    let all = plan.suite.with_needs([at]).into_iter().map(|need| &scenarios[need]);
    all.filter(|need| need.visibility <= scenarios[at].visibility).collect()
}

pub(super) fn of_ending(plan: &Plan<'_>, at: usize, ending: Ending<'_>) -> Result<Outcome, Stop> {
    let scenario = &plan.suite.scenarios[at];
    let (halt, flaky) = match ending {
        Ending::Failed(halt) => (halt, false),
        Ending::Flaky(halt) => (halt, true),
        _ => return Ok(passed(scenario)),
    };
    if let Some(stop @ (Stop::Inexpressible(_) | Stop::OutOfTime)) = &halt.stop {
        let inexpressible = *stop != Stop::OutOfTime;
        return Ok(Outcome { inexpressible, ..skipped(scenario, stop.to_string()) });
    }
    if let Some(why) = &scenario.overrides_reference
        && plan.launcher.abilities().is_reference
    {
        return Ok(skipped(scenario, format!("overrides the reference: {why}")));
    }
    let was_cut_off = halt.stop.is_some() && halt.at > Location::default();
    let (verdict, mut failure) = (halt.verdict(), *halt.failure);
    if failure.frames.is_empty() && (was_cut_off || flaky) && scenario.game.has_rules() {
        failure.frames = frames_before(scenario, halt.at)?;
    }
    failure.hint.clone_from(&scenario.hint);
    failure.repeat = (plan.repeat)(&with_needs(plan, at));
    Ok(Outcome { verdict, flaky, ..passed(scenario).failing(failure) })
}

/// The boards before a call, for a failure that was not watched, such as a hang that is not worth
/// a second wait. Any in which chance has a part are left out: the subject's would have differed.
pub(crate) fn frames_before(scenario: &Scenario, end: Location) -> Result<Frames, Stop> {
    let with_seed = |seed| {
        let mut watcher = Watcher::new(scenario, Some(end));
        let mut rules = Reference::new(&scenario.game, Choices::reference(seed));
        play_on_rules(scenario, &mut rules, Some(&mut watcher))?;
        Ok::<_, Stop>(watcher.stills())
    };
    let mut stills = with_seed(0)?;
    // No seed reaches an instructor's solution.
    let seeds = if scenario.game.origin.is_some() { 1 } else { SEEDS_COMPARED };
    for seed in 1..seeds {
        let others = with_seed(seed)?;
        stills.retain(|still| others.contains(still));
    }
    Ok(Frames::of(stills))
}

/// The entry for a fault that fails no scenario: a program that fails after a right result, or
/// whose games affect each other. It is no scenario of the suite.
pub(super) fn extra(plan: &Plan<'_>, at: usize, ending: &Ending<'_>) -> Option<Outcome> {
    let scenario = &plan.suite.scenarios[at];
    let entry = |name: &str, halt: &Halt, hint, earlier: &[&Scenario]| {
        let repeat = (plan.repeat)(&[earlier, &with_needs(plan, at)].concat());
        let failed = passed(scenario).failing(Failure { hint, repeat, ..*halt.failure.clone() });
        let (name, verdict) = (name.into(), halt.verdict());
        Outcome { name, verdict, points: Points::ONE, tags: Vec::new(), ..failed }
    };
    match ending {
        Ending::FailedAfterGameOver(halt) if halt.verdict() == Verdict::Unreadable => {
            Some(entry(Outcome::GUESSED, halt, None, &[]))
        }
        Ending::FailedAfterGameOver(halt) => Some(entry(Outcome::UNCLEAN_END, halt, None, &[])),
        Ending::StateLeaked(halt, earlier) => {
            let before = match &earlier[..] {
                [only] => format!("`{}`", text::clip(&only.name)),
                _ => text::count(earlier.len(), "other scenario"),
            };
            let hint = format!(
                "`{}` passes in a new process, but fails like this after {before}. \
                 `new` must work at any time, and keep nothing of earlier games.",
                text::clip(&scenario.name)
            );
            let headline = halt.failure.finding.headline();
            let message = Some(format!("new: state is left from an earlier game: {headline}"));
            let leak = entry(Outcome::STALE_GAME, halt, Some(hint), earlier);
            Some(Outcome { message, ..leak })
        }
        _ => None,
    }
}
