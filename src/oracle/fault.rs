//! Decides whether the reference is at fault when it has no answer, and finds a short game that
//! shows it.

use std::sync::Arc;

use super::answers::{InstancePair, Oracle, Turn};
use super::ruling::Trouble;
use crate::games::drop_runs;
use crate::model::{Call, Stop, Verdict, text};

const CALLS_SHOWN: usize = 12;
/// How many shorter games are tried. One that hangs counts as many, since it costs a wait.
const MAX_TRIES: usize = 400;
const TRIES_A_HANG: usize = 200;

/// A game whose last call the reference gets wrong.
struct FaultyGame {
    calls: Vec<Call>,
    cause: Stop,
}

impl AsRef<[Call]> for FaultyGame {
    fn as_ref(&self) -> &[Call] {
        &self.calls
    }
}

pub(super) fn is_hang(stop: &Stop) -> bool {
    matches!(stop, Stop::Fault(verdict, _) if verdict.is_slow())
}

impl Oracle {
    /// What it means that the reference met this trouble at a call after the earlier ones: either
    /// [`Stop::Unplayable`], or a fault, which then stands for the rest of the run.
    pub(super) fn settle(
        self: &Arc<Self>,
        trouble: Trouble,
        earlier: &[Call],
        call: &Call,
    ) -> Stop {
        let is_contradiction = matches!(trouble, Trouble::Contradiction(_));
        let what = if is_contradiction && self.rules.is_made_up(earlier, call) {
            "needs narrower types or another helper, since referee made up the values"
        } else {
            "is at fault"
        };
        let cause = match self.excuse(trouble, earlier, call) {
            Ok(why) => return Stop::Unplayable(why),
            Err(cause) => cause,
        };
        let mut game = FaultyGame { calls: [earlier, std::slice::from_ref(call)].concat(), cause };
        let is_its_own = matches!(game.cause, Stop::Fault(..) | Stop::BadInput(_));
        if is_its_own && self.memory().fault.is_none() {
            self.shrink(&mut game);
        }
        let skipped = game.calls.len().saturating_sub(CALLS_SHOWN);
        let gap = (skipped > 0).then(|| format!("({})", text::count(skipped, "call")));
        let shown = game.calls[skipped..]
            .iter()
            .map(|call| text::clip(&self.vocabulary.describe(call)).into());
        let parts: Vec<String> = gap.into_iter().chain(shown).collect();
        let mut fault =
            self.blame(game.cause.clone(), &format!("{what} in `{}`", parts.join("; ")));
        if let (Stop::Fault(Verdict::Timeout, _), Stop::BadInput(said)) = (game.cause, &mut fault) {
            *said += " If it is only slow, give the operation a longer `timeout`";
        }
        self.memory().fault.get_or_insert(fault).clone()
    }

    /// Why the call has no meaning, or else the fault.
    fn excuse(&self, trouble: Trouble, earlier: &[Call], call: &Call) -> Result<String, Stop> {
        let is_covered = self.rules.cover(call);
        match trouble {
            Trouble::Unspecified(why) => Ok(why),
            Trouble::WithValues(stop) | Trouble::Contradiction(stop) if !is_covered => {
                Ok(format!("an argument is out of range, and the reference has no answer: {stop}"))
            }
            Trouble::WithValues(stop) if self.rules.is_made_up(earlier, call) => {
                Ok(format!("the reference has no answer for these values: {stop}"))
            }
            other => Err(other.into_stop()),
        }
    }

    fn shrink(self: &Arc<Self>, game: &mut FaultyGame) {
        let (mut pair, mut tries) = (None, 0);
        let _ = drop_runs(game, |best, shorter| {
            if tries >= MAX_TRIES || !self.rules.keeps_form(&best.calls, shorter) {
                return Ok(false);
            }
            let found = self.first_fault(shorter, &mut pair);
            tries +=
                if found.as_ref().is_some_and(|it| is_hang(&it.cause)) { TRIES_A_HANG } else { 1 };
            let Some(found) = found else { return Ok(false) };
            if matches!(found.cause, Stop::Internal(_) | Stop::Interrupted) {
                return Err(found.cause);
            }
            *best = found;
            Ok(true)
        });
    }

    /// Plays a game afresh, up to the first call that shows a fault.
    fn first_fault(
        self: &Arc<Self>,
        calls: &[Call],
        pair: &mut Option<InstancePair>,
    ) -> Option<FaultyGame> {
        let mut history = Vec::<Arc<Turn>>::new();
        for (at, call) in calls.iter().enumerate() {
            if !history.last().map_or(call.is_new(), |turn| turn.state.is_some()) {
                return None;
            }
            match self.ask(&history, call, pair) {
                Ok(turn) => history.push(turn.into()),
                Err(trouble) => {
                    let cause = self.excuse(trouble, &calls[..at], call).err()?;
                    return Some(FaultyGame { calls: calls[..=at].into(), cause });
                }
            }
        }
        None
    }
}
