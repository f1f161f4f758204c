//! Turns a shrunk game into a scenario whose expectations every fair program meets.

use std::sync::Arc;

use super::Search;
use super::shrink::Example;
use crate::games::{Answer, Choices, Engine};
use crate::model::{Call, Field, Stop, Type};
use crate::replay::Runner;
use crate::spec::{Expected, Scenario, Wanted, spell};

const MAX_LISTED: usize = 500;
const MAX_SAMPLED: u64 = 200;
const MAX_ALTERNATIVES: usize = 4;

/// Where no written expectation is both fair and telling, the scenario is left to the rules.
pub(super) fn as_yaml(search: &Search<'_>, example: &Example, name: &str) -> Result<String, Stop> {
    let mut scenario = Scenario::judged(search.game, &example.calls);
    if let Some(written) = with_expectations(search.game, example)
        && Runner::new(search.launcher, search.seed)
            .play(&written)?
            .is_some_and(|lapse| lapse.verdict == example.lapse.verdict)
    {
        scenario = written;
    }
    scenario.name = name.into();
    Ok(spell::scenario(&scenario))
}

/// One fair way through the calls: which were refused, and what the last one gave.
struct Way {
    refused: Vec<bool>,
    last: Expected,
}

fn play(
    game: &Arc<Engine>,
    calls: &[Call],
    fields: &[Arc<Field>],
    choices: &mut Choices,
) -> Option<Way> {
    let mut position = game.start();
    let mut answers: Vec<Answer> =
        calls.iter().map(|call| position.play(call, choices).ok()).collect::<Option<_>>()?;
    let returns = game.vocabulary.returns(calls.last()?);
    let answer = match answers.pop()? {
        Answer::Returns(value) if fields.is_empty() && !matches!(returns, Type::Nothing) => {
            Wanted::Returns(value)
        }
        Answer::Refuses(kinds) => Wanted::Error(kinds.into_iter().map(String::from).collect()),
        Answer::Fails => Wanted::AnyError,
        _ => Wanted::Success,
    };
    let state = position.state().unwrap_or_default();
    let value = |field: &Arc<Field>| Some((Arc::clone(field), state.get(&*field.name).cloned()?));
    let state: Vec<_> = fields.iter().map(value).collect::<Option<_>>()?;
    Some(Way {
        refused: answers.iter().map(Answer::is_refusal).collect(),
        last: Expected { answer, prints: None, state },
    })
}

fn with_expectations(game: &Arc<Engine>, example: &Example) -> Option<Scenario> {
    let differences = &example.lapse.failure.finding.differences;
    let fields: Vec<_> = differences
        .iter()
        .filter_map(|difference| game.vocabulary.field(difference.field.as_ref()?))
        .cloned()
        .collect();
    let mut choices = Choices::listed();
    let mut ways = Vec::new();
    let is_whole = loop {
        ways.push(play(game, &example.calls, &fields, &mut choices)?);
        let has_more = choices.advance();
        if !has_more || ways.len() == MAX_LISTED {
            break !has_more;
        }
    };
    for seed in (0..MAX_SAMPLED).filter(|_| !is_whole) {
        ways.push(play(game, &example.calls, &fields, &mut Choices::random(seed))?);
    }
    let refused = &ways.first()?.refused;
    let mut fair: Vec<Expected> = Vec::new();
    for Way { last, .. } in &ways {
        let values =
            |one: &Expected| one.state.iter().map(|(_, value)| value.clone()).collect::<Vec<_>>();
        if !fair.iter().any(|known| known.answer == last.answer && values(known) == values(last)) {
            fair.push(last.clone());
        }
        // Samples that disagree may have missed further outcomes.
        if fair.len() > if is_whole { MAX_ALTERNATIVES } else { 1 } {
            return None;
        }
    }
    if ways.iter().any(|way| way.refused != *refused) {
        return None;
    }
    let mut scenario = Scenario { judged: false, ..Scenario::judged(game, &example.calls) };
    let earlier = refused.iter().map(|&refused| {
        vec![Expected {
            answer: if refused { Wanted::AnyError } else { Wanted::Success },
            ..Expected::default()
        }]
    });
    for (step, fair) in scenario.own_steps.iter_mut().zip(earlier.chain([fair])) {
        step.fair = fair;
    }
    Some(scenario)
}
