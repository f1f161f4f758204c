//! Reads one step of a scenario.

use std::sync::Arc;

use serde_json::{Value, json};

use super::{Action, Expected, Prints, Step, Wanted, read_value};
use crate::model::{Call, Field, NEW, Operation, STATE, Tally, Type, Vocabulary, text};
use crate::yaml::{Key, Keys, Kind, Node, Reader, Scalar, Shape, Span};

/// A value whose type depends on the game. `spec::schema` fills it in.
const OF_THE_GAME: Shape = Shape::Other(|| json!({}));

const RETURNS: Key =
    Key::new("returns", OF_THE_GAME, "What the call, or the last move, must return.");
const ERROR: Key = Key::new("error", OF_THE_GAME, "The call must be refused with such an error.");
const EXPECT: Key =
    Key::new("expect", OF_THE_GAME, "The state afterwards. Name only the fields that matter.");
const PRINTS: Key =
    Key::new("prints", Shape::Or(&Shape::Text, PRINTED), "What the call must print.");
const PRINTED: &[Key] = &[
    Key::new("contains", Shape::Text, "A part of the text."),
    Key::new("exactly", Shape::Text, "Byte for byte."),
];

const OUTCOME: &[Key] = &[RETURNS, ERROR, PRINTS, EXPECT];
pub(super) const STEP: &[Key] = &[
    Key::new("do", OF_THE_GAME, "An operation and its arguments: words, or a list."),
    Key::new("moves", Shape::TEXTS, "Ordinary play."),
    Key::new("input", Shape::TEXTS, "The lines that the call reads."),
    RETURNS,
    ERROR,
    PRINTS,
    EXPECT,
    Key::new("one_of", Shape::List(&Shape::Map(OUTCOME)), "Outcomes that are all fair."),
];

/// What a step's action gives back.
#[derive(Clone, Copy)]
enum Gives<'a> {
    Value(&'a Type),
    /// The step only looks at the state.
    Nothing,
    /// The action has an error.
    Unknown,
}

pub(super) fn read(reader: &mut Reader, node: &Node, vocabulary: &Vocabulary) -> Option<Step> {
    let keys = Keys::read(reader, node, "a step", STEP)?;
    let action = read_action(reader, keys, vocabulary);
    let returns = action.as_ref().map_or(Gives::Unknown, |(_, returns)| *returns);
    let common = read_expected(reader, keys, returns, vocabulary);
    let read_group = |reader: &mut Reader, node: &Node| {
        let group = Keys::read(reader, node, "an alternative", OUTCOME)?;
        if let Some(span) = clash(keys, group) {
            let help = "say it either once for the step or in each alternative";
            return reader.fail(span, "the step already has this expectation", help);
        }
        read_expected(reader, group, returns, vocabulary)
    };
    let groups = keys.get("one_of").map(|_| {
        let nodes = keys.list(reader, "one_of")?;
        reader.each(nodes, read_group)
    });
    let (action, common) = (action?.0, common?);
    let fair = match groups {
        None => vec![common],
        Some(groups) => groups?.into_iter().map(|group| join(&common, group)).collect(),
    };
    let speaks_of_a_reply = |one: &Expected| one.answer != Wanted::Success || one.prints.is_some();
    let needs_a_call = fair.iter().any(speaks_of_a_reply) || keys.get("input").is_some();
    if needs_a_call && matches!(action, Action::Look) {
        let help = "add `do` or `moves`, or join it to the step above by removing its `- `";
        if !keys.has_unknown {
            reader.fail::<()>(node.span, "this step makes no call", help);
        }
        return None;
    }
    Some(Step { span: node.span, action, fair })
}

/// The action, and what it gives back.
fn read_action<'v>(
    reader: &mut Reader,
    keys: Keys<'_>,
    vocabulary: &'v Vocabulary,
) -> Option<(Action, Gives<'v>)> {
    match (keys.get("do"), keys.entry("moves"), keys.entry("input")) {
        (Some(_), Some(moves), _) => {
            let title = "a step has either `do` or `moves`";
            reader.fail(moves.key_span, title, "start a new step with `- `")
        }
        (Some(node), None, input) => {
            let input = input.map(|input| read_input(reader, &input.value));
            let mut call = read_call(reader, node, vocabulary)?;
            call.input = input.unwrap_or(Some(Vec::new()))?;
            let returns = vocabulary.returns(&call);
            Some((Action::Do(call), Gives::Value(returns)))
        }
        (None, Some(_), Some(input)) => {
            let help = "write the move that reads input as a `do` step";
            reader.fail(input.key_span, "`input` goes with `do`, not with `moves`", help)
        }
        (None, Some(moves), None) => read_moves(reader, &moves.value, vocabulary),
        (None, None, _) => Some((Action::Look, Gives::Nothing)),
    }
}

fn read_input(reader: &mut Reader, node: &Node) -> Option<Vec<String>> {
    let texts = reader.texts(node, "`input`")?;
    let lines =
        texts.iter().flat_map(|(text, _)| text.strip_suffix('\n').unwrap_or(text).split('\n'));
    Some(lines.map(String::from).collect())
}

/// The items of a list, or the words of a scalar as if they were.
fn read_items(reader: &mut Reader, node: &Node, what: &str, wanted: &str) -> Option<Vec<Node>> {
    let word = |(text, span): (&str, Span), cut: bool| {
        let cut = cut && span.end_column == node.span.end_column;
        Node { span, kind: Kind::Scalar(Scalar::plain(text.into(), cut)) }
    };
    let items: Vec<Node> = match &node.kind {
        Kind::List(items) => items.to_vec(),
        Kind::Scalar(scalar) => {
            Reader::words(scalar, node.span).map(|found| word(found, scalar.cut)).collect()
        }
        _ => return reader.misshapen(node, what, wanted),
    };
    if items.is_empty() {
        return reader.fail(node.span, format!("{what} is empty"), format!("write {wanted}"));
    }
    Some(items)
}

/// Reads a call as `do` writes it.
pub(crate) fn read_call(reader: &mut Reader, node: &Node, vocabulary: &Vocabulary) -> Option<Call> {
    let items = read_items(reader, node, "`do`", "an operation and its arguments")?;
    let (first, args) = items.split_first()?;
    let name = &*reader.scalar(first, "an operation")?.text;
    let Some(operation) = vocabulary.operation(name) else {
        let advice = match name {
            STATE => "look at the state with `expect`".into(),
            _ => text::suggest(name, vocabulary.operations.iter().map(|operation| &operation.name)),
        };
        return reader.unknown(first.span, "operation", name, advice);
    };
    if name == NEW && args.is_empty() {
        return Some(vocabulary.opening());
    }
    let args = &gather_rest(args, operation, node.span);
    if args.len() != operation.parameters.len() {
        let wanted = text::count(operation.parameters.len(), "argument");
        let title = format!("`{name}` takes {wanted}, not {}", args.len());
        return reader.fail(node.span, title, format!("write `{operation}`"));
    }
    let args =
        reader.each(args.iter().zip(&operation.parameters), |reader, (arg, (name, of))| {
            read_value(reader, arg, of, &format!("the argument {}", name.to_uppercase()))
        })?;
    Some(Call::new(operation.name.clone(), args))
}

fn read_moves<'v>(
    reader: &mut Reader,
    node: &Node,
    vocabulary: &'v Vocabulary,
) -> Option<(Action, Gives<'v>)> {
    let items = read_items(reader, node, "`moves`", "moves with spaces between them")?;
    let mut returns = None;
    let moves = reader.each(&items, |reader, item| {
        let word = &*reader.scalar(item, "a move")?.text;
        let expanded = if word.contains(char::is_whitespace) {
            Err("write one move an item, with commas between the items".into())
        } else {
            (vocabulary.shorthand.expand)(word, &Tally::default())
        };
        match expanded {
            Ok(played) => returns = played.calls.last().map(|call| vocabulary.returns(call)),
            Err(advice) => return reader.invalid(item.span, word, "`moves`", advice),
        }
        Some(word.to_owned())
    })?;
    Some((Action::Moves(moves), returns.map_or(Gives::Nothing, Gives::Value)))
}

fn read_expected(
    reader: &mut Reader,
    keys: Keys<'_>,
    returns: Gives<'_>,
    vocabulary: &Vocabulary,
) -> Option<Expected> {
    let answer = match (keys.get("returns"), keys.entry("error")) {
        (Some(_), Some(error)) => {
            let help = "keep one of `returns` and `error`, or list both under `one_of`";
            reader.fail(error.key_span, "a call cannot both return and fail", help)
        }
        (Some(node), None) => match returns {
            Gives::Value(of) => read_value(reader, node, of, "`returns`").map(Wanted::Returns),
            Gives::Nothing => Some(Wanted::Returns(Value::Null)),
            Gives::Unknown => None,
        },
        (None, Some(error)) => error_kinds(reader, &error.value, vocabulary),
        (None, None) => Some(Wanted::Success),
    };
    let prints = keys.get("prints").map_or(Some(None), |node| read_prints(reader, node).map(Some));
    let state =
        keys.get("expect").map_or(Some(Vec::new()), |node| read_state(reader, node, vocabulary));
    Some(Expected { answer: answer?, prints: prints?, state: state? })
}

fn error_kinds(reader: &mut Reader, node: &Node, vocabulary: &Vocabulary) -> Option<Wanted> {
    if matches!(node.kind, Kind::Blank) {
        return Some(Wanted::Success);
    }
    let items = read_items(reader, node, "`error`", "a kind of error, a list of kinds, or `any`")?;
    let known = || vocabulary.errors.iter().map(AsRef::as_ref).chain(["any"]);
    let kinds = reader.each(&items, |reader, item| {
        let kind = &*reader.scalar(item, "an error")?.text;
        reader.among((kind, item.span), "error kind", known()).map(|_| kind.to_owned())
    })?;
    let is_any = kinds.iter().any(|kind| kind == "any");
    Some(if is_any { Wanted::AnyError } else { Wanted::Error(kinds) })
}

fn read_prints(reader: &mut Reader, node: &Node) -> Option<Prints> {
    if !matches!(node.kind, Kind::Map(_)) {
        return reader.text(node, "`prints`").map(|text| Prints::Lines(text.into()));
    }
    let keys = Keys::read(reader, node, "`prints`", PRINTED)?;
    match (keys.get("contains"), keys.get("exactly")) {
        (Some(_), None) => Some(Prints::Contains(keys.text(reader, "contains")?.into())),
        (None, Some(_)) => Some(Prints::Exactly(keys.text(reader, "exactly")?.into())),
        (None, None) => None,
        _ => reader.fail(node.span, "`prints` has both `contains` and `exactly`", "keep one"),
    }
}

fn read_state(
    reader: &mut Reader,
    node: &Node,
    vocabulary: &Vocabulary,
) -> Option<Vec<(Arc<Field>, Value)>> {
    if node.entries().is_empty() {
        return reader.misshapen(node, "`expect`", "state fields under it, indented further");
    }
    reader.each(node.entries(), |reader, entry| {
        let Some(field) = vocabulary.field(&entry.key) else {
            let advice = if STEP.iter().any(|key| key.name == &*entry.key) {
                format!("`{}` belongs to the step: indent it like `expect`", entry.key)
            } else {
                text::suggest(&entry.key, vocabulary.fields.iter().map(|field| &field.name))
            };
            return reader.unknown(entry.key_span, "state field", &entry.key, advice);
        };
        let value = read_value(reader, &entry.value, &field.of, &format!("`{}`", field.name))?;
        Some((Arc::clone(field), value))
    })
}

/// Gives all the remaining words to a last parameter that is a list or a grid, unless it is written
/// in brackets.
fn gather_rest(args: &[Node], operation: &Operation, span: Span) -> Vec<Node> {
    let mut args = args.to_vec();
    let Some(((_, last), fixed)) = operation.parameters.split_last() else { return args };
    let takes_rest = last.item().is_some() || last.is_grid() && args.len() > fixed.len();
    let Some(rest) = args.get(fixed.len()..).filter(|_| takes_rest) else { return args };
    let texts = rest.iter().map(|node| Some(&*node.scalar().filter(|it| !it.quoted)?.text));
    if let Some(texts) = texts.collect::<Option<Vec<_>>>() {
        let text = texts.join(" ").into();
        args.truncate(fixed.len());
        args.push(Node { span, kind: Kind::Scalar(Scalar::plain(text, false)) });
    }
    args
}

/// Where an alternative speaks of something that its step has already settled.
fn clash(step: Keys<'_>, group: Keys<'_>) -> Option<Span> {
    let answer = |keys: Keys<'_>| Some(keys.entry("returns").or(keys.entry("error"))?.key_span);
    let prints = |keys: Keys<'_>| Some(keys.entry("prints")?.key_span);
    let field = || {
        let (common, own) = (step.get("expect")?.entries(), group.get("expect")?.entries());
        // Only an unknown field makes a map longer than this, and it has its own error.
        let mut own = own.iter().take(100);
        own.find(|own| common.iter().take(100).any(|entry| entry.key == own.key))
            .map(|own| own.key_span)
    };
    answer(step).and(answer(group)).or(prints(step).and(prints(group))).or_else(field)
}

fn join(common: &Expected, mut group: Expected) -> Expected {
    if group.answer == Wanted::Success {
        group.answer = common.answer.clone();
    }
    group.prints = group.prints.or_else(|| common.prints.clone());
    group.state.splice(..0, common.state.iter().cloned());
    group
}
