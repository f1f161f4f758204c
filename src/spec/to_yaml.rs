//! Writes scenarios as a person would, so that reading them back gives the same.

use serde_json::{Value, json};

use super::{Action, Expected, Prints, Scenario, Step, Wanted};
use crate::model::{Call, Grid, Type, Vocabulary};
use crate::yaml::emit;
use crate::yaml::quote::{self, Quotes, is_word};

fn inline(value: &Value) -> String {
    emit::inline(value, Quotes::UnlessWord)
}

fn entry(key: &str, value: &Value) -> String {
    emit::entry(key, value, Quotes::UnlessWord)
}

fn call(call: &Call, vocabulary: &Vocabulary) -> String {
    let is_bare = |value: &&Value| {
        !value.is_array() && !value.is_object() && value.as_str().is_none_or(is_word)
    };
    // A last argument that is a list takes the remaining words.
    let last = vocabulary.operation(&call.op).and_then(|it| it.parameters.last());
    let takes_rest = last.is_some_and(|(_, of)| of.item().is_some());
    let words: Vec<&Value> = match call.args.split_last() {
        Some((Value::Array(rest), first)) if takes_rest && !rest.is_empty() => {
            first.iter().chain(rest).collect()
        }
        _ => call.args.iter().collect(),
    };
    if words.iter().all(is_bare) {
        words.into_iter().fold(call.op.to_string(), |line, word| line + " " + &inline(word))
    } else {
        emit::in_brackets([&call.op.as_ref().into()].into_iter().chain(&call.args).map(inline))
    }
}

/// The key and value that spell an answer. A plain success has none.
pub(super) fn answer(wanted: &Wanted) -> Option<(&'static str, Value)> {
    match wanted {
        Wanted::Success | Wanted::Anything => None,
        Wanted::Returns(value) => Some(("returns", value.clone())),
        Wanted::OneOf(all) => {
            Some(("one_of", all.iter().map(|value| json!({"returns": value})).collect()))
        }
        Wanted::AnyError => Some(("error", "any".into())),
        Wanted::Error(kinds) if kinds.len() == 1 => Some(("error", kinds[0].clone().into())),
        Wanted::Error(kinds) => Some(("error", kinds.clone().into())),
    }
}

/// The entries of a step that say what it expects.
fn expected(one: &Expected) -> Vec<String> {
    let fields = one.state.iter().map(|(field, value)| match (&field.of, Grid::read(value)) {
        (Type::Grid(_), Some(grid)) => emit::below(
            &format!("{}: |", field.name),
            &Vec::from_iter(grid.spaced_rows()).join("\n"),
        ),
        _ => entry(&field.name, value),
    });
    let fields = Vec::from_iter(fields).join("\n");
    let answer = answer(&one.answer).map(|(key, value)| entry(key, &value));
    let prints = one.prints.as_ref().map(|prints| match prints {
        Prints::Lines(text) => json!(text),
        Prints::Contains(text) => json!({"contains": text}),
        Prints::Exactly(text) => json!({"exactly": text}),
    });
    answer
        .into_iter()
        .chain(prints.map(|prints| entry("prints", &prints)))
        .chain((!fields.is_empty()).then(|| emit::below("expect:", &fields)))
        .collect()
}

fn step(step: &Step, vocabulary: &Vocabulary) -> String {
    let mut entries = Vec::from_iter(match &step.action {
        Action::Do(made) => Some(format!("do: {}", call(made, vocabulary))),
        Action::Moves(words) => {
            Some(format!("moves: {}", quote::scalar(&words.join(" "), Quotes::IfNeeded)))
        }
        Action::Look => None,
    });
    let input = step.call().map(|made| &made.input).filter(|input| !input.is_empty());
    entries.extend(input.map(|input| format!("input: {}", inline(&input.clone().into()))));
    if let [only] = &step.fair[..] {
        entries.extend(expected(only));
    } else {
        let groups = step.fair.iter().map(|one| expected(one).join("\n"));
        entries.push(emit::below("one_of:", &emit::list(groups.filter(|it| !it.is_empty()))));
    }
    entries.join("\n")
}

/// A scenario without its opening, as an item of a file's `scenarios`.
pub(crate) fn scenario(scenario: &Scenario) -> String {
    let is_words = scenario.name.split(' ').all(is_word);
    let name =
        quote::scalar(&scenario.name, if is_words { Quotes::IfNeeded } else { Quotes::Double });
    let judged = if scenario.judged { "judged: true\n" } else { "" };
    let steps = scenario.own_steps.iter().map(|it| step(it, &scenario.game.vocabulary));
    let steps = emit::below("steps:", &emit::list(steps));
    let item = emit::list([format!("name: {name}\n{judged}{steps}")].into_iter());
    item.lines().map(|line| format!("  {line}\n")).collect()
}

/// A whole file of such items.
pub(crate) fn file<'a>(game: &str, scenarios: impl Iterator<Item = &'a str>) -> String {
    format!("game: {}\nscenarios:\n{}", inline(&game.into()), Vec::from_iter(scenarios).join("\n"))
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use proptest::prelude::*;

    use super::*;
    use crate::games::{self, Basis, Choices};
    use crate::model::samples::seeded;
    use crate::spec::Suite;
    use crate::yaml::Problems;
    use crate::yaml::emit::tests::{awkward_text, read_by_both};

    /// All that is written of a scenario.
    fn meaning(scenario: &Scenario) -> String {
        let expected = |one: &Expected| {
            let state = one.state.iter().map(|(field, value)| (&field.name, value));
            format!("{:?} {:?}", answer(&one.answer), Vec::from_iter(state))
        };
        let step =
            |step: &Step| (step.call().cloned(), Vec::from_iter(step.fair.iter().map(expected)));
        let steps = Vec::from_iter(scenario.steps().map(step));
        format!("{:?} {} {steps:?}", scenario.name, scenario.judged)
    }

    fn assert_reads_back(written: &Scenario) {
        let text = file(&written.game.vocabulary.name, [&*scenario(written)].into_iter());
        read_by_both(&text);
        let saved = tempfile::Builder::new().suffix(".yaml").tempfile().unwrap();
        std::fs::write(&saved, &text).unwrap();
        let (loader, problems) = (&mut Arc::clone(&written.game), &mut Problems::default());
        let suite = Suite::load(&[saved.path().into()], loader, problems);
        assert_eq!(
            Vec::from_iter(suite.scenarios.iter().map(meaning)),
            [meaning(written)],
            "{text}"
        );
    }

    #[test]
    fn a_generated_game_of_any_kind_reads_back_with_its_state() {
        for game in games::all() {
            for seed in 0..4 {
                let calls = (game.generator.generate)(
                    seed,
                    &mut Choices::random(seed as u64),
                    &Basis::default(),
                )
                .unwrap();
                let calls = &calls[..calls.len().min(12)];
                let mut position = game.start();
                for call in calls {
                    position.play(call, &mut Choices::reference(0)).unwrap();
                }
                let state = position.state().unwrap();
                let fields = game.vocabulary.fields.iter();
                let mut written =
                    Scenario { name: "a game".into(), ..Scenario::judged(game, calls) };
                written.own_steps.last_mut().unwrap().fair[0].state =
                    fields.map(|it| (Arc::clone(it), state[&*it.name].clone())).collect();
                assert_reads_back(&written);
            }
        }
    }

    proptest! {
        #![proptest_config(seeded(1))]

        #[test]
        fn any_text_in_a_scenario_reads_back(name in awkward_text(), text in awkward_text()) {
            let game = games::named("connect4-classic").unwrap();
            let mut drop = Call::new("drop", [text.as_str().into()]);
            drop.input = vec![text.replace('\n', " ")];
            let calls = [game.vocabulary.opening(), drop];
            let mut written = Scenario::judged(&game, &calls);
            written.name = format!("a{name}b");
            let state = vec![(Arc::clone(game.vocabulary.field("starter").unwrap()), text.into())];
            written.own_steps[1].fair = [Wanted::AnyError, Wanted::Returns(Value::Null)]
                .map(|answer| Expected { answer, prints: None, state: state.clone() })
                .into();
            assert_reads_back(&written);
        }
    }
}
