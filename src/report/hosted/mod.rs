//! The result files of hosted platforms, one file a platform.
//!
//! Only prose is ever cut to fit a platform's cap. A mark with no score gives none, never a zero.

pub(crate) mod autolab;
pub(crate) mod gradescope;
pub(crate) mod prairielearn;

use super::{feedback, without_colour};
use crate::model::text::visible;
use crate::model::{CheckMark, Mark, Protection};

/// The smallest cap is 1,000,000 bytes a file, and JSON at most doubles text that is `visible`.
const MAX_PROSE: usize = 300_000;
const MAX_CHECKS: usize = 200;
const MAX_LABEL_LEN: usize = 200;

/// The start and the end, since the cause of a failure is often printed last.
fn fit(text: &str, most: usize) -> String {
    if text.len() <= most {
        return text.into();
    }
    let (start, end) =
        (text.floor_char_boundary(most / 2), text.ceil_char_boundary(text.len() - most / 2));
    format!("{}\n... ({} bytes left out) ...\n{}", &text[..start], end - start, &text[end..])
}

/// The terminal report, less what is about the platform's machine: its paths and its isolation.
fn prose(mark: &Mark, most: usize) -> String {
    let mut mark = mark.clone();
    mark.provenance.isolation = Protection::default();
    let outcomes = mark.checks.iter_mut().flat_map(|check| &mut check.scenarios);
    outcomes.filter_map(|outcome| outcome.failure.as_mut()).for_each(|it| it.repeat = None);
    fit(&without_colour(&feedback::render(&mark)), most)
}

/// The checks that a platform lists, each with its name and a line on how it went.
fn listed(mark: &Mark) -> impl Iterator<Item = (&CheckMark, String, String)> {
    mark.checks.iter().take(MAX_CHECKS).map(|check| {
        let [name, points, why] = feedback::row(check);
        let how = if why.is_empty() { points } else { format!("{points}: {why}") };
        (check, fit(&visible(&name), MAX_LABEL_LEN), fit(&visible(&how), MAX_LABEL_LEN))
    })
}

#[cfg(test)]
mod tests;
