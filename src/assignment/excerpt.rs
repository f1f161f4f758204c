//! An assignment file with only some of its checks, for use away from where it was written.

use super::Assignment;
use crate::yaml::excerpt::{list, map, name_of, names, tree_of};
use crate::yaml::{Kind, NamedFile, Node, Scalar, emit};

/// Says what to write in place of a file's name. `None` leaves the file out.
type Relocate<'a> = dyn FnMut(&NamedFile) -> Option<String> + 'a;

impl Assignment {
    /// Its text with the checks that `stay`, and with no deadline and no demands on the machine.
    pub fn excerpt(&self, stays: &dyn Fn(&str) -> bool, relocate: &mut Relocate) -> Option<String> {
        let root = tree_of(&self.source)?;
        let check = |check: &Node| {
            let kept = map(check, |key, value| match key {
                "needs" => names(value, stays),
                "due" => None,
                _ => Some(value.clone()),
            });
            stays(name_of(check)?).then_some(kept)
        };
        let root = map(&root, |key, value| match key {
            "checks" => list(value, check),
            "deadline" | "isolation" => None,
            _ => Some(value.clone()),
        });
        Some(emit::to_text(&self.relocated("", &root, relocate)?))
    }

    fn relocated(&self, key: &str, node: &Node, relocate: &mut Relocate<'_>) -> Option<Node> {
        let is_here = |file: &&NamedFile| file.span == node.span && file.key == key;
        match &node.kind {
            Kind::Map(_) => Some(map(node, |key, value| self.relocated(key, value, relocate))),
            Kind::List(items) if !items.is_empty() => {
                list(node, |item| self.relocated(key, item, relocate))
            }
            Kind::Scalar(scalar) if let Some(file) = self.files.iter().find(is_here) => {
                let text = relocate(file)?;
                let quoted = scalar.quoted || text != *scalar.text;
                let moved = Scalar { text: text.into(), quoted, ..scalar.clone() };
                Some(Node { span: node.span, kind: Kind::Scalar(moved) })
            }
            _ => Some(node.clone()),
        }
    }
}
