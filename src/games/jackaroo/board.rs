//! The board and what stands on it: a ring of 100 cells, four safe zones, marbles and traps.
//!
//! Geometry belongs to the seat. Colours are only shuffled onto seats, so no rule mentions them.

use std::collections::BTreeSet;

pub(super) const TRACK_LENGTH: i32 = 100;
pub(super) const SAFE_CELLS: i32 = 4;
pub(super) const MARBLES_EACH: usize = 4;
pub(super) const TRAPS: usize = 8;
const FIRST_SPLIT: i32 = 3;
/// How far one base is from the next.
const SIDE_LENGTH: i32 = 25;
const ENTRY_TO_BASE: i32 = 2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Seat {
    A,
    B,
    C,
    D,
}

impl Seat {
    pub const ALL: [Self; 4] = [Self::A, Self::B, Self::C, Self::D];

    pub fn next(self) -> Self {
        Self::ALL[(self as usize + 1) % Self::ALL.len()]
    }

    pub fn base(self) -> i32 {
        self as i32 * SIDE_LENGTH
    }

    /// The last track cell before the safe zone.
    pub fn entry(self) -> i32 {
        on_ring(self.base() - ENTRY_TO_BASE)
    }
}

pub(super) fn on_ring(cell: i32) -> i32 {
    cell.rem_euclid(TRACK_LENGTH)
}

/// Whether a cell is on the track, and neither a base nor an entry.
pub(super) fn is_normal(cell: i32) -> bool {
    (0..TRACK_LENGTH).contains(&cell)
        && cell % SIDE_LENGTH != 0
        && (cell + ENTRY_TO_BASE) % SIDE_LENGTH != 0
}

/// Where a marble is. A safe cell and home are always its owner's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Spot {
    Track(i32),
    Safe(i32),
    Home,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Marble {
    pub owner: Seat,
    number: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Board {
    /// The marbles in order of arrival, so that a marble sent home joins the end of its home list.
    marbles: Vec<(Marble, Spot)>,
    pub traps: BTreeSet<i32>,
    /// How far the first marble of a split seven goes.
    pub split: i32,
}

impl Default for Board {
    /// Every marble at home, and no trap yet.
    fn default() -> Self {
        let home =
            |owner| (0..MARBLES_EACH).map(move |number| (Marble { owner, number }, Spot::Home));
        let marbles = Seat::ALL.into_iter().flat_map(home).collect();
        Self { marbles, traps: BTreeSet::new(), split: FIRST_SPLIT }
    }
}

impl Board {
    pub fn marbles(&self) -> impl Iterator<Item = (Marble, Spot)> {
        self.marbles.iter().copied()
    }

    /// Every marble's owner and spot, sorted.
    pub fn places(&self) -> Vec<(Seat, Spot)> {
        let mut places: Vec<_> = self.marbles().map(|(marble, at)| (marble.owner, at)).collect();
        places.sort();
        places
    }

    pub fn spot_of(&self, marble: Marble) -> Spot {
        self.marbles().find(|(other, _)| *other == marble).map_or(Spot::Home, |(_, spot)| spot)
    }

    /// The marble on a spot as this seat sees it: anyone's on the track, or else the seat's own.
    pub fn occupant(&self, seat: Seat, spot: Spot) -> Option<Marble> {
        let is_shared = matches!(spot, Spot::Track(_));
        self.marbles()
            .find(|(marble, at)| *at == spot && (is_shared || marble.owner == seat))
            .map(|(marble, _)| marble)
    }

    /// Takes a marble out of the game.
    pub fn lift(&mut self, marble: Marble) {
        self.marbles.retain(|(other, _)| *other != marble);
    }

    pub fn put(&mut self, marble: Marble, spot: Spot) {
        self.lift(marble);
        self.marbles.push((marble, spot));
    }

    pub fn is_on_track(&self, marble: Marble) -> bool {
        matches!(self.spot_of(marble), Spot::Track(_))
    }

    pub fn free_safe_cells(&self, seat: Seat) -> Vec<Spot> {
        let cells = (0..SAFE_CELLS).map(Spot::Safe);
        cells.filter(|&spot| self.occupant(seat, spot).is_none()).collect()
    }

    pub fn cells_without_a_trap(&self) -> Vec<i32> {
        (0..TRACK_LENGTH).filter(|cell| is_normal(*cell) && !self.traps.contains(cell)).collect()
    }
}
