//! The text of a mark, cut to fit a platform.

use crate::model::text::visible;
use crate::model::{CheckMark, Mark, Protection};
use crate::report::feedback;
use crate::report::style::without_colour;

/// The most bytes of text. The smallest cap is 1,000,000, and JSON at most doubles `visible` text.
pub(super) const MAX_PROSE: usize = 300_000;
const MAX_CHECKS: usize = 200;
const MAX_LABEL_LEN: usize = 200;

/// Cuts the middle out of a long text, since the cause of a failure is often printed last.
fn fit(text: &str, most: usize) -> String {
    if text.len() <= most {
        return text.into();
    }
    let (start, end) =
        (text.floor_char_boundary(most / 2), text.ceil_char_boundary(text.len() - most / 2));
    format!("{}\n... ({} bytes left out) ...\n{}", &text[..start], end - start, &text[end..])
}

/// A text as one short line.
pub(super) fn label(text: &str) -> String {
    fit(&visible(text), MAX_LABEL_LEN)
}

/// The terminal report, less what is about the platform's machine: its paths and its isolation.
pub(super) fn prose(mark: &Mark, most: usize) -> String {
    let mut mark = mark.clone().with_repeats_for_a_kit();
    mark.provenance.isolation = Protection::default();
    fit(&without_colour(&feedback::render(&mark)), most)
}

/// The checks that a platform lists, each with its name and a line on how it went.
pub(super) fn listed(mark: &Mark) -> impl Iterator<Item = (&CheckMark, String, String)> {
    mark.checks.iter().take(MAX_CHECKS).map(|check| {
        let [name, points, why] = feedback::row(check);
        let how = if why.is_empty() { points } else { format!("{points}: {why}") };
        (check, label(&name), label(&how))
    })
}
