//! Sets up positions for scenarios, and refuses those that no game could hold.
//!
//! Cards are only ever moved, so the deck stays whole.

use super::board::{self, Board, Seat, Spot};
use super::cards::{self, Card, HAND_SIZE};
use super::notation::place_word;
use super::table::{TURNS_A_ROUND, Table};
use crate::games::Unplayable;
use crate::games::translate::{Playable, ensure};

fn impossible(why: String) -> Playable {
    Err(Unplayable(why))
}

/// Puts these marbles out. The others go home, and the traps are cleared.
pub(super) fn marbles(table: &mut Table, places: &[(Seat, Spot)]) -> Playable {
    let mut board = Board::default();
    board.split = table.board.split;
    for &(seat, spot) in places {
        let word = place_word((seat, spot));
        if spot == Spot::Home {
            return impossible(format!("leave `{word}` out: every unlisted marble is at home"));
        }
        if let Some(other) = board.occupant(seat, spot) {
            let other = place_word((other.owner, spot));
            return impossible(format!("`{other}` and `{word}` are on one cell: move one of them"));
        }
        let Some(marble) = board.occupant(seat, Spot::Home) else {
            return impossible(format!("`{word}` is a fifth marble: each seat has four"));
        };
        board.put(marble, spot);
    }
    table.board = board;
    table.deselect_all();
    Ok(())
}

pub(super) fn traps(board: &mut Board, cells: &[i32]) -> Playable {
    board.traps.clear();
    for &cell in cells {
        if !board::is_normal(cell) {
            let advice = "take a cell from 0 to 99 that is neither a base nor an entry";
            return impossible(format!("cell {cell} cannot be a trap: {advice}"));
        }
        if !board.traps.insert(cell) {
            return impossible(format!("cell {cell} is listed twice"));
        }
    }
    Ok(())
}

/// Sets the hands. The old ones go to the pool, and the new come from it, or else the fire pit.
pub(super) fn hands(table: &mut Table, hands: Vec<Vec<Card>>) -> Playable {
    let Ok(hands) = <[Vec<Card>; 4]>::try_from(hands) else {
        return impossible(
            "write four hands with `/` between them, like `ace / two / / six`".into(),
        );
    };
    ensure(hands.iter().all(|hand| hand.len() <= HAND_SIZE), "a hand holds at most four cards")?;
    for hand in &mut table.hands {
        table.pool.append(hand);
    }
    for &card in hands.iter().flatten() {
        if !cards::take(&mut table.pool, card) && !cards::take(&mut table.fire_pit, card) {
            let (name, copies) = (card.name(), card.copies());
            return impossible(format!("too many of `{name}`: the deck has {copies}"));
        }
    }
    table.hands = hands;
    table.deselect_all();
    Ok(())
}

/// Sets the pool. Every other card that is not in a hand goes to the fire pit.
pub(super) fn pool(table: &mut Table, pool: Vec<Card>) -> Playable {
    table.fire_pit.append(&mut table.pool);
    for &card in &pool {
        if !cards::take(&mut table.fire_pit, card) {
            let (name, copies) = (card.name(), card.copies());
            return impossible(format!("too many of `{name}`: the deck has {copies}, with hands"));
        }
    }
    table.pool = pool;
    Ok(())
}

pub(super) fn turn(table: &mut Table, turn: i32) -> Playable {
    match usize::try_from(turn) {
        Ok(turn) if turn < TURNS_A_ROUND => table.turn = turn,
        _ => return impossible(format!("there is no turn {turn}: a round has turns 0 to 3")),
    }
    Ok(())
}

/// Gives the active player the card if they lack it. They trade their lowest for it: with the
/// pool, or else the fire pit, or else the first hand that has one.
pub(super) fn hand_over(table: &mut Table, card: Card) {
    let hand = table.hand(table.active);
    let lowest = if hand.contains(&card) { None } else { hand.iter().min() };
    let Some(&lowest) = lowest else { return };
    let piles = [&mut table.pool, &mut table.fire_pit].into_iter().chain(&mut table.hands);
    let found = piles.flatten().find(|other| **other == card);
    if let Some(copy) = found {
        *copy = lowest;
        let hand = table.hand_mut(table.active);
        cards::take(hand, lowest);
        hand.push(card);
    }
}
