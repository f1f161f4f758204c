//! A submission's sources, by the numbers of their statements.

use std::collections::{BTreeSet, HashMap};

use tree_sitter::Node;

use super::case::Frame;
use crate::languages::Role;
use crate::languages::syntax::descendants;
use crate::model::{Excerpt, Location, text};
use crate::mutation::Code;
use crate::submission::file_name;

/// How many lines are kept on each side of a location, for a page to show.
const LINES_AROUND: usize = 3;

/// A source's index, and a line of it from 1.
pub(super) type Line = (usize, usize);

pub(super) struct Program<'a> {
    pub paths: Vec<&'a str>,
    pub code: &'a [Code<'a>],
}

/// A name without what its spellings differ in, so that `drop_token` finds `dropToken`.
pub(super) fn squashed(name: &str) -> String {
    name.chars().filter(|&c| c != '_').flat_map(char::to_lowercase).collect()
}

impl<'a> Program<'a> {
    /// A statement's source, and its index there.
    pub fn find(&self, statement: usize) -> Option<(usize, usize)> {
        let source = self.code.iter().rposition(|code| code.first <= statement)?;
        let index = statement - self.code[source].first;
        (index < self.code[source].statements.len()).then_some((source, index))
    }

    fn node(&self, statement: usize) -> Option<(&'a Code<'a>, Node<'a>)> {
        let (source, index) = self.find(statement)?;
        Some((&self.code[source], self.code[source].statements[index]))
    }

    pub fn line_of(&self, statement: usize) -> Option<Line> {
        Some((self.find(statement)?.0, self.node(statement)?.1.start_position().row + 1))
    }

    pub fn role_of(&self, statement: usize) -> Role {
        self.node(statement).map_or(Role::Other, |(code, node)| code.role_in_function(node))
    }

    /// The statements that hold this one, innermost first.
    pub fn around(&self, statement: usize) -> impl Iterator<Item = usize> {
        self.node(statement).into_iter().flat_map(|(code, node)| {
            let parents = std::iter::successors(node.parent(), Node::parent);
            parents.filter_map(|it| {
                Some(code.first + code.statements.iter().position(|own| *own == it)?)
            })
        })
    }

    /// The line of the condition under which a line throws, if it is a `throw` that has one.
    pub fn guard_of(&self, line: Line) -> Option<Line> {
        let code = &self.code[line.0];
        let mut all = code.first..code.first + code.statements.len();
        let throw =
            all.find(|&it| self.role_of(it) == Role::Throw && self.line_of(it) == Some(line))?;
        self.line_of(self.around(throw).next()?)
    }

    /// The statements inside this one.
    pub fn inside(&self, statement: usize) -> impl Iterator<Item = usize> {
        let end = self.node(statement).map_or(0, |(_, node)| node.end_byte());
        let source = self.find(statement).map(|(source, _)| source);
        (statement + 1..).take_while(move |&next| {
            self.find(next).map(|(source, _)| source) == source
                && self.node(next).is_some_and(|(_, node)| node.start_byte() < end)
        })
    }

    /// The names in a statement, but not in those inside it.
    pub fn names_in(&self, statement: usize) -> BTreeSet<String> {
        let Some((source, index)) = self.find(statement) else { return BTreeSet::new() };
        let code = &self.code[source];
        let own = code.places.iter().filter(|it| it.statement == Some(index));
        own.filter(|it| it.role == Role::Name).map(|it| squashed(code.text_of(it.node))).collect()
    }

    /// The lines that declare the constants which a statement names.
    pub fn constants_in(&self, statement: usize) -> Vec<Line> {
        let (names, mut lines) = (self.names_in(statement), Vec::new());
        for (source, code) in self.code.iter().enumerate() {
            let is_constant =
                |name: &str| !name.contains(char::is_lowercase) && names.contains(&squashed(name));
            let named = code.outer_names().filter(|name| is_constant(code.text_of(*name)));
            lines.extend(named.map(|name| (source, name.start_position().row + 1)));
        }
        lines
    }

    /// The innermost function that holds a line.
    fn function_at(&self, (source, line): Line) -> Option<Node<'a>> {
        let functions = self.code[source].places.iter().filter(|it| it.role == Role::Function);
        let holds =
            |it: &Node<'_>| (it.start_position().row..=it.end_position().row).contains(&(line - 1));
        functions.map(|it| it.node).rfind(holds)
    }

    pub fn method_at(&self, line: Line) -> &'a str {
        self.code[line.0].name_of(self.function_at(line))
    }

    /// The line that has the name of the function in which this one is.
    pub fn head_of(&self, line: Line) -> Option<Line> {
        let name = self.function_at(line)?.child_by_field_name("name")?;
        Some((line.0, name.start_position().row + 1))
    }

    pub fn line_in(&self, Frame { file, line }: Frame<'_>) -> Option<Line> {
        let is_it = |path: &&str| file_name(path) == file_name(file);
        let source = self.paths.iter().position(|path| *path == file);
        let source = source.or_else(|| self.paths.iter().position(is_it))?;
        (1..=self.code[source].text.lines().count()).contains(&line).then_some((source, line))
    }

    /// Each function's name by its [`squashed`] form.
    pub fn functions(&self) -> HashMap<String, &'a str> {
        let own = |code: &'a Code<'a>| {
            let functions = code.places.iter().filter(|it| it.role == Role::Function);
            functions.map(|it| code.name_of(Some(it.node)))
        };
        self.code.iter().flat_map(own).map(|name| (squashed(name), name)).collect()
    }

    /// The same for every name. Of several spellings, the first wins.
    pub fn names(&self) -> HashMap<String, &'a str> {
        let own = |code: &'a Code<'a>| {
            let all = code.places.first().into_iter().flat_map(|root| descendants(root.node));
            all.filter(|it| it.kind().ends_with("identifier")).map(|it| code.text_of(it))
        };
        let mut names = HashMap::new();
        for name in self.code.iter().flat_map(own) {
            names.entry(squashed(name)).or_insert(name);
        }
        names
    }

    pub fn location(&self, at @ (source, line): Line) -> Location {
        let from = line.saturating_sub(LINES_AROUND).max(1);
        let lines =
            self.code[source].text.lines().skip(from - 1).take(line + LINES_AROUND + 1 - from);
        let lines =
            lines.map(|line| text::clip(line.replace('\t', "    ").trim_end()).into()).collect();
        let (file, method) = (self.paths[source].into(), self.method_at(at).into());
        Location { file, line, method, source: Some(Excerpt { from, lines }) }
    }
}
