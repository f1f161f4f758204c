//! A game's engine as a subject.

use std::sync::Arc;

use serde_json::Value;

use super::{Abilities, Launcher, Subject};
use crate::games::{Choices, Engine, Mistake, Position};
use crate::model::{Call, Reply, STATE, Stop};

/// The rules of a game, answering as a program would.
pub(crate) struct Reference {
    game: Arc<Engine>,
    mistake: Option<Mistake>,
    position: Box<dyn Position>,
    pub choices: Choices,
}

impl Reference {
    pub fn new(game: &Arc<Engine>, choices: Choices) -> Self {
        Self::making(None, game, choices)
    }

    /// An engine that makes this known mistake, if one is given.
    pub fn making(mistake: Option<&Mistake>, game: &Arc<Engine>, choices: Choices) -> Self {
        let position = mistake.map_or_else(|| game.start(), Mistake::start);
        Self { game: Arc::clone(game), mistake: mistake.cloned(), position, choices }
    }
}

impl Subject for Reference {
    fn begin(&mut self, seed: u64) -> Result<(), Stop> {
        *self = Self::making(self.mistake.as_ref(), &self.game, Choices::reference(seed));
        Ok(())
    }

    fn call(&mut self, call: &Call) -> Result<Reply, Stop> {
        if call.op == STATE {
            let state = self.position.state()?;
            return Ok(Reply::of(Ok(Value::Object(state))));
        }
        let answer = self.position.play(call, &mut self.choices)?;
        answer.into_reply(&self.game.vocabulary, call, &mut self.choices)
    }
}

/// A launcher that runs each scenario on the engine of its own game.
pub(crate) struct ReferenceEngines;

impl Launcher for ReferenceEngines {
    fn abilities(&self) -> Abilities {
        Abilities { is_reference: true, forgets: true, ..Abilities::default() }
    }

    fn launch(&self, game: &Arc<Engine>) -> Result<Box<dyn Subject>, Stop> {
        Ok(Box::new(Reference::new(game, Choices::reference(0))))
    }
}

/// A known mistake as a subject.
pub(crate) struct Mistaken<'a>(pub &'a Mistake);

impl Launcher for Mistaken<'_> {
    fn abilities(&self) -> Abilities {
        Abilities { forgets: true, ..Abilities::default() }
    }

    fn launch(&self, game: &Arc<Engine>) -> Result<Box<dyn Subject>, Stop> {
        Ok(Box::new(Reference::making(Some(self.0), game, Choices::reference(0))))
    }
}
