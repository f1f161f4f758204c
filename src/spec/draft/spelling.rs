//! Values as YAML text that reads back as the same values.

use serde_json::Value;

use super::Right;
use crate::model::{Grid, Type, text};
use crate::spec::Wanted;
use crate::yaml::{Entry, Kind, Node};

/// Words that other YAML readers would not take for text.
const KEYWORDS: [&str; 9] = ["null", "true", "false", "yes", "no", "on", "off", ".inf", ".nan"];

/// A text in the quotes that its predecessor had, and in double ones if it needs them.
pub(super) fn quote(word: &str, old_quote: Option<char>) -> String {
    let is_plain = word.starts_with(|c: char| c.is_alphanumeric() || c == '.')
        && word.chars().all(|c| c.is_alphanumeric() || "_-./ ".contains(c))
        && !word.ends_with(' ');
    match old_quote {
        None if is_plain => word.into(),
        Some('\'') if text::visible(word) == word => format!("'{}'", word.replace('\'', "''")),
        _ => {
            let escape = |c: char| match c {
                '"' | '\\' => format!("\\{c}"),
                '\n' => "\\n".into(),
                _ if text::visible(&c.to_string()).len() > c.len_utf8() => {
                    format!("\\u{:04x}", c as u32)
                }
                _ => c.into(),
            };
            format!("\"{}\"", word.chars().map(escape).collect::<String>())
        }
    }
}

/// On one line, fit for braces too.
pub(super) fn inline(value: &Value, old_quote: Option<char>) -> String {
    match value {
        Value::String(word) => {
            let digits = word.trim_start_matches("0x").trim_start_matches("0o");
            let misleads = KEYWORDS.contains(&&*word.to_lowercase())
                || digits.replace('_', "").parse::<f64>().is_ok();
            quote(word, old_quote.or(misleads.then_some('"')))
        }
        Value::Array(items) => {
            let items: Vec<String> = items.iter().map(|item| inline(item, None)).collect();
            format!("[{}]", items.join(", "))
        }
        other => other.to_string(),
    }
}

/// A list as one scalar, if that reads back as the same list.
pub(super) fn as_words(value: &Value, of: &Type) -> Option<String> {
    fn join(value: &Value) -> String {
        match value {
            Value::Array(items) => {
                let gap = if items.iter().any(Value::is_array) { " / " } else { " " };
                items.iter().map(join).collect::<Vec<_>>().join(gap)
            }
            Value::String(word) => word.clone(),
            other => other.to_string(),
        }
    }
    let words = join(value);
    (!words.is_empty() && of.read(&words, false).as_ref() == Ok(value)).then_some(words)
}

/// The rows of a grid as a file has them.
fn rows_of(node: &Node) -> Vec<&str> {
    match &node.kind {
        Kind::Scalar(scalar) => scalar.text.lines().filter(|row| !row.trim().is_empty()).collect(),
        Kind::List(rows) => rows.iter().flat_map(rows_of).collect(),
        _ => Vec::new(),
    }
}

/// The rows of a grid, with the spacing and the `?` cells of the one that it replaces.
pub(super) fn grid_rows(new: &Value, old: &Node) -> Vec<String> {
    let old = rows_of(old);
    let is_spaced = |row: &str| row.trim().contains(char::is_whitespace);
    let rows: Vec<&str> = match new {
        Value::String(text) => text.trim().lines().collect(),
        _ => new.as_array().into_iter().flatten().filter_map(Value::as_str).collect(),
    };
    let spell = |(at, row): (usize, &str)| {
        let (mut cells, was) = (Grid::cells(row), old.get(at).copied().unwrap_or_default());
        let old_cells = Grid::cells(was);
        for (cell, _) in cells.iter_mut().zip(&old_cells).filter(|(_, old)| *old == Grid::ANYTHING)
        {
            *cell = Grid::ANYTHING.into();
        }
        if is_spaced(was) && old_cells.len() == cells.len() {
            let (mut row, mut rest) = (String::new(), was);
            for (old, new) in old_cells.iter().zip(&cells) {
                let (gap, after) = rest.split_once(&**old).unwrap_or_default();
                row.extend([gap, new]);
                rest = after;
            }
            return row + rest;
        }
        let is_tight = old.get(at).or(old.last()).is_some_and(|row| !is_spaced(row))
            && cells.iter().all(|cell| cell.chars().count() == 1);
        cells.join(if is_tight { "" } else { " " })
    };
    rows.into_iter().enumerate().map(spell).collect()
}

/// The key and value that spell an answer. A plain success has none.
pub(super) fn answer(wanted: &Wanted) -> Option<(&'static str, Value)> {
    match wanted {
        Wanted::Success | Wanted::Anything => None,
        Wanted::Returns(value) => Some(("returns", value.clone())),
        Wanted::AnyError => Some(("error", "any".into())),
        Wanted::Error(kinds) if kinds.len() == 1 => Some(("error", kinds[0].clone().into())),
        Wanted::Error(kinds) => Some(("error", kinds.clone().into())),
    }
}

/// A change in one line.
pub(super) fn describe(entry: &Entry, right: &Right) -> String {
    fn typed(node: &Node) -> String {
        match &node.kind {
            Kind::Scalar(scalar) => scalar.text.trim().into(),
            Kind::List(items) => {
                format!("[{}]", items.iter().map(typed).collect::<Vec<_>>().join(", "))
            }
            _ => String::new(),
        }
    }
    let (key, is_blank) = (&*entry.key, matches!(entry.value.kind, Kind::Blank));
    let was = text::clip_to(&typed(&entry.value), 60).into_owned();
    let (new_key, new) = match right {
        Right::Field(field, _) if matches!(field.of.without_null(), Type::Grid(_)) => {
            return format!("{key}: {}", if is_blank { "filled in" } else { "redrawn" });
        }
        Right::Field(_, value) => (key, value.clone()),
        Right::Answer(wanted, _) => match answer(wanted) {
            Some(spelled) => spelled,
            None => return format!("{key}: removed, as the call succeeds and returns nothing"),
        },
    };
    let new = format!("{new_key}: {}", text::clip_to(&inline(&new, None), 60));
    match key {
        _ if is_blank => new,
        "do" | "moves" => format!("{new} (was a success)"),
        _ if key == new_key => format!("{new} (was {was})"),
        _ => format!("{new} (was {key}: {was})"),
    }
}
