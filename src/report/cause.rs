//! One cause as lines of text, short enough to be read at a glance.

use super::failure;
use super::style::{BOLD, DIM};
use crate::model::text::{self, visible};
use crate::model::{Cause, Failure, Location, Outcome, Points, Remark, Verdict};

/// The most lines of a cause, with its heading and the blank line after it.
const MAX_LINES: usize = 25;
const REMARKS_SHOWN: usize = 12;
const NAMES_SHOWN: usize = 2;
/// How many differences of one call are told. The others follow from them, as a rule.
const DIFFERENCES_SHOWN: usize = 2;
const OUTPUT_SHOWN: usize = 6;

/// Some lines, and how much they are needed. Those of the least need are the first to go.
struct Part(u8, Vec<String>);

pub(super) fn heading(number: usize, cause: &Cause<'_>) -> String {
    let cost = if cause.cost == Points::ZERO {
        String::new()
    } else {
        format!("  (costs {})", cause.cost)
    };
    format!("{number}. {}{cost}", visible(&cause.title))
}

/// What stands under the heading, with colour codes.
pub(super) fn lines(cause: &Cause<'_>) -> Vec<String> {
    let mut parts = match cause.example().zip(cause.outcomes.first()) {
        Some((example, outcome)) => of_example(cause, example, outcome),
        None => vec![Part(9, of_check(cause))],
    };
    parts.push(Part(9, Vec::from_iter(reach(cause).map(|it| visible(&it).into()))));
    let repeat = cause.example().and_then(|example| example.repeat.as_deref());
    parts.push(Part(
        8,
        Vec::from_iter(repeat.map(|it| format!("{DIM}repeat:{DIM:#} {}", visible(it)))),
    ));
    let room = MAX_LINES - 2;
    for need in 0..8 {
        if parts.iter().map(|part| part.1.len()).sum::<usize>() > room {
            parts.retain(|part| part.0 != need);
        }
    }
    // What is still too long is the longest part, such as a text that differs in many lines.
    let excess = parts.iter().map(|part| part.1.len()).sum::<usize>().saturating_sub(room);
    if let Some(Part(_, longest)) =
        parts.iter_mut().max_by_key(|it| it.1.len()).filter(|_| excess > 0)
    {
        longest.truncate(longest.len().saturating_sub(excess + 1));
        longest.push(format!("... ({})", text::count(excess + 1, "more line")));
    }
    parts.into_iter().flat_map(|part| part.1).collect()
}

fn of_example(cause: &Cause<'_>, example: &Failure, outcome: &Outcome) -> Vec<Part> {
    let finding = example.first_wrong(outcome.verdict).1;
    let (locations, code) =
        (cause.locations(), cause.reproduce().filter(|_| example.view.is_none()));
    let steps = failure::steps_before(finding).filter(|_| code.is_none() || has_sentences(example));
    let mut parts = vec![Part(
        if code.is_some() { 2 } else { 8 },
        Vec::from_iter(steps.map(|(lead, steps)| format!("{lead} {steps}"))),
    )];
    let mut picture = None;
    for (at, (sentence, difference)) in finding.sentences().take(DIFFERENCES_SHOWN).enumerate() {
        let need = if at == 0 { 9 } else { 3 };
        parts.push(Part(need, vec![format!("{BOLD}{}{BOLD:#}", visible(&sentence))]));
        let (detail, boards) = failure::detail(difference);
        let is_trace_told = difference.sides.is_some() && !locations.is_empty();
        parts.push(Part(need.min(7), if is_trace_told { Vec::new() } else { short(detail) }));
        picture = picture.or(boards);
    }
    parts.push(Part(5, picture.or_else(|| failure::picture(example)).unwrap_or_default()));
    parts.push(Part(
        if outcome.verdict == Verdict::Mismatch { 1 } else { 6 },
        output(example, outcome),
    ));
    parts.push(Part(8, locations.iter().enumerate().map(location).collect()));
    let code = code.into_iter().flat_map(str::lines).map(|line| format!("  {}", visible(line)));
    let code = Vec::from_iter(code);
    if !code.is_empty() {
        parts.push(Part(6, [vec!["run this to see it:".into()], code].concat()));
    }
    parts.push(Part(8, Vec::from_iter(outcome.flaky.then(|| failure::FLAKY.into()))));
    parts.push(Part(4, failure::advice(example)));
    let signs = cause.other_signs();
    parts.push(Part(
        9,
        Vec::from_iter(
            (!signs.is_empty())
                .then(|| format!("it also shows as: {}", visible(&signs.join("; ")))),
        ),
    ));
    parts
}

/// Whether the steps are sentences, which say more than the code for them does.
fn has_sentences(example: &Failure) -> bool {
    example
        .finding
        .told
        .iter()
        .flat_map(|told| &told.after)
        .any(|step| !step.ends_with(')') && step != "...")
}

/// A comparison of texts from just before its first difference.
fn short(mut lines: Vec<String>) -> Vec<String> {
    const MOST: usize = 8;
    let equal = lines.iter().take_while(|line| line.starts_with(failure::EQUAL)).count();
    lines.drain(..equal.saturating_sub(1).min(lines.len().saturating_sub(MOST)));
    if lines.len() > MOST {
        let more = lines.split_off(MOST - 1).len();
        lines.push(format!("  ... ({})", text::count(more, "more line")));
    }
    lines
}

/// The end of what the program showed or printed, where that explains a failure.
fn output(example: &Failure, outcome: &Outcome) -> Vec<String> {
    let (title, edge, text) = match &example.view {
        Some(view) => ("the screen ends with:", '>', &*view.screen),
        None if failure::is_explained_by_output(example, outcome.verdict) => {
            ("the program printed:", '|', &*example.output)
        }
        None => return Vec::new(),
    };
    let most = if outcome.verdict == Verdict::Mismatch { OUTPUT_SHOWN / 2 } else { OUTPUT_SHOWN };
    let all = Vec::from_iter(text.lines().filter(|line| !line.trim().is_empty()));
    let mut lines = Vec::new();
    failure::quote(title, edge, &all[all.len().saturating_sub(most)..].join("\n"), &mut lines);
    lines
}

/// A location as `file:line, in method()`.
pub(super) fn place(Location { file, line, method, .. }: &Location) -> String {
    let method = if method.is_empty() { String::new() } else { format!(", in {method}()") };
    visible(&format!("{file}:{line}{method}")).into()
}

fn location((at, location): (usize, &Location)) -> String {
    let quote = location.quote().map(|line| format!(":  {DIM}{}{DIM:#}", visible(line)));
    format!(
        "{} {}{}",
        if at == 0 { "look at" } else { "  or at" },
        place(location),
        quote.unwrap_or_default()
    )
}

/// Which scenarios and games a cause fails.
pub(super) fn reach(cause: &Cause<'_>) -> Option<String> {
    let names = cause.scenarios();
    let is_named = cause.build_errors.is_empty() && !cause.outcomes.iter().any(|it| it.is_hidden());
    let shown = Vec::from_iter(names.iter().take(NAMES_SHOWN).map(|name| format!("\"{name}\"")));
    let scenarios = match names.len() {
        0 => None,
        all if !is_named => Some(text::count(all, "scenario")),
        all if all <= NAMES_SHOWN => Some(text::all(shown)),
        all => Some(format!("{all} scenarios, such as {}", text::all(shown))),
    };
    let games =
        cause.outcomes.iter().any(|it| it.is_generated()).then(|| "generated games".to_owned());
    let both = Vec::from_iter(games.into_iter().chain(scenarios));
    (!both.is_empty()).then(|| format!("it fails {}", both.join(", and ")))
}

fn of_check(cause: &Cause<'_>) -> Vec<String> {
    let mut lines = remarks(cause.remarks());
    let Some(check) = cause.check else { return lines };
    if lines.is_empty() {
        lines.push(visible(check.reason.as_deref().unwrap_or("the details are hidden")).into());
    }
    lines.extend(check.hint.iter().map(|hint| format!("hint: {}", visible(hint.trim_end()))));
    lines
}

pub(super) fn remarks(remarks: &[Remark]) -> Vec<String> {
    let mut lines = Vec::new();
    for (at, remark) in remarks.iter().enumerate() {
        if at == REMARKS_SHOWN || lines.len() + 6 > MAX_LINES {
            lines.push(format!("and {} more", remarks.len() - at));
            break;
        }
        lines.push(visible(&remark.to_string()).into());
        let quote = || remark.quote.lines().map(|line| format!("| {}", visible(line))).collect();
        lines.extend(failure::command_run(remark).unwrap_or_else(quote));
    }
    lines
}
