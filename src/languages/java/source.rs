//! One Java source file: its text, and what it declares.

use std::collections::BTreeSet;
use std::ops::Range;

use globset::GlobSet;

use crate::model::{Legacy, Remark, decode, text};
use crate::submission::file_name;

/// A name, or one character of punctuation. Comments and literals yield none.
type Token = Range<usize>;

#[derive(Clone, Debug, Default)]
pub(crate) struct JavaFile {
    /// Its path, as it was handed in.
    pub path: String,
    /// Its text as it was written, decoded.
    pub text: String,
    /// The text with its package changed or imports dropped, line for line.
    repaired: Option<String>,
    /// Whether its package line, or a package that it names, had to be changed.
    pub was_moved: bool,
    /// Its package as it was handed in. Empty for none.
    pub(super) written_package: String,
    /// Its package after any repair. Empty for none.
    pub package: String,
    /// The simple names of its top-level types.
    pub types: Vec<String>,
    /// The name of its encoding, unless that is plain UTF-8.
    pub(super) encoding: Option<&'static str>,
    /// Whether the bytes were valid Unicode, so that `text` is surely what was written.
    pub(super) is_read_surely: bool,
}

fn is_name_part(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '$')
}

/// The length of the literal at the start of `rest`, which `quote` opens and closes.
fn literal_length(rest: &str, quote: &str) -> usize {
    let mut chars = rest.char_indices().skip(quote.len());
    while let Some((at, c)) = chars.next() {
        if c == '\\' {
            chars.next();
        } else if rest[at..].starts_with(quote) {
            return at + quote.len();
        } else if c == '\n' && quote.len() == 1 {
            return at;
        }
    }
    rest.len()
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Piece {
    /// A [`Token`].
    Code,
    Literal,
    Comment,
}

/// Everything but white space, in order.
pub(super) fn pieces(text: &str) -> impl Iterator<Item = (Piece, Range<usize>)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let rest = text[end..].trim_start();
        let first = rest.chars().next()?;
        let (piece, length) = match first {
            '/' if rest.starts_with("//") => {
                (Piece::Comment, rest.find(['\n', '\r']).unwrap_or(rest.len()))
            }
            '/' if rest.starts_with("/*") => {
                (Piece::Comment, rest[2..].find("*/").map_or(rest.len(), |end| end + 4))
            }
            '"' if rest.starts_with("\"\"\"") => (Piece::Literal, literal_length(rest, "\"\"\"")),
            '"' | '\'' => (Piece::Literal, literal_length(rest, &rest[..1])),
            _ if is_name_part(first) => {
                (Piece::Code, rest.find(|c| !is_name_part(c)).unwrap_or(rest.len()))
            }
            _ => (Piece::Code, first.len_utf8()),
        };
        let start = text.len() - rest.len();
        end = start + length;
        Some((piece, start..end))
    })
}

fn tokens(text: &str) -> Vec<Token> {
    pieces(text).filter(|(piece, _)| *piece == Piece::Code).map(|(_, token)| token).collect()
}

/// The tokens of the package statement, from `package` up to its semicolon.
fn package_statement<'t>(text: &str, tokens: &'t [Token]) -> Option<&'t [Token]> {
    let end = tokens.iter().take(200).position(|token| &text[token.clone()] == ";")?;
    (&text[tokens[0].clone()] == "package" && end > 1).then(|| &tokens[..=end])
}

impl JavaFile {
    pub(super) fn new(path: String, bytes: &[u8]) -> Self {
        let decoded = decode(bytes, Legacy::Accepted);
        let (encoding, is_read_surely) = (decoded.unusual_encoding(), decoded.is_sure);
        let file = Self { path, encoding, is_read_surely, ..Self::default() };
        let text = decoded.text;
        let tokens = tokens(&text);
        let word = |token: &Token| &text[token.clone()];
        let name = package_statement(&text, &tokens).map(|all| &all[1..all.len() - 1]);
        let package: String = name.into_iter().flatten().map(word).collect();
        let (mut types, mut depth, mut before) = (Vec::new(), 0usize, "");
        for pair in tokens.windows(2) {
            match word(&pair[0]) {
                "{" => depth += 1,
                "}" => depth = depth.saturating_sub(1),
                "class" | "interface" | "enum" | "record" if depth == 0 && before != "." => {
                    let name = word(&pair[1]);
                    types.extend(name.starts_with(is_name_part).then(|| name.to_owned()));
                }
                _ => {}
            }
            before = word(&pair[0]);
        }
        Self { text, written_package: package.clone(), package, types, ..file }
    }

    /// Whether the two differ in nothing but their line ends.
    pub(super) fn has_text_of(&self, other: &Self) -> bool {
        self.text.lines().eq(other.text.lines())
    }

    /// Drops the imports that stand alone on these lines. Changes nothing, and gives false, if a
    /// line holds anything else or the code has a name that one of them imports.
    pub(super) fn drop_imports(&mut self, lines: &BTreeSet<usize>) -> bool {
        let mut repaired = self.repaired().to_owned();
        for &number in lines {
            let line = self.text.lines().nth(number.saturating_sub(1)).unwrap_or_default().trim();
            let statement = line.split_once(';').filter(|_| line.starts_with("import "));
            let Some((import, _)) = statement else { return false };
            let name = import.rsplit('.').next().unwrap_or_default().trim();
            if name != "*" && self.lines_naming(name) != [number] {
                return false;
            }
            repaired = repaired.replace(&format!("{import};"), "");
        }
        self.repaired = Some(repaired);
        true
    }

    /// The name that the file has, less `.java`.
    pub fn stem(&self) -> &str {
        file_name(&self.path).rsplit_once('.').map_or("", |(stem, _)| stem)
    }

    /// The type that the file is for: the one that it is named after, or else its first.
    pub fn main_type(&self) -> &str {
        let alike = self.types.iter().filter(|name| self.stem().starts_with(*name));
        let named = alike.max_by_key(|name| name.len());
        named.or(self.types.first()).map_or(self.stem(), String::as_str)
    }

    pub fn full_name(&self, simple: &str) -> String {
        if self.package.is_empty() { simple.into() } else { format!("{}.{simple}", self.package) }
    }

    /// Whether a check's `files` name it. With no `files`, they name every source.
    pub fn is_among(&self, root: &str, wanted: Option<&GlobSet>) -> bool {
        let path = self.path.strip_prefix(root).unwrap_or(&self.path);
        wanted.is_none_or(|wanted| wanted.is_match(path) || wanted.is_match(self.compiled_name()))
    }

    /// What stack traces call it.
    pub fn compiled_name(&self) -> String {
        format!("{}.java", self.full_name(self.main_type()).replace('.', "/"))
    }

    pub(super) fn repaired(&self) -> &str {
        self.repaired.as_deref().unwrap_or(&self.text)
    }

    /// The same file, to be compiled from another text that declares the same types.
    pub(super) fn with_text(&self, text: String) -> Self {
        Self { repaired: Some(text), ..self.clone() }
    }

    /// Every name in its code.
    pub fn names(&self) -> BTreeSet<&str> {
        tokens(&self.text).into_iter().map(|token| &self.text[token]).collect()
    }

    pub fn remark(&self, line: Option<usize>, message: impl Into<String>) -> Remark {
        let quoted = line.and_then(|line| self.text.lines().nth(line.checked_sub(1)?));
        let quote = text::clip(quoted.unwrap_or_default().trim()).into();
        Remark { line, quote, ..Remark::about(&self.path, message) }
    }

    /// Renames packages, each `(old, new)`, in the package line and at the start of any name.
    pub(super) fn rename_packages(&mut self, renames: &[(String, String)]) {
        let (text, tokens) = (&self.text, tokens(&self.text));
        let mut edits: Vec<(Range<usize>, String)> = Vec::new();
        let statement = package_statement(text, &tokens).unwrap_or_default();
        if let Some((_, new)) = renames.iter().find(|(old, _)| *old == self.package) {
            let ends = statement.first().zip(statement.last());
            let line = if new.is_empty() { String::new() } else { format!("package {new};") };
            edits.push((ends.map_or(0..0, |(first, last)| first.start..last.end), line));
            self.package.clone_from(new);
        }
        let mut at = statement.len();
        while let Some(token) = tokens.get(at) {
            let before = at.checked_sub(1).map_or("", |before| &text[tokens[before].clone()]);
            let opens = |(old, _): &&(String, String)| {
                let rest = text[token.start..].strip_prefix(old.as_str()).unwrap_or_default();
                let member = rest.strip_prefix('.').unwrap_or_default();
                let is_type = member.starts_with(|c: char| c == '*' || c.is_uppercase());
                !old.is_empty() && before != "." && is_type
            };
            match renames.iter().find(opens) {
                // Nothing can be imported from no package, and nothing needs to be.
                Some((_, new)) if new.is_empty() && matches!(before, "import" | "static") => {
                    let start = at.saturating_sub(if before == "static" { 2 } else { 1 });
                    let end = tokens[at..].iter().position(|token| &text[token.clone()] == ";");
                    at += end.unwrap_or(0);
                    edits.push((tokens[start].start..tokens[at].end, String::new()));
                }
                Some((old, new)) => {
                    let dot = if new.is_empty() { "" } else { "." };
                    edits.push((token.start..token.start + old.len() + 1, format!("{new}{dot}")));
                }
                None => {}
            }
            at += 1;
        }
        let (mut repaired, mut copied) = (String::new(), 0);
        for (old, new) in edits.iter() {
            let Some(kept) = text.get(copied..old.start) else { continue };
            repaired += kept;
            repaired += new;
            repaired.extend(text[old.clone()].matches('\n'));
            copied = old.end;
        }
        self.was_moved = !edits.is_empty();
        self.repaired = self.was_moved.then(|| repaired + &text[copied..]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(text: &str) -> JavaFile {
        JavaFile::new("A.java".into(), text.as_bytes())
    }

    #[test]
    fn comments_and_literals_declare_nothing() {
        let read = file(
            "// package no;\n/* class No */ package a . b;\n@X(Y.class) class A { class In {} char c = '{'; String s = \"\\\"{\"; } enum B {}",
        );
        assert_eq!((&*read.package, read.types), ("a.b", vec!["A".to_owned(), "B".into()]));
    }

    #[test]
    fn renaming_keeps_every_line_in_its_place() {
        let renamed = |text, old: &str, new: &str| {
            let mut read = file(text);
            read.rename_packages(&[(old.into(), new.into())]);
            read.repaired().to_owned()
        };
        assert_eq!(renamed("class A {}", "", "x.y"), "package x.y;class A {}");
        assert_eq!(
            renamed("package a;\nimport a.B; a.C c; a.c();", "a", "z"),
            "package z;\nimport z.B; z.C c; a.c();"
        );
        assert_eq!(renamed("package\na;\nimport a.*;\nclass A {}", "a", ""), "\n\n\nclass A {}");
    }
}
