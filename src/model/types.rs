//! The types of arguments, results and state fields, and when two values of one are the same.
//!
//! Every value is JSON. Any collection is an array, a map is an object whose keys are words, and a
//! grid is an array of rows, each one string.

use std::fmt;

use serde_json::{Value, json};

use super::{Cells, Grid, Name, text};

/// The key of a value that is of no type. No map can have it.
const MISFIT: &str = "\0";

#[derive(Clone, Debug)]
pub(crate) enum Type {
    /// Only `null`: the result of an operation that returns nothing.
    Nothing,
    Bool,
    /// A whole number of 32 bits, so that every student's language can hold it.
    Int,
    /// A whole number of 64 bits.
    Long,
    /// A number, with how far from it another may be and still count as the same.
    Float(f64),
    Text,
    /// Lines of output. What nobody can see in them does not count.
    Printed,
    /// One of a fixed set of words.
    Choice(Vec<Name>),
    /// Anything but null. Its only value is [`Type::OBJECT`].
    Object,
    Nullable(Box<Type>),
    /// A list. As one scalar, its items have spaces between them, or `/` if they are lists.
    List(Box<Type>),
    /// A collection of any kind, whose order does not count.
    Bag(Box<Type>),
    Set(Box<Type>),
    /// A tuple with one item of each of these types.
    Tuple(Vec<Type>),
    /// A tuple of any length.
    TupleOf(Box<Type>),
    /// The types of a map's keys and of its values.
    Map(Box<Type>, Box<Type>),
    Either(Vec<Type>),
    /// A word in a game's own notation, such as a marble's place.
    Word {
        /// Completes "write ...".
        what: &'static str,
        /// Fails, with advice, on any other word.
        check: fn(&str) -> Result<(), String>,
    },
    Grid(Cells),
    /// A tuple or a choice that the student's code has as an object or an enum of this class.
    Instance(Name, Box<Type>),
    /// A result, or one of the values by which the operation refuses, each with its error kind.
    Refusing(Box<Type>, Vec<(Name, Value)>),
}

impl Type {
    pub const OBJECT: &str = "object";

    pub fn choice(words: impl IntoIterator<Item = &'static str>) -> Self {
        Self::Choice(words.into_iter().map(Name::from).collect())
    }

    /// A grid of these cells and `.`. With none, it may hold any.
    pub fn grid(words: Vec<Name>) -> Self {
        Self::Grid(Cells { words, ..Cells::default() })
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

    /// A value that no type holds and none matches. Messages show it in these words.
    pub fn misfit(words: &str) -> Value {
        json!({MISFIT: words})
    }

    pub fn words_of_misfit(value: &Value) -> Option<&str> {
        value.as_object()?.get(MISFIT)?.as_str()
    }

    /// The type of the items, for a collection of any length.
    pub fn item(&self) -> Option<&Self> {
        match self.core() {
            Self::List(item) | Self::Bag(item) | Self::Set(item) | Self::TupleOf(item) => {
                Some(item)
            }
            _ => None,
        }
    }

    /// The type without its null, its class and its refusals.
    pub fn core(&self) -> &Self {
        match self {
            Self::Nullable(inner) | Self::Instance(_, inner) | Self::Refusing(inner, _) => {
                inner.core()
            }
            other => other,
        }
    }

    /// Whether it has only words, whole numbers and lists, which all languages have as JSON does.
    pub fn is_plain(&self) -> bool {
        match self {
            Self::Nullable(inner) | Self::List(inner) | Self::Bag(inner) => inner.is_plain(),
            Self::Bool | Self::Int | Self::Long | Self::Text => true,
            other => matches!(other, Self::Choice(_) | Self::Word { .. }),
        }
    }

    pub fn is_nothing(&self) -> bool {
        matches!(self.core(), Self::Nothing)
    }

    pub fn is_grid(&self) -> bool {
        matches!(self.core(), Self::Grid(_))
    }

    /// The error kinds that are returned as values, each with its value.
    pub fn refusals(&self) -> &[(Name, Value)] {
        match self {
            Self::Refusing(_, refusals) => refusals,
            _ => &[],
        }
    }

    /// The error kind that a returned value stands for, if it is a refusal.
    pub fn kind_of_refusal(&self, value: &Value) -> Option<&Name> {
        self.refusals().iter().find(|(_, known)| known == value).map(|(kind, _)| kind)
    }

    /// The value that is returned for this error kind, unless it is an exception.
    pub fn value_of_refusal(&self, kind: &str) -> Option<&Value> {
        self.refusals().iter().find(|(known, _)| known == kind).map(|(_, value)| value)
    }

    /// Whether a value that came as JSON is of this type.
    pub fn holds(&self, value: &Value) -> bool {
        match (self, value) {
            _ if Self::words_of_misfit(value).is_some() => false,
            (Self::Nothing | Self::Nullable(_), Value::Null)
            | (Self::Bool, Value::Bool(_))
            | (Self::Float(_), Value::Number(_))
            | (Self::Text | Self::Printed, Value::String(_)) => true,
            (Self::Nullable(inner) | Self::Instance(_, inner), _) => inner.holds(value),
            (Self::Refusing(inner, _), _) => {
                inner.holds(value) || self.kind_of_refusal(value).is_some()
            }
            (Self::Either(all), _) => all.iter().any(|of| of.holds(value)),
            (Self::Int, _) => value.as_i64().is_some_and(|number| i32::try_from(number).is_ok()),
            (Self::Long, _) => value.is_i64(),
            (Self::Object, _) => value == Self::OBJECT,
            (Self::Choice(words), Value::String(word)) => words.iter().any(|known| known == word),
            (Self::Word { check, .. }, Value::String(word)) => check(word).is_ok(),
            (Self::Tuple(all), Value::Array(items)) => {
                all.len() == items.len() && all.iter().zip(items).all(|(of, it)| of.holds(it))
            }
            (Self::Map(key, of), Value::Object(entries)) => {
                entries.iter().all(|(word, it)| key.read(word, true).is_ok() && of.holds(it))
            }
            (Self::Grid(_), _) => Grid::read(value).is_some(),
            (_, Value::Array(items)) if let Some(item) = self.item() => {
                items.iter().all(|value| item.holds(value))
            }
            _ => false,
        }
    }

    /// Whether a subject's value meets an expected one.
    pub fn matches(&self, expected: &Value, actual: &Value) -> bool {
        match (self.core(), expected, actual) {
            _ if expected == actual => true,
            (Self::List(item) | Self::TupleOf(item), Value::Array(want), Value::Array(got)) => {
                want.len() == got.len()
                    && want.iter().zip(got).all(|(want, got)| item.matches(want, got))
            }
            (Self::Tuple(all), Value::Array(want), Value::Array(got)) => {
                let mut items = all.iter().zip(want).zip(got);
                want.len() == got.len() && items.all(|((of, want), got)| of.matches(want, got))
            }
            (Self::Bag(item) | Self::Set(item), Value::Array(want), Value::Array(got)) => {
                item.matches_in_any_order(want, got)
            }
            (Self::Map(_, of), Value::Object(want), Value::Object(got)) => {
                let is_there = |(key, want)| got.get(key).is_some_and(|got| of.matches(want, got));
                want.len() == got.len() && want.iter().all(is_there)
            }
            (Self::Either(all), ..) => {
                all.iter().any(|of| of.holds(expected) && of.matches(expected, actual))
            }
            (Self::Float(within), ..) => {
                // Large numbers have fewer places after the point.
                let is_near = |(want, got): (f64, f64)| {
                    (want - got).abs() <= within.max(want.abs() * Self::ROUNDING)
                };
                expected.as_f64().zip(actual.as_f64()).is_some_and(is_near)
            }
            (Self::Printed, Value::String(want), Value::String(got)) => {
                text::as_seen(want) == text::as_seen(got)
            }
            (Self::Grid(_), ..) => Grid::admits(expected, actual),
            _ => false,
        }
    }

    /// How far apart two fair ways of working out one number may leave it.
    pub const ROUNDING: f64 = 1e-9;

    /// Whether each of the actual items, which are of this type, meets its own expected one.
    pub fn matches_in_any_order(&self, expected: &[Value], actual: &[Value]) -> bool {
        let mut unmet: Vec<&Value> = expected.iter().collect();
        let mut meet = |got: &Value| {
            let equal = unmet.iter().position(|want| *want == got);
            let at = equal.or_else(|| unmet.iter().position(|want| self.matches(want, got)));
            at.map(|at| unmet.swap_remove(at))
        };
        expected.len() == actual.len() && actual.iter().all(|got| meet(got).is_some())
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = |all: &[Self]| Vec::from_iter(all.iter().map(Self::to_string));
        match self {
            Self::Nothing => f.write_str("null"),
            Self::Bool => f.write_str("true or false"),
            Self::Int | Self::Long => f.write_str("a whole number"),
            Self::Float(_) => f.write_str("a number"),
            Self::Text => f.write_str("text"),
            Self::Printed => f.write_str("printed text"),
            Self::Choice(words) => f.write_str(&words.join("|")),
            Self::Object => f.write_str("any object"),
            Self::Nullable(inner) => write!(f, "{inner} or null"),
            Self::List(item) => write!(f, "a list, each {item}"),
            Self::Bag(item) => write!(f, "a list in any order, each {item}"),
            Self::Set(item) => write!(f, "a set, each {item}"),
            Self::Tuple(all) => write!(f, "a tuple ({})", names(all).join(", ")),
            Self::TupleOf(item) => write!(f, "a tuple, each {item}"),
            Self::Map(key, of) => write!(f, "a map from {key} to {of}"),
            Self::Either(all) => write!(f, "either {}", names(all).join(", or ")),
            Self::Word { what, .. } => f.write_str(what),
            Self::Grid(Cells { words, .. }) if words.is_empty() => f.write_str("a grid"),
            Self::Grid(Cells { words, .. }) => write!(f, "a grid of {} and `.`", words.join(" ")),
            Self::Instance(class, inner) => write!(f, "{class}: {inner}"),
            Self::Refusing(inner, _) => inner.fmt(f),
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
        let grid = Type::grid(["0", "1", "9", "e"].map(Name::from).into());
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

    fn cell() -> Type {
        Type::Tuple(vec![Type::Int, Type::Int])
    }

    #[test]
    fn a_tuple_is_one_word_and_keeps_its_order_inside_a_set() {
        let cells = Type::Set(cell().into());
        assert_eq!(cells.read("0,1 2:2", false), Ok(json!([[0, 1], [2, 2]])));
        assert_eq!(cell().read("(0, 1)", false), Ok(json!([0, 1])));
        assert!(cell().read("0,1,2", false).is_err());
        assert!(cells.matches(&json!([[0, 1], [2, 2]]), &json!([[2, 2], [0, 1]])));
        assert!(!cells.matches(&json!([[0, 1], [2, 2]]), &json!([[2, 2], [1, 0]])));
        assert_eq!(cells.show(&json!([[2, 2], [0, 1]])), "{(0, 1), (2, 2)}");
    }

    #[test]
    fn numbers_match_within_rounding_and_no_further() {
        let exact = Type::Float(Type::ROUNDING);
        assert!(exact.matches(&json!(0.3), &json!(0.1 + 0.2)));
        assert!(exact.matches(&json!(3e20), &json!(3e20 + 1e6)));
        assert!(!exact.matches(&json!(0.3), &json!(0.3001)));
        assert!(Type::Float(0.01).matches(&json!(0.3), &json!(0.3001)));
        assert!(exact.read("nan", false).is_err());
    }

    #[test]
    fn a_map_needs_the_same_keys_in_any_order() {
        let counts = Type::Map(Type::Text.into(), Type::Int.into());
        assert!(counts.matches(&json!({"a": 1, "b": 2}), &json!({"b": 2, "a": 1})));
        assert!(!counts.matches(&json!({"a": 1}), &json!({"a": 1, "b": 0})));
        assert!(!Type::Map(Type::Text.into(), Type::Text.into()).holds(&Type::misfit("a set")));
    }

    #[test]
    fn text_is_the_last_of_several_types_to_be_tried() {
        let either = Type::Either(vec![Type::Text, Type::Int.list()]);
        assert_eq!(either.read("4 0", false), Ok(json!([4, 0])));
        assert_eq!(either.read("4 0", true), Ok(json!("4 0")));
        assert_eq!(either.read("Game over", false), Ok(json!("Game over")));
    }
}
