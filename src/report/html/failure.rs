//! One scenario that did not pass: the story of the terminal report, with boards to step through.

use maud::{Markup, html};

use super::board;
use super::parts::{prose, verbatim};
use crate::model::text::{self, visible};
use crate::model::{Detail, Failure, Finding, Outcome, Verdict, Visibility};
use crate::report::failure::{is_explained_by_output, place, steps_before, text_diff};
use crate::report::style::without_colour;

/// One scenario, folded unless `is_open`. `id` must be the only one of its name on the page.
pub(super) fn scenario(id: &str, outcome: &Outcome, is_open: bool) -> Markup {
    let title = html! {
        (prose(outcome.heading()))
        @if outcome.verdict != Verdict::Mismatch { " " span.tag { (outcome.verdict) } }
        (secrecy(outcome.visibility))
        @if outcome.line > 0 { " " small { (place(outcome)) } }
    };
    html! {
        @if let Some(failure) = &outcome.failure {
            details.scenario id=(id) open[is_open] { summary { (title) } (story(id, outcome, failure, failure.diagnosis.is_some())) }
        } @else {
            p.scenario { (title) " " small { (prose(outcome.message().unwrap_or_default())) } }
        }
    }
}

/// A tag for anything that is not shown to students from the start.
pub(super) fn secrecy(visibility: Visibility) -> Markup {
    let name = Visibility::NAMES.iter().skip(1).find(|(_, named)| *named == visibility);
    html! { @if let Some((name, _)) = name { " " span.tag { (name) } } }
}

/// With `is_brief`, it leaves out what is of use only to the author of a suite.
pub(super) fn story(id: &str, outcome: &Outcome, failure: &Failure, is_brief: bool) -> Markup {
    let shows_output = !is_brief || is_explained_by_output(failure, outcome.verdict);
    let stills = failure.frames.stills();
    let view = failure.view.as_ref();
    let last = stills.last().map(|still| &still.board).or(failure.board.as_ref());
    let as_read = view.and_then(|view| view.board_as_read.as_ref());
    let as_read = as_read.filter(|read| last.is_none_or(|last| !last.has_cells_of(read)));
    html! {
        div.story {
            div.words {
                (finding(&failure.finding))
                @if let Some(departure) = &failure.departure {
                    p.lead { "It first left the rules" @if departure.line > 0 && departure.told.is_none() { " at line " (departure.line) } }
                    (finding(departure))
                }
                @if outcome.flaky {
                    p { b { "Flaky: " } "the same requests did not fail like this on another run." }
                }
                @if let Some(mistake) = &failure.mistake {
                    p { b { "Likely mistake: " } (prose(&mistake.advice)) }
                }
                @if let Some(hint) = &failure.hint {
                    p { b { "Hint: " } @for line in hint.lines() { (prose(line)) " " } }
                }
            }
            @if stills.len() > 1 {
                (board::stepper(id, &stills))
            } @else if let Some(last) = last {
                (board::table(last, html! { "The game by the rules" }))
            }
            @if let Some(read) = as_read { (board::table(read, html! { "The board as read" })) }
        }
        @if failure.finding.told.is_none() {
            (labelled("As a scenario", failure.scenario.as_deref().unwrap_or_default()))
        }
        (labelled("The screen", view.map_or("", |view| &view.screen)))
        @if shows_output { (labelled("The program printed", &failure.output)) }
        (labelled("To repeat it", failure.repeat.as_deref().unwrap_or_default()))
    }
}

fn labelled(label: &str, text: &str) -> Markup {
    html! { @if !text.is_empty() { p.lead { (label) } (verbatim(text)) } }
}

fn finding(finding: &Finding) -> Markup {
    html! {
        @if let Some((lead, steps)) = steps_before(finding) { p { (lead) " " code { (steps) } } }
        @for (sentence, difference) in finding.sentences() {
            p.wrong { (visible(&sentence)) }
            @match &difference.detail {
                Some(Detail::Boards { expected, actual }) => div.pair {
                    (board::table(expected, html! { "expected" }))
                    (board::table(actual, html! { "actual" }))
                },
                Some(Detail::Texts { expected, actual }) => {
                    (verbatim(&without_colour(&text_diff(expected, actual).join("\n"))))
                },
                Some(Detail::Trace(trace)) => (verbatim(&text::as_seen(trace))),
                None => {},
            }
        }
    }
}
