//! Connect Four as two people play it: names, colours, a toss, and then turns.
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
    Engine::of::<game::ClassicConnectFour>(generate::generator(), mistakes::all())
}
