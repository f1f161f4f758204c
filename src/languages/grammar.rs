//! What mutation, and the search for a faulty line, must know of a language's syntax.

use tree_sitter::Node;

pub(crate) struct Grammar {
    pub language: fn() -> tree_sitter::Language,
    /// Takes a node, the whole text, and the function that the node is in.
    pub role: fn(Node<'_>, &str, Option<Node<'_>>) -> Role,
    /// The test of an `if`, or of an expression that chooses by one.
    pub condition: fn(Node<'_>) -> Option<Node<'_>>,
    /// The kinds of node in a block before which no statement may stand.
    pub must_lead: &'static [&'static str],
    /// How `true` and `false` are spelled.
    pub truths: [&'static str; 2],
    /// A statement that does nothing.
    pub nothing: &'static str,
    /// What must precede a `return` or a `break` that leaves other statements unreachable.
    pub before_jump: &'static str,
    /// An exception that any code may throw, and that says nothing of what went wrong.
    pub vague_exception: &'static str,
    /// The host's function that notes a number for `@ran`.
    pub note_run: &'static str,
    /// Whether a node is a statement that is the whole body of a branch or a loop, with no block.
    pub is_bare_body: fn(Node<'_>) -> bool,
    /// The kinds of statement whose names would be lost to later ones if it were put in a block.
    pub declarations: &'static [&'static str],
    /// Whether blocks are known by their indentation.
    pub is_indented: bool,
    /// Whether a build reports only its first error.
    pub stops_at_first_error: bool,
    /// A statement that runs the copy whose number the host is trying, or else the last text. Takes
    /// the indentation too. Each part must start on a line that has [`Self::TRIES`] and its number,
    /// which is 0 for the last.
    pub choice: Choice,
    /// What negates the expression in brackets that follows it.
    pub not: &'static str,
    pub wording: Wording,
}

type Choice = fn(&[(usize, String)], &str, &str) -> String;

impl Grammar {
    /// The end of the name of the host's function that says whether a copy is being tried.
    pub const TRIES: &str = "_tries_(";
}

/// How feedback says things to someone who writes in a language.
pub(crate) struct Wording {
    pub null: &'static str,
    /// What stands before the name of a class to make an object.
    pub new: &'static str,
    /// The name of a constructor, if that is not its class's.
    pub constructor: Option<&'static str>,
    /// The verb for an exception, and its past tense.
    pub throw: [&'static str; 2],
    /// The usual class of exception for an error kind.
    pub exception: fn(&str) -> String,
}

impl Wording {
    /// A method as the subject of a title. `class` is the one that the assignment names.
    pub fn method(&self, name: &str, class: &str) -> String {
        match self.constructor {
            Some(constructor) if name == class => format!("{constructor}()"),
            None if name.starts_with(char::is_uppercase) => format!("The constructor {name}()"),
            _ => format!("{name}()"),
        }
    }
}

/// What a node is, in words that suit every language.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Role {
    /// Its field `body` is a block.
    Function,
    /// Its parts are statements.
    Block,
    /// Its field `body` is repeated.
    Loop,
    /// A statement that is there for its effect, and that others do not need in order to compile.
    Action,
    /// `return`, `break` or `continue`.
    Jump,
    Throw,
    /// Operands with operators between, before or after them.
    Operation,
    /// Its parts are what is indexed, and the index.
    Index,
    /// Values in an order, such as arguments or the parts of a tuple.
    Row,
    /// Its parts are the bounds of a range.
    Range,
    Name,
    Number,
    Truth,
    /// Its last child closes it.
    Text,
    Character,
    /// Neither it nor anything in it says how the game is played, so it is left alone.
    Fixed,
    Other,
}
