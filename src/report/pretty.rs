//! The terminal report: each failure in full, then a line a file.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use anstyle::Style;

use super::style::{GREEN, RED, YELLOW};
use super::{failure, mutants};
use crate::model::text::{self, visible};
use crate::model::{Outcome, Results, Summary, Verdict};

/// What stopped a program at its first request. That is one fault, however many scenarios meet it.
fn false_start(outcome: &Outcome) -> Option<&str> {
    let finding = &outcome.failure.as_ref()?.finding;
    let stopped = outcome.verdict != Verdict::Mismatch && finding.after.is_empty();
    stopped.then_some(&finding.differences.first()?.message)
}

/// A cause that is told once, for all the scenarios that share it.
fn shared_cause(outcome: &Outcome) -> Option<&str> {
    false_start(outcome).or(outcome.reason.as_deref())
}

/// The report, with colour codes. A headline stands in place of the counts.
pub(super) fn render(results: &Results, headline: Option<&str>) -> String {
    let counted = || results.outcomes.iter().filter(|it| it.set_apart().is_none());
    let mut causes: HashMap<&str, usize> = HashMap::new();
    for cause in counted().filter_map(shared_cause) {
        *causes.entry(cause).or_default() += 1;
    }
    // The gaps of an audit often have the same scenario to show.
    let (mut out, mut scenarios) = (String::new(), HashSet::new());
    for outcome in counted() {
        let alike = shared_cause(outcome).map_or(Some(1), |cause| causes.remove(cause));
        if let Some(alike) = alike {
            let scenario = outcome.failure.as_ref().and_then(|it| it.scenario.as_deref());
            tell(outcome, alike - 1, scenario.filter(|it| !scenarios.insert(*it)), &mut out);
        }
    }
    mutants::list_apart(&results.outcomes, &mut out);
    for outcomes in Vec::from_iter(counted()).chunk_by(|a, b| a.file == b.file) {
        let summary = Summary::of(outcomes.iter().copied());
        let (style, word) = judgement(summary);
        let (file, passed, all) = (visible(&outcomes[0].file), summary.passed, outcomes.len());
        let _ = writeln!(out, "{style}{word:<4}{style:#}  {file}  {passed} of {all}");
    }
    if let Some(protection) = &results.isolation {
        let _ = writeln!(out, "isolation: {}", protection.names());
    }
    if results.pauses_shortened {
        out += "pauses: shortened where that is safe\n";
    }
    if let Some(waiting) = results.waiting {
        let _ = writeln!(out, "waiting for input: {}", waiting.describe());
    }
    if results.is_of_the_reference {
        out += "the reference played, not your work: for that, add `--submission PATH` or `-- COMMAND`\n";
    }
    let summary = Summary::of(counted());
    let (style, _) = judgement(summary);
    let summary = headline.map_or_else(|| summary.to_string(), String::from);
    let _ = writeln!(out, "\n{style}{summary}{style:#}");
    out
}

fn judgement(summary: Summary) -> (Style, &'static str) {
    match summary {
        Summary { failed: 0, skipped: 0, .. } => (GREEN, "ok"),
        Summary { failed: 0, .. } => (YELLOW, "skip"),
        _ => (RED, "fail"),
    }
}

/// `told` is the outcome's scenario, if an earlier one has shown that.
fn tell(outcome: &Outcome, others: usize, told: Option<&str>, out: &mut String) {
    let (style, word, mut lines) = match (&outcome.failure, &outcome.reason, &outcome.void) {
        (Some(failure), ..) if let Some(head) = told.and_then(|it| it.lines().next()) => {
            let same = format!("as in the scenario above: {}", visible(head.trim_start()));
            (RED, "FAIL", vec![visible(&failure.finding.headline()).into(), same])
        }
        (Some(failure), ..) => (RED, "FAIL", failure::lines(outcome, failure)),
        (_, Some(reason), _) => (YELLOW, "SKIP", vec![visible(reason).into()]),
        (.., Some(reason)) => {
            (YELLOW, "VOID", vec![format!("everyone gets the credit: {}", visible(reason))])
        }
        _ => return,
    };
    if others > 0 {
        let fate = if outcome.failure.is_some() { "cannot start" } else { "skipped" };
        lines.push(format!("{} {fate}, for the same reason", text::count(others, "more scenario")));
    }
    let verdict = match outcome.verdict {
        Verdict::Pass | Verdict::Mismatch | Verdict::Skipped => String::new(),
        other => format!("  ({other})"),
    };
    let (place, name) = (failure::place(outcome), visible(&outcome.name));
    let _ = writeln!(out, "{style}{word}{style:#} {place}  {name}{verdict}");
    for line in lines {
        let _ = writeln!(out, "{}", format!("  {line}").trim_end());
    }
    out.push('\n');
}
