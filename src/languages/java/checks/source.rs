//! The `source` check: forbidden library classes, leftover notes, and changed supplied methods.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::str::FromStr;

use globset::GlobSet;

use crate::build::{Builder, Built};
use crate::check::{Check, CheckKind, Context, Examine, Examined, read_globs};
use crate::languages::java::{Class, JavaBuild, JavaFile, Use, simple_name, sources_in};
use crate::model::{Remark, Stop, text};
use crate::yaml::{Key, Keys, Reader, Shape};

#[rustfmt::skip]
const KEYS: &[Key] = &[
    Key::new("forbid", Shape::TEXTS, "Library classes or members, like `java.util.*List` or `System::exit`."),
    Key::new("allow", Shape::TEXTS, "Exceptions to `forbid`."),
    Key::new("leftover", Shape::TEXTS, "Words that no comment may hold."),
    Key::new("unchanged", Shape::TEXTS, "Methods that must stay as in the starter, like `Table.main`."),
    Key::new("starter", Shape::PATHS, "The sources that students were given."),
    Key::new("files", Shape::TEXTS, "Patterns for the sources to check."),
];

pub(super) const KIND: CheckKind =
    CheckKind { key: Key::new("source", Shape::Map(KEYS), ""), rank: 40, read };

/// The classes of `java.lang` and `java.util` that javac calls on for the language's own features:
/// `+` on texts, `for (:)`, boxing, `switch`, `assert`, `try` with resources, enums and records.
#[rustfmt::skip]
const IMPLICIT: [&str; 24] = [
    "StringBuilder", "String", "Iterator", "Iterable", "Objects", "Object", "Class", "Enum", "Record",
    "Throwable", "AssertionError", "MatchException", "IncompatibleClassChangeError", "AutoCloseable",
    "Boolean", "Byte", "Character", "Short", "Integer", "Long", "Float", "Double", "Number",
    "NoSuchFieldError",
];

struct SourceRules {
    forbid: Vec<Api>,
    allow: Vec<Api>,
    leftover: Vec<String>,
    /// Each a class's simple name and one of its methods.
    unchanged: Vec<(String, String)>,
    starter: Vec<PathBuf>,
    files: Option<GlobSet>,
}

/// Library classes, or members of them: `java.util.*List`, `System::arraycopy`.
struct Api {
    class: String,
    member: Option<String>,
}

impl Api {
    /// Whether it names this class, given in full, or this member of it.
    fn covers(&self, class: &str, member: Option<&str>) -> bool {
        let class = if self.class.contains('.') { class } else { simple_name(class) };
        text::fits(&self.class, class)
            && self.member.as_ref().is_none_or(|own| member.is_some_and(|to| text::fits(own, to)))
    }
}

impl FromStr for Api {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (class, member) = text.split_once("::").map_or((text, None), |(a, b)| (a, Some(b)));
        let is_name = |name: &str| {
            !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || "_*".contains(c))
        };
        if !class.split('.').chain(member).all(is_name) || class.starts_with(char::is_numeric) {
            return Err("write a class like `java.util.List`, or a member like `System::exit`");
        }
        if simple_name(class).starts_with(char::is_lowercase) {
            return Err("write a whole package like `java.util.*`, a member like `System::exit`");
        }
        Ok(Self { class: class.into(), member: member.map(String::from) })
    }
}

fn read(reader: &mut Reader, row: Keys<'_>, _: &Context) -> Option<Box<dyn Check>> {
    let keys = row.map(reader, "source")?;
    let forbid = parsed_texts(reader, keys, "forbid", str::parse);
    let allow = parsed_texts(reader, keys, "allow", str::parse);
    let leftover = parsed_texts(reader, keys, "leftover", |word| match word.trim() {
        "" => Err("write a word, like `TODO`"),
        word => Ok(word.to_owned()),
    });
    let unchanged = parsed_texts(reader, keys, "unchanged", |name| {
        let parts = name.rsplit_once('.').ok_or("write a class and a method: `Table.main`");
        parts.map(|(class, method)| (simple_name(class).to_owned(), method.to_owned()))
    });
    let (starter, files) = (keys.paths(reader, "starter"), read_globs(reader, keys, "files"));
    let (forbid, allow, leftover, unchanged) = (forbid?, allow?, leftover?, unchanged?);
    if !unchanged.is_empty() {
        keys.require(reader, "starter", "FOLDER")?;
    } else if forbid.is_empty() && leftover.is_empty() && !keys.has_unknown {
        let help = "add `forbid`, `leftover` or `unchanged`";
        return reader.fail(keys.span, "this check could never fail", help);
    }
    Some(Box::new(SourceRules { forbid, allow, leftover, unchanged, starter, files }))
}

/// Parses each text of a key. There are none if the key is absent.
fn parsed_texts<T>(
    reader: &mut Reader,
    keys: Keys<'_>,
    key: &str,
    parse: impl Fn(&str) -> Result<T, &'static str>,
) -> Option<Vec<T>> {
    let what = format!("`{key}`");
    let texts = keys.get(key).map_or(Some(Vec::new()), |node| reader.texts(node, &what))?;
    reader.each(texts, |reader, (text, span)| {
        parse(text).map_or_else(|advice| reader.invalid(span, text, &what, advice), Some)
    })
}

impl Check for SourceRules {
    fn prepare(&self, _: &Builder) -> Result<Examine<'_>, Stop> {
        let starter = read_starter(self)?;
        Ok(Box::new(move |job| examine(self, &starter, job.built)))
    }
}

/// The starter's sources, once it is known that they have every method that is to be compared.
fn read_starter(rules: &SourceRules) -> Result<Vec<JavaFile>, Stop> {
    let starter = sources_in(&rules.starter)?;
    for (class, method) in &rules.unchanged {
        if starter.iter().all(|file| file.bodies(class, method).is_empty()) {
            return Err(Stop::BadInput(format!(
                "the `starter` has no method {class}.{method}: correct the name under `unchanged`"
            )));
        }
    }
    Ok(starter)
}

fn examine(rules: &SourceRules, starter: &[JavaFile], built: &Built) -> Result<Examined, Stop> {
    let java = &JavaBuild::of(built)?.compiled;
    if java.sources.is_empty() {
        return Ok(Examined::NothingToCheck("there is no Java source".into()));
    }
    let classes = java.declarations()?;
    // An untouched starter or a broken file must not earn points for what it does not yet use.
    if classes.is_empty() {
        return Ok(Examined::NothingToCheck("there is no source that compiles".into()));
    }
    let mut faults = Vec::new();
    for file in &java.sources {
        if !file.is_junit_test() && file.is_among(&built.work.root, rules.files.as_ref()) {
            faults.extend(forbidden(rules, file, classes));
            faults.extend(leftovers(rules, file));
            faults.extend(changed(rules, file, starter));
        }
    }
    Ok(Examined::Faults(faults))
}

/// One remark for each class, or member, that the file should not use.
fn forbidden(rules: &SourceRules, file: &JavaFile, classes: &[Class]) -> Vec<Remark> {
    let (source, names) = (file.compiled_name(), file.names());
    let own: BTreeSet<&str> = classes.iter().map(|class| &*class.header.name).collect();
    let uses = classes.iter().filter(|class| class.source == source).flat_map(|class| &class.uses);
    let mut found: BTreeMap<String, (&str, BTreeSet<usize>)> = BTreeMap::new();
    for Use { class, member, line } in uses.filter(|used| !own.contains(&*used.class)) {
        let (simple, member) = (simple_name(class), member.as_deref());
        let is_implicit = class.starts_with("java.")
            && IMPLICIT.contains(&simple)
            && !(simple == "Iterator" && names.contains("iterator"));
        let is_written = |name: &str| !is_implicit || names.contains(name);
        let mut covering = rules.forbid.iter().filter(|api| api.covers(class, member));
        let broken = covering.find_map(|api| match member.filter(|_| api.member.is_some()) {
            Some("new") => is_written(simple).then(|| (format!("{class}::new"), simple)),
            Some(member) => names.contains(member).then(|| (format!("{class}::{member}"), member)),
            None => is_written(simple).then(|| (class.clone(), simple)),
        });
        if let Some((api, name)) = broken
            && !rules.allow.iter().any(|api| api.covers(class, member))
        {
            found.entry(api).or_insert((name, BTreeSet::new())).1.extend(line);
        }
    }
    let remark = |(api, (name, lines)): (String, (&str, BTreeSet<usize>))| {
        let naming = file.lines_naming(name);
        let best = lines.iter().find(|line| naming.contains(line)).or(lines.first());
        file.remark(best.or(naming.last()).copied(), format!("uses {api}"))
    };
    found.into_iter().map(remark).collect()
}

fn leftovers(rules: &SourceRules, file: &JavaFile) -> Vec<Remark> {
    let holds = |text: &str, word: &str| {
        text.match_indices(word).any(|(at, _)| {
            !text[..at].ends_with(char::is_alphanumeric)
                && !text[at + word.len()..].starts_with(char::is_alphanumeric)
        })
    };
    let leftover = |(line, text)| {
        let word = rules.leftover.iter().find(|word| holds(text, word))?;
        Some(file.remark(Some(line), format!("a comment still says {word}")))
    };
    file.comment_lines().filter_map(leftover).collect()
}

/// One remark for each supplied method that changed. Comments, layout and the methods' order may.
fn changed(rules: &SourceRules, file: &JavaFile, starter: &[JavaFile]) -> Vec<Remark> {
    let change = |(class, method): &(String, String)| {
        let own = file.bodies(class, method);
        let mut supplied = starter.iter().flat_map(|file| file.bodies(class, method));
        let is_kept = supplied.all(|body| own.iter().any(|own| own.tokens == body.tokens));
        let what = if own.is_empty() { "removed" } else { "changed" };
        let message = format!("the supplied method {class}.{method} was {what}");
        (!is_kept).then(|| file.remark(own.first().map(|own| own.line), message))
    };
    let here = rules.unchanged.iter().filter(|(class, _)| file.types.contains(class));
    here.filter_map(change).collect()
}
