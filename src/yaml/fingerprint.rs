//! A spec without what only weighs or dates its results, and without comments or layout.

use std::fmt::Write;
use std::sync::Arc;

use super::{Kind, Node, Problems, Source};
use crate::assignment::Assignment;
use crate::spec::Scenario;

/// Two specs with the same `text` put a submission through the same.
pub(crate) struct Fingerprint {
    pub text: String,
    /// The lines on which that text stands, in order.
    pub lines: Vec<u32>,
}

/// Whether a key is left out, given the keys that it is under.
type Ignored = fn(&[&str], &str) -> bool;

impl Fingerprint {
    pub fn of_assignment(assignment: &Assignment) -> Self {
        Self::of(&assignment.source, |above, key| {
            matches!(
                (above, key),
                ([], "name" | "deadline" | "score")
                    | (["checks"], "points" | "lose_each" | "deduct" | "note" | "due")
            )
        })
    }

    /// Of the whole file that this scenario is in.
    pub fn of_scenarios(scenario: &Scenario) -> Self {
        Self::of(&scenario.source, |above, key| matches!((above, key), (["scenarios"], "points")))
    }

    fn of(source: &Arc<Source>, ignored: Ignored) -> Self {
        let Some(root) = super::tree::parse(source, &mut Problems::default()) else {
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
            items.iter().for_each(|item| add(item, above, ignored, text, places));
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
