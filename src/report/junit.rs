//! JUnit XML in the shape that both Jenkins and GitLab read: a suite a file, a case a scenario.

use std::io::{self, Write};

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::failure;
use crate::model::text::visible;
use crate::model::{Outcome, Results, Verdict};

pub(crate) fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let mut report = Report::new("referee");
    for (file, outcomes) in results.by_file() {
        let mut suite = TestSuite::new(&*visible(file));
        suite.set_time(outcomes.iter().map(|outcome| outcome.time).sum());
        suite.add_test_cases(outcomes.iter().map(case));
        report.add_test_suite(suite);
    }
    report.serialize(out).map_err(io::Error::other)
}

fn case(outcome: &Outcome) -> TestCase {
    let mut status = match outcome.verdict {
        Verdict::Pass => TestCaseStatus::success(),
        Verdict::Skipped => TestCaseStatus::skipped(),
        Verdict::InternalError => TestCaseStatus::non_success(NonSuccessKind::Error),
        _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    if let Some(message) = outcome.message() {
        status.set_message(&*visible(message));
    }
    if outcome.failure.is_some() {
        status.set_type(outcome.verdict.to_string()).set_description(failure::plain(outcome));
    }
    let file = visible(&outcome.file);
    let mut case = TestCase::new(&*visible(&outcome.name), status);
    case.set_classname(&*file).set_time(outcome.time);
    case.extra.insert("file".into(), (&*file).into());
    case.extra.insert("line".into(), outcome.line.to_string().into());
    if let Some(failure) = outcome.failure.as_ref().filter(|failure| !failure.output.is_empty()) {
        case.set_system_out(failure.output.lines().map(visible).collect::<Vec<_>>().join("\n"));
    }
    case
}
