//! The `files` check: which files a submission must and must not have.

use super::{Built, Examined};
use crate::assignment::Layout;
use crate::model::Remark;
use crate::submission::file_name;

/// Paths count from the project's own folder, so a wrapper folder is no fault.
pub(super) fn examine(rule: &Layout, built: &Built) -> Examined {
    let paths = || built.submission.paths().filter_map(|path| path.strip_prefix(&built.root));
    let mut faults = Vec::new();
    let mut misplaced = Vec::new();
    for required in &rule.require {
        let is_folder = required.ends_with('/');
        if paths().any(|path| path == required || (is_folder && path.starts_with(required))) {
            faults.extend(rule.compile.then(|| does_not_compile(required, built)).flatten());
            continue;
        }
        let elsewhere =
            paths().find(|path| file_name(path).eq_ignore_ascii_case(file_name(required)));
        misplaced.extend(elsewhere);
        faults.push(Remark::about(
            required,
            match elsewhere {
                Some(found) => format!("is missing; there is {found} instead"),
                None => "is missing".into(),
            },
        ));
    }
    if let Some((written, patterns)) = &rule.require_any
        && !built
            .submission
            .paths()
            .any(|path| patterns.is_match(path.strip_prefix(&built.root).unwrap_or(path)))
    {
        faults.push(Remark::new(format!("there is no file like {written}")));
    }
    let is_excused = |path: &&str| {
        rule.allow.is_match(path)
            || rule.require.iter().any(|required| required == path)
            || misplaced.contains(path)
    };
    // What a tool made is no part of the work, so only a pattern for that very folder forbids it.
    let tools = built.submission.tool_folders.iter().filter_map(|it| it.strip_prefix(&built.root));
    let is_named =
        |folder: &&str| rule.forbid.is_match(format!("{folder}x")) && !rule.forbid.is_match("x/x");
    let forbidden = paths().filter(|path| rule.forbid.is_match(path)).chain(tools.filter(is_named));
    let forbidden = forbidden.filter(|path| !is_excused(path));
    faults.extend(forbidden.map(|path| Remark::about(path, "is not allowed in a submission")));
    Examined::Faults(faults)
}

fn does_not_compile(required: &str, built: &Built) -> Option<Remark> {
    let java = built.java.as_ref().filter(|_| required.ends_with(".java"))?;
    let source =
        java.sources.iter().position(|file| file.path.strip_prefix(&built.root) == Some(required));
    let message = match source.map(|at| (&java.sources[at], java.blame(at))) {
        None => "was not compiled with the rest of the work".into(),
        Some((_, Some(error))) => format!("does not compile: {error}"),
        Some((file, _)) if file.was_moved() || !required.ends_with(&file.compiled_name()) => {
            "does not have the required package line and class name".into()
        }
        Some(_) => return None,
    };
    Some(Remark::about(required, message))
}
