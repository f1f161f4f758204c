//! The `structure` check: the types that a Java submission must declare.

use std::path::{Path, PathBuf};

use crate::languages::java::signature::{Header, Rule};
use crate::model::text;
use crate::yaml::{Keys, Kind, Node, Reader};

/// The one key of a structure file.
pub(crate) const MARK: &str = "types";

#[derive(Debug, Default)]
pub(crate) struct Structure {
    /// Where the types are described, if not in the assignment itself.
    pub file: Option<PathBuf>,
    pub types: Vec<Declared>,
    /// Each with its line.
    pub packages: Vec<(String, usize)>,
    /// With any of these, the types are only what a submission is compared with.
    pub forbid: Vec<Change>,
}

#[derive(Debug)]
pub(crate) struct Declared {
    pub header: Header,
    pub line: usize,
    /// Each with its line.
    pub rules: Vec<(Rule, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Change {
    AddedClasses,
    AddedFields,
    /// Constructors too. Private ones are always allowed.
    AddedMethods,
    Visibility,
}

impl Change {
    pub const NAMES: [(&str, Self); 4] = [
        ("added_classes", Self::AddedClasses),
        ("added_fields", Self::AddedFields),
        ("added_methods", Self::AddedMethods),
        ("changed_visibility", Self::Visibility),
    ];
}

impl Reader<'_> {
    pub(super) fn structure(
        &mut self,
        check: Keys<'_>,
        node: &Node,
        folder: &Path,
    ) -> Option<Structure> {
        if !matches!(node.kind, Kind::Map(_)) {
            return self.structure_file(check, "structure", folder);
        }
        let keys = self.keys(node, "`structure`", &[MARK, "packages", "forbid"])?;
        let packages = keys.get("packages").and_then(|node| self.texts(node, "`packages`"));
        let packages = packages.unwrap_or_default().into_iter();
        let packages: Vec<_> =
            packages.map(|(name, span)| (name.to_owned(), span.line as usize)).collect();
        let forbid = keys.get("forbid").and_then(|node| self.texts(node, "`forbid`"));
        let forbid = self.each(forbid.unwrap_or_default(), |reader, (word, span)| {
            let found = Change::NAMES.iter().find(|(name, _)| *name == word);
            found.map(|(_, change)| *change).or_else(|| {
                let advice = text::suggest(word, Change::NAMES.map(|(name, _)| name));
                reader.unknown(span, "change", word, advice)
            })
        })?;
        let described = match keys.get(MARK) {
            None if !packages.is_empty() && forbid.is_empty() => Structure::default(),
            None => return self.required(keys, MARK, "structure.yaml").and(None),
            Some(Node { kind: Kind::Scalar(_), .. }) => self.structure_file(keys, MARK, folder)?,
            Some(types) => Structure { types: self.types(types)?, ..Structure::default() },
        };
        if !packages.is_empty() && !forbid.is_empty() {
            let title = "a `structure` check cannot have both `packages` and `forbid`";
            return self.fail(node.span, title, "make two checks of it");
        }
        Some(Structure { packages, forbid, ..described })
    }

    fn structure_file(&mut self, keys: Keys<'_>, key: &str, folder: &Path) -> Option<Structure> {
        let file = self.path(keys, key, folder)?;
        let types = self.in_file(&file, |reader, root| {
            let keys = reader.keys(root, "the file", &[MARK])?;
            reader.types(keys.get(MARK)?)
        })?;
        Some(Structure { file: Some(file), types, ..Structure::default() })
    }

    fn types(&mut self, node: &Node) -> Option<Vec<Declared>> {
        if node.entries().is_empty() {
            return self.misshapen(node, "`types`", "lines like `public class game.Board:`");
        }
        let mut names = Vec::new();
        self.each(node.entries(), |reader, entry| {
            let header: Header = entry.key.parse().map_or_else(
                |advice| reader.invalid(entry.key_span, &entry.key, "a type", advice),
                Some,
            )?;
            if names.contains(&header.name) {
                let title = format!("`{}` is described twice", header.name);
                return reader.fail(entry.key_span, title, "join the two");
            }
            names.push(header.name.clone());
            let lines = match entry.value.kind {
                Kind::Empty => Vec::new(),
                _ => reader.texts(&entry.value, "a member")?,
            };
            let rules = reader.each(lines, |reader, (line, span)| {
                Rule::parse(line, &header).map_or_else(
                    |advice| reader.invalid(span, line, "a member", advice),
                    |rule| Some((rule, span.line as usize)),
                )
            })?;
            Some(Declared { header, line: entry.key_span.line as usize, rules })
        })
    }
}
