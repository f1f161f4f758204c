//! Reads a game file.

use std::sync::Arc;

use serde_json::{Value, json};

use super::console::{self, CONSOLE};
use super::fields::{self, FIELDS};
use super::operation;
use super::reference::{self, Reference};
use super::types::{self, TYPE, Types};
use super::words::{self, by_name};
use crate::model::{NEW, Name, Operation, Vocabulary};
use crate::oracle::{self, Rule, Rules, SetupStep};
use crate::spec::{GameLoader, read_call};
use crate::yaml::{Entry, Key, Keys, Node, Reader, Shape, schema};

#[rustfmt::skip]
const KEYS: &[Key] = &[
    Key::new("name", Shape::Text, "The game's name.").required("TEXT"),
    Key::new("about", Shape::Text, "The game in one line."),
    Key::new("reference", Shape::Other(reference::schema), ""),
    Key::new("types", Shape::Other(|| by_name(schema::of(TYPE))), "Types with names of their own."),
    Key::new("operations", OPERATIONS, "The calls of the game.").required("{place: {args: {cell: 1..9}}}"),
    Key::new("setup", Shape::Other(|| json!({})), "The calls with which generated games open."),
    Key::new("move", Shape::TEXTS, "The operation that a word of `moves` stands for, or several that take turns."),
    Key::new("state", FIELDS, "The fields that describe a game."),
    Key::new("console", CONSOLE, "How the game is played at a terminal."),
];

const OPERATIONS: Shape =
    Shape::Other(|| by_name(json!({"anyOf": [schema::object(operation::KEYS), {"type": "null"}]})));

pub(crate) fn schema() -> Value {
    let mut schema = schema::file("game", KEYS);
    schema["definitions"] = json!({"type": types::schema()});
    schema
}

/// All that a game file says.
pub(super) struct Declared {
    pub vocabulary: Vocabulary,
    pub rules: Rules,
    pub reference: Option<Reference>,
    pub shares_reference: bool,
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
    let named =
        keys.get("types").and_then(|node| words::entries(reader, node, "`types`", "`cell: 0..8`"));
    let mut types = Types::new(reader, named.unwrap_or_default());
    let fields =
        keys.get("state").map_or(Some(Vec::new()), |it| fields::read(reader, it, &mut types));
    let entries = keys.get("operations")?;
    let entries = words::entries(reader, entries, "`operations`", "`place: {args: {cell: 1..9}}`")?;
    let moves = read_moves(reader, keys, entries);
    let (mut default_new, is_generated) = (Vec::new(), keys.get("reference").is_some());
    let read = reader.each(entries, |reader, entry| {
        let declared = operation::read(reader, entry, &mut types, is_generated)?;
        default_new.extend(declared.default);
        Some((declared.operation, declared.rule))
    });
    let (mut operations, mut rules): (Vec<_>, Vec<_>) = read?.into_iter().unzip();
    if !rules.iter().any(|rule| rule.op == NEW) {
        operations.insert(0, Operation::new(NEW, "starts a game"));
        rules.push(Rule { op: NEW.into(), ..Rule::default() });
    }
    let mut errors: Vec<Name> = Vec::new();
    for kind in rules.iter().flat_map(|rule| &rule.errors) {
        if !errors.iter().any(|known| known == kind) {
            errors.push(kind.clone());
        }
    }
    let mut vocabulary = Vocabulary {
        name: name.unwrap_or_default().to_owned().into(),
        about: about.unwrap_or("a game file").to_owned().into(),
        shorthand: oracle::shorthand(&operations, &moves),
        default_new,
        operations,
        fields: fields?,
        errors,
        invariant: None,
        console: None,
    };
    if keys.get("console").is_some() {
        vocabulary.console = console::read(reader, keys, &vocabulary, &rules, &moves).map(Arc::new);
    }
    console::number_as_moves_do(&mut vocabulary);
    let timeout = reference.as_ref().map(|reference| reference.timeout);
    let mut rules =
        Rules { operations: rules, moves, supplies: types.supplies, timeout, ..Rules::default() };
    for node in keys.get("setup").map_or(&[][..], Node::items) {
        read_setup_step(reader, node, &vocabulary, &mut rules);
    }
    let shares_reference = console::shares_reference(reader, keys);
    name.map(|_| Declared { vocabulary, rules, reference, shares_reference })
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

fn read_moves(reader: &mut Reader, keys: Keys<'_>, operations: &[Entry]) -> Vec<Name> {
    let known = operations.iter().map(|entry| &*entry.key).filter(|name| *name != NEW);
    let mut moves: Vec<Name> = Vec::new();
    for (name, span) in keys.texts(reader, "move") {
        if moves.iter().any(|earlier| earlier == name) {
            reader.fail::<()>(span, format!("`move` has `{name}` twice"), "name each kind once");
        } else if reader.among((name, span), "operation", known.clone()).is_some() {
            moves.push(name.to_owned().into());
        }
    }
    moves
}

/// Adds a call as `do` writes it, or the name of an operation whose arguments are to be drawn.
fn read_setup_step(
    reader: &mut Reader,
    node: &Node,
    game: &Vocabulary,
    rules: &mut Rules,
) -> Option<()> {
    let node = if let [only] = node.entries()
        && &*only.key == "do"
    {
        &only.value
    } else {
        node
    };
    let bare = node.scalar().and_then(|word| game.operation(&word.text));
    if let Some(operation) = bare.filter(|it| it.name != NEW && !it.parameters.is_empty()) {
        rules.setup.push(SetupStep::Drawn(operation.name.clone()));
        return Some(());
    }
    match read_call(reader, node, game)? {
        call if !call.is_new() => rules.setup.push(SetupStep::Fixed(call)),
        call if rules.setup.is_empty() && rules.opening.is_none() => rules.opening = Some(call),
        _ => {
            return reader.fail(
                node.span,
                "`new` can only be the first step of `setup`",
                "move it up",
            );
        }
    }
    Some(())
}
