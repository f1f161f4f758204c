//! JSON results. They grow only by new keys.

use std::io::{self, Write};

use serde::Serialize;

use super::Report;
use crate::model::{Cause, Location, Mark, Outcome, Points, Protection, Results, Summary, Waiting};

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

#[derive(Serialize)]
struct MarkResults<'a> {
    #[serde(flatten)]
    mark: &'a Mark,
    causes: Vec<CauseResult<'a>>,
}

#[derive(Serialize)]
struct CauseResult<'a> {
    title: String,
    cost: Points,
    scenarios: Vec<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    check: Option<&'a str>,
    locations: Vec<Location>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reproduce: Option<&'a str>,
}

impl<'a> CauseResult<'a> {
    fn of(cause: &Cause<'a>) -> Self {
        let games = cause.outcomes.iter().filter(|it| it.is_generated()).map(|it| it.name());
        Self {
            title: cause.title.clone(),
            cost: cause.cost,
            scenarios: cause.scenarios().into_iter().chain(games).collect(),
            check: cause.check.map(|check| &*check.name),
            locations: cause.locations(),
            reproduce: cause.reproduce(),
        }
    }
}

pub(super) fn write(report: Report<'_>, out: &mut dyn Write) -> io::Result<()> {
    let (results, games) = match report {
        Report::Run(results) => (results, None),
        Report::Search { results, games, .. } => (results, games),
        Report::Mark(mark) => {
            let causes = mark.causes().iter().map(CauseResult::of).collect();
            return write_document(MarkResults { mark, causes }, out);
        }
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
