//! Trees and values to YAML text.

use serde_json::Value;

use super::quote::{self, Quotes};
use super::{Kind, Node, Scalar};

/// A tree as a file. Every scalar stays as typed; comments, anchors and layout do not.
pub(crate) fn to_text(root: &Node) -> String {
    block(root) + "\n"
}

/// A value on one line, with its lists in brackets and its maps in braces.
pub(crate) fn inline(value: &Value, quotes: Quotes) -> String {
    match value {
        Value::String(text) => quote::scalar(text, quotes),
        Value::Array(items) => in_brackets(items.iter().map(|item| inline(item, quotes))),
        Value::Object(entries) => {
            let entry = |(key, value): (&String, &Value)| {
                format!("{}: {}", quote::scalar(key, Quotes::UnlessWord), inline(value, quotes))
            };
            format!("{{{}}}", Vec::from_iter(entries.iter().map(entry)).join(", "))
        }
        other => other.to_string(),
    }
}

pub(crate) fn in_brackets(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", Vec::from_iter(items).join(", "))
}

/// A tree on one line, with its lists in brackets and its maps in braces.
pub(crate) fn in_braces(node: &Node) -> String {
    let word = |text: &str, is_quoted| {
        quote::scalar(text, if is_quoted { Quotes::Double } else { Quotes::IfNeededInBrackets })
    };
    match &node.kind {
        Kind::Empty | Kind::Blank => String::new(),
        Kind::Scalar(scalar) => word(&scalar.text, scalar.quoted),
        Kind::List(items) => in_brackets(items.iter().map(in_braces)),
        Kind::Map(entries) => {
            let entries =
                entries.iter().map(|it| word(&it.key, false) + ": " + &in_braces(&it.value));
            format!("{{{}}}", Vec::from_iter(entries).join(", "))
        }
    }
}

/// Lines that follow `lead` on its line, with all but the first indented.
fn hanging(lead: &str, lines: &str) -> String {
    format!("{lead}{}", lines.replace('\n', "\n  "))
}

/// A list with a dash before each item. An item may have several lines.
pub(crate) fn list(items: impl Iterator<Item = String>) -> String {
    items.map(|item| hanging("- ", &item)).collect::<Vec<_>>().join("\n")
}

/// A key or a block's header, and these lines indented below it.
pub(crate) fn below(head: &str, lines: &str) -> String {
    hanging(&format!("{head}\n  "), lines)
}

/// A key with its value. A text of several plain lines stands below the key, as it is.
pub(crate) fn entry(key: &str, value: &Value, quotes: Quotes) -> String {
    match value.as_str().filter(|text| is_plain_lines(text)) {
        Some(text) => hanging(&format!("{key}: "), &literal(text)),
        None => format!("{key}: {}", inline(value, quotes)),
    }
}

fn literal(text: &str) -> String {
    match text.strip_suffix('\n') {
        Some(lines) => format!("|\n{lines}"),
        None => format!("|-\n{text}"),
    }
}

/// The lines of a node, with no indent before them and no line break after them.
fn block(node: &Node) -> String {
    let entry = |key: &str, value: &Node| {
        let is_name = key.chars().all(|c| c.is_alphanumeric() || c == '_');
        let key = quote::scalar(key, if is_name { Quotes::IfNeeded } else { Quotes::Double });
        match in_one_line(value) {
            Some(line) => format!("{key}: {line}"),
            None if value.scalar().is_some() => hanging(&format!("{key}: "), &block(value)),
            None => below(&format!("{key}:"), &block(value)),
        }
    };
    in_one_line(node).unwrap_or_else(|| match &node.kind {
        Kind::Scalar(Scalar { text, .. }) => literal(text),
        Kind::List(items) => list(items.iter().map(block)),
        _ => Vec::from_iter(node.entries().iter().map(|it| entry(&it.key, &it.value))).join("\n"),
    })
}

fn in_one_line(node: &Node) -> Option<String> {
    // Quotes stay, since they tell the text `"null"` from no value.
    let word = |scalar: &Scalar, unquoted| {
        quote::scalar(&scalar.text, if scalar.quoted { Quotes::Double } else { unquoted })
    };
    match &node.kind {
        Kind::Empty | Kind::Blank => Some(String::new()),
        Kind::Scalar(scalar) if is_plain_lines(&scalar.text) => None,
        Kind::Scalar(scalar) => Some(word(scalar, Quotes::IfNeeded)),
        Kind::Map(entries) => entries.is_empty().then(|| "{}".into()),
        Kind::List(items) => {
            let fits = |it: &Scalar| !it.text.contains([',', '[', ']', '{', '}', ':', '\n']);
            let words = items.iter().flat_map(Node::scalar);
            let words = words.map(|scalar| word(scalar, Quotes::IfNeededInBrackets));
            items.iter().all(|item| item.scalar().is_some_and(fits)).then(|| in_brackets(words))
        }
    }
}

/// Whether a text is several lines, such as a grid, that a `|` block gives back unchanged.
fn is_plain_lines(text: &str) -> bool {
    text.contains('\n')
        && !text.starts_with(char::is_whitespace)
        && text.split_terminator('\n').all(|it| !it.trim().is_empty() && !quote::needs_escapes(it))
}

#[cfg(test)]
pub(crate) mod tests;
