//! The languages in which work is handed in, one folder each, behind the [`Language`] trait.

mod java;
mod language;
mod program;

#[cfg(test)]
mod conformance;

use std::sync::Arc;

#[cfg(any(test, fuzzing))]
pub(crate) use java::fuzz as java_fuzz;
pub(crate) use language::{Language, Tool};

use crate::build::Setup;
use crate::games::Engine;
use crate::spec::GameLoader;
use crate::yaml::{Key, Keys, Node, Reader};

/// The registry.
pub(crate) const ALL: &[&dyn Language] = &[&java::Java, &program::Protocol, &program::Console];

/// The group of keys of which a `submission`, or a `reference`, has one.
pub(crate) const GROUP: &str = "language";

pub(crate) fn named(name: &str) -> Option<&'static dyn Language> {
    ALL.iter().copied().find(|language| language.key().name == name)
}

/// The keys of a `submission`.
pub(crate) fn table() -> Vec<Key> {
    ALL.iter().map(|language| language.key().one_of(GROUP)).collect()
}

/// Reads what stands under a language's key.
pub(crate) fn read(
    reader: &mut Reader,
    name: &str,
    node: &Node,
    game: Option<&Arc<Engine>>,
    loader: &mut dyn GameLoader,
) -> Option<Setup> {
    let language = named(name)?;
    let key = language.key();
    let keys = Keys::read(reader, node, &format!("`{name}`"), key.shape.table())?;
    Some(Setup::new(key.name, language.read(reader, keys, game, loader)?))
}
