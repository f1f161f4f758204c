//! An argument, with the values that are tried for it.

use std::rc::Rc;

use serde_json::{Value, json};

use crate::games::Choices;
use crate::oracle::{self, SOME_NUMBERS, SOME_TEXTS};

#[derive(Clone)]
pub(super) struct Argument {
    pub name: String,
    pub values: Values,
    /// The class that a game file must name for its tuple or its word.
    pub class: Option<String>,
    /// Why its values are a guess.
    pub guess: &'static str,
}

#[derive(Clone)]
pub(super) enum Values {
    /// Whole numbers, of which probing is to find the ends.
    Range(i64, i64),
    /// Words, of which probing is to find those that count.
    Words(Vec<Value>),
    OneOf(Vec<Value>),
    /// `int`, `float` or `text`. The solution need not cope with all of these.
    Any(&'static str),
    /// A `list`, a `set` or a `tuple`, with its fewest and most items.
    Many(&'static str, Box<Argument>, (usize, usize)),
    Tuple(Vec<Argument>),
    /// Random cells. The solution need not cope with all of these either.
    Grid {
        cells: Vec<Value>,
        empty: Value,
        size: (usize, usize),
    },
    Positions(Rc<Positions>),
}

/// Boards or the like that make sense in the game, as a host has them.
pub(super) struct Positions {
    /// The name of their type.
    pub name: String,
    pub all: Vec<Value>,
    /// The helper that gives them. Without one, the game file lists them.
    pub helper: Option<String>,
    pub guess: String,
}

pub(super) fn pick(all: &[Value], choices: &mut Choices) -> Value {
    oracle::pick(all, choices).cloned().unwrap_or_default()
}

pub(super) fn between(low: i64, high: i64, choices: &mut Choices) -> Value {
    (low + choices.chance((high - low + 1) as usize) as i64).into()
}

impl Argument {
    pub fn new(name: &str, values: Values, guess: &'static str) -> Self {
        Self { name: name.into(), values, class: None, guess }
    }

    /// A random value.
    pub fn draw(&self, choices: &mut Choices) -> Value {
        match &self.values {
            &Values::Range(low, high) => between(low, high, choices),
            Values::Words(all) | Values::OneOf(all) => pick(all, choices),
            Values::Any("text") => pick(&SOME_TEXTS.map(Value::from), choices),
            Values::Any("float") => (choices.chance(37) as f64 / 4.0).into(),
            Values::Any(_) => between(SOME_NUMBERS.0.into(), SOME_NUMBERS.1.into(), choices),
            Values::Many(form, item, (low, high)) => {
                let mut items = Vec::new();
                for _ in 0..low + choices.chance(high - low + 1) {
                    items.push(item.encode(&mut item.parts().iter().map(|it| it.draw(choices))));
                }
                if *form == "list" { items.into() } else { json!({"@": form, "items": items}) }
            }
            Values::Grid { cells, empty, size: (rows, cols) } => {
                let fullness = choices.chance(11);
                let mut cell = |_| {
                    if choices.chance(10) < fullness { pick(cells, choices) } else { empty.clone() }
                };
                (0..*rows).map(|_| Value::from_iter((0..*cols).map(&mut cell))).collect()
            }
            Values::Positions(positions) => pick(&positions.all, choices),
            // Its parts are drawn one by one.
            Values::Tuple(_) => Value::Null,
        }
    }

    /// The argument itself, or all that is in its tuple.
    pub fn parts(&self) -> Vec<&Self> {
        match &self.values {
            Values::Tuple(all) => all.iter().flat_map(Self::parts).collect(),
            _ => vec![self],
        }
    }

    pub fn parts_mut(&mut self) -> Vec<&mut Self> {
        match self {
            Self { values: Values::Tuple(all), .. } => {
                all.iter_mut().flat_map(Self::parts_mut).collect()
            }
            single => vec![single],
        }
    }

    /// The value as a host takes it, made of one value for each part.
    pub fn encode(&self, parts: &mut dyn Iterator<Item = Value>) -> Value {
        match (&self.values, &self.class) {
            (Values::Tuple(all), class) => {
                let items = Value::from_iter(all.iter().map(|item| item.encode(parts)));
                json!({"@": "tuple", "items": items, "class": class})
            }
            (_, Some(class)) => json!({"@": "enum", "class": class, "name": parts.next()}),
            _ => parts.next().unwrap_or_default(),
        }
    }

    /// Whether referee excuses a solution that fails on one of its values.
    pub fn is_made_up(&self) -> bool {
        match &self.values {
            Values::Any(_) | Values::Grid { .. } => true,
            Values::Many(_, item, _) => item.is_made_up(),
            Values::Tuple(all) => all.iter().any(Self::is_made_up),
            _ => false,
        }
    }
}
