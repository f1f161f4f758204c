//! The example by which a cause is told.

use std::sync::Arc;

use super::case::Case;
use super::request::request;
use super::words::Names;
use crate::explore;
use crate::games::Engine;
use crate::model::{Call, Difference, Failure, Stop, Verdict};
use crate::replay::{Halt, InstanceSlot};
use crate::spec::Scenario;

/// How often an example is played to see that chance has no part in it.
const REPEATS: usize = 3;

/// A failure that is told by the call that went wrong first.
pub(super) fn of(case: &Case<'_>) -> Failure {
    let finding = case.failure.first_wrong(case.verdict).1.clone();
    let mut example = Failure { finding, departure: None, scenario: None, ..case.failure.clone() };
    if case.call_number() < case.failure.played.calls.len() {
        example.played.calls.truncate(case.call_number());
        example.frames.end_at(case.call_number());
        // A hint is about what its scenario is for, which one that fails part-way has not come to.
        example.hint = None;
    } else if case.failure.departure.is_some() {
        // The boards are those of an earlier slip, which is not what this tells of.
        (example.board, example.frames) = Default::default();
    }
    example
}

/// Makes examples of hosted code short, and writes them as code.
pub(super) struct Writer<'a> {
    pub names: &'a Names<'a>,
    pub game: &'a Arc<Engine>,
    pub slot: InstanceSlot<'a>,
}

fn calls_of(example: &Failure) -> Vec<Call> {
    example.played.calls.iter().map(|(call, _)| call.clone()).collect()
}

impl Writer<'_> {
    /// A case with as few calls as show it, and code that fails as it does until it is mended.
    pub fn write(&mut self, case: &Case<'_>) -> Result<(Failure, Option<String>), Stop> {
        let (mut example, verdict) = (of(case), case.failure.first_wrong(case.verdict).0);
        if verdict == Verdict::Mismatch && self.game.has_rules() {
            // A generated game has been made short already.
            let shorter = match case.failure.scenario {
                Some(_) => None,
                None => explore::shortened(self.game, &mut self.slot, &calls_of(&example))?,
            };
            match shorter.filter(|it| it.symptom(verdict) == case.symptom) {
                Some(shorter) if self.is_steady(&shorter)? => {
                    let Failure { mistake, repeat, hint, .. } = example;
                    example = Failure { mistake, repeat, hint, ..shorter };
                }
                _ if self.is_steady(&example)? => {}
                _ => return Ok((example, None)),
            }
        }
        let Some(request) = request(&example, verdict, &self.game.vocabulary, self.names) else {
            return Ok((example, None));
        };
        let reply = self.slot.ready(self.game)?.call(&Call::new("@example", [request]));
        let reply = reply.inspect_err(|_| self.slot.instance = None)?;
        Ok((example, reply.answer.ok().and_then(|code| code.as_str().map(String::from))))
    }

    /// Whether it fails in the same words each time, so that chance has no part in it. If the rules
    /// object to an earlier call, that cannot be told, and the scenario's own word is taken.
    fn is_steady(&mut self, example: &Failure) -> Result<bool, Stop> {
        let (game, own) =
            (Scenario::judged(self.game, &calls_of(example)), &example.finding.differences);
        for _ in 0..REPEATS {
            let Some(Halt { failure, .. }) = self.slot.play(&game)? else { return Ok(false) };
            let is_among = |one: &Difference| {
                failure.finding.differences.iter().any(|it| it.is_same_answer(one))
            };
            if failure.played.calls.len() == example.played.calls.len() && !own.iter().all(is_among)
            {
                return Ok(false);
            }
        }
        Ok(true)
    }
}
