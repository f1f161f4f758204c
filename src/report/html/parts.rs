//! The frame of every page, and the pieces that several pages use.

use base64::Engine as _;
use base64::engine::general_purpose::STANDARD;
use maud::{DOCTYPE, Markup, PreEscaped, html};
use sha2::{Digest, Sha256};

use crate::model::Owner;
use crate::model::text::visible;

/// The security policy: text that got through as markup could still run and fetch nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

/// A student, and where their page for staff is.
#[derive(Clone)]
pub(crate) struct Link {
    pub student: Owner,
    /// A path from the index, with `/` between the parts.
    pub page: String,
}

impl Link {
    pub(super) fn label(&self) -> Markup {
        let Owner { id, name } = &self.student;
        html! { (visible(id)) @if !name.is_empty() { " " bdi { (visible(name)) } } }
    }
}

/// A path as a link. It may hold anything, such as `#`, or a `:` that would make it a scheme.
pub(super) fn address(path: &str) -> String {
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"/._-".contains(&byte);
    let spell =
        |byte| if is_plain(byte) { char::from(byte).into() } else { format!("%{byte:02X}") };
    path.bytes().map(spell).collect()
}

pub(super) fn page(title: &str, body: Markup) -> String {
    page_with(None, title, body)
}

/// A page that may run this one script of ours, which the policy knows by its digest.
pub(super) fn page_with(script: Option<&'static str>, title: &str, body: Markup) -> String {
    let allowed =
        script.map(|it| format!("; script-src 'sha256-{}'", STANDARD.encode(Sha256::digest(it))));
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content={ (POLICY) (allowed.unwrap_or_default()) };
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (visible(title)) }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body { main { (body) } @if let Some(script) = script { script { (PreEscaped(script)) } } }
        }
    };
    page.into_string() + "\n"
}

/// A line of referee's own, in which backticks stand round code.
pub(super) fn prose(text: &str) -> Markup {
    let text = visible(text);
    let parts = Vec::from_iter(text.split('`'));
    html! {
        @if parts.len() % 2 == 0 { (text) } @else {
            @for (at, part) in parts.iter().enumerate() {
                @if at % 2 == 1 { code { (part) } } @else { (part) }
            }
        }
    }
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
