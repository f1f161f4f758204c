//! A position of an instructor's game: the calls so far, and what the reference made of them.

use std::sync::Arc;

use serde_json::Value;

use super::answers::{InstancePair, Oracle, Turn};
use crate::games::{Answer, Choices, Position, Seen, Unplayable};
use crate::model::{Board, Call, Difference, Name, Side, State, Stop, text};

/// The most turns that are remembered, to bound memory. A forgotten one is asked again.
const MAX_REMEMBERED: usize = 50_000;

pub(super) struct OraclePosition {
    oracle: Arc<Oracle>,
    /// The turns since the latest `new`.
    history: Vec<Arc<Turn>>,
    /// The instances that have played them. They are kept, so that no call replays the game.
    pair: Option<InstancePair>,
    /// An operation that may have changed the game in a fair way other than the reference's. The
    /// reference can say nothing of the game after it.
    parted_at: Option<Name>,
}

impl OraclePosition {
    pub fn new(oracle: &Arc<Oracle>) -> Self {
        Self { oracle: Arc::clone(oracle), history: Vec::new(), pair: None, parted_at: None }
    }

    fn latest(&self) -> Result<&State, Stop> {
        if let Some(op) = &self.parted_at {
            return Err(Stop::Unplayable(format!(
                "`{op}` has several fair results here and changes the game, so nothing after it is certain"
            )));
        }
        let state = self.history.last().and_then(|turn| turn.state.as_ref());
        state.ok_or_else(|| Unplayable::before_new().into_stop())
    }

    /// What the rules say to a call here. [`Stop::Unplayable`] is for a call that they leave
    /// undefined. Any other stop is the reference's.
    fn ask(&mut self, call: &Call) -> Result<Arc<Turn>, Stop> {
        if !call.is_new() {
            self.latest()?;
        }
        let history = if call.is_new() { &[][..] } else { &self.history };
        let oracle = &self.oracle;
        oracle.require_reference()?;
        let key = (history.last().map(|turn| turn.id), call.clone());
        if let Some(turn) = oracle.memory().turns.get(&key) {
            return Ok(Arc::clone(turn));
        }
        let turn = oracle.ask(history, call, &mut self.pair).map_err(|trouble| {
            let earlier: Vec<_> = history.iter().map(|turn| turn.call.clone()).collect();
            oracle.settle(trouble, &earlier, call)
        })?;
        let turns = &mut oracle.memory().turns;
        if turns.len() == MAX_REMEMBERED {
            turns.clear();
        }
        Ok(Arc::clone(turns.entry(key).or_insert_with(|| Arc::new(turn))))
    }

    /// The reference's own result, if the turn changes the game and other results are fair too.
    fn own_way<'t>(&self, turn: &'t Turn) -> Option<&'t Value> {
        let Answer::ReturnsAny(all) = turn.answer.split().0 else { return None };
        let is_move = self.oracle.rules.is_move(&turn.call.op);
        all.first().filter(|_| is_move || self.latest().ok() != turn.state.as_ref())
    }

    fn take(&mut self, turn: Arc<Turn>, has_parted: bool) {
        if turn.call.is_new() {
            self.history.clear();
        }
        self.parted_at = has_parted.then(|| turn.call.op.clone());
        self.history.push(turn);
    }

    fn wrong_printing(&self, turn: &Turn, seen: &Seen<'_>) -> Option<Difference> {
        self.oracle
            .rules
            .of(&turn.call.op)
            .filter(|rule| rule.prints && !turn.answer.is_refusal())?;
        let [want, got] = [turn.answer.split().1, seen.reply.printed.as_deref()]
            .map(|printed| text::as_seen(printed.unwrap_or_default()));
        let message = match (want.is_empty(), got.is_empty()) {
            (true, _) => "printed text, where it should print nothing",
            (_, true) => "printed nothing",
            _ => "printed other text",
        };
        (want != got).then(|| Difference::in_printing(message, &want, &got))
    }
}

impl Drop for OraclePosition {
    fn drop(&mut self) {
        if self.pair.is_some() {
            self.oracle.give_back(self.pair.take());
        }
    }
}

impl Position for OraclePosition {
    fn play(&mut self, call: &Call, choices: &mut Choices) -> Result<Answer, Stop> {
        let turn = self.ask(call)?;
        let has_parted = self.own_way(&turn).is_some() && choices.free(2) == 1;
        self.take(Arc::clone(&turn), has_parted);
        Ok(turn.answer.clone())
    }

    fn state(&self) -> Result<State, Stop> {
        self.latest().cloned()
    }

    fn picture(&self) -> Option<Board> {
        let mut values = self.oracle.vocabulary.values_in(self.latest().ok()?);
        values.find_map(|(field, value)| (field.draw)(value))
    }

    fn fork(&self) -> Box<dyn Position> {
        let (oracle, history) = (Arc::clone(&self.oracle), self.history.clone());
        Box::new(Self { oracle, history, pair: None, parted_at: self.parted_at.clone() })
    }

    fn admits(&self, call: &Call) -> bool {
        call.is_new() || self.latest().is_ok()
    }

    /// Judges the reply and every field, since the state may be all that shows what a move did.
    fn judge(&mut self, call: &Call, seen: &Seen<'_>) -> Result<Vec<Difference>, Stop> {
        let (turn, returns) = (self.ask(call), seen.vocabulary.returns(call));
        if matches!(turn, Err(Stop::Unplayable(_))) && self.oracle.origin.has_open_points {
            self.parted_at.get_or_insert(call.op.clone());
        }
        let turn = turn?;
        let wanted = turn.answer.clone().into_wanted(returns);
        if !wanted.is_met_by(seen.reply, returns) {
            let expected = Side::wanted(&wanted, returns);
            return Ok(vec![Difference::in_reply(expected, returns, seen.reply)]);
        }
        let is_own = |own| seen.reply.answer.as_ref().is_ok_and(|got| returns.matches(own, got));
        if !self.own_way(&turn).is_none_or(is_own) {
            self.take(turn, true);
            return Ok(Vec::new());
        }
        let state = turn.state.iter().filter(|_| !turn.is_in_setup);
        let expected = state.flat_map(|state| seen.vocabulary.values_in(state));
        let expected = expected.filter(|(field, _)| {
            self.judges_missing_fields() || seen.state.contains_key(&*field.name)
        });
        let mut differences = Vec::from_iter(self.wrong_printing(&turn, seen));
        differences.extend(Difference::in_state(expected, seen.state));
        if differences.is_empty() {
            self.take(turn, false);
        }
        Ok(differences)
    }

    /// A screen does not show every field.
    fn judges_missing_fields(&self) -> bool {
        self.oracle.vocabulary.console.is_none()
    }

    fn require_rules(&self) -> Result<(), Stop> {
        self.oracle.require_reference()
    }
}
