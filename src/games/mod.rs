//! The rules of each game, behind the [`Game`] trait. Pure.

mod choices;
mod connect4;
mod connect4_classic;
mod engine;
mod generator;
mod jackaroo;
mod judge;
mod mistake;
mod nimmt;
pub(crate) mod own;
mod quarto;

#[cfg(test)]
mod conformance;

use std::sync::LazyLock;

pub(crate) use choices::{Choices, DEFAULT_SEED};
pub(crate) use engine::{Answer, Engine, Game, Position, Unplayable};
pub(crate) use generator::Generator;
pub(crate) use judge::Seen;
pub(crate) use mistake::Mistake;

use crate::model::text;

static ENGINES: LazyLock<Vec<Engine>> = LazyLock::new(|| {
    vec![
        Engine::of::<connect4::ConnectFour>(),
        Engine::of::<nimmt::Nimmt>(),
        Engine::of::<jackaroo::Jackaroo>(),
        Engine::of::<connect4_classic::ClassicConnectFour>(),
        Engine::of::<quarto::Quarto>(),
    ]
});

pub(crate) fn all() -> &'static [Engine] {
    &ENGINES
}

/// The bundled game of that name, or advice on what to write instead.
pub(crate) fn named(name: &str) -> Result<&'static Engine, String> {
    let found = all().iter().find(|engine| engine.vocabulary.name == name);
    let names = || all().iter().map(|engine| &engine.vocabulary.name);
    found.ok_or_else(|| {
        text::nearest(name, names())
            .unwrap_or_else(|| text::suggest(name, names()) + ", or the path of a game file")
    })
}
