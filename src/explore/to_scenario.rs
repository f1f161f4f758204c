//! Turns a shrunk game into a scenario whose expectations every fair program meets.

use std::sync::Arc;

use super::Search;
use super::by_the_rules::RuledPlay;
use super::shrink::Example;
use crate::games::FairPlays;
use crate::model::{Difference, Field, Stop, Wanted};
use crate::spec::{Expected, Prints, Scenario, to_yaml};

/// The most outcomes that a written `one_of` has.
const MAX_ALTERNATIVES: usize = 4;

/// The text of a scenario that shows the example's fault. Where no written expectation is both
/// fair and telling, it is left to the rules.
pub(super) fn as_yaml(search: &Search<'_>, example: &Example, name: &str) -> Result<String, Stop> {
    let mut scenario = Scenario::judged(search.game, &example.calls);
    if let Some(written) = with_expectations(search, example)?
        && let Some(halt) = search.slot().play(&written)?
        && halt.verdict() == example.halt.verdict()
    {
        scenario = written;
    }
    scenario.name = name.into();
    Ok(to_yaml::scenario(&scenario))
}

/// What one fair play gives to expect: which earlier calls are refused, and the last one's outcome.
/// If some fields were wrong, that is their values rather than the result.
fn expectations(
    play: RuledPlay<'_>,
    fields: &[&Arc<Field>],
    is_of_printing: bool,
) -> Option<(Vec<bool>, Expected)> {
    let last = play.steps.last()?.ruling.as_ref().filter(|_| is_of_printing);
    let prints = last.map(|it| Prints::Lines(it.reply.printed.clone().unwrap_or_default()));
    let mut answers: Vec<Wanted> =
        play.steps.into_iter().filter_map(|it| Some(it.ruling?.wanted)).collect();
    let answer = match answers.pop()? {
        _ if play.stuck.is_some() => return None,
        Wanted::Returns(_) | Wanted::OneOf(_) if !fields.is_empty() => Wanted::Success,
        answer => answer,
    };
    let state = play.position.state().unwrap_or_default();
    let value = |&field: &&Arc<Field>| Some((Arc::clone(field), state.get(&*field.name)?.clone()));
    let state = fields.iter().map(value).collect::<Option<_>>()?;
    Some((answers.iter().map(Wanted::is_error).collect(), Expected { answer, prints, state }))
}

fn with_expectations(search: &Search<'_>, example: &Example) -> Result<Option<Scenario>, Stop> {
    let mut scenario = Scenario { judged: false, ..Scenario::judged(search.game, &example.calls) };
    let differences = example.halt.failure.finding.differences.iter();
    let is_of_printing = differences.clone().any(Difference::is_in_printing);
    let fields: Vec<_> =
        differences.filter_map(|it| search.game.vocabulary.field(it.field.as_ref()?)).collect();
    let (mut plays, mut refused, mut fair) = (FairPlays::new(), None, Vec::<Expected>::new());
    while let Some(choices) = plays.next_choices() {
        let play = RuledPlay::of(&scenario, choices)?;
        let Some((earlier, last)) = expectations(play, &fields, is_of_printing) else {
            return Ok(None);
        };
        let same_state = |it: &Expected| it.state.iter().zip(&last.state).all(|(a, b)| a.1 == b.1);
        if !fair.iter().any(|known| known.answer == last.answer && same_state(known)) {
            fair.push(last);
        }
        // Samples that disagree may have missed further outcomes.
        let most = if plays.is_whole() { MAX_ALTERNATIVES } else { 1 };
        if fair.len() > most || *refused.get_or_insert_with(|| earlier.clone()) != earlier {
            return Ok(None);
        }
    }
    let earlier = refused.into_iter().flatten().map(|is_refused| {
        let answer = if is_refused { Wanted::AnyError } else { Wanted::Success };
        vec![Expected { answer, ..Expected::default() }]
    });
    for (step, fair) in scenario.own_steps.iter_mut().zip(earlier.chain([fair])) {
        step.fair = fair;
    }
    Ok(Some(scenario))
}
