//! A failure of hosted code, as sentences about the student's own methods.

use serde_json::Value;

use super::names::Names;
use crate::model::{Call, Detail, Difference, Finding, Side, Sides, Told, Type, Wanted, Way, text};

/// How many of the latest calls are told as leading up to a failure.
const MAX_STEPS: usize = 12;

/// A finding about the last of these calls.
pub(super) fn told(names: &Names<'_>, finding: &Finding, calls: &[(Call, bool)]) -> Option<Told> {
    let ((last, was_refused), before) = calls.split_last()?;
    let skipped = before.len().saturating_sub(MAX_STEPS);
    let steps = before[skipped..].iter().map(|(call, _)| names.call(call));
    let steps = (skipped > 0).then(|| "...".into()).into_iter().chain(steps);
    let subject = match names.call(last) {
        made if made.is_empty() => "Starting".into(),
        made if names.is_code(last) => made,
        sentence => format!("{sentence}. That"),
    };
    let sentence = |(at, wrong): (usize, &Difference)| {
        let subject = if at == 0 { &subject } else { "It also" };
        match &wrong.field {
            Some(field) => {
                format!("{subject} {}", of_field(names, field, wrong, *was_refused && at == 0))
            }
            None => of_answer(names, subject, last, wrong),
        }
    };
    let sentences = finding.differences.iter().enumerate().map(sentence).collect();
    Some(Told { after: steps.filter(|step| !step.is_empty()).collect(), sentences })
}

fn of_field(names: &Names<'_>, field: &str, wrong: &Difference, was_refused: bool) -> String {
    let [_, threw] = names.grammar.wording.throw;
    let left = if was_refused { format!("{threw} an exception, but left") } else { "left".into() };
    let own = names.field(field, true);
    match wrong.sides.as_deref().filter(|_| !matches!(wrong.detail, Some(Detail::Boards { .. }))) {
        Some(Sides { expected, got }) => {
            let [expected, got] = [expected, got].map(|side| names.spelled(&side.words));
            format!("{left} {own} as {got}, where {expected} is right.")
        }
        // Two long lists are easier to compare in the pictures that follow.
        None if wrong.sides.as_ref().is_some_and(|it| it.expected.words.len() > 30) => {
            format!("{left} {own} wrong.")
        }
        None => {
            let how = wrong.message.strip_prefix(&format!("{field}: ")).unwrap_or(&wrong.message);
            format!("{left} {own} wrong: {how}.")
        }
    }
}

fn of_answer(names: &Names<'_>, subject: &str, call: &Call, wrong: &Difference) -> String {
    let Some(Sides { expected, got }) = wrong.sides.as_deref() else {
        let is_verb = wrong.is_in_printing();
        return format!(
            "{subject} {}{}.",
            if is_verb { "" } else { "went wrong: " },
            wrong.message.trim_end_matches('.')
        )
        .replace("?.", "?");
    };
    let [_, threw] = names.grammar.wording.throw;
    let did = match &got.thrown {
        Some(thrown) if thrown.is_stub() => {
            let why = thrown.message.as_deref().filter(|_| thrown.is_absent);
            return why
                .map_or(format!("{subject} is not implemented yet."), |why| format!("{why}."));
        }
        Some(thrown) => format!("{threw} {}{}", names.class_of(thrown), thrown.remark()),
        None if got.answers.is_empty() && !got.is_error() => format!("{threw} nothing"),
        None => format!("returned {}", names.spelled(&got.words)),
    };
    let is_misfit =
        |it: &Wanted| matches!(it, Wanted::Returns(it) if Type::words_of_misfit(it).is_some());
    let in_words = |answer: &Wanted| match (answer, names.game.returns(call).core()) {
        // A grid in short cannot show what is wrong with the form of one.
        (Wanted::Returns(grid), Type::Grid(cells)) if got.answers.iter().any(is_misfit) => {
            let rows = Value::from(cells.as_in_code(grid)).to_string().replace(',', ", ");
            format!("return {}", names.spelled(&text::clip(&rows)))
        }
        _ => wanted(names, call, answer),
    };
    let mut fair = Vec::from_iter(expected.answers.iter().map(in_words));
    fair.dedup();
    let fair =
        if fair.is_empty() { format!("give {}", expected.words) } else { text::either(fair) };
    format!("{subject} {did}, but should {fair}.")
}

/// A fair answer, in words that follow "should".
fn wanted(names: &Names<'_>, call: &Call, answer: &Wanted) -> String {
    let (returns, [throw, _]) = (names.game.returns(call), names.grammar.wording.throw);
    match answer {
        Wanted::Success | Wanted::Anything => "succeed".into(),
        Wanted::AnyError => format!("{throw} an exception"),
        Wanted::Error(kinds) if kinds.iter().all(|it| returns.value_of_refusal(it).is_none()) => {
            format!("{throw} {}", text::either(kinds.iter().map(|kind| names.exception(kind))))
        }
        _ => format!("return {}", names.spelled(&Side::wanted(answer, returns).words)),
    }
}

/// What the code does wrong, to follow the name of a method.
pub(super) fn predicate(names: &Names, way: &Way, finding: &Finding, was_refused: bool) -> String {
    let sides = finding.differences.first().and_then(|first| first.sides.as_deref());
    let is_due = sides.is_some_and(|sides| sides.expected.is_error());
    let thrown = sides.and_then(|sides| sides.got.thrown.as_ref()).map(|it| names.class_of(it));
    let [throw, _] = names.grammar.wording.throw;
    match (way, thrown) {
        (Way::State(field), _) => {
            let when = if was_refused { " when it refuses a call" } else { "" };
            format!("leaves {} wrong{when}", names.field(field, false))
        }
        (Way::Error(_), Some(class)) if is_due => format!("{throw}s the wrong exception, {class}"),
        (Way::Error(_), Some(class)) => format!("{throw}s {class} where it should not"),
        (Way::Error(_), None) if is_due => "refuses a call in the wrong way".into(),
        (Way::Error(_), None) => "refuses a call that it should accept".into(),
        (Way::Unrefused, _) => "accepts a call that it should refuse".into(),
        (Way::Returns(value), _) => format!("wrongly returns {}", names.spelled(value)),
        _ => way.to_string(),
    }
}
