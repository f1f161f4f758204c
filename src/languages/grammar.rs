//! What mutation must know of a language's syntax.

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
