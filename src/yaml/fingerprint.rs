//! What a file says, without its comments and its layout.

use std::fmt::Write;
use std::sync::Arc;

use super::{Kind, Node, Problems, Source, tree};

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
        let (mut text, mut places) = (String::new(), Vec::new());
        add(&root, &mut Vec::new(), ignored, &mut text, &mut places);
        let mut lines = places.clone();
        lines.sort_unstable();
        lines.dedup();
        // Which parts share a line matters too, since results point at lines.
        for place in places {
            let _ = write!(text, " {}", lines.partition_point(|&line| line < place));
        }
        Self { text, lines }
    }
}

fn add<'n>(
    node: &'n Node,
    above: &mut Vec<&'n str>,
    ignored: Ignored,
    text: &mut String,
    places: &mut Vec<u32>,
) {
    places.push(node.span.line);
    match &node.kind {
        Kind::Empty => text.push('~'),
        Kind::Blank => text.push('?'),
        Kind::Scalar(scalar) => {
            let _ = write!(text, "{} {}:{}", scalar.quoted, scalar.text.len(), scalar.text);
        }
        Kind::List(items) => {
            text.push('[');
            for item in items.iter() {
                add(item, above, ignored, text, places);
            }
        }
        Kind::Map(entries) => {
            text.push('{');
            for entry in entries.iter() {
                if !ignored(above, &entry.key) {
                    let _ = write!(text, "{:?}", entry.key);
                    above.push(&entry.key);
                    add(&entry.value, above, ignored, text, places);
                    above.pop();
                }
            }
        }
    }
    text.push(';');
}
