//! The types that a game file can declare.

use serde_json::{Value, json};

use crate::model::{Grid, Name, Type, text};
use crate::oracle::Domain;
use crate::yaml::{Key, Keys, Kind, Node, Reader, Shape, schema};

const WORDS: [&str; 4] = ["int", "bool", "text", "grid"];
#[rustfmt::skip]
const FORMS: &[Key] = &[
    Key::new("list", TYPE, "").one_of("form"),
    Key::new("unordered", TYPE, "").one_of("form"),
    Key::new("optional", TYPE, "").one_of("form"),
    Key::new("shuffled", Shape::Other(|| json!({"anyOf": [schema::of(RANGE), schema::of(MEMBERS)]})), "").one_of("form"),
    Key::new("grid", MEMBERS, "").one_of("form"),
];
pub(super) const TYPE: Shape = Shape::Other(|| json!({"$ref": "#/definitions/type"}));
const RANGE: Shape =
    Shape::Other(|| json!({"type": "string", "pattern": r"^-?\d+\s*\.\.\s*-?\d+$"}));
const MEMBERS: Shape = Shape::List(&Shape::Text);
const MAX_SHUFFLED: usize = 1000;
const ADVICE: &str =
    "`int`, `bool`, `text`, `grid`, a range like `0..7`, or words like `[red, blue]`";

/// A type, with the values that generated games try for it.
type ValueType = (Type, Domain);

/// The definition to which [`TYPE`] refers.
pub(super) fn schema() -> Value {
    json!({"anyOf": [{"enum": WORDS}, schema::of(RANGE), schema::of(MEMBERS), schema::object(FORMS)]})
}

/// Reads a type. Only a whole state field may be a grid.
pub(super) fn declared_type(reader: &mut Reader, node: &Node, is_field: bool) -> Option<ValueType> {
    let declared = match &node.kind {
        Kind::Scalar(scalar) => match &*scalar.text {
            "int" => (Type::Int, Domain::Int),
            "bool" => (Type::Bool, Domain::OneOf(vec![false.into(), true.into()])),
            "text" => (Type::Text, Domain::Text),
            "grid" => (Type::Grid(Vec::new()), Domain::Text),
            word if word.starts_with(|c: char| c.is_numeric() || c == '-') => {
                range(reader, node).map(|(low, high)| (Type::Int, Domain::Range(low, high)))?
            }
            word => {
                let advice = text::nearest(word, WORDS).unwrap_or(format!("write {ADVICE}"));
                return reader.unknown(node.span, "type", word, advice);
            }
        },
        Kind::List(_) => members(reader, node).map(|(of, all)| (of, Domain::OneOf(all)))?,
        Kind::Map(_) => compound(reader, node, is_field)?,
        _ => return reader.misshapen(node, "the type", ADVICE),
    };
    if matches!(declared.0, Type::Grid(_)) && !is_field {
        return reader.fail(node.span, "only a state field can be a grid", "write `{list: text}`");
    }
    Some(declared)
}

fn compound(reader: &mut Reader, node: &Node, is_field: bool) -> Option<ValueType> {
    let keys = Keys::read(reader, node, "the type", FORMS)?;
    let entry = keys.one_of(reader, "a type", "form")?;
    let (form, inner) = (&*entry.key, &entry.value);
    if form == "shuffled" {
        let (of, all) = members(reader, inner)?;
        return Some((of.list(), Domain::Shuffled(all)));
    }
    if form == "grid" {
        let cells = reader.list(inner, "`grid`")?;
        let cells = reader.each(cells, |reader, cell| match reader.text(cell, "a cell")? {
            word if word.is_empty() || word == Grid::ANYTHING || word.contains(' ') => {
                reader.invalid(cell.span, word, "a cell", "write a word other than `?`")
            }
            word => Some(Name::from(word.to_owned())),
        })?;
        return Some((Type::Grid(cells), Domain::Text));
    }
    let (of, domain) = declared_type(reader, inner, is_field && form == "optional")?;
    Some(match form {
        "list" => (of.list(), Domain::List(domain.into())),
        "unordered" => (of.bag(), Domain::List(domain.into())),
        _ => (of.or_null(), Domain::Optional(domain.into())),
    })
}

fn range(reader: &mut Reader, node: &Node) -> Option<(i32, i32)> {
    let word = &*reader.scalar(node, "the range")?.text;
    let ends = word.split_once("..").and_then(|(low, high)| {
        low.trim().parse().ok().zip(high.trim().parse().ok()).filter(|(low, high)| low <= high)
    });
    let advice = "write the lowest and the highest whole number, like `0..7`";
    ends.or_else(|| reader.invalid(node.span, word, "a range", advice))
}

/// A range, or a list. Its items are numbers if all are written as plain ones.
fn members(reader: &mut Reader, node: &Node) -> Option<(Type, Vec<Value>)> {
    if matches!(node.kind, Kind::Scalar(_)) {
        let (low, high) = range(reader, node)?;
        if high.abs_diff(low) as usize >= MAX_SHUFFLED {
            let title = format!("a shuffle has at most {MAX_SHUFFLED} items");
            return reader.fail(node.span, title, "narrow the range");
        }
        return Some((Type::Int, (low..=high).map(Value::from).collect()));
    }
    let items = reader.list(node, "the type")?;
    let words = reader.each(items, |reader, item| reader.scalar(item, "a word of the type"))?;
    let numbers = words.iter().map(|word| {
        let number = word.text.parse::<i32>().ok();
        number.filter(|it| !word.quoted && it.to_string() == *word.text).map(Value::from)
    });
    if let Some(numbers) = numbers.collect() {
        return Some((Type::Int, numbers));
    }
    if let [only] = &words[..]
        && (WORDS.contains(&&*only.text) || only.text.contains(".."))
    {
        let help = format!("for a list, write `{{list: {}}}`", only.text);
        return reader.fail(node.span, "brackets list the words that a value may be", help);
    }
    let mut seen = std::collections::HashSet::new();
    let distinct = words.iter().filter(|word| seen.insert(&word.text));
    let names = distinct.map(|word| word.text.to_string().into()).collect();
    Some((Type::Choice(names), words.iter().map(|word| Value::from(&*word.text)).collect()))
}
