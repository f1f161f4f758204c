//! Decides when a failed scenario is tried again, and what the tries add up to. Pure.
//!
//! A failure in a used instance is tried again in a new one. If it passes there, it was either
//! state left by earlier scenarios, which is a fault of `new`, or chance. A retry never simply
//! turns a failure into a pass.

use super::halt::Halt;
use super::play::Mode;
use crate::model::Verdict;

/// How a scenario first failed.
#[derive(Clone, Copy)]
pub(super) struct FirstTry {
    pub verdict: Verdict,
    /// The instance had played nothing before.
    pub was_new: bool,
    /// The subject keeps nothing from one scenario to the next.
    pub forgets: bool,
    /// The scenario has `varies`.
    pub is_about_chance: bool,
    /// The rules can say what went wrong, since the scenario does not override them.
    pub can_be_explained: bool,
}

/// How a retry ended, compared with the first try.
#[derive(Clone, Copy, Debug)]
pub(super) enum Retried {
    Passed,
    FailedAlike,
    FailedOtherwise,
    Skipped,
    InternalError,
}

impl Retried {
    pub fn of(again: Option<&Halt>, first: &Halt) -> Self {
        let Some(again) = again else { return Self::Passed };
        match again.verdict() {
            Verdict::InternalError => Self::InternalError,
            Verdict::Skipped => Self::Skipped,
            _ if again.is_like(first) => Self::FailedAlike,
            _ => Self::FailedOtherwise,
        }
    }
}

#[derive(Debug, PartialEq)]
pub(super) enum Decision {
    Retry(Mode),
    ReportFirst,
    ReportLatest,
    ReportFlaky,
    /// It passes alone, so the scenarios before it may be to blame.
    SuspectLeak,
}

pub(super) fn decide(first: FirstTry, retries: &[Retried]) -> Decision {
    use Decision::{ReportFirst, ReportFlaky, ReportLatest, Retry, SuspectLeak};
    use Retried::{FailedAlike, FailedOtherwise, InternalError, Passed, Skipped};
    let is_mismatch = first.verdict == Verdict::Mismatch;
    let was_clean = first.was_new || (first.forgets && is_mismatch);
    match (first.verdict, retries) {
        (Verdict::InternalError | Verdict::BuildError | Verdict::Skipped, _) => ReportFirst,
        // A scenario about chance has had all of its runs, and more would only add to its luck.
        (Verdict::Mismatch, _) if first.is_about_chance => ReportFirst,
        (_, [.., InternalError]) => ReportLatest,

        // A crash may be a start that the machine spoilt, and another try costs no waiting.
        (Verdict::Crash, []) if first.was_new => Retry(Mode::Pipelined),
        (Verdict::Crash, [Passed]) if first.was_new => ReportFlaky,
        _ if first.was_new && !is_mismatch => ReportFirst,

        // One run usually serves as both the retry and the explanation.
        (_, []) if first.can_be_explained => Retry(Mode::Explained),
        (_, [.., FailedAlike]) => ReportLatest,
        (_, [] | [_]) => Retry(Mode::LockStep),
        (_, [.., Skipped]) => ReportFirst,
        _ if was_clean => ReportFlaky,
        (_, [.., FailedOtherwise]) => ReportLatest,
        (_, [.., Passed]) => SuspectLeak,
    }
}

#[cfg(test)]
mod tests {
    use super::Decision::*;
    use super::Retried::*;
    use super::*;

    const USED: FirstTry = FirstTry {
        verdict: Verdict::Mismatch,
        was_new: false,
        forgets: false,
        is_about_chance: false,
        can_be_explained: true,
    };
    const NEW: FirstTry = FirstTry { was_new: true, ..USED };
    const FORGETFUL: FirstTry = FirstTry { forgets: true, ..USED };

    #[test]
    fn each_course_of_tries_leads_to_its_decision() {
        let ending = |verdict, first| FirstTry { verdict, ..first };
        let table: [(FirstTry, &[Retried], Decision); 24] = [
            (ending(Verdict::BuildError, USED), &[], ReportFirst),
            (ending(Verdict::Skipped, USED), &[], ReportFirst),
            (ending(Verdict::InternalError, USED), &[], ReportFirst),
            (FirstTry { is_about_chance: true, ..USED }, &[], ReportFirst),
            (ending(Verdict::Timeout, NEW), &[], ReportFirst),
            (ending(Verdict::Timeout, USED), &[], Retry(Mode::Explained)),
            (ending(Verdict::Crash, NEW), &[], Retry(Mode::Pipelined)),
            (ending(Verdict::Crash, NEW), &[Passed], ReportFlaky),
            (ending(Verdict::Crash, NEW), &[FailedAlike], ReportFirst),
            (ending(Verdict::Crash, NEW), &[InternalError], ReportLatest),
            (NEW, &[], Retry(Mode::Explained)),
            (FirstTry { can_be_explained: false, ..NEW }, &[], Retry(Mode::LockStep)),
            (NEW, &[FailedAlike], ReportLatest),
            (NEW, &[Passed], Retry(Mode::LockStep)),
            (NEW, &[Skipped], Retry(Mode::LockStep)),
            (NEW, &[Passed, FailedAlike], ReportLatest),
            (NEW, &[Passed, InternalError], ReportLatest),
            (NEW, &[Passed, Skipped], ReportFirst),
            (NEW, &[Passed, Passed], ReportFlaky),
            (NEW, &[Passed, FailedOtherwise], ReportFlaky),
            (USED, &[Passed, FailedOtherwise], ReportLatest),
            (USED, &[Passed, Passed], SuspectLeak),
            (FORGETFUL, &[Passed, Passed], ReportFlaky),
            (ending(Verdict::MemoryLimit, FORGETFUL), &[Passed, Passed], SuspectLeak),
        ];
        for (row, (first, retries, decision)) in table.into_iter().enumerate() {
            assert_eq!(decide(first, retries), decision, "row {row}");
        }
    }
}
