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

/// The text of a scenario that shows the example's fault.
pub(super) fn as_yaml(search: &Search<'_>, example: &Example, name: &str) -> Result<String, Stop> {
    let scenario = telling(search, example, &[Checked::faults_of(search, example)])?;
    Ok(to_yaml::scenario(&Scenario { name: name.into(), ..scenario }))
}

/// What a scenario expects of its last call, besides that it is accepted or refused.
#[derive(Clone)]
pub(super) struct Checked<'a> {
    pub result: bool,
    pub printing: bool,
    pub fields: Vec<&'a Arc<Field>>,
}

impl<'a> Checked<'a> {
    /// Only what the example gets wrong. If some fields are wrong, that is not the result.
    pub fn faults_of(search: &Search<'a>, example: &Example) -> Self {
        let (differences, game) = (&example.halt.failure.finding.differences, search.game);
        let fields = differences.iter().filter_map(|it| game.vocabulary.field(it.field.as_ref()?));
        let (fields, printing) =
            (Vec::from_iter(fields), differences.iter().any(Difference::is_in_printing));
        Self { result: fields.is_empty(), printing, fields }
    }
}

/// The example as a scenario with the first of these checks that is both fair and telling. If none
/// is, it is left to the rules.
pub(super) fn telling(
    search: &Search<'_>,
    example: &Example,
    checks: &[Checked<'_>],
) -> Result<Scenario, Stop> {
    for checked in checks {
        if let Some(written) = with_expectations(search, example, checked)?
            && let Some(halt) = search.slot().play(&written)?
            && halt.verdict() == example.halt.verdict()
        {
            return Ok(written);
        }
    }
    Ok(Scenario::judged(search.game, &example.calls))
}

/// What one fair play gives to expect: which earlier calls are refused, and the last one's outcome.
fn expectations(play: RuledPlay<'_>, checked: &Checked<'_>) -> Option<(Vec<bool>, Expected)> {
    let last = play.steps.last()?.ruling.as_ref().filter(|_| checked.printing);
    let prints = last.map(|it| Prints::Lines(it.reply.printed.clone().unwrap_or_default()));
    let mut answers: Vec<Wanted> =
        play.steps.into_iter().filter_map(|it| Some(it.ruling?.wanted)).collect();
    let answer = match answers.pop()? {
        _ if play.stuck.is_some() => return None,
        Wanted::Returns(_) | Wanted::OneOf(_) if !checked.result => Wanted::Success,
        answer => answer,
    };
    let state = play.position.state().unwrap_or_default();
    let value = |&field: &&Arc<Field>| Some((Arc::clone(field), state.get(&*field.name)?.clone()));
    let state = checked.fields.iter().map(value).collect::<Option<_>>()?;
    Some((answers.iter().map(Wanted::is_error).collect(), Expected { answer, prints, state }))
}

fn with_expectations(
    search: &Search<'_>,
    example: &Example,
    checked: &Checked<'_>,
) -> Result<Option<Scenario>, Stop> {
    let mut scenario = Scenario { judged: false, ..Scenario::judged(search.game, &example.calls) };
    let (mut plays, mut refused, mut fair) = (FairPlays::new(), None, Vec::<Expected>::new());
    while let Some(choices) = plays.next_choices() {
        let play = RuledPlay::of(&scenario, choices)?;
        let Some((earlier, last)) = expectations(play, checked) else {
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
