//! Aliases let one text stand in many places. It may change only if it is wrong alike in all.

use std::collections::BTreeMap;

use super::correction::Correct;
use crate::yaml::{Entry, Kind, Node, Source, Span};

/// How often each key and value occurs once aliases are expanded.
#[derive(Default)]
pub(super) struct Sharing {
    /// The uses of each key, and whether the map in which it is written has braces.
    keys: BTreeMap<Span, (usize, bool)>,
    values: BTreeMap<Span, usize>,
}

/// Permission to change an entry, with what the editor must know about its place.
#[derive(Clone, Copy)]
pub(super) struct Permit {
    pub in_braces: bool,
    /// Its value is an alias, and the anchor is getting the same correction.
    pub follows_anchor: bool,
}

/// For each key, what each of its uses should be.
type Wishes<'a> = BTreeMap<Span, (&'a Entry, Vec<&'a Correct>)>;

impl Sharing {
    pub fn of(root: &Node, source: &Source) -> Self {
        let mut sharing = Self::default();
        sharing.count(root, source);
        sharing
    }

    fn count(&mut self, node: &Node, source: &Source) {
        *self.values.entry(node.span).or_default() += 1;
        if let Kind::List(items) = &node.kind {
            for item in items.iter() {
                self.count(item, source);
            }
        }
        for entry in node.entries() {
            let start = source.offset(node.span.line, node.span.column);
            let in_braces = source.text[start..].starts_with('{');
            self.keys.entry(entry.key_span).or_insert((0, in_braces)).0 += 1;
            self.count(&entry.value, source);
        }
    }

    fn uses(&self, node: &Node) -> usize {
        self.values.get(&node.span).copied().unwrap_or(0)
    }

    fn has_shared_item(&self, node: &Node) -> bool {
        let Kind::List(items) = &node.kind else { return false };
        items.iter().any(|item| self.uses(item) > self.uses(node) || self.has_shared_item(item))
    }

    /// Whether every use of a key is wrong in the same way.
    fn is_agreed(&self, entry: &Entry, wished: &[&Correct]) -> bool {
        let is_error =
            |correct: &Correct| matches!(correct, Correct::Answer(it, _) if it.is_error());
        let alike = |a: &Correct, b: &Correct| a.value() == b.value() && is_error(a) == is_error(b);
        self.keys.get(&entry.key_span).is_some_and(|&(uses, _)| uses == wished.len())
            && wished.windows(2).all(|pair| alike(pair[0], pair[1]))
    }

    pub fn permit(&self, entry: &Entry, wishes: &Wishes<'_>) -> Option<Permit> {
        let (&(uses, in_braces), (_, wished)) =
            self.keys.get(&entry.key_span).zip(wishes.get(&entry.key_span))?;
        let (value, permit) = (&entry.value, Permit { in_braces, follows_anchor: false });
        if !self.is_agreed(entry, wished) {
            return None;
        }
        if matches!(&*entry.key, "do" | "moves") {
            return Some(permit);
        }
        let is_alias = |entry: &Entry| entry.value.span < entry.key_span;
        if self.uses(value) == uses && !is_alias(entry) {
            return (!self.has_shared_item(value)).then_some(permit);
        }
        // An anchor may change if each of its aliases is to follow it, or to be replaced.
        let mut changing = wishes.values().filter(|(other, wished)| {
            other.value.span == value.span && self.is_agreed(other, wished)
        });
        let changed: usize = changing.clone().map(|(_, wished)| wished.len()).sum();
        let may_change = changed == self.uses(value) && !self.has_shared_item(value);
        if !is_alias(entry) {
            return may_change.then_some(permit);
        }
        let is_alike = changing
            .any(|(other, theirs)| !is_alias(other) && theirs[0].value() == wished[0].value());
        Some(Permit { follows_anchor: may_change && is_alike, ..permit })
    }
}
