//! The rules of the game's course: set-up, goes, turns, rounds, the pool and winning.

use super::board::{Board, Seat, TRAPS};
use super::cards::{self, Card, HAND_SIZE};
use super::plays::Plays;
use super::table::{Colour, TURNS_A_ROUND, Table};
use crate::games::Choices;

pub(super) fn shuffle<T>(items: &mut [T], choices: &mut Choices) {
    for at in 0..items.len() {
        items.swap(at, at + choices.chance(items.len() - at));
    }
}

pub(super) trait Goes: Plays {
    fn seat_colours(choices: &mut Choices) -> [Colour; 4] {
        let mut colours = Colour::ALL;
        shuffle(&mut colours, choices);
        colours
    }

    fn new_board(choices: &mut Choices) -> Board {
        let mut board = Board::default();
        for _ in 0..TRAPS {
            Self::add_trap(&mut board, choices);
        }
        board
    }

    fn set_up(choices: &mut Choices) -> Table {
        let mut table = Table::new(Self::seat_colours(choices), Self::new_board(choices));
        Self::deal(&mut table, choices);
        table
    }

    /// Draws four cards at random.
    fn draw(pool: &mut Vec<Card>, choices: &mut Choices) -> Vec<Card> {
        (0..HAND_SIZE.min(pool.len())).map(|_| pool.remove(choices.chance(pool.len()))).collect()
    }

    fn refill_if_short(table: &mut Table) {
        if table.pool.len() < HAND_SIZE {
            table.pool.append(&mut table.fire_pit);
        }
    }

    fn deal(table: &mut Table, choices: &mut Choices) {
        for seat in Seat::ALL {
            Self::refill_if_short(table);
            *table.hand_mut(seat) = Self::draw(&mut table.pool, choices);
        }
    }

    /// Whether this go is played. After a discard a player sits out until the others catch up.
    fn can_play(table: &Table) -> bool {
        table.hand(table.active).len() == HAND_SIZE - table.turn
    }

    /// Moves the selected card to the fire pit, played or not. A go with none adds nothing.
    fn spend_selected_card(table: &mut Table) {
        if let Some(card) = table.selected_card
            && cards::take(table.hand_mut(table.active), card)
        {
            table.fire_pit.push(card);
        }
    }

    /// Passes the go on, and says whether that ended the round. Seat A opens every turn.
    fn pass_on(table: &mut Table) -> bool {
        table.deselect_all();
        table.active = table.active.next();
        if table.active == Seat::A {
            table.turn = (table.turn + 1) % TURNS_A_ROUND;
        }
        table.active == Seat::A && table.turn == 0
    }

    fn end_go(table: &mut Table, choices: &mut Choices) {
        Self::spend_selected_card(table);
        if Self::pass_on(table) {
            Self::deal(table, choices);
        }
    }

    /// The first seat with a full safe zone.
    fn winner(table: &Table) -> Option<Seat> {
        Seat::ALL.into_iter().find(|&seat| table.board.free_safe_cells(seat).is_empty())
    }
}

/// The rules as they are written.
pub(super) struct Book;

impl super::moves::Moves for Book {}
impl Plays for Book {}
impl Goes for Book {}
