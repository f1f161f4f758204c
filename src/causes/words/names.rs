//! What a student's code calls the game's operations, fields, errors and values.

use std::collections::HashMap;

use serde_json::Value;

use crate::causes::program::{Program, squashed};
use crate::languages::Grammar;
use crate::model::{Call, Name, Refusal, Type, Vocabulary, text};

pub(in crate::causes) struct Names<'a> {
    pub game: &'a Vocabulary,
    pub grammar: &'a Grammar,
    /// The class that `new` constructs. It is empty for a module of functions.
    pub class: &'a str,
    /// Whether the game is told in sentences, since an adapter makes and arranges its objects.
    is_adapted: bool,
    functions: HashMap<String, &'a str>,
    all: HashMap<String, &'a str>,
}

impl<'a> Names<'a> {
    pub fn new(
        game: &'a Vocabulary,
        program: &Program<'a>,
        grammar: &'a Grammar,
        class: &'a str,
    ) -> Self {
        let class = class.rsplit('.').next().unwrap_or(class);
        let is_adapted = game.operations.iter().any(|operation| operation.sentence.is_some());
        Self {
            game,
            grammar,
            class,
            is_adapted,
            functions: program.functions(),
            all: program.names(),
        }
    }

    /// The class of exception for an error kind.
    pub fn exception(&self, kind: &str) -> String {
        let spellings = ["error", "exception", ""].map(|end| squashed(kind) + end);
        let mut own = spellings.iter().filter_map(|name| self.all.get(name));
        let own = own.find(|name| name.starts_with(char::is_uppercase));
        own.map_or_else(|| (self.grammar.wording.exception)(kind), |name| (*name).into())
    }

    pub(super) fn class_of(&self, thrown: &Refusal) -> String {
        let class = thrown.class.as_deref().and_then(|class| class.rsplit(['.', '$']).next());
        class.map_or_else(|| self.exception(&thrown.kind), |class| text::clip(class).into())
    }

    /// The student's function for a call, if it has one.
    pub(super) fn function(&self, call: &Call) -> Option<&str> {
        match self.game.operation(&call.op).and_then(|it| it.tries.or(it.method.as_deref())) {
            None if call.is_new() => {
                Some(self.class).filter(|it| !it.is_empty() && !self.is_adapted)
            }
            method => self
                .functions
                .get(&squashed(method.unwrap_or(&call.op).split('.').next()?))
                .copied(),
        }
    }

    /// The student's function by which a state field is read, if one is.
    pub(super) fn getter(&self, field: &str) -> Option<&str> {
        self.function(self.game.field(field)?.getter.as_ref()?.calls().first()?)
    }

    /// Whether a call is told as code, and not as a sentence.
    pub(super) fn is_code(&self, call: &Call) -> bool {
        self.game.operation(&call.op).is_none_or(|operation| {
            operation.sentence.is_none()
                && (self.function(call).is_some() || operation.about.is_empty())
        })
    }

    /// A call as code, or else as a sentence. It is empty for a `new` that runs nothing.
    pub(super) fn call(&self, call: &Call) -> String {
        let Some(operation) = self.game.operation_of(call) else { return call.to_string() };
        let args = operation.parameters.iter().zip(&call.args);
        let args = Vec::from_iter(args.map(|((name, of), arg)| (name, self.argument(of, arg))));
        let all = Vec::from_iter(args.iter().map(|(_, arg)| &**arg)).join(", ");
        let fill =
            |text: String, (name, arg): &(&Name, String)| text.replace(&format!("{{{name}}}"), arg);
        let made = match (operation.sentence, self.function(call)) {
            (Some(sentence), _) => args.iter().fold(sentence.into(), fill),
            (_, Some(class)) if class == self.class => {
                format!("{}{class}({all})", self.grammar.wording.new)
            }
            (_, Some(function)) => format!("{function}({all})"),
            _ if call.is_new() => String::new(),
            // The student has not written it, or else an instructor's adapter has it.
            _ if operation.about.is_empty() => format!("{}({all})", call.op),
            _ => format!(
                "{} ({})",
                format!("{} {all}", call.op.replace('_', " ")).trim(),
                operation.about
            ),
        };
        match &call.input[..] {
            [] => made,
            lines => format!("{made}, typing {}", text::clip(&lines.join(", "))),
        }
    }

    fn argument(&self, of: &Type, value: &Value) -> String {
        match value {
            Value::String(word) if self.is_adapted => word.replace('_', " "),
            Value::String(_) if matches!(of.core(), Type::Text) => value.to_string(),
            Value::Array(items) if self.is_adapted && items.is_empty() => "(none)".into(),
            _ => self.spelled(&text::clip(&of.spell(value))),
        }
    }

    /// Values in scenario notation, with the language's own words for null and the truths.
    pub(super) fn spelled(&self, words: &str) -> String {
        let [yes, no] = self.grammar.truths;
        let respell = |part: &str| {
            let word = part.trim_end_matches(|c: char| !c.is_alphanumeric());
            let own = [("null", self.grammar.wording.null), ("true", yes), ("false", no)];
            let own = own.iter().find(|(json, _)| *json == word);
            own.map_or(part.into(), |(_, own)| part.replace(word, own))
        };
        words.split_inclusive(|c: char| !c.is_alphanumeric()).map(respell).collect()
    }

    /// A state field by the student's name for it, or else in words, which it may explain.
    pub(super) fn field(&self, name: &str, explains: bool) -> String {
        let about = self.game.field(name).map_or("", |field| &field.about);
        let own = self.all.get(&squashed(name)).filter(|it| !it.starts_with(char::is_uppercase));
        match own.filter(|_| !self.is_adapted) {
            Some(own) => (*own).into(),
            None if explains && !about.is_empty() => {
                format!("the {} ({about})", name.replace('_', " "))
            }
            None => format!("the {}", name.replace('_', " ")),
        }
    }
}
