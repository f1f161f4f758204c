//! The page of one mark: the marking table, and then what to fix, worst first.

use maud::{Markup, html};

use super::failure;
use super::parts::{bar, heads, page, verbatim};
use crate::model::text::visible;
use crate::model::{Cause, Location, Mark, Points, Remark};
use crate::report::cause::{place, reach};
use crate::report::failure::command_run;
use crate::report::feedback::{adjustment_rows, harmless_errors, headline, row};
use crate::report::style::without_colour;

/// One student's submission.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub id: &'a str,
    /// The student's name, which is empty when unknown.
    pub name: &'a str,
    /// Where its `staff_page` is, as a path from the index with `/` between the parts.
    pub page: &'a str,
    /// The whole mark, with the hidden scenarios and the notes to staff.
    pub mark: &'a Mark,
}

/// The page of a mark. It shows everything, so a student's must come from `Mark::for_student`.
pub(crate) fn feedback(mark: &Mark) -> String {
    page(&headline(mark), html! { h1 { (headline(mark)) } (body(mark, false)) })
}

/// One student's mark with every failure. It is not for the student.
pub(crate) fn staff_page(entry: Entry<'_>) -> String {
    let who = format!("{} {}", entry.id, entry.name);
    let index = "../".repeat(entry.page.matches('/').count()) + "index.html";
    let body = html! {
        nav { a href=(index) { "The whole class" } " · For staff: this page shows hidden scenarios." }
        h1 { (visible(who.trim_end())) }
        p.headline { (headline(entry.mark)) }
        (body(entry.mark, true))
    };
    page(&who, body)
}

fn body(mark: &Mark, is_for_staff: bool) -> Markup {
    let (from, causes) = (&mark.provenance, mark.causes());
    let are_errors_told = causes.iter().any(|cause| !cause.build_errors.is_empty());
    html! {
        @if let Some(error) = &mark.error {
            section.alert { h2 { "This is not the submission's fault" } (verbatim(error)) }
        }
        @if !mark.review.is_empty() {
            section.alert {
                h2 { "A person must look" }
                ul { @for reason in mark.review_lines() { li { (visible(&reason)) } } }
            }
        }
        @if !mark.checks.is_empty() { (table(mark)) }
        @let note = harmless_errors(mark);
        @if note.is_none() && !are_errors_told && !mark.build_errors.is_empty() {
            h2 { "Build errors" } (remarks(&mark.build_errors))
        }
        @if !mark.repairs.is_empty() {
            h2 { "Repairs made in order to mark it" } (remarks(&mark.repairs))
        }
        @for (number, cause) in (1..).zip(&causes) { (section(number, cause)) }
        @if let Some(note) = &note { p { (visible(note)) } }
        footer {
            "referee " (visible(&from.referee)) "; seed " (from.seed)
            @for (tool, version) in &from.toolchains { "; " (visible(tool)) " " (visible(version)) }
            @if is_for_staff && !from.isolation.layers.is_empty() { "; isolation: " (from.isolation.names()) }
            @if let Some(warning) = from.isolation.warning() { p { b { "Warning: " } (warning) } }
        }
    }
}

fn table(mark: &Mark) -> Markup {
    let checks = mark.checks.iter().map(|check| (row(check), Some(check)));
    html! {
        table.list {
            (heads(&["Check", "Points", "Why"]))
            @for ([name, points, why], check) in checks.chain(adjustment_rows(mark).map(|row| (row, None))) {
                tr {
                    th scope="row" { (visible(&name)) }
                    td.figure {
                        @if let Some(check) = check.filter(|check| check.max > Points::ZERO) {
                            (bar(check.earned.roughly(), check.max.roughly()))
                        }
                        (points)
                    }
                    td { (visible(&why)) }
                }
            }
        }
    }
}

fn section(number: usize, cause: &Cause<'_>) -> Markup {
    let example = cause.outcomes.first().zip(cause.example());
    // With no example of its own, a cause is told by its first scenario.
    let example = example.filter(|(first, it)| first.failure.as_deref() != Some(it));
    let signs = cause.other_signs();
    html! {
        section id={ "fault-" (number) } {
            h2 {
                (number) ". " (visible(&cause.title))
                @if cause.cost > Points::ZERO { " " span.tag { "costs " (cause.cost) } }
            }
            @if let Some((first, example)) = example {
                (failure::story(&format!("e{number}"), first, example, true))
                @for (at, location) in cause.locations().iter().enumerate() { (source(at, location)) }
            }
            @if let Some(code) = cause.reproduce() {
                @let is_typed = cause.example().is_some_and(|it| it.view.is_some());
                p.lead { @if is_typed { "Type this to see it" } @else { "Run this to see it" } }
                (verbatim(code))
            }
            (remarks(cause.remarks()))
            @if let Some(check) = cause.check {
                @if check.findings.is_empty() { p { (visible(check.reason.as_deref().unwrap_or("The details are hidden."))) } }
                @if let Some(hint) = &check.hint { p { b { "Hint: " } (visible(hint.trim_end())) } }
            }
            @if !signs.is_empty() { p { b { "It also shows as: " } (visible(&signs.join("; "))) } }
            @let scenarios = html! {
                @for (at, outcome) in cause.outcomes.iter().enumerate() {
                    (failure::scenario(&format!("s{number}-{at}"), outcome, at == 0 && example.is_none()))
                }
            };
            @match reach(cause) {
                Some(reach) if !cause.build_errors.is_empty() => p.lead { (visible(&reach)) },
                Some(reach) if example.is_some() => details { summary { (visible(&reach)) } (scenarios) },
                _ => (scenarios),
            }
        }
    }
}

/// A likely line, among its neighbours.
fn source(at: usize, location: &Location) -> Markup {
    html! {
        p.lead { @if at == 0 { "Look at " } @else { "Or at " } (place(location)) }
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

fn remarks(remarks: &[Remark]) -> Markup {
    let below = |remark: &Remark| match command_run(remark) {
        Some(lines) => verbatim(&without_colour(&lines.join("\n"))),
        None => verbatim(&remark.quote),
    };
    html! {
        @if !remarks.is_empty() {
            ul { @for remark in remarks { li { (visible(&remark.to_string())) (below(remark)) } } }
        }
    }
}
