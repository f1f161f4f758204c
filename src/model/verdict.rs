//! How a scenario can end, and why a call can go without a reply.

use serde::{Deserialize, Serialize};

/// How a scenario ended. Treat a variant that you do not know as not passed.
/// It displays as the name that results use, such as `output_limit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum Verdict {
    /// Every expectation was met.
    Pass,
    /// An answer or the state was not the expected one.
    Mismatch,
    /// The program ended before it replied.
    Crash,
    /// A step took longer than its limit.
    Timeout,
    /// A step printed more than its limit.
    OutputLimit,
    /// The program used more memory than its limit.
    MemoryLimit,
    /// The program answered in a form that the protocol does not have.
    ProtocolError,
    /// The submission, or the part of it that the scenario needs, does not compile.
    BuildError,
    /// A console's screen could not be read. The dialect may be at fault, so a person must look.
    Unreadable,
    /// referee or the machine failed. This says nothing about the subject.
    InternalError,
    /// The scenario was not run.
    Skipped,
}

impl Verdict {
    /// Whether it takes running into a limit, and so a wait, to reach.
    pub(crate) fn is_slow(self) -> bool {
        matches!(self, Self::Timeout | Self::OutputLimit | Self::ProtocolError | Self::MemoryLimit)
    }
}

/// Why a call has no reply. Each variant is one party's doing, never two.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[error("{0}")]
pub(crate) enum Stop {
    /// The subject's fault, with the verdict that it earns.
    #[error("{1}")]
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
    #[error("the time for the whole run was used up")]
    OutOfTime,
    /// Nobody's fault: referee got a signal to end.
    #[error("interrupted")]
    Interrupted,
}

impl Stop {
    /// The same stop as referee's own fault. It is for a program that referee chose, such as a JVM.
    pub fn blaming_us(self) -> Self {
        match self {
            Self::OutOfTime | Self::Interrupted => self,
            other => Self::Internal(other.to_string()),
        }
    }
}
