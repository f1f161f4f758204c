//! Asks the rules whether a shorter game could show the same fault, before any program plays it.
//!
//! A missed draw needs a draw, and a missing error needs a call that is to be refused. Most ways to
//! shorten a game lose that.

use serde_json::Value;

use crate::games::{Answer, Choices, Engine};
use crate::model::{Call, Stop, Type, Way};

/// What the rules give for a game's last call, as far as it bears on one way of going wrong.
#[derive(Debug, PartialEq)]
pub(super) enum Due {
    /// `run` would not accept the calls as a scenario.
    Unplayable,
    /// Chance has a part in it, or nothing that the rules give tells whether the fault can show.
    Unknown,
    Known(Value),
}

impl Due {
    pub fn of(game: &Engine, calls: &[Call], way: &Way) -> Result<Self, Stop> {
        let (mut position, mut choices) = (game.start(), Choices::listed());
        let (mut has_game, mut last) = (false, None);
        for call in calls {
            if !has_game && !call.is_new() {
                return Ok(Self::Unplayable);
            }
            let answer = match position.play(call, &mut choices) {
                Err(Stop::Unplayable(_)) => return Ok(Self::Unplayable),
                answer => answer?,
            };
            has_game = !(answer.is_refusal() && call.is_new());
            last = Some(answer);
        }
        let Some(answer) = last else { return Ok(Self::Unplayable) };
        // A number or a board changes with every call that is left out, and is still wrong.
        let has_few_values = |name: &str| {
            let field = game.vocabulary.field(name);
            field.is_some_and(|it| matches!(it.of.core(), Type::Bool | Type::Choice(_)))
        };
        let known = match (way, answer.split().0) {
            _ if choices.has_drawn() => None,
            (Way::Unrefused, answer) => Some(answer.is_refusal().into()),
            (Way::Returns(_), Answer::Returns(value @ Value::Bool(_))) => Some(value.clone()),
            (Way::State(name), _) if has_few_values(name) => {
                position.state().ok().and_then(|mut state| state.remove(name))
            }
            _ => None,
        };
        Ok(known.map_or(Self::Unknown, Self::Known))
    }

    /// Whether a game with this may go wrong as one with `original` does.
    pub fn may_be_like(&self, original: &Self) -> bool {
        match (self, original) {
            (Self::Unplayable, _) => false,
            (Self::Known(own), Self::Known(other)) => own == other,
            _ => true,
        }
    }
}
