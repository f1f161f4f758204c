//! The rules of the board: moving, traps, fielding, swapping, burning and saving.
//!
//! A refused action changes nothing.

use super::board::{Board, Marble, SAFE_CELLS, Spot, on_ring};
use super::table::Error::*;
use super::table::{Ruling, Table, require};
use crate::games::Choices;

/// A move under way.
pub(super) struct Path {
    pub mover: Marble,
    /// Every cell after the start. The last is the target.
    pub cells: Vec<Spot>,
    pub is_king: bool,
}

impl Path {
    /// The marbles between the start and the target, and on the target.
    pub fn met(&self, board: &Board) -> impl Iterator<Item = (Marble, Spot)> {
        let on = |&spot: &Spot| Some((board.occupant(self.mover.owner, spot)?, spot));
        self.cells.iter().filter_map(on)
    }

    pub fn is_target(&self, spot: Spot) -> bool {
        self.cells.last() == Some(&spot)
    }
}

/// One of several equally likely things.
pub(super) fn pick<T: Copy>(among: &[T], choices: &mut Choices) -> Option<T> {
    among.get(choices.chance(among.len())).copied()
}

/// The rules of the board, one function each, so that another rule book can replace just one.
pub(super) trait Moves {
    /// Whether a marble is on its own base. No other base protects it.
    fn is_protected(board: &Board, marble: Marble) -> bool {
        board.spot_of(marble) == Spot::Track(marble.owner.base())
    }

    /// Whether a marble turns in at its entry. An opponent's, pushed by a Five, passes every entry.
    fn turns_in(table: &Table, marble: Marble) -> bool {
        table.is_own(marble)
    }

    fn step_forward(table: &Table, marble: Marble, from: Spot) -> Option<Spot> {
        match from {
            Spot::Track(cell) if cell == marble.owner.entry() && Self::turns_in(table, marble) => {
                Some(Spot::Safe(0))
            }
            Spot::Track(cell) => Some(Spot::Track(on_ring(cell + 1))),
            Spot::Safe(cell) => (cell + 1 < SAFE_CELLS).then_some(Spot::Safe(cell + 1)),
            Spot::Home => None,
        }
    }

    fn step_back(from: Spot) -> Option<Spot> {
        match from {
            Spot::Track(cell) => Some(Spot::Track(on_ring(cell - 1))),
            Spot::Safe(_) | Spot::Home => None,
        }
    }

    /// The cells of a move. A marble takes every step or none: there is no bounce and no extra lap.
    fn cells_ahead(table: &Table, marble: Marble, steps: i32) -> Ruling<Vec<Spot>> {
        let mut at = table.board.spot_of(marble);
        let step = |_| {
            let next =
                if steps < 0 { Self::step_back(at) } else { Self::step_forward(table, marble, at) };
            at = next.ok_or(IllegalMovement)?;
            Ok(at)
        };
        (0..steps.unsigned_abs()).map(step).collect()
    }

    fn meets_a_safe_marble(table: &Table, path: &Path) -> bool {
        path.met(&table.board).any(|(_, spot)| matches!(spot, Spot::Safe(_)))
    }

    fn meets_a_protected_marble(table: &Table, path: &Path) -> bool {
        path.met(&table.board).any(|(marble, _)| Self::is_protected(&table.board, marble))
    }

    /// Whether it meets a marble of the active player's, whoever owns the marble that moves.
    fn meets_an_own_marble(table: &Table, path: &Path) -> bool {
        path.met(&table.board).any(|(marble, _)| table.is_own(marble))
    }

    fn turns_in_at_an_occupied_entry(table: &Table, path: &Path) -> bool {
        let entry = Spot::Track(path.mover.owner.entry());
        path.cells.contains(&Spot::Safe(0)) && path.met(&table.board).any(|(_, at)| at == entry)
    }

    /// Whether two marbles are in the way. One on the target does not count.
    fn jumps_two_marbles(table: &Table, path: &Path) -> bool {
        path.met(&table.board).filter(|(_, spot)| !path.is_target(*spot)).count() >= 2
    }

    fn stops_every_card(table: &Table, path: &Path) -> bool {
        Self::meets_a_safe_marble(table, path) || Self::meets_a_protected_marble(table, path)
    }

    fn stops_all_but_a_king(table: &Table, path: &Path) -> bool {
        Self::meets_an_own_marble(table, path)
            || Self::turns_in_at_an_occupied_entry(table, path)
            || Self::jumps_two_marbles(table, path)
    }

    /// The marbles destroyed: whatever is on the target, and for a King everything on the way too.
    fn victims(table: &Table, path: &Path) -> Vec<Marble> {
        let hit = path.met(&table.board).filter(|(_, spot)| path.is_king || path.is_target(*spot));
        hit.map(|(marble, _)| marble).collect()
    }

    fn destroy(board: &mut Board, marble: Marble) {
        board.put(marble, Spot::Home);
    }

    /// Adds a trap on any normal cell that has none, even an occupied one.
    fn add_trap(board: &mut Board, choices: &mut Choices) {
        board.traps.extend(pick(&board.cells_without_a_trap(), choices));
    }

    /// Springs a trap only where a move ends. It destroys the mover and is drawn again.
    fn spring_trap(board: &mut Board, mover: Marble, choices: &mut Choices) {
        if let Spot::Track(cell) = board.spot_of(mover)
            && board.traps.remove(&cell)
        {
            Self::destroy(board, mover);
            Self::add_trap(board, choices);
        }
    }

    /// Moves a marble. Negative steps go back.
    fn move_by(
        table: &mut Table,
        mover: Marble,
        steps: i32,
        is_king: bool,
        choices: &mut Choices,
    ) -> Ruling {
        let path = Path { mover, cells: Self::cells_ahead(table, mover, steps)?, is_king };
        let target = *path.cells.last().ok_or(IllegalMovement)?;
        require(!Self::stops_every_card(table, &path), IllegalMovement)?;
        require(is_king || !Self::stops_all_but_a_king(table, &path), IllegalMovement)?;
        for victim in Self::victims(table, &path) {
            Self::destroy(&mut table.board, victim);
        }
        table.board.put(mover, target);
        Self::spring_trap(&mut table.board, mover, choices);
        Ok(())
    }

    /// Brings the first marble at home to the base, destroying an opponent there.
    fn field(table: &mut Table) -> Ruling {
        let base = Spot::Track(table.active.base());
        let marble = table.board.occupant(table.active, Spot::Home).ok_or(CannotField)?;
        if let Some(occupant) = table.board.occupant(table.active, base) {
            require(!table.is_own(occupant), CannotField)?;
            Self::destroy(&mut table.board, occupant);
        }
        table.board.put(marble, base);
        Ok(())
    }

    /// Whether a Jack may swap it. The active player may give up the protection of their own base.
    fn can_be_swapped(table: &Table, marble: Marble) -> bool {
        table.board.is_on_track(marble)
            && (table.is_own(marble) || !Self::is_protected(&table.board, marble))
    }

    fn swap(table: &mut Table, one: Marble, other: Marble) -> Ruling {
        require([one, other].iter().all(|&each| Self::can_be_swapped(table, each)), IllegalSwap)?;
        let (here, there) = (table.board.spot_of(one), table.board.spot_of(other));
        table.board.put(one, there);
        table.board.put(other, here);
        Ok(())
    }

    fn burn(table: &mut Table, marble: Marble) -> Ruling {
        let board = &mut table.board;
        require(board.is_on_track(marble) && !Self::is_protected(board, marble), IllegalDestroy)?;
        Self::destroy(board, marble);
        Ok(())
    }

    fn safe_cell_for(board: &Board, marble: Marble, choices: &mut Choices) -> Option<Spot> {
        pick(&board.free_safe_cells(marble.owner), choices)
    }

    /// Moves a marble into its safe zone from anywhere on the track, whatever is in the way.
    fn save(table: &mut Table, marble: Marble, choices: &mut Choices) -> Ruling {
        require(table.board.is_on_track(marble), InvalidMarble)?;
        let cell = Self::safe_cell_for(&table.board, marble, choices).ok_or(InvalidMarble)?;
        table.board.put(marble, cell);
        Ok(())
    }

    /// Every marble on the track, and the active player's safe ones.
    fn actionable_marbles(table: &Table) -> Vec<Marble> {
        let is_actionable = |&(marble, spot): &(Marble, Spot)| match spot {
            Spot::Track(_) => true,
            Spot::Safe(_) => table.is_own(marble),
            Spot::Home => false,
        };
        table.board.marbles().filter(is_actionable).map(|(marble, _)| marble).collect()
    }
}
