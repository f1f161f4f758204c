//! Groups a mark's failed scenarios by what went wrong, so that one fault is told once.

use crate::model::{CheckMark, Mark, Outcome, Points, Verdict};

pub(super) struct Cause<'a> {
    /// The same for the same fault in any submission.
    pub key: String,
    pub title: String,
    /// About how much of the mark it costs.
    pub cost: Points,
    /// The shortest first.
    pub outcomes: Vec<&'a Outcome>,
}

/// Numbers say where a fault showed, not what it is.
fn without_numbers(message: &str) -> String {
    message
        .split(|c: char| c.is_ascii_digit() || c == '-')
        .filter(|part| !part.is_empty())
        .collect::<Vec<_>>()
        .join("#")
}

/// What outcomes of one cause have in common, and a title for them.
pub(super) fn cause_of(outcome: &Outcome) -> (String, String) {
    let same = |title: String| (title.clone(), title);
    let Some(failure) = &outcome.failure else {
        return same(outcome.message().unwrap_or("did not pass").into());
    };
    // Beside an operation that is not written yet, an earlier slip is not what to fix first.
    let is_stub = failure.finding.differences.first().is_some_and(|first| first.stub);
    let finding = failure.departure.as_ref().filter(|_| !is_stub).unwrap_or(&failure.finding);
    let op = finding.call.split(' ').next().unwrap_or_default();
    match finding.differences.first() {
        Some(first) if outcome.verdict == Verdict::BuildError => same(first.message.clone()),
        Some(first) if op.is_empty() => (without_numbers(&first.message), first.message.clone()),
        Some(first) if first.stub => same(format!("{op} is not implemented yet")),
        Some(first) => match &first.field {
            Some(field) => same(format!("`{field}` is wrong after {op}")),
            None => {
                let gist = first.message.split(" (").next().unwrap_or_default();
                (format!("{op}: {}", without_numbers(gist)), format!("{op}: {gist}"))
            }
        },
        None => same(op.into()),
    }
}

/// A missing refusal that may be of any kind goes with the first such cause that names a kind.
fn sharpened(cause: (String, String), all: &[(String, String)]) -> (String, String) {
    let Some((op, got)) = cause.0.split_once(": expected any error,") else { return cause };
    let is_alike = |(key, _): &&(String, String)| {
        key.starts_with(&format!("{op}: expected error ")) && key.ends_with(got)
    };
    all.iter().find(is_alike).cloned().unwrap_or(cause)
}

fn length(outcome: &Outcome) -> usize {
    let failure = outcome.failure.as_ref();
    failure.map_or(0, |failure| {
        failure.finding.after.iter().map(String::len).sum::<usize>()
            + 1000 * usize::from(failure.departure.is_some())
    })
}

fn failed(check: &CheckMark) -> impl Iterator<Item = &Outcome> {
    check.scenarios.iter().filter(|outcome| outcome.verdict != Verdict::Pass)
}

/// The dearest first. A skipped scenario is charged to the failure that it needed.
pub(super) fn causes<'a>(mark: &'a Mark) -> Vec<Cause<'a>> {
    let all: Vec<&Outcome> = mark.checks.iter().flat_map(failed).collect();
    let root = |mut outcome: &'a Outcome| {
        for _ in &all {
            let needed = |other: &&&Outcome| Some(&other.name) == outcome.needs.as_ref();
            match all.iter().find(needed) {
                Some(other) => outcome = other,
                None => break,
            }
        }
        outcome
    };
    let every: Vec<_> = all.iter().map(|outcome| cause_of(outcome)).collect();
    let mut causes: Vec<Cause<'_>> = Vec::new();
    for check in &mark.checks {
        let weight: Points = failed(check).map(|outcome| outcome.points).sum();
        let mut own: Vec<(usize, Points)> = Vec::new();
        for outcome in failed(check) {
            let (key, title) = sharpened(cause_of(root(outcome)), &every);
            let lead = if check.note { "Note to staff: " } else { "" };
            let (key, title) = (format!("{lead}{key}"), format!("{lead}{title}"));
            let at = causes.iter().position(|known| known.key == key).unwrap_or_else(|| {
                causes.push(Cause { key, title, cost: Points::ZERO, outcomes: Vec::new() });
                causes.len() - 1
            });
            causes[at].outcomes.push(outcome);
            match own.iter_mut().find(|(cause, _)| *cause == at) {
                Some((_, part)) => *part = *part + outcome.points,
                None => own.push((at, outcome.points)),
            }
        }
        for (at, part) in own {
            causes[at].cost = causes[at].cost + check.cost().share(part, weight);
        }
    }
    for cause in &mut causes {
        cause
            .outcomes
            .sort_by_key(|outcome| (outcome.verdict == Verdict::Skipped, length(outcome)));
    }
    causes.sort_by_key(|cause| std::cmp::Reverse(cause.cost));
    causes
}
