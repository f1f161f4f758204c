//! A game's engine as a subject.

use serde_json::Value;

use super::{Abilities, Launcher, Subject};
use crate::games::{Choices, Engine, Position, Unplayable};
use crate::model::{Call, Reply, STATE, Stop};

pub(crate) struct Reference {
    game: &'static Engine,
    position: Box<dyn Position>,
    pub choices: Choices,
}

impl Reference {
    pub fn new(game: &'static Engine, choices: Choices) -> Self {
        Self { game, position: game.start(), choices }
    }
}

impl Subject for Reference {
    fn begin(&mut self, seed: u64) -> Result<(), Stop> {
        *self = Self::new(self.game, Choices::reference(seed));
        Ok(())
    }

    fn call(&mut self, call: &Call) -> Result<Reply, Stop> {
        let reply = if call.op == STATE {
            self.position
                .state()
                .map(|state| Reply { answer: Ok(Value::Object(state)), printed: None })
        } else {
            let answer = self.position.play(call, &mut self.choices);
            answer.map(|answer| answer.into_reply(&self.game.vocabulary, &mut self.choices))
        };
        reply.map_err(|Unplayable(why)| Stop::Unplayable(why))
    }
}

/// Runs each scenario on the engine of its own game.
pub(crate) struct ReferenceEngines;

impl Launcher for ReferenceEngines {
    fn abilities(&self) -> Abilities {
        Abilities { is_reference: true, forgets: true, ..Abilities::default() }
    }

    fn launch(&self, game: &'static Engine) -> Result<Box<dyn Subject>, Stop> {
        Ok(Box::new(Reference::new(game, Choices::reference(0))))
    }
}
