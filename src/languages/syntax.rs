//! Source code as a syntax tree, for any language that has a grammar.

use tree_sitter::{Node, Parser, Tree};

/// The tree of a text. It has error nodes where the text does not follow the grammar.
pub(crate) fn parse(grammar: impl Into<tree_sitter::Language>, text: &str) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(&grammar.into()).ok()?;
    parser.parse(text, None)
}

/// A node and all that is in it, in the order of the text. No depth overflows the stack.
pub(crate) fn descendants(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut cursor = node.walk();
    std::iter::successors(Some(node), move |_| {
        if !cursor.goto_first_child() {
            while !cursor.goto_next_sibling() {
                cursor.goto_parent().then_some(())?;
            }
        }
        Some(cursor.node())
    })
}

/// The named children of a node, less its comments.
pub(crate) fn parts_of(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).filter(|part| !part.is_extra()).collect()
}

pub(crate) fn text_of<'t>(node: Node<'_>, text: &'t str) -> &'t str {
    text.get(node.byte_range()).unwrap_or_default()
}
