//! What shrinking needs to know of a game: how to make it simpler, and what its calls are about.

use serde_json::{Value, json};

use crate::model::Call;

/// The same game with one marble fewer in one position.
pub(super) fn simpler(calls: &[Call]) -> Vec<Vec<Call>> {
    let mut games = Vec::new();
    for (at, call) in calls.iter().enumerate().filter(|(_, call)| call.op == "arrange") {
        let Some(marbles) = call.args.first().and_then(Value::as_array) else { continue };
        for dropped in 0..marbles.len() {
            let mut game = calls.to_vec();
            game[at].args = vec![json!([&marbles[..dropped], &marbles[dropped + 1..]].concat())];
            games.push(game);
        }
    }
    games
}

/// What a call is about. Each action of a card is code of its own in a solution, except for the
/// plain move forward.
pub(super) fn topic(call: &Call) -> String {
    let ("play", [Value::String(card), Value::Array(marbles)]) = (&*call.op, &call.args[..]) else {
        return call.op.to_string();
    };
    match (card.as_str(), marbles.len()) {
        (_, 0) => format!("play {card} with no marble"),
        ("four" | "five" | "king" | "burner" | "saver", 1) => format!("play {card}"),
        (_, 1) => "a move forward".into(),
        _ => format!("play {card} with two marbles"),
    }
}
