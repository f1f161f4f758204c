//! Reads a map by its table of keys.

use std::fmt::Display;
use std::path::PathBuf;
use std::str::FromStr;

use super::table::Need;
use super::{Entry, Key, Kind, Node, Reader, Shape, Span};
use crate::model::text;

/// A map whose keys have been checked against its table.
///
/// A method that reads a key gives `None`, false or nothing both if the key is absent and if its
/// value is wrong. A wrong value, and the absence of a required key, have then been reported.
#[derive(Clone, Copy)]
pub(crate) struct Keys<'n> {
    pub span: Span,
    entries: &'n [Entry],
    table: &'n [Key],
    /// Whether it has a key that the table lacks. A missing key is then probably the misspelt one.
    pub has_unknown: bool,
}

impl<'n> Keys<'n> {
    /// Reports the keys that are unknown or missing. `what` names the map in errors.
    pub fn read(reader: &mut Reader, node: &'n Node, what: &str, table: &'n [Key]) -> Option<Self> {
        let has_unknown = !reader.known_keys(node, what, table.iter().map(|key| key.name))?;
        let keys = Self { has_unknown, ..Self::unchecked(node, table) };
        keys.require_all(reader);
        Some(keys)
    }

    /// A map that may have other keys too, or none.
    pub fn unchecked(node: &'n Node, table: &'n [Key]) -> Self {
        Self { span: node.span, entries: node.entries(), table, has_unknown: false }
    }

    /// Reports each required key that is missing.
    pub fn require_all(self, reader: &mut Reader) {
        for key in self.table {
            if let Need::Required(example) = key.need {
                self.require(reader, key.name, example);
            }
        }
    }

    /// The value of a key that this very map must have, whatever the table says.
    pub fn require(self, reader: &mut Reader, key: &str, example: &str) -> Option<&'n Node> {
        match self.find(key) {
            None if !self.has_unknown => reader.missing(self.span, key, example),
            found => found.map(|entry| &entry.value),
        }
    }

    fn find(self, key: &str) -> Option<&'n Entry> {
        self.entries.iter().find(|entry| &*entry.key == key)
    }

    fn declared(self, key: &str) -> Option<&'n Key> {
        self.table.iter().find(|known| known.name == key)
    }

    pub fn entry(self, key: &str) -> Option<&'n Entry> {
        debug_assert!(self.declared(key).is_some(), "`{key}` is not in the table");
        self.find(key)
    }

    pub fn get(self, key: &str) -> Option<&'n Node> {
        self.entry(key).map(|entry| &entry.value)
    }

    /// Whether a key with two forms is written as a map.
    pub fn has_map(self, key: &str) -> bool {
        self.get(key).is_some_and(|node| matches!(node.kind, Kind::Map(_)))
    }

    /// The one key of a group that `what` must have.
    pub fn one_of(self, reader: &mut Reader, what: &str, group: &str) -> Option<&'n Entry> {
        let among =
            self.table.iter().filter(|key| matches!(key.need, Need::OneOf(own) if own == group));
        let mut present = among.clone().filter_map(|key| self.find(key.name));
        match (present.next(), present.next()) {
            (Some(entry), None) => Some(entry),
            (Some(first), Some(second)) => {
                let title = format!("{what} cannot have both `{}` and `{}`", first.key, second.key);
                reader.fail(second.key_span, title, "keep one")
            }
            _ if self.has_unknown => None,
            _ => {
                let choices = text::either(among.map(|key| format!("`{}`", key.name)));
                reader.fail(self.span, format!("{what} needs {choices}"), "add one of them")
            }
        }
    }

    /// The map under a key, checked against that key's own table.
    pub fn map(self, reader: &mut Reader, key: &str) -> Option<Self> {
        Self::read(reader, self.get(key)?, &format!("`{key}`"), self.declared(key)?.shape.table())
    }

    /// The keys of a map that may be missing or wrong, in which case there are none.
    pub fn section(self, reader: &mut Reader, key: &str) -> Self {
        let table = self.declared(key).map_or(&[][..], |key| key.shape.table());
        self.map(reader, key).unwrap_or(Self { entries: &[], table, ..self })
    }

    pub fn list(self, reader: &mut Reader, key: &str) -> Option<&'n [Node]> {
        reader.list(self.get(key)?, &format!("`{key}`"))
    }

    pub fn text(self, reader: &mut Reader, key: &str) -> Option<&'n str> {
        reader.text(self.get(key)?, &format!("`{key}`"))
    }

    /// One text or a list of them, each with its place.
    pub fn texts(self, reader: &mut Reader, key: &str) -> Vec<(&'n str, Span)> {
        self.get(key).and_then(|node| reader.texts(node, &format!("`{key}`"))).unwrap_or_default()
    }

    /// A line for `sh`.
    pub fn command(self, reader: &mut Reader, key: &str) -> Option<String> {
        let (line, span) = (self.text(reader, key)?.trim(), self.get(key)?.span);
        if line.is_empty() {
            return reader.fail(span, format!("`{key}` is empty"), "write a shell command");
        }
        Some(line.into())
    }

    pub fn parse<T: FromStr<Err: Display>>(self, reader: &mut Reader, key: &str) -> Option<T> {
        reader.parse(self.get(key)?, &format!("`{key}`"))
    }

    /// Reads a value with `parse`, whose error says what to write instead.
    pub fn parse_with<T, E: Display>(
        self,
        reader: &mut Reader,
        key: &str,
        parse: impl Fn(&str) -> Result<T, E>,
    ) -> Option<T> {
        let (node, what) = (self.get(key)?, format!("`{key}`"));
        let word = &reader.scalar(node, &what)?.text;
        parse(word).map_or_else(|advice| reader.invalid(node.span, word, &what, advice), Some)
    }

    pub fn switch(self, reader: &mut Reader, key: &str) -> bool {
        let Some(node) = self.get(key) else { return false };
        // Python spells them `True` and `False`.
        if let Some(word) = node.scalar()
            && let Ok(is_on) = word.text.to_lowercase().parse()
        {
            return is_on;
        }
        let what = format!("value of `{key}`:");
        reader.choice(node, &what, &[("true", true), ("false", false)]) == Some(true)
    }

    /// A whole number within the bounds that the table gives.
    pub fn whole(self, reader: &mut Reader, key: &str) -> Option<u32> {
        let Shape::Whole(min, max) = self.declared(key)?.shape else {
            return self.parse(reader, key);
        };
        self.parse_with(reader, key, |word| {
            let number = word.parse().ok().filter(|number| (min..=max).contains(number));
            number.ok_or_else(|| format!("write a whole number from {min} to {max}"))
        })
    }

    /// One path or a list of them. The reader records each, with the role that the table gives.
    pub fn paths(self, reader: &mut Reader, key: &str) -> Vec<PathBuf> {
        let Some(Shape::Path(role)) = self.declared(key).map(|key| key.shape.single()) else {
            debug_assert!(false, "`{key}` is no path in the table");
            return Vec::new();
        };
        let names = self.texts(reader, key).into_iter();
        names.filter_map(|(name, span)| reader.path(key, role, name, span)).collect()
    }

    pub fn path(self, reader: &mut Reader, key: &str) -> Option<PathBuf> {
        reader.scalar(self.get(key)?, &format!("`{key}`"))?;
        self.paths(reader, key).pop()
    }
}
