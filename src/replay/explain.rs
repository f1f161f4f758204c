//! Follows a replay with the game's engine, to find the first call that left the rules.
//!
//! It explains a failure, and decides one only in a scenario that is `judged`.

use serde_json::Value;

use super::play::{Halt, Place};
use crate::games::{Engine, Position, Seen};
use crate::model::{Call, Difference, Failure, Reply, State, Stop};
use crate::spec::Scenario;
use crate::subject::Subject;

pub(super) struct Watcher {
    game: &'static Engine,
    position: Box<dyn Position>,
    departure: Option<(Place, String, Vec<Difference>)>,
}

impl Watcher {
    pub fn new(game: &'static Engine) -> Self {
        Self { game, position: game.start(), departure: None }
    }

    pub fn watch(
        &mut self,
        at: Place,
        call: &Call,
        reply: &Reply,
        subject: &mut dyn Subject,
    ) -> Result<(), Stop> {
        if self.departure.is_some() {
            return Ok(());
        }
        let there_is_no_game = call.is_new() && reply.answer.is_err();
        let state = if there_is_no_game { None } else { subject.call(&Call::state())?.answer.ok() };
        let state = match state {
            Some(Value::Object(state)) => state,
            _ => State::new(),
        };
        let seen = Seen { vocabulary: &self.game.vocabulary, reply, state: &state };
        if let Err(differences) = self.position.judge(call, &seen) {
            self.departure = Some((at, call.described(), differences));
        }
        Ok(())
    }

    pub fn admits(&self, call: &Call) -> bool {
        self.position.admits(call)
    }

    /// How the rules were left, once they have been.
    pub fn breach(&self) -> Option<Vec<Difference>> {
        self.departure.as_ref().map(|(.., differences)| differences.clone())
    }

    pub fn explain(self, scenario: &Scenario, halt: &Halt, failure: &mut Failure) {
        failure.board = self.position.picture();
        failure.departure = self
            .departure
            .filter(|(at, ..)| *at < halt.at)
            .map(|(at, call, differences)| at.finding(scenario, &call, differences));
    }
}
