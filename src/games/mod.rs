//! The rules of each game, behind the [`Game`] trait. Pure.

mod answer;
mod choices;
mod connect4;
mod connect4_classic;
mod engine;
mod game;
mod generator;
mod jackaroo;
mod misplay;
mod mistake;
mod nimmt;
mod position;
mod quarto;
mod shorten;
mod translate;

#[cfg(test)]
mod conformance;

use std::sync::{Arc, LazyLock};

pub(crate) use answer::{Answer, Unplayable};
pub(crate) use choices::{Choices, DEFAULT_SEED, FairPlays};
pub(crate) use engine::{Engine, GameKey, Origin};
pub(crate) use game::{Game, Seen};
use game::{Judged, Objection, judge_by_listing};
pub(crate) use generator::{Basis, Generator};
pub(crate) use mistake::Mistake;
pub(crate) use position::Position;
pub(crate) use shorten::drop_runs;

use crate::model::text;

/// The registry of bundled games.
static ENGINES: LazyLock<Vec<Arc<Engine>>> = LazyLock::new(|| {
    let engines = [
        connect4::engine(),
        nimmt::engine(),
        jackaroo::engine(),
        connect4_classic::engine(),
        quarto::engine(),
    ];
    engines.map(Arc::new).into()
});

pub(crate) fn all() -> &'static [Arc<Engine>] {
    &ENGINES
}

/// The bundled game of that name, or advice on what to write instead.
pub(crate) fn named(name: &str) -> Result<Arc<Engine>, String> {
    let found = all().iter().find(|engine| engine.vocabulary.name == name);
    let names = || all().iter().map(|engine| &engine.vocabulary.name);
    found.cloned().ok_or_else(|| {
        text::nearest(name, names())
            .unwrap_or_else(|| text::suggest(name, names()) + ", or the path of a game file")
    })
}
