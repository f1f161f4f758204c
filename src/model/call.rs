//! One exchange with a subject: what is asked, and what comes back.

use std::fmt;

use serde_json::Value;

use super::words::as_words;
use super::{Name, text};

/// A game's description of itself, field by field.
pub(crate) type State = serde_json::Map<String, Value>;

/// The operation that starts a fresh game.
pub(crate) const NEW: &str = "new";
/// The operation that describes a game without changing it.
pub(crate) const STATE: &str = "state";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Call {
    pub op: Name,
    pub args: Vec<Value>,
    /// The lines that the operation may read.
    pub input: Vec<String>,
}

impl Call {
    pub fn new(op: impl Into<Name>, args: impl Into<Vec<Value>>) -> Self {
        Self { op: op.into(), args: args.into(), input: Vec::new() }
    }

    pub fn state() -> Self {
        Self::new(STATE, [])
    }

    pub fn is_new(&self) -> bool {
        self.op == NEW
    }
}

/// The call as a scenario's `do` spells it.
impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.op)?;
        self.args.iter().try_for_each(|arg| write!(f, " {}", as_words(arg)))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reply {
    pub answer: Result<Value, Refusal>,
    /// What the operation printed, if the subject says.
    pub printed: Option<String>,
    /// The arguments that the call was to keep and changed, by their index.
    pub changed: Vec<usize>,
}

impl Reply {
    pub fn of(answer: Result<Value, Refusal>) -> Self {
        Self { answer, printed: None, changed: Vec::new() }
    }
}

/// A subject's `error`. Only its kind is ever compared.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Refusal {
    pub kind: String,
    pub message: Option<String>,
    /// The exception's own class, from subjects that have exceptions.
    pub class: Option<String>,
    pub trace: Option<String>,
    /// A console refuses without naming a kind, so any kind that was expected will do.
    pub kindless: bool,
    /// A host found no such method or field, so no code of the student's refused anything.
    pub is_absent: bool,
    /// The code had read input when none was due, which is likely why it threw.
    pub lacked_input: bool,
}

impl Refusal {
    /// The error kind of an operation that is not implemented.
    pub const STUB: &str = "unsupported_operation";

    pub fn of_kind(kind: impl Into<String>) -> Self {
        Self { kind: kind.into(), ..Self::default() }
    }

    pub fn without_kind() -> Self {
        Self { kindless: true, ..Self::default() }
    }

    pub fn is_among(&self, kinds: &[impl AsRef<str>]) -> bool {
        self.kindless || kinds.iter().any(|kind| kind.as_ref() == self.kind)
    }

    /// Whether the operation is not written yet. It has refused nothing, so it is not "any error".
    pub fn is_stub(&self) -> bool {
        self.kind == Self::STUB
    }

    /// Whether the program itself says that this is not written yet, as a starter does. A trace
    /// with no line in it means that a host said so.
    pub fn is_left_unwritten(&self) -> bool {
        self.is_stub() && !self.is_absent && self.trace.as_deref() != Some("")
    }

    /// What went wrong, without the subject's own message.
    pub fn name(&self) -> String {
        match self {
            _ if self.is_stub() => "\"not implemented yet\"".into(),
            Self { kindless: true, .. } => "a refusal".into(),
            Self { kind, .. } => format!("error {}", text::clip(kind)),
        }
    }

    /// Where in the student's code it was thrown, if the subject says.
    pub fn place(&self) -> Option<&str> {
        self.trace.as_ref()?.lines().next()
    }

    /// The subject's own message, in brackets, to follow the name.
    pub fn remark(&self) -> String {
        let message = self.message.as_deref().filter(|message| !message.is_empty());
        let message =
            if self.lacked_input { Some("it read input when none was due") } else { message };
        message.map(|message| format!(" ({})", text::clip(message))).unwrap_or_default()
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.name(), self.remark())
    }
}
