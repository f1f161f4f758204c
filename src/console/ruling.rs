//! The engine, which plays along with a console game.

use super::dialect::Dialect;
use super::spelling::lacks;
use crate::games::{Answer, Choices, Position, Seen};
use crate::model::{Call, Reply, State, Stop};

/// What the rules make of a game up to some call.
pub(super) struct Ruling {
    position: Box<dyn Position>,
    pub state: State,
    /// Whether that call was legal.
    pub is_legal: bool,
}

impl Ruling {
    pub fn new(dialect: &Dialect) -> Result<Self, Stop> {
        Self::after(dialect.game.start(), &dialect.game.vocabulary.opening(), dialect)
    }

    pub fn on(&self, call: &Call, dialect: &Dialect) -> Result<Self, Stop> {
        Self::after(self.position.fork(), call, dialect)
    }

    fn after(
        mut position: Box<dyn Position>,
        call: &Call,
        dialect: &Dialect,
    ) -> Result<Self, Stop> {
        let answer = position.play(call, &mut Choices::reference(0))?;
        if answer == Answer::refusing([dialect.console.out_of_turn]) {
            return Err(lacks(&format!("no way to type `{call}` at another question")));
        }
        let state = position.state()?;
        Ok(Self { position, state, is_legal: matches!(answer, Answer::Returns(_)) })
    }

    /// Follows a program that accepted a call which the reference refuses. The rules may leave it
    /// that choice. If they do not, the scenario will say so.
    pub fn follow(&mut self, call: &Call, reply: &Reply, dialect: &Dialect) -> Result<(), Stop> {
        let vocabulary = &dialect.game.vocabulary;
        match self.position.judge(call, &Seen { vocabulary, reply, state: &State::new() }) {
            Ok(_) | Err(Stop::Unplayable(_)) => {}
            Err(broken) => return Err(broken),
        }
        self.state = self.position.state()?;
        Ok(())
    }

    pub fn word(&self, field: &str) -> Option<&str> {
        self.state.get(field)?.as_str()
    }
}
