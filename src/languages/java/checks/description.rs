//! What a `structure` check says: the types that a submission must declare.

use std::path::PathBuf;

use serde_json::json;

use crate::languages::java::signature::{Header, Rule};
use crate::yaml::{Key, Keys, Kind, Node, Reader, Shape, schema};

#[rustfmt::skip]
pub(super) const KEYS: &[Key] = &[
    Key::new("types", Shape::Other(types_schema), "Each type's first line with its members, or the file that describes them."),
    Key::new("packages", Shape::TEXTS, "Packages that must exist."),
    Key::new("forbid", Shape::Several(&CHANGE), "Only these differences from the types are faults."),
];
const CHANGE: Shape = Shape::Other(|| schema::choice(&CHANGES));
/// `types` as a path, in a check. A structure file has the same one key.
const TYPES: &[Key] = &[Key::new("types", Shape::PATH, "")];

fn types_schema() -> serde_json::Value {
    json!({"anyOf": [schema::of(Shape::PATH), {"type": "object"}]})
}

#[derive(Debug, Default)]
pub(crate) struct Structure {
    /// Where the types are described, if not in the assignment itself.
    pub file: Option<PathBuf>,
    pub types: Vec<Declared>,
    /// The packages that must exist, each with its line.
    pub packages: Vec<(String, usize)>,
    /// The changes that are faults. With any, the types serve only to compare a submission with.
    pub forbid: Vec<Change>,
}

#[derive(Debug)]
pub(crate) struct Declared {
    pub header: Header,
    pub line: usize,
    /// What it must and must not have, each with its line.
    pub rules: Vec<(Rule, usize)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Change {
    AddedClasses,
    AddedFields,
    /// Methods and constructors. Private ones are always allowed.
    AddedMethods,
    Visibility,
}

const CHANGES: [(&str, Change); 4] = [
    ("added_classes", Change::AddedClasses),
    ("added_fields", Change::AddedFields),
    ("added_methods", Change::AddedMethods),
    ("changed_visibility", Change::Visibility),
];

pub(super) fn read(reader: &mut Reader, row: Keys<'_>) -> Option<Structure> {
    if !row.has_map("structure") {
        return read_file(reader, row, "structure");
    }
    let keys = row.map(reader, "structure")?;
    let packages = keys.texts(reader, "packages").into_iter();
    let packages: Vec<_> =
        packages.map(|(name, span)| (name.to_owned(), span.line as usize)).collect();
    let forbid = keys.texts(reader, "forbid");
    let forbid = reader.each(forbid, |reader, word| {
        let at = reader.among(word, "change", CHANGES.iter().map(|(name, _)| *name))?;
        Some(CHANGES[at].1)
    })?;
    let described = match keys.get("types") {
        None if !packages.is_empty() && forbid.is_empty() => Structure::default(),
        None => return keys.require(reader, "types", "structure.yaml").and(None),
        Some(Node { kind: Kind::Scalar(_), .. }) => {
            read_file(reader, Keys::unchecked(row.get("structure")?, TYPES), "types")?
        }
        Some(types) => Structure { types: read_types(reader, types)?, ..Structure::default() },
    };
    if !packages.is_empty() && !forbid.is_empty() {
        let title = "a `structure` check cannot have both `packages` and `forbid`";
        return reader.fail(keys.span, title, "make two checks of it");
    }
    Some(Structure { packages, forbid, ..described })
}

fn read_file(reader: &mut Reader, keys: Keys<'_>, key: &str) -> Option<Structure> {
    let file = keys.path(reader, key)?;
    let types = Reader::read_file(&file, reader.problems, |reader, root| {
        let keys = Keys::read(reader, root, "the file", TYPES)?;
        read_types(reader, keys.get("types")?)
    })?;
    Some(Structure { file: Some(file), types, ..Structure::default() })
}

fn read_types(reader: &mut Reader, node: &Node) -> Option<Vec<Declared>> {
    if node.entries().is_empty() {
        return reader.misshapen(node, "`types`", "lines like `public class game.Board:`");
    }
    let mut names = Vec::new();
    reader.each(node.entries(), |reader, entry| {
        let refuse = |advice| reader.invalid(entry.key_span, &entry.key, "a type", advice);
        let header: Header = entry.key.parse().map_or_else(refuse, Some)?;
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
            let refuse = |advice| reader.invalid(span, line, "a member", advice);
            Some((Rule::parse(line, &header).map_or_else(refuse, Some)?, span.line as usize))
        })?;
        Some(Declared { header, line: entry.key_span.line as usize, rules })
    })
}
