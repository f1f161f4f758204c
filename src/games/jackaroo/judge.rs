//! Judges the calls whose outcomes are too many to list, by their properties.
//!
//! Each check takes over what the subject drew, if the rules could have drawn it. The rest of the
//! state must then be as the rules say.

use serde_json::Value;

use super::board::{self, Board, Seat, Spot, TRAPS};
use super::cards::{self, Card, HAND_SIZE};
use super::cpu;
use super::goes::{Book, Goes};
use super::notation::Spelled;
use super::state::{self, Part};
use super::table::{Colour, Table};
use crate::games::{Judged, Seen};
use crate::model::{Call, Difference, Side, Type, text};

/// What the subject's call left, given what the reference's own left. `None` for a call whose
/// outcomes can be listed.
pub(super) fn by_properties(
    before: Option<&Part>,
    own: Part,
    call: &Call,
    seen: &Seen<'_>,
) -> Judged<Option<Part>> {
    let next = match (&*call.op, before, own) {
        ("new", _, Part::Game(own)) => set_up(*own, seen).map(Part::game),
        ("new", _, Part::Board(own)) => traps(own, seen).map(Part::Board),
        ("draw_cards", Some(Part::Deck(pool)), _) => drawn(pool.clone(), seen).map(Part::Deck),
        ("cpu_play", Some(Part::Game(before)), Part::Game(own)) => {
            computers_play(before, *own, seen).map(Part::game)
        }
        ("end_player_turn", Some(Part::Game(before)), Part::Game(own)) => {
            end_of_go(Table::clone(before), *own, seen).map(Part::game)
        }
        _ => return Ok(None),
    };
    seen.require_success()?;
    let next = next?;
    seen.require_state(&state::describe(&next))?;
    Ok(Some(next))
}

/// What `fair` makes of a field, or `None` if the subject did not report it.
fn adopt<T: Spelled, U>(
    seen: &Seen<'_>,
    field: &str,
    expected: &str,
    fair: impl FnOnce(T) -> Option<U>,
) -> Judged<Option<U>> {
    let Some(value) = seen.state.get(field) else { return Ok(None) };
    T::read(value).and_then(fair).map(Some).ok_or_else(|| {
        let got = seen.vocabulary.field(field).map(|field| field.of.show(value));
        Difference::in_words(expected, got.unwrap_or_default()).about(field).into()
    })
}

fn traps(mut own: Board, seen: &Seen<'_>) -> Judged<Board> {
    let fair = |cells: Vec<i32>| {
        let traps = cells.into_iter().filter(|&cell| board::is_normal(cell)).collect();
        Some(traps).filter(|traps: &std::collections::BTreeSet<i32>| traps.len() == TRAPS)
    };
    own.traps = adopt(seen, "traps", "eight different normal cells", fair)?.unwrap_or(own.traps);
    Ok(own)
}

fn set_up(own: Table, seen: &Seen<'_>) -> Judged<Table> {
    let fair = |colours: Vec<Colour>| {
        let is_whole = Colour::ALL.iter().all(|colour| colours.contains(colour));
        if is_whole { colours.try_into().ok() } else { None }
    };
    let colours = adopt(seen, "colours", "each colour once", fair)?.unwrap_or(own.colours);
    deal(Table::new(colours, traps(own.board.clone(), seen)?), &own, seen)
}

/// Takes over a deal. Refilling before the first draw is as fair as refilling when the pool runs
/// short: after the deal the piles are the same size.
fn deal(mut table: Table, own: &Table, seen: &Seen<'_>) -> Judged<Table> {
    if table.pool.len() < HAND_SIZE * Seat::ALL.len() {
        table.pool.append(&mut table.fire_pit);
    }
    let fair = |hands: Vec<Vec<Card>>| {
        let mut pool = table.pool.clone();
        let is_drawn = |hand: &Vec<Card>| {
            hand.len() == HAND_SIZE && hand.iter().all(|&card| cards::take(&mut pool, card))
        };
        hands.iter().all(is_drawn).then(|| hands.try_into().ok())?
    };
    let hands = adopt(seen, "hands", "four cards each, drawn from the pool", fair)?;
    table.hands = hands.unwrap_or_else(|| own.hands.clone());
    for &card in table.hands.iter().flatten() {
        cards::take(&mut table.pool, card);
    }
    Ok(table)
}

fn end_of_go(mut table: Table, own: Table, seen: &Seen<'_>) -> Judged<Table> {
    Book::spend_selected_card(&mut table);
    if Book::pass_on(&mut table) { deal(table, &own, seen) } else { Ok(table) }
}

fn drawn(mut pool: Vec<Card>, seen: &Seen<'_>) -> Judged<Vec<Card>> {
    let cards = seen.reply.answer.as_ref().ok().and_then(Vec::<Card>::read).unwrap_or_default();
    if cards.len() == HAND_SIZE && cards.iter().all(|&card| cards::take(&mut pool, card)) {
        return Ok(pool);
    }
    let returns = seen.vocabulary.operation("draw_cards").map_or(&Type::Text, |op| &op.returns);
    Err(Difference::in_reply(Side::result("four cards from the pool"), returns, seen.reply).into())
}

fn computers_play(before: &Table, own: Table, seen: &Seen<'_>) -> Judged<Table> {
    let hand = before.hand(before.active);
    let held = |card| hand.contains(&card).then_some(card);
    let Some(card) = adopt(seen, "selected_card", "a card of the computer's hand", held)? else {
        return Ok(own);
    };
    let mut places = seen.state.get("board").and_then(Vec::<(Seat, Spot)>::read);
    if let Some(places) = &mut places {
        places.sort();
    }
    let is_it = |table: &Table| {
        let out = table.board.places().into_iter().filter(|(_, spot)| *spot != Spot::Home);
        places.as_ref().is_none_or(|places| out.eq(places.iter().copied()))
            && seen.differences_from(&state::of_table(table)).is_empty()
    };
    cpu::find_outcome(before, card, is_it).ok_or_else(|| {
        let board = seen.state.get("board").unwrap_or(&Value::Null);
        let board = Vec::<String>::read(board).unwrap_or_default().join(", ");
        let (card, board) = (card.name(), text::clip(&board));
        Difference::saying(format!(
            "the computer must make a legal play if it has one, and no play of its `{card}` leaves \
             these cards and the board [{board}]"
        ))
        .into()
    })
}
