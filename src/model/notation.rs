//! Values as people type and read them.
//!
//! A scalar in a spec gets its meaning from the type that it fills, never from YAML's guess.

use serde_json::Value;

use super::words::as_words;
use super::{Cells, Grid, Type, as_key, number, text};

impl Type {
    /// Reads one scalar, or says what to write instead. Quotes only keep a text from being taken
    /// for null, or for another of several types.
    pub fn read(&self, word: &str, quoted: bool) -> Result<Value, String> {
        let is_null = !quoted && matches!(word, "null" | "Null" | "NULL" | "~");
        match self {
            Self::Nothing | Self::Nullable(_) if is_null => Ok(Value::Null),
            Self::Nothing => Err("there is no value here: write `null`, or leave it out".into()),
            Self::Nullable(inner) | Self::Instance(_, inner) => inner.read(word, quoted),
            Self::Refusing(inner, refusals) => {
                let refusal = refusals.iter().find(|(_, value)| as_key(value) == word);
                refusal.map_or_else(|| inner.read(word, quoted), |(_, value)| Ok(value.clone()))
            }
            Self::Either(all) => {
                let mut all = Vec::from_iter(all);
                all.sort_by_key(|of| matches!(of.core(), Self::Text) != quoted);
                let read = all.iter().find_map(|of| of.read(word, quoted).ok());
                read.ok_or_else(|| format!("write {self}"))
            }
            Self::Bool => match word.to_ascii_lowercase().as_str() {
                "true" => Ok(true.into()),
                "false" => Ok(false.into()),
                _ => Err("write `true` or `false`".into()),
            },
            Self::Int if let Ok(number) = word.parse::<i32>() => Ok(number.into()),
            Self::Int => Err(format!("write a whole number from {} to {}", i32::MIN, i32::MAX)),
            Self::Long if let Ok(number) = word.parse::<i64>() => Ok(number.into()),
            Self::Long => Err("write a whole number of at most 18 digits".into()),
            Self::Float(_) => {
                word.parse().ok().and_then(number).ok_or("write a number, like `2.5`".into())
            }
            Self::Text | Self::Printed => Ok(word.into()),
            Self::Object if word == Self::OBJECT => Ok(word.into()),
            Self::Object => Err("write `object`, which stands for anything but null".into()),
            Self::Choice(words) if words.iter().any(|known| known == word) => Ok(word.into()),
            Self::Choice(words) => Err(text::suggest(word, words)),
            Self::Word { check, .. } => check(word).map(|()| word.into()),
            Self::List(item) | Self::Bag(item) | Self::Set(item) | Self::TupleOf(item) => {
                if item.item().is_some() {
                    return word.split('/').map(|part| item.read(part.trim(), false)).collect();
                }
                word.split_whitespace().map(|word| item.read(word, false)).collect()
            }
            Self::Tuple(all) => {
                let parts = word.split([',', ':', ' ', '(', ')']).filter(|part| !part.is_empty());
                let read = Self::read_parts(all, &Vec::from_iter(parts));
                read.unwrap_or_else(|| Err(format!("write {self} in square brackets")))
                    .map(Value::from)
            }
            Self::Map(..) => Err("write a map in braces, like `{a: 1}`".into()),
            Self::Grid(cells) if cells.may_part_rows_at_slashes() && !word.contains('\n') => {
                read_grid(word.split('/'), cells)
            }
            Self::Grid(cells) => read_grid(word.lines(), cells),
        }
    }

    /// One value of each type, from parts of which a tuple takes one for each of its items.
    /// `None` if there are too few parts or too many.
    pub fn read_parts<'a>(
        all: impl IntoIterator<Item = &'a Self>,
        mut parts: &[&str],
    ) -> Option<Result<Vec<Value>, String>> {
        let mut values = Vec::new();
        for of in all {
            let (own, rest) = parts.split_at_checked(of.width())?;
            values.push(of.read(&own.join(","), false));
            parts = rest;
        }
        parts.is_empty().then(|| values.into_iter().collect())
    }

    /// How many parts a value has, where it is written with commas between them.
    pub fn width(&self) -> usize {
        match self.core() {
            Self::Tuple(all) => all.iter().map(Self::width).sum(),
            _ => 1,
        }
    }

    /// A grid from its rows as a spec writes them.
    pub fn read_rows<'a>(&self, rows: impl Iterator<Item = &'a str>) -> Result<Value, String> {
        match self.core() {
            Self::Grid(cells) => read_grid(rows, cells),
            other => Err(format!("write one value: {other}")),
        }
    }

    /// A value for a message. One of another type is shown as JSON, so that `"7"` and `7` differ.
    pub fn show(&self, value: &Value) -> String {
        let is_text = matches!(self.core(), Self::Text | Self::Printed | Self::Either(_));
        let shown = match Self::words_of_misfit(value) {
            Some(words) => words.into(),
            None if !self.holds(value) || is_text && value.is_string() => value.to_string(),
            None => self.spell(value),
        };
        text::clip(&shown).into()
    }

    /// A value of this type, with the brackets that show which kind of collection it is.
    pub fn spell(&self, value: &Value) -> String {
        let each = |of: &Self, items: &[Value]| Vec::from_iter(items.iter().map(|it| of.spell(it)));
        match (self.core(), value) {
            (Self::Either(all), _) if let Some(of) = all.iter().find(|of| of.holds(value)) => {
                of.spell(value)
            }
            (Self::Grid(_), Value::Array(rows)) => {
                let rows = Vec::from_iter(rows.iter().map(as_key));
                rows.join(if rows.iter().any(|row| row.contains(' ')) { " / " } else { "/" })
            }
            (Self::Object, Value::String(word)) if word == Self::OBJECT => "an object".into(),
            (Self::List(item) | Self::Bag(item), Value::Array(items)) => {
                format!("[{}]", each(item, items).join(", "))
            }
            (Self::Set(_), Value::Array(items)) if items.is_empty() => "an empty set".into(),
            (Self::Set(item), Value::Array(items)) => {
                let mut items = each(item, items);
                items.sort_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));
                format!("{{{}}}", items.join(", "))
            }
            (Self::TupleOf(item), Value::Array(items)) => {
                let comma = if items.len() == 1 { "," } else { "" };
                format!("({}{comma})", each(item, items).join(", "))
            }
            (Self::Tuple(all), Value::Array(items)) => {
                let items = all.iter().zip(items).map(|(of, item)| of.spell(item));
                format!("({})", Vec::from_iter(items).join(", "))
            }
            (Self::Map(_, of), Value::Object(entries)) => {
                let entries = entries.iter().map(|(key, it)| format!("{key}: {}", of.spell(it)));
                let mut entries = Vec::from_iter(entries);
                entries.sort();
                format!("{{{}}}", entries.join(", "))
            }
            _ => as_words(value),
        }
    }
}

fn read_grid<'a>(rows: impl Iterator<Item = &'a str>, known: &Cells) -> Result<Value, String> {
    let mut read = Vec::new();
    let mut first_width = None;
    let symbols = || known.words.iter().map(AsRef::as_ref).chain([Grid::EMPTY, Grid::ANYTHING]);
    for row in rows.filter(|row| !row.trim().is_empty()) {
        let (cells, shown) = (Grid::cells(row), text::clip(row.trim()));
        if let Some(cell) = cells.iter().find(|cell| !known.admit(cell)) {
            let advice = if known.words.is_empty() {
                "write a whole number, or `.`".into()
            } else {
                text::suggest(cell, symbols())
            };
            return Err(format!("the row `{shown}` has the cell `{}`; {advice}", text::clip(cell)));
        }
        let width = *first_width.get_or_insert(cells.len());
        if cells.len() != width {
            let found = text::count(cells.len(), "cell");
            return Err(format!("the row `{shown}` has {found}, but the first row has {width}"));
        }
        read.push(known.row(cells));
    }
    if read.is_empty() {
        return Err("write the grid after `|`, one row a line, top row first".into());
    }
    Ok(read.into())
}
