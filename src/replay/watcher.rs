//! Follows a replay with the game's rules, to find the first call that left them.
//!
//! It explains a failure, and decides one only in a scenario that is `judged`.

use std::collections::VecDeque;

use super::cursor::Location;
use super::halt::{Halt, Site};
use crate::games::{Position, Seen};
use crate::model::{Call, Frames, Still, Stop};
use crate::spec::{Scenario, Step};

/// How many of the latest positions are kept. They are drawn only after a failure.
const MAX_TRAIL_LEN: usize = 256;

pub(super) struct Watcher<'a> {
    scenario: &'a Scenario,
    /// The game as the rules have it.
    pub position: Box<dyn Position>,
    /// The first call that left the rules.
    pub departure: Option<Halt>,
    /// Each call that kept to the rules, with its number and the position that it left.
    trail: VecDeque<(usize, Call, Box<dyn Position>)>,
    /// The call from which on nothing is followed.
    end: Option<Location>,
}

impl<'a> Watcher<'a> {
    pub fn new(scenario: &'a Scenario, end: Option<Location>) -> Self {
        let position = scenario.game.start();
        Self { scenario, position, departure: None, trail: VecDeque::new(), end }
    }

    /// Whether it is to be shown this call.
    pub fn follows(&self, at: Location) -> bool {
        self.departure.is_none() && self.end.is_none_or(|end| at < end)
    }

    /// Judges a call by its reply and the state after it. Fails if the reference is broken.
    pub fn watch(&mut self, at: Location, call: &Call, seen: &Seen<'_>) -> Result<(), Stop> {
        if !self.scenario.game.has_rules() && !self.scenario.judged {
            return Ok(());
        }
        match self.position.judge(call, seen) {
            Ok(differences) if !differences.is_empty() => {
                let site =
                    Site { scenario: self.scenario, at, call: seen.vocabulary.describe(call) };
                self.departure = Some(site.mismatch(differences));
                return Ok(());
            }
            // Where the rules say nothing, no answer leaves them.
            Ok(_) | Err(Stop::Unplayable(_)) => {}
            Err(fault) => return Err(fault),
        }
        let number = self.trail.back().map_or(1, |(number, ..)| number + 1);
        if self.trail.len() == MAX_TRAIL_LEN {
            self.trail.pop_front();
        }
        self.trail.push_back((number, call.clone(), self.position.fork()));
        Ok(())
    }

    pub fn stills(&self) -> Vec<Still> {
        let stills = self.trail.iter().filter_map(|(number, call, position)| {
            Some(Still {
                number: *number,
                call: self.scenario.game.vocabulary.describe(call),
                board: position.picture()?,
            })
        });
        stills.collect()
    }

    /// Adds the boards, and any earlier call that left the rules, to a failure.
    pub fn explain(self, Halt { at, failure, .. }: &mut Halt) {
        // A call that is given a board is about that one, whatever the position is.
        let call = self.scenario.step(at.step).and_then(Step::call);
        let given = call.and_then(|call| self.scenario.game.vocabulary.picture_in(call));
        failure.board = given.or_else(|| self.position.picture());
        failure.frames = Frames::of(self.stills());
        failure.departure = self.departure.filter(|it| it.at < *at).map(|it| it.failure.finding);
    }
}
