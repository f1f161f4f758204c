//! A mark for a person to read: the marking table, and then what to fix, worst first.

use std::collections::BTreeSet;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::failure;
use super::faults::{Fault, faults};
use super::style::{BOLD, YELLOW};
use crate::model::text::{self, visible};
use crate::model::{
    Adjustment, AdjustmentKind, CheckMark, CheckStatus, Mark, MarkStatus, Outcome, Points, Remark,
    Summary, Verdict,
};

const REMARKS_SHOWN: usize = 12;
const NAMES_SHOWN: usize = 4;

pub(super) fn headline(mark: &Mark) -> String {
    let (name, max) = (visible(&mark.assignment), mark.max);
    let Some(score) = mark.score else {
        let is_waiting = mark.status == MarkStatus::NeedsReview;
        return format!(
            "{name}: {}",
            if is_waiting { "no mark yet: needs review" } else { "not graded" }
        );
    };
    match mark.status {
        MarkStatus::NeedsReview => format!("{name}: {score} of {max}, provisional: needs review"),
        _ => format!("{name}: {score} of {max}"),
    }
}

pub(super) fn render(mark: &Mark) -> String {
    let mut sections = vec![vec![format!("{BOLD}{}{BOLD:#}", headline(mark))]];
    sections.push(if mark.score.is_some() { table(mark) } else { Vec::new() });
    let mut section = |title: &str, style: Style, lines: Vec<String>| {
        if !lines.is_empty() {
            sections.push([vec![format!("{style}{title}{style:#}")], indented(lines)].concat());
        }
    };
    section("This is not the submission's fault", YELLOW, plain(mark.error.clone()));
    section("A person must look", YELLOW, plain(mark.review_lines()));
    let note = harmless_errors(mark);
    if note.is_none() {
        section("Build errors", BOLD, remarks(&mark.build_errors));
    }
    section("Repairs made in order to mark it", BOLD, remarks(&mark.repairs));

    for (number, Fault { title, cost, outcomes, check, .. }) in (1..).zip(faults(mark)) {
        let cost = if cost == Points::ZERO { String::new() } else { format!("  (costs {cost})") };
        let lines = check.map_or_else(|| scenarios(&outcomes), findings);
        section(&format!("{number}. {}{cost}", visible(&title)), BOLD, lines);
    }

    let isolation = &mark.provenance.isolation;
    let mut last = Vec::from_iter(note.map(|note| visible(&note).into_owned()));
    if !isolation.layers.is_empty() {
        last.push(format!("isolation: {}", isolation.names()));
    }
    last.extend(isolation.warning().map(|warning| format!("{YELLOW}warning{YELLOW:#}: {warning}")));
    if sections.len() > 3 {
        last.push(format!("{BOLD}{}{BOLD:#}", headline(mark)));
    }
    sections.push(last);
    sections.retain(|lines| !lines.is_empty());
    sections.iter().map(|lines| lines.join("\n") + "\n").collect::<Vec<_>>().join("\n")
}

/// One line to show in place of the build errors, if no check lost anything by them. Such errors
/// are often in files that the course supplied, such as a GUI.
pub(super) fn harmless_errors(mark: &Mark) -> Option<String> {
    let has = |check: &CheckMark, verdict| check.scenarios.iter().any(|it| it.verdict == verdict);
    let is_unharmed = |check: &CheckMark| {
        if check.scenarios.is_empty() {
            let is_whole = check.earned >= check.max && check.deducted == Points::ZERO;
            is_whole || check.status == CheckStatus::Pending
        } else {
            !has(check, Verdict::BuildError)
        }
    };
    let has_run = mark.checks.iter().any(|check| has(check, Verdict::Pass));
    if !has_run || !mark.checks.iter().all(is_unharmed) {
        return None;
    }
    let files = mark.build_errors.iter().map(|error| error.file.as_deref());
    let files: BTreeSet<&str> = files.collect::<Option<_>>()?;
    let others = match files.len().checked_sub(1)? {
        0 => String::new(),
        count => format!(" and {}", text::count(count, "other file")),
    };
    Some(format!("note: {}{others} did not compile here, which cost nothing", files.first()?))
}

fn plain(texts: impl IntoIterator<Item = String>) -> Vec<String> {
    let lines = |text: String| Vec::from_iter(text.lines().map(|line| visible(line).into()));
    texts.into_iter().flat_map(lines).collect()
}

fn indented(lines: Vec<String>) -> Vec<String> {
    lines.into_iter().map(|line| format!("  {line}").trim_end().into()).collect()
}

/// A check's name, its points, and a few words on why.
pub(super) fn row(check: &CheckMark) -> [String; 3] {
    let points = match check.status {
        _ if check.max > Points::ZERO => format!("{} of {}", check.earned, check.max),
        _ if check.deducted > Points::ZERO => format!("-{}", check.deducted),
        CheckStatus::Passed => "ok".into(),
        CheckStatus::Failed if check.note => "note".into(),
        _ => "-".into(),
    };
    let (passed, all) = (Summary::of(&check.scenarios).passed, check.scenarios.len());
    let why = match &check.reason {
        Some(reason) => text::clip(reason).into(),
        None if let Some(first) = check.scenarios.first().filter(|first| first.is_generated()) => {
            match first.failure {
                None => first.name.clone(),
                Some(_) => format!("{} of fault", text::count(all, "kind")),
            }
        }
        None if all > 0 => format!("{passed} of {all} passed"),
        None if !check.findings.is_empty() => text::count(check.findings.len(), "finding"),
        None => String::new(),
    };
    [check.name.clone(), points, why]
}

/// Rows for what follows the checks, whose own rows already have the deductions.
pub(super) fn adjustment_rows(mark: &Mark) -> impl Iterator<Item = [String; 3]> {
    let later = mark.adjustments.iter().filter(|step| step.kind != AdjustmentKind::Deduction);
    later.map(|Adjustment { kind, points, reason }| {
        let kind = if *kind == AdjustmentKind::Kept { AdjustmentKind::Staff } else { *kind };
        let sign = if *points > Points::ZERO { "+" } else { "" };
        [format!("{kind:?}"), format!("{sign}{points}"), reason.clone()]
    })
}

fn table(mark: &Mark) -> Vec<String> {
    let rows = mark.checks.iter().map(row).chain(adjustment_rows(mark));
    let rows: Vec<[String; 3]> = rows.map(|row| row.map(|cell| visible(&cell).into())).collect();
    let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let (names, points) = (widest(0), widest(1));
    let line = |[name, got, why]: &[String; 3]| {
        format!("{name}{}  {got:>points$}  {why}", " ".repeat(names - name.width()))
    };
    indented(rows.iter().map(line).collect())
}

fn remarks(remarks: &[Remark]) -> Vec<String> {
    let mut lines = Vec::new();
    for remark in remarks.iter().take(REMARKS_SHOWN) {
        lines.push(visible(&remark.to_string()).into());
        let quote = || remark.quote.lines().map(|line| format!("| {}", visible(line))).collect();
        lines.extend(failure::command_run(remark).unwrap_or_else(quote));
    }
    if remarks.len() > REMARKS_SHOWN {
        lines.push(format!("and {} more", remarks.len() - REMARKS_SHOWN));
    }
    lines
}

fn findings(check: &CheckMark) -> Vec<String> {
    let mut lines = remarks(&check.findings);
    lines.extend(check.hint.iter().map(|hint| format!("hint: {}", visible(hint.trim_end()))));
    lines
}

/// The first of these failures in full, and the names of the others.
fn scenarios(outcomes: &[&Outcome]) -> Vec<String> {
    let (mut lines, mut others) = (Vec::new(), outcomes);
    if let Some((first, rest)) = others.split_first()
        && let Some(failure) = &first.failure
    {
        lines.push(format!("{}  {}", failure::place(first), visible(&first.name)));
        lines.extend(failure::lines(first, failure));
        others = rest;
    }
    if !others.is_empty() {
        let name = |outcome: &Outcome| {
            let lead = if outcome.is_generated() { "in generated games, " } else { "" };
            format!("{lead}{}", visible(&outcome.name))
        };
        let names: Vec<_> = others.iter().take(NAMES_SHOWN).map(|outcome| name(outcome)).collect();
        let more = (others.len() > NAMES_SHOWN)
            .then(|| format!("; and {} more", others.len() - NAMES_SHOWN));
        let lead = if lines.is_empty() { "" } else { "also: " };
        lines.push(format!("{lead}{}{}", names.join("; "), more.unwrap_or_default()));
    }
    lines
}
