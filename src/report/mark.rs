//! A mark in each format.

use std::borrow::Cow;
use std::io::{self, Write};

use serde::Serialize;

use super::{Report, feedback, html};
use crate::model::{
    CheckMark, CheckStatus, Difference, Finding, Mark, MarkStatus, Outcome, Results, Verdict,
};

/// Where the formats of test runners file what is not a scenario.
const CHECKS: &str = "checks";

#[derive(Serialize)]
struct Document<'a> {
    schema: u32,
    #[serde(flatten)]
    mark: &'a Mark,
}

fn failed(name: &str, verdict: Verdict, messages: impl IntoIterator<Item = String>) -> Outcome {
    let differences = messages.into_iter().map(Difference::saying).collect();
    Outcome::new(CHECKS, 1, name.into(), verdict)
        .failing(Finding { line: 1, after: Vec::new(), call: String::new(), differences }.into())
}

fn as_test(check: &CheckMark) -> Outcome {
    match check.status {
        CheckStatus::Passed => Outcome::new(CHECKS, 1, check.name.clone(), Verdict::Pass),
        CheckStatus::Failed => {
            let messages =
                check.reason.iter().cloned().chain(check.findings.iter().map(ToString::to_string));
            failed(
                &check.name,
                Verdict::Mismatch,
                messages.chain(check.findings.is_empty().then(|| "did not pass".into())),
            )
        }
        _ => Outcome {
            reason: check.reason.clone(),
            ..Outcome::new(CHECKS, 1, check.name.clone(), Verdict::Skipped)
        },
    }
}

impl Report for Mark {
    fn pretty(&self) -> String {
        feedback::render(self)
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        serde_json::to_writer(&mut *out, &Document { schema: 1, mark: self })?;
        writeln!(out)
    }

    fn html(&self) -> String {
        html::feedback(self)
    }

    /// The scenarios, then each other check as one test, and last the mark itself.
    fn tests(&self) -> Cow<'_, Results> {
        let (with, without): (Vec<_>, Vec<_>) = self
            .checks
            .iter()
            .filter(|check| !check.note)
            .partition(|check| !check.scenarios.is_empty());
        let headline = feedback::headline(self);
        let last = match self.status {
            MarkStatus::Graded => Outcome::new(CHECKS, 1, headline, Verdict::Pass),
            MarkStatus::NeedsReview => failed(&headline, Verdict::Mismatch, self.review.clone()),
            MarkStatus::NotGraded => failed(&headline, Verdict::InternalError, self.error.clone()),
        };
        let scenarios = with.into_iter().flat_map(|check| check.scenarios.clone());
        let outcomes = scenarios.chain(without.into_iter().map(as_test)).chain([last]).collect();
        Cow::Owned(Results {
            is_of_the_reference: false,
            waiting: self.provenance.waiting,
            seed: self.provenance.seed,
            isolation: Some(self.provenance.isolation.clone()),
            outcomes,
        })
    }

    fn mark(&self) -> Option<&Mark> {
        Some(self)
    }

    fn headline(&self) -> Option<String> {
        Some(feedback::headline(self))
    }
}
