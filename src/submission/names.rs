//! What a file's name says: that it is litter, a source, a document, or a renamed upload.

use std::fmt::Write;

#[rustfmt::skip]
const LITTER: [&str; 8] = [
    "__MACOSX", ".DS_Store", "Thumbs.db", "desktop.ini", ".git", "__pycache__", ".referee",
    "site-packages",
];
#[rustfmt::skip]
const SOURCES: [&str; 27] = [
    "java", "kt", "scala", "py", "rb", "c", "h", "cc", "cpp", "cxx", "hpp", "cs", "fs", "go", "rs",
    "js", "mjs", "ts", "hs", "ml", "rkt", "pl", "lua", "php", "swift", "sh", "s",
];
#[rustfmt::skip]
const DOCUMENTS: [&str; 14] = [
    "pdf", "txt", "md", "doc", "docx", "odt", "rtf", "html", "png", "jpg", "jpeg", "mp4", "log",
    "csv",
];
/// What Python's `venv` puts beside its `pyvenv.cfg`, which may be in the project's own folder.
const OF_A_VENV: [&str; 9] =
    ["pyvenv.cfg", "bin", "include", "lib", "lib64", "share", "Include", "Lib", "Scripts"];
/// Eclipse's, Gradle's and Visual Studio's records of a project.
const OF_AN_EDITOR: [&str; 3] = [".metadata", ".gradle", ".vs"];

/// A name as text. Bytes that are not UTF-8 are written like `\xD5`, so that two names stay two.
pub(crate) fn spelled(name: &[u8]) -> String {
    let mut text = String::new();
    for chunk in name.utf8_chunks() {
        text.push_str(chunk.valid());
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02X}");
        }
    }
    text
}

/// The parts of an entry's path in an archive. Old Windows tools part them with `\`, but in some
/// encodings that byte is also the second half of a character.
pub(crate) fn parts_in_archive(path: &[u8]) -> Vec<String> {
    let has_backslashes = !path.contains(&b'/') || str::from_utf8(path).is_ok();
    let parts = path.split(|&byte| byte == b'/' || (byte == b'\\' && has_backslashes));
    parts.filter(|part| !matches!(*part, b"" | b".")).map(spelled).collect()
}

pub(crate) fn file_name(path: &str) -> &str {
    path.rsplit('/').next().unwrap_or(path)
}

/// The part of a path before the file's name. It ends in `/`, or is empty.
pub(crate) fn folder_of(path: &str) -> &str {
    &path[..path.len() - file_name(path).len()]
}

/// What follows the last dot of a file's name, in small letters. It is empty if there is no dot.
pub(crate) fn ending(path: &str) -> String {
    file_name(path).rsplit_once('.').map_or("", |(_, ending)| ending).to_ascii_lowercase()
}

/// Whether a Mac, Windows, Emacs, git, Python or a student kit left this. It is never the work.
pub(crate) fn is_litter(name: &str) -> bool {
    name.starts_with("._")
        || name.starts_with(".#")
        || name.ends_with("Zone.Identifier")
        || LITTER.contains(&name)
}

/// Whether a path is, or is in, something that a tool made for the student's own machine: a virtual
/// environment, a cache or a build folder. `exists` tells which other paths there are.
pub(crate) fn is_tool_made(path: &str, exists: impl Fn(&str) -> bool) -> bool {
    let mut start = 0;
    path.split('/').any(|name| {
        let above = &path[..start];
        start += name.len() + 1;
        OF_AN_EDITOR.contains(&name)
            || (OF_A_VENV.contains(&name) && exists(&format!("{above}pyvenv.cfg")))
            || ((name == "target" || name.starts_with('.'))
                && exists(&format!("{above}{name}/CACHEDIR.TAG")))
    })
}

/// The folder of installed libraries that a path is in. The work may need them, but they are no
/// part of it.
pub(crate) fn library_folder(path: &str) -> Option<&str> {
    const FOLDER: &str = "node_modules/";
    let mut found = path.match_indices(FOLDER).map(|(at, _)| at);
    found.find(|&at| at == 0 || path[..at].ends_with('/')).map(|at| &path[..at + FOLDER.len()])
}

pub(crate) fn is_hidden(path: &str) -> bool {
    path.split('/').any(|part| part.starts_with(['.', '#']))
}

pub(crate) fn is_source(path: &str) -> bool {
    SOURCES.contains(&&*ending(path))
}

pub(crate) fn is_makefile(path: &str) -> bool {
    let name = file_name(path).to_ascii_lowercase();
    matches!(&*name, "makefile" | "gnumakefile" | "cmakelists.txt") || name.ends_with(".mk")
}

pub(crate) fn is_document(path: &str) -> bool {
    let name = file_name(path).to_ascii_lowercase();
    name.starts_with('.') || name.starts_with("readme") || DOCUMENTS.contains(&&*ending(path))
}

/// The file that this is a copy of, as browsers and file managers name copies: `game.py` for
/// `game (1).py`, `game - Copy.py` or `game copy 2.py`.
pub(crate) fn original_of_copy(path: &str) -> Option<String> {
    let name = file_name(path);
    let (stem, endings) = name.split_at(name.find('.').unwrap_or(name.len()));
    let plain = [" - Copy", " copy", " (", "("].iter().find_map(|mark| stem.split_once(mark))?.0;
    Some(format!("{}{plain}{endings}", folder_of(path)))
}

/// Splits the counter off a name such as `Main-1.java`, `Main (1).java` or `game-2.tar.gz`.
///
/// From the eighth copy on, Canvas adds a UUID instead.
pub(crate) fn without_counter(path: &str) -> Option<(String, u64)> {
    let name = file_name(path);
    let (stem, endings) = name.split_at(name.find('.').unwrap_or(name.len()));
    let number = |digits: &str| if digits.starts_with('+') { None } else { digits.parse().ok() };
    let bracketed = || {
        let (plain, digits) = stem.strip_suffix(')')?.rsplit_once('(')?;
        Some((plain.trim_end(), number(digits)?))
    };
    let uuid = || {
        let (plain, id) = stem.split_at_checked(stem.len().checked_sub(37)?)?;
        let is_uuid = id.split('-').map(str::len).eq([0, 8, 4, 4, 4, 12]);
        is_uuid.then_some((plain, u64::MAX))
    };
    let dashed =
        || stem.rsplit_once('-').and_then(|(plain, digits)| Some((plain, number(digits)?)));
    let (plain, counter) =
        bracketed().or_else(uuid).or_else(dashed).filter(|(plain, _)| !plain.is_empty())?;
    Some((format!("{}{plain}{endings}", folder_of(path)), counter))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_are_not_utf_8_stay_apart() {
        assert_eq!(spelled(b"\xd5\xc5\xc8\xfd"), r"\xD5\xC5\xC8\xFD");
        assert_eq!(parts_in_archive(b"hw\\./Zo\xc3\xab.py"), ["hw", "Zoë.py"]);
        assert_eq!(parts_in_archive(b"\x95\\a/game.py"), [r"\x95\a", "game.py"]);
    }

    #[test]
    fn a_virtual_environment_in_the_projects_own_folder_takes_only_its_own_parts() {
        let is_made = |path| is_tool_made(path, |other| other == "hw/pyvenv.cfg");
        assert!(is_made("hw/bin/python") && is_made("hw/pyvenv.cfg"));
        assert!(!is_made("hw/game.py") && !is_made("lib/board.py") && !is_made("hw/src/lib/a.py"));
    }

    #[test]
    fn a_counter_stands_before_every_ending() {
        let plain = |path| without_counter(path).map(|(plain, _)| plain);
        assert_eq!(plain("a-1/Main-1.java").unwrap(), "a-1/Main.java");
        assert_eq!(plain("Main (12).java").unwrap(), "Main.java");
        assert_eq!(plain("game-2.tar.gz").unwrap(), "game.tar.gz");
        assert_eq!(plain("Main-123e4567-e89b-12d3-a456-426614174000.java").unwrap(), "Main.java");
        assert_eq!(plain("my-game.py"), None);
    }
}
