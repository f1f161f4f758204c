//! The page of a run: a line a file, and then each scenario that did not pass.

use maud::html;

use super::failure;
use super::parts::{bar, heads, page};
use crate::model::text::visible;
use crate::model::{Results, Summary, Verdict};

/// How many failures are open at first. The others open with a click.
const OPEN_AT_FIRST: usize = 3;

pub(in crate::report) fn results(results: &Results, headline: Option<String>) -> String {
    let title = headline.unwrap_or_else(|| results.summary().to_string());
    let failed = results.outcomes.iter().filter(|outcome| outcome.verdict != Verdict::Pass);
    let body = html! {
        h1 { (visible(&title)) }
        table.list {
            (heads(&["File", "Passed"]))
            @for (file, outcomes) in results.by_file() {
                @let (passed, all) = (Summary::of(outcomes).passed, outcomes.len());
                tr {
                    th scope="row" { (visible(file)) }
                    td.figure { (bar(passed as f64, all as f64)) (passed) " of " (all) }
                }
            }
        }
        @if !results.passed() { h2 { "What did not pass" } }
        @for (at, outcome) in failed.enumerate() {
            (failure::scenario(&format!("s{at}"), outcome, at < OPEN_AT_FIRST))
        }
        footer {
            "seed " (results.seed)
            @if let Some(isolation) = &results.isolation { "; isolation: " (isolation.names()) }
        }
    };
    page(&title, body)
}
