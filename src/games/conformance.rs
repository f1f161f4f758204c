//! What must hold for every game in the registry, in its generated games and under random calls.

use std::collections::BTreeSet;

use serde_json::Value;

use super::{Basis, Choices, Engine, Seen};
use crate::model::{Call, Reply, State, Stop, Type};

/// A random value. `words` are texts from a generated game, since only a game knows its notation.
fn any_value(of: &Type, words: &[&str], choices: &mut Choices) -> Value {
    match of {
        Type::Nothing | Type::Grid(_) => Value::Null,
        Type::Bool => (choices.chance(2) == 1).into(),
        Type::Int if choices.chance(20) == 0 => [i32::MIN, i32::MAX][choices.chance(2)].into(),
        Type::Int if choices.chance(2) == 0 => choices.chance(2).into(),
        Type::Int => (choices.chance(12) as i32 - 1).into(),
        Type::Text => ["a", "b"][choices.chance(2)].into(),
        Type::Choice(words) => words[choices.chance(words.len())].as_ref().into(),
        Type::Nullable(_) if choices.chance(8) == 0 => Value::Null,
        Type::Nullable(inner) => any_value(inner, words, choices),
        Type::Word { check, .. } => {
            let fitting: Vec<_> = words.iter().filter(|word| check(word).is_ok()).collect();
            fitting.get(choices.chance(fitting.len())).map(|word| **word).into()
        }
        Type::List(item) | Type::Bag(item) => {
            (0..choices.chance(4)).map(|_| any_value(item, words, choices)).collect()
        }
        other => panic!("no bundled game has an argument that is {other}"),
    }
}

fn any_call(engine: &Engine, words: &[&str], choices: &mut Choices) -> Call {
    let operations = &engine.vocabulary.operations;
    let operation = &operations[choices.chance(operations.len())];
    let args = operation.parameters.iter().map(|(_, of)| any_value(of, words, choices));
    Call::new(operation.name.clone(), args.collect::<Vec<_>>())
}

/// Plays the calls as any fair program might, and gives the operations that had a meaning.
fn check_fair_play(engine: &Engine, calls: &[Call], choices: &mut Choices) -> Vec<String> {
    let vocabulary = &engine.vocabulary;
    let (mut player, mut judge, mut played) = (engine.start(), engine.start(), Vec::new());
    for call in calls.iter().filter(|it| vocabulary.operation(&it.op).unwrap().accepts(&it.args)) {
        let Ok(answer) = player.play(call, choices) else { continue };
        let reply = answer.into_reply(vocabulary, call, choices).unwrap();
        match &reply.answer {
            Ok(value) => assert!(vocabulary.returns(call).holds(value), "{call}"),
            Err(error) => assert!(vocabulary.errors.iter().any(|kind| *kind == error.kind)),
        }
        let state = player.state().unwrap_or_default();
        let there_is_a_game = reply.answer.is_ok() || !call.is_new();
        assert!(state.len() == vocabulary.fields.len() || !there_is_a_game, "{call}");
        assert_eq!(vocabulary.values_in(&state).count(), state.len());
        for (field, value) in vocabulary.values_in(&state) {
            assert!(field.of.holds(value), "{} after {call}", field.name);
        }
        let seen = Seen { vocabulary, reply: &reply, state: &state };
        assert_eq!(judge.judge(call, &seen), Ok(Vec::new()), "{engine:?}: {call}");
        played.push(call.op.to_string());
    }
    played
}

#[test]
fn every_fair_outcome_of_every_operation_fits_the_vocabulary_and_satisfies_the_judge() {
    for engine in super::all() {
        let mut unplayed: BTreeSet<_> =
            engine.vocabulary.operations.iter().map(|it| it.name.to_string()).collect();
        for number in 0..30 {
            let choices = &mut Choices::random(number as u64);
            let generated =
                (engine.generator.generate)(number, choices, &Basis::default()).unwrap();
            let args = generated.iter().flat_map(|call| &call.args);
            let items = args.flat_map(|arg| arg.as_array().into_iter().flatten().chain([arg]));
            let words: Vec<_> = items.filter_map(Value::as_str).collect();
            // Generators keep to what any program can be asked, so random calls try the rest.
            let random: Vec<_> = (1..200).map(|_| any_call(engine, &words, choices)).collect();
            let opening = vec![engine.vocabulary.opening()];
            for calls in [[&generated[..], &random[..40]].concat(), [opening, random].concat()] {
                for op in check_fair_play(engine, &calls, choices) {
                    unplayed.remove(&op);
                }
            }
        }
        assert!(unplayed.is_empty(), "{engine:?} never played {unplayed:?}");
    }
}

#[test]
fn the_judge_refuses_a_changed_state_field() {
    for engine in super::all() {
        let vocabulary = &engine.vocabulary;
        let (call, choices) = (vocabulary.opening(), &mut Choices::reference(0));
        let mut player = engine.start();
        let reply =
            player.play(&call, choices).unwrap().into_reply(vocabulary, &call, choices).unwrap();
        for field in &vocabulary.fields {
            let mut state = player.state().unwrap();
            state.insert(field.name.to_string(), "nonsense".into());
            let seen = Seen { vocabulary, reply: &reply, state: &state };
            assert_ne!(engine.start().judge(&call, &seen).unwrap(), [], "{}", field.name);
        }
    }
}

#[test]
fn the_judge_never_calls_an_undefined_call_fair() {
    for engine in super::all() {
        let vocabulary = &engine.vocabulary;
        let reply = Reply::of(Ok(Value::Null));
        let seen = Seen { vocabulary, reply: &reply, state: &State::new() };
        let judged = engine.start().judge(&Call::new("no_such_operation", []), &seen);
        assert!(matches!(judged, Err(Stop::Unplayable(_))), "{engine:?}");
    }
}
