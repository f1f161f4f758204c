//! An assignment file with only some of its checks, for use away from where it was written.

use std::path::Path;

use super::Assignment;
use crate::spec::excerpt::{list, map, name_of, names, tree_of};
use crate::yaml::{Kind, Node, Problems, Reader, Scalar, emit};

/// Given a key and a path under it, says what to write instead. `None` leaves the path out.
type Relocate<'a> = dyn FnMut(&str, &Path) -> Option<String> + 'a;

impl Assignment {
    /// Its text with the checks that `stay`, and with no deadline and no demands on the machine.
    pub fn excerpt(
        &self,
        stays: &dyn Fn(&str) -> bool,
        relocate: &mut Relocate<'_>,
    ) -> Option<String> {
        let root = tree_of(&self.source)?;
        // Reading it marks the scalars that are paths.
        Reader { source: &self.source, problems: &mut Problems::default() }.assignment(
            &root,
            &self.folder,
            &mut super::Games::default(),
        )?;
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
        match &node.kind {
            Kind::Map(_) => Some(map(node, |key, value| self.relocated(key, value, relocate))),
            Kind::List(items) if !items.is_empty() => {
                list(node, |item| self.relocated(key, item, relocate))
            }
            Kind::Scalar(scalar) if scalar.is_path.get() => {
                let text = relocate(key, &self.folder.join(scalar.text.replace('\\', "/")))?;
                let quoted = scalar.quoted || text != *scalar.text;
                let moved = Scalar { text: text.into(), quoted, ..scalar.clone() };
                Some(Node { span: node.span, kind: Kind::Scalar(moved) })
            }
            _ => Some(node.clone()),
        }
    }

    /// The names of the checks that are of a kind, such as `manual`.
    pub fn checks_of_kind(&self, kind: &str) -> Vec<String> {
        let Some(root) = tree_of(&self.source) else { return Vec::new() };
        let checks = root.entries().iter().filter(|entry| &*entry.key == "checks");
        checks
            .flat_map(|checks| checks.value.items())
            .filter(|check| check.entries().iter().any(|entry| &*entry.key == kind))
            .filter_map(|check| name_of(check).map(String::from))
            .collect()
    }
}
