//! A student's page for staff: the whole mark, its history, and the source with its findings.

use maud::{Markup, html};

use super::mark::{faults, footer, particulars, verdict};
use super::parts::{Link, address, heads, page, prose};
use super::source::Sources;
use crate::model::text::visible;
use crate::model::{Change, Mark, MarkStatus};
use crate::report::feedback::headline;

/// All that the page shows. Paths are from the index, with `/` between their parts.
pub(crate) struct StaffPage<'a> {
    pub own: Link,
    pub previous: Option<Link>,
    pub next: Option<Link>,
    /// The whole mark, with the hidden scenarios and the notes to staff.
    pub mark: &'a Mark,
    /// What the download says of the submission.
    pub notes: &'a [String],
    pub history: &'a [Change],
    /// The folder of the files as they were handed in, if any were.
    pub files: Option<String>,
    /// The path and the text of each source file.
    pub sources: Vec<(String, String)>,
}

/// The page. It is not for the student.
pub(crate) fn staff_page(of: &StaffPage<'_>) -> String {
    let (mark, who) = (of.mark, of.own.student.to_string());
    let up = "../".repeat(of.own.page.matches('/').count());
    let neighbour = |label: &str, rel: &str, link: &Option<Link>| {
        html! {
            @if let Some(link) = link { a rel=(rel) href={ (up) (address(&link.page)) } { (label) (link.label()) } }
        }
    };
    let nav = html! {
        nav.steps {
            a href={ (up) "index.html" } { "The whole class" }
            (neighbour("Previous: ", "prev", &of.previous))
            (neighbour("Next: ", "next", &of.next))
        }
    };
    let causes = mark.causes();
    let sources = Sources::new(&of.sources, &causes, &mark.build_errors);
    let notes = of.notes.iter().map(|note| ("Note", note.clone()));
    let body = html! {
        (nav)
        h1 { (of.own.label()) }
        p.headline { (headline(mark)) }
        (particulars(mark.timing.labelled().chain(notes)))
        p {
            "For staff only: this page shows hidden scenarios. "
            @if of.files.is_some() { a href="#source" { "Go to the source" } }
        }
        (verdict(mark))
        @if of.history.len() > 1 { (history(of.history)) }
        (faults(mark, &causes, Some(&sources)))
        @if let Some(files) = &of.files {
            section id="source" {
                h2 { "Source" }
                p { a href={ (up) (address(files)) } { "All the files, as they were handed in" } }
                (sources.listing())
            }
        }
        (nav)
        (footer(mark, true))
    };
    page(&who, body)
}

fn history(changes: &[Change]) -> Markup {
    html! {
        section id="history" {
            h2 { "History of the mark" }
            table.list.wordy {
                (heads(&["When", "Mark", "Why"]))
                @for Change { at, score, status, why } in changes {
                    tr {
                        th.figure scope="row" { (visible(at.as_deref().unwrap_or("At first"))) }
                        td.figure { (score) @if *status != MarkStatus::Graded { ", provisional" } }
                        td { @for reason in why { div { (prose(reason)) } } }
                    }
                }
            }
        }
    }
}
