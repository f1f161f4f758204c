//! Trees with parts left out. They are written anew, so no comment survives.

use std::path::Path;
use std::sync::Arc;

use super::{Entry, Kind, Node, Problems, Source, emit, tree};

pub(crate) fn tree_of(source: &Arc<Source>) -> Option<Node> {
    tree::parse(source, &mut Problems::default())
}

/// A map with each value changed, or left out where `change` gives none.
pub(crate) fn map(node: &Node, mut change: impl FnMut(&str, &Node) -> Option<Node>) -> Node {
    let changed = node.entries().iter().filter_map(|entry| {
        Some(Entry { value: change(&entry.key, &entry.value)?, ..entry.clone() })
    });
    Node { span: node.span, kind: Kind::Map(changed.collect()) }
}

/// One item or a list of them, each changed or left out. `None` if nothing is left.
pub(crate) fn list(node: &Node, change: impl FnMut(&Node) -> Option<Node>) -> Option<Node> {
    let mut items: Vec<Node> = node.items().iter().filter_map(change).collect();
    match node.kind {
        Kind::List(_) if !items.is_empty() => {
            Some(Node { span: node.span, kind: Kind::List(items.into()) })
        }
        _ => items.pop(),
    }
}

/// The names that stay, of a node that is one name or a list of them.
pub(crate) fn names(node: &Node, stays: impl Fn(&str) -> bool) -> Option<Node> {
    list(node, |item| stays(&item.scalar()?.text).then(|| item.clone()))
}

pub(crate) fn name_of(node: &Node) -> Option<&str> {
    Some(&node.get("name")?.scalar()?.text)
}

/// Any YAML file, whole but for its comments.
pub(crate) fn uncommented(path: &Path) -> Option<String> {
    Some(emit::to_text(&tree_of(&Source::read(path).ok()?)?))
}
