//! What a report can be about: the results of a run, those of a search, or a mark.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Write};

use super::style::without_colour;
use super::{feedback, json, pretty};
use crate::model::{
    CheckMark, CheckStatus, Difference, Finding, Mark, MarkStatus, Outcome, Results, Verdict,
};

/// Where the formats of test runners file what is not a scenario.
const CHECKS: &str = "checks";

/// Something that every format can render.
pub(crate) trait Report {
    /// The tests that the formats of test runners list.
    fn tests(&self) -> Cow<'_, Results>;

    /// A line that says more than the counts of the tests do.
    fn headline(&self) -> Option<String> {
        None
    }

    /// The mark, if the report is about one.
    fn mark(&self) -> Option<&Mark> {
        None
    }

    /// The terminal report, with colour codes.
    fn pretty(&self) -> String {
        match self.mark() {
            Some(mark) => feedback::render(mark),
            None => pretty::render(&self.tests(), self.headline().as_deref()),
        }
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        match self.mark() {
            Some(mark) => json::write(mark, out),
            None => json::write(json::of_run(&self.tests(), None), out),
        }
    }
}

impl Report for Results {
    fn tests(&self) -> Cow<'_, Results> {
        Cow::Borrowed(self)
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&without_colour(&self.pretty()))
    }
}

/// Results with a headline in place of their counts, as those of `fuzz` and `audit` have.
pub(crate) struct Headed<'a> {
    pub results: &'a Results,
    pub headline: String,
    /// How many generated games were played.
    pub games: Option<usize>,
}

impl Report for Headed<'_> {
    fn tests(&self) -> Cow<'_, Results> {
        Cow::Borrowed(self.results)
    }

    fn headline(&self) -> Option<String> {
        Some(self.headline.clone())
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        json::write(json::of_run(self.results, self.games), out)
    }
}

fn failed(name: &str, verdict: Verdict, messages: impl IntoIterator<Item = String>) -> Outcome {
    let differences = messages.into_iter().map(Difference::saying).collect();
    Outcome::new(CHECKS, 1, name.into(), verdict)
        .failing(Finding { line: 1, after: Vec::new(), call: String::new(), differences }.into())
}

fn as_test(check: &CheckMark) -> Outcome {
    let ended = |verdict| Outcome::new(CHECKS, 1, check.name.clone(), verdict);
    match check.status {
        CheckStatus::Passed => ended(Verdict::Pass),
        CheckStatus::Failed => {
            let mut messages = Vec::from_iter(check.reason.clone());
            messages.extend(check.findings.iter().map(ToString::to_string));
            messages.extend(check.findings.is_empty().then(|| "did not pass".into()));
            failed(&check.name, Verdict::Mismatch, messages)
        }
        _ => Outcome { reason: check.reason.clone(), ..ended(Verdict::Skipped) },
    }
}

impl Report for Mark {
    /// The scenarios, then each other check as one test, and last the mark itself.
    fn tests(&self) -> Cow<'_, Results> {
        let checks = self.checks.iter().filter(|check| !check.note);
        let headline = feedback::headline(self);
        let last = match self.status {
            MarkStatus::Graded => Outcome::new(CHECKS, 1, headline, Verdict::Pass),
            MarkStatus::NeedsReview => failed(&headline, Verdict::Mismatch, self.review_lines()),
            MarkStatus::NotGraded => failed(&headline, Verdict::InternalError, self.error.clone()),
        };
        let scenarios = checks.clone().flat_map(|check| check.scenarios.clone());
        let others = checks.filter(|check| check.scenarios.is_empty()).map(as_test);
        Cow::Owned(Results {
            is_of_the_reference: false,
            waiting: self.provenance.waiting,
            seed: self.provenance.seed,
            isolation: Some(self.provenance.isolation.clone()),
            outcomes: scenarios.chain(others).chain([last]).collect(),
        })
    }

    fn mark(&self) -> Option<&Mark> {
        Some(self)
    }

    fn headline(&self) -> Option<String> {
        Some(feedback::headline(self))
    }
}
