//! The rules of the cards: what may be selected, and what each card does with it.
//!
//! The number of selected marbles picks a card's action. A refused play keeps the selection and
//! does not end the go.

use super::board::{Marble, Seat};
use super::cards::Card::{self, *};
use super::moves::{Moves, pick};
use super::table::Error::*;
use super::table::{Ruling, Table, require};
use crate::games::Choices;

pub(super) const MAX_SELECTED: usize = 2;
const SEVEN: i32 = 7;

pub(super) trait Plays: Moves {
    fn select_card(table: &mut Table, card: Card) -> Ruling {
        require(table.hand(table.active).contains(&card), InvalidCard)?;
        table.selected_card = Some(card);
        Ok(())
    }

    /// Selects any marble. Selecting one again is ignored, even when two are selected.
    fn select_marble(table: &mut Table, marble: Marble) -> Ruling {
        if !table.selected_marbles.contains(&marble) {
            require(table.selected_marbles.len() < MAX_SELECTED, InvalidMarble)?;
            table.selected_marbles.push(marble);
        }
        Ok(())
    }

    /// Sets the split distance, which stays set across goes and players.
    fn edit_split(table: &mut Table, distance: i32) -> Ruling {
        require((1..SEVEN).contains(&distance), SplitOutOfRange)?;
        table.board.split = distance;
        Ok(())
    }

    fn takes_so_many(card: Card, marbles: usize) -> bool {
        match card {
            Ace | Ten | Queen | King => marbles <= 1,
            Seven | Jack => matches!(marbles, 1 | 2),
            _ => marbles == 1,
        }
    }

    fn takes_these_colours(table: &Table, card: Card, marbles: &[Marble]) -> bool {
        let own = marbles.iter().filter(|&&marble| table.is_own(marble)).count();
        match (card, marbles.len()) {
            (Five, _) => true,
            (Burner, _) => own == 0,
            (Jack, 2) => own == 1,
            (_, all) => own == all,
        }
    }

    fn steps(card: Card) -> i32 {
        if card == Four { -4 } else { card.rank().unwrap_or(0) }
    }

    /// Makes two ordinary moves, in the order of selection. When the second is refused, it is as
    /// fair to keep the first as to take it back.
    fn split_seven(table: &mut Table, pair: [Marble; 2], choices: &mut Choices) -> Ruling {
        let before = table.board.clone();
        Self::move_by(table, pair[0], before.split, false, choices)?;
        let ruling = Self::move_by(table, pair[1], SEVEN - before.split, false, choices);
        if ruling.is_err() && choices.free(2) == 1 {
            table.board = before;
        }
        ruling
    }

    /// Moves a random card to the fire pit. The short hand is what costs the victim a go.
    fn discard(table: &mut Table, victim: Seat, choices: &mut Choices) -> Ruling {
        let hand = table.hand_mut(victim);
        require(!hand.is_empty(), CannotDiscard)?;
        let card = hand.remove(choices.chance(hand.len()));
        table.fire_pit.push(card);
        Ok(())
    }

    /// Draws any other seat, even one with no card to lose.
    fn queens_victim(table: &Table, choices: &mut Choices) -> Seat {
        let others: Vec<Seat> = Seat::ALL.into_iter().filter(|s| *s != table.active).collect();
        pick(&others, choices).unwrap_or(table.active.next())
    }

    fn act(table: &mut Table, card: Card, marbles: &[Marble], choices: &mut Choices) -> Ruling {
        match (card, marbles) {
            (Ace | King, []) => Self::field(table),
            (Ten, []) => Self::discard(table, table.active.next(), choices),
            (Queen, []) => Self::discard(table, Self::queens_victim(table, choices), choices),
            (Seven, &[first, second]) => Self::split_seven(table, [first, second], choices),
            (Jack, &[one, other]) => Self::swap(table, one, other),
            (Burner, &[marble]) => Self::burn(table, marble),
            (Saver, &[marble]) => Self::save(table, marble, choices),
            (_, &[mover]) => Self::move_by(table, mover, Self::steps(card), card == King, choices),
            _ => Err(InvalidMarble),
        }
    }

    /// Plays the selection. The card stays in the hand until the go ends.
    fn play(table: &mut Table, choices: &mut Choices) -> Ruling {
        let card = table.selected_card.ok_or(InvalidCard)?;
        let marbles = table.selected_marbles.clone();
        require(Self::takes_so_many(card, marbles.len()), InvalidMarble)?;
        require(Self::takes_these_colours(table, card, &marbles), InvalidMarble)?;
        Self::act(table, card, &marbles, choices)
    }
}
