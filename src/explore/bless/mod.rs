//! Fills in blank expectations from the reference, and corrects those that it fails.
//!
//! It never writes an expectation that another fair outcome would fail.

mod outcomes;

use serde_json::Value;

use crate::games::{Answer, Choices};
use crate::model::{Grid, Type, Vocabulary};
use crate::spec::draft::{Correction, Draft, Revision, Right, Written};
use crate::spec::{Scenario, Step, Wanted};
use crate::yaml::Problem;
use outcomes::{Outcome, every_play, play};

/// The draft as it should be. Fails if the new text would not be right when it is read again.
pub(crate) fn bless(draft: &Draft, filters: &[String], seed: u64) -> Result<Revision, Problem> {
    let (corrections, mut left) = survey(draft, filters, seed);
    let mut revision = draft.revise(&corrections)?;
    if !revision.made.is_empty() {
        let again = revision.draft.revise(&survey(&revision.draft, filters, seed).0)?;
        if let Some((line, change)) = again.made.first() {
            return Err(draft.unchanged(&format!("line {line} would not read back as `{change}`")));
        }
    }
    revision.left.append(&mut left);
    Ok(revision)
}

/// What to correct, and what is wrong or blank and must be left.
fn survey(draft: &Draft, filters: &[String], seed: u64) -> (Vec<Correction>, Vec<Problem>) {
    let (mut corrections, mut left) = (Vec::new(), Vec::new());
    // An instructor's own ruling may lie in the steps that every scenario shares.
    let setup_is_ruled = draft.scenarios.iter().any(|one| one.overrides_reference.is_some());
    let mut setup_is_done = false;
    let is_open = |one: &&Scenario| one.void.is_none() && one.overrides_reference.is_none();
    for scenario in draft.scenarios.iter().filter(is_open).filter(|one| one.matches(filters)) {
        let shared = scenario.opening.len();
        let first = if setup_is_done { shared } else { 0 };
        setup_is_done |= shared > 0;
        let reference = play(scenario, &mut Choices::reference(seed));
        let steps: Vec<&Step> = scenario.steps().collect();
        let mut leave = |at: usize, title: String, help: &str| {
            let span = Some(steps[at].span).filter(|span| span.line > 0).unwrap_or(scenario.span);
            let problem = Problem::warning(format!("left alone: {title}")).help(help);
            left.push(problem.at(&draft.source, span));
        };
        if let Some(why) = reference.stuck {
            leave(reference.outcomes.len(), why, "correct the step, and bless again");
        }
        let mut doubts = Vec::new();
        for (at, outcome) in reference.outcomes.iter().enumerate().skip(first) {
            let Some(written) = draft.written(steps[at]) else { continue };
            for (right, is_blank) in faults(&written, outcome, &scenario.game.vocabulary) {
                if at < shared && setup_is_ruled && !is_blank {
                    let title = "a scenario with `overrides_reference` shares this step".into();
                    leave(at, title, "correct it by hand");
                } else {
                    doubts.push((at, right, true));
                }
            }
        }
        if !doubts.is_empty() {
            every_play(scenario, |play| {
                for (at, right, is_fair) in &mut doubts {
                    *is_fair &= play.outcomes.get(*at).is_some_and(|other| widen(right, other));
                }
            });
        }
        for (at, right, is_fair) in doubts {
            let what = match &right {
                _ if is_fair => {
                    corrections.push(Correction { step: steps[at].span, right });
                    continue;
                }
                Right::Answer(..) => "the answer".into(),
                Right::Field(field, _) => format!("`{}`", field.name),
            };
            let title = format!("the rules leave {what} to chance or to the program here");
            leave(at, title, "arrange the position, expect something else, or write `one_of`");
        }
    }
    (corrections, left)
}

/// The expectation that an answer meets, and no more than that.
fn wanted(answer: &Answer, returns: &Type) -> Wanted {
    match answer {
        Answer::Returns(value) if !matches!(returns, Type::Nothing) => {
            Wanted::Returns(value.clone())
        }
        Answer::Returns(_) | Answer::Prints(_) => Wanted::Success,
        Answer::Refuses(kinds) => {
            Wanted::Error(kinds.iter().map(|kind| kind.to_string()).collect())
        }
        Answer::Fails | Answer::Crashes => Wanted::AnyError,
    }
}

/// The reference's version of each expectation that it fails, and whether that one is blank.
fn faults(written: &Written<'_>, outcome: &Outcome, words: &Vocabulary) -> Vec<(Right, bool)> {
    let answer = written.answer.zip(outcome.answer.as_ref()).and_then(|(old, (call, answer))| {
        let returns = words.returns(call);
        let new = wanted(answer, returns);
        let is_met = old.is_some_and(|old| match (old, &new) {
            (Wanted::Success, _) => !new.is_error(),
            (Wanted::AnyError, _) => new.is_error(),
            (Wanted::Returns(old), Wanted::Returns(new)) => returns.matches(old, new),
            (Wanted::Anything, _) | (Wanted::Returns(Value::Null), Wanted::Success) => true,
            (Wanted::Error(old), Wanted::Error(new)) => {
                new.iter().take(1).all(|it| old.contains(it))
            }
            (Wanted::Error(old), Wanted::AnyError) => {
                words.errors.iter().take(1).all(|first| old.iter().any(|kind| kind == first))
            }
            _ => false,
        });
        (!is_met).then(|| (Right::Answer(new, returns.clone()), old.is_none()))
    });
    let fields = written.fields.iter().filter_map(|(field, old)| {
        let new = outcome.state.get(&*field.name)?;
        let is_met = old.is_some_and(|old| field.of.matches(old, new));
        (!is_met).then(|| {
            (Right::Field(field.clone(), keeping_wildcards(&field.of, *old, new)), old.is_none())
        })
    });
    answer.into_iter().chain(fields).collect()
}

/// A cell that was `?` stays so, and may then differ between fair outcomes.
fn keeping_wildcards(of: &Type, old: Option<&Value>, new: &Value) -> Value {
    match (of.without_null(), old.and_then(Grid::read), Grid::read(new)) {
        (Type::Grid(_), Some(old), Some(new)) => new.with_wildcards_of(&old).into(),
        _ => new.clone(),
    }
}

/// Makes an expectation fair to another outcome too, if more kinds of error are all that it takes.
fn widen(right: &mut Right, other: &Outcome) -> bool {
    match (right, &other.answer) {
        (Right::Field(field, value), _) => {
            other.state.get(&*field.name).is_some_and(|other| field.of.matches(value, other))
        }
        (Right::Answer(ours, returns), Some((_, answer))) => {
            match (ours, wanted(answer, returns)) {
                (Wanted::Returns(ours), Wanted::Returns(theirs)) => returns.matches(ours, &theirs),
                (Wanted::Error(ours), Wanted::Error(mut theirs)) => {
                    theirs.retain(|kind| !ours.contains(kind));
                    ours.append(&mut theirs);
                    true
                }
                (ours, theirs) if ours.is_error() && theirs.is_error() => {
                    *ours = Wanted::AnyError;
                    true
                }
                (ours, theirs) => *ours == theirs,
            }
        }
        (Right::Answer(..), None) => false,
    }
}
