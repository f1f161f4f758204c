//! JUnit XML in the shape that both Jenkins and GitLab read: a suite a file, a case a scenario.

use std::collections::HashMap;
use std::io::{self, Write};

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use super::failure;
use crate::model::text::visible;
use crate::model::{Outcome, Results, TestName, Verdict};

pub(crate) fn write(results: &Results, out: &mut dyn Write) -> io::Result<()> {
    let tests = grouped(results.outcomes.iter().map(|it| (it.test_among(&results.outcomes), it)));
    let mut report = Report::new("referee");
    for (class, tests) in grouped(tests.iter().map(|test| (&test.0.class, test))) {
        let mut suite = TestSuite::new(&*visible(class));
        suite.set_time(tests.iter().flat_map(|(_, parts)| parts).map(|it| it.time).sum());
        suite.add_test_cases(tests.iter().filter_map(|(test, parts)| case(test, parts)));
        report.add_test_suite(suite);
    }
    report.serialize(out).map_err(io::Error::other)
}

/// The values of each key, in the order in which the keys first come.
fn grouped<K: Clone + Eq + std::hash::Hash, V>(
    pairs: impl Iterator<Item = (K, V)>,
) -> Vec<(K, Vec<V>)> {
    let (mut groups, mut places) = (Vec::new(), HashMap::new());
    for (key, value) in pairs {
        let at = *places.entry(key.clone()).or_insert_with(|| {
            groups.push((key, Vec::new()));
            groups.len() - 1
        });
        groups[at].1.push(value);
    }
    groups
}

/// One test. It ends as the worst of its parts does, and tells of each that failed.
fn case(test: &TestName, parts: &[&Outcome]) -> Option<TestCase> {
    let worst = parts.iter().min_by_key(|part| match part.verdict {
        Verdict::InternalError => 0,
        Verdict::Skipped => 2,
        Verdict::Pass => 3,
        _ => 1,
    })?;
    let mut status = match worst.verdict {
        Verdict::Pass => TestCaseStatus::success(),
        Verdict::Skipped => TestCaseStatus::skipped(),
        Verdict::InternalError => TestCaseStatus::non_success(NonSuccessKind::Error),
        _ => TestCaseStatus::non_success(NonSuccessKind::Failure),
    };
    if let Some(message) = worst.message() {
        status.set_message(&*visible(message));
    }
    // A part's own name says how it ended, such as the score or the kind of disagreement.
    let heading =
        |part: &Outcome| (part.name != test.name).then(|| visible(part.heading()).into_owned());
    let failed = parts.iter().filter(|part| part.failure.is_some());
    let story = |part: &&Outcome| {
        heading(part).map_or(String::new(), |it| it + "\n") + &failure::plain(part)
    };
    if worst.failure.is_some() {
        let stories = Vec::from_iter(failed.clone().map(story));
        status.set_type(worst.verdict.to_string()).set_description(stories.join("\n\n"));
    }
    let mut case = TestCase::new(&*visible(&test.name), status);
    case.set_classname(&*visible(&test.class)).set_time(parts.iter().map(|it| it.time).sum());
    case.extra.insert("file".into(), (&*visible(&worst.file)).into());
    case.extra.insert("line".into(), worst.line.to_string().into());
    let printed = failed.flat_map(|part| &part.failure).flat_map(|it| it.output.lines());
    let mut output = Vec::from_iter(printed.map(|line| visible(line).into_owned()));
    output.extend(heading(worst).filter(|_| worst.failure.is_none()));
    if !output.is_empty() {
        case.set_system_out(output.join("\n"));
    }
    Some(case)
}
