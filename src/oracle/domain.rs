//! The values that an argument takes in play, and those just outside them.

use serde_json::Value;

use crate::games::Choices;

/// What stands in for `int` and `text`, which have no bounds.
const SOME_NUMBERS: (i32, i32) = (0, 9);
const SOME_TEXTS: [&str; 3] = ["Ann", "Bo", "Cy"];
const MAX_LIST_LEN: usize = 5;
/// The depth from which a list has at most one item, or a value would grow without bound.
const MAX_LONG_LIST_DEPTH: usize = 4;

#[derive(Clone, Debug)]
pub(crate) enum Domain {
    Int,
    Text,
    /// A range, with both ends included.
    Range(i32, i32),
    /// One of these, of which there is at least one.
    OneOf(Vec<Value>),
    /// All of these, in any order.
    Shuffled(Vec<Value>),
    List(Box<Domain>),
    Optional(Box<Domain>),
}

pub(super) fn shuffle<T>(items: &mut [T], choices: &mut Choices) {
    for at in (1..items.len()).rev() {
        items.swap(at, choices.chance(at + 1));
    }
}

impl Domain {
    /// Whether a value of the argument's type is in it.
    pub(super) fn contains(&self, value: &Value) -> bool {
        let items = || value.as_array().into_iter().flatten();
        match self {
            Self::Int | Self::Text | Self::OneOf(_) => true,
            Self::Range(low, high) => {
                value.as_i64().is_some_and(|it| (i64::from(*low)..=i64::from(*high)).contains(&it))
            }
            Self::Shuffled(all) => {
                let mut unseen = all.clone();
                let mut see =
                    |item| Some(unseen.swap_remove(unseen.iter().position(|it| it == item)?));
                items().all(|item| see(item).is_some()) && items().count() == all.len()
            }
            Self::List(item) => items().all(|value| item.contains(value)),
            Self::Optional(inner) => value.is_null() || inner.contains(value),
        }
    }

    pub fn first(&self) -> Value {
        match self {
            Self::Int => SOME_NUMBERS.0.into(),
            Self::Text => SOME_TEXTS[0].into(),
            Self::Range(low, _) => (*low).into(),
            Self::OneOf(values) => values.first().cloned().unwrap_or_default(),
            Self::Shuffled(all) => all.clone().into(),
            Self::List(_) => Value::Array(Vec::new()),
            Self::Optional(inner) => inner.first(),
        }
    }

    /// Every value, unless there are more than `most`.
    pub(super) fn all(&self, most: usize) -> Option<Vec<Value>> {
        let values: Vec<Value> = match self {
            Self::Int => return Self::Range(SOME_NUMBERS.0, SOME_NUMBERS.1).all(most),
            Self::Text => SOME_TEXTS.map(Value::from).into(),
            Self::Range(low, high) => (*low..=*high).take(most + 1).map(Value::from).collect(),
            Self::OneOf(values) => values.clone(),
            Self::Optional(inner) => [inner.all(most)?, vec![Value::Null]].concat(),
            Self::Shuffled(_) | Self::List(_) => return None,
        };
        (values.len() <= most).then_some(values)
    }

    /// A random value. Half of the numbers are an end of their range.
    pub(super) fn draw(&self, choices: &mut Choices) -> Value {
        self.draw_within(0, choices)
    }

    /// A random value that is inside this many lists.
    fn draw_within(&self, lists: usize, choices: &mut Choices) -> Value {
        match self {
            Self::Int => Self::Range(SOME_NUMBERS.0, SOME_NUMBERS.1).draw(choices),
            Self::Text => SOME_TEXTS[choices.chance(SOME_TEXTS.len())].into(),
            &Self::Range(low, high) if choices.chance(2) == 0 => {
                [low, high][choices.chance(2)].into()
            }
            Self::Range(low, high) => {
                (i64::from(*low) + choices.chance(high.abs_diff(*low) as usize + 1) as i64).into()
            }
            Self::OneOf(all) => all.get(choices.chance(all.len())).cloned().unwrap_or_default(),
            Self::Shuffled(all) => {
                let mut all = all.clone();
                shuffle(&mut all, choices);
                all.into()
            }
            Self::List(item) => {
                let longest = if lists < MAX_LONG_LIST_DEPTH { MAX_LIST_LEN } else { 1 };
                let length = choices.chance(longest + 1);
                (0..length).map(|_| item.draw_within(lists + 1, choices)).collect()
            }
            Self::Optional(_) if choices.chance(6) == 0 => Value::Null,
            Self::Optional(inner) => inner.draw_within(lists, choices),
        }
    }

    /// A value of the right type that is just outside, if there is one.
    pub(super) fn beyond(&self, choices: &mut Choices) -> Option<Value> {
        match self {
            Self::Range(low, high) => {
                [low.checked_sub(1), high.checked_add(1)][choices.chance(2)].map(Value::from)
            }
            Self::Shuffled(all) => Some(all.split_last()?.1.into()),
            Self::List(item) => Some([item.beyond(choices)?].into()),
            Self::Optional(inner) => inner.beyond(choices),
            Self::Int | Self::Text | Self::OneOf(_) => None,
        }
    }

    /// The domain as a game file writes it, where that says more than the type.
    pub fn bounds(&self) -> Option<String> {
        match self {
            Self::Range(low, high) => Some(format!("from {low} to {high}")),
            Self::Shuffled(all) => Some(format!("a shuffle of {} items", all.len())),
            _ => None,
        }
    }
}
