//! Reads a game file.

use serde_json::{Value, json};

use super::reference::{self, Reference};
use super::types::{self, TYPE, declared_type};
use crate::model::{Field, NEW, Name, Operation, Refusal, STATE, Type, Vocabulary, text};
use crate::oracle::{self, Domain, Rule};
use crate::spec::{GameLoader, read_value};
use crate::yaml::{Entry, Key, Keys, Kind, Node, Reader, Shape, Span, schema};

#[rustfmt::skip]
const KEYS: &[Key] = &[
    Key::new("name", Shape::Text, "The game's name.").required("TEXT"),
    Key::new("about", Shape::Text, "The game in one line."),
    Key::new("reference", Shape::Other(reference::schema), ""),
    Key::new("operations", OPERATIONS, "The calls of the game.").required("{place: {args: {cell: 1..9}}}"),
    Key::new("move", Shape::Text, "The operation that a word of `moves` stands for."),
    Key::new("state", TYPES, "The fields that describe a game.").required("{board: grid}"),
];

#[rustfmt::skip]
const OPERATION: &[Key] = &[
    Key::new("about", Shape::Text, "What it does."),
    Key::new("args", TYPES, "Its arguments, in order."),
    Key::new("returns", TYPE, ""),
    Key::new("errors", Shape::Several(&NAME), "The kinds of error that it may give."),
    Key::new("any_error", Shape::Switch, "Where it is refused, any of its errors is fair."),
    Key::new("default", Shape::Other(|| json!({"type": "object"})), "For `new`: the arguments that open a scenario."),
];

const NAME: Shape =
    Shape::Other(|| json!({"type": ["string", "boolean"], "pattern": "^[a-z][a-z0-9_]*$"}));
const TYPES: Shape = Shape::Other(|| by_name(schema::of(TYPE)));
const OPERATIONS: Shape =
    Shape::Other(|| by_name(json!({"anyOf": [schema::object(OPERATION), {"type": "null"}]})));

/// The schema of a map whose keys are the instructor's own names.
fn by_name(value: Value) -> Value {
    json!({"type": "object", "minProperties": 1, "propertyNames": schema::of(NAME), "additionalProperties": value})
}

pub(crate) fn schema() -> Value {
    let mut schema = schema::file("game", KEYS);
    schema["definitions"] = json!({"type": types::schema()});
    schema
}

/// All that a game file says.
pub(super) struct Declared {
    pub vocabulary: Vocabulary,
    pub rules: Vec<Rule>,
    pub reference: Option<Reference>,
}

/// `IllegalMoveException` and `drop-token` as the names that they stand for.
fn snake_case(word: &str) -> String {
    let name = heck::AsSnakeCase(word.trim_end_matches("Exception")).to_string();
    name.replace(|c: char| !c.is_ascii(), "")
}

pub(super) fn read(
    reader: &mut Reader,
    root: &Node,
    loader: &mut dyn GameLoader,
) -> Option<Declared> {
    if root.entries().iter().any(|entry| matches!(&*entry.key, "scenarios" | "checks")) {
        return reader.fail(root.span, "this is not a game file", "name the one with `operations`");
    }
    let keys = Keys::read(reader, root, "the file", KEYS)?;
    let name = keys.get("name").and_then(|node| game_name(reader, node));
    let about = keys.text(reader, "about");
    let reference = keys.get("reference").and_then(|node| Reference::read(reader, node, loader));
    let fields = keys.get("state").and_then(|node| {
        let entries = named(reader, node, "`state`", "`board: grid`")?;
        reader.each(entries, |reader, entry| {
            let name = snake_name(reader, &entry.key, entry.key_span, &[]);
            let (of, _) = declared_type(reader, &entry.value, true)?;
            Some(Field::new(name?, of, "").into())
        })
    });
    let entries = keys.get("operations")?;
    let entries = named(reader, entries, "`operations`", "`place: {args: {cell: 1..9}}`")?;
    let played = keys.get("move").and_then(|node| read_played(reader, node, entries));
    let mut default_new = Vec::new();
    let read = reader.each(entries, |reader, entry| {
        let (operation, rule, default) = read_operation(reader, entry, played)?;
        default_new.extend(default);
        Some((operation, rule))
    });
    let (mut operations, mut rules): (Vec<_>, Vec<_>) = read?.into_iter().unzip();
    if !rules.iter().any(|rule| rule.op == NEW) {
        operations.insert(0, Operation::new(NEW, "starts a game"));
        let (domains, errors) = Default::default();
        rules.push(Rule { op: NEW.into(), domains, errors, any_error: false, is_move: false });
    }
    let mut errors: Vec<Name> = Vec::new();
    for kind in rules.iter().flat_map(|rule| &rule.errors) {
        if !errors.iter().any(|known| known == kind) {
            errors.push(kind.clone());
        }
    }
    let vocabulary = Vocabulary {
        name: name?.to_owned().into(),
        about: about.unwrap_or("a game file").to_owned().into(),
        shorthand: oracle::shorthand(&operations, played),
        default_new,
        operations,
        fields: fields?,
        errors,
        invariant: None,
        console: None,
    };
    Some(Declared { vocabulary, rules, reference })
}

fn game_name<'n>(reader: &mut Reader, node: &'n Node) -> Option<&'n str> {
    let name = reader.text(node, "`name`")?;
    if name.trim().is_empty() {
        return reader.fail(node.span, "`name` is empty", "name the game");
    }
    if crate::games::named(name).is_ok() {
        let title = format!("`{name}` is a bundled game");
        return reader.fail(node.span, title, "give yours another name");
    }
    Some(name)
}

/// The entries of a map whose keys are the instructor's own names.
fn named<'n>(reader: &mut Reader, node: &'n Node, what: &str, like: &str) -> Option<&'n [Entry]> {
    match node.entries() {
        [] => reader.misshapen(node, what, format!("keys such as {like}")),
        entries => Some(entries),
    }
}

fn snake_name(reader: &mut Reader, word: &str, span: Span, reserved: &[&str]) -> Option<Name> {
    let name = snake_case(word);
    let advice = match name.starts_with(|c: char| c.is_ascii_alphabetic()) {
        true if reserved.contains(&word) => "referee uses this word itself: choose another".into(),
        true if name == word => return Some(word.to_owned().into()),
        true => format!("names are in snake case: write `{name}`"),
        false => "write lower-case letters, digits and `_`, with a letter first".into(),
    };
    reader.invalid(span, word, "a name", advice)
}

fn read_played<'n>(reader: &mut Reader, node: &'n Node, operations: &[Entry]) -> Option<&'n str> {
    let name = &*reader.scalar(node, "`move`")?.text;
    let known = operations.iter().map(|entry| &*entry.key).filter(|name| *name != NEW);
    reader.among((name, node.span), "operation", known).map(|_| name)
}

/// Reads an operation, with its default arguments if it is `new`.
fn read_operation(
    reader: &mut Reader,
    entry: &Entry,
    played: Option<&str>,
) -> Option<(Operation, Rule, Vec<Value>)> {
    let op = snake_name(reader, &entry.key, entry.key_span, &[STATE]);
    let keys = match &entry.value.kind {
        Kind::Empty => Keys::unchecked(&entry.value, OPERATION),
        Kind::Map(entries) if entries.is_empty() => Keys::unchecked(&entry.value, OPERATION),
        _ => Keys::read(reader, &entry.value, "an operation", OPERATION)?,
    };
    let args = keys.get("args").map_or(Some(Vec::new()), |node| {
        let entries = named(reader, node, "`args`", "`row: 0..7`")?;
        reader.each(entries, |reader, arg| {
            let name = snake_name(reader, &arg.key, arg.key_span, &[]);
            let (of, domain) = declared_type(reader, &arg.value, false)?;
            Some(((name?, of), domain))
        })
    });
    let returns = keys.get("returns").map_or(Some(Type::Nothing), |node| match &*entry.key {
        NEW => reader.fail(node.span, "`new` returns nothing", "remove `returns`"),
        _ => declared_type(reader, node, false).map(|(of, _)| of),
    });
    let errors = keys.get("errors").map_or(Some(Vec::new()), |node| {
        let kinds = reader.texts(node, "`errors`")?;
        reader.each(kinds, |reader, (kind, span)| {
            snake_name(reader, kind, span, &["any", Refusal::STUB])
        })
    });
    let any_error = keys.switch(reader, "any_error");
    let about = keys.text(reader, "about").map(String::from);
    let (parameters, domains): (Vec<_>, Vec<Domain>) = args?.into_iter().unzip();
    let (op, errors) = (op?, errors?);
    let default = match (keys.get("default"), &*op) {
        (None, NEW) => domains.iter().map(Domain::first).collect(),
        (None, _) => Vec::new(),
        (Some(node), NEW) => default_new(reader, node, &parameters)?,
        (Some(node), _) => reader.fail(node.span, "only `new` has a `default`", "remove it")?,
    };
    let bounds = parameters.iter().zip(&domains).filter_map(|((name, _), domain)| {
        Some(format!("{} is {}", name.to_uppercase(), domain.bounds()?))
    });
    let refusals = (!errors.is_empty()).then(|| format!("may give {}", text::either(&errors)));
    let about: Vec<String> = about.into_iter().chain(bounds).chain(refusals).collect();
    let (name, about) = (op.clone(), about.join("; ").into());
    let rule = Rule { is_move: played == Some(&op), op, domains, errors, any_error };
    Some((Operation { name, about, parameters, returns: returns? }, rule, default))
}

fn default_new(reader: &mut Reader, node: &Node, args: &[(Name, Type)]) -> Option<Vec<Value>> {
    let are_known = reader.known_keys(node, "`default`", args.iter().map(|(name, _)| &**name))?;
    reader.each(args, |reader, (name, of)| match node.get(name) {
        Some(value) => read_value(reader, value, of, &format!("`{name}`")),
        None if are_known => reader.missing(node.span, name, "VALUE"),
        None => None,
    })
}
