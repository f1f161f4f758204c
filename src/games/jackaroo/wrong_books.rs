//! Rule books that each get one rule wrong.

use super::board::{Board, Marble, SAFE_CELLS, Seat, Spot};
use super::cards::Card;
use super::goes::{Book, Goes};
use super::moves::{Moves, Path};
use super::plays::Plays;
use super::table::Error::*;
use super::table::{Ruling, Table, require};
use crate::games::Choices;

/// A book, the trait in which it differs from [`Book`], and the rule that it has instead.
macro_rules! book {
    ($name:ident: Moves $($rule:tt)*) => { book!($name { $($rule)* } {} {}); };
    ($name:ident: Plays $($rule:tt)*) => { book!($name {} { $($rule)* } {}); };
    ($name:ident: Goes $($rule:tt)*) => { book!($name {} {} { $($rule)* }); };
    ($name:ident $moves:tt $plays:tt $goes:tt) => {
        pub(super) struct $name;
        impl Moves for $name $moves
        impl Plays for $name $plays
        impl Goes for $name $goes
    };
}

book! { KingStoppedAtEntry: Moves
    fn stops_every_card(table: &Table, path: &Path) -> bool {
        Book::stops_every_card(table, path) || Book::turns_in_at_an_occupied_entry(table, path)
    }
}

book! { KingPassesOwnBase: Moves
    fn meets_a_protected_marble(table: &Table, path: &Path) -> bool {
        let mut met = path.met(&table.board);
        met.any(|(marble, _)| !table.is_own(marble) && Book::is_protected(&table.board, marble))
    }
}

book! { AnyBaseProtects: Moves
    fn is_protected(board: &Board, marble: Marble) -> bool {
        Seat::ALL.iter().any(|seat| board.spot_of(marble) == Spot::Track(seat.base()))
    }
}

book! { TargetCountsAsBlocker: Moves
    fn jumps_two_marbles(table: &Table, path: &Path) -> bool {
        path.met(&table.board).count() >= 2
    }
}

book! { FiveBlockedByMoversColour: Moves
    fn meets_an_own_marble(table: &Table, path: &Path) -> bool {
        path.met(&table.board).any(|(marble, _)| marble.owner == path.mover.owner)
    }
}

book! { FiveSparesProtected: Moves
    fn stops_every_card(table: &Table, path: &Path) -> bool {
        Book::stops_every_card(table, path)
            || !table.is_own(path.mover) && Book::is_protected(&table.board, path.mover)
    }
}

book! { FiveTurnsOpponentIn: Moves
    fn turns_in(_: &Table, _: Marble) -> bool {
        true
    }
}

book! { TrapsNeverMove: Moves
    fn spring_trap(board: &mut Board, mover: Marble, _: &mut Choices) {
        if matches!(board.spot_of(mover), Spot::Track(cell) if board.traps.contains(&cell)) {
            Book::destroy(board, mover);
        }
    }
}

book! { FieldingLosesVictim: Moves
    fn field(table: &mut Table) -> Ruling {
        let victim = table.board.occupant(table.active, Spot::Track(table.active.base()));
        Book::field(table)?;
        if let Some(victim) = victim {
            table.board.lift(victim);
        }
        Ok(())
    }
}

book! { SaverTakesFirstCell: Moves
    fn safe_cell_for(board: &Board, marble: Marble, _: &mut Choices) -> Option<Spot> {
        board.free_safe_cells(marble.owner).first().copied()
    }
}

book! { SaverOverwrites: Moves
    fn save(table: &mut Table, marble: Marble, choices: &mut Choices) -> Ruling {
        require(table.board.is_on_track(marble), InvalidMarble)?;
        let cell = Spot::Safe(choices.chance(SAFE_CELLS as usize) as i32);
        if let Some(occupant) = table.board.occupant(marble.owner, cell) {
            table.board.lift(occupant);
        }
        table.board.put(marble, cell);
        Ok(())
    }
}

book! { SevenIgnoresSplit: Plays
    fn split_seven(table: &mut Table, first: Marble, second: Marble, luck: &mut Choices) -> Ruling {
        let chosen = std::mem::replace(&mut table.board.split, Board::default().split);
        let ruling = Book::split_seven(table, first, second, luck);
        table.board.split = chosen;
        ruling
    }
}

book! { SplitMovesOpponent: Plays
    fn takes_these_colours(table: &Table, card: Card, marbles: &[Marble]) -> bool {
        (card, marbles.len()) == (Card::Seven, 2) || Book::takes_these_colours(table, card, marbles)
    }
}

book! { DiscardVanishes: Plays
    fn discard(table: &mut Table, victim: Seat, choices: &mut Choices) -> Ruling {
        Book::discard(table, victim, choices)?;
        table.fire_pit.pop();
        Ok(())
    }
}

book! { RefillsOnlyWhenEmpty: Goes
    fn refill_if_short(table: &mut Table) {
        if table.pool.is_empty() {
            Book::refill_if_short(table);
        }
    }
}
