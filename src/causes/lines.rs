//! Chooses the lines at which a cause most likely is, and stays silent when unsure. Pure.

use std::collections::BTreeSet;

use super::case::Case;
use super::groups::{Evidence, Group};
use super::program::{Line, Program, squashed};
use crate::languages::Role;
use crate::model::Way;

const MAX_LINES: usize = 3;
/// The score from which a statement is suspect only for having run in the failures.
const MOSTLY_IN_FAILURES: f64 = 0.7;

/// Where a cause is thought to be.
#[derive(Default)]
pub(super) struct Suspects {
    /// The likeliest first.
    pub lines: Vec<Line>,
    /// The first of them, if its method is likely enough for a title to blame it.
    pub blamed: Option<Line>,
    /// A change to the first of them mends the cause.
    pub is_confirmed: bool,
}

pub(super) fn suspects(program: &Program<'_>, evidence: &Evidence<'_>, group: &Group) -> Suspects {
    let cases = Vec::from_iter(group.iter().map(|&at| evidence.cases[at]));
    let ranking = ranking(program, evidence, group, &cases);
    let frames = cases.iter().map(|case| case.frames()).find(|frames| !frames.is_empty());
    let thrown = frames.into_iter().flatten().filter_map(|frame| program.line_in(frame));
    let (mut lines, thrown) = (mended(evidence, group, &ranking), Vec::from_iter(thrown));
    let is_confirmed = !lines.is_empty();
    if let Some(head) = cases.iter().find_map(|case| endless_loop(program, case)) {
        lines.insert(lines.len().min(1), head);
    }
    // Where an exception came from is worth a look even if the fault is elsewhere.
    let is_open = lines.is_empty();
    let guard = thrown.first().and_then(|&line| program.guard_of(line)).filter(|_| is_open);
    if cases.iter().all(|case| case.is_on_an_error_path()) {
        lines.extend(thrown.first().copied().into_iter().chain(guard));
    } else {
        // The student's own `throw` only does what its condition says.
        lines.extend(guard.or(thrown.first().copied()));
    }
    if is_open {
        lines.extend(ranking.iter().flat_map(|it| worth_naming(program, &ranking, it)));
        lines.extend(thrown.iter().skip(1));
    }
    if lines.is_empty() {
        lines.extend(only_function(program, &cases));
    }
    let mut seen = BTreeSet::new();
    lines.retain(|line| seen.insert(*line));
    // With nothing confirmed, a second method is a better bet than a third line of the first.
    let method = |at: usize| lines.get(at).map(|&line| program.head_of(line));
    let other = (2..lines.len()).find(|&at| method(at) != method(0));
    if let Some(other) = other.filter(|_| !is_confirmed && method(0) == method(1)) {
        lines.swap(2, other);
    }
    // No change to a constant is tried, so one that the likeliest statement uses stays a suspect.
    let first =
        ranking.iter().find(|it| lines.first().is_some_and(|first| it.lines.contains(first)));
    let constant = first.and_then(|it| program.constants_in(it.statement).first().copied());
    lines.extend(constant.filter(|it| !lines.contains(it)));
    lines.truncate(MAX_LINES);
    let blamed = lines.first().copied().filter(|&first| {
        let is_with_it = |line: &Line| program.head_of(*line) == program.head_of(first);
        is_confirmed || thrown.first().is_some_and(is_with_it) || lines.iter().all(is_with_it)
    });
    Suspects { lines, blamed, is_confirmed }
}

struct Ranked {
    statement: usize,
    /// Those of its lines that decide a case, or else its first.
    lines: Vec<Line>,
    score: f64,
    /// More speaks for it than that the failures ran it.
    is_backed: bool,
}

fn ranking(program: &Program, evidence: &Evidence, group: &Group, cases: &[&Case]) -> Vec<Ranked> {
    let field = |case: &&Case<'_>| match &case.symptom.way {
        Way::State(field) => Some(squashed(field)),
        _ => None,
    };
    let fields = BTreeSet::from_iter(cases.iter().filter_map(field));
    let answers_wrongly =
        |case: &&&Case| matches!(case.symptom.way, Way::WrongValue | Way::Returns(_));
    let answering = BTreeSet::from_iter(
        cases.iter().filter(answers_wrongly).map(|it| squashed(&it.symptom.op)),
    );
    let is_unrefused = cases.iter().any(|case| case.symptom.way == Way::Unrefused);
    let levers = Vec::from_iter(evidence.found.levers.iter().filter(|it| group.contains(&it.case)));
    let tried = BTreeSet::from_iter(levers.iter().map(|lever| lever.case)).len().max(1);
    let rank = |(statement, score): (usize, f64)| {
        let own = || levers.iter().filter(|lever| lever.statement == statement);
        let decided =
            BTreeSet::from_iter(own().map(|lever| lever.case)).len() as f64 / tried as f64;
        let mends = evidence.found.repairs.iter().filter(|it| it.statement == statement);
        let mended = mends.map(|it| group.iter().filter(|at| it.fixes.contains(at)).count()).max();
        let mended = mended.unwrap_or(0) as f64 / group.len() as f64;
        let is_in_call =
            cases.iter().any(|it| it.in_call().is_some_and(|it| it.contains(&statement)));
        let names_field = is_in_call && !fields.is_disjoint(&program.names_in(statement));
        let is_guard = is_unrefused
            && is_in_call
            && program.inside(statement).take(2).any(|it| program.role_of(it) == Role::Throw);
        let is_result = is_in_call
            && program.role_of(statement) == Role::Jump
            && program
                .line_of(statement)
                .is_some_and(|it| answering.contains(&squashed(program.method_at(it))));
        let hints = f64::from(u8::from(names_field) + u8::from(is_guard) + u8::from(is_result));
        let mut lines = Vec::from_iter(own().map(|lever| lever.line));
        lines.extend(program.line_of(statement).filter(|_| lines.is_empty()));
        let is_backed = decided > 0.0 || mended > 0.0 || hints > 0.0;
        let score = score * (1.0 + 0.5 * hints) + decided + mended;
        Ranked { statement, lines, score, is_backed }
    };
    let mut all = Vec::from_iter(evidence.spectrum.ranking(cases).into_iter().map(rank));
    all.sort_by(|a, b| b.score.total_cmp(&a.score));
    all
}

/// What is worth naming of a statement. If many in its function ran just as often, and nothing else
/// speaks for it, only that function is.
fn worth_naming(program: &Program<'_>, ranking: &[Ranked], own: &Ranked) -> Vec<Line> {
    if own.is_backed {
        return own.lines.clone();
    }
    if own.score < MOSTLY_IN_FAILURES {
        return Vec::new();
    }
    let head = |it: &Ranked| program.head_of(*it.lines.first()?);
    let tied = ranking.iter().filter(|it| it.score == own.score && head(it) == head(own));
    if tied.count() > MAX_LINES { Vec::from_iter(head(own)) } else { own.lines.clone() }
}

/// The lines at which one change mends every case. A blunt one may only hide the fault.
fn mended(evidence: &Evidence<'_>, group: &Group, ranking: &[Ranked]) -> Vec<Line> {
    let traced = Vec::from_iter(group.iter().filter(|&&at| evidence.cases[at].ran.is_some()));
    let repairs = evidence.found.repairs.iter();
    let mut whole = Vec::from_iter(
        repairs.filter(|it| !traced.is_empty() && traced.iter().all(|at| it.fixes.contains(at))),
    );
    whole.sort_by_key(|it| {
        (it.is_blunt, ranking.iter().position(|own| own.statement == it.statement))
    });
    whole.iter().map(|repair| repair.line).collect()
}

/// The innermost loop whose body was still running, while nothing came to its start any more.
fn endless_loop(program: &Program<'_>, case: &Case<'_>) -> Option<Line> {
    let running = case.in_call().filter(|_| case.is_endless())?;
    let is_stuck = |it: &usize| program.role_of(*it) == Role::Loop && !running.contains(it);
    program.line_of(running.iter().find_map(|&statement| program.around(statement).find(is_stuck))?)
}

/// The head of the one function that all the wrong calls ran, if they have no other in common.
fn only_function(program: &Program<'_>, cases: &[&Case<'_>]) -> Option<Line> {
    let heads = |case: &&Case<'_>| {
        let lines = case.in_call()?.iter().filter_map(|&it| program.line_of(it));
        Some(BTreeSet::from_iter(lines.filter_map(|line| program.head_of(line))))
    };
    let common = cases.iter().filter_map(heads).reduce(|common, own| &common & &own)?;
    common.first().copied().filter(|_| common.len() == 1)
}
