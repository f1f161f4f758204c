//! What must hold for every game in the registry, under random calls.

use serde_json::Value;

use super::{Choices, Seen};
use crate::model::{Call, Type};

fn any_value(of: &Type, choices: &mut Choices) -> Value {
    match of {
        Type::Nothing | Type::Grid(_) => Value::Null,
        Type::Bool => (choices.chance(2) == 1).into(),
        Type::Int if choices.chance(20) == 0 => [i32::MIN, i32::MAX][choices.chance(2)].into(),
        Type::Int if choices.chance(2) == 0 => choices.chance(2).into(),
        Type::Int => (choices.chance(12) as i32 - 1).into(),
        Type::Text => ["a", "b"][choices.chance(2)].into(),
        Type::Choice(words) => words[choices.chance(words.len())].as_ref().into(),
        Type::Nullable(_) if choices.chance(8) == 0 => Value::Null,
        Type::Nullable(inner) => any_value(inner, choices),
        Type::Word { .. } => Value::Null,
        Type::List(item) | Type::Bag(item) => {
            (0..choices.chance(4)).map(|_| any_value(item, choices)).collect()
        }
    }
}

#[test]
fn every_fair_outcome_fits_the_vocabulary_and_satisfies_the_judge() {
    for engine in super::all() {
        let vocabulary = &engine.vocabulary;
        for seed in 0..30 {
            let choices = &mut Choices::random(seed);
            let (mut player, mut judge) = (engine.start(), engine.start());
            let mut call = vocabulary.opening();
            for _ in 0..200 {
                let fits = vocabulary.operation(&call.op).unwrap().accepts(&call.args);
                if fits && let Ok(answer) = player.play(&call, choices) {
                    let reply = answer.into_reply(vocabulary, choices).unwrap();
                    match &reply.answer {
                        Ok(value) => assert!(vocabulary.returns(&call).holds(value), "{call}"),
                        Err(error) => {
                            assert!(vocabulary.errors.iter().any(|kind| *kind == error.kind))
                        }
                    }
                    let state = player.state().unwrap();
                    assert_eq!(state.len(), vocabulary.fields.len());
                    for field in &vocabulary.fields {
                        assert!(
                            field.of.holds(&state[&*field.name]),
                            "{} after {call}",
                            field.name
                        );
                    }
                    let seen = Seen { vocabulary, reply: &reply, state: &state };
                    assert_eq!(judge.judge(&call, &seen), Ok(()), "seed {seed}, {call}");
                }
                let operation = &vocabulary.operations[choices.chance(vocabulary.operations.len())];
                let args = operation.parameters.iter().map(|(_, of)| any_value(of, choices));
                call = Call::new(operation.name.clone(), args.collect::<Vec<_>>());
            }
        }
    }
}

#[test]
fn the_judge_refuses_a_changed_state_field() {
    for engine in super::all() {
        let vocabulary = &engine.vocabulary;
        let (call, choices) = (vocabulary.opening(), &mut Choices::reference(0));
        let mut player = engine.start();
        let reply = player.play(&call, choices).unwrap().into_reply(vocabulary, choices).unwrap();
        for field in &vocabulary.fields {
            let mut state = player.state().unwrap();
            state.insert(field.name.to_string(), "nonsense".into());
            let seen = Seen { vocabulary, reply: &reply, state: &state };
            assert!(engine.start().judge(&call, &seen).is_err(), "{}", field.name);
        }
    }
}
