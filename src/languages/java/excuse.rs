//! Tells a slip in the student's own text from a compile error that their machine may not give.

use std::collections::BTreeSet;

use super::JavaFile;
use super::compiler::CompileError;

/// Why a source that does not compile here may compile elsewhere.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Excuse {
    NoJavaFx,
    NoJunit,
    NoLibrary,
    NewerJava,
    Encoding,
    /// It names a class of which the submission has a file that was not compiled with it.
    Unfound,
    CompilerGaveUp,
}

/// Types of Java 21 to 25 that need no import of their own.
const NEWER_TYPES: [&str; 6] =
    ["IO", "SequencedCollection", "SequencedMap", "SequencedSet", "ScopedValue", "Gatherers"];

/// The starts of javac's codes for syntax that this version or language level lacks.
const NEWER_SYNTAX: [&str; 4] = [
    "compiler.err.feature.not.supported",
    "compiler.err.preview.feature",
    "compiler.err.underscore.as.identifier",
    "compiler.err.call.must.be.first",
];

impl Excuse {
    /// What the student is told in place of all the errors that follow from a missing library.
    pub fn lack(self) -> Option<&'static str> {
        Some(match self {
            Self::NoJavaFx => {
                "imports JavaFX, whose jars the assignment does not name under `support`"
            }
            Self::NoJunit => {
                "imports JUnit, whose jars the assignment does not name under `support`"
            }
            _ => return None,
        })
    }

    /// What staff are told, after the name of the file.
    pub fn advice(self) -> &'static str {
        match self {
            Self::NoJavaFx => {
                "the code under test needs JavaFX: name its jars under `support` (Debian's \
                 `openjfx` has them in /usr/share/openjfx/lib), and mark it again"
            }
            Self::NoJunit => {
                "the code under test needs JUnit: name its jars under `support`, and mark it again"
            }
            Self::NoLibrary => {
                "imports a package that is not here, and may be on the student's machine"
            }
            Self::NewerJava => {
                "does not compile, but may with a newer Java than the one that marked it"
            }
            Self::Encoding => {
                "does not compile, and is not in UTF-8, so it may have been read wrongly"
            }
            Self::Unfound => {
                "does not find a class that was handed in, so the project's folders may have been read wrongly"
            }
            Self::CompilerGaveUp => "was not compiled, since the compiler gave up",
        }
    }

    /// An error's excuse. `unused` names the sources and class files that were not compiled.
    pub fn of(error: &CompileError, file: &JavaFile, unused: &BTreeSet<&str>) -> Option<Self> {
        let (code, message) = (&*error.code, &*error.remark.message);
        // javac words a missing name as "cannot find symbol; symbol: KIND NAME; location: PLACE".
        let part = |label: &str| message.split("; ").find_map(|it| it.strip_prefix(label));
        let symbol = part("symbol: ").and_then(|it| it.split_once(' ')).unwrap_or_default();
        let place = part("location: ").unwrap_or_default();
        let is_in_the_jdk =
            place.split(' ').any(|it| it.starts_with("java.") || it.starts_with("javax."));
        let package = message.strip_prefix("package ").unwrap_or_default();
        let is_junit = package.trim_start_matches("org.").starts_with("junit");
        Some(match code {
            _ if error.source.is_none() => Self::CompilerGaveUp,
            "compiler.err.doesnt.exist" if package.starts_with("javafx") => Self::NoJavaFx,
            "compiler.err.doesnt.exist" if is_junit => Self::NoJunit,
            "compiler.err.doesnt.exist" | "compiler.err.package.not.visible" => Self::NoLibrary,
            _ if NEWER_SYNTAX.iter().any(|start| code.starts_with(start))
                || has_newer_syntax(&error.remark.quote)
                || NEWER_TYPES.contains(&symbol.1)
                || (is_in_the_jdk && matches!(symbol.0, "method" | "class")) =>
            {
                Self::NewerJava
            }
            _ if unused.contains(symbol.1) || (file.was_moved && symbol.0 == "class") => {
                Self::Unfound
            }
            _ if !file.is_read_surely => Self::Encoding,
            _ => return None,
        })
    }
}

/// Whether a line has a record pattern, a guard or a module import, which older javacs reject.
fn has_newer_syntax(line: &str) -> bool {
    let opens_a_record = |rest: &str| {
        let name = rest.trim_start();
        let after = name.trim_start_matches(|c: char| c.is_alphanumeric() || c == '.');
        name.starts_with(char::is_uppercase) && after.starts_with('(')
    };
    let after = |word| line.split(word).skip(1);
    line.starts_with("import module ")
        || after("instanceof ").chain(after("case ")).any(opens_a_record)
        || after("case ").any(|rest| rest.contains(" when "))
}
