//! A mark for a person to read: the marking table, and then what to fix, worst first.

use std::collections::BTreeSet;

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::cause::{self, remarks};
use super::style::{BOLD, YELLOW};
use crate::model::text::{self, visible};
use crate::model::{
    AdjustmentKind, CheckMark, CheckStatus, ItemMark, Mark, MarkStatus, Outcome, Points, Summary,
    Verdict,
};

pub(super) const COMMENTS: &str = "Comments from staff";
pub(super) const VOID: &str = "Scenarios that count as passed for everyone";

/// Whose mark it is and the times that it rests on, each after its label.
pub(super) fn particulars(mark: &Mark) -> impl Iterator<Item = (&'static str, String)> {
    mark.student.iter().map(|who| ("For", who.to_string())).chain(mark.timing.labelled())
}

pub(super) fn voided(mark: &Mark) -> Vec<String> {
    mark.voided().into_iter().map(|(name, why)| format!("{name}: {why}")).collect()
}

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
    let facts = particulars(mark).map(|(label, text)| format!("{label}: {}", visible(&text)));
    let mut sections =
        vec![[format!("{BOLD}{}{BOLD:#}", headline(mark))].into_iter().chain(facts).collect()];
    sections.push(if mark.score.is_some() { table(mark) } else { Vec::new() });
    let mut section = |title: &str, style: Style, lines: Vec<String>| {
        if !lines.is_empty() {
            sections.push([vec![format!("{style}{title}{style:#}")], indented(lines)].concat());
        }
    };
    section("This is not the submission's fault", YELLOW, plain(mark.error.clone()));
    section("A person must look", YELLOW, plain(mark.review_lines()));
    section(COMMENTS, BOLD, plain(mark.comments.clone()));
    section(VOID, BOLD, plain(voided(mark)));
    let (note, causes) = (harmless_errors(mark), mark.causes());
    if note.is_none() && causes.iter().all(|cause| cause.build_errors.is_empty()) {
        section("Build errors", BOLD, remarks(&mark.build_errors));
    }
    section("Repairs made in order to mark it", BOLD, remarks(&mark.repairs));

    for (number, cause) in (1..).zip(&causes) {
        section(&cause::heading(number, cause), BOLD, cause::lines(cause));
    }

    let isolation = &mark.provenance.isolation;
    let mut last = Vec::from_iter(note.map(|note| visible(&note).into_owned()));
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
            is_whole || check.status == CheckStatus::Pending || check.is_set_by_staff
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
        Some(reason) if check.is_set_by_staff => reason.clone(),
        Some(reason) => text::clip(reason).into(),
        None if let Some(first) = check.scenarios.first().filter(|first| first.is_generated()) => {
            games(check, first)
        }
        None if all > 0 => format!("{passed} of {all} passed"),
        None if !check.findings.is_empty() => text::count(check.findings.len(), "finding"),
        None => String::new(),
    };
    [check.name.clone(), points, why]
}

/// Rows for the items of a check that a person has marked.
pub(super) fn item_rows(check: &CheckMark) -> impl Iterator<Item = [String; 3]> {
    check.items.iter().map(|ItemMark { name, points, max, reason }| {
        let points =
            if check.max.is_zero() { (-*points).to_string() } else { format!("{points} of {max}") };
        [name.clone(), points, reason.clone().unwrap_or_default()]
    })
}

/// How the generated games of a check went.
fn games(check: &CheckMark, first: &Outcome) -> String {
    let right = check.scenarios.iter().find(|outcome| outcome.verdict == Verdict::Pass);
    let how = match (&first.failure, right) {
        (None, _) => first.name.clone(),
        (_, Some(right)) => {
            let all: Points = check.scenarios.iter().map(|outcome| outcome.points).sum();
            format!("{} of {all} played right", right.points)
        }
        _ => format!("{} of fault", text::count(check.scenarios.len(), "kind")),
    };
    let spared = check.charged_elsewhere;
    if spared.is_zero() {
        how
    } else {
        format!("{how}; {spared} not taken, as the scenarios charge for that")
    }
}

/// Rows for what follows the checks, whose own rows already have the deductions.
pub(super) fn adjustment_rows(mark: &Mark) -> impl Iterator<Item = [String; 3]> {
    let later = mark.adjustments.iter().filter(|step| step.kind != AdjustmentKind::Deduction);
    later.map(|step| {
        let name = match step.kind {
            AdjustmentKind::Floor => "Raised to the lowest mark",
            AdjustmentKind::Cap => "Lowered to the highest mark",
            AdjustmentKind::Early => "Early",
            AdjustmentKind::Late => "Late",
            AdjustmentKind::Staff | AdjustmentKind::Kept | AdjustmentKind::Deduction => "Staff",
        };
        [name.into(), step.signed(), step.reason.clone()]
    })
}

fn table(mark: &Mark) -> Vec<String> {
    let set_in = |[name, points, why]: [String; 3]| [format!("  {name}"), points, why];
    let checks =
        mark.checks.iter().flat_map(|it| [row(it)].into_iter().chain(item_rows(it).map(set_in)));
    let rows = checks.chain(adjustment_rows(mark));
    let rows: Vec<[String; 3]> = rows.map(|row| row.map(|cell| visible(&cell).into())).collect();
    let widest = |column: usize| rows.iter().map(|row| row[column].width()).max().unwrap_or(0);
    let (names, points) = (widest(0), widest(1));
    let line = |[name, got, why]: &[String; 3]| {
        format!("{name}{}  {got:>points$}  {why}", " ".repeat(names - name.width()))
    };
    indented(rows.iter().map(line).collect())
}
