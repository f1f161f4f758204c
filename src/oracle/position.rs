//! A position of an instructor's game: the calls so far, and what the reference made of them.

use std::sync::Arc;

use super::answers::{InstancePair, Oracle, Turn};
use crate::games::{Answer, Choices, Position, Seen, Unplayable};
use crate::model::{Board, Call, Difference, Side, State, Stop};

/// The most turns that are remembered, to bound memory. A forgotten one is asked again.
const MAX_REMEMBERED: usize = 50_000;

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

    /// What the rules say to a call here. [`Stop::Unplayable`] is for a call that they leave
    /// undefined. Any other stop is the reference's.
    fn ask(&mut self, call: &Call) -> Result<Arc<Turn>, Stop> {
        if !self.admits(call) {
            return Err(Unplayable::before_new().into_stop());
        }
        let history = if call.is_new() { &[][..] } else { &self.history };
        let oracle = &self.oracle;
        oracle.require_reference()?;
        let key = (history.last().map(|turn| turn.id), call.clone());
        if let Some(turn) = oracle.memory().turns.get(&key) {
            return Ok(Arc::clone(turn));
        }
        let borrowed = self.pair.take().map_or_else(|| oracle.borrow(), Ok);
        match borrowed.and_then(|pair| oracle.ask_both(history, call, self.pair.insert(pair))) {
            Ok(turn) => {
                let turns = &mut oracle.memory().turns;
                if turns.len() == MAX_REMEMBERED {
                    turns.clear();
                }
                Ok(Arc::clone(turns.entry(key).or_insert_with(|| Arc::new(turn))))
            }
            Err(undefined @ Stop::Unplayable(_)) => Err(undefined),
            Err(stop) => {
                self.pair = None;
                let earlier: Vec<_> = history.iter().map(|turn| turn.call.clone()).collect();
                Err(oracle.record_fault(stop, &earlier, call))
            }
        }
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
        let (oracle, history) = (Arc::clone(&self.oracle), self.history.clone());
        Box::new(Self { oracle, history, pair: None })
    }

    fn admits(&self, call: &Call) -> bool {
        call.is_new() || self.latest().is_some()
    }

    /// Judges the reply and every field, since the state may be all that shows what a move did.
    fn judge(&mut self, call: &Call, seen: &Seen<'_>) -> Result<Vec<Difference>, Stop> {
        let (turn, returns) = (self.ask(call)?, seen.vocabulary.returns(call));
        let wanted = turn.answer.clone().into_wanted(returns);
        if !wanted.is_met_by(seen.reply, returns) {
            let expected = Side::wanted(&wanted, returns);
            return Ok(vec![Difference::in_reply(expected, returns, seen.reply)]);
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
