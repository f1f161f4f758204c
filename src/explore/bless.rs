//! Fills in blank expectations from the reference, and corrects those that it fails.
//!
//! It never writes an expectation that another fair outcome would fail.

use serde_json::Value;

use super::by_the_rules::{RuledPlay, Ruling, StepResult};
use crate::games::{Choices, FairPlays};
use crate::model::{Grid, Reply, Stop, Type, Wanted};
use crate::spec::Step;
use crate::spec::rewrite::{Correct, Correction, Document, Revision, Written};
use crate::yaml::Problem;

/// A document as it should be, or why its new text would not be right when it is read again.
type Blessed = Result<Revision, Problem>;

/// Blesses the scenarios of a document that the filters select. Fails if the reference is broken.
pub(crate) fn bless(document: &Document, filters: &[String], seed: u64) -> Result<Blessed, Stop> {
    let (corrections, mut left) = survey(document, filters, seed)?;
    let mut revision = match document.revise(&corrections) {
        Ok(revision) => revision,
        unrevised => return Ok(unrevised),
    };
    revision.left.append(&mut left);
    if revision.made.is_empty() {
        return Ok(Ok(revision));
    }
    let again = revision.document.revise(&survey(&revision.document, filters, seed)?.0);
    Ok(again.and_then(|again| {
        let Some((line, change)) = again.made.first() else { return Ok(revision) };
        Err(document.unchanged(&format!("line {line} would not read back as `{change}`")))
    }))
}

/// What to correct, and what is wrong or blank and must be left.
type Survey = (Vec<Correction>, Vec<Problem>);

fn survey(document: &Document, filters: &[String], seed: u64) -> Result<Survey, Stop> {
    let (mut corrections, mut left) = (Vec::new(), Vec::new());
    // An instructor's own ruling may lie in the steps that every scenario shares.
    let setup_is_ruled = document.scenarios.iter().any(|one| one.overrides_reference.is_some());
    let mut setup_is_done = false;
    for scenario in document.scenarios.iter().filter(|one| one.is_ruled() && one.matches(filters)) {
        let shared = scenario.opening.len();
        let first = if setup_is_done { shared } else { 0 };
        setup_is_done |= shared > 0;
        let reference = RuledPlay::of(scenario, &mut Choices::reference(seed))?;
        let steps: Vec<&Step> = scenario.steps().collect();
        let mut leave = |at: usize, title: String, help: &str| {
            let problem = Problem::warning(format!("left alone: {title}")).help(help);
            left.push(problem.at(&document.source, scenario.span_of(at)));
        };
        if let Some(why) = reference.stuck {
            leave(reference.steps.len(), why, "correct the step, and bless again");
        }
        let mut doubts = Vec::new();
        for (at, result) in reference.steps.iter().enumerate().skip(first) {
            let Some(written) = document.written(steps[at]) else { continue };
            for (right, is_blank) in faults(&written, result) {
                if at < shared && setup_is_ruled && !is_blank {
                    let title = "a scenario with `overrides_reference` shares this step".into();
                    leave(at, title, "correct it by hand");
                } else {
                    doubts.push((at, right, true));
                }
            }
        }
        let mut plays = FairPlays::new();
        while doubts.iter().any(|(.., is_fair)| *is_fair)
            && let Some(choices) = plays.next_choices()
        {
            let play = RuledPlay::of(scenario, choices)?;
            for (at, right, is_fair) in &mut doubts {
                *is_fair &= play.steps.get(*at).is_some_and(|other| widen(right, other));
            }
        }
        for (at, right, is_fair) in doubts {
            let what = match &right {
                _ if is_fair => {
                    corrections.push(Correction { step: steps[at].span, right });
                    continue;
                }
                Correct::Answer(..) => "the answer".into(),
                Correct::Field(field, _) => format!("`{}`", field.name),
            };
            let title = format!("the rules leave {what} to chance or to the program here");
            leave(at, title, "arrange the position, expect something else, or write `one_of`");
        }
    }
    Ok((corrections, left))
}

/// The reference's version of each expectation that it fails, and whether that one is blank.
fn faults(written: &Written<'_>, result: &StepResult<'_>) -> Vec<(Correct, bool)> {
    let mut faults = Vec::new();
    if let Some((old, Ruling { wanted, reply, returns })) =
        written.answer.zip(result.ruling.as_ref())
        && !old.is_some_and(|old| is_fair(old, wanted, reply, returns))
    {
        faults.push((Correct::Answer(wanted.clone(), Type::clone(returns)), old.is_none()));
    }
    for (field, old) in &written.fields {
        if let Some(new) = result.state.get(&*field.name)
            && !old.is_some_and(|old| field.of.matches(old, new))
        {
            let new = keeping_wildcards(&field.of, *old, new);
            faults.push((Correct::Field(field.clone(), new), old.is_none()));
        }
    }
    faults
}

/// Whether an expectation passes the reference's reply, and every other result that is wanted.
fn is_fair(old: &Wanted, wanted: &Wanted, reply: &Reply, returns: &Type) -> bool {
    match wanted {
        Wanted::OneOf(all) => {
            all.iter().all(|it| old.is_met_by(&Reply::of(Ok(it.clone())), returns))
        }
        _ => old.is_met_by(reply, returns),
    }
}

/// The new value, with `?` in each cell that had one. Those may differ between fair outcomes.
fn keeping_wildcards(of: &Type, old: Option<&Value>, new: &Value) -> Value {
    match (of.core(), old.and_then(Grid::read), Grid::read(new)) {
        (Type::Grid(_), Some(old), Some(new)) => new.with_wildcards_of(&old).into(),
        _ => new.clone(),
    }
}

/// Makes an expectation fair to another outcome too, if more kinds of error are all that it takes.
fn widen(right: &mut Correct, other: &StepResult<'_>) -> bool {
    match (right, other.ruling.as_ref().map(|ruling| &ruling.wanted)) {
        (Correct::Field(field, value), _) => {
            other.state.get(&*field.name).is_some_and(|other| field.of.matches(value, other))
        }
        (Correct::Answer(Wanted::Error(ours), _), Some(Wanted::Error(theirs))) => {
            let more: Vec<_> = theirs.iter().filter(|kind| !ours.contains(kind)).cloned().collect();
            ours.extend(more);
            true
        }
        (Correct::Answer(ours, _), Some(theirs)) if ours.is_error() && theirs.is_error() => {
            *ours = Wanted::AnyError;
            true
        }
        (Correct::Answer(ours, returns), Some(theirs)) => ours.is_same_as(theirs, returns),
        (Correct::Answer(..), None) => false,
    }
}
