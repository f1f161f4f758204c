//! Plays a few moves on a console and keeps all that was read, for a person who writes a dialect.

use std::sync::Arc;

use serde_json::Value;

use super::cursor::Cursor;
use crate::games::{Engine, Seen};
use crate::model::{Call, Difference, Reading, Stop, Tally};
use crate::spec::{Action, Scenario, Step};
use crate::subject::Subject;

/// The game that some words of `moves` stand for.
pub(crate) fn game_of(game: &Arc<Engine>, moves: &str) -> Result<Scenario, Stop> {
    let vocabulary = &game.vocabulary;
    let words: Vec<String> = moves.split_whitespace().map(String::from).collect();
    for word in &words {
        let played = (vocabulary.shorthand.expand)(word, &Tally::default());
        played.map_err(|why| Stop::Unplayable(format!("`{word}` is no move: {why}")))?;
    }
    let mut scenario = Scenario::judged(game, &[vocabulary.opening()]);
    scenario.own_steps.push(Step { action: Action::Moves(words), ..scenario.own_steps[0].clone() });
    Ok(scenario)
}

/// One reading for each call of a game, up to the first that goes wrong.
pub(crate) fn try_out(
    scenario: &Scenario,
    subject: &mut dyn Subject,
) -> Result<Vec<Reading>, Stop> {
    let (game, vocabulary) = (&scenario.game, &scenario.game.vocabulary);
    subject.begin(0)?;
    let (mut cursor, mut rules, mut readings) = (Cursor::new(scenario), game.start(), Vec::new());
    while cursor.step().is_some() {
        while let Some(call) = cursor.next_call()? {
            let mut reading = Reading { call: call.to_string(), ..Reading::default() };
            reading.differences = match subject.call(&call) {
                Ok(reply) => {
                    reading.is_refused = reply.answer.is_err();
                    if let Ok(Value::Object(state)) = subject.call(&Call::state())?.answer {
                        reading.state = state;
                    }
                    let seen = Seen { vocabulary, reply: &reply, state: &reading.state };
                    rules.judge(&call, &seen)?
                }
                Err(Stop::Fault(_, why) | Stop::Inexpressible(why)) => {
                    vec![Difference::saying(why)]
                }
                Err(stop) => return Err(stop),
            };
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
