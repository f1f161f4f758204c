//! Jackaroo: four players race four marbles each round a track and into a safe zone, by cards.
//!
//! The rule book is `moves`, `plays` and `goes`. `calls` turns calls on a whole game into its
//! rules; `game` builds a game, or one part of it alone.

mod arrange;
mod board;
mod calls;
mod card_file;
mod cards;
mod cpu;
mod game;
mod generate;
mod goes;
mod invariant;
mod judge;
mod mistakes;
mod moves;
mod notation;
mod picture;
mod plays;
mod scenes;
mod simpler;
mod state;
mod table;
mod vocabulary;

#[cfg(test)]
mod tests;

use super::Engine;

pub(super) fn engine() -> Engine {
    Engine::of::<game::Jackaroo>(generate::generator(), mistakes::all())
}
