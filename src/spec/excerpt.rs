//! Spec files with parts left out. They are written anew from the tree, so no comment survives.

use std::path::Path;
use std::sync::Arc;

use super::Scenario;
use crate::yaml::{Entry, Kind, Node, Problems, Scalar, Source, emit, tree};

pub(crate) fn tree_of(source: &Arc<Source>) -> Option<Node> {
    tree::parse(source, &mut Problems::default())
}

/// A map with each value changed, or left out where `change` gives none.
pub(crate) fn map(node: &Node, mut change: impl FnMut(&str, &Node) -> Option<Node>) -> Node {
    let entries = node.entries().iter();
    let changed = entries.filter_map(|entry| {
        Some(Entry { value: change(&entry.key, &entry.value)?, ..entry.clone() })
    });
    Node { span: node.span, kind: Kind::Map(changed.collect()) }
}

/// The same for one item or a list of them. `None` if nothing is left.
pub(crate) fn list(node: &Node, change: impl FnMut(&Node) -> Option<Node>) -> Option<Node> {
    let mut items: Vec<Node> = node.items().iter().filter_map(change).collect();
    match node.kind {
        Kind::List(_) if !items.is_empty() => {
            Some(Node { span: node.span, kind: Kind::List(items.into()) })
        }
        _ => items.pop(),
    }
}

/// Those of one name or a list of names that stay.
pub(crate) fn names(node: &Node, stays: impl Fn(&str) -> bool) -> Option<Node> {
    list(node, |item| stays(&item.scalar()?.text).then(|| item.clone()))
}

pub(crate) fn name_of(node: &Node) -> Option<&str> {
    let entry = node.entries().iter().find(|entry| &*entry.key == "name")?;
    Some(&entry.value.scalar()?.text)
}

/// Any YAML file, whole but for its comments.
pub(crate) fn uncommented(path: &Path) -> Option<String> {
    Some(emit::to_text(&tree_of(&Source::read(path).ok()?)?))
}

/// The file of these scenarios, with no other in it. `stays` says which `needs` still exist.
/// `game` takes the place of the path of a game file.
pub(crate) fn scenario_file(
    kept: &[&Scenario],
    game: Option<&str>,
    stays: impl Fn(&str) -> bool,
) -> Option<String> {
    let linked = |key: &str, value: &Node| match key {
        "needs" => names(value, &stays),
        _ => Some(value.clone()),
    };
    let root = map(&tree_of(&kept.first()?.source)?, |key, value| match key {
        "game" if let Some(game) = game => {
            let moved = Scalar { quoted: true, ..Scalar::plain(game.into(), false) };
            Some(Node { span: value.span, kind: Kind::Scalar(moved) })
        }
        "scenarios" => list(value, |scenario| {
            let name = name_of(scenario)?;
            kept.iter().any(|kept| kept.name == name).then(|| map(scenario, linked))
        }),
        _ => linked(key, value),
    });
    Some(emit::to_text(&root))
}
