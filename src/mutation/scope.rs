//! Which other names may stand where one does. A wrong guess only costs a round of compiling.

use std::collections::HashSet;

use tree_sitter::Node;

use super::code::{Code, Place};
use crate::languages::Role;
use crate::languages::syntax::{descendants, parts_of};

/// How many other names are tried in the place of one.
const MAX_OTHERS: usize = 4;

/// Whether a name stands for a value by itself, and is not a member, a function or a new variable.
pub(super) fn is_a_value(name: Node<'_>) -> bool {
    let is_after_a_dot = name.prev_sibling().is_some_and(|it| it.kind() == ".");
    let is_named = |parent: Node<'_>| {
        ["name", "function"].iter().any(|field| parent.child_by_field_name(field) == Some(name))
    };
    !is_after_a_dot && !name.parent().is_some_and(is_named)
}

pub(super) fn is_assigned(name: Node<'_>) -> bool {
    name.parent().is_some_and(|parent| {
        let kind = parent.kind();
        let assigns = kind.contains("assignment") || kind.starts_with("for");
        kind.contains("pattern")
            || kind == "update_expression"
            || (assigns && parent.child_by_field_name("left") == Some(name))
    })
}

/// The variables that are declared with a type and can be seen from a place, the innermost first.
/// Each comes with the text of its type.
fn declared<'a>(code: &Code<'a>, place: &Place<'a>) -> Vec<(&'a str, &'a str)> {
    let mut all = Vec::new();
    let mut inner = place.node;
    for outer in std::iter::successors(inner.parent(), Node::parent) {
        let is_class = outer.kind() == "class_body";
        let is_seen = |it: &Node<'_>| is_class || it.end_byte() <= inner.start_byte();
        let parts = parts_of(outer).into_iter().filter(is_seen);
        let parts = parts
            .flat_map(|it| if it.kind().ends_with("parameters") { parts_of(it) } else { vec![it] });
        let is_own = outer.kind() == "enhanced_for_statement";
        let declares =
            |it: &Node<'_>| it.kind().ends_with("parameter") || it.kind().ends_with("declaration");
        for part in parts
            .rev()
            .filter(declares)
            .filter(|it| code.role_of(*it, place) != Role::Function)
            .chain(is_own.then_some(outer))
        {
            let Some(of) = part.child_by_field_name("type") else { continue };
            let names = parts_of(part)
                .into_iter()
                .chain([part])
                .filter_map(|it| it.child_by_field_name("name"));
            all.extend(
                names
                    .filter(|name| {
                        name.parent()
                            .is_some_and(|it| it == part || it.kind() == "variable_declarator")
                    })
                    .map(|name| (code.text_of(name), code.text_of(of))),
            );
        }
        inner = outer;
    }
    all
}

/// Whether an operation's first operand is a variable, or an item of one, that is declared to hold
/// neither a number nor a text.
pub(super) fn is_on_an_object(code: &Code<'_>, place: &Place<'_>) -> bool {
    const OTHERS: &str = "Byte Character Double Float Integer Long Short String";
    let operand = place.node.child_by_field_name("left");
    let name = std::iter::successors(operand, |it| it.child_by_field_name("array")).last();
    let name = name.map(|it| code.text_of(it).trim_start_matches("this."));
    let of = declared(code, place).into_iter().find(|it| Some(it.0) == name);
    of.and_then(|(_, of)| of.split('[').next()).is_some_and(|of| {
        of.starts_with(char::is_uppercase) && !OTHERS.split(' ').any(|it| it == of)
    })
}

/// What is known of the name at a place.
pub(super) struct Alternatives<'a> {
    pub names: Vec<&'a str>,
    pub may_be_a_number: bool,
}

pub(super) fn alternatives<'a>(code: &Code<'a>, place: &Place<'a>) -> Alternatives<'a> {
    let own = code.text_of(place.node);
    let (mut names, may_be_a_number) = if code.grammar.declarations.is_empty() {
        let is_whole = place.node.next_sibling().is_none_or(|it| !matches!(it.kind(), "." | "["));
        (if is_whole { named_near(code, place) } else { Vec::new() }, is_whole)
    } else {
        let all = declared(code, place);
        let of = all.iter().find(|(name, _)| *name == own).map(|(_, of)| *of);
        let alike = all.iter().filter(|(_, other)| Some(*other) == of);
        // A constant cannot be assigned.
        let alike =
            alike.filter(|(name, _)| !is_assigned(place.node) || name.contains(char::is_lowercase));
        (alike.map(|(name, _)| *name).collect(), of == Some("int"))
    };
    let mut seen = HashSet::from([own]);
    names.retain(|name| seen.insert(name));
    // The first few are the nearest. Of the rest, one that is spelled alike is the likeliest.
    let mut rest = names.split_off(names.len().min(MAX_OTHERS - 1));
    rest.sort_by(|a, b| strsim::jaro(b, own).total_cmp(&strsim::jaro(a, own)));
    names.extend(rest.into_iter().take(2));
    Alternatives { names, may_be_a_number: may_be_a_number && !is_assigned(place.node) }
}

/// The variables that may have been meant where a truth, a 0 or a 1 is written.
pub(super) fn stand_ins<'a>(code: &Code<'a>, place: &Place<'a>) -> Vec<&'a str> {
    let of = match place.role {
        Role::Truth => "boolean",
        Role::Number if matches!(code.text_of(place.node), "0" | "1") => "int",
        _ => return Vec::new(),
    };
    let mut names = if code.grammar.declarations.is_empty() {
        named_near(code, place)
    } else {
        declared(code, place).into_iter().filter(|it| it.1 == of).map(|(name, _)| name).collect()
    };
    let mut seen = HashSet::new();
    names.retain(|name| seen.insert(*name));
    names.truncate(MAX_OTHERS - 1);
    names
}

/// In a language with no declarations, the values that a function names, the nearest first. A name
/// that is assigned anywhere in a function is its own in all of it, so no other may be assigned.
fn named_near<'a>(code: &Code<'a>, place: &Place<'a>) -> Vec<&'a str> {
    let is_fit = |node: &Node<'_>| {
        code.role_of(*node, place) == Role::Name
            && is_a_value(*node)
            && (is_assigned(*node) || !is_assigned(place.node))
            && node.next_sibling().is_none_or(|it| !matches!(it.kind(), "." | "["))
    };
    let mut nodes = Vec::from_iter(place.function.into_iter().flat_map(descendants).filter(is_fit));
    nodes.sort_by_key(|node| node.start_byte().abs_diff(place.node.start_byte()));
    nodes.into_iter().map(|node| code.text_of(node)).collect()
}
