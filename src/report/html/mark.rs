//! The page of one mark: the marking table, and then what to fix, worst first.

use maud::{Markup, html};

use super::failure;
use super::parts::{bar, heads, page, prose, verbatim};
use super::source::Sources;
use crate::model::text::visible;
use crate::model::{Cause, CheckMark, Location, Mark, Points, Remark};
use crate::report::cause::{place, reach};
use crate::report::failure::command_run;
use crate::report::feedback::{
    self, COMMENTS, VOID, adjustment_rows, harmless_errors, headline, item_rows, row, voided,
};
use crate::report::style::without_colour;

/// The page of a mark. It shows everything, so a student's must come from `Mark::for_student`.
pub(crate) fn feedback(mark: &Mark) -> String {
    let body = html! {
        h1 { (headline(mark)) }
        (particulars(feedback::particulars(mark)))
        (verdict(mark))
        (faults(mark, &mark.causes(), None))
        (footer(mark, false))
    };
    let who = mark.student.as_ref().map(|who| format!("{who}: ")).unwrap_or_default();
    page(&(who + &headline(mark)), body)
}

pub(super) fn particulars(all: impl Iterator<Item = (&'static str, String)>) -> Markup {
    html! { dl.facts { @for (label, text) in all { dt { (label) } dd { bdi { (visible(&text)) } } } } }
}

/// Why the mark is what it is: any doubts, the marking table, and what staff have said.
pub(super) fn verdict(mark: &Mark) -> Markup {
    let void = voided(mark);
    html! {
        @if let Some(error) = &mark.error {
            section.alert { h2 { "This is not the submission's fault" } (verbatim(error)) }
        }
        @if !mark.review.is_empty() {
            section.alert {
                h2 { "A person must look" }
                ul { @for reason in mark.review_lines() { li { (prose(&reason)) } } }
            }
        }
        @if mark.checks.len() + mark.adjustments.len() > 0 { (table(mark)) }
        @if !mark.comments.is_empty() {
            h2 { (COMMENTS) }
            @for comment in &mark.comments {
                p.comment { @for line in comment.lines() { (visible(line)) "\n" } }
            }
        }
        @if !void.is_empty() { h2 { (VOID) } ul { @for line in &void { li { (prose(line)) } } } }
    }
}

/// What to fix. With `sources`, each place links to its line there.
pub(super) fn faults(mark: &Mark, causes: &[Cause<'_>], sources: Option<&Sources<'_>>) -> Markup {
    let are_errors_told = causes.iter().any(|cause| !cause.build_errors.is_empty());
    let note = harmless_errors(mark);
    html! {
        @if note.is_none() && !are_errors_told && !mark.build_errors.is_empty() {
            h2 { "Build errors" } (remarks(&mark.build_errors, sources))
        }
        @if !mark.repairs.is_empty() {
            h2 { "Repairs made in order to mark it" } (remarks(&mark.repairs, sources))
        }
        @for (number, cause) in (1..).zip(causes) { (section(number, cause, sources)) }
        @if let Some(note) = &note { p { (visible(note)) } }
    }
}

pub(super) fn footer(mark: &Mark, is_for_staff: bool) -> Markup {
    let from = &mark.provenance;
    html! {
        footer {
            "referee " (visible(&from.referee)) "; seed " (from.seed)
            @for (tool, version) in &from.toolchains { "; " (visible(tool)) " " (visible(version)) }
            @if is_for_staff && !from.isolation.layers.is_empty() { "; isolation: " (from.isolation.names()) }
            @if let Some(warning) = from.isolation.warning() { p { b { "Warning: " } (warning) } }
        }
    }
}

fn table(mark: &Mark) -> Markup {
    let line = |[name, points, why]: [String; 3], is_item: bool, check: Option<&CheckMark>| {
        html! {
            tr.item[is_item] {
                th scope="row" { (visible(&name)) }
                td.figure {
                    @if let Some(check) = check.filter(|check| check.max > Points::ZERO) {
                        (bar(check.earned.roughly(), check.max.roughly()))
                    }
                    (points)
                }
                td { (prose(&why)) }
            }
        }
    };
    html! {
        table.list.wordy {
            (heads(&["Check", "Points", "Why"]))
            @for check in &mark.checks {
                (line(row(check), false, Some(check)))
                @for item in item_rows(check) { (line(item, true, None)) }
            }
            @for step in adjustment_rows(mark) { (line(step, false, None)) }
        }
    }
}

fn section(number: usize, cause: &Cause<'_>, sources: Option<&Sources<'_>>) -> Markup {
    let example = cause.outcomes.first().zip(cause.example());
    // With no example of its own, a cause is told by its first scenario.
    let example = example.filter(|(first, it)| first.failure.as_deref() != Some(it));
    let signs = cause.other_signs();
    html! {
        section id={ "fault-" (number) } {
            h2 {
                (number) ". " (prose(&cause.title))
                @if cause.cost > Points::ZERO { " " span.tag { "costs " (cause.cost) } }
            }
            @if let Some((first, example)) = example {
                (failure::story(&format!("e{number}"), first, example, true))
                @for (at, location) in cause.locations().iter().enumerate() { (source(at, location, sources)) }
            }
            @if let Some(code) = cause.reproduce() {
                @let is_typed = cause.example().is_some_and(|it| it.view.is_some());
                p.lead { @if is_typed { "Type this to see it" } @else { "Run this to see it" } }
                (verbatim(code))
            }
            (remarks(cause.remarks(), sources))
            @if let Some(check) = cause.check {
                @if check.findings.is_empty() { p { (prose(check.reason.as_deref().unwrap_or("The details are hidden."))) } }
                @if let Some(hint) = &check.hint { p { b { "Hint: " } (prose(hint.trim_end())) } }
            }
            @if !signs.is_empty() { p { b { "It also shows as: " } (prose(&signs.join("; "))) } }
            @let scenarios = html! {
                @for (at, outcome) in cause.outcomes.iter().enumerate() {
                    (failure::scenario(&format!("s{number}-{at}"), outcome, at == 0 && example.is_none()))
                }
            };
            @match reach(cause) {
                Some(reach) if !cause.build_errors.is_empty() => p.lead { (prose(&reach)) },
                Some(reach) if example.is_some() => details { summary { (prose(&reach)) } (scenarios) },
                _ => (scenarios),
            }
        }
    }
}

/// A likely line, among its neighbours.
fn source(at: usize, location: &Location, sources: Option<&Sources<'_>>) -> Markup {
    let link = sources.and_then(|it| it.link_to(&location.file, location.line));
    html! {
        p.lead { @if at == 0 { "Look at " } @else { "Or at " } a href=[link] { (place(location)) } }
        @if let Some(source) = &location.source {
            pre {
                @for (number, line) in (source.from..).zip(&source.lines) {
                    @let line = format!("{number:>4}  {}", visible(line));
                    @if number == location.line { mark { (line) } } @else { (line) }
                    "\n"
                }
            }
        }
    }
}

fn remarks(remarks: &[Remark], sources: Option<&Sources<'_>>) -> Markup {
    let link = |remark: &Remark| sources?.link_to(remark.file.as_ref()?, remark.line?);
    let below = |remark: &Remark| match command_run(remark) {
        Some(lines) => verbatim(&without_colour(&lines.join("\n"))),
        None => verbatim(&remark.quote),
    };
    html! {
        @if !remarks.is_empty() {
            ul { @for remark in remarks { li { a href=[link(remark)] { (prose(&remark.to_string())) } (below(remark)) } } }
        }
    }
}
