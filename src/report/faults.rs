//! What a student should fix. Failed scenarios are grouped by their cause, so that a fault is told
//! once.

use crate::model::{CheckMark, Mark, Outcome, Points, SideKind, Sides, Verdict, text};

/// One thing to fix: a cause of failed scenarios, or the findings of a check.
pub(super) struct Fault<'a> {
    /// What names the fault in any submission.
    pub key: String,
    pub title: String,
    /// About how much of the mark it costs.
    pub cost: Points,
    /// The scenarios that it fails, the shortest first.
    pub outcomes: Vec<&'a Outcome>,
    /// The check whose findings it is, if it fails no scenario.
    pub check: Option<&'a CheckMark>,
}

/// A message with `#` for its numbers, which say where a fault showed and not what it is.
fn without_numbers(message: &str) -> String {
    let parts = message.split(|c: char| c.is_ascii_digit() || c == '-');
    parts.filter(|part| !part.is_empty()).collect::<Vec<_>>().join("#")
}

/// What one outcome says of its cause.
#[derive(Clone)]
struct Symptom<'a> {
    /// What outcomes of one cause have in common.
    key: String,
    title: String,
    /// For a wrong answer, the operation, and what was expected of it and came.
    answer: Option<(&'a str, &'a Sides)>,
}

fn symptom(outcome: &Outcome) -> Symptom<'_> {
    let titled = |title: String| Symptom { key: title.clone(), title, answer: None };
    let Some(failure) = &outcome.failure else {
        return titled(outcome.message().unwrap_or("did not pass").into());
    };
    // Beside an operation that is not written yet, an earlier slip is not what to fix first.
    let is_stub = failure.finding.differences.first().is_some_and(|first| first.stub);
    let finding = match &failure.departure {
        Some(departure) if !is_stub => departure,
        _ => &failure.finding,
    };
    let op = finding.call.split(' ').next().unwrap_or_default();
    let Some(first) = finding.differences.first() else { return titled(op.into()) };
    let gist = text::gist(&first.message);
    match &first.field {
        _ if outcome.verdict == Verdict::BuildError => titled(first.message.clone()),
        _ if op.is_empty() => {
            Symptom { key: without_numbers(&first.message), ..titled(first.message.clone()) }
        }
        _ if first.stub => titled(format!("{op} is not implemented yet")),
        Some(field) => titled(format!("`{field}` is wrong after {op}")),
        None => Symptom {
            key: format!("{op}: {}", without_numbers(gist)),
            title: format!("{op}: {gist}"),
            answer: first.sides.as_deref().map(|sides| (op, sides)),
        },
    }
}

/// Puts a missing refusal that may be of any kind with the first such symptom that names a kind.
fn sharpened<'a>(symptom: Symptom<'a>, all: &[Symptom<'a>]) -> Symptom<'a> {
    let in_place_of = |kind, one: &Symptom<'a>| {
        let (op, sides) = one.answer.filter(|(_, sides)| sides.expected.kind == kind)?;
        Some((op, without_numbers(text::gist(&sides.got.words))))
    };
    let Some(own) = in_place_of(SideKind::UnnamedError, &symptom) else { return symptom };
    let is_alike = |other: &&_| in_place_of(SideKind::NamedError, other).as_ref() == Some(&own);
    all.iter().find(is_alike).cloned().unwrap_or(symptom)
}

fn length(outcome: &Outcome) -> usize {
    let Some(failure) = &outcome.failure else { return 0 };
    let steps: usize = failure.finding.after.iter().map(String::len).sum();
    steps + 1000 * usize::from(failure.departure.is_some())
}

fn failed(check: &CheckMark) -> impl Iterator<Item = &Outcome> {
    check.scenarios.iter().filter(|outcome| outcome.verdict != Verdict::Pass)
}

/// What the title of a check's fault starts with.
fn lead(check: &CheckMark) -> &'static str {
    if check.note { "Note to staff: " } else { "" }
}

/// The faults of a mark, the most costly first. Reports number them from 1 in this order.
pub(super) fn faults(mark: &Mark) -> Vec<Fault<'_>> {
    let mut faults = causes(mark);
    for check in mark.checks.iter().filter(|check| !check.findings.is_empty()) {
        let (key, title) = (format!("check {}", check.name), [lead(check), &check.name].concat());
        let cost = check.cost();
        faults.push(Fault { key, title, cost, outcomes: Vec::new(), check: Some(check) });
    }
    faults.sort_by_key(|fault| std::cmp::Reverse(fault.cost));
    faults
}

/// The causes of the failed scenarios. A skipped one is charged to the failure that it needed.
fn causes<'a>(mark: &'a Mark) -> Vec<Fault<'a>> {
    let all: Vec<&Outcome> = mark.checks.iter().flat_map(failed).collect();
    let root = |mut outcome: &'a Outcome| {
        for _ in &all {
            let needed = |other: &&&Outcome| Some(&other.name) == outcome.needs.as_ref();
            let Some(other) = all.iter().find(needed) else { break };
            outcome = other;
        }
        outcome
    };
    let every: Vec<_> = all.iter().map(|outcome| symptom(outcome)).collect();
    let mut causes: Vec<Fault<'_>> = Vec::new();
    for check in &mark.checks {
        let weight: Points = failed(check).map(|outcome| outcome.points).sum();
        let mut own: Vec<(usize, Points)> = Vec::new();
        for outcome in failed(check) {
            let Symptom { key, title, .. } = sharpened(symptom(root(outcome)), &every);
            let [key, title] = [key, title].map(|text| [lead(check), &text].concat());
            let at = causes.iter().position(|known| known.key == key).unwrap_or_else(|| {
                let (cost, outcomes, check) = Default::default();
                causes.push(Fault { key, title, cost, outcomes, check });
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
        cause.outcomes.sort_by_key(|it| (it.verdict == Verdict::Skipped, length(it)));
    }
    causes
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::model::{Difference, Finding, Reply, Side, Type, Wanted, samples};

    #[test]
    fn a_missing_refusal_joins_one_that_names_a_kind_also_once_it_is_stored() {
        let unrefused = |call: &str, wanted: Wanted, got: i32| {
            let reply = Reply::of(Ok(json!(got)));
            let differences =
                vec![Difference::in_reply(Side::wanted(&wanted, &Type::Int), &Type::Int, &reply)];
            let finding = Finding { line: 1, after: Vec::new(), call: call.into(), differences };
            Outcome::new("a.yaml", 1, call.into(), Verdict::Mismatch).failing(finding.into())
        };
        let mut mark = samples::mark();
        mark.checks[0].scenarios = vec![
            unrefused("drop 1", Wanted::AnyError, 1),
            unrefused("drop 2", Wanted::Error(vec!["full".into()]), 2),
            unrefused("undo", Wanted::AnyError, 1),
        ];
        let stored = serde_json::from_str(&serde_json::to_string(&mark).unwrap()).unwrap();
        for mark in [mark, stored] {
            let found: Vec<_> =
                causes(&mark).into_iter().map(|it| (it.title, it.outcomes.len())).collect();
            let titles = ["drop: expected error full, got 2", "undo: expected any error, got 1"];
            assert_eq!(found, [(titles[0].into(), 2), (titles[1].into(), 1)]);
        }
    }
}
