//! The `files` check: which files a submission must and must not have.

use globset::{GlobBuilder, GlobSet, GlobSetBuilder};

use super::{Check, CheckKind, Context, Examine, Examined, wrong_language};
use crate::build::{Builder, Built};
use crate::model::{Remark, Stop, text};
use crate::submission::file_name;
use crate::yaml::{Key, Keys, Reader, Shape};

const KEYS: &[Key] = &[
    Key::new("require", Shape::TEXTS, "Paths that must exist."),
    Key::new("require_any", Shape::TEXTS, "Patterns of which some file must match one."),
    Key::new("forbid", Shape::TEXTS, "Patterns that no other file may match."),
    Key::new("allow", Shape::TEXTS, "Exceptions to `forbid`."),
    Key::new("compile", Shape::Switch, "The required Java sources must compile as they are."),
];

pub(super) const KIND: CheckKind =
    CheckKind { key: Key::new("files", Shape::Map(KEYS), ""), rank: 50, read };

struct Files {
    require: Vec<String>,
    /// Patterns, as they were written, of which some file must match one.
    require_any: Option<(String, GlobSet)>,
    forbid: GlobSet,
    /// Exceptions to `forbid`, besides the required files.
    allow: GlobSet,
    /// Whether the required sources must compile as they are.
    compile: bool,
}

/// Reads patterns for paths. `*` stays within a folder and `**` crosses them, and a bare name
/// matches in any folder.
pub(crate) fn read_globs(reader: &mut Reader, keys: Keys<'_>, key: &str) -> Option<GlobSet> {
    let (node, what) = (keys.get(key)?, format!("`{key}`"));
    let mut set = GlobSetBuilder::new();
    for (pattern, span) in reader.texts(node, &what)? {
        let anywhere = if pattern.contains('/') { "" } else { "**/" };
        match GlobBuilder::new(&format!("{anywhere}{pattern}")).literal_separator(true).build() {
            Ok(glob) => drop(set.add(glob)),
            Err(error) => drop(reader.invalid::<()>(span, pattern, &what, error.kind())),
        }
    }
    set.build()
        .map_or_else(|error| reader.fail(node.span, format!("{what} is too complex"), error), Some)
}

fn read(reader: &mut Reader, row: Keys<'_>, context: &Context) -> Option<Box<dyn Check>> {
    let keys = row.map(reader, "files")?;
    let (require, compile) = (keys.texts(reader, "require"), keys.switch(reader, "compile"));
    if compile && let Some(language) = context.compiling_language {
        wrong_language::<()>(reader, keys.span, language);
    }
    let require_any = read_globs(reader, keys, "require_any").map(|set| {
        let written = keys.texts(reader, "require_any");
        (text::either(written.iter().map(|(pattern, _)| pattern)), set)
    });
    let has_pattern = keys.get("require_any").or(keys.get("forbid")).is_some();
    if require.is_empty() && !has_pattern && !keys.has_unknown {
        return reader.fail(keys.span, "this check could never fail", "add `require` or `forbid`");
    }
    let plain = |(path, _): (&str, _)| path.replace('\\', "/").trim_start_matches("./").into();
    Some(Box::new(Files {
        require_any,
        require: require.into_iter().map(plain).collect(),
        forbid: read_globs(reader, keys, "forbid").unwrap_or_default(),
        allow: read_globs(reader, keys, "allow").unwrap_or_default(),
        compile,
    }))
}

impl Check for Files {
    fn prepare(&self, _: &Builder) -> Result<Examine<'_>, Stop> {
        Ok(Box::new(|job| Ok(examine(self, job.built))))
    }

    fn required_paths(&self) -> &[String] {
        &self.require
    }
}

/// Lists the faults. Paths count from the project's own folder, so a wrapper folder is no fault.
fn examine(rule: &Files, Built { work, build, .. }: &Built) -> Examined {
    let paths = || work.submission.paths().filter_map(|path| path.strip_prefix(&work.root));
    let (mut faults, mut misplaced) = (Vec::new(), Vec::new());
    for required in &rule.require {
        let is_folder = required.ends_with('/');
        if paths().any(|path| path == required || (is_folder && path.starts_with(required))) {
            if rule.compile
                && let Some(why) = build.why_not_compiled(&work.root, required)
            {
                faults.push(Remark::about(required, why));
            }
            continue;
        }
        let name = file_name(required);
        let elsewhere = paths().find(|path| file_name(path).eq_ignore_ascii_case(name));
        misplaced.extend(elsewhere);
        let instead = elsewhere.map(|found| format!("; there is {found} instead"));
        faults.push(Remark::about(required, format!("is missing{}", instead.unwrap_or_default())));
    }
    let mut all = work.submission.paths().map(|path| path.strip_prefix(&work.root).unwrap_or(path));
    if let Some((written, patterns)) = &rule.require_any
        && !all.any(|path| patterns.is_match(path))
    {
        faults.push(Remark::new(format!("there is no file like {written}")));
    }
    let is_excused = |path: &&str| {
        rule.allow.is_match(path)
            || rule.require.iter().any(|required| required == path)
            || misplaced.contains(path)
    };
    // What a tool made is no part of the work, so only a pattern for that very folder forbids it.
    let tools = work.submission.tool_folders.iter().filter_map(|it| it.strip_prefix(&work.root));
    let is_named =
        |folder: &&str| rule.forbid.is_match(format!("{folder}x")) && !rule.forbid.is_match("x/x");
    let forbidden = paths().filter(|path| rule.forbid.is_match(path)).chain(tools.filter(is_named));
    let forbidden = forbidden.filter(|path| !is_excused(path));
    faults.extend(forbidden.map(|path| Remark::about(path, "is not allowed in a submission")));
    Examined::Faults(faults)
}
