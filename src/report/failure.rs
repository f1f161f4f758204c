//! The story of one failure, as every format that is read by people tells it.
//!
//! All text from a spec or a subject passes through `visible`, so it stays text.

use anstyle::AnsiColor;
use similar::{ChangeTag, TextDiff};

use super::board;
use super::style::{BOLD, DIM, without_colour};
use crate::model::text::{self, visible};
use crate::model::{Board, Detail, Difference, Failure, Finding, Outcome, Remark, Verdict};

/// How many of the latest steps are shown as leading up to a finding.
const STEPS_SHOWN: usize = 8;

pub(super) const FLAKY: &str = "flaky: the same requests did not fail like this on another run";
/// What starts a line that two compared texts both have.
pub(super) const EQUAL: &str = "           \"";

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
    let picture = picture(failure);
    let early_picture = if failure.departure.is_none() { picture.clone() } else { None };
    tell(&failure.finding, early_picture, &mut lines);
    if let Some(departure) = &failure.departure {
        gap(&mut lines);
        // The line is one of the scenario's, and means nothing beside the student's own words.
        let line = if departure.told.is_some() {
            String::new()
        } else {
            format!(" at line {}", departure.line)
        };
        lines.push(format!("{BOLD}first left the rules{BOLD:#}{line}"));
        tell(departure, picture, &mut lines);
    }
    let screen = failure.view.as_ref().map_or("", |view| &view.screen);
    quote("the screen:", '>', screen, &mut lines);
    if failure.diagnosis.is_none() || is_explained_by_output(failure, outcome.verdict) {
        quote("the program printed:", '|', &failure.output, &mut lines);
    }
    if outcome.flaky {
        lines.push(FLAKY.into());
    }
    if let Some(scenario) = failure.scenario.as_ref().filter(|_| failure.finding.told.is_none()) {
        gap(&mut lines);
        lines.push("as a scenario:".into());
        lines.extend(scenario.lines().map(|line| visible(line).into()));
        gap(&mut lines);
    }
    lines.extend(advice(failure));
    if let Some(command) = &failure.repeat {
        lines.push(format!("{DIM}repeat:{DIM:#} {}", visible(command)));
    }
    lines.pop_if(|line| line.is_empty());
    lines
}

/// Whether what the program printed is likely to say why it failed.
pub(super) fn is_explained_by_output(failure: &Failure, verdict: Verdict) -> bool {
    // A host reports a crash itself.
    let is_hosted = failure.finding.told.is_some();
    verdict == Verdict::OutputLimit
        || !(is_hosted || verdict == Verdict::Mismatch)
        || failure.finding.call.is_empty()
}

/// The board at a failure.
pub(super) fn picture(failure: &Failure) -> Option<Vec<String>> {
    let as_read = failure.view.as_ref().and_then(|view| view.board_as_read.as_ref());
    // The rules' own picture has marks, so it stands in for a board that was read the same.
    let is_as_read = |board: &&Board| as_read.is_none_or(|read| board.has_cells_of(read));
    let picture = failure.board.as_ref().filter(is_as_read).or(as_read)?;
    let title = as_read.map(|_| "the board as read:".to_owned());
    Some(title.into_iter().chain(board::alone(picture)).collect())
}

/// The likely mistake and the hint.
pub(super) fn advice(failure: &Failure) -> Vec<String> {
    let mistake =
        failure.mistake.iter().map(|it| format!("{BOLD}likely mistake:{BOLD:#} {}", it.advice));
    let is_new =
        |hint: &&String| failure.mistake.as_ref().is_none_or(|it| it.advice != hint.trim());
    let hint = failure.hint.iter().filter(is_new).flat_map(|hint| hint.lines()).enumerate();
    let hint = hint
        .map(|(at, line)| format!("{} {}", if at == 0 { "hint:" } else { "     " }, visible(line)));
    mistake.chain(hint).collect()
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

pub(super) fn quote(title: &str, edge: char, text: &str, lines: &mut Vec<String>) {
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

/// The word that leads up to a finding, and the latest steps that did, if there were any.
pub(super) fn steps_before(finding: &Finding) -> Option<(&'static str, String)> {
    let (lead, all, most) = match &finding.told {
        Some(told) => ("steps:", &told.after, usize::MAX),
        None => ("after", &finding.after, STEPS_SHOWN),
    };
    let hidden = all.len().saturating_sub(most);
    let start = if hidden > 0 { "...; " } else { "" };
    (!all.is_empty()).then(|| (lead, format!("{start}{}", visible(&all[hidden..].join("; ")))))
}

/// What stands under a difference, and its two boards.
pub(super) fn detail(difference: &Difference) -> (Vec<String>, Option<Vec<String>>) {
    match &difference.detail {
        Some(Detail::Boards { expected, actual }) => {
            (Vec::new(), Some(board::side_by_side(expected, actual)))
        }
        Some(Detail::Texts { expected, actual }) => (text_diff(expected, actual), None),
        Some(Detail::Trace(trace)) => {
            (text::as_seen(trace).lines().map(|it| format!("  {}", visible(it))).collect(), None)
        }
        None => (Vec::new(), None),
    }
}

fn tell(finding: &Finding, picture: Option<Vec<String>>, lines: &mut Vec<String>) {
    lines.extend(steps_before(finding).map(|(lead, steps)| format!("{lead} {steps}")));
    let mut pictures = Vec::new();
    for (sentence, difference) in finding.sentences() {
        lines.push(format!("{BOLD}{}{BOLD:#}", visible(&sentence)));
        let (below, boards) = detail(difference);
        lines.extend(below);
        pictures.extend(boards);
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
            ChangeTag::Equal => format!("{EQUAL}{line}\""),
            ChangeTag::Delete => format!("{missing}  expected \"{line}\"{missing:#}"),
            ChangeTag::Insert => format!("{extra}       got \"{line}\"{extra:#}"),
        }
    };
    diff.iter_all_changes().map(line).collect()
}
