//! Generates whole games for `fuzz`, the same for every subject.

use std::sync::Arc;

use super::{Answer, Choices, Game};
use crate::model::{Call, Name, Stop};

/// What all the generated games of one run share.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Basis {
    pub seed: u64,
    /// The calls of written scenarios, from whose positions a game may go on.
    pub starts: Vec<Vec<Call>>,
    /// The operations besides `new` that the games may call. If there are none, they call all.
    pub operations: Vec<Name>,
}

/// Gives the game with this number, from 0. It starts with `new`.
pub(crate) type Generate =
    dyn Fn(usize, &mut Choices, &Basis) -> Result<Vec<Call>, Stop> + Send + Sync;

/// Gives variants of a game that are simpler in a way that dropping calls cannot reach.
pub(crate) type Simpler = dyn Fn(&[Call]) -> Vec<Vec<Call>> + Send + Sync;

/// Says whether the second game, which was made from the first, still has the form of a game.
pub(crate) type KeepsForm = dyn Fn(&[Call], &[Call]) -> bool + Send + Sync;

#[derive(Clone)]
pub(crate) struct Generator {
    /// How many games it takes to meet every known mistake.
    pub games: usize,
    pub generate: Arc<Generate>,
    pub simpler: Arc<Simpler>,
    pub keeps_form: Arc<KeepsForm>,
    /// What a call is about. Disagreements on calls of different topics are different faults.
    pub topic: fn(&Call) -> String,
}

impl Generator {
    pub fn new(games: usize, generate: Arc<Generate>) -> Self {
        Self {
            games,
            generate,
            simpler: Arc::new(|_| Vec::new()),
            keeps_form: Arc::new(|_, _| true),
            topic: |call| call.op.to_string(),
        }
    }

    /// A generator whose games `write` makes. Each game's number lets it take its themes in turn.
    pub(super) fn scripted<G: Game>(games: usize, write: fn(usize, &mut Script<'_, G>)) -> Self {
        let generate = move |number, choices: &mut Choices, _: &Basis| {
            let mut script = Script { game: G::default(), choices, calls: Vec::new() };
            write(number, &mut script);
            Ok(script.calls)
        };
        Self::new(games, Arc::new(generate))
    }
}

/// A game being written, with the rules playing along so that the writer can see the position.
pub(super) struct Script<'a, G> {
    pub game: G,
    pub choices: &'a mut Choices,
    calls: Vec<Call>,
}

impl<G: Game> Script<'_, G> {
    /// Adds a call, unless the rules give it no meaning here.
    pub fn call(&mut self, call: Call) -> Option<Answer> {
        let mut next = self.game.clone();
        let answer = next.play(&call, self.choices).ok()?;
        self.game = next;
        self.calls.push(call);
        Some(answer)
    }

    pub fn one_in(&mut self, times: usize) -> bool {
        self.choices.chance(times) == 0
    }

    /// A number from `low` to `high`, both included.
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        low + self.choices.chance((high - low + 1).max(1) as usize) as i64
    }

    /// A number in a range, which is one of its two ends more often than not.
    pub fn at_an_edge(&mut self, low: i64, high: i64) -> i64 {
        match self.choices.chance(3) {
            0 => low,
            1 => high,
            _ => self.between(low, high),
        }
    }

    pub fn pick<T: Clone>(&mut self, among: &[T]) -> Option<T> {
        among.get(self.choices.chance(among.len())).cloned()
    }
}
