//! Quarto: sixteen pieces that belong to nobody, each chosen by the player who will not place it.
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
    Engine::of::<game::Quarto>(generate::generator(), mistakes::all())
}
