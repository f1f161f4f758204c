//! Small changes that may undo a slip. They are tried in order to find it, and are never shown.

use std::collections::HashSet;
use std::ops::Range;

use tree_sitter::Node;

use super::code::{Code, Place};
use super::scope::{alternatives, is_a_value, is_assigned, is_on_an_object, stand_ins};
use super::slips::{Families, slips_at};
use crate::languages::Role;
use crate::languages::syntax::{descendants, parts_of};
use crate::model::Slip;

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
    /// It changes a name. There are many such changes, and few of them help.
    pub is_long_shot: bool,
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
            let slips = slips_at(code, place, None).into_iter().filter(|it| match it.slip {
                Slip::Return => false,
                Slip::Statement => can_be_left_out(place),
                _ => true,
            });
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
                        is_long_shot: place.role == Role::Name
                            || (place.role, slip) == (Role::Number, Slip::Index),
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
        let may_be_arithmetic =
            place.role == Role::Operation && !initialises(place) && !is_on_an_object(code, place);
        for operator in node.children(&mut node.walk()).filter(|_| may_be_arithmetic) {
            let meant = MEANT.iter().filter(|(old, _)| *old == operator.kind()).flat_map(|it| it.1);
            more.extend(meant.map(|new| (Slip::Operator, operator, (*new).into())));
        }
        for (node, other) in self.families.others_of(source, code, place) {
            more.push((Slip::Constant, node, other.into()));
        }
        let slip = if place.role == Role::Truth { Slip::Constant } else { Slip::Index };
        more.extend(stand_ins(code, place).into_iter().map(|name| (slip, node, name.into())));
        if place.role == Role::Name && is_a_value(node) && !initialises(place) {
            let (name, others) = (code.text_of(node), alternatives(code, place));
            more.extend(others.names.into_iter().map(|other| (Slip::Index, node, other.into())));
            let signs = ["+", "-"].into_iter().filter(|_| others.may_be_a_number);
            more.extend(signs.map(|sign| (Slip::Bound, node, format!("({name} {sign} 1)"))));
        }
        more
    }
}

/// What must be copied in order to change a statement, if it can be.
fn region(code: &Code<'_>, mut statement: Node<'_>) -> Option<Range<usize>> {
    if code.grammar.is_indented {
        while !code.separator(statement).starts_with('\n') {
            statement = statement.parent()?.parent()?;
        }
        // Indenting would change a text of several lines.
        let is_long_text = |node: Node<'_>| {
            code.role_in_function(node) == Role::Text && code.text_of(node).contains('\n')
        };
        let is_whole = code.statements.contains(&statement);
        return (is_whole && !descendants(statement).any(is_long_text))
            .then(|| statement.byte_range());
    }
    let declares = code.grammar.declarations.contains(&statement.kind());
    let last = if declares { parts_of(statement.parent()?).pop()? } else { statement };
    Some(statement.start_byte()..last.end_byte())
}

/// Whether a place is, or is the target of, an assignment in a constructor. A final field needs it.
fn initialises(place: &Place<'_>) -> bool {
    let whole =
        if place.role == Role::Action { place.node.named_child(0) } else { Some(place.node) };
    place.function.is_some_and(|function| function.kind().contains("constructor"))
        && (is_assigned(place.node) || whole.is_some_and(|it| it.kind().contains("assignment")))
}

/// Whether the code around a statement is likely to compile without it.
fn can_be_left_out(place: &Place<'_>) -> bool {
    let mut parents = std::iter::successors(place.node.parent(), Node::parent).take(2);
    let is_optional = |it: Node<'_>| {
        it.kind() == "if_statement" && it.child_by_field_name("alternative").is_none()
    };
    match place.role {
        _ if place.node.parent().is_some_and(|it| it.kind() == "switch_rule") => false,
        Role::Action => !initialises(place),
        _ => {
            matches!(place.node.kind(), "break_statement" | "continue_statement")
                || parents.any(is_optional)
        }
    }
}
