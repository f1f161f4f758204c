//! Takes a tree apart, noting every problem and carrying on, so that all are reported at once.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::str::FromStr;
use std::sync::Arc;

use super::{Entry, Kind, Node, Problem, Problems, Scalar, Source, Span};
use crate::model::text;

/// A method that returns `None` has reported why.
pub(crate) struct Reader<'a> {
    pub source: &'a Arc<Source>,
    pub problems: &'a mut Problems,
}

/// The entries of a map whose keys have been checked.
#[derive(Clone, Copy)]
pub(crate) struct Keys<'n> {
    pub span: Span,
    entries: &'n [Entry],
    /// A missing key is then probably the misspelled one, and not worth an error of its own.
    pub has_unknown: bool,
}

impl<'n> Keys<'n> {
    pub fn none(span: Span) -> Self {
        Self { span, entries: &[], has_unknown: false }
    }

    /// For a map whose other keys are checked elsewhere.
    pub fn of(node: &'n Node) -> Self {
        Self { entries: node.entries(), ..Self::none(node.span) }
    }

    pub fn entry(&self, key: &str) -> Option<&'n Entry> {
        self.entries.iter().find(|entry| &*entry.key == key)
    }

    pub fn get(&self, key: &str) -> Option<&'n Node> {
        self.entry(key).map(|entry| &entry.value)
    }
}

impl Reader<'_> {
    pub fn report(&mut self, span: Span, problem: Problem) {
        self.problems.push(problem.at(self.source, span));
    }

    pub fn fail<T>(&mut self, span: Span, title: impl Display, help: impl Display) -> Option<T> {
        self.report(span, Problem::error(title.to_string()).help(help.to_string()));
        None
    }

    pub fn unknown<T>(&mut self, span: Span, what: &str, word: &str, advice: String) -> Option<T> {
        let advice = if word.contains('\u{a0}') {
            "it holds a no-break space, as text from a web page does: retype its spaces".into()
        } else {
            advice
        };
        self.fail(span, format!("unknown {what} `{}`", text::clip(word)), advice)
    }

    /// For a node of the wrong shape. `what` names its role, and `wanted` what to write.
    pub fn misshapen<T>(&mut self, node: &Node, what: &str, wanted: impl Display) -> Option<T> {
        let found = match &node.kind {
            Kind::Empty | Kind::Blank => "is empty",
            Kind::Scalar(_) => "cannot be a single value",
            Kind::List(items) if items.is_empty() => "is an empty list",
            Kind::List(_) => "cannot be a list",
            Kind::Map(entries) if entries.is_empty() => "is an empty map",
            Kind::Map(_) => "cannot be a map",
        };
        self.fail(node.span, format!("{what} {found}"), format!("write {wanted}"))
    }

    pub fn keys<'n>(&mut self, node: &'n Node, what: &str, known: &[&str]) -> Option<Keys<'n>> {
        let entries = node.entries();
        if entries.is_empty() {
            let keys = text::either(known.iter().map(|key| format!("`{key}: `")));
            return self.misshapen(node, what, format!("keys such as {keys}"));
        }
        let mut has_unknown = false;
        for Entry { key, key_span, .. } in entries {
            if !known.contains(&&**key) {
                has_unknown = true;
                self.unknown::<()>(*key_span, "key", key, text::suggest(key, known));
            }
        }
        Some(Keys { span: node.span, entries, has_unknown })
    }

    pub fn required<'n>(&mut self, keys: Keys<'n>, key: &str, example: &str) -> Option<&'n Node> {
        match keys.get(key) {
            None if !keys.has_unknown => self.fail(
                keys.span,
                format!("`{key}` is missing"),
                format!("add `{key}: {example}`"),
            ),
            found => found,
        }
    }

    /// The keys of an optional map under `key`; none if it is absent or wrong.
    pub fn section<'n>(&mut self, parent: Keys<'n>, key: &str, known: &[&str]) -> Keys<'n> {
        let keys = parent.get(key).and_then(|node| self.keys(node, &format!("`{key}`"), known));
        keys.unwrap_or(Keys::none(parent.span))
    }

    /// The one of these keys that `what` must have.
    pub fn one_of<'n, 'k>(
        &mut self,
        keys: Keys<'n>,
        what: &str,
        among: &[&'k str],
    ) -> Option<(&'k str, &'n Node)> {
        let mut present = among.iter().filter_map(|key| Some((*key, keys.entry(key)?)));
        let choices = || text::either(among.iter().map(|key| format!("`{key}`")));
        match (present.next(), present.next()) {
            (Some((key, entry)), None) => Some((key, &entry.value)),
            (Some((first, _)), Some((second, entry))) => self.fail(
                entry.key_span,
                format!("{what} cannot have both `{first}` and `{second}`"),
                "keep one",
            ),
            _ if keys.has_unknown => None,
            _ => self.fail(keys.span, format!("{what} needs {}", choices()), "add one of them"),
        }
    }

    /// `None` if the key is absent, too.
    pub fn optional<T: FromStr<Err: Display>>(&mut self, keys: Keys<'_>, key: &str) -> Option<T> {
        self.parse(keys.get(key)?, &format!("`{key}`"))
    }

    /// False if the key is absent.
    pub fn switch(&mut self, keys: Keys<'_>, key: &str) -> bool {
        let what = format!("value of `{key}`:");
        keys.get(key)
            .and_then(|node| self.choice(node, &what, &[("true", true), ("false", false)]))
            .unwrap_or(false)
    }

    pub fn choice<T: Copy>(&mut self, node: &Node, what: &str, among: &[(&str, T)]) -> Option<T> {
        let word = &*self.scalar(node, what)?.text;
        let found = among.iter().find(|(name, _)| *name == word).map(|(_, meaning)| *meaning);
        found.or_else(|| {
            self.unknown(
                node.span,
                what,
                word,
                text::suggest(word, among.iter().map(|(name, _)| name)),
            )
        })
    }

    pub fn whole(&mut self, node: &Node, what: &str, range: RangeInclusive<u32>) -> Option<u32> {
        let word = &self.scalar(node, what)?.text;
        word.parse().ok().filter(|number| range.contains(number)).or_else(|| {
            let advice = format!("write a whole number from {} to {}", range.start(), range.end());
            self.invalid(node.span, word, what, advice)
        })
    }

    /// A list of at least one item.
    pub fn list<'n>(&mut self, node: &'n Node, what: &str) -> Option<&'n [Node]> {
        match &node.kind {
            Kind::List(items) if !items.is_empty() => Some(items),
            _ => self.misshapen(node, what, "a list, each item starting with `- `"),
        }
    }

    pub fn scalar<'n>(&mut self, node: &'n Node, what: &str) -> Option<&'n Scalar> {
        match &node.kind {
            Kind::Scalar(scalar) => Some(scalar),
            _ => self.misshapen(
                node,
                what,
                "one value, in quotes if it starts with `#` or holds `: `",
            ),
        }
    }

    /// Free text, exactly as typed.
    pub fn text<'n>(&mut self, node: &'n Node, what: &str) -> Option<&'n str> {
        let scalar = self.scalar(node, what)?;
        if scalar.cut {
            let title = format!("{what} ends at ` #`, which starts a comment");
            let help = "put quotes round the text, with or without the rest of the line";
            self.report(node.span, Problem::warning(title).help(help));
        }
        Some(&scalar.text)
    }

    /// One text or a list of them, each with its place.
    pub fn texts<'n>(&mut self, node: &'n Node, what: &str) -> Option<Vec<(&'n str, Span)>> {
        let items = match &node.kind {
            Kind::List(items) => items,
            _ => std::slice::from_ref(node),
        };
        self.each(items, |reader, item| Some((reader.text(item, what)?, item.span)))
    }

    pub fn parse<T: FromStr<Err: Display>>(&mut self, node: &Node, what: &str) -> Option<T> {
        let word = &self.scalar(node, what)?.text;
        word.parse().map_or_else(|advice| self.invalid(node.span, word, what, advice), Some)
    }

    pub fn invalid<T>(
        &mut self,
        span: Span,
        word: &str,
        what: &str,
        advice: impl Display,
    ) -> Option<T> {
        let title = if word.trim().contains('\n') {
            format!("this does not fit {what}")
        } else {
            format!("`{}` does not fit {what}", text::clip(word))
        };
        self.fail(span, title, advice)
    }

    /// Reads every item, even after one has failed.
    pub fn each<I, T>(
        &mut self,
        items: impl IntoIterator<Item = I>,
        mut read: impl FnMut(&mut Self, I) -> Option<T>,
    ) -> Option<Vec<T>> {
        let items = items.into_iter();
        let mut all = Vec::with_capacity(items.size_hint().0);
        let mut whole = true;
        for item in items {
            match read(self, item) {
                Some(item) => all.push(item),
                None => whole = false,
            }
        }
        whole.then_some(all)
    }

    /// The words of a scalar, each with its own place when the scalar is written on one line.
    pub fn words(scalar: &Scalar, span: Span) -> impl Iterator<Item = (&str, Span)> {
        let mut column = span.column;
        scalar.text.split(char::is_whitespace).filter_map(move |word| {
            let end_column = column + word.chars().count() as u32;
            let own = Span { column, end_column, ..span };
            column = end_column + 1;
            let exact = !scalar.quoted && span.line == span.end_line;
            (!word.is_empty()).then_some((word, if exact { own } else { span }))
        })
    }
}
