//! What a report can be about: the results of a run, those of a search, or a mark.

use std::borrow::Cow;
use std::fmt;

use super::style::without_colour;
use super::{failure, feedback, pretty};
use crate::model::{
    CheckMark, CheckStatus, Detail, Difference, Finding, Mark, MarkStatus, Outcome, Remark,
    Results, TestName, Verdict,
};

/// Where the formats of test runners file what is not a scenario.
const CHECKS: &str = TestName::CHECKS;

/// Something that every format can render.
#[derive(Clone, Copy)]
pub(crate) enum Report<'a> {
    Run(&'a Results),
    /// Results with a headline in place of their counts, as those of `fuzz` and `audit` have.
    /// `games` counts the generated games that were played.
    Search {
        results: &'a Results,
        headline: &'a str,
        games: Option<usize>,
    },
    Mark(&'a Mark),
}

impl<'a> Report<'a> {
    /// The tests that the formats of test runners list.
    pub(super) fn tests(self) -> Cow<'a, Results> {
        match self {
            Self::Run(results) | Self::Search { results, .. } => Cow::Borrowed(results),
            Self::Mark(mark) => Cow::Owned(as_tests(mark, |check| &check.scenarios)),
        }
    }

    /// The same, with the scenarios that did not count, for a format whose list must not change.
    pub(super) fn all_tests(self) -> Cow<'a, Results> {
        let Self::Mark(mark) = self else { return self.tests() };
        Cow::Owned(as_tests(mark, |it| {
            if it.uncounted.is_empty() { &it.scenarios } else { &it.uncounted }
        }))
    }

    /// A line that says more than the counts of the tests do.
    pub(super) fn headline(self) -> Option<String> {
        match self {
            Self::Run(_) => None,
            Self::Search { headline, .. } => Some(headline.into()),
            Self::Mark(mark) => Some(feedback::headline(mark)),
        }
    }

    /// The terminal report, with colour codes.
    pub fn pretty(self) -> String {
        match self {
            Self::Mark(mark) => feedback::render(mark),
            _ => pretty::render(&self.tests(), self.headline().as_deref()),
        }
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&without_colour(&Report::Run(self).pretty()))
    }
}

fn failed(name: &str, verdict: Verdict, all: impl Iterator<Item = Difference>) -> Outcome {
    let differences = all.collect();
    Outcome::new(CHECKS, 1, name.into(), verdict)
        .failing(Finding { line: 1, differences, ..Finding::default() }.into())
}

fn as_difference(remark: &Remark) -> Difference {
    let run = failure::command_run(remark).map(|lines| without_colour(&lines.join("\n")));
    Difference { detail: run.map(Detail::Trace), ..Difference::saying(remark.to_string()) }
}

fn as_test(check: &CheckMark) -> Outcome {
    let ended = |verdict| Outcome::new(CHECKS, 1, check.name.clone(), verdict);
    match check.status {
        CheckStatus::Passed => ended(Verdict::Pass),
        CheckStatus::Failed => {
            let reason = check.reason.iter().map(Difference::saying);
            let bare = check.findings.is_empty().then(|| Difference::saying("did not pass"));
            let all = reason.chain(check.findings.iter().map(as_difference)).chain(bare);
            failed(&check.name, Verdict::Mismatch, all)
        }
        _ => Outcome { reason: check.reason.clone(), ..ended(Verdict::Skipped) },
    }
}

/// The scenarios, then each other check as one test, and last the mark itself.
fn as_tests(mark: &Mark, scenarios_of: fn(&CheckMark) -> &[Outcome]) -> Results {
    let checks = mark.checks.iter().filter(|check| !check.note);
    let headline = feedback::headline(mark);
    let last = match mark.status {
        MarkStatus::Graded => Outcome::new(CHECKS, 1, headline, Verdict::Pass),
        MarkStatus::NeedsReview => {
            failed(&headline, Verdict::Mismatch, mark.review_lines().map(Difference::saying))
        }
        MarkStatus::NotGraded => {
            failed(&headline, Verdict::InternalError, mark.error.iter().map(Difference::saying))
        }
    };
    let last = Outcome { test: Some(TestName::new(CHECKS, "mark")), ..last };
    let scenarios = checks.clone().flat_map(|check| {
        scenarios_of(check).iter().cloned().map(|mut outcome| {
            if outcome.is_generated() {
                outcome.test = Some(TestName::new(CHECKS, &check.name));
            }
            outcome
        })
    });
    let others = checks.filter(|check| scenarios_of(check).is_empty()).map(as_test);
    Results {
        is_of_the_reference: false,
        waiting: mark.provenance.waiting,
        pauses_shortened: mark.provenance.pauses_shortened,
        seed: mark.provenance.seed,
        isolation: Some(mark.provenance.isolation.clone()),
        outcomes: scenarios.chain(others).chain([last]).collect(),
    }
}
