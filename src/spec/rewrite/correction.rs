//! Corrections to a scenario file, and the text in which each is written.

use std::sync::Arc;

use serde_json::Value;

use crate::model::{Field, Grid, Type, text};
use crate::spec::{Wanted, to_yaml};
use crate::yaml::quote::Quotes;
use crate::yaml::{Entry, Kind, Node, Span, emit};

/// What one use of a step should expect.
#[derive(Clone)]
pub(crate) struct Correction {
    pub step: Span,
    pub right: Correct,
}

/// What an answer or a state field should be.
#[derive(Clone)]
pub(crate) enum Correct {
    /// The right answer, with the type of the call's result.
    Answer(Wanted, Type),
    Field(Arc<Field>, Value),
}

impl Correct {
    /// What would be written after the key.
    pub(super) fn value(&self) -> Option<Value> {
        match self {
            Self::Answer(wanted, _) => to_yaml::answer(wanted).map(|(_, value)| value),
            Self::Field(_, value) => Some(value.clone()),
        }
    }
}

/// A value on one line, fit for braces too. A text keeps the quotes of the one that it replaces.
pub(super) fn inline(value: &Value, old: Option<Quotes>) -> String {
    let kept = if value.is_string() { old } else { None };
    emit::inline(value, kept.unwrap_or(Quotes::UnlessPhrase))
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
    let rows = Grid::read(new).map(|grid| Vec::from_iter(grid.spaced_rows())).unwrap_or_default();
    let written = |(at, row): (usize, String)| {
        let (mut cells, was) = (Grid::cells(&row), old.get(at).copied().unwrap_or_default());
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
    rows.into_iter().enumerate().map(written).collect()
}

/// Says in one line how an entry has changed.
pub(super) fn describe(entry: &Entry, correct: &Correct) -> String {
    fn typed(node: &Node) -> String {
        match &node.kind {
            Kind::Scalar(scalar) => scalar.text.trim().into(),
            Kind::List(items) => emit::in_brackets(items.iter().map(typed)),
            _ => String::new(),
        }
    }
    let (key, is_blank) = (&*entry.key, matches!(entry.value.kind, Kind::Blank));
    let was = text::clip_to(&typed(&entry.value), 60).into_owned();
    let (new_key, new) = match correct {
        Correct::Field(field, _) if field.of.is_grid() => {
            return format!("{key}: {}", if is_blank { "filled in" } else { "redrawn" });
        }
        Correct::Field(_, value) => (key, value.clone()),
        Correct::Answer(wanted, _) => match to_yaml::answer(wanted) {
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
