//! The story of one failure, as every format that is read by people tells it.
//!
//! All text from a spec or a subject passes through `visible`, so it stays text.

use anstyle::AnsiColor;
use similar::{ChangeTag, TextDiff};

use super::board;
use super::style::{BOLD, DIM, without_colour};
use crate::model::text::{self, visible};
use crate::model::{Board, Detail, Failure, Finding, Outcome, Remark};

/// How many of the latest steps are shown as leading up to a finding.
const STEPS_SHOWN: usize = 8;

/// The file and the line of the failing step. What was generated has no line.
pub(super) fn place(outcome: &Outcome) -> String {
    let (file, failure) = (visible(&outcome.file), outcome.failure.as_ref());
    match outcome.line {
        0 => file.into(),
        line => format!("{file}:{}", failure.map_or(line, |failure| failure.finding.line)),
    }
}

/// The story of a failure as lines with colour codes, and no heading.
pub(super) fn lines(outcome: &Outcome, failure: &Failure) -> Vec<String> {
    let mut lines = Vec::new();
    let as_read = failure.view.as_ref().and_then(|view| view.board_as_read.as_ref());
    // The rules' own picture has marks, so it stands in for a board that was read the same.
    let is_as_read = |board: &&Board| as_read.is_none_or(|read| board.has_cells_of(read));
    let picture = failure.board.as_ref().filter(is_as_read).or(as_read);
    let title = as_read.map(|_| "the board as read:".to_owned());
    let picture = picture.map(|board| title.into_iter().chain(board::alone(board)).collect());
    let early_picture = if failure.departure.is_none() { picture.clone() } else { None };
    tell(&failure.finding, early_picture, &mut lines);
    if let Some(departure) = &failure.departure {
        gap(&mut lines);
        lines.push(format!("{BOLD}first left the rules{BOLD:#} at line {}", departure.line));
        tell(departure, picture, &mut lines);
    }
    let screen = failure.view.as_ref().map_or("", |view| &view.screen);
    quote("the screen:", '>', screen, &mut lines);
    quote("the program printed:", '|', &failure.output, &mut lines);
    if outcome.flaky {
        lines.push("flaky: the same requests did not fail like this on another run".into());
    }
    if let Some(scenario) = &failure.scenario {
        gap(&mut lines);
        lines.push("as a scenario:".into());
        lines.extend(scenario.lines().map(|line| visible(line).into()));
        gap(&mut lines);
    }
    if let Some(mistake) = &failure.mistake {
        lines.push(format!("{BOLD}likely mistake:{BOLD:#} {}", mistake.advice));
    }
    for (at, line) in failure.hint.iter().flat_map(|hint| hint.lines()).enumerate() {
        lines.push(format!("{} {}", if at == 0 { "hint:" } else { "     " }, visible(line)));
    }
    if let Some(command) = &failure.repeat {
        lines.push(format!("{DIM}repeat:{DIM:#} {}", visible(command)));
    }
    lines.pop_if(|line| line.is_empty());
    lines
}

/// The story as one text with no colour. It is empty for a scenario that did not fail.
pub(super) fn plain(outcome: &Outcome) -> String {
    let lines = outcome.failure.as_ref().map(|failure| lines(outcome, failure));
    without_colour(&lines.unwrap_or_default().join("\n"))
}

/// What a command printed wrongly, its input and its other output, as lines with colour codes.
/// `None` for a remark that has no more than a quote.
pub(super) fn command_run(remark: &Remark) -> Option<Vec<String>> {
    let mut lines = match remark.detail.as_deref() {
        Some(Detail::Texts { expected, actual }) => text_diff(expected, actual),
        _ if remark.input.is_empty() => return None,
        _ => Vec::new(),
    };
    quote("the input:", '<', &remark.input, &mut lines);
    quote("the command also printed:", '|', &remark.quote, &mut lines);
    Some(lines)
}

fn quote(title: &str, edge: char, text: &str, lines: &mut Vec<String>) {
    if !text.is_empty() {
        gap(lines);
        lines.push(title.into());
        lines.extend(text.lines().map(|line| format!("{DIM}{edge}{DIM:#} {}", visible(line))));
    }
}

fn gap(lines: &mut Vec<String>) {
    if lines.last().is_some_and(|line| !line.is_empty()) {
        lines.push(String::new());
    }
}

/// The latest steps that led to a finding, if any did.
pub(super) fn steps_before(finding: &Finding) -> Option<String> {
    let hidden = finding.after.len().saturating_sub(STEPS_SHOWN);
    let start = if hidden > 0 { "...; " } else { "" };
    let steps = finding.after[hidden..].join("; ");
    (!finding.after.is_empty()).then(|| format!("{start}{}", visible(&steps)))
}

fn tell(finding: &Finding, picture: Option<Vec<String>>, lines: &mut Vec<String>) {
    lines.extend(steps_before(finding).map(|steps| format!("after {steps}")));
    let mut pictures = Vec::new();
    for difference in &finding.differences {
        lines.push(format!("{BOLD}{}{BOLD:#}", visible(&finding.sentence(difference))));
        match &difference.detail {
            Some(Detail::Boards { expected, actual }) => {
                pictures.push(board::side_by_side(expected, actual));
            }
            Some(Detail::Texts { expected, actual }) => lines.extend(text_diff(expected, actual)),
            Some(Detail::Trace(trace)) => {
                lines.extend(text::as_seen(trace).lines().map(|it| format!("  {}", visible(it))));
            }
            None => {}
        }
    }
    if pictures.is_empty() {
        pictures.extend(picture);
    }
    for picture in pictures {
        gap(lines);
        lines.extend(picture);
        gap(lines);
    }
}

/// Two texts compared line by line. Each line is quoted, which shows blanks and line endings.
pub(super) fn text_diff(expected: &str, actual: &str) -> Vec<String> {
    let (missing, extra) = (AnsiColor::Green.on_default(), AnsiColor::Red.on_default());
    // A last line with no line break must not differ from the same line in the middle.
    let end = if expected.ends_with('\n') || actual.ends_with('\n') { "" } else { "\n" };
    let ended = |text: &str| if text.is_empty() { String::new() } else { format!("{text}{end}") };
    let (expected, actual) = (ended(expected), ended(actual));
    let diff = TextDiff::from_lines(&expected, &actual);
    let line = |change: similar::Change<&str>| {
        let line = visible(change.value().strip_suffix(end).unwrap_or(change.value()));
        match change.tag() {
            ChangeTag::Equal => format!("           \"{line}\""),
            ChangeTag::Delete => format!("{missing}  expected \"{line}\"{missing:#}"),
            ChangeTag::Insert => format!("{extra}       got \"{line}\"{extra:#}"),
        }
    };
    diff.iter_all_changes().map(line).collect()
}
