//! Static pages that work offline. Each is one file, with no outside asset.
//!
//! For a class: write [`staff_page`] for each [`Entry`] and add it to an [`Overview`], which keeps
//! only counts and titles. [`staff_report`] then gives the index.

#[allow(dead_code)]
mod overview;

use maud::{DOCTYPE, html};

use super::{Report, without_colour};
use crate::model::{Mark, Results};

#[allow(unused_imports)]
pub(crate) use overview::{Entry, Overview, staff_page, staff_report};

fn page(title: &str, report: &dyn Report) -> String {
    let text = without_colour(&report.pretty());
    html! { (DOCTYPE) meta charset="utf-8"; title { (title) } pre { (text) } }.into_string()
}

/// Shows all that the mark holds, so a student's must come from `Mark::for_student`.
pub(crate) fn feedback(mark: &Mark) -> String {
    page(&mark.assignment, mark)
}

pub(super) fn results(results: &Results, headline: Option<String>) -> String {
    page(&headline.unwrap_or_else(|| results.summary().to_string()), results)
}
