//! What a source's text holds besides declarations: its comments, and the bodies of its methods.

use std::collections::HashMap;

use super::JavaFile;
use super::source::{Piece, pieces};

/// A method's body, without comments or layout.
pub(crate) struct Body<'a> {
    /// The line of the method's name.
    pub line: usize,
    pub tokens: Vec<&'a str>,
}

impl JavaFile {
    /// Each piece with its text and its line.
    fn placed(&self) -> impl Iterator<Item = (Piece, &str, usize)> {
        let (mut line, mut counted) = (1, 0);
        pieces(&self.text).map(move |(piece, range)| {
            line += self.text[counted..range.start].matches('\n').count();
            counted = range.start;
            (piece, &self.text[range], line)
        })
    }

    /// Every line of every comment, after its number.
    pub fn comment_lines(&self) -> impl Iterator<Item = (usize, &str)> {
        let comments = self.placed().filter(|(piece, ..)| *piece == Piece::Comment);
        comments.flat_map(|(_, text, line)| (line..).zip(text.lines()))
    }

    /// The lines on which the code, as opposed to a comment or a literal, has this name.
    pub fn lines_naming(&self, name: &str) -> Vec<usize> {
        let found = self.placed().filter(|(piece, text, _)| *piece == Piece::Code && *text == name);
        found.map(|(.., line)| line).collect()
    }

    /// Where a type or a member of this name is declared: its first mention outside any method.
    pub fn line_declaring(&self, name: &str) -> Option<usize> {
        let mut mentions = self.outline().filter(|(token, ..)| *token == name);
        mentions.find(|&(_, brackets, _)| brackets == 0).map(|(.., line)| line)
    }

    /// The line on which each name first stands outside any method.
    pub(super) fn first_lines(&self) -> HashMap<&str, usize> {
        let mut lines = HashMap::new();
        for (token, _, line) in self.outline() {
            lines.entry(token).or_insert(line);
        }
        lines
    }

    /// The code outside the braces of members, with how many round brackets are open, and its line.
    fn outline(&self) -> impl Iterator<Item = (&str, usize, usize)> {
        let (mut braces, mut brackets) = (0usize, 0usize);
        let code = self.placed().filter(|(piece, ..)| *piece == Piece::Code);
        code.filter_map(move |(_, token, line)| {
            match token {
                "{" => braces += 1,
                "}" => braces = braces.saturating_sub(1),
                "(" => brackets += 1,
                ")" => brackets = brackets.saturating_sub(1),
                _ => {}
            }
            (braces <= 1).then_some((token, brackets, line))
        })
    }

    /// Whether it is a JUnit test. Students hand a course's tests back in with their work.
    pub fn is_junit_test(&self) -> bool {
        self.text.contains("junit") && {
            let names = self.names();
            names.contains("junit") && (names.contains("Test") || names.contains("TestCase"))
        }
    }

    /// The body of each method or constructor of this name in a top-level type.
    pub fn bodies(&self, class: &str, method: &str) -> Vec<Body<'_>> {
        let code = self.placed().filter(|(piece, ..)| *piece != Piece::Comment);
        let code: Vec<(&str, usize)> = code.map(|(_, text, line)| (text, line)).collect();
        let (mut bodies, mut depth, mut owner) = (Vec::new(), 0usize, "");
        // The line of the name, while a declaration of the method is being read, and its brace.
        let (mut named, mut opened) = (None, 0);
        let mut is_initialiser = false;
        for (at, &(token, line)) in code.iter().enumerate() {
            let next = code.get(at + 1).map_or("", |(next, _)| next);
            match (token, depth) {
                ("class" | "interface" | "enum" | "record", 0) => owner = next,
                ("{", _) => {
                    opened = if depth == 1 { at } else { opened };
                    depth += 1;
                }
                ("}", 2) => {
                    let tokens = || code[opened..at].iter().map(|(text, _)| *text).collect();
                    bodies.extend(named.take().map(|line| Body { line, tokens: tokens() }));
                    (depth, is_initialiser) = (1, false);
                }
                ("}", _) => depth = depth.saturating_sub(1),
                (";", 1) => (named, is_initialiser) = (None, false),
                ("new", 1) => is_initialiser = true,
                (_, 1) if token == method && next == "(" && owner == class && !is_initialiser => {
                    named = Some(line);
                }
                _ => {}
            }
        }
        bodies
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_body_is_found_by_its_declaration_and_not_by_a_call() {
        let text = "class A { int n = f(1);\n int f(int x) { /* why */ return \"}\".length(); }\n\
                    void g() { f(2); } class In { void f() {} } }\nclass B { void f() {} }";
        let file = JavaFile::new("A.java".into(), text.as_bytes());
        let [Body { line, tokens }] = &file.bodies("A", "f")[..] else { panic!("one body") };
        assert_eq!((*line, &*tokens.join(" ")), (2, "{ return \"}\" . length ( ) ;"));
    }
}
