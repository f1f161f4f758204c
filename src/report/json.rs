//! JSON results. They grow only by new keys.

use std::io::{self, Write};

use serde::Serialize;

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
    isolation: Option<&'a Protection>,
    #[serde(skip_serializing_if = "Option::is_none")]
    waiting: Option<Waiting>,
    #[serde(skip_serializing_if = "Option::is_none")]
    games: Option<usize>,
    summary: Summary,
    scenarios: &'a [Outcome],
}

pub(super) fn write(body: impl Serialize, out: &mut dyn Write) -> io::Result<()> {
    serde_json::to_writer(&mut *out, &Document { schema: 1, body })?;
    writeln!(out)
}

/// The body of the document for a run. `games` counts the generated games that were played.
pub(super) fn of_run(results: &Results, games: Option<usize>) -> impl Serialize {
    RunResults {
        referee: env!("CARGO_PKG_VERSION"),
        seed: results.seed,
        isolation: results.isolation.as_ref(),
        waiting: results.waiting,
        games,
        summary: results.summary(),
        scenarios: &results.outcomes,
    }
}
