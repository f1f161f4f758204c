//! A source as text, and the little that is read from it without a parser.

use crate::submission::{file_name, names};

pub(super) struct Source {
    /// Its path from the project's folder.
    pub path: String,
    pub text: String,
}

impl Source {
    pub fn folder(&self) -> &str {
        names::folder_of(&self.path)
    }

    pub fn stem(&self) -> &str {
        stem(&self.path)
    }

    pub fn has_any(&self, parts: &[&str]) -> bool {
        parts.iter().any(|part| self.text.contains(part))
    }

    /// Its lines that start with one of these words, without their indentation.
    pub fn lines_starting<'a>(&'a self, starts: &'a [&str]) -> impl Iterator<Item = &'a str> {
        let lines = self.text.lines().map(str::trim);
        lines.filter(|line| starts.iter().any(|start| line.starts_with(start)))
    }

    /// The names and signs of a language that looks like C, without comments and literals.
    pub fn tokens(&self) -> Vec<&str> {
        let (mut tokens, mut rest) = (Vec::new(), self.text.trim_start());
        while let Some(first) = rest.chars().next() {
            let mut spans = [("//", "\n"), ("/*", "*/"), ("\"\"\"", "\"\"\"")].into_iter();
            rest = if let Some((open, close)) = spans.find(|(open, _)| rest.starts_with(open)) {
                rest[open.len()..].split_once(close).map_or("", |(_, after)| after)
            } else if matches!(first, '"' | '\'') {
                after_literal(&rest[1..], first)
            } else {
                let length = rest.find(|c| !is_in_name(c)).unwrap_or(rest.len());
                let (token, after) = rest.split_at(length.max(first.len_utf8()));
                tokens.push(token);
                after
            };
            rest = rest.trim_start();
        }
        tokens
    }

    /// The names that follow these keywords, such as `class`.
    pub fn declared(&self, keywords: &[&str]) -> Vec<String> {
        let tokens = self.tokens();
        let pairs = tokens.windows(2).filter(|pair| keywords.contains(&pair[0]));
        pairs
            .map(|pair| pair[1].into())
            .filter(|name: &String| name.starts_with(is_in_name))
            .collect()
    }

    pub fn identifiers(&self) -> Vec<String> {
        self.tokens().into_iter().filter(|it| it.starts_with(is_in_name)).map(Into::into).collect()
    }
}

pub(super) fn is_in_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

/// What follows a literal. One that is not closed ends with its line.
fn after_literal(text: &str, quote: char) -> &str {
    let mut chars = text.chars();
    while let Some(c) = chars.next().filter(|&c| c != quote && c != '\n') {
        if c == '\\' {
            chars.next();
        }
    }
    chars.as_str()
}

/// A file's name without its last ending.
pub(super) fn stem(path: &str) -> &str {
    let name = file_name(path);
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

/// The folders that hold a path, innermost first. Each ends in `/`, and the last is empty.
pub(super) fn folders_above(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices('/').map(|(at, _)| &path[..=at]).chain([""])
}

/// The innermost folder that holds both paths.
pub(super) fn shared_folder<'a>(path: &'a str, other: &str) -> &'a str {
    folders_above(path).find(|folder| other.starts_with(folder)).unwrap_or_default()
}
