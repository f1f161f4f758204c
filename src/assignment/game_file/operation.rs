//! One operation of a game file.

use serde_json::{Value, json};

use super::types::{TYPE, Types};
use super::words::{self, HELPER, NAME};
use crate::model::{NEW, Name, Operation, Refusal, STATE, Type, text};
use crate::oracle::{Domain, Rule};
use crate::spec::read_value;
use crate::yaml::{Entry, Key, Keys, Kind, Node, Reader, Shape, schema};

#[rustfmt::skip]
pub(super) const KEYS: &[Key] = &[
    Key::new("about", Shape::Text, "What it does."),
    Key::new("method", Shape::Text, "The student's name for it, if that is not its own."),
    Key::new("args", Shape::Other(|| words::by_name(schema::of(TYPE))), "Its arguments, in order."),
    Key::new("returns", TYPE, ""),
    Key::new("errors", ERRORS, "The kinds of error that it may give, or `any`."),
    Key::new("any_error", Shape::Switch, "Where it is refused, any of its errors is fair."),
    Key::new("any_of", HELPER, "The helper that gives all the fair results."),
    Key::new("only_when", HELPER, "The helper that says whether a call is specified."),
    Key::new("keeps", Shape::Several(&NAME), "The arguments that it must not change."),
    Key::new("prints", Shape::Switch, "Generated games compare what it prints."),
    Key::new("timeout", Shape::Quantity, "Its own time limit."),
    Key::new("default", Shape::Other(|| json!({"type": "object"})), "For `new`: the arguments that open a scenario."),
];

const ERROR: &[Key] =
    &[Key::new("returns", Shape::Other(|| json!({})), "The value by which it refuses.")
        .required("false")];
const ERRORS: Shape = Shape::Other(|| {
    let kinds = words::by_name(json!({"anyOf": [schema::object(ERROR), {"type": "null"}]}));
    schema::several(json!({"anyOf": [schema::of(NAME), kinds]}))
});

pub(super) struct Declared {
    pub operation: Operation,
    pub rule: Rule,
    /// For `new`, the arguments that open a scenario.
    pub default: Vec<Value>,
}

/// What an operation's `errors` say.
#[derive(Default)]
struct Errors {
    kinds: Vec<Name>,
    /// Those of the kinds that are returned as a value.
    returned: Vec<(Name, Value)>,
    has_any: bool,
}

/// Reads an operation. If it `is_generated`, referee must be able to make each argument.
pub(super) fn read(
    reader: &mut Reader,
    entry: &Entry,
    types: &mut Types<'_>,
    is_generated: bool,
) -> Option<Declared> {
    let (op, is_new) =
        (words::name(reader, &entry.key, entry.key_span, &[STATE]), *entry.key == *NEW);
    let keys = match &entry.value.kind {
        Kind::Empty => Keys::unchecked(&entry.value, KEYS),
        Kind::Map(entries) if entries.is_empty() => Keys::unchecked(&entry.value, KEYS),
        _ => Keys::read(reader, &entry.value, "an operation", KEYS)?,
    };
    let args = keys.get("args").map_or(Some(Vec::new()), |node| {
        let entries = words::entries(reader, node, "`args`", "`row: 0..7`")?;
        reader.each(entries, |reader, arg| {
            let name = words::name(reader, &arg.key, arg.key_span, &[]);
            let declared = types.read(reader, &arg.value)?;
            if let Some(help) = declared.domain.why_unknown().filter(|_| is_generated) {
                return reader.fail(
                    arg.value.span,
                    "referee cannot make values of this type",
                    help,
                );
            }
            Some(((name?, declared.of), declared.domain))
        })
    });
    let returns = keys.get("returns").map_or(Some(Type::Nothing), |node| {
        if is_new {
            return reader.fail(node.span, "`new` returns nothing", "remove `returns`");
        }
        types.read(reader, node).map(|declared| declared.of)
    });
    let errors =
        keys.get("errors").map_or(Some(Errors::default()), |it| read_errors(reader, it, is_new));
    let [method, any_of, only_when] = ["method", "any_of", "only_when"]
        .map(|key| keys.get(key).and_then(|it| words::helper(reader, it)));
    if let Some(entry) = keys.entry("any_of").filter(|_| keys.get("returns").is_none()) {
        reader.fail::<()>(
            entry.key_span,
            "`any_of` lists results, and there is none",
            "add `returns`",
        );
    }
    let (any_error, prints) = (keys.switch(reader, "any_error"), keys.switch(reader, "prints"));
    let (timeout, about) = (keys.parse(reader, "timeout"), keys.text(reader, "about"));
    let (parameters, domains): (Vec<_>, Vec<Domain>) = args?.into_iter().unzip();
    let kept = keys.texts(reader, "keeps");
    let names = parameters.iter().map(|(name, _)| &**name);
    let keeps = reader.each(kept, |reader, kept| reader.among(kept, "argument", names.clone()));
    let default = match (keys.get("default"), is_new) {
        (None, true) => domains
            .iter()
            .map(Domain::first)
            .collect::<Option<_>>()
            .or_else(|| reader.missing(keys.span, "default", "{ARGUMENT: VALUE}"))?,
        (None, false) => Vec::new(),
        (Some(node), true) => default_new(reader, node, &parameters)?,
        (Some(node), false) => reader.fail(node.span, "only `new` has a `default`", "remove it")?,
    };
    let (op, errors, returns) = (op?, errors?, returns?);
    let bounds = parameters.iter().zip(&domains).filter_map(|((name, _), domain)| {
        Some(format!("{} is {}", name.to_uppercase(), domain.bounds()?))
    });
    let about =
        Vec::from_iter(about.map(String::from).into_iter().chain(bounds).chain(errors.about()));
    let Errors { kinds, returned, has_any } = errors;
    let returns =
        if returned.is_empty() { returns } else { Type::Refusing(returns.into(), returned) };
    let operation = Operation {
        sentence: None,
        about: about.join("; ").into(),
        parameters,
        returns,
        method,
        keeps: keeps?,
        timeout,
        ..Operation::new(op.clone(), "")
    };
    let rule = Rule {
        op,
        domains,
        errors: kinds,
        any_error,
        takes_any_exception: has_any,
        any_of,
        only_when,
        prints,
    };
    Some(Declared { operation, rule, default })
}

impl Errors {
    fn about(&self) -> Option<String> {
        let kinds =
            self.kinds.iter().map(|kind| match self.returned.iter().find(|it| it.0 == *kind) {
                Some((_, value)) => format!("{kind} (by returning {value})"),
                None => kind.to_string(),
            });
        let all = Vec::from_iter(kinds.chain(self.has_any.then(|| "any error".into())));
        (!all.is_empty()).then(|| format!("may give {}", text::either(all)))
    }
}

/// Reads `any`, kinds, and maps of kinds to the values that stand for them.
fn read_errors(reader: &mut Reader, node: &Node, is_new: bool) -> Option<Errors> {
    let mut named = Vec::new();
    reader.each(node.items(), |reader, item| {
        match item.entries() {
            [] => named.push((reader.text(item, "`errors`")?, item.span, None)),
            entries => {
                named.extend(entries.iter().map(|it| (&*it.key, it.key_span, Some(&it.value))))
            }
        }
        Some(())
    })?;
    let mut errors = Errors::default();
    reader.each(named, |reader, (kind, span, about)| {
        let about = about.filter(|about| !matches!(about.kind, Kind::Empty));
        if kind == "any" && about.is_none() {
            errors.has_any = true;
            return Some(());
        }
        let kind = words::error_kind(reader, kind, span, &["any", Refusal::STUB])?;
        if let Some(about) = about {
            if is_new {
                return reader.fail(about.span, "`new` returns nothing", "name only the kind");
            }
            let value = Keys::read(reader, about, "an error", ERROR)?.get("returns")?;
            errors.returned.push((kind.clone(), words::literal(reader, value)?));
        }
        errors.kinds.push(kind);
        Some(())
    })?;
    Some(errors)
}

fn default_new(reader: &mut Reader, node: &Node, args: &[(Name, Type)]) -> Option<Vec<Value>> {
    let are_known = reader.known_keys(node, "`default`", args.iter().map(|(name, _)| &**name))?;
    reader.each(args, |reader, (name, of)| match node.get(name) {
        Some(value) => read_value(reader, value, of, &format!("`{name}`")),
        None if are_known => reader.missing(node.span, name, "VALUE"),
        None => None,
    })
}
