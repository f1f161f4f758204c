//! Reads a game file.

use std::path::Path;
use std::time::Duration;

use serde_json::Value;

use super::{MARK, Reference};
use crate::model::{
    Field, NEW, Name, Operation, Refusal, STATE, TimeLimit, Type, Vocabulary, text,
};
use crate::oracle::{Domain, Rule};
use crate::yaml::{Entry, Keys, Kind, Node, Reader, Span};

pub(super) const KEYS: [&str; 6] = ["name", "about", "reference", MARK, "move", "state"];
pub(super) const OPERATION_KEYS: [&str; 6] =
    ["about", "args", "returns", "errors", "any_error", "default"];
pub(super) const REFERENCE_KEYS: [&str; 3] = ["java", "program", "timeout"];
/// Longer than a student's, since a reference that is late stops all marking.
const TIMEOUT: TimeLimit = TimeLimit(Duration::from_secs(10));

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

impl Reader<'_> {
    pub(super) fn game_file(&mut self, root: &Node, folder: &Path) -> Option<Declared> {
        if root.entries().iter().any(|entry| matches!(&*entry.key, "scenarios" | "checks")) {
            return self.fail(
                root.span,
                "this is not a game file",
                "name the one with `operations`",
            );
        }
        let keys = self.keys(root, "the file", &KEYS)?;
        let name = self.required(keys, "name", "TEXT").and_then(|node| self.game_name(node));
        let about = keys.get("about").and_then(|node| self.text(node, "`about`"));
        let reference = keys.get("reference").map(|node| self.reference(node, folder));
        let fields = self.required(keys, "state", "{board: grid}").and_then(|node| {
            let entries = self.named(node, "`state`", "`board: grid`")?;
            self.each(entries, |reader, entry| {
                let name = reader.snake_name(&entry.key, entry.key_span, &[]);
                let (of, _) = reader.declared_type(&entry.value, true)?;
                Some(Field::new(name?, of, "").into())
            })
        });
        let example = "{place: {args: {cell: 1..9}}}";
        let entries = self.required(keys, MARK, example)?;
        let entries = self.named(entries, "`operations`", "`place: {args: {cell: 1..9}}`")?;
        let played = keys.get("move").and_then(|node| self.played(node, entries));
        let mut default_new = Vec::new();
        let read = self.each(entries, |reader, entry| {
            let (operation, rule, default) = reader.operation(entry, played)?;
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
            shorthand: crate::oracle::shorthand(&operations, played),
            default_new,
            operations,
            fields: fields?,
            errors,
            invariant: None,
            console: None,
        };
        Some(Declared {
            vocabulary,
            rules,
            reference: reference.map_or(Some(None), |it| it.map(Some))?,
        })
    }

    fn game_name<'n>(&mut self, node: &'n Node) -> Option<&'n str> {
        match self.text(node, "`name`")? {
            name if name.trim().is_empty() => {
                self.fail(node.span, "`name` is empty", "name the game")
            }
            name if crate::games::named(name).is_ok() => self.fail(
                node.span,
                format!("`{name}` is a bundled game"),
                "give yours another name",
            ),
            name => Some(name),
        }
    }

    /// The entries of a map whose keys are the instructor's own names.
    fn named<'n>(&mut self, node: &'n Node, what: &str, example: &str) -> Option<&'n [Entry]> {
        match node.entries() {
            [] => self.misshapen(node, what, format!("keys such as {example}")),
            entries => Some(entries),
        }
    }

    fn snake_name(&mut self, word: &str, span: Span, reserved: &[&str]) -> Option<Name> {
        let name = snake_case(word);
        let advice = match name.starts_with(|c: char| c.is_ascii_alphabetic()) {
            true if reserved.contains(&word) => {
                "referee uses this word itself: choose another".into()
            }
            true if name == word => return Some(word.to_owned().into()),
            true => format!("names are in snake case: write `{name}`"),
            false => "write lower-case letters, digits and `_`, with a letter first".into(),
        };
        self.invalid(span, word, "a name", advice)
    }

    fn played<'n>(&mut self, node: &'n Node, operations: &[Entry]) -> Option<&'n str> {
        let name = &*self.scalar(node, "`move`")?.text;
        let known = || operations.iter().map(|entry| &*entry.key).filter(|name| *name != NEW);
        if known().any(|known| known == name) {
            Some(name)
        } else {
            self.unknown(node.span, "operation", name, text::suggest(name, known()))
        }
    }

    /// With the default arguments, if it is `new`.
    fn operation(
        &mut self,
        entry: &Entry,
        played: Option<&str>,
    ) -> Option<(Operation, Rule, Vec<Value>)> {
        let op = self.snake_name(&entry.key, entry.key_span, &[STATE]);
        let keys = match &entry.value.kind {
            Kind::Empty => Keys::none(entry.key_span),
            Kind::Map(entries) if entries.is_empty() => Keys::none(entry.key_span),
            _ => self.keys(&entry.value, "an operation", &OPERATION_KEYS)?,
        };
        let args = keys.get("args").map_or(Some(Vec::new()), |node| {
            let entries = self.named(node, "`args`", "`row: 0..7`")?;
            self.each(entries, |reader, arg| {
                let name = reader.snake_name(&arg.key, arg.key_span, &[]);
                let (of, domain) = reader.declared_type(&arg.value, false)?;
                Some(((name?, of), domain))
            })
        });
        let returns = keys.get("returns").map_or(Some(Type::Nothing), |node| match &*entry.key {
            NEW => self.fail(node.span, "`new` returns nothing", "remove `returns`"),
            _ => self.declared_type(node, false).map(|(of, _)| of),
        });
        let errors = keys.get("errors").map_or(Some(Vec::new()), |node| {
            let kinds = self.texts(node, "`errors`")?;
            self.each(kinds, |reader, (kind, span)| {
                reader.snake_name(kind, span, &["any", Refusal::STUB])
            })
        });
        let (any_error, about) = (self.switch(keys, "any_error"), keys.get("about"));
        let about = about.and_then(|node| self.text(node, "`about`")).map(String::from);
        let (parameters, domains): (Vec<_>, Vec<Domain>) = args?.into_iter().unzip();
        let (op, errors) = (op?, errors?);
        let default = match (keys.get("default"), &*op) {
            (None, NEW) => domains.iter().map(Domain::first).collect(),
            (None, _) => Vec::new(),
            (Some(node), NEW) => self.default_new(node, &parameters)?,
            (Some(node), _) => self.fail(node.span, "only `new` has a `default`", "remove it")?,
        };
        let bounds = parameters.iter().zip(&domains).filter_map(|((name, _), domain)| {
            Some(format!("{} is {}", name.to_uppercase(), domain.bounds()?))
        });
        let refusals = (!errors.is_empty()).then(|| format!("may give {}", text::either(&errors)));
        let about: Vec<String> = about.into_iter().chain(bounds).chain(refusals).collect();
        let operation = Operation {
            name: op.clone(),
            about: about.join("; ").into(),
            parameters,
            returns: returns?,
        };
        Some((
            operation,
            Rule { is_move: played == Some(&op), op, domains, errors, any_error },
            default,
        ))
    }

    fn default_new(&mut self, node: &Node, parameters: &[(Name, Type)]) -> Option<Vec<Value>> {
        let names: Vec<&str> = parameters.iter().map(|(name, _)| &**name).collect();
        let keys = self.keys(node, "`default`", &names)?;
        self.each(parameters, |reader, (name, of)| {
            let node = reader.required(keys, name, "VALUE")?;
            reader.value(node, of, &format!("`{name}`"))
        })
    }

    /// The keys are those of an assignment's `submission`, and `dir`.
    fn reference(&mut self, node: &Node, folder: &Path) -> Option<Reference> {
        let keys = self.keys(node, "`reference`", &REFERENCE_KEYS)?;
        let timeout = self.optional(keys, "timeout").unwrap_or(TIMEOUT);
        let (kind, inner) = self.one_of(keys, "a reference", &REFERENCE_KEYS[..2])?;
        let example = if kind == "java" { "class: Game" } else { "run: ./game" };
        self.named(inner, &format!("`{kind}`"), &format!("`dir: solution` and `{example}`"))?;
        let own = Keys::of(inner);
        let dir = self.required(own, "dir", "solution").and_then(|_| self.path(own, "dir", folder));
        let rest = inner.entries().iter().filter(|entry| &*entry.key != "dir").cloned();
        let value = Node { span: inner.span, kind: Kind::Map(rest.collect()) };
        if value.entries().is_empty() {
            return self.fail(
                inner.span,
                "nothing says how to start it",
                format!("add `{example}`"),
            );
        }
        let entry = Entry { value, ..keys.entry(kind)?.clone() };
        let work =
            self.work(&Node { span: node.span, kind: Kind::Map([entry].into()) }, folder, None);
        let dir = dir?;
        if dir.canonicalize().is_ok_and(|dir| folder.starts_with(dir)) {
            let help = "give it a folder of its own, which can be kept from students";
            return self.fail(
                own.get("dir")?.span,
                "the reference's folder holds the game file",
                help,
            );
        }
        Some(Reference { dir, work: work?, timeout })
    }
}
