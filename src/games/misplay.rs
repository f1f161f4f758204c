//! How the bundled games declare their known mistakes.

use super::{Answer, Choices};
use crate::model::Call;

/// A way of playing a call wrongly. It gives `None` to let the rules play the call.
pub(super) trait Misplay<G>: Fn(&mut G, &Call, &mut Choices) -> Option<Answer> {}

impl<G, F: Fn(&mut G, &Call, &mut Choices) -> Option<Answer>> Misplay<G> for F {}

/// Changes nothing, but lets a closure in [`mistakes`] leave out the types of its parameters.
pub(super) fn typed<G>(misplay: impl Misplay<G>) -> impl Misplay<G> {
    misplay
}

/// Defines `all`, which lists a game's known mistakes. Each is
/// `"name", "title": "advice" => misplay,`.
macro_rules! mistakes {
    ($($name:literal, $title:literal: $advice:literal => $misplay:expr,)*) => {
        pub(super) fn all() -> Vec<$crate::games::Mistake> {
            vec![$($crate::games::Mistake::of($name, $title, $advice, |game, call, choices| {
                $crate::games::misplay::typed($misplay)(game, call, choices)
            })),*]
        }
    };
}

pub(super) use mistakes;
