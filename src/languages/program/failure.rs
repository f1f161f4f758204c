//! Reads from what a build or a program printed whether its failure may be this machine's.

use crate::build::Work;
use crate::model::{Bytes, Legacy, Stop, decode, text};
use crate::sandbox::{End, Ran};
use crate::submission::file_name;

const MAX_SOURCE_SIZE: Bytes = Bytes::mebi(4);

/// Words in a compiler's output about what differs between machines: headers, libraries, versions,
/// encodings, the warnings that count as errors, and room.
#[rustfmt::skip]
const OF_THE_MACHINE: [&str; 13] = [
    "No such file", "file not found", "does not exist", "cannot find symbol", "could not be found",
    "undefined reference", "-Werror", "-std=", "preview feature", "not supported in", "unmappable",
    "No space left", "internal compiler error",
];

/// Words about what one compiler, or its headers, lets pass and another does not.
#[rustfmt::skip]
const OF_THE_COMPILER: [&str; 9] = [
    "not declared", "undeclared", "not a member of", "unknown type name", "does not name a type",
    "incomplete type", "must return", "may not be initialized", "conflicting types",
];

/// What stands before and after the name of something that is not installed.
const MISSING: [(&str, &str); 9] = [
    ("No module named '", "'"),
    ("cannot load such file -- ", " "),
    ("Cannot find module '", "'"),
    ("Cannot find package '", "'"),
    ("error: package ", " does not exist"),
    ("fatal error: '", "' file not found"),
    ("fatal error: ", ": No such file"),
    ("cannot find -l", ":"),
    ("error while loading shared libraries: ", ":"),
];

/// Completes "the program ...", if this output names a library or a header that was not found.
pub(super) fn missing_library(output: &str) -> Option<String> {
    let named = |(before, after): &(&str, &str)| {
        output.lines().find_map(|line| Some(line.split_once(before)?.1.split_once(after)?.0))
    };
    let name = MISSING.iter().find_map(named)?;
    // A whole path leads into a temporary folder.
    let name = text::clip(if name.starts_with('/') { file_name(name) } else { name });
    Some(format!(
        "needs `{name}`, which is neither in the submission nor on this machine: install it, and \
         mark again"
    ))
}

/// Whether a compiler's errors may come from referee's choice of that compiler.
pub(super) fn may_suit_another_compiler(output: &str) -> bool {
    OF_THE_COMPILER.iter().any(|words| output.contains(words))
}

/// The file at which a compiler points, in `game.c:2:10: error`, `Game.cs(2,10): error` or
/// `--> src/main.rs:2:10`.
fn file_with_error(line: &str) -> Option<&str> {
    let pointed = line.trim_start().strip_prefix("--> ");
    let (file, rest) = pointed.unwrap_or(line).split_once([':', '('])?;
    let is_error = pointed.is_some() || rest.contains("error");
    (is_error && rest.starts_with(|c: char| c.is_ascii_digit())).then_some(file)
}

/// Whether a failed build points at a slip in the student's own text, and not at the machine.
pub(super) fn is_own_compile_error(ran: &Ran, work: &Work) -> Result<bool, Stop> {
    let is_of_the_machine = OF_THE_MACHINE.iter().any(|it| ran.output.contains(it));
    if is_of_the_machine || !matches!(ran.end, End::Exited(_)) {
        return Ok(false);
    }
    let own = |file| {
        let mut paths = work.submission.paths().filter(|path| path.starts_with(&work.root));
        paths.find(|path| file_name(path) == file_name(file))
    };
    let Some(path) = ran.output.lines().filter_map(file_with_error).find_map(own) else {
        return Ok(false);
    };
    let bytes = work.submission.read(path, MAX_SOURCE_SIZE)?;
    Ok(bytes.is_some_and(|bytes| decode(&bytes, Legacy::Accepted).unusual_encoding().is_none()))
}
