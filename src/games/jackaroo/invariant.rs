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
    // A wrong set-up is one fault, which its own scenarios find. It must not fail all the others.
    let Some(before) = before else { return Ok(()) };
    let broken = marbles(after).filter(|_| marbles(before).is_none());
    let broken = broken.or_else(|| cards(before, call, after));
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
/// it lacks may still be arranged. So is a selected card that leaves the hand before the go ends.
fn cards(before: &State, call: &Call, after: &State) -> Option<String> {
    if matches!(&*call.op, "set_hands" | "set_pool") {
        return None;
    }
    let handed = if call.op == "play" { call.args.first().and_then(Card::read) } else { None };
    let counts = Card::ALL.into_iter().zip(census(before)?.into_iter().zip(census(after)?));
    let selected = |state: &State| state.get("selected_card").and_then(Card::read);
    let is_played = matches!(&*call.op, "play" | "play_player_turn" | "cpu_play" | "select_card");
    let mut changed = counts.filter(|&(card, (was, is))| {
        let is_lifted = is_played
            && is + 1 == was
            && [handed, selected(before), selected(after)].contains(&Some(card));
        let is_laid_down = is == was + 1 && selected(before) == Some(card);
        was != is && (was, Some(card)) != (0, handed) && !is_lifted && !is_laid_down
    });
    let (card, (was, is)) = changed.next()?;
    let what = if is < was { "vanished" } else { "doubled" };
    let name = card.name();
    Some(format!(
        "a card {what}: the hands, pool and fire pit held {was} of `{name}`, and now {is}"
    ))
}
