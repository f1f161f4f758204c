//! Known mistakes: wrong engines that behave as real students' programs have.

use std::sync::Arc;

use super::engine::{Erased, Start};
use super::{Answer, Choices, Game, Position};
use crate::model::Call;

/// Plays a call wrongly, or gives `None` to let the rules play it.
pub(crate) type Override<G> = fn(&mut G, &Call, &mut Choices) -> Option<Answer>;

#[derive(Clone)]
pub(crate) struct Mistake {
    /// In kebab case, for `serve --mistake`.
    pub name: &'static str,
    /// One sentence for the student.
    pub advice: &'static str,
    start: Start,
}

impl Mistake {
    /// A game that follows the rules of `G` except where `slip` steps in.
    pub(super) fn of<G: Game>(name: &'static str, advice: &'static str, slip: Override<G>) -> Self {
        Self {
            name,
            advice,
            start: Arc::new(move || Box::new(Erased { game: G::default(), slip })),
        }
    }

    /// The position before any `new`.
    pub fn start(&self) -> Box<dyn Position> {
        (self.start)()
    }
}
