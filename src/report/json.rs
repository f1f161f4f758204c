//! JSON results. They grow only by new keys.

use std::io::{self, Write};

use serde::Serialize;

use super::Report;
use crate::model::{Outcome, Protection, Results, Summary, Waiting};

/// A whole document: the number of the schema, and then the keys of `body`.
#[derive(Serialize)]
struct Document<T> {
    schema: u32,
    #[serde(flatten)]
    body: T,
}

#[derive(Serialize)]
struct RunResults<'a> {
    referee: &'static str,
    seed: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    isolation: &'a Option<Protection>,
    #[serde(skip_serializing_if = "Option::is_none")]
    waiting: Option<Waiting>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pauses_shortened: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    games: Option<usize>,
    summary: Summary,
    scenarios: &'a [Outcome],
}

pub(super) fn write(report: Report<'_>, out: &mut dyn Write) -> io::Result<()> {
    let (results, games) = match report {
        Report::Run(results) => (results, None),
        Report::Search { results, games, .. } => (results, games),
        Report::Mark(mark) => return write_document(mark, out),
    };
    let Results { seed, waiting, pauses_shortened, ref isolation, outcomes: ref scenarios, .. } =
        *results;
    let (referee, summary) = (env!("CARGO_PKG_VERSION"), results.summary());
    let body = RunResults {
        referee,
        seed,
        isolation,
        waiting,
        pauses_shortened,
        games,
        summary,
        scenarios,
    };
    write_document(body, out)
}

fn write_document(body: impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, &Document { schema: 1, body })?;
    writeln!(out)
}
