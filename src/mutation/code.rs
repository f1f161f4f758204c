//! One source as a list of the places at which a slip can be made.

use tree_sitter::{Node, Tree};

use crate::languages::syntax::{parse, parts_of, text_of};
use crate::languages::{Grammar, Role};
use crate::model::Stop;

pub(crate) struct Code<'a> {
    pub grammar: &'a Grammar,
    pub text: &'a str,
    /// In the order of the text.
    pub places: Vec<Place<'a>>,
    /// The statements in functions before which another can be put, and the empty blocks.
    pub statements: Vec<Node<'a>>,
    /// The number of the first of them, among the statements of all the sources.
    pub first: usize,
    /// The first line that the parser could not follow. Such code has no places.
    pub first_unread_line: Option<usize>,
}

#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub node: Node<'a>,
    pub role: Role,
    pub function: Option<Node<'a>>,
    /// The index of the innermost of the statements that it is, or is in. It cannot run unless that
    /// one does.
    pub statement: Option<usize>,
}

impl<'a> Code<'a> {
    /// The tree of each source. A source is a path and a text.
    pub fn trees(grammar: &Grammar, sources: &[(&str, &str)]) -> Result<Vec<Tree>, Stop> {
        let trees = sources.iter().map(|(_, text)| parse((grammar.language)(), text));
        trees.collect::<Option<_>>().ok_or(Stop::Internal("a source could not be parsed".into()))
    }

    pub fn all(grammar: &'a Grammar, sources: &[(&str, &'a str)], trees: &'a [Tree]) -> Vec<Self> {
        let mut first = 0;
        let code = |((_, text), tree): (&(&str, &'a str), &'a Tree)| {
            let code = Self { first, ..Self::new(grammar, text, tree) };
            first += code.statements.len();
            code
        };
        sources.iter().zip(trees).map(code).collect()
    }

    pub fn new(grammar: &'a Grammar, text: &'a str, tree: &'a Tree) -> Self {
        let mut code = Self {
            grammar,
            text,
            places: Vec::new(),
            statements: Vec::new(),
            first: 0,
            first_unread_line: None,
        };
        let root =
            Place { node: tree.root_node(), role: Role::Other, function: None, statement: None };
        let mut waiting = vec![(root.node, root)];
        while let Some((node, parent)) = waiting.pop() {
            let function =
                if parent.role == Role::Function { Some(parent.node) } else { parent.function };
            let role = (grammar.role)(node, text, function);
            if node.is_error() {
                code.first_unread_line.get_or_insert(node.start_position().row + 1);
            }
            if role == Role::Fixed || node.is_error() {
                continue;
            }
            let mut place = Place { node, role, function, ..parent };
            let is_statement = (parent.role == Role::Block && code.can_be_preceded(node))
                || (grammar.is_bare_body)(node)
                || (role == Role::Block && parts_of(node).is_empty());
            if function.is_some() && is_statement {
                place.statement = Some(code.statements.len());
                code.statements.push(node);
            }
            code.places.push(place);
            // No game says what the message of an exception must be.
            if role != Role::Throw {
                let parts = Vec::from_iter(node.named_children(&mut node.walk()));
                let parts = parts.into_iter().filter(|it| it.is_error() || !it.is_extra());
                waiting.extend(parts.rev().map(|part| (part, place)));
            }
        }
        code
    }

    pub fn text_of(&self, node: Node<'_>) -> &'a str {
        text_of(node, self.text)
    }

    /// The name of a function.
    pub fn name_of(&self, function: Option<Node<'_>>) -> &'a str {
        let name = function.and_then(|it| it.child_by_field_name("name"));
        name.map_or("", |name| self.text_of(name))
    }

    /// The names of the fields and constants that are declared outside functions.
    pub fn outer_names(&self) -> impl Iterator<Item = Node<'a>> {
        let names = self.places.iter().filter(|it| it.role == Role::Name && it.function.is_none());
        names.map(|place| place.node).filter(|name| {
            let declares = |it: Node<'_>| matches!(it.kind(), "variable_declarator" | "assignment");
            name.parent().is_some_and(|it| declares(it) && it.named_child(0) == Some(*name))
        })
    }

    /// The role of a statement or a block that is in a function.
    pub fn role_in_function(&self, node: Node<'_>) -> Role {
        (self.grammar.role)(node, self.text, Some(node))
    }

    /// The role of a node that is near a place.
    pub fn role_of(&self, node: Node<'_>, near: &Place<'_>) -> Role {
        (self.grammar.role)(node, self.text, near.function)
    }

    pub fn can_be_preceded(&self, statement: Node<'_>) -> bool {
        !self.grammar.must_lead.contains(&statement.kind())
    }

    /// What stands between a statement and another that is put next to it.
    pub fn separator(&self, statement: Node<'_>) -> String {
        let before = &self.text[..statement.start_byte()];
        match before.rsplit('\n').next().unwrap_or_default() {
            indent if indent.trim().is_empty() => format!("\n{indent}"),
            _ => "; ".into(),
        }
    }

    /// A new statement, as it must be written to stand before `next`.
    pub fn leading(&self, new: &str, next: Node<'_>) -> String {
        format!("{new};{}", self.separator(next).trim_start_matches(';'))
    }
}
