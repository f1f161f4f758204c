//! Known mistakes: wrong engines that behave as real students' programs have.

use super::position::{Override, Start, start_of};
use super::{Game, Position};

#[derive(Clone)]
pub(crate) struct Mistake {
    /// Its name in kebab case, for `serve --mistake`.
    pub name: &'static str,
    /// One sentence for the student.
    pub advice: &'static str,
    start: Start,
}

impl Mistake {
    /// A game that follows the rules of `G` except where `wrongly` steps in.
    pub(super) fn of<G: Game>(
        name: &'static str,
        advice: &'static str,
        wrongly: Override<G>,
    ) -> Self {
        Self { name, advice, start: start_of(wrongly) }
    }

    /// The position before any `new`.
    pub fn start(&self) -> Box<dyn Position> {
        (self.start)()
    }
}
