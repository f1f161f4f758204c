//! Plays a few moves on a console and keeps all that was read, for a person who writes a dialect.

use std::sync::Arc;

use serde_json::Value;

use super::cursor::Cursor;
use crate::games::{Engine, Position, Seen};
use crate::model::{Call, Difference, Reading, State, Stop, Tally, Vocabulary};
use crate::spec::{Action, Scenario, Step};
use crate::subject::Subject;

/// One reading for `new` and for each call of `moves`, up to the first that goes wrong.
pub(crate) fn try_out(
    game: &Arc<Engine>,
    moves: &str,
    subject: &mut dyn Subject,
) -> Result<Vec<Reading>, Stop> {
    let vocabulary = &game.vocabulary;
    let words: Vec<String> = moves.split_whitespace().map(String::from).collect();
    for word in &words {
        let played = (vocabulary.shorthand.expand)(word, &Tally::default());
        played.map_err(|why| Stop::Unplayable(format!("`{word}` is no move: {why}")))?;
    }
    let mut scenario = Scenario::judged(game, &[vocabulary.opening()]);
    scenario.own_steps.push(Step { action: Action::Moves(words), ..scenario.own_steps[0].clone() });

    let (mut cursor, mut rules, mut readings) = (Cursor::new(&scenario), game.start(), Vec::new());
    while cursor.step().is_some() {
        while let Some(call) = cursor.next_call()? {
            let mut reading = read(&call, subject, &mut *rules, vocabulary)?;
            reading.view = subject.screen().and_then(|screen| screen.view());
            cursor.record(&call, !reading.is_refused);
            let has_failed = !reading.differences.is_empty();
            readings.push(reading);
            if has_failed {
                return Ok(readings);
            }
        }
        cursor.end_step();
    }
    Ok(readings)
}

fn read(
    call: &Call,
    subject: &mut dyn Subject,
    rules: &mut dyn Position,
    vocabulary: &Vocabulary,
) -> Result<Reading, Stop> {
    let blank = Reading { call: call.to_string(), ..Reading::default() };
    let reply = match subject.call(call) {
        Err(stop @ (Stop::Fault(..) | Stop::Inexpressible(_))) => {
            return Ok(Reading {
                differences: vec![Difference::saying(stop.to_string())],
                ..blank
            });
        }
        reply => reply?,
    };
    let state = match subject.call(&Call::state())?.answer {
        Ok(Value::Object(state)) => state,
        _ => State::new(),
    };
    let differences = rules.judge(call, &Seen { vocabulary, reply: &reply, state: &state })?;
    Ok(Reading { is_refused: reply.answer.is_err(), state, differences, ..blank })
}
