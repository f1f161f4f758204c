//! Follows a replay with the game's rules, to find the first call that left them.
//!
//! It explains a failure, and decides one only in a scenario that is `judged`. A state field that
//! goes wrong and later comes right again, such as a counter's first value, explains nothing.

use std::collections::VecDeque;

use super::cursor::Location;
use super::halt::{Halt, Site};
use crate::games::{Position, Seen};
use crate::model::{Board, Call, Difference, Frames, Still, Stop};
use crate::spec::{Scenario, Step};

/// How many of the latest positions are kept. They are drawn only after a failure.
const MAX_TRAIL_LEN: usize = 256;

/// A call with its number, and the position after it.
type Moment = (usize, Call, Box<dyn Position>);

pub(super) struct Watcher<'a> {
    scenario: &'a Scenario,
    /// The game as the rules have it.
    pub position: Box<dyn Position>,
    /// The first call that left the rules.
    pub departure: Option<Departure>,
    /// How many calls it has been shown.
    calls: usize,
    /// The rules cannot go on from what the subject did.
    is_lost: bool,
    /// Each call that kept to the rules, with its number and the position that it left, if a person
    /// may come to see them.
    trail: Option<VecDeque<Moment>>,
    /// The call from which on nothing is followed.
    end: Option<Location>,
}

pub(super) struct Departure {
    pub halt: Halt,
    /// Which call it is, from 1.
    number: usize,
    /// The game just before it.
    picture: Option<Board>,
}

impl<'a> Watcher<'a> {
    pub fn new(scenario: &'a Scenario, end: Option<Location>) -> Self {
        let position = scenario.game.start();
        let (departure, calls, is_lost) = Default::default();
        Self { scenario, position, departure, calls, is_lost, trail: Some(VecDeque::new()), end }
    }

    /// The same, but a failure gets no frames, which cost more to draw than the game does to play.
    pub fn without_frames(scenario: &'a Scenario) -> Self {
        Self { trail: None, ..Self::new(scenario, None) }
    }

    /// Whether it is to be shown this call.
    pub fn follows(&self, at: Location) -> bool {
        !self.is_lost && self.end.is_none_or(|end| at < end)
    }

    /// Judges a call by its reply and the state after it. Fails if the reference is broken.
    pub fn watch(&mut self, at: Location, call: &Call, seen: &Seen<'_>) -> Result<(), Stop> {
        if !self.scenario.game.has_rules() && !self.scenario.judged {
            return Ok(());
        }
        self.calls += 1;
        match self.position.judge(call, seen) {
            Ok(differences) if !differences.is_empty() => {
                return self.depart(at, call, seen, differences);
            }
            Ok(_) => self.departure = None,
            // Where the rules say nothing, no answer leaves them.
            Err(Stop::Unplayable(_)) => self.is_lost = self.departure.is_some(),
            Err(fault) => return Err(fault),
        }
        if let Some(trail) = self.trail.as_mut().filter(|_| !self.is_lost) {
            if trail.len() == MAX_TRAIL_LEN {
                trail.pop_front();
            }
            trail.push_back((self.calls, call.clone(), self.position.fork()));
        }
        Ok(())
    }

    /// Notes a call that left the rules. If only state fields are wrong, it goes on without those.
    fn depart(
        &mut self,
        at: Location,
        call: &Call,
        seen: &Seen<'_>,
        differences: Vec<Difference>,
    ) -> Result<(), Stop> {
        let fields: Option<Vec<String>> = differences.iter().map(|it| it.field.clone()).collect();
        if self.departure.is_none() {
            let site = Site { scenario: self.scenario, at, call: seen.vocabulary.describe(call) };
            let (halt, picture) = (site.mismatch(differences), self.position.picture());
            self.departure = Some(Departure { halt, number: self.calls, picture });
        }
        self.is_lost = true;
        if let Some(fields) = fields.filter(|_| !self.scenario.judged) {
            let mut state = seen.state.clone();
            state.retain(|field, _| !fields.contains(field));
            match self.position.judge(call, &Seen { state: &state, ..*seen }) {
                Ok(others) => self.is_lost = !others.is_empty(),
                Err(Stop::Unplayable(_)) => {}
                Err(fault) => return Err(fault),
            }
        }
        Ok(())
    }

    pub fn stills(&self) -> Vec<Still> {
        let stills = self.trail.iter().flatten().filter_map(|(number, call, position)| {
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
        let before = self.departure.as_ref().map(|departure| departure.picture.clone());
        failure.board = given.or_else(|| before.unwrap_or_else(|| self.position.picture()));
        failure.frames = Frames::of(self.stills());
        if let Some(Departure { halt, number, .. }) = self.departure.filter(|it| it.halt.at < *at) {
            (failure.departure, failure.played.until_departure) =
                (Some(halt.failure.finding), number);
        }
    }
}
