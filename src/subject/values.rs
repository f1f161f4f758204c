//! Turns referee's values into those of a student's code, and back. docs/hosts.md has the forms.
//!
//! A host describes values and knows no types. The declared type says here what each one means.

use serde_json::{Map, Value, json};

use crate::model::{Cells, Grid, Type, as_key, number};

/// The key that says what a tagged value is, such as a tuple.
const TAG: &str = "@";

fn tag(value: &Value) -> Option<&str> {
    value.as_object()?.get(TAG)?.as_str()
}

/// An argument as a host is sent it.
pub(crate) fn encode(of: &Type, value: &Value) -> Value {
    let each = |of: &Type, items: &[Value]| Value::from_iter(items.iter().map(|it| encode(of, it)));
    match (of, value) {
        (_, Value::Null) => Value::Null,
        (Type::Nullable(inner), _) => encode(inner, value),
        (Type::Either(all), _) if let Some(of) = all.iter().find(|of| of.holds(value)) => {
            encode(of, value)
        }
        (Type::Instance(class, _), Value::String(name)) => {
            json!({TAG: "enum", "class": class, "name": name})
        }
        (Type::Instance(class, inner), _) => {
            let mut tuple = encode(inner, value);
            if let Some(tuple) = tuple.as_object_mut() {
                tuple.insert("class".into(), class.as_ref().into());
            }
            tuple
        }
        (Type::Float(_), _) => value.as_f64().into(),
        (Type::List(item) | Type::Bag(item), Value::Array(items)) => each(item, items),
        (Type::Set(item), Value::Array(items)) => json!({TAG: "set", "items": each(item, items)}),
        (Type::TupleOf(item), Value::Array(items)) => {
            json!({TAG: "tuple", "items": each(item, items)})
        }
        (Type::Tuple(all), Value::Array(items)) => {
            let items = all.iter().zip(items).map(|(of, item)| encode(of, item));
            json!({TAG: "tuple", "items": Value::from_iter(items)})
        }
        (Type::Map(key, of), Value::Object(entries)) => {
            let entry = |(word, value): (&String, &Value)| {
                json!([encode(key, &key.read(word, true).unwrap_or_default()), encode(of, value)])
            };
            json!({TAG: "map", "items": Value::from_iter(entries.iter().map(entry))})
        }
        (Type::Grid(cells), _) => cells.as_in_code(value).into(),
        _ => value.clone(),
    }
}

/// How closely a value must keep to its declared type.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fit {
    /// Any collection stands for any other, as in a state field, whose form is the student's own.
    Loose,
    /// As `==` has it in a language such as Python: a list, a tuple and a set are never equal, and
    /// `true` is 1.
    Exact,
}

impl Fit {
    /// What a subject's value means as one of this type. If it is none, the result shows why.
    pub fn decode(self, of: &Type, value: Value) -> Value {
        match self.read(of, &value) {
            Some(read) => read,
            None if self == Self::Loose => without_tags(value),
            None if value.is_array() || value.is_object() => Type::misfit(&describe(&value)),
            None => value,
        }
    }

    fn read(self, of: &Type, value: &Value) -> Option<Value> {
        let is_exact = self == Self::Exact;
        let items = |kinds: &[&str]| {
            let (kind, items) = collection(value)?;
            (kinds.contains(&kind) || !is_exact && kind != "record").then_some(items)
        };
        let each = |of: &Type, items: &[Value]| items.iter().map(|it| self.read(of, it)).collect();
        match (of, value) {
            (Type::Nothing | Type::Nullable(_), Value::Null) => Some(Value::Null),
            (Type::Nullable(inner), _) if tag(value) == Some("optional") => {
                value["items"].get(0).map_or(Some(Value::Null), |item| self.read(inner, item))
            }
            (Type::Refusing(..), _) if of.kind_of_refusal(value).is_some() => Some(value.clone()),
            (Type::Nullable(inner) | Type::Instance(_, inner) | Type::Refusing(inner, _), _) => {
                self.read(inner, value)
            }
            (Type::Either(_), Value::Bool(_) | Value::Number(_)) if of.holds(value) => {
                Some(value.clone())
            }
            (Type::Either(all), _) => {
                all.iter().find_map(|of| self.read(of, value).filter(|read| of.holds(read)))
            }
            (Type::Object, _) => (!value.is_null()).then(|| Type::OBJECT.into()),
            (Type::Bool, Value::Bool(_)) => Some(value.clone()),
            (Type::Bool, _) => {
                value.as_u64().filter(|bit| is_exact && *bit < 2).map(|bit| (bit == 1).into())
            }
            (Type::Int | Type::Long | Type::Float(_), Value::Bool(bit)) if is_exact => {
                Some(u8::from(*bit).into())
            }
            (Type::Int | Type::Long | Type::Float(_), Value::Number(_)) => Some(value.clone()),
            (Type::Int | Type::Long, _) if tag(value) == Some("enum") => {
                value["value"].as_i64().map(Value::from)
            }
            (Type::Float(_), _) if tag(value) == Some("float") => number(value["value"].as_f64()?),
            (Type::Choice(words), _) => {
                self.word(value, |word| words.iter().any(|it| it == word)).map(Value::from)
            }
            (Type::Text | Type::Printed | Type::Word { .. }, _) => {
                self.word(value, |_| true).map(Value::from)
            }
            (Type::List(item), _) => each(item, items(&["list"])?),
            (Type::Bag(item), _) => each(item, items(&["list", "tuple", "set", "items"])?),
            (Type::Set(item), _) => each(item, items(&["set"])?),
            (Type::TupleOf(item), _) => each(item, items(&["tuple"])?),
            (Type::Tuple(all), _) => {
                let items = items(&["tuple", "record"]).filter(|it| it.len() == all.len())?;
                all.iter().zip(items).map(|(of, item)| self.read(of, item)).collect()
            }
            (Type::Map(key, of), Value::Object(entries)) => self.map(key, of, value, entries),
            (Type::Grid(cells), _) => self.grid(cells, value),
            _ => None,
        }
    }

    /// The word that a value stands for. An enum has two, of which a known one is taken.
    fn word(self, value: &Value, is_known: impl Fn(&str) -> bool) -> Option<&str> {
        match tag(value) {
            None => value.as_str(),
            Some("enum") => {
                let (name, own) = (value["name"].as_str(), value["value"].as_str());
                own.filter(|own| is_known(own)).or(name)
            }
            Some(_) => value["text"].as_str().filter(|_| self == Self::Loose),
        }
    }

    fn map(self, key: &Type, of: &Type, map: &Value, plain: &Map<String, Value>) -> Option<Value> {
        let entry = |key: Option<Value>, value| Some((as_key(&key?), self.read(of, value)?));
        match tag(map) {
            None => plain.iter().map(|(word, it)| entry(key.read(word, true).ok(), it)).collect(),
            Some("map") => {
                let pairs = map["items"].as_array()?.iter();
                pairs.map(|pair| entry(self.read(key, &pair[0]), &pair[1])).collect()
            }
            Some(_) => None,
        }
    }

    fn grid(self, cells: &Cells, value: &Value) -> Option<Value> {
        let row = |row: &Value| match row {
            Value::String(row) if cells.empty.as_ref().is_some_and(|empty| empty == " ") => {
                Some(cells.row(row.chars().map(String::from).collect()))
            }
            Value::String(row) => Some(cells.row(Grid::cells(row))),
            _ => {
                let read = collection(row)?.1.iter().map(|cell| self.cell(cells, cell));
                Some(cells.row(read.collect::<Option<_>>()?))
            }
        };
        match value {
            Value::String(lines) => lines.trim().lines().map(|line| row(&line.into())).collect(),
            _ => collection(value)?.1.iter().map(row).collect(),
        }
    }

    fn cell(self, cells: &Cells, cell: &Value) -> Option<String> {
        let word = match cell {
            _ if cells.empty.as_ref() == Some(cell) => return Some(Grid::EMPTY.into()),
            Value::Null => String::new(),
            Value::Number(_) | Value::Bool(_) => cell.to_string(),
            _ if self == Self::Exact && cells.are_numbers => return None,
            _ => self.word(cell, |word| cells.admit(word))?.trim().into(),
        };
        if !word.is_empty() && word != Grid::EMPTY {
            return Some(word).filter(|word| !word.contains(char::is_whitespace));
        }
        (self == Self::Loose || cells.empty.is_none()).then(|| Grid::EMPTY.into())
    }
}

/// The kind and the items of a list, or of anything else that a host sends as items.
fn collection(value: &Value) -> Option<(&str, &[Value])> {
    match tag(value) {
        None => Some(("list", value.as_array()?)),
        Some("map" | "optional") => None,
        // The keys of a Python dictionary are equal to a set.
        Some("items") if value["class"] == "dict_keys" => Some(("set", value["items"].as_array()?)),
        Some(kind) => Some((kind, value["items"].as_array()?)),
    }
}

/// The value with each tagged one in it replaced by its text, or else described.
fn without_tags(value: Value) -> Value {
    match value {
        Value::Array(items) => items.into_iter().map(without_tags).collect(),
        Value::Object(entries) if !entries.contains_key(TAG) => {
            entries.into_iter().map(|(key, value)| (key, without_tags(value))).collect()
        }
        Value::Object(_) if let Some(text) = value["text"].as_str() => text.into(),
        Value::Object(_) => Type::misfit(&describe(&value)),
        plain => plain,
    }
}

/// A value with its kind, such as `the list [0, 2]`.
fn describe(value: &Value) -> String {
    match tag(value).or(value.is_array().then_some("list")) {
        Some(kind @ ("list" | "tuple" | "set" | "map")) => format!("the {kind} {}", spell(value)),
        _ => spell(value),
    }
}

fn spell(value: &Value) -> String {
    let joined = |items: &Value, spell: fn(&Value) -> String| {
        Vec::from_iter(items.as_array().into_iter().flatten().map(spell)).join(", ")
    };
    let (items, class) = (&value["items"], value["class"].as_str().unwrap_or_default());
    match tag(value) {
        None if value.is_array() => format!("[{}]", joined(value, spell)),
        None => value.to_string(),
        Some("tuple") => format!("({})", joined(items, spell)),
        Some("set") => format!("{{{}}}", joined(items, spell)),
        Some("map") => {
            format!("{{{}}}", joined(items, |pair| spell(&pair[0]) + ": " + &spell(&pair[1])))
        }
        Some("record" | "items") => format!("{class}({})", joined(items, spell)),
        Some("object") => format!("an object of the class {class}"),
        Some(_) => as_key(if value["name"].is_null() { &value["text"] } else { &value["name"] }),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cell() -> Type {
        Type::Tuple(vec![Type::Int, Type::Int])
    }

    fn board(empty: Value) -> Type {
        Type::Grid(Cells { words: vec!["X".into()], are_numbers: false, empty: Some(empty) })
    }

    #[test]
    fn every_kind_of_argument_comes_back_as_it_went() {
        let numbers = Cells { words: Vec::new(), are_numbers: true, empty: Some(0.into()) };
        for (of, value) in [
            (Type::Set(cell().into()), json!([[0, 1], [2, 2]])),
            (Type::TupleOf(Type::Text.or_null().into()), json!(["a", null])),
            (Type::Map(cell().into(), Type::Float(0.0).into()), json!({"0,1": 2.5})),
            (Type::Either(vec![Type::Text, cell()]), json!([1, 2])),
            (Type::Instance("Side".into(), Type::choice(["UP"]).into()), json!("UP")),
            (board(Value::Null), json!(["X.", ".."])),
            (board(" ".into()), json!(["X.", ".."])),
            (Type::Grid(numbers), json!(["16 .", "2."])),
        ] {
            assert_eq!(Fit::Exact.decode(&of, encode(&of, &value)), value, "{of}");
        }
        assert_eq!(encode(&board(Value::Null), &json!(["X."])), json!([["X", null]]));
    }

    #[test]
    fn a_list_is_no_tuple_where_the_language_tells_them_apart() {
        assert_eq!(Fit::Loose.decode(&cell(), json!([0, 2])), json!([0, 2]));
        assert_eq!(cell().show(&Fit::Exact.decode(&cell(), json!([0, 2]))), "the list [0, 2]");
        let tuple = json!({"@": "tuple", "items": [0, 2]});
        assert_eq!(Fit::Exact.decode(&Type::Int.bag(), tuple.clone()), json!([0, 2]));
        assert!(!Type::Int.list().holds(&Fit::Exact.decode(&Type::Int.list(), tuple)));
    }

    #[test]
    fn a_result_must_have_the_declared_empty_cell_and_a_state_field_need_not() {
        let of = board(Value::Null);
        for other in ["", ".", " "] {
            let read =
                |fit: Fit| of.matches(&json!(["X."]), &fit.decode(&of, json!([["X", other]])));
            assert_eq!((read(Fit::Exact), read(Fit::Loose)), (false, true), "{other:?}");
        }
    }

    #[test]
    fn true_is_one_only_where_the_language_says_so() {
        assert_eq!(Fit::Exact.decode(&Type::Int, json!(true)), json!(1));
        assert_eq!(Fit::Exact.decode(&Type::Bool, json!(0)), json!(false));
        assert_eq!(Fit::Exact.decode(&Type::Bool, json!(2)), json!(2));
        assert_eq!(Fit::Loose.decode(&Type::Bool, json!(0)), json!(0));
    }

    #[test]
    fn an_object_is_its_text_for_a_type_of_words() {
        let card = json!({"@": "object", "class": "Card", "text": "7H"});
        assert_eq!(Fit::Loose.decode(&Type::Text.list(), json!([card])), json!(["7H"]));
        assert_eq!(Fit::Loose.decode(&Type::Object, card), json!("object"));
        assert_eq!(Fit::Loose.decode(&Type::Object, Value::Null), Value::Null);
    }
}
