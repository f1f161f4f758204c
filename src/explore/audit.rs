//! Tests a suite: which wrong programs it would pass, and which right ones it could fail.

use std::num::NonZeroUsize;
use std::sync::Arc;

use super::fuzz::first_failure;
use super::{Search, basis};
use crate::games::Engine;
use crate::model::{Difference, Failure, Finding, Name, Outcome, Stop, Verdict};
use crate::replay::{self, InstanceSlot};
use crate::spec::Scenario;
use crate::subject::{Launcher, Mistaken};

/// What results call the file of each kind of wrong program.
const MISTAKES: &str = "known mistakes";
const SOLUTIONS: &str = "wrong solutions";
const UNFAIR: &str = "The rules allow this. Accept it too, with `one_of` or a list of errors, or arrange the position so that only one outcome is fair.";
const LEFT_OPEN: &str = "The game file leaves this open. `referee run --bless` writes all the fair results of a call as `one_of`. A call that is unspecified must be left out.";

pub(crate) struct Audit<'a> {
    /// The scenarios, which are all of one game.
    pub scenarios: Vec<&'a Scenario>,
    pub game: &'a Arc<Engine>,
    /// The operations that generated games may call. If there are none, they call all.
    pub operations: &'a [Name],
    pub seed: u64,
    pub jobs: NonZeroUsize,
}

impl Audit<'_> {
    /// An outcome for each scenario. It fails if some program that follows the rules would.
    pub fn fairness(&self) -> Result<Vec<Outcome>, Stop> {
        replay::in_parallel(&self.scenarios, self.jobs, |scenario| {
            let Scenario { source, span, name, .. } = scenario;
            let passed =
                Outcome::new(&source.name, span.line as usize, name.clone(), Verdict::Pass);
            let failure = if scenario.is_ruled() { replay::fair_failure(scenario)? } else { None };
            let Some(failure) = failure else { return Ok(passed) };
            let hint = if scenario.game.has_open_points() { LEFT_OPEN } else { UNFAIR };
            let failure = Failure { hint: Some(hint.into()), ..failure };
            Ok(Outcome { verdict: Verdict::Mismatch, ..passed }.failing(failure))
        })
    }

    /// An outcome for each known mistake. It fails if the suite misses the mistake. One that the
    /// assignment's operations cannot show has none.
    pub fn known_mistakes(&self) -> Result<Vec<Outcome>, Stop> {
        let mut outcomes = replay::in_parallel(&self.game.mistakes, self.jobs, |mistake| {
            let mut outcome = self.catch(MISTAKES, mistake.name, &Mistaken(mistake))?;
            if let Some(failure) = &mut outcome.failure {
                failure.hint = Some(mistake.advice.into());
            }
            Ok(outcome)
        })?;
        let can_show = |it: &Outcome| it.failure.as_ref().is_none_or(|it| it.scenario.is_some());
        outcomes.retain(|outcome| self.operations.is_empty() || can_show(outcome));
        Ok(outcomes)
    }

    pub fn wrong_solution(&self, name: &str, launcher: &dyn Launcher) -> Result<Outcome, Stop> {
        self.catch(SOLUTIONS, name, launcher)
    }

    fn catch(&self, file: &str, name: &str, launcher: &dyn Launcher) -> Result<Outcome, Stop> {
        let outcome = |verdict| Outcome::new(file, 0, name.into(), verdict);
        let counted = self.scenarios.iter().copied().filter(|it| it.can_cost());
        match InstanceSlot::new(launcher, self.seed).first_failure(counted)? {
            Some((_, halt)) if halt.verdict() == Verdict::BuildError => {
                let reason = Some(halt.failure.finding.headline());
                return Ok(Outcome { reason, ..outcome(Verdict::Skipped) });
            }
            Some(_) => return Ok(outcome(Verdict::Pass)),
            None => {}
        }
        let (game, jobs) = (self.game, NonZeroUsize::MIN);
        let basis = basis(game, self.seed, self.operations, self.scenarios.iter().copied())?;
        let search = Search { game, launcher, games: None, basis, jobs, progress: &|| {} };
        let failure = first_failure(&search, &format!("catches {name}"))?.unwrap_or_else(|| {
            let differences =
                vec![Difference::saying("no scenario fails it, and no generated game does either")];
            Finding { line: 1, differences, ..Finding::default() }.into()
        });
        Ok(outcome(Verdict::Mismatch).failing(failure))
    }
}
