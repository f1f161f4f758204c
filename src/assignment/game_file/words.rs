//! The small parts of a game file: names, ranges and plain values.

use serde_json::{Value, json};

use crate::model::{NEW, Name, STATE, Type};
use crate::yaml::{Entry, Kind, Node, Reader, Shape, Span, schema};

pub(super) const NAME_PATTERN: &str = "^[A-Za-z][A-Za-z0-9_]*$";
pub(super) const NAME: Shape =
    Shape::Other(|| json!({"type": ["string", "boolean"], "pattern": NAME_PATTERN}));
pub(super) const HELPER: Shape = Shape::Text;
pub(super) const RANGE: Shape =
    Shape::Other(|| json!({"type": "string", "pattern": r"^-?\d+\s*\.\.\s*-?\d+$"}));
/// A count, or a range.
pub(super) const SPAN: Shape =
    Shape::Other(|| json!({"anyOf": [{"type": "integer"}, schema::of(RANGE)]}));

/// The most items of a list, and the most rows or columns of a grid.
const MAX_LENGTH: usize = 1000;

/// The schema of a map whose keys are the instructor's own names.
pub(super) fn by_name(value: Value) -> Value {
    json!({"type": "object", "minProperties": 1, "propertyNames": schema::of(NAME), "additionalProperties": value})
}

/// The entries of a map whose keys are the instructor's own names.
pub(super) fn entries<'n>(
    reader: &mut Reader,
    node: &'n Node,
    what: &str,
    like: &str,
) -> Option<&'n [Entry]> {
    match node.entries() {
        [] => reader.misshapen(node, what, format!("keys such as {like}")),
        entries => Some(entries),
    }
}

/// Whether code could call something by this name.
pub(super) fn is_identifier(word: &str) -> bool {
    word.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && word.chars().all(|c| c.is_alphanumeric() || c == '_')
}

/// The name of an operation, argument, field or type, in any case.
pub(super) fn name(reader: &mut Reader, word: &str, span: Span, reserved: &[&str]) -> Option<Name> {
    let is_fit = word.is_ascii() && is_identifier(word) && !word.starts_with('_');
    checked(reader, (word, span), is_fit, reserved)
}

/// The name of an error kind, which hosts give in snake case.
pub(super) fn error_kind(
    reader: &mut Reader,
    word: &str,
    span: Span,
    reserved: &[&str],
) -> Option<Name> {
    checked(reader, (word, span), snake_case(word) == word, reserved)
}

fn checked(
    reader: &mut Reader,
    (word, span): (&str, Span),
    is_fit: bool,
    reserved: &[&str],
) -> Option<Name> {
    let name = snake_case(word);
    let advice = match name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        true if reserved.contains(&word) => "referee uses this word itself: choose another".into(),
        true if is_fit => return Some(word.to_owned().into()),
        true => format!("write `{name}`"),
        false => "write letters, digits and `_`, with a letter first".into(),
    };
    reader.invalid(span, word, "a name", advice)
}

/// `IllegalMoveException` and `drop-token` as the names that they stand for.
fn snake_case(word: &str) -> String {
    let stem = word.trim_end_matches("Exception").trim_end_matches("Error");
    heck::AsSnakeCase(stem).to_string().replace(|c: char| !c.is_ascii(), "")
}

/// The name of a function or a method, as the code has it.
pub(super) fn helper(reader: &mut Reader, node: &Node) -> Option<Name> {
    let word = reader.scalar(node, "the name")?.text.trim_end_matches("()");
    if !is_identifier(word) || [NEW, STATE].contains(&word) {
        let advice = "write only the name of the function, which cannot be `new` or `state`";
        return reader.invalid(node.span, word, "a name", advice);
    }
    Some(word.to_owned().into())
}

fn split<T: std::str::FromStr>(word: &str) -> Option<(T, T)> {
    let (first, last) = word.split_once("..")?;
    first.trim().parse().ok().zip(last.trim().parse().ok())
}

fn parse<T>(
    reader: &mut Reader,
    node: &Node,
    advice: &str,
    parse: fn(&str) -> Option<T>,
) -> Option<T> {
    let word = &*reader.scalar(node, "the range")?.text;
    parse(word).or_else(|| reader.invalid(node.span, word, "a range", advice))
}

pub(super) fn range(reader: &mut Reader, node: &Node) -> Option<(i32, i32)> {
    let advice = "write the lowest and the highest whole number, like `0..7`";
    parse(reader, node, advice, |word| split(word).filter(|(low, high)| low <= high))
}

/// The ends of a range of numbers that need not be whole.
pub(super) fn ends(reader: &mut Reader, node: &Node) -> Option<(f64, f64)> {
    parse(reader, node, "write the lowest and the highest number, like `0..1.5`", |word| {
        split::<f64>(word).filter(|(low, high)| low <= high && (high - low).is_finite())
    })
}

/// The fewest items of a list, and the most.
pub(super) fn length(reader: &mut Reader, node: &Node) -> Option<(usize, usize)> {
    parse(reader, node, "write a number up to 1000, or a range like `1..5`", |word| {
        let ends = word.parse().ok().map(|only| (only, only)).or_else(|| split(word));
        ends.filter(|(low, high)| low <= high && *high <= MAX_LENGTH)
    })
}

/// As many numbers from 0 as a count says, or those of a range, which may run down.
pub(super) fn numbers(reader: &mut Reader, node: &Node) -> Option<Vec<i32>> {
    let advice = "write how many there are, up to 1000, or the first and the last, like `3..0`";
    parse(reader, node, advice, |word| {
        let count = word.parse::<i32>().ok().filter(|count| *count > 0);
        let (first, last) = count.map(|count| (0, count - 1)).or_else(|| split(word))?;
        let all = || {
            if first <= last { (first..=last).collect() } else { (last..=first).rev().collect() }
        };
        ((first.abs_diff(last) as usize) < MAX_LENGTH).then(all)
    })
}

/// A word that has no declared type: null, a boolean, a number, or else text.
pub(super) fn guessed(word: &str) -> Value {
    let types = [Type::Nothing, Type::Bool, Type::Long, Type::Float(0.0)];
    // It is how Python spells null.
    let word_of_ours = if word == "None" { "null" } else { word };
    types.iter().find_map(|of| of.read(word_of_ours, false).ok()).unwrap_or(word.into())
}

/// A value that has no declared type. Quotes make it a text.
pub(super) fn literal(reader: &mut Reader, node: &Node) -> Option<Value> {
    match &node.kind {
        Kind::Scalar(scalar) if scalar.quoted => Some((*scalar.text).into()),
        Kind::Scalar(_) => reader.text(node, "the value").map(guessed),
        Kind::List(items) => reader.each(&**items, literal).map(Value::from),
        _ => reader.misshapen(node, "the value", "a text, a number, `true`, `false` or `null`"),
    }
}
