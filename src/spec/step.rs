//! Reads one step of a scenario.

use std::sync::Arc;

use serde_json::Value;

use super::{Action, Expected, Prints, Step, Wanted};
use crate::model::{Call, Field, NEW, Operation, STATE, Tally, Type, Vocabulary, text};
use crate::yaml::{Keys, Kind, Node, Reader, Scalar, Span};

pub(super) const STEP_KEYS: [&str; 8] =
    ["do", "moves", "input", "returns", "error", "prints", "expect", "one_of"];
pub(super) const OUTCOME_KEYS: [&str; 4] = ["returns", "error", "prints", "expect"];

impl Reader<'_> {
    pub fn step(&mut self, node: &Node, words: &Vocabulary) -> Option<Step> {
        let keys = self.keys(node, "a step", &STEP_KEYS)?;
        let action = self.action(keys, words);
        let returns = action.as_ref().map(|(_, returns)| *returns);
        let common = self.expected(keys, returns, words);
        let groups = keys.get("one_of").map(|groups| self.groups(groups, keys, returns, words));
        let (action, common) = (action?.0, common?);
        let fair = match groups {
            None => vec![common],
            Some(groups) => groups?.into_iter().map(|group| join(&common, group)).collect(),
        };
        let speaks_of_a_reply =
            |one: &Expected| one.answer != Wanted::Success || one.prints.is_some();
        if matches!(action, Action::Look)
            && (fair.iter().any(speaks_of_a_reply) || keys.get("input").is_some())
        {
            let help = "add `do` or `moves`, or join it to the step above by removing its `- `";
            return (!keys.has_unknown)
                .then(|| self.fail(node.span, "this step makes no call", help))?;
        }
        Some(Step { span: node.span, action, fair })
    }

    /// The action, and the type of what it returns unless it is only a look.
    fn action<'v>(
        &mut self,
        keys: Keys<'_>,
        words: &'v Vocabulary,
    ) -> Option<(Action, Option<&'v Type>)> {
        match (keys.get("do"), keys.entry("moves"), keys.entry("input")) {
            (Some(_), Some(moves), _) => self.fail(
                moves.key_span,
                "a step has either `do` or `moves`",
                "start a new step with `- `",
            ),
            (Some(node), None, input) => {
                let input = input.map(|input| self.input(&input.value));
                let mut call = self.call(node, words)?;
                call.input = input.unwrap_or(Some(Vec::new()))?;
                let returns = words.returns(&call);
                Some((Action::Do(call), Some(returns)))
            }
            (None, Some(_), Some(input)) => self.fail(
                input.key_span,
                "`input` goes with `do`, not with `moves`",
                "write the move that reads input as a `do` step",
            ),
            (None, Some(moves), None) => self.moves(&moves.value, words),
            (None, None, _) => Some((Action::Look, None)),
        }
    }

    fn input(&mut self, node: &Node) -> Option<Vec<String>> {
        let texts = self.texts(node, "`input`")?;
        let lines =
            texts.iter().flat_map(|(text, _)| text.strip_suffix('\n').unwrap_or(text).split('\n'));
        Some(lines.map(String::from).collect())
    }

    /// The items of a list, or the words of a scalar as if they were.
    fn items(&mut self, node: &Node, what: &str, wanted: &str) -> Option<Vec<Node>> {
        let word = |(text, span): (&str, Span), cut: bool| {
            let cut = cut && span.end_column == node.span.end_column;
            Node { span, kind: Kind::Scalar(Scalar::plain(text.into(), cut)) }
        };
        let items: Vec<Node> = match &node.kind {
            Kind::List(items) => items.to_vec(),
            Kind::Scalar(scalar) => {
                Self::words(scalar, node.span).map(|found| word(found, scalar.cut)).collect()
            }
            _ => return self.misshapen(node, what, wanted),
        };
        if items.is_empty() {
            return self.fail(node.span, format!("{what} is empty"), format!("write {wanted}"));
        }
        Some(items)
    }

    fn call(&mut self, node: &Node, words: &Vocabulary) -> Option<Call> {
        let items = self.items(node, "`do`", "an operation and its arguments")?;
        let (first, args) = items.split_first()?;
        let name = &*self.scalar(first, "an operation")?.text;
        let Some(operation) = words.operation(name) else {
            let advice = match name {
                STATE => "look at the state with `expect`".into(),
                _ => text::suggest(name, words.operations.iter().map(|operation| &operation.name)),
            };
            return self.unknown(first.span, "operation", name, advice);
        };
        if name == NEW && args.is_empty() {
            return Some(words.opening());
        }
        let args = &gather_rest(args, operation, node.span);
        if args.len() != operation.parameters.len() {
            let wanted = text::count(operation.parameters.len(), "argument");
            let title = format!("`{name}` takes {wanted}, not {}", args.len());
            return self.fail(node.span, title, format!("write `{operation}`"));
        }
        let args =
            self.each(args.iter().zip(&operation.parameters), |reader, (arg, (name, of))| {
                reader.value(arg, of, &format!("the argument {}", name.to_uppercase()))
            })?;
        Some(Call::new(operation.name.clone(), args))
    }

    fn moves<'v>(
        &mut self,
        node: &Node,
        words: &'v Vocabulary,
    ) -> Option<(Action, Option<&'v Type>)> {
        let items = self.items(node, "`moves`", "moves with spaces between them")?;
        let mut returns = None;
        let moves = self.each(&items, |reader, item| {
            let word = &*reader.scalar(item, "a move")?.text;
            let expanded = if word.contains(char::is_whitespace) {
                Err("write one move an item, with commas between the items".into())
            } else {
                (words.shorthand.expand)(word, &Tally::default())
            };
            match expanded {
                Ok(played) => returns = played.calls.last().map(|call| words.returns(call)),
                Err(advice) => return reader.invalid(item.span, word, "`moves`", advice),
            }
            Some(word)
        })?;
        Some((Action::Moves(moves.into_iter().map(String::from).collect()), returns))
    }

    /// `returns` is `None` when the step's action could not be read.
    fn expected(
        &mut self,
        keys: Keys<'_>,
        returns: Option<Option<&Type>>,
        words: &Vocabulary,
    ) -> Option<Expected> {
        let answer = match (keys.get("returns"), keys.entry("error")) {
            (Some(_), Some(error)) => self.fail(
                error.key_span,
                "a call cannot both return and fail",
                "keep one of `returns` and `error`, or list both under `one_of`",
            ),
            (Some(node), None) => match returns {
                Some(Some(of)) => self.value(node, of, "`returns`").map(Wanted::Returns),
                Some(None) => Some(Wanted::Returns(Value::Null)),
                None => None,
            },
            (None, Some(error)) => self.error_kinds(&error.value, words),
            (None, None) => Some(Wanted::Success),
        };
        let prints = keys.get("prints").map_or(Some(None), |node| self.prints(node).map(Some));
        let state = keys.get("expect").map_or(Some(Vec::new()), |node| self.state(node, words));
        Some(Expected { answer: answer?, prints: prints?, state: state? })
    }

    fn error_kinds(&mut self, node: &Node, words: &Vocabulary) -> Option<Wanted> {
        if matches!(node.kind, Kind::Blank) {
            return Some(Wanted::Success);
        }
        let items = self.items(node, "`error`", "a kind of error, a list of kinds, or `any`")?;
        let known = || words.errors.iter().map(AsRef::as_ref).chain(["any"]);
        let kinds =
            self.each(&items, |reader, item| match &*reader.scalar(item, "an error")?.text {
                kind if known().any(|known| known == kind) => Some(kind.to_owned()),
                kind => reader.unknown(item.span, "error kind", kind, text::suggest(kind, known())),
            })?;
        Some(if kinds.iter().any(|kind| kind == "any") {
            Wanted::AnyError
        } else {
            Wanted::Error(kinds)
        })
    }

    fn prints(&mut self, node: &Node) -> Option<Prints> {
        if !matches!(node.kind, Kind::Map(_)) {
            return self.text(node, "`prints`").map(|text| Prints::Lines(text.into()));
        }
        let keys = self.keys(node, "`prints`", &["contains", "exactly"])?;
        match (keys.get("contains"), keys.get("exactly")) {
            (Some(part), None) => {
                self.text(part, "`contains`").map(|text| Prints::Contains(text.into()))
            }
            (None, Some(all)) => {
                self.text(all, "`exactly`").map(|text| Prints::Exactly(text.into()))
            }
            (None, None) => None,
            _ => self.fail(node.span, "`prints` has both `contains` and `exactly`", "keep one"),
        }
    }

    fn state(&mut self, node: &Node, words: &Vocabulary) -> Option<Vec<(Arc<Field>, Value)>> {
        if node.entries().is_empty() {
            return self.misshapen(node, "`expect`", "state fields under it, indented further");
        }
        self.each(node.entries(), |reader, entry| {
            let Some(field) = words.field(&entry.key) else {
                let advice = if STEP_KEYS.contains(&&*entry.key) {
                    format!("`{}` belongs to the step: indent it like `expect`", entry.key)
                } else {
                    text::suggest(&entry.key, words.fields.iter().map(|field| &field.name))
                };
                return reader.unknown(entry.key_span, "state field", &entry.key, advice);
            };
            Some((
                Arc::clone(field),
                reader.value(&entry.value, &field.of, &format!("`{}`", field.name))?,
            ))
        })
    }

    fn groups(
        &mut self,
        node: &Node,
        step: Keys<'_>,
        returns: Option<Option<&Type>>,
        words: &Vocabulary,
    ) -> Option<Vec<Expected>> {
        let groups = self.list(node, "`one_of`")?;
        self.each(groups, |reader, group| {
            let keys = reader.keys(group, "an alternative", &OUTCOME_KEYS)?;
            if let Some(span) = clash(step, keys) {
                let help = "say it either once for the step or in each alternative";
                return reader.fail(span, "the step already has this expectation", help);
            }
            reader.expected(keys, returns, words)
        })
    }
}

/// A last parameter that is a list takes all the remaining words, unless it is written as a list.
fn gather_rest(args: &[Node], operation: &Operation, span: Span) -> Vec<Node> {
    let mut args = args.to_vec();
    let Some(((_, last), fixed)) = operation.parameters.split_last() else { return args };
    let Some(rest) = args.get(fixed.len()..).filter(|_| last.item().is_some()) else { return args };
    let words = rest.iter().map(|node| match &node.kind {
        Kind::Scalar(scalar) if !scalar.quoted => Some(&*scalar.text),
        _ => None,
    });
    if let Some(words) = words.collect::<Option<Vec<_>>>() {
        let text = words.join(" ").into();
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
