//! The game's invariant: no card vanishes, doubles or comes from nowhere.
//!
//! It reads what a subject says of itself, so it assumes nothing about the shape of a state.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::Value;

use super::pieces::Card;
use crate::model::{Call, State, text};

/// The most cards that a message names.
const MAX_NAMED: usize = 3;

/// Where each card is.
type Census = BTreeMap<i64, Vec<String>>;

fn items(list: Option<&Value>) -> &[Value] {
    list.and_then(Value::as_array).map_or(&[], Vec::as_slice)
}

fn numbers(list: Option<&Value>) -> impl Iterator<Item = i64> {
    items(list).iter().filter_map(Value::as_i64)
}

fn census(state: &State) -> Census {
    let mut census = Census::new();
    let mut count = |cards: Option<&Value>, place: String| {
        for card in numbers(cards) {
            census.entry(card).or_default().push(place.clone());
        }
    };
    for (field, label) in [("stacks", "stack"), ("hands", "hand"), ("piles", "pile")] {
        for (at, row) in items(state.get(field)).iter().enumerate() {
            count(Some(row), format!("{label} {at}"));
        }
    }
    count(state.get("played"), "the played cards".into());
    census
}

/// The cards that a call brings into the game.
fn brought_by(call: &Call) -> Vec<i64> {
    let arg = |at: usize| call.args.get(at);
    match &*call.op {
        "deal_cards" => numbers(arg(1)).collect(),
        "move_to_pile" => {
            let count = arg(2).and_then(Value::as_u64).unwrap_or(0);
            numbers(arg(1)).take(count as usize).collect()
        }
        "round" => numbers(arg(0)).collect(),
        "arrange" | "play_game" => {
            items(arg(0)).iter().flat_map(|row| numbers(Some(row))).collect()
        }
        _ => Vec::new(),
    }
}

pub(super) fn every_card_is_in_one_place(
    before: Option<&State>,
    call: &Call,
    after: &State,
) -> Result<(), String> {
    let after = census(after);
    let due: BTreeSet<i64> = match &*call.op {
        "new_table" => after.keys().copied().filter(|card| Card::new(*card).is_ok()).collect(),
        "arrange" => brought_by(call).into_iter().collect(),
        _ => before.map(census).unwrap_or_default().into_keys().chain(brought_by(call)).collect(),
    };
    let vanished = due.iter().filter(|card| !after.contains_key(card));
    let vanished = vanished.map(|card| format!("card {card} has vanished"));
    let misplaced = after.iter().filter_map(|(card, places)| match places.as_slice() {
        [first, second, ..] if first == second => Some(format!("card {card} is twice in {first}")),
        [first, second, ..] => Some(format!("card {card} is in both {first} and {second}")),
        [place] if !due.contains(card) => {
            Some(format!("card {card} in {place} is not in the game"))
        }
        _ => None,
    });
    let mut faults: Vec<String> = misplaced.chain(vanished).collect();
    if faults.len() > MAX_NAMED {
        let more = faults.split_off(MAX_NAMED).len();
        faults.push(format!("and {}", text::count(more, "more such card")));
    }
    if faults.is_empty() { Ok(()) } else { Err(faults.join("; ")) }
}
