//! What a file says, without its comments and its layout.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::sync::Arc;

use super::{Kind, Node, Problems, Scalar, Source, tree};

/// A file's content as one text. Two files with the same `text` mean the same, but for the keys
/// that were left out.
pub(crate) struct Fingerprint {
    pub text: String,
    /// The lines on which that text stands, in order.
    pub lines: Vec<u32>,
}

/// Whether a key is left out, given the keys that it is under.
type Ignored = fn(&[&str], &str) -> bool;

impl Fingerprint {
    pub fn of(source: &Arc<Source>, ignored: Ignored) -> Self {
        let Some(root) = tree::parse(source, &mut Problems::default()) else {
            return Self { text: source.text.clone(), lines: Vec::new() };
        };
        let mut raw = Self { text: String::new(), lines: Vec::new() };
        raw.add(&root, &mut Vec::new(), ignored);
        let lines = Vec::from_iter(BTreeSet::from_iter(raw.lines.iter().copied()));
        // Which parts share a line matters too, since results point at lines.
        for place in raw.lines {
            let _ = write!(raw.text, " {}", lines.partition_point(|&line| line < place));
        }
        Self { text: raw.text, lines }
    }

    /// Adds the text of a node, and the line of each of its parts.
    fn add<'n>(&mut self, node: &'n Node, above: &mut Vec<&'n str>, ignored: Ignored) {
        self.lines.push(node.span.line);
        match &node.kind {
            Kind::Empty => self.text.push('~'),
            Kind::Blank => self.text.push('?'),
            Kind::Scalar(Scalar { text, quoted, .. }) => {
                let _ = write!(self.text, "{quoted} {}:{text}", text.len());
            }
            Kind::List(items) => {
                self.text.push('[');
                for item in items.iter() {
                    self.add(item, above, ignored);
                }
            }
            Kind::Map(entries) => {
                self.text.push('{');
                for entry in entries.iter() {
                    if !ignored(above, &entry.key) {
                        let _ = write!(self.text, "{:?}", entry.key);
                        above.push(&entry.key);
                        self.add(&entry.value, above, ignored);
                        above.pop();
                    }
                }
            }
        }
        self.text.push(';');
    }
}
