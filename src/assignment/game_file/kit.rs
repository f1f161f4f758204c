//! A game file as students get it: with no reference, and no word of its helpers.

use crate::yaml::{Kind, Node, excerpt};

pub(super) fn for_students(root: &Node) -> Node {
    excerpt::map(root, |key, value| match key {
        "reference" => None,
        "types" | "state" => Some(each_value(value, without_from)),
        "operations" => Some(each_value(value, operation)),
        _ => Some(value.clone()),
    })
}

/// Changes the values of a map whose keys are the instructor's own, and so may be any words.
fn each_value(node: &Node, change: fn(&Node) -> Node) -> Node {
    excerpt::map(node, |_, value| Some(change(value)))
}

fn operation(node: &Node) -> Node {
    excerpt::map(node, |key, value| match key {
        "any_of" | "only_when" => None,
        "args" => Some(each_value(value, without_from)),
        "returns" => Some(without_from(value)),
        _ => Some(value.clone()),
    })
}

fn without_from(node: &Node) -> Node {
    match &node.kind {
        Kind::Map(_) => {
            excerpt::map(node, |key, value| (key != "from").then(|| without_from(value)))
        }
        Kind::List(items) => {
            Node { span: node.span, kind: Kind::List(items.iter().map(without_from).collect()) }
        }
        _ => node.clone(),
    }
}
