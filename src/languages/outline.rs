//! What a source file declares, in words that suit any language. `referee draft` starts from it.

use std::collections::BTreeSet;

/// The deepest type that is read.
const MAX_DEPTH: usize = 8;

/// A class, or the functions of a module.
#[derive(Debug, Default)]
pub(crate) struct Unit {
    pub name: String,
    /// The keys by which a `submission` or a `reference` names it.
    pub keys: Vec<(&'static str, String)>,
    pub is_module: bool,
    /// Whether the language declares no types, so that a game file must name each argument's class.
    pub is_dynamic: bool,
    /// Its constants, if it is an enum.
    pub constants: Vec<String>,
    pub members: Vec<Member>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Role {
    #[default]
    Constructor,
    Method,
    /// A static method, or a function of a module.
    Function,
    Field,
    Constant,
}

#[derive(Debug, Default)]
pub(crate) struct Member {
    pub name: String,
    pub role: Role,
    pub is_public: bool,
    /// Whether a comment calls it a helper.
    pub is_helper: bool,
    pub doc: String,
    pub parameters: Vec<Parameter>,
    pub returns: Hint,
    /// Every name in its code.
    pub mentions: BTreeSet<String>,
    /// The texts that stand in its code.
    pub texts: Vec<String>,
    /// Those of the texts that it returns as they are.
    pub returned_texts: Vec<String>,
    pub numbers: Vec<i64>,
    /// The classes of the exceptions that it raises.
    pub raises: Vec<String>,
    pub uses_chance: bool,
    pub reads_input: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Parameter {
    pub name: String,
    pub hint: Hint,
    pub has_default: bool,
}

/// A type, as far as it is known.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Hint {
    #[default]
    Unknown,
    Null,
    Bool,
    Int,
    Long,
    Float,
    Char,
    Text,
    Words(Vec<String>),
    /// Items of one type. The form is `list`, `set`, `tuple` or `unordered`, as in a game file.
    Many(&'static str, Box<Hint>),
    Tuple(Vec<Hint>),
    Map(Box<Hint>, Box<Hint>),
    Either(Vec<Hint>),
    Class(String),
}

/// Makes a type of its name and its arguments, with a function that reads any further type.
pub(super) type TypeNamed<'a> = &'a dyn Fn(&str, &[&str], &dyn Fn(&str) -> Hint) -> Hint;

impl Hint {
    /// Reads a type such as `list[int] | None`, `List<Tile>` or `int[][]`.
    pub(super) fn read(text: &str, named: TypeNamed<'_>) -> Self {
        Self::read_at(text, named, 0)
    }

    fn read_at(text: &str, named: TypeNamed<'_>, depth: usize) -> Self {
        let (text, inner) = (text.trim(), |text: &str| Self::read_at(text, named, depth + 1));
        let unquoted = text.strip_prefix(['"', '\'']).and_then(|it| it.strip_suffix(['"', '\'']));
        match (&split(text, '|')[..], text.strip_suffix("[]")) {
            _ if depth > MAX_DEPTH => Self::Unknown,
            _ if let Some(text) = unquoted => inner(text),
            (all @ [_, _, ..], _) => Self::Either(all.iter().map(|it| inner(it)).collect()),
            (_, Some(item)) => Self::Many("list", inner(item).into()),
            _ => {
                let (name, rest) = text.split_once(['[', '<']).unwrap_or((text, ""));
                let arguments = split(rest.strip_suffix([']', '>']).unwrap_or_default(), ',');
                named(simple_name(name), &arguments, &inner)
            }
        }
    }

    /// The type without the null that it may allow.
    pub fn core(&self) -> &Self {
        match self {
            Self::Either(all) if let [only, Self::Null] | [Self::Null, only] = &all[..] => only,
            _ => self,
        }
    }
}

/// The parts between the separators that are in no brackets.
fn split(text: &str, separator: char) -> Vec<&str> {
    let mut depth = 0;
    let parts = text.split(|c| {
        depth += i32::from("[<".contains(c)) - i32::from("]>".contains(c));
        c == separator && depth == 0
    });
    parts.map(str::trim).filter(|part| !part.is_empty()).collect()
}

/// The last part of a name with dots.
pub(crate) fn simple_name(name: &str) -> &str {
    name.rsplit('.').next().unwrap_or(name).trim()
}

/// Follows the comments between the members of one class or module, in order.
pub(super) struct Comments<'a> {
    lines: Vec<&'a str>,
    are_helpers: bool,
}

impl<'a> Comments<'a> {
    pub fn of(text: &'a str) -> Self {
        Self { lines: text.lines().map(str::trim).collect(), are_helpers: false }
    }

    /// Whether the member that starts on this row is a helper, and its doc comment.
    ///
    /// A comment about "a helper" holds for one member. One about "helpers" holds up to the next
    /// comment that stands apart from the code, as a heading does.
    pub fn above(&mut self, row: usize) -> (bool, String) {
        let is_comment = |line: &str| ["#", "//", "/*", "*"].iter().any(|it| line.starts_with(it));
        let before = self.lines.get(..row).unwrap_or_default();
        let count = before.iter().rev().take_while(|it| it.is_empty() || is_comment(it)).count();
        let lines = &before[before.len() - count..];
        let start = lines.iter().rposition(|line| line.starts_with("/**")).unwrap_or(count);
        let (remarks, doc) = (lines[..start].join("\n").to_lowercase(), lines[start..].join(" "));
        let has_heading = lines.windows(2).any(|it| !it[0].is_empty() && it[1].is_empty());
        let plurals = ["helpers", "helper functions", "helper methods"];
        let is_plural = plurals.iter().any(|words| remarks.contains(words));
        self.are_helpers = is_plural || self.are_helpers && !has_heading;
        (self.are_helpers || remarks.contains("helper") || says_helper(&doc), doc)
    }
}

/// Whether a doc comment opens by calling its member a helper.
pub(super) fn says_helper(doc: &str) -> bool {
    let words = doc.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
    words.take(4).any(|word| word.eq_ignore_ascii_case("helper"))
}
