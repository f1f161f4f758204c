//! Small changes that may undo a slip. They are tried in order to find it, and are never shown.

use std::collections::HashSet;
use std::ops::Range;

use tree_sitter::Node;

use super::code::{Code, Place};
use super::rewrite::region;
use super::slips::{Families, slips_at};
use crate::languages::Role;
use crate::languages::syntax::{descendants, parts_of};
use crate::model::Slip;

/// How many other names are tried in the place of one.
const MAX_OTHER_NAMES: usize = 4;

/// What an operator may have been meant to be, where no slip leads back to that.
#[rustfmt::skip]
const MEANT: [(&str, &[&str]); 9] = [
    ("==", &[">=", "<="]), ("!=", &["<", ">"]), (">=", &["==", "<"]), ("<=", &["==", ">"]),
    (">", &["!=", "<="]), ("<", &["!=", ">="]), ("=", &["+="]), ("+", &["*"]), ("%", &["/"]),
];

#[derive(Clone)]
pub(crate) struct Remedy {
    pub source: usize,
    /// The number of the statement that it changes, among those of all the sources.
    pub statement: usize,
    pub line: usize,
    pub slip: Slip,
    /// It forces a branch or leaves a statement out, and so says what decides an outcome.
    pub is_blunt: bool,
    pub range: Range<usize>,
    pub(super) replacement: String,
    /// What must be copied for it.
    pub region: Range<usize>,
}

pub(crate) struct Remedies<'a> {
    sources: &'a [Code<'a>],
    families: Families<'a>,
}

impl<'a> Remedies<'a> {
    pub fn of(sources: &'a [Code<'a>]) -> Self {
        Self { sources, families: Families::of(sources) }
    }

    /// Those for a source's statement with this index, but not for the statements inside it.
    pub fn at(&self, source: usize, index: usize) -> Vec<Remedy> {
        let code = &self.sources[source];
        let Some(region) = region(code, code.statements[index]) else { return Vec::new() };
        let (mut all, mut seen) = (Vec::new(), HashSet::new());
        for place in code.places.iter().filter(|place| place.statement == Some(index)) {
            let slips =
                slips_at(code, place, None).into_iter().filter(|it| it.slip != Slip::Return);
            let slips = slips.map(|it| (it.slip, it.range, it.replacement));
            let more = self.more_at(source, place).into_iter();
            let more = more.map(|(slip, node, new)| (slip, node.byte_range(), new));
            for (slip, range, replacement) in slips.chain(more) {
                let is_change = code.text[range.clone()] != replacement;
                if is_change && seen.insert((range.clone(), replacement.clone())) {
                    let is_forced = code.grammar.truths.contains(&&*replacement);
                    all.push(Remedy {
                        source,
                        statement: code.first + index,
                        line: code.text[..range.start].matches('\n').count() + 1,
                        slip,
                        is_blunt: slip == Slip::Statement || (slip == Slip::Condition && is_forced),
                        range,
                        replacement,
                        region: region.clone(),
                    });
                }
            }
        }
        all
    }

    fn more_at(&self, source: usize, place: &Place<'a>) -> Vec<(Slip, Node<'a>, String)> {
        let (code, node) = (&self.sources[source], place.node);
        let mut more = Vec::new();
        let negated =
            |it| (Slip::Condition, it, format!("{}({})", code.grammar.not, code.text_of(it)));
        more.extend((code.grammar.condition)(node).map(negated));
        for operator in node.children(&mut node.walk()).filter(|_| place.role == Role::Operation) {
            let meant = MEANT.iter().filter(|(old, _)| *old == operator.kind()).flat_map(|it| it.1);
            more.extend(meant.map(|new| (Slip::Operator, operator, (*new).into())));
        }
        for (node, other) in self.families.others_of(source, code, place) {
            more.push((Slip::Constant, node, other.into()));
        }
        if place.role == Role::Name && is_a_value(node) {
            let name = code.text_of(node);
            more.extend(names_near(code, place).map(|other| (Slip::Index, node, other.into())));
            if node.parent().is_some_and(|it| it.child_by_field_name("left") != Some(node)) {
                more.extend(
                    ["+", "-"].map(|sign| (Slip::Bound, node, format!("({name} {sign} 1)"))),
                );
            }
        }
        more
    }
}

/// Whether a name stands for a value by itself, and is not a member, a function or a new variable.
fn is_a_value(name: Node<'_>) -> bool {
    let is_after_a_dot = name.prev_sibling().is_some_and(|it| it.kind() == ".");
    let is_named = |parent: Node<'_>| {
        let fields = ["name", "function", "object", "array", "value"].into_iter();
        let mut fields = fields.filter(|&it| it != "value" || parent.kind() == "subscript");
        fields.any(|field| parent.child_by_field_name(field) == Some(name))
    };
    !is_after_a_dot && !name.parent().is_some_and(is_named)
}

/// The other values that a function names, the nearest first.
fn names_near<'a>(code: &Code<'a>, place: &Place<'a>) -> impl Iterator<Item = &'a str> {
    let is_name = |node: &Node<'_>| code.role_of(*node, place) == Role::Name && is_a_value(*node);
    let body = place.function.and_then(|function| parts_of(function).pop());
    let mut nodes = Vec::from_iter(body.into_iter().flat_map(descendants).filter(is_name));
    nodes.sort_by_key(|node| node.start_byte().abs_diff(place.node.start_byte()));
    let mut seen = HashSet::from([code.text_of(place.node)]);
    let names = Vec::from_iter(nodes.into_iter().map(|node| code.text_of(node)));
    names.into_iter().filter(move |name| seen.insert(name)).take(MAX_OTHER_NAMES)
}
