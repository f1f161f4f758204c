//! A game in some position, whether its rules are an engine or an instructor's reference.

use std::any::Any;
use std::sync::Arc;

use super::game::judge_outcomes_of;
use super::{Answer, Choices, Game, Objection, Seen, Unplayable};
use crate::model::{Board, Call, Difference, State, Stop};

/// A [`Game`] whose type is forgotten.
///
/// [`Stop::Unplayable`] says that the rules give a call no meaning here. Any other stop says that
/// the reference is broken, so nothing may be concluded about a subject.
pub(crate) trait Position: Send {
    fn play(&mut self, call: &Call, choices: &mut Choices) -> Result<Answer, Stop>;
    fn state(&self) -> Result<State, Stop>;
    fn picture(&self) -> Option<Board>;
    fn fork(&self) -> Box<dyn Position>;

    /// How a subject's call broke the rules. If it did not, the position goes on from it.
    fn judge(&mut self, call: &Call, seen: &Seen<'_>) -> Result<Vec<Difference>, Stop>;

    /// Whether this call is worth making here. It is asked before a subject gets the call.
    fn admits(&self, call: &Call) -> bool;

    /// Whether `judge` also objects to a field that the subject does not show.
    fn judges_missing_fields(&self) -> bool {
        false
    }

    /// Has `judge` also let a known mistake of this game pass.
    fn accept(&mut self, _misplay: &dyn Any) {}

    /// Whether only an accepted mistake let some call pass. What is written for the game by the
    /// rules then no longer holds.
    fn has_strayed(&self) -> bool {
        false
    }

    /// Fails if it is known already that no call can be answered.
    fn require_rules(&self) -> Result<(), Stop> {
        Ok(())
    }
}

/// Gives the position before any `new`.
pub(crate) type Start = Arc<dyn Fn() -> Box<dyn Position> + Send + Sync>;

/// Plays a call wrongly, or gives `None` to let the rules play it.
pub(super) type Override<G> = fn(&mut G, &Call, &mut Choices) -> Option<Answer>;

pub(super) fn start_of<G: Game>(wrongly: Override<G>) -> Start {
    Arc::new(move || {
        Box::new(Erased { game: G::default(), wrongly, accepted: Vec::new(), has_strayed: false })
    })
}

#[derive(Clone)]
struct Erased<G> {
    game: G,
    wrongly: Override<G>,
    accepted: Vec<Override<G>>,
    has_strayed: bool,
}

impl<G: Game> Erased<G> {
    /// The position after a call, if an accepted mistake plays it as it was seen.
    fn by_an_accepted_mistake(&self, call: &Call, seen: &Seen<'_>) -> Option<G> {
        self.accepted.iter().find_map(|wrongly| {
            let play = |game: &mut G, call: &Call, choices: &mut Choices| {
                wrongly(game, call, choices).map_or_else(|| game.play(call, choices), Ok)
            };
            judge_outcomes_of(play, &self.game, call, seen).ok()
        })
    }
}

impl<G: Game> Position for Erased<G> {
    fn play(&mut self, call: &Call, choices: &mut Choices) -> Result<Answer, Stop> {
        let wrong = (self.wrongly)(&mut self.game, call, choices);
        wrong.map_or_else(|| self.game.play(call, choices), Ok).map_err(Unplayable::into_stop)
    }

    fn state(&self) -> Result<State, Stop> {
        self.game.state().map_err(Unplayable::into_stop)
    }

    fn picture(&self) -> Option<Board> {
        self.game.picture()
    }

    fn fork(&self) -> Box<dyn Position> {
        Box::new(self.clone())
    }

    fn judge(&mut self, call: &Call, seen: &Seen<'_>) -> Result<Vec<Difference>, Stop> {
        self.game = match self.game.judge(call, seen) {
            Ok(next) => next,
            Err(Objection::Wrong(differences)) => {
                let Some(next) = self.by_an_accepted_mistake(call, seen) else {
                    return Ok(differences);
                };
                self.has_strayed = true;
                next
            }
            Err(Objection::Undefined(why)) => return Err(why.into_stop()),
        };
        Ok(Vec::new())
    }

    fn accept(&mut self, misplay: &dyn Any) {
        self.accepted.extend(misplay.downcast_ref::<Override<G>>());
    }

    fn has_strayed(&self) -> bool {
        self.has_strayed
    }

    fn admits(&self, call: &Call) -> bool {
        self.clone().play(call, &mut Choices::listed()).is_ok()
    }
}
