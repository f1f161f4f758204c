//! Where and why a play of a scenario did not pass.

use super::cursor::Location;
use crate::model::{Difference, Failure, Finding, Stop, Verdict};
use crate::spec::{Action, Scenario};

/// The most steps, and the most moves of one step, that a finding lists as leading up to it.
const MAX_TRAIL_LEN: usize = 100;

#[derive(Clone, Debug)]
pub(crate) struct Halt {
    pub at: Location,
    /// Why there was no reply. It is `None` if there was one, and it was wrong.
    pub stop: Option<Stop>,
    pub failure: Box<Failure>,
    /// The subject had not read the request at which it failed.
    pub was_deaf: bool,
}

/// How a play of a scenario failed, if it did. A [`Stop`] says that nothing can be concluded.
pub(super) type Attempt = Result<Option<Halt>, Stop>;

/// A call of a scenario, at which something may be found wrong.
pub(super) struct Site<'a> {
    pub scenario: &'a Scenario,
    pub at: Location,
    /// The call as a report names it.
    pub call: String,
}

impl<'a> Site<'a> {
    pub fn start(scenario: &'a Scenario) -> Self {
        let call = scenario
            .first_call()
            .map(|it| scenario.game.vocabulary.describe(it))
            .unwrap_or_default();
        Self { scenario, at: Location::default(), call }
    }

    /// What follows the last step. That step is then the way there, and not the call at fault.
    pub fn end(scenario: &'a Scenario) -> Self {
        let at = Location { step: scenario.steps().count(), ..Location::default() };
        Self { scenario, at, call: "then".into() }
    }

    pub fn mismatch(self, differences: Vec<Difference>) -> Halt {
        let Self { scenario, at, call } = self;
        let after = trail(scenario, at, &differences).map(|(_, words)| words).collect();
        let line = scenario.span_of(at.step).line as usize;
        let failure = Box::new(Finding { line, after, call, differences, told: None }.into());
        Halt { at, stop: None, failure, was_deaf: false }
    }

    pub fn require_none(self, differences: Vec<Difference>) -> Result<(), Halt> {
        if differences.is_empty() { Ok(()) } else { Err(self.mismatch(differences)) }
    }

    pub fn stopped(self, stop: Stop) -> Halt {
        let differences = vec![Difference::saying(stop.to_string())];
        Halt { stop: Some(stop), ..self.mismatch(differences) }
    }
}

/// The steps that led to these differences, each with the part that was played spelled out.
pub(super) fn trail<'a>(
    scenario: &'a Scenario,
    at: Location,
    differences: &[Difference],
) -> impl Iterator<Item = (&'a Action, String)> + use<'a> {
    // A wrong state is what the call left behind, so the call is part of the way there.
    let is_past = differences.iter().all(|difference| difference.field.is_some());
    let game = &scenario.game.vocabulary;
    (at.step.saturating_sub(MAX_TRAIL_LEN)..=at.step).filter_map(move |index| {
        let moves = if index < at.step { usize::MAX } else { at.moves.max(is_past.into()) };
        let action = &scenario.step(index)?.action;
        match action {
            // Where there are only functions, the student has written no `new`.
            Action::Do(call) if call.is_new() && call.args.is_empty() && game.fields.is_empty() => {
                None
            }
            Action::Do(call) if moves > 0 => Some((action, game.describe(call))),
            Action::Moves(words) if moves > 0 => {
                let words = &words[..moves.min(words.len())];
                let skipped = words.len().saturating_sub(MAX_TRAIL_LEN);
                let gap = if skipped > 0 { "... " } else { "" };
                Some((action, format!("moves {gap}{}", words[skipped..].join(" "))))
            }
            _ => None,
        }
    })
}

impl Halt {
    /// The verdict that it earns, which is `Skipped` if the subject cannot express the scenario.
    pub fn verdict(&self) -> Verdict {
        match self.stop {
            None => Verdict::Mismatch,
            Some(Stop::Fault(verdict, _)) => verdict,
            Some(Stop::Inexpressible(_) | Stop::OutOfTime) => Verdict::Skipped,
            Some(_) => Verdict::InternalError,
        }
    }

    /// Whether both are the same verdict at the same call. Messages may hold addresses or times.
    pub fn is_like(&self, other: &Self) -> bool {
        self.at == other.at && self.verdict() == other.verdict()
    }
}
