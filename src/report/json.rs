//! JSON results. They grow only by new keys.

use std::io::{self, Write};

use serde::Serialize;

use crate::model::{Outcome, Protection, Results, Summary, Waiting};

#[derive(Serialize)]
struct Document<'a> {
    schema: u32,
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

pub(super) fn write(
    results: &Results,
    games: Option<usize>,
    out: &mut dyn Write,
) -> io::Result<()> {
    let document = Document {
        schema: 1,
        referee: env!("CARGO_PKG_VERSION"),
        seed: results.seed,
        isolation: results.isolation.as_ref(),
        waiting: results.waiting,
        games,
        summary: results.summary(),
        scenarios: &results.outcomes,
    };
    serde_json::to_writer(&mut *out, &document)?;
    writeln!(out)
}
