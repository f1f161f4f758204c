//! The frame of every page, and the pieces that several pages use.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::model::text::visible;

/// The security policy: text that got through as markup could still run and fetch nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

pub(super) fn page(title: &str, body: Markup) -> String {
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
pub(super) fn verbatim(text: &str) -> Markup {
    html! {
        @if !text.is_empty() { pre { @for line in text.lines() { (visible(line)) "\n" } } }
    }
}

/// A bar that repeats the number beside it, so screen readers pass over it.
pub(super) fn bar(part: f64, whole: f64) -> Markup {
    let percent = if whole > 0.0 { (100.0 * part / whole).clamp(0.0, 100.0) } else { 0.0 };
    html! { span.bar aria-hidden="true" { span style=(format!("width:{percent:.1}%")) {} } }
}

pub(super) fn heads(names: &[&str]) -> Markup {
    html! { thead { tr { @for name in names { th scope="col" { (name) } } } } }
}
