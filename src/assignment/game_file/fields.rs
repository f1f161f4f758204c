//! The `state` of a game file: its fields, and the calls that read them.

use std::sync::Arc;

use serde_json::{Value, json};

use super::types::{self, TYPE, Types};
use super::words;
use crate::model::{Call, Field, Getter, NEW, STATE, Type};
use crate::yaml::{Entry, Keys, Node, Reader, Shape, schema};

pub(super) const FIELDS: Shape = Shape::Other(|| {
    let printed = json!({"type": "object", "required": ["prints"], "maxProperties": 1});
    words::by_name(json!({"anyOf": [schema::of(TYPE), printed]}))
});

pub(super) fn read(
    reader: &mut Reader,
    node: &Node,
    types: &mut Types<'_>,
) -> Option<Vec<Arc<Field>>> {
    let entries = words::entries(reader, node, "`state`", "`board: grid`")?;
    reader.each(entries, |reader, Entry { key, key_span, value }| {
        let name = words::name(reader, key, *key_span, &[]);
        let keys = Keys::unchecked(value, types::KEYS);
        let mut written = ["call", "prints"].into_iter().filter_map(|key| keys.get(key));
        if let Some(cut) = written.find(|node| is_cut_at_a_comma(node)) {
            let help = r#"inside braces, put quotes round it: `"tile(col, row)"`"#;
            return reader.fail(cut.span, "the call ends at its first comma", help);
        }
        let of = match value.entries() {
            [only] if &*only.key == "prints" => Type::Printed,
            _ => types.read_field(reader, value)?.of,
        };
        let getter = getter(reader, keys, &of)?;
        Some(Field { getter, ..Field::new(name?, of, "") }.into())
    })
}

fn is_cut_at_a_comma(node: &Node) -> bool {
    node.scalar().is_some_and(|it| !it.quoted && it.text.contains('(') && !it.text.contains(')'))
}

fn getter(reader: &mut Reader, keys: Keys<'_>, of: &Type) -> Option<Option<Getter>> {
    let (node, is_printed) = match (keys.get("call"), keys.entry("prints")) {
        (Some(_), Some(prints)) => {
            return reader.fail(
                prints.key_span,
                "a field has both `call` and `prints`",
                "keep one",
            );
        }
        (Some(node), None) => (node, false),
        (None, Some(prints)) => (&prints.value, true),
        (None, None) if keys.get("index").is_none() => return Some(None),
        (None, None) => return reader.missing(keys.span, "call", r#""get(index)""#),
    };
    let text = reader.text(node, "the call")?;
    let Some(pattern) = Pattern::read(text) else {
        let advice =
            "write a name, any arguments in brackets, and any members: `tile(col, row).value`";
        return reader.invalid(node.span, text, "a call", advice);
    };
    let mut numbers = |key, example| {
        let node = keys.require(reader, key, example)?;
        words::numbers(reader, node)
    };
    Some(Some(match (pattern.has("row") && pattern.has("col"), pattern.has("index")) {
        (true, false) if of.is_grid() && !is_printed => {
            let (rows, columns) = (numbers("rows", "0..3"), numbers("cols", "0..3"));
            let (rows, columns) = (rows?, columns?);
            let places = rows.iter().flat_map(|&row| columns.iter().map(move |&col| (row, col)));
            let calls = places.map(|(row, col)| pattern.call(&[("row", row), ("col", col)]));
            Getter::Cells { calls: calls.collect(), width: columns.len() }
        }
        (false, true) if of.item().is_some() && !is_printed => {
            let all = numbers("index", "0..5")?.into_iter();
            Getter::Items(all.map(|index| pattern.call(&[("index", index)])).collect())
        }
        _ if let Some(word) = pattern.unknown_word() => {
            let help = "the `call` of a grid may take `row` and `col`, and that of a list `index`; \
                        put quotes round a word that is the argument itself";
            return reader.fail(node.span, format!("`{word}` stands for nothing here"), help);
        }
        _ if is_printed => Getter::Printed(pattern.call(&[])),
        _ => Getter::Result(pattern.call(&[])),
    }))
}

/// A call as a game file writes it, such as `tile(col, row).value()`.
struct Pattern<'a> {
    /// The method and the members that follow it, with dots between them.
    op: String,
    args: Vec<&'a str>,
}

impl<'a> Pattern<'a> {
    fn read(text: &'a str) -> Option<Self> {
        let (name, args, members) = match text.trim().split_once('(') {
            Some((name, rest)) => {
                rest.split_once(')').map(|(args, members)| (name, args, members))?
            }
            None => (text.trim(), "", ""),
        };
        let is_in_order = args.is_empty() || !name.contains('.');
        let op = format!("{}{}", name.trim(), members.replace("()", ""));
        let args = args.split(',').map(str::trim).filter(|arg| !arg.is_empty()).collect();
        let is_call = op.split('.').all(words::is_identifier) && ![NEW, STATE].contains(&&*op);
        (is_call && is_in_order && (members.is_empty() || members.starts_with('.')))
            .then_some(Self { op, args })
    }

    fn has(&self, word: &str) -> bool {
        self.args.contains(&word)
    }

    /// An argument that is neither a constant nor in capitals, as an enum's is.
    fn unknown_word(&self) -> Option<&'a str> {
        let is_variable =
            |arg: &&str| arg.starts_with(char::is_lowercase) && words::guessed(arg).is_string();
        self.args.iter().copied().find(is_variable)
    }

    fn call(&self, numbers: &[(&str, i32)]) -> Call {
        let arg = |arg: &&str| match numbers.iter().find(|(name, _)| name == arg) {
            Some((_, number)) => Value::from(*number),
            None if arg.starts_with(['"', '\'']) => arg.trim_matches(['"', '\'']).into(),
            None => words::guessed(arg),
        };
        Call::new(self.op.clone(), Vec::from_iter(self.args.iter().map(arg)))
    }
}
