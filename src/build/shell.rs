//! An assignment's commands, which are lines for `sh`.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::sandbox::{Ran, find_program};

/// First words that are the shell's own.
const BUILT_IN: [&str; 20] = [
    "cd", "exec", "export", "set", "if", "for", "while", "until", "case", "test", "exit", "ulimit",
    "umask", "command", "eval", "source", "unset", "read", "trap", "type",
];

/// Files that a tool looks for without being told.
const IMPLIED: [(&str, &[&str]); 4] = [
    ("make", &["Makefile", "makefile"]),
    ("cargo", &["Cargo.toml"]),
    ("cmake", &["CMakeLists.txt"]),
    ("npm", &["package.json"]),
];

const SCRIPTS: [&str; 9] = [".py", ".rb", ".js", ".mjs", ".sh", ".pl", ".lua", ".exe", ".jar"];

fn is_plain(word: &str) -> bool {
    !word.is_empty() && word.chars().all(|c| c.is_alphanumeric() || "._-+/".contains(c))
}

/// Text as one word of a line, which no tool takes for a flag.
pub(crate) fn word(text: &str) -> String {
    let text = if text.starts_with(['-', '@']) { format!("./{text}") } else { text.into() };
    let is_bare = text.split(':').all(is_plain);
    if is_bare { text } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// A line that runs in a folder, which is empty or ends in `/`.
pub(crate) fn in_folder(folder: &str, line: &str) -> String {
    match folder.strip_suffix('/') {
        Some(folder) => format!("cd {} && {line}", word(folder)),
        None => line.into(),
    }
}

/// The folder of a line's leading `cd`, which is empty or ends in `/`, and the rest of the line.
fn split_folder(line: &str) -> (String, &str) {
    let split = || {
        let (folder, rest) = line.strip_prefix("cd ")?.split_once(" && ")?;
        let [folder] = shlex::split(folder)?.try_into().ok()?;
        Some((format!("{}/", folder.trim_start_matches("./").trim_end_matches('/')), rest))
    };
    split().filter(|(folder, _)| !folder.starts_with(['/', '.'])).unwrap_or((String::new(), line))
}

/// The words of a line, any of which may be a command.
pub(crate) fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', ';', '&'])
}

/// The words that run a line. A plain command replaces the shell, so that its signal is reported.
pub(crate) fn command(line: &str) -> Vec<OsString> {
    let (_, rest) = split_folder(line);
    let unquoted = rest.split('\'').step_by(2).flat_map(|it| it.split([' ', ':', '=']));
    let is_simple = unquoted.filter(|it| !it.is_empty()).all(is_plain)
        && rest.split(' ').next().is_some_and(|it| is_plain(it) && !BUILT_IN.contains(&it));
    let before = &line[..line.len() - rest.len()];
    let line = if is_simple { format!("{before}exec {rest}") } else { line.into() };
    vec!["/bin/sh".into(), "-c".into(), line.into()]
}

/// The same, such that any words that are added to them reach the end of the line.
pub(crate) fn command_with_arguments(line: &str) -> Vec<OsString> {
    let mut words = command(line.trim_end());
    words[2].push(r#" "$@""#);
    words.push("sh".into());
    words
}

/// The machine's program with which a line starts, if it starts with one, or that it is missing.
pub(crate) fn tool(line: &str) -> Option<Result<PathBuf, String>> {
    let is_tool = |word: &&str| is_plain(word) && *word != "." && !BUILT_IN.contains(word);
    let first = split_folder(line).1.split_whitespace().next().filter(is_tool)?;
    let found = match first.find('/') {
        None => find_program(first),
        Some(0) => Path::new(first).canonicalize().ok().map(|_| first.into()),
        Some(_) => return None,
    };
    Some(found.ok_or_else(|| {
        format!("there is no `{first}` on this machine: install it, or put it on PATH")
    }))
}

/// The words of a line that may name files of the submission.
pub(crate) fn file_names(line: &str) -> Vec<String> {
    let (folder, line) = split_folder(line);
    let words = shlex::split(line).unwrap_or_default();
    let tools = IMPLIED.iter().filter(|(tool, _)| words.iter().any(|word| word == tool));
    let implied = tools.flat_map(|(_, files)| *files).copied();
    let named = words.iter().filter(|word| word.contains('.') && !word.starts_with(['-', '/']));
    let names = implied.chain(named.map(|word| word.trim_start_matches("./")));
    names.filter(|name| !name.is_empty()).map(|name| format!("{folder}{name}")).collect()
}

/// The file of the submission that a plain command starts: a program, or an interpreter's script.
pub(crate) fn started_file(line: &str) -> Option<&str> {
    let mut words = line.split(' ');
    let first = words.next().filter(|_| line.split(' ').all(is_plain))?;
    let is_script = |word: &&str| SCRIPTS.iter().any(|ending| word.ends_with(ending));
    let file = if first.contains('/') && !first.starts_with('/') {
        first
    } else {
        words.find(|word| !word.starts_with('-')).filter(is_script)?
    };
    Some(file.trim_start_matches("./")).filter(|file| !file.starts_with('/'))
}

/// Whether a command failed in the way that a missing program makes a shell or `make` fail.
pub(crate) fn lacks_a_tool(ran: &Ran) -> bool {
    ran.code() == Some(127) || ran.output.contains("Error 127")
}
