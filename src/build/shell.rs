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

/// The words that run a line. A plain command replaces the shell, so that its signal is reported.
pub(crate) fn command(line: &str) -> Vec<OsString> {
    let mut words = line.split(' ');
    let is_simple =
        words.clone().all(is_plain) && words.next().is_some_and(|first| !BUILT_IN.contains(&first));
    let line = if is_simple { format!("exec {line}") } else { line.into() };
    vec!["/bin/sh".into(), "-c".into(), line.into()]
}

/// The machine's program with which a line starts, if it starts with one, or that it is missing.
pub(crate) fn tool(line: &str) -> Option<Result<PathBuf, String>> {
    let is_tool = |word: &&str| is_plain(word) && *word != "." && !BUILT_IN.contains(word);
    let first = line.split_whitespace().next().filter(is_tool)?;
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
    let words = shlex::split(line).unwrap_or_default();
    let tools = IMPLIED.iter().filter(|(tool, _)| words.iter().any(|word| word == tool));
    let implied = tools.flat_map(|(_, files)| *files).copied();
    let named = words.iter().filter(|word| word.contains('.') && !word.starts_with(['-', '/']));
    let names = implied.chain(named.map(|word| word.trim_start_matches("./")));
    names.filter(|name| !name.is_empty()).map(String::from).collect()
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
