//! Follows a replay with the game's engine, to find the first call that left the rules.
//!
//! It explains a failure, and decides one only in a scenario that is `judged`.

use std::collections::VecDeque;
use std::sync::Arc;

use super::play::{Halt, Pace, Place, play};
use crate::games::{Choices, Engine, Position, Seen};
use crate::model::{Call, Difference, Failure, Frames, Reply, State, Still};
use crate::spec::Scenario;
use crate::subject::Reference;

/// The latest calls whose positions are kept. They are drawn only after a failure.
const MAX_TRAIL_LEN: usize = 256;
/// A board that this many seeds all lead to is taken to owe nothing to chance.
const SEEDS_COMPARED: u64 = 8;

pub(super) struct Watcher {
    game: Arc<Engine>,
    position: Box<dyn Position>,
    departure: Option<(Place, String, Vec<Difference>)>,
    /// Each call that kept to the rules, with its number and the position that it left.
    trail: VecDeque<(usize, Call, Box<dyn Position>)>,
    /// From this call on, nothing is followed.
    end: Option<Place>,
}

impl Watcher {
    pub fn new(game: &Arc<Engine>) -> Self {
        Self {
            game: Arc::clone(game),
            position: game.start(),
            departure: None,
            trail: VecDeque::new(),
            end: None,
        }
    }

    /// Whether it is to be shown this call.
    pub fn follows(&self, at: Place) -> bool {
        self.departure.is_none() && self.end.is_none_or(|end| at < end)
    }

    /// `state` is the subject's after the call, and empty if it showed none.
    pub fn watch(&mut self, at: Place, call: &Call, reply: &Reply, state: &State) {
        let seen = Seen { vocabulary: &self.game.vocabulary, reply, state };
        if let Err(differences) = self.position.judge(call, &seen) {
            self.departure = Some((at, call.described(), differences));
            return;
        }
        let number = self.trail.back().map_or(1, |(number, ..)| number + 1);
        if self.trail.len() == MAX_TRAIL_LEN {
            self.trail.pop_front();
        }
        self.trail.push_back((number, call.clone(), self.position.fork()));
    }

    fn stills(&self) -> Vec<Still> {
        let stills = self.trail.iter().filter_map(|(number, call, position)| {
            Some(Still { number: *number, call: call.described(), board: position.picture()? })
        });
        stills.collect()
    }

    /// The state as the rules have it. It is empty before any game.
    pub fn state(&self) -> State {
        self.position.state().unwrap_or_default()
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
        failure.frames = Frames::of(self.stills());
        failure.departure = self
            .departure
            .filter(|(at, ..)| *at < halt.at)
            .map(|(at, call, differences)| at.finding(scenario, &call, differences));
    }
}

/// The boards before a call, for a failure that was not watched, such as a hang that is not worth
/// a second wait. Any in which chance has a part are left out: the subject's would have differed.
pub(super) fn frames_before(scenario: &Scenario, end: Place) -> Frames {
    let with_seed = |seed| {
        let mut watcher = Watcher { end: Some(end), ..Watcher::new(&scenario.game) };
        let mut reference = Reference::new(&scenario.game, Choices::reference(seed));
        let _ = play(scenario, &mut reference, Some(&mut watcher), Pace::LockStep);
        watcher.stills()
    };
    let mut stills = with_seed(0);
    // No seed reaches an instructor's solution.
    let seeds = if scenario.game.origin.is_some() { 1 } else { SEEDS_COMPARED };
    for other in (1..seeds).map(with_seed) {
        stills.retain(|still| other.contains(still));
    }
    Frames::of(stills)
}
