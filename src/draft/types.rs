//! The types of the values that a host gives, and how a game file writes types.

use serde_json::Value;

use super::argument::{Argument, Positions, Values};
use crate::languages::outline::Hint;
use crate::model::{Cells, as_key};
use crate::yaml::emit::in_brackets;
use crate::yaml::quote::{Quotes, scalar};

pub(super) fn distinct<T: PartialEq>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut all = Vec::new();
    for item in items {
        if !all.contains(&item) {
            all.push(item);
        }
    }
    all
}

/// The items of any kind of collection.
pub(super) fn items(value: &Value) -> Option<&Vec<Value>> {
    value.as_array().or(value["items"].as_array().filter(|_| value["@"] != "map"))
}

/// Whether two values are collections of one kind, length and depth.
pub(super) fn is_like(one: &Value, other: &Value) -> bool {
    let shape = |value| items(value).map(|all| (all.len(), all.first().map(Value::is_array)));
    one["@"] == other["@"] && shape(one).is_some() && shape(one) == shape(other)
}

/// The narrowest type that holds all of these values.
pub(super) fn of_all<'v>(values: impl IntoIterator<Item = &'v Value>) -> Hint {
    values.into_iter().map(of).fold(Hint::Unknown, join)
}

fn of(value: &Value) -> Hint {
    let items = value["items"].as_array().map_or(&[][..], Vec::as_slice);
    match (value, value["@"].as_str()) {
        (Value::Null, _) => Hint::Null,
        (Value::Bool(_), _) => Hint::Bool,
        _ if let Some(whole) = value.as_i64() => {
            i32::try_from(whole).map_or(Hint::Long, |_| Hint::Int)
        }
        (Value::Number(_), _) | (_, Some("float")) => Hint::Float,
        (Value::String(_), _) | (_, Some("enum")) => Hint::Text,
        (Value::Array(items), _) => Hint::Many("list", of_all(items).into()),
        (_, Some("set")) => Hint::Many("set", of_all(items).into()),
        (_, Some("items")) => Hint::Many("unordered", of_all(items).into()),
        (_, Some("tuple" | "record")) if items.is_empty() => Hint::Many("tuple", Box::default()),
        (_, Some("tuple" | "record")) => Hint::Tuple(items.iter().map(of).collect()),
        (_, Some("optional")) => join(of_all(items), Hint::Null),
        (_, Some("map")) => {
            let side = |at: usize| Box::new(of_all(items.iter().map(|pair| &pair[at])));
            Hint::Map(side(0), side(1))
        }
        (Value::Object(entries), None) => {
            Hint::Map(Hint::Text.into(), of_all(entries.values()).into())
        }
        _ => Hint::Class(String::new()),
    }
}

/// The narrowest type that holds both.
pub(super) fn join(one: Hint, other: Hint) -> Hint {
    let mut all = Vec::<Hint>::new();
    let options = |hint| if let Hint::Either(all) = hint { all } else { vec![hint] };
    for option in [one, other].into_iter().flat_map(options).filter(|it| *it != Hint::Unknown) {
        match all.iter().enumerate().find_map(|(at, it)| Some((at, blend(it, &option)?))) {
            Some((at, both)) => all[at] = both,
            None => all.push(option),
        }
    }
    if all.len() > 1 { Hint::Either(all) } else { all.pop().unwrap_or_default() }
}

/// One type for two that are of a kind.
fn blend(one: &Hint, other: &Hint) -> Option<Hint> {
    use Hint::*;
    let both = |one: &Hint, other: &Hint| join(one.clone(), other.clone());
    let many = |hint: &Hint| match hint {
        Many(form, item) => Some((*form, Hint::clone(item))),
        Tuple(all) => Some(("tuple", all.iter().cloned().fold(Unknown, join))),
        _ => None,
    };
    Some(match (one, other) {
        _ if one == other => one.clone(),
        (Int | Long, Int | Long) => Long,
        (Int | Long | Float, Int | Long | Float) => Float,
        (Words(_) | Char, Text) => one.clone(),
        (Map(key, value), Map(k, v)) => Map(both(key, k).into(), both(value, v).into()),
        (Tuple(all), Tuple(others)) if all.len() == others.len() => {
            Tuple(all.iter().zip(others).map(|(one, other)| both(one, other)).collect())
        }
        _ => {
            let ((form, item), (other_form, other)) = many(one).zip(many(other))?;
            Many(if form == other_form { form } else { "unordered" }, join(item, other).into())
        }
    })
}

/// Whether a collection could be of a declared type.
pub(super) fn fits(hint: &Hint, value: &Value) -> bool {
    match (hint.core(), items(value)) {
        (Hint::Unknown, _) => true,
        (Hint::Many(_, item), Some(all)) => all.iter().all(|it| it.is_null() || fits(item, it)),
        (Hint::Tuple(hints), Some(all)) => {
            hints.len() == all.len() && hints.iter().zip(all).all(|(hint, it)| fits(hint, it))
        }
        (Hint::Many(..) | Hint::Tuple(_), None) | (_, Some(_)) => false,
        (hint, None) => matches!(hint, Hint::Int | Hint::Long) == value.is_i64(),
    }
}

/// The cells of some values, if all of them are grids that a scenario can write.
pub(super) fn cells<'v>(values: impl IntoIterator<Item = &'v Value>) -> Option<Vec<&'v Value>> {
    let mut cells = Vec::new();
    for value in values {
        let rows = value.as_array()?;
        let width = rows.first()?.as_array()?.len();
        for row in rows {
            let row = row.as_array().filter(|it| it.len() == width && width > 2)?;
            cells = distinct(cells.into_iter().chain(row));
        }
    }
    let is_word = |cell: &str| !cell.trim().contains([' ', '/', '?', '\n']);
    let are_words = cells.iter().all(|it| it.is_null() || it.as_str().is_some_and(is_word));
    let are_numbers = cells.iter().all(|it| it.is_null() || it.is_i64());
    Some(cells).filter(|cells| !cells.is_empty() && (are_words || are_numbers))
}

/// The cell that stands for an empty one.
pub(super) fn empty_among(cells: &[&Value]) -> Value {
    let usual = [Value::Null, 0.into(), " ".into(), ".".into(), "".into(), "-".into(), "_".into()];
    usual.into_iter().find(|it| cells.contains(&it)).unwrap_or_default()
}

/// A plain value as a game file writes it.
pub(super) fn literal(value: &Value) -> String {
    match value {
        Value::String(text) if text.starts_with(char::is_alphabetic) && text != "None" => {
            scalar(text, Quotes::UnlessPhrase)
        }
        Value::String(text) => scalar(text, Quotes::Double),
        _ if value["@"] == "enum" => literal(&value["name"]),
        _ if let Some(items) = items(value) => in_brackets(items.iter().map(literal)),
        _ => value.to_string(),
    }
}

/// A type as a game file writes it.
pub(super) fn spell(hint: &Hint) -> String {
    match hint {
        Hint::Unknown | Hint::Null => "{optional: {either: [bool, int, text]}}".into(),
        Hint::Bool => "bool".into(),
        Hint::Int => "int".into(),
        Hint::Long => "long".into(),
        Hint::Float => "float".into(),
        Hint::Char | Hint::Text => "text".into(),
        Hint::Words(all) => in_brackets(all.iter().map(|it| literal(&it.as_str().into()))),
        Hint::Many(form, item) => format!("{{{form}: {}}}", spell(item)),
        Hint::Tuple(all) => format!("{{tuple: {}}}", in_brackets(all.iter().map(spell))),
        Hint::Map(key, value) if is_key(key) => {
            format!("{{map: [{}, {}]}}", spell(key), spell(value))
        }
        Hint::Either(all) if all.contains(&Hint::Null) => {
            let rest = all.iter().filter(|it| **it != Hint::Null).cloned();
            format!("{{optional: {}}}", spell(&rest.fold(Hint::Unknown, join)))
        }
        Hint::Either(all) => format!("{{either: {}}}", in_brackets(all.iter().map(spell))),
        Hint::Class(_) | Hint::Map(..) => "object".into(),
    }
}

fn is_key(hint: &Hint) -> bool {
    let is_word = |it: &Hint| matches!(it, Hint::Int | Hint::Char | Hint::Text | Hint::Words(_));
    if let Hint::Tuple(all) = hint { all.iter().all(is_word) } else { is_word(hint) }
}

fn spell_grid(cells: &[&Value], empty: &Value, (rows, cols): (usize, usize)) -> String {
    let cells = in_brackets(cells.iter().filter(|it| **it != empty).map(|it| literal(it)));
    format!("grid: {cells}, empty: {}, rows: {rows}, cols: {cols}", literal(empty))
}

impl Argument {
    /// Its type as a game file writes it.
    pub fn spell(&self) -> String {
        let plain = match &self.values {
            Values::Range(low, high) => format!("{low}..{high}"),
            Values::OneOf(all) if all.iter().all(Value::is_boolean) => match &all[..] {
                [only] => only.to_string(),
                _ => "bool".into(),
            },
            Values::Words(all) | Values::OneOf(all) => in_brackets(all.iter().map(literal)),
            Values::Any(word) => word.to_string(),
            Values::Many(form, item, (low, high)) => {
                let length = if low == high { low.to_string() } else { format!("{low}..{high}") };
                format!("{{{form}: {}, length: {length}}}", item.spell())
            }
            Values::Tuple(all) => {
                format!("{{tuple: {}}}", in_brackets(all.iter().map(Self::spell)))
            }
            Values::Grid { cells, empty, size } => {
                format!("{{{}}}", spell_grid(&Vec::from_iter(cells), empty, *size))
            }
            Values::Positions(positions) => positions.name.clone(),
        };
        self.class.as_ref().map_or(plain.clone(), |it| format!("{{type: {plain}, class: {it}}}"))
    }
}

impl Positions {
    /// The keys of their type besides `from`, and each of them as a game file writes it.
    pub fn spell(&self) -> (String, Vec<String>) {
        let Some(cells) = cells(&self.all) else {
            return (
                format!("type: {}", spell(&of_all(&self.all))),
                self.all.iter().map(literal).collect(),
            );
        };
        let empty = empty_among(&cells);
        let notation = Cells { empty: Some(empty.clone()), ..Cells::default() };
        let row = |row: &Value| {
            as_key(&notation.row(items(row).into_iter().flatten().map(as_key).collect()))
        };
        let grid = |grid: &Value| {
            let rows = Vec::from_iter(items(grid).into_iter().flatten().map(row));
            scalar(&rows.join("/"), Quotes::Double)
        };
        let kind = if cells.iter().all(|it| it.is_null() || it.is_i64()) {
            "int".into()
        } else {
            in_brackets(cells.iter().filter(|it| ***it != empty).map(|it| literal(it)))
        };
        (format!("grid: {kind}, empty: {}", literal(&empty)), self.all.iter().map(grid).collect())
    }
}
