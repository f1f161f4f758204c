//! Makes a failed game into a scenario that is fit to keep in a suite: short, with all that its last
//! call does, with ordinary play as `moves`, and named for what it tests.

use std::sync::Arc;

use heck::ToSnakeCase;
use serde_json::Value;

use super::Search;
use super::by_the_rules::RuledPlay;
use super::shrink::{self, Example};
use super::to_scenario::{Checked, telling};
use crate::games::Choices;
use crate::model::{Call, Field, Getter, Stop, Tally, Type, Vocabulary, Wanted, as_key, text};
use crate::replay::Halt;
use crate::spec::{Action, Expected, Scenario, Step};

/// The longest call that a name spells out. A small board fits.
const MAX_CALL_LEN: usize = 80;
const MAX_RESULT_LEN: usize = 32;

/// Shrinks a game that ends in `halt`. Gives how the shorter one fails and its scenario, unless it
/// does not fail every time. `function` is the part of the solution that it is to test.
pub(crate) fn showing(
    search: &Search<'_>,
    calls: Vec<Call>,
    halt: Halt,
    function: &str,
) -> Result<Option<(Halt, Scenario)>, Stop> {
    let example = shrink::best(search, &[Example::new(&calls, halt)], true)?;
    let Some((last, earlier)) = example.calls.split_last().filter(|_| example.is_repeatable) else {
        return Ok(None);
    };
    let [before, after] = [earlier, &example.calls].map(|it| Scenario::judged(search.game, it));
    let [before, after] = [&before, &after].map(|it| RuledPlay::of(it, &mut Choices::listed()));
    let (before, after) = (before?, after?);
    let ruling = after.steps.last().and_then(|step| step.ruling.as_ref());
    let [old, new] = [&before, &after].map(|it| it.position.state().unwrap_or_default());

    let (faults, vocabulary) = (Checked::faults_of(search, &example), &search.game.vocabulary);
    let is_changed = |it: &&Arc<Field>| old.get(&*it.name) != new.get(&*it.name);
    let is_wrong = |it: &&Arc<Field>| faults.fields.iter().any(|wrong| wrong.name == it.name);
    let all = Checked {
        result: true,
        printing: faults.printing || ruling.is_some_and(|it| it.reply.printed.is_some()),
        fields: vocabulary.fields.iter().filter(|it| is_changed(it) || is_wrong(it)).collect(),
    };
    let mut scenario = telling(search, &example, &[all, faults.clone()])?;

    let changed = Vec::from_iter(vocabulary.fields.iter().filter(is_changed));
    let expected = scenario.own_steps.last().and_then(|step| step.fair.first());
    let does = match expected.filter(|_| !scenario.judged) {
        Some(expected) => deed(expected, vocabulary.returns(last), last, &changed),
        None => "follows the rules".into(),
    };
    scenario.name = name(vocabulary, function, last, &does, earlier);
    if !scenario.judged {
        fold_moves(&mut scenario);
    }
    Ok(Some((example.halt, scenario)))
}

fn fits(text: &str, most: usize) -> bool {
    text.chars().count() <= most && !text.contains('\n')
}

/// What a call is expected to do, like `is refused as game_over`.
fn deed(expected: &Expected, returns: &Type, call: &Call, changed: &[&Arc<Field>]) -> String {
    match &expected.answer {
        Wanted::Error(kinds) => format!("is refused as {}", text::either(kinds)),
        Wanted::AnyError => "is refused".into(),
        Wanted::OneOf(_) => "gives one of the fair results".into(),
        _ if call.is_new() => "starts the game".into(),
        Wanted::Returns(value)
            if !returns.is_nothing() && fits(&returns.spell(value), MAX_RESULT_LEN) =>
        {
            format!("returns {}", returns.spell(value).replace('"', ""))
        }
        _ if changed.iter().any(|it| matches!(it.getter, Some(Getter::Printed(_)))) => {
            "changes what is shown".into()
        }
        _ if !changed.is_empty() => {
            format!("changes {}", text::all(changed.iter().map(|it| &it.name)))
        }
        _ if expected.prints.is_some() => "prints the right text".into(),
        Wanted::Returns(_) if !returns.is_nothing() => "returns the right value".into(),
        _ => "is accepted".into(),
    }
}

fn name(
    vocabulary: &Vocabulary,
    function: &str,
    last: &Call,
    does: &str,
    earlier: &[Call],
) -> String {
    let is_constructor = function.starts_with(char::is_uppercase) || function.starts_with("__init");
    let function = if is_constructor { String::new() } else { function.to_snake_case() };
    let is_news = !function.is_empty() && function != last.op.to_snake_case() && !last.is_new();
    let topic = if is_news { function.replace('_', " ") + ": " } else { String::new() };
    let call = Some(vocabulary.describe(last)).filter(|it| fits(it, MAX_CALL_LEN));
    let when = match earlier.iter().filter(|call| !call.is_new()).count() {
        0 => String::new(),
        calls => format!(" after {}", text::count(calls, "call")),
    };
    format!("{topic}{} {does}{when}", call.unwrap_or_else(|| last.op.to_string()))
}

/// The word of `moves` that stands for just this call, if there is one.
fn word_for(call: &Call, vocabulary: &Vocabulary, tally: &Tally) -> Option<String> {
    let word = Vec::from_iter(call.args.iter().map(as_key)).join(",");
    let is_nested = call.args.iter().flat_map(Value::as_array).flatten().any(Value::is_array);
    let made = (vocabulary.shorthand.expand)(&word, tally).ok()?;
    let is_plain = !word.is_empty() && !word.contains(char::is_whitespace) && call.input.is_empty();
    (is_plain && !is_nested && made.calls == [call.clone()] && made.running.is_none())
        .then_some(word)
}

/// Writes each run of accepted moves before the last step as one step, and leaves out a first `new`
/// that goes without saying.
fn fold_moves(scenario: &mut Scenario) {
    let (vocabulary, mut tally) = (&scenario.game.vocabulary, Tally::default());
    let mut steps = std::mem::take(&mut scenario.own_steps);
    let (last, mut folded) = (steps.pop(), Vec::<Step>::new());
    for step in steps {
        let is_accepted = step.fair.iter().all(|it| it.answer == Wanted::Success);
        let call = step.call().filter(|_| is_accepted);
        let word = call.and_then(|call| word_for(call, vocabulary, &tally));
        call.inspect(|call| tally.record(call));
        match (word, folded.last_mut()) {
            (Some(word), Some(Step { action: Action::Moves(words), .. })) => words.push(word),
            (Some(word), _) => folded.push(Step { action: Action::Moves(vec![word]), ..step }),
            (None, _) => folded.push(step),
        }
    }
    folded.extend(last);
    if let [first, second, ..] = &folded[..]
        && first.call() == Some(&vocabulary.opening())
        && !second.is_new()
    {
        scenario.opening = Arc::new([folded.remove(0)]);
    }
    scenario.own_steps = folded;
}
