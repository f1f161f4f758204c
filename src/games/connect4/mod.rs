//! Connect Four as a class: a state object with four phases, which leaves turns to its caller.
//!
//! `rules` is the rule book; `game` turns calls into its methods.

mod game;
mod generate;
mod mistakes;
mod notation;
mod rules;

#[cfg(test)]
mod tests;

use super::Engine;

pub(super) fn engine() -> Engine {
    Engine::of::<game::ConnectFour>(generate::generator(), mistakes::all())
}
