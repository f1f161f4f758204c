//! A position of an instructor's game: the calls so far, and what the reference made of them.

use std::sync::Arc;

use super::answers::{Oracle, Turn, Twins};
use crate::games::{Answer, Choices, Position, Seen, Unplayable, judge};
use crate::model::{Board, Call, Difference, Field, State, Stop};

pub(super) struct Follower {
    oracle: Arc<Oracle>,
    /// Since the latest `new`.
    history: Vec<Arc<Turn>>,
    /// Kept from call to call, so that a game is not replayed for each.
    twins: Option<Twins>,
}

impl Follower {
    pub fn new(oracle: &Arc<Oracle>) -> Self {
        Self { oracle: Arc::clone(oracle), history: Vec::new(), twins: None }
    }

    fn latest(&self) -> Option<&State> {
        self.history.last()?.state.as_ref()
    }

    fn ask(&mut self, call: &Call) -> Result<Arc<Turn>, Stop> {
        if !self.admits(call) {
            return Err(Stop::Unplayable(Unplayable::before_new().0));
        }
        let history = if call.is_new() { &[][..] } else { &self.history };
        self.oracle.ask(history, call, &mut self.twins)
    }

    fn take(&mut self, turn: Arc<Turn>) {
        if turn.call.is_new() {
            self.history.clear();
        }
        self.history.push(turn);
    }

    pub fn follow(&mut self, call: &Call) -> Result<Answer, Stop> {
        let turn = self.ask(call)?;
        self.take(Arc::clone(&turn));
        Ok(turn.answer.clone())
    }
}

impl Drop for Follower {
    fn drop(&mut self) {
        self.twins.take().into_iter().for_each(|twins| self.oracle.give_back(twins));
    }
}

impl Position for Follower {
    fn play(&mut self, call: &Call, _: &mut Choices) -> Result<Answer, Unplayable> {
        self.follow(call).map_err(|stop| Unplayable(stop.to_string()))
    }

    fn state(&self) -> Result<State, Unplayable> {
        self.latest().cloned().ok_or_else(Unplayable::before_new)
    }

    fn picture(&self) -> Option<Board> {
        let state = self.latest()?;
        let draw = |field: &Arc<Field>| (field.draw)(state.get(&*field.name)?);
        self.oracle.vocabulary().fields.iter().find_map(draw)
    }

    fn fork(&self) -> Box<dyn Position> {
        Box::new(Self {
            oracle: Arc::clone(&self.oracle),
            history: self.history.clone(),
            twins: None,
        })
    }

    fn admits(&self, call: &Call) -> bool {
        call.is_new() || self.latest().is_some()
    }

    /// Blames nobody where the reference has no answer. `Engine::vouch` tells of that.
    fn judge(&mut self, call: &Call, seen: &Seen<'_>) -> Result<(), Vec<Difference>> {
        let Ok(turn) = self.ask(call) else { return Ok(()) };
        let returns = seen.vocabulary.returns(call);
        if !seen.is(&turn.answer, returns) {
            let expected = judge::describe(&turn.answer, returns);
            return Err(vec![Difference::in_reply(&expected, returns, seen.reply)]);
        }
        // A missing field counts: the state may be all that shows what a move did.
        let compare = |field: &Arc<Field>| {
            let expected = turn.state.as_ref()?.get(&*field.name)?;
            Difference::in_field(field, expected, seen.state.get(&*field.name))
        };
        let differences: Vec<_> = seen.vocabulary.fields.iter().filter_map(compare).collect();
        if !differences.is_empty() {
            return Err(differences);
        }
        self.take(turn);
        Ok(())
    }
}
