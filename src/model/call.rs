//! One exchange with a subject: what is asked, what comes back, and why nothing did.

use std::borrow::Cow;
use std::fmt;

use serde_json::Value;

use super::{Verdict, text, types};

/// The name of an operation, state field or error kind.
pub(crate) type Name = Cow<'static, str>;

/// A game's description of itself, field by field.
pub(crate) type State = serde_json::Map<String, Value>;

/// The operation that starts a fresh game.
pub(crate) const NEW: &str = "new";
/// The operation that describes a game without changing it.
pub(crate) const STATE: &str = "state";

#[derive(Clone, Debug, PartialEq)]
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

    /// For a report: a list of lists in its one-line form, and the lines that the call may read.
    pub fn described(&self) -> String {
        let row = |row: &Value| {
            Some(row.as_array()?.iter().map(types::as_words).collect::<Vec<_>>().join(" "))
        };
        let words = |arg: &Value| {
            let rows = arg.as_array().filter(|rows| !rows.is_empty());
            let rows = rows.and_then(|rows| rows.iter().map(row).collect::<Option<Vec<_>>>());
            format!(" {}", rows.map_or_else(|| types::as_words(arg), |rows| rows.join(" / ")))
        };
        let args: String = self.args.iter().map(words).collect();
        match self.input.as_slice() {
            [] => format!("{}{args}", self.op),
            lines => format!("{}{args} (input {})", self.op, text::clip(&lines.join(", "))),
        }
    }
}

/// As a scenario's `do` spells it.
impl fmt::Display for Call {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.op)?;
        self.args.iter().try_for_each(|arg| write!(f, " {}", types::as_words(arg)))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Reply {
    pub answer: Result<Value, Refusal>,
    /// What the operation printed, if the subject says.
    pub printed: Option<String>,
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

    /// An unwritten operation has refused nothing, so it never counts as "any error".
    pub fn is_stub(&self) -> bool {
        self.kind == Self::STUB
    }

    /// Whether the program itself says that this is not written yet, as a starter does. A trace
    /// with no line in it means that a host said so.
    pub fn is_left_unwritten(&self) -> bool {
        self.is_stub() && !self.is_absent && self.trace.as_deref() != Some("")
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.is_stub() {
            true => f.write_str("\"not implemented yet\"")?,
            false if self.kindless => f.write_str("a refusal")?,
            false => write!(f, "error {}", text::clip(&self.kind))?,
        }
        match self.message.as_deref() {
            None | Some("") => Ok(()),
            Some(message) => write!(f, " ({})", text::clip(message)),
        }
    }
}

/// Why a call has no reply. Each variant is one party's doing, never two.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Stop {
    /// The subject's fault, with the verdict that it earns.
    Fault(Verdict, String),
    /// The spec's fault: the rules give this call no meaning.
    Unplayable(String),
    /// Nobody's fault: this kind of subject has no way to make the call, or to show the field.
    Inexpressible(String),
    /// Nobody's fault: a check cannot be done here, so a person must look.
    Unchecked(String),
    /// The user's fault: a command, a file or a reference that they named cannot be used.
    BadInput(String),
    /// referee's or the machine's fault.
    Internal(String),
    /// Nobody's fault yet: the time for the whole submission is used up.
    OutOfTime,
    /// Nobody's fault: referee got a signal to end.
    Interrupted,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Fault(_, why)
            | Self::Unplayable(why)
            | Self::Inexpressible(why)
            | Self::Unchecked(why)
            | Self::BadInput(why)
            | Self::Internal(why) => why,
            Self::OutOfTime => "the time for the whole run was used up",
            Self::Interrupted => "interrupted",
        })
    }
}

impl Stop {
    /// For a program that is referee's choice and not the user's, such as a JVM.
    pub fn blaming_us(self) -> Self {
        match self {
            Self::OutOfTime | Self::Interrupted => self,
            other => Self::Internal(other.to_string()),
        }
    }
}
