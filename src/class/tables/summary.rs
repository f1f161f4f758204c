//! What staff are told at the end of a run.

use crate::class::ledger::{LedgerRow, Notices};
use crate::model::{AdjustmentKind, Concern, Mark, MarkStatus};

#[derive(Default)]
pub(crate) struct ClassSummary {
    pub graded: usize,
    pub to_review: usize,
    /// The students about whose marks there is a real doubt, each with the first reason.
    doubted: Vec<(Concern, String)>,
    /// Each routine task, with how many students wait for it.
    pub tasks: Vec<String>,
    pub not_graded: Vec<String>,
    pub missing: usize,
    pub notices: Notices,
    /// The files that were written, each with what it is for.
    pub files: Vec<(String, String)>,
}

impl ClassSummary {
    pub(super) fn wrote(&mut self, file: &str, about: impl Into<String>) {
        self.files.push((file.into(), about.into()));
    }

    /// Counts a student, and gives their status as `grades.csv` has it.
    pub(super) fn count(&mut self, row: &LedgerRow, mark: Option<&Mark>) -> &'static str {
        let Some(mark) = mark else {
            self.missing += 1;
            self.notices.add("No submission", row.title());
            return "missing";
        };
        let raise = mark.adjusted_by(AdjustmentKind::Kept);
        if let Some(score) = mark.score.filter(|_| !raise.is_zero()) {
            let line = format!("{}: {score}, in place of {}", row.title(), score - raise);
            self.notices.add("Mark kept by --no-lower", line);
        }
        let with_reason =
            || format!("{}: {}", row.title(), mark.why_not_final().next().unwrap_or_default());
        match mark.status {
            MarkStatus::Graded => {
                self.graded += 1;
                "graded"
            }
            MarkStatus::NotGraded => {
                self.not_graded.push(with_reason());
                "not_graded"
            }
            MarkStatus::NeedsReview => {
                self.to_review += 1;
                let first = mark.review.iter().find(|doubt| !doubt.is_routine());
                self.doubted.extend(first.map(|doubt| (doubt.concern, with_reason())));
                "needs_review"
            }
        }
    }

    /// The real doubts, with those of one kind together.
    pub fn doubts(&self) -> Vec<String> {
        let mut all = self.doubted.clone();
        all.sort_by_key(|(concern, _)| *concern);
        all.into_iter().map(|(_, line)| line).collect()
    }
}
