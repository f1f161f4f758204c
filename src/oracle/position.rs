//! A position of an instructor's game: the calls so far, and what the reference made of them.

use std::sync::Arc;

use super::answers::{InstancePair, Oracle, Turn};
use crate::games::{Answer, Choices, Position, Seen, Unplayable};
use crate::model::{Board, Call, Difference, Side, State, Stop};

pub(super) struct OraclePosition {
    oracle: Arc<Oracle>,
    /// The turns since the latest `new`.
    history: Vec<Arc<Turn>>,
    /// The instances that have played them. They are kept, so that no call replays the game.
    pair: Option<InstancePair>,
}

impl OraclePosition {
    pub fn new(oracle: &Arc<Oracle>) -> Self {
        Self { oracle: Arc::clone(oracle), history: Vec::new(), pair: None }
    }

    fn latest(&self) -> Option<&State> {
        self.history.last()?.state.as_ref()
    }

    fn ask(&mut self, call: &Call) -> Result<Arc<Turn>, Stop> {
        if !self.admits(call) {
            return Err(Unplayable::before_new().into_stop());
        }
        let history = if call.is_new() { &[][..] } else { &self.history };
        self.oracle.ask(history, call, &mut self.pair)
    }

    fn take(&mut self, turn: Arc<Turn>) {
        if turn.call.is_new() {
            self.history.clear();
        }
        self.history.push(turn);
    }
}

impl Drop for OraclePosition {
    fn drop(&mut self) {
        if let Some(pair) = self.pair.take() {
            self.oracle.give_back(pair);
        }
    }
}

impl Position for OraclePosition {
    fn play(&mut self, call: &Call, _: &mut Choices) -> Result<Answer, Stop> {
        let turn = self.ask(call)?;
        self.take(Arc::clone(&turn));
        Ok(turn.answer.clone())
    }

    fn state(&self) -> Result<State, Stop> {
        self.latest().cloned().ok_or_else(|| Unplayable::before_new().into_stop())
    }

    fn picture(&self) -> Option<Board> {
        let mut values = self.oracle.vocabulary.values_in(self.latest()?);
        values.find_map(|(field, value)| (field.draw)(value))
    }

    fn fork(&self) -> Box<dyn Position> {
        Box::new(Self {
            oracle: Arc::clone(&self.oracle),
            history: self.history.clone(),
            pair: None,
        })
    }

    fn admits(&self, call: &Call) -> bool {
        call.is_new() || self.latest().is_some()
    }

    /// A missing field is wrong here, since the state may be all that shows what a move did.
    fn judge(&mut self, call: &Call, seen: &Seen<'_>) -> Result<Vec<Difference>, Stop> {
        let (turn, returns) = (self.ask(call)?, seen.vocabulary.returns(call));
        let wanted = turn.answer.clone().into_wanted(returns);
        if !wanted.is_met_by(seen.reply, returns) {
            return Ok(vec![Difference::in_reply(
                Side::wanted(&wanted, returns),
                returns,
                seen.reply,
            )]);
        }
        let expected = turn.state.iter().flat_map(|state| seen.vocabulary.values_in(state));
        let differences = Difference::in_state(expected, seen.state);
        if differences.is_empty() {
            self.take(turn);
        }
        Ok(differences)
    }

    fn require_rules(&self) -> Result<(), Stop> {
        self.oracle.require_reference()
    }
}
