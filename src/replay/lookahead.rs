//! Works out the calls that `play` is sure to make next, unless the scenario ends first.
//!
//! They can be sent ahead in one piece, which spares a round trip for each. The list stops where
//! the next call depends on a reply, so a subject never gets a call that is out of its turn.

use super::cursor::Cursor;
use crate::model::{Call, STATE, Wanted};
use crate::spec::{Action, Expected};

/// The most calls in one piece. It bounds the work that is wasted after a failure.
const MAX_CALLS: usize = 512;

pub(super) struct Lookahead {
    /// Whether `state` follows every call.
    pub always_looks: bool,
    /// Whether the state has been asked for since the latest call.
    pub has_state: bool,
    pub calls: Vec<Call>,
}

impl Lookahead {
    /// Drives a cursor from the start of a step with the expected replies, and collects the calls.
    /// It gives `None` where nothing more is sure.
    pub fn follow(&mut self, mut cursor: Cursor<'_>) -> Option<()> {
        let mut knows_the_turn = true;
        loop {
            let step = cursor.step()?;
            if !knows_the_turn && matches!(step.action, Action::Moves(_)) {
                return None;
            }
            let ends_well = agreed(&step.fair, |one| {
                (one.answer != Wanted::Anything).then_some(!one.answer.is_error())
            });
            while let Some(call) = cursor.next_call().ok()? {
                let is_accepted = if cursor.is_in_last_move() { ends_well } else { Some(true) };
                // A refusal cuts a move short, and any of its calls may be the one refused.
                let may_be_cut = is_accepted != Some(true) && !cursor.is_last_of_move();
                let is_accepted = if may_be_cut { None } else { is_accepted };
                knows_the_turn &= is_accepted.is_some();
                cursor.record(&call, is_accepted == Some(true));
                let there_is_a_game = if call.is_new() { is_accepted } else { Some(true) };
                self.push(call.into_owned());
                if self.always_looks && there_is_a_game? {
                    self.push(Call::state());
                }
                if may_be_cut || self.calls.len() >= MAX_CALLS {
                    return None;
                }
            }
            if !self.has_state && agreed(&step.fair, |one| Some(!one.state.is_empty()))? {
                self.push(Call::state());
            }
            cursor.end_step();
        }
    }

    fn push(&mut self, call: Call) {
        self.has_state = call.op == STATE;
        self.calls.push(call);
    }
}

/// The answer to a question, if all the fair outcomes of a step give the same one.
fn agreed(fair: &[Expected], question: impl Fn(&Expected) -> Option<bool>) -> Option<bool> {
    let first = question(fair.first()?)?;
    fair.iter().all(|one| question(one) == Some(first)).then_some(first)
}
