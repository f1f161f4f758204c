//! The one walk over a scenario's calls.
//!
//! Which call comes next depends on which were accepted: a refusal cuts a move short, and a
//! shorthand may count turns. So whoever drives a cursor tells it how each call went.

use std::borrow::Cow;
use std::vec;

use serde_json::Value;

use crate::model::{Call, Stop, Tally, Wanted};
use crate::spec::{Action, Scenario, Step};

/// Which call of a scenario is meant. Earlier ones sort first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Location {
    /// The index of the step, or the number of steps once all are over.
    pub step: usize,
    /// How many of the step's moves have been begun.
    pub moves: usize,
    /// The index of the call within its move.
    pub call: usize,
}

/// What a call has brought to an end.
#[derive(Debug, PartialEq)]
pub(crate) enum Reached {
    MiddleOfMove,
    /// A move that is not the step's last. This answer shows that the game goes on.
    EndOfMove(Wanted),
    EndOfStep,
}

#[derive(Clone)]
pub(crate) struct Cursor<'a> {
    scenario: &'a Scenario,
    /// The latest call that was given.
    pub at: Location,
    has_begun_step: bool,
    rest_of_move: vec::IntoIter<Call>,
    /// What the move returns while the game goes on, if that can be told.
    running: Option<Value>,
    tally: Tally,
}

impl<'a> Cursor<'a> {
    pub fn new(scenario: &'a Scenario) -> Self {
        let (at, has_begun_step, rest_of_move, running, tally) = Default::default();
        Self { scenario, at, has_begun_step, rest_of_move, running, tally }
    }

    /// The step that it is in, until all are over.
    pub fn step(&self) -> Option<&'a Step> {
        self.scenario.step(self.at.step)
    }

    /// Goes to the start of the next step, once this one has given all its calls.
    pub fn end_step(&mut self) {
        self.at = Location { step: self.at.step + 1, ..Location::default() };
        self.has_begun_step = false;
    }

    /// The step's next call, if it has one. Fails for a move that has no meaning at this turn.
    pub fn next_call(&mut self) -> Result<Option<Cow<'a, Call>>, Stop> {
        let has_begun = std::mem::replace(&mut self.has_begun_step, true);
        if let Some(call) = self.step().and_then(Step::call) {
            return Ok((!has_begun).then_some(Cow::Borrowed(call)));
        }
        if !self.is_last_of_move() {
            self.at.call += 1;
        } else if let Some(word) = self.moves().get(self.at.moves) {
            self.at = Location { moves: self.at.moves + 1, call: 0, ..self.at };
            let expand = &self.scenario.game.vocabulary.shorthand.expand;
            let played = expand(word, &self.tally).map_err(Stop::Unplayable)?;
            (self.rest_of_move, self.running) = (played.calls.into_iter(), played.running);
        }
        Ok(self.rest_of_move.next().map(Cow::Owned))
    }

    /// Takes note of how the latest call went.
    pub fn record(&mut self, call: &Call, is_accepted: bool) -> Reached {
        if is_accepted {
            self.tally.record(call);
        } else if !self.is_last_of_move() {
            (self.rest_of_move, self.running) = Default::default();
        }
        if !self.is_last_of_move() {
            Reached::MiddleOfMove
        } else if self.is_in_last_move() {
            Reached::EndOfStep
        } else {
            Reached::EndOfMove(self.running.take().map_or(Wanted::Success, Wanted::Returns))
        }
    }

    /// Whether the latest call is the last of its move. A `do` counts as a move of one call.
    pub fn is_last_of_move(&self) -> bool {
        self.rest_of_move.len() == 0
    }

    /// Whether the latest call is part of the step's last move.
    pub fn is_in_last_move(&self) -> bool {
        self.at.moves == self.moves().len()
    }

    /// The word of the latest move.
    pub fn word(&self) -> &'a str {
        self.moves()[..self.at.moves].last().map_or("", String::as_str)
    }

    fn moves(&self) -> &'a [String] {
        match self.step() {
            Some(Step { action: Action::Moves(words), .. }) => words,
            _ => &[],
        }
    }
}
