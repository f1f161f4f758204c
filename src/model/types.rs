//! The types of arguments, results and state fields.
//!
//! A scalar in a spec gets its meaning from the type that it fills, never from YAML's guess.

use std::borrow::Cow;
use std::fmt;

use serde_json::Value;

use super::{Grid, text};

/// The name of an operation, state field or error kind.
pub(crate) type Name = Cow<'static, str>;

#[derive(Clone, Debug)]
pub(crate) enum Type {
    /// Only `null`: the result of an operation that returns nothing.
    Nothing,
    Bool,
    /// A whole number of 32 bits, so that every student's language can hold it.
    Int,
    Text,
    /// One of a fixed set of words.
    Choice(Vec<Name>),
    Nullable(Box<Type>),
    /// A list. As one scalar, its items have spaces between them, or `/` if they are lists.
    List(Box<Type>),
    /// A list whose order does not count.
    Bag(Box<Type>),
    /// A word in a game's own notation, such as a marble's place.
    Word {
        /// Completes "write ...".
        what: &'static str,
        /// Fails, with advice, on any other word.
        check: fn(&str) -> Result<(), String>,
    },
    /// Rows of cells. These are the cells that it can hold besides `.`; with none, any.
    Grid(Vec<Name>),
}

impl Type {
    pub fn choice(words: impl IntoIterator<Item = &'static str>) -> Self {
        Self::Choice(words.into_iter().map(Name::from).collect())
    }

    pub fn or_null(self) -> Self {
        Self::Nullable(Box::new(self))
    }

    pub fn list(self) -> Self {
        Self::List(Box::new(self))
    }

    pub fn bag(self) -> Self {
        Self::Bag(Box::new(self))
    }

    /// The type of the items, for a list or a bag.
    pub fn item(&self) -> Option<&Self> {
        match self.without_null() {
            Self::List(item) | Self::Bag(item) => Some(item),
            _ => None,
        }
    }

    pub fn without_null(&self) -> &Self {
        match self {
            Self::Nullable(inner) => inner.without_null(),
            other => other,
        }
    }

    /// Reads one scalar, or says what to write instead. Quotes only keep `null` a text.
    pub fn read(&self, word: &str, quoted: bool) -> Result<Value, String> {
        let is_null = !quoted && matches!(word, "null" | "Null" | "NULL" | "~");
        match self {
            Self::Nothing | Self::Nullable(_) if is_null => Ok(Value::Null),
            Self::Nothing => Err("there is no value here: write `null`, or leave it out".into()),
            Self::Nullable(inner) => inner.read(word, quoted),
            Self::Bool => match word.to_ascii_lowercase().as_str() {
                "true" => Ok(true.into()),
                "false" => Ok(false.into()),
                _ => Err("write `true` or `false`".into()),
            },
            Self::Int if let Ok(number) = word.parse::<i32>() => Ok(number.into()),
            Self::Int => Err(format!("write a whole number from {} to {}", i32::MIN, i32::MAX)),
            Self::Text => Ok(word.into()),
            Self::Choice(words) if words.iter().any(|known| known == word) => Ok(word.into()),
            Self::Choice(words) => Err(text::suggest(word, words)),
            Self::Word { check, .. } => check(word).map(|()| word.into()),
            Self::List(item) | Self::Bag(item) if item.item().is_some() => {
                word.split('/').map(|part| item.read(part.trim(), false)).collect()
            }
            Self::List(item) | Self::Bag(item) => {
                word.split_whitespace().map(|word| item.read(word, false)).collect()
            }
            Self::Grid(cells) => read_grid(word.lines(), cells),
        }
    }

    /// Whether a value that came as JSON is of this type.
    pub fn holds(&self, value: &Value) -> bool {
        match (self, value) {
            (Self::Nothing | Self::Nullable(_), Value::Null)
            | (Self::Bool, Value::Bool(_))
            | (Self::Text, Value::String(_)) => true,
            (Self::Nullable(inner), _) => inner.holds(value),
            (Self::Int, _) => value.as_i64().is_some_and(|number| i32::try_from(number).is_ok()),
            (Self::Choice(words), Value::String(word)) => words.iter().any(|known| known == word),
            (Self::Word { check, .. }, Value::String(word)) => check(word).is_ok(),
            (Self::List(item) | Self::Bag(item), Value::Array(items)) => {
                items.iter().all(|value| item.holds(value))
            }
            (Self::Grid(_), _) => Grid::read(value).is_some(),
            _ => false,
        }
    }

    /// Whether a subject's value meets an expected one.
    pub fn matches(&self, expected: &Value, actual: &Value) -> bool {
        match (self.without_null(), expected, actual) {
            _ if expected == actual => true,
            (Self::List(item), Value::Array(want), Value::Array(got)) => {
                want.len() == got.len()
                    && want.iter().zip(got).all(|(want, got)| item.matches(want, got))
            }
            (Self::Bag(_), ..) => self.in_order(expected) == self.in_order(actual),
            (Self::Grid(_), ..) => Grid::admits(expected, actual),
            _ => false,
        }
    }

    /// A value as JSON text, with the items of every bag in it sorted.
    fn in_order(&self, value: &Value) -> String {
        let Some((item, items)) = self.item().zip(value.as_array()) else {
            return value.to_string();
        };
        let mut items: Vec<String> = items.iter().map(|value| item.in_order(value)).collect();
        if matches!(self.without_null(), Self::Bag(_)) {
            items.sort();
        }
        format!("[{}]", items.join(","))
    }

    /// A value in scenario notation; one of another type as JSON, so that `"7"` and `7` differ.
    pub fn show(&self, value: &Value) -> String {
        let is_typed = !matches!(self.without_null(), Self::Text) && self.holds(value);
        text::clip(&if is_typed { as_words(value) } else { value.to_string() }).into()
    }

    /// A grid from its rows as a spec writes them.
    pub fn read_rows<'a>(&self, rows: impl Iterator<Item = &'a str>) -> Result<Value, String> {
        match self.without_null() {
            Self::Grid(cells) => read_grid(rows, cells),
            other => Err(format!("write one value: {other}")),
        }
    }
}

fn read_grid<'a>(rows: impl Iterator<Item = &'a str>, known: &[Name]) -> Result<Value, String> {
    let mut read = Vec::new();
    let mut first_width = None;
    let symbols = || known.iter().map(AsRef::as_ref).chain([Grid::EMPTY, Grid::ANYTHING]);
    let is_unknown = |cell: &&String| !known.is_empty() && !symbols().any(|it| it == *cell);
    for row in rows.filter(|row| !row.trim().is_empty()) {
        let (cells, shown) = (Grid::cells(row), text::clip(row.trim()));
        if let Some(cell) = cells.iter().find(is_unknown) {
            let advice = text::suggest(cell, symbols());
            return Err(format!("the row `{shown}` has the cell `{}`; {advice}", text::clip(cell)));
        }
        let width = *first_width.get_or_insert(cells.len());
        if cells.len() != width {
            let found = text::count(cells.len(), "cell");
            return Err(format!("the row `{shown}` has {found}, but the first row has {width}"));
        }
        let narrow = cells.iter().all(|cell| cell.chars().count() == 1);
        read.push(Value::from(cells.join(if narrow { "" } else { " " })));
    }
    if read.is_empty() {
        return Err("write the grid after `|`, one row a line, top row first".into());
    }
    Ok(read.into())
}

/// A value as it would be typed in a scenario.
pub(super) fn as_words(value: &Value) -> String {
    match value {
        Value::String(word) if !word.is_empty() && !word.contains([' ', ',']) => word.clone(),
        Value::Array(items) => {
            format!("[{}]", items.iter().map(as_words).collect::<Vec<_>>().join(", "))
        }
        other => other.to_string(),
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Nothing => f.write_str("null"),
            Self::Bool => f.write_str("true or false"),
            Self::Int => f.write_str("a whole number"),
            Self::Text => f.write_str("text"),
            Self::Choice(words) => f.write_str(&words.join("|")),
            Self::Nullable(inner) => write!(f, "{inner} or null"),
            Self::List(item) => write!(f, "a list, each {item}"),
            Self::Bag(item) => write!(f, "a list in any order, each {item}"),
            Self::Word { what, .. } => f.write_str(what),
            Self::Grid(cells) if cells.is_empty() => f.write_str("a grid"),
            Self::Grid(cells) => write!(f, "a grid of {} and `.`", cells.join(" ")),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    #[test]
    fn text_stays_as_typed() {
        for word in ["NO", "on", "010", "1e1", "8", "null"] {
            assert_eq!(Type::Text.read(word, false), Ok(json!(word)));
        }
    }

    #[test]
    fn a_leading_zero_is_not_octal() {
        assert_eq!(Type::Int.read("010", false), Ok(json!(10)));
    }

    #[test]
    fn rows_of_digits_stay_rows() {
        let grid = Type::Grid(["0", "1", "9", "e"].map(Name::from).into());
        let rows = ["010", "009", "000", "1e1"];
        assert_eq!(grid.read_rows(rows.into_iter()), Ok(json!(rows)));
    }

    #[test]
    fn slashes_part_the_lists_of_a_list() {
        let piles = Type::Int.bag().list();
        assert_eq!(piles.read("1 2 / / 3", false), Ok(json!([[1, 2], [], [3]])));
        assert!(piles.matches(&json!([[1, 2], [3]]), &json!([[2, 1], [3]])));
        assert!(!piles.matches(&json!([[1, 2, 2]]), &json!([[1, 1, 2]])));
    }

    #[test]
    fn order_counts_in_no_bag_however_deep_and_in_every_list() {
        let (want, got) = (json!([[1, 2], [3]]), json!([[3], [2, 1]]));
        assert!(Type::Int.bag().bag().matches(&want, &got));
        assert!(!Type::Int.list().bag().matches(&want, &got));
    }

    #[test]
    fn quotes_keep_null_a_text() {
        assert_eq!(Type::Text.or_null().read("null", true), Ok(json!("null")));
        assert_eq!(Type::Text.or_null().read("null", false), Ok(Value::Null));
    }

    #[test]
    fn a_value_of_another_type_never_matches_and_looks_different() {
        assert!(!Type::Int.matches(&json!(7), &json!("7")));
        assert!(!Type::Bool.matches(&json!(true), &json!(1)));
        assert_eq!(Type::Int.show(&json!("7")), "\"7\"");
    }
}
