//! The `source` check: forbidden library classes, leftover notes, and supplied methods that changed.

use std::collections::{BTreeMap, BTreeSet};

use super::{Built, Examined};
use crate::assignment::SourceRules;
use crate::languages::java::signature::simple_name;
use crate::languages::java::{Class, JavaFile, Use, sources_in};
use crate::model::{Remark, Stop};

/// The classes of `java.lang` and `java.util` that javac calls on for the language's own features:
/// `+` on texts, `for (:)`, boxing, `switch`, `assert`, `try` with resources, enums and records.
#[rustfmt::skip]
const IMPLICIT: [&str; 24] = [
    "StringBuilder", "String", "Iterator", "Iterable", "Objects", "Object", "Class", "Enum", "Record",
    "Throwable", "AssertionError", "MatchException", "IncompatibleClassChangeError", "AutoCloseable",
    "Boolean", "Byte", "Character", "Short", "Integer", "Long", "Float", "Double", "Number",
    "NoSuchFieldError",
];

/// The starter's sources, once it is known that they have every method that is to be compared.
pub(super) fn read_starter(rules: &SourceRules) -> Result<Vec<JavaFile>, Stop> {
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

pub(super) fn examine(
    rules: &SourceRules,
    starter: &[JavaFile],
    built: &Built,
) -> Result<Examined, Stop> {
    let Some(java) = built.java.as_ref().filter(|java| !java.sources.is_empty()) else {
        return Ok(Examined::NothingToCheck("there is no Java source".into()));
    };
    let classes = match java.declarations()? {
        Ok(classes) => classes,
        Err(why) => return Ok(Examined::Pending(why.clone())),
    };
    // An untouched starter or a broken file must not earn points for what it does not yet use.
    if classes.is_empty() {
        return Ok(Examined::NothingToCheck("there is no source that compiles".into()));
    }
    let mut faults = Vec::new();
    for file in &java.sources {
        if !file.is_junit_test() && built.is_among(file, rules.files.as_ref()) {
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
        let broken =
            rules.forbid.iter().filter(|api| api.covers(class, member)).find_map(
                |api| match member.filter(|_| api.member.is_some()) {
                    Some("new") => is_written(simple).then(|| (format!("{class}::new"), simple)),
                    Some(member) => {
                        names.contains(member).then(|| (format!("{class}::{member}"), member))
                    }
                    None => is_written(simple).then(|| (class.clone(), simple)),
                },
            );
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

/// Comments and layout may change, and so may the order of the methods.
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
