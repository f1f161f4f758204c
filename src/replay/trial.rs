//! Plays a few moves on a console and keeps all that was read, for a person who writes a dialect.

use std::sync::Arc;

use serde_json::Value;

use crate::games::{Engine, Seen};
use crate::model::{Call, Difference, Reading, STATE, Stop, Tally};
use crate::subject::Subject;

/// One reading for `new` and for each call of `moves`, up to the first that goes wrong.
pub(crate) fn try_out(
    game: &Arc<Engine>,
    moves: &str,
    subject: &mut dyn Subject,
) -> Result<Vec<Reading>, Stop> {
    let vocabulary = &game.vocabulary;
    let mut moves_calls = vec![vec![vocabulary.opening()]];
    for word in moves.split_whitespace() {
        let played = (vocabulary.shorthand.expand)(word, &Tally::default());
        let played =
            played.map_err(|why| Stop::Unplayable(format!("`{word}` is no move: {why}")))?;
        moves_calls.push(played.calls);
    }
    let (mut rules, mut readings) = (game.start(), Vec::new());
    for calls in moves_calls {
        for call in calls {
            let mut reading = Reading { call: call.to_string(), ..Reading::default() };
            let mut is_refused = false;
            match subject.call(&call) {
                Ok(reply) => {
                    if let Ok(Value::Object(state)) = subject.call(&Call::new(STATE, []))?.answer {
                        reading.state = state;
                    }
                    let seen = Seen { vocabulary, reply: &reply, state: &reading.state };
                    reading.differences = rules.judge(&call, &seen).err().unwrap_or_default();
                    is_refused = reply.answer.is_err();
                }
                Err(stop @ (Stop::Fault(..) | Stop::Inexpressible(_))) => {
                    reading.differences.push(Difference::saying(stop.to_string()));
                }
                Err(stop) => return Err(stop),
            }
            let has_failed = !reading.differences.is_empty();
            readings.push(Reading {
                is_refused,
                view: subject.screen().and_then(|screen| screen.view()),
                ..reading
            });
            if has_failed {
                return Ok(readings);
            }
            if is_refused {
                break;
            }
        }
    }
    Ok(readings)
}
