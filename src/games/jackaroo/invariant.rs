//! What no call may do: make a marble or a card vanish, or double one.

use serde_json::Value;

use super::board::{MARBLES_EACH, Seat};
use super::cards::{Card, tally};
use super::notation::Spelled;
use crate::model::{Call, State, text};

pub(super) fn nothing_vanishes(
    before: Option<&State>,
    call: &Call,
    after: &State,
) -> Result<(), String> {
    let broken = marbles(after).or_else(|| cards(before?, call, after));
    broken.map_or(Ok(()), Err)
}

fn marbles(state: &State) -> Option<String> {
    let out = Vec::<String>::read(state.get("board")?)?;
    let home = state.get("home")?.as_array()?;
    Seat::ALL.into_iter().zip(home).find_map(|(seat, home)| {
        let (seat, home) = (seat.name(), home.as_u64()?);
        let out: Vec<&str> =
            out.iter().map(String::as_str).filter(|m| m.starts_with(seat)).collect();
        let all = home.saturating_add(out.len() as u64);
        let what = if all < MARBLES_EACH as u64 { "vanished" } else { "doubled" };
        let out = if out.is_empty() { "none".into() } else { out.join(" ") };
        let out = text::clip(&out);
        (all != MARBLES_EACH as u64).then(|| {
            format!("a marble {what}: {seat} has {all}, not 4 ({home} at home, {out} on the board)")
        })
    })
}

/// How many of each card there are in the hands, the pool and the fire pit together.
fn census(state: &State) -> Option<[usize; 15]> {
    let piles = [state.get("pool")?, state.get("fire_pit")?];
    let piles = state.get("hands")?.as_array()?.iter().chain(piles);
    let piles: Vec<&Vec<Value>> = piles.map(Value::as_array).collect::<Option<_>>()?;
    Some(tally(piles.into_iter().flatten().filter_map(Card::read)))
}

/// Says which card vanished or doubled. A deck that was loaded wrongly is one fault, so a card that
/// it lacks may still be arranged.
fn cards(before: &State, call: &Call, after: &State) -> Option<String> {
    if matches!(&*call.op, "set_hands" | "set_pool") {
        return None;
    }
    let handed = if call.op == "play" { call.args.first().and_then(Card::read) } else { None };
    let counts = Card::ALL.into_iter().zip(census(before)?.into_iter().zip(census(after)?));
    let mut changed =
        counts.filter(|&(card, (was, is))| was != is && (was, Some(card)) != (0, handed));
    let (card, (was, is)) = changed.next()?;
    let what = if is < was { "vanished" } else { "doubled" };
    let name = card.name();
    Some(format!(
        "a card {what}: the hands, pool and fire pit held {was} of `{name}`, and now {is}"
    ))
}
