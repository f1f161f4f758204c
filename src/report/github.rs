//! GitHub Actions: annotations, and a step summary in Markdown.
//!
//! A program's output appears only inside an escaped message, so it can issue no command.

use std::io::{self, Write};

use super::style::without_colour;
use super::{Report, cause, failure};
use crate::model::text::visible;
use crate::model::{Cause, Outcome, Summary, Verdict};
use crate::yaml::Problems;

/// The longest summary. GitHub drops one over 1 MiB, and the step may have written some already.
const MAX_SUMMARY_SIZE: usize = 900_000;

/// The line of one annotation.
fn annotation(level: &str, properties: &[(&str, &str)], message: &str) -> String {
    let escape = |text: &str| text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    let property = |(key, value): &(&str, &str)| {
        format!("{key}={}", escape(&visible(value)).replace(':', "%3A").replace(',', "%2C"))
    };
    let properties: Vec<String> = properties.iter().map(property).collect();
    format!("::{level} {}::{}", properties.join(","), escape(message))
}

fn of_outcome(outcome: &Outcome) -> String {
    let (level, line, message) = match &outcome.failure {
        Some(failure) => ("error", failure.finding.line, failure::plain(outcome)),
        None => {
            let reason = visible(outcome.message().unwrap_or_default());
            ("warning", outcome.line, format!("skipped: {reason}"))
        }
    };
    let line = line.to_string();
    let properties = [("file", &*outcome.file), ("line", &line), ("title", &outcome.name)];
    annotation(level, &properties[if outcome.is_generated() { 2 } else { 0 }..], &message)
}

fn story(cause: &Cause<'_>) -> String {
    without_colour(&cause::lines(cause).join("\n"))
}

/// An error on the likeliest line, and a warning on each of the others. A cause with no line goes
/// on that of its scenario.
fn of_cause(cause: &Cause<'_>) -> Vec<String> {
    let mut places = Vec::from_iter(cause.locations().into_iter().map(|it| (it.file, it.line)));
    let written = cause.outcomes.first().filter(|it| it.line > 0 && places.is_empty());
    places
        .extend(written.map(|it| {
            (it.file.clone(), it.failure.as_ref().map_or(it.line, |it| it.finding.line))
        }));
    let at = |(at, (file, line)): (usize, &(String, usize))| {
        let properties = [("file", &**file), ("line", &line.to_string()), ("title", &cause.title)];
        match at {
            0 => annotation("error", &properties, &story(cause)),
            _ => annotation("warning", &properties, "This line may be at fault instead."),
        }
    };
    match &places[..] {
        [] => vec![annotation("error", &[("title", &cause.title)], &story(cause))],
        _ => places.iter().enumerate().map(at).collect(),
    }
}

pub(crate) fn write(report: Report<'_>, out: &mut dyn Write) -> io::Result<()> {
    let results = report.tests();
    let lines = match report {
        Report::Mark(mark) => {
            let causes = mark.causes();
            // The last test is the mark itself, which fails if it is not final.
            let doubts = results.outcomes.last().filter(|it| it.failure.is_some()).map(of_outcome);
            causes.iter().flat_map(of_cause).chain(doubts).collect()
        }
        _ => Vec::from_iter(
            results.outcomes.iter().filter(|it| it.verdict != Verdict::Pass).map(of_outcome),
        ),
    };
    lines.iter().try_for_each(|line| writeln!(out, "{line}"))?;
    writeln!(out, "{}", results.summary())?;
    let Some(headline) = report.headline() else { return Ok(()) };
    writeln!(out, "{}", annotation("notice", &[("title", "Mark")], &headline))
}

/// Annotates the lines that hold spec errors.
pub(crate) fn write_problems(problems: &Problems, out: &mut dyn Write) -> io::Result<()> {
    for problem in problems.iter() {
        let Some((file, line, column)) = problem.position() else { continue };
        let (line, column) = (line.to_string(), column.to_string());
        let message: Vec<_> =
            [&problem.title].into_iter().chain(&problem.helps).map(|line| visible(line)).collect();
        let level = if problem.is_error { "error" } else { "warning" };
        let place = [("file", file), ("line", &line), ("col", &column)];
        writeln!(out, "{}", annotation(level, &place, &message.join("\n")))?;
    }
    Ok(())
}

/// Text that neither Markdown nor HTML will interpret.
fn inert(text: &str) -> String {
    let special = |c: char| "&<>|\\`*_[]~#$@!".contains(c);
    let escape = |c| if special(c) { format!("&#{};", c as u32) } else { c.into() };
    visible(text).chars().map(escape).collect()
}

pub(crate) fn step_summary(report: Report<'_>) -> String {
    let results = report.tests();
    let files = results.by_file().map(|(file, outcomes)| {
        let Summary { passed, failed, skipped } = Summary::of(outcomes);
        format!("| {} | {passed} | {failed} | {skipped} |\n", inert(file))
    });
    let fenced = |story: String| {
        let longest_run = story.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest_run.max(2) + 1);
        format!("{fence}text\n{story}\n{fence}\n")
    };
    let of_failure = |outcome: &Outcome| {
        let (name, file) = (inert(outcome.heading()), inert(&outcome.file));
        let line = if outcome.line == 0 { String::new() } else { format!(":{}", outcome.line) };
        format!("\n#### {name}\n\n{file}{line}\n\n{}", fenced(failure::plain(outcome)))
    };
    let failures = match report {
        Report::Mark(mark) => Vec::from_iter((1..).zip(&mark.causes()).map(|(number, it)| {
            format!("\n#### {}\n\n{}", inert(&cause::heading(number, it)), fenced(story(it)))
        })),
        _ => results.outcomes.iter().filter(|it| it.failure.is_some()).map(of_failure).collect(),
    };
    let title = report.headline().map_or_else(|| results.summary().to_string(), |it| inert(&it));
    let mut summary = format!(
        "### referee: {title}\n\n| File | Passed | Failed | Skipped |\n|---|--:|--:|--:|\n"
    );
    for part in files.chain(failures) {
        if summary.len() + part.len() > MAX_SUMMARY_SIZE {
            summary += "\nThe rest does not fit in a summary: see the log.\n";
            break;
        }
        summary += &part;
    }
    summary
}
