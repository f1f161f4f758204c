//! Known mistakes: wrong engines that behave as real students' programs have.

use std::any::Any;
use std::sync::Arc;

use super::position::{Override, Start, start_of};
use super::{Game, Position};

#[derive(Clone)]
pub(crate) struct Mistake {
    /// Its name in kebab case, for `serve --mistake`.
    pub name: &'static str,
    /// What the code does wrong. It completes a title that starts with a method's name.
    pub title: &'static str,
    /// One sentence for the student.
    pub advice: &'static str,
    start: Start,
    misplay: Arc<dyn Any + Send + Sync>,
}

impl Mistake {
    /// A game that follows the rules of `G` except where `wrongly` steps in.
    pub(super) fn of<G: Game>(
        name: &'static str,
        title: &'static str,
        advice: &'static str,
        wrongly: Override<G>,
    ) -> Self {
        Self { name, title, advice, start: start_of(wrongly), misplay: Arc::new(wrongly) }
    }

    /// Its [`Override`], which only a position of its own game can use.
    pub(super) fn misplay(&self) -> &dyn Any {
        &*self.misplay
    }

    /// The position before any `new`.
    pub fn start(&self) -> Box<dyn Position> {
        (self.start)()
    }
}
