//! The values that an argument takes in play.

use std::sync::{Arc, OnceLock};

use serde_json::{Value, json};

use crate::model::{Cells, Grid, Name, Type, number, text};

/// What stands in for `int` and `text`, which have no bounds.
pub(crate) const SOME_NUMBERS: (i32, i32) = (0, 9);
pub(crate) const SOME_TEXTS: [&str; 3] = ["Ann", "Bo", "Cy"];

#[derive(Clone, Debug)]
pub(crate) enum Domain {
    Int,
    Text,
    /// A range, with both ends included.
    Range(i32, i32),
    /// A number, between these ends if there are any.
    Float(Option<(f64, f64)>),
    /// One of these, of which there is at least one.
    OneOf(Vec<Value>),
    /// All of these, in any order.
    Shuffled(Vec<Value>),
    List {
        item: Box<Domain>,
        /// The fewest items and the most, if the game file says.
        length: Option<(usize, usize)>,
        is_set: bool,
    },
    Tuple(Vec<Domain>),
    Map(Box<Domain>, Box<Domain>),
    Optional(Box<Domain>),
    Either(Vec<(Type, Domain)>),
    Grid {
        cells: Cells,
        rows: usize,
        columns: usize,
    },
    /// What a helper gives. All of it is of the inner domain.
    From(Arc<Supply>, Box<Domain>),
    /// No value can be made, for this reason.
    Unknown(&'static str),
}

/// A helper that gives the values of a type.
#[derive(Debug)]
pub(crate) struct Supply {
    pub helper: Name,
    pub of: Type,
    /// Its values once it has been asked, with those that look alike in one group.
    pub(super) groups: OnceLock<Vec<Vec<Value>>>,
}

impl Supply {
    pub fn new(helper: Name, of: Type) -> Self {
        Self { helper, of, groups: OnceLock::new() }
    }

    pub(super) fn groups(&self) -> &[Vec<Value>] {
        self.groups.get().map_or(&[], Vec::as_slice)
    }
}

impl Domain {
    /// The domains of its parts.
    fn parts(&self) -> Vec<&Self> {
        match self {
            Self::List { item, .. } | Self::Optional(item) => vec![item],
            Self::Tuple(all) => all.iter().collect(),
            Self::Map(key, value) => vec![key, value],
            Self::Either(all) => all.iter().map(|(_, domain)| domain).collect(),
            _ => Vec::new(),
        }
    }

    /// Whether referee chooses its values with no word from the game file that they make sense.
    pub(super) fn is_made_up(&self) -> bool {
        matches!(self, Self::Int | Self::Text | Self::Float(None) | Self::Map(..))
            || matches!(self, Self::Grid { .. } | Self::List { length: None, .. })
            || self.parts().into_iter().any(Self::is_made_up)
    }

    pub(super) fn has_supply(&self) -> bool {
        matches!(self, Self::From(..)) || self.parts().into_iter().any(Self::has_supply)
    }

    /// Why it cannot serve for an argument, if it cannot.
    pub fn why_unknown(&self) -> Option<&'static str> {
        match self {
            Self::Unknown(why) => Some(why),
            _ => self.parts().into_iter().find_map(Self::why_unknown),
        }
    }

    /// Whether a value of the argument's type is in it.
    pub(super) fn contains(&self, value: &Value) -> bool {
        let items = value.as_array().map_or(&[][..], Vec::as_slice);
        match self {
            Self::Int | Self::Text | Self::Float(None) | Self::Unknown(_) => true,
            Self::OneOf(all) => all.contains(value),
            Self::Range(low, high) => {
                value.as_i64().is_some_and(|it| (i64::from(*low)..=i64::from(*high)).contains(&it))
            }
            Self::Float(Some((low, high))) => {
                value.as_f64().is_some_and(|it| (*low..=*high).contains(&it))
            }
            Self::Shuffled(all) => Type::Nothing.matches_in_any_order(all, items),
            Self::List { item, length, .. } => {
                length.is_none_or(|(low, high)| (low..=high).contains(&items.len()))
                    && items.iter().all(|value| item.contains(value))
            }
            Self::Tuple(all) => all.iter().zip(items).all(|(domain, item)| domain.contains(item)),
            Self::Map(_, of) => {
                value.as_object().is_some_and(|map| map.values().all(|it| of.contains(it)))
            }
            Self::Optional(inner) => value.is_null() || inner.contains(value),
            Self::Either(all) => all.iter().any(|(of, it)| of.holds(value) && it.contains(value)),
            Self::Grid { cells, rows, columns } => {
                let grid = cells.as_in_code(value);
                grid.len() == *rows && grid.iter().all(|row| row.len() == *columns)
            }
            Self::From(_, inner) => inner.contains(value),
        }
    }

    /// Its plainest value, if that can be told without the reference.
    pub fn first(&self) -> Option<Value> {
        Some(match self {
            Self::Int => SOME_NUMBERS.0.into(),
            Self::Text => SOME_TEXTS[0].into(),
            Self::Range(low, _) => (*low).into(),
            Self::Float(ends) => number(ends.map_or(0.0, |(low, _)| low))?,
            Self::OneOf(values) => values.first()?.clone(),
            Self::Shuffled(all) => all.clone().into(),
            Self::List { length: None | Some((0, _)), .. } => json!([]),
            Self::List { item, length: Some((low, _)), is_set: true } => {
                item.all(usize::from(u16::MAX))?.get(..*low)?.into()
            }
            Self::List { item, length: Some((low, _)), .. } => vec![item.first()?; *low].into(),
            Self::Tuple(all) => all.iter().map(Self::first).collect::<Option<_>>()?,
            Self::Map(..) => json!({}),
            Self::Optional(inner) | Self::From(_, inner) => inner.first()?,
            Self::Either(all) => all.first()?.1.first()?,
            Self::Grid { cells, rows, columns } => {
                vec![cells.row(vec![Grid::EMPTY.into(); *columns]); *rows].into()
            }
            Self::Unknown(_) => return None,
        })
    }

    /// Every value, unless there are more than `most`.
    pub fn all(&self, most: usize) -> Option<Vec<Value>> {
        let values: Vec<Value> = match self {
            Self::Int => return Self::Range(SOME_NUMBERS.0, SOME_NUMBERS.1).all(most),
            Self::Text => SOME_TEXTS.map(Value::from).into(),
            Self::Range(low, high) => (*low..=*high).take(most + 1).map(Value::from).collect(),
            Self::OneOf(values) => values.clone(),
            Self::Optional(inner) => [inner.all(most)?, vec![Value::Null]].concat(),
            Self::Tuple(all) => Self::product(all, most)?.into_iter().map(Value::from).collect(),
            Self::Either(all) => {
                all.iter().map(|(_, it)| it.all(most)).collect::<Option<Vec<_>>>()?.concat()
            }
            Self::From(supply, _) => {
                supply.groups().iter().flatten().take(most + 1).cloned().collect()
            }
            _ => return None,
        };
        (1..=most).contains(&values.len()).then_some(values)
    }

    /// Every way to take one value from each domain, unless there are more than `most`.
    pub fn product(domains: &[Self], most: usize) -> Option<Vec<Vec<Value>>> {
        domains.iter().try_fold(vec![Vec::new()], |so_far, domain| {
            let values = domain.all(most / so_far.len())?;
            let longer = |start: &Vec<Value>| -> Vec<Vec<Value>> {
                values.iter().map(|value| start.iter().chain([value]).cloned().collect()).collect()
            };
            Some(so_far.iter().flat_map(longer).collect())
        })
    }

    /// A list without each of its items in turn, where it may be that short.
    pub(super) fn shorter(&self, value: &Value) -> Vec<Value> {
        let (Self::List { length, .. }, Value::Array(items)) = (self, value) else {
            return Vec::new();
        };
        let without = |at: usize| [&items[..at], &items[at + 1..]].concat().into();
        let may_shrink = length.is_none_or(|(low, _)| items.len() > low);
        (0..items.len()).filter(|_| may_shrink).map(without).collect()
    }

    /// The domain as a game file writes it, where that says more than the type.
    pub fn bounds(&self) -> Option<String> {
        match self {
            Self::Range(low, high) => Some(format!("from {low} to {high}")),
            Self::Float(Some((low, high))) => Some(format!("from {low} to {high}")),
            Self::OneOf(all) if all.iter().all(Value::is_number) => {
                Some(format!("the number {}", text::either(all.iter().map(Value::to_string))))
            }
            Self::Shuffled(all) => Some(format!("a shuffle of {} items", all.len())),
            _ => None,
        }
    }
}
