//! 6 nimmt! as three classes: cards, players, and a table that runs ten rounds for four seats.
//!
//! `rules` is the rule book and `scene` holds a scenario's objects; `game` turns calls into
//! their methods.

mod census;
mod chance;
mod game;
mod generate;
mod mistakes;
mod notation;
mod pieces;
mod rules;
mod scene;
mod simpler;
mod values;

#[cfg(test)]
mod tests;

use super::Engine;

pub(super) fn engine() -> Engine {
    Engine::of::<game::Nimmt>(generate::generator(), mistakes::all())
}
