//! Static pages that work offline. Each is one file, with no script and no outside asset.
//!
//! For a class: write [`staff_page`] for each [`Entry`] and add it to an [`Overview`], which keeps
//! only counts and titles. [`staff_report`] then gives the index.

mod board;
mod failure;
mod index;
mod mark;
mod overview;
mod results;
#[cfg(test)]
mod tests;

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::model::text::visible;

pub(crate) use index::staff_report;
pub(crate) use mark::{feedback, staff_page};
pub(crate) use overview::{Entry, Overview};
pub(super) use results::results;

/// Should any text ever get through as markup, it can still run nothing and fetch nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

fn page(title: &str, body: Markup) -> String {
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(POLICY);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (visible(title)) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body { main { (body) } }
        }
    };
    page.into_string() + "\n"
}

/// Text whose lines and spacing matter. Nothing, if it is empty.
fn verbatim(text: &str) -> Markup {
    html! {
        @if !text.is_empty() { pre { @for line in text.lines() { (visible(line)) "\n" } } }
    }
}

/// A bar that repeats the number beside it, so screen readers pass over it.
fn bar(part: f64, whole: f64) -> Markup {
    let percent = if whole > 0.0 { (100.0 * part / whole).clamp(0.0, 100.0) } else { 0.0 };
    html! { span.bar aria-hidden="true" { span style=(format!("width:{percent:.1}%")) {} } }
}

fn heads(names: &[&str]) -> Markup {
    html! { thead { tr { @for name in names { th scope="col" { (name) } } } } }
}
