//! Everything that a game in progress consists of, and the ways in which a player can be refused.

use strum::{IntoStaticStr, VariantNames};

use super::board::{Board, Marble, Seat};
use super::cards::{self, Card};

pub(super) const TURNS_A_ROUND: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Colour {
    Red,
    Green,
    Blue,
    Yellow,
}

impl Colour {
    pub const ALL: [Self; 4] = [Self::Red, Self::Green, Self::Blue, Self::Yellow];
}

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Error {
    InvalidCard,
    InvalidMarble,
    SplitOutOfRange,
    IllegalMovement,
    IllegalSwap,
    IllegalDestroy,
    CannotField,
    CannotDiscard,
}

pub(super) type Ruling<T = ()> = Result<T, Error>;

pub(super) fn require(is_allowed: bool, otherwise: Error) -> Ruling {
    if is_allowed { Ok(()) } else { Err(otherwise) }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Table {
    pub board: Board,
    /// Each seat's colour.
    pub colours: [Colour; 4],
    pub hands: [Vec<Card>; 4],
    pub pool: Vec<Card>,
    pub fire_pit: Vec<Card>,
    pub active: Seat,
    /// The turn within the round, from 0. A turn is one go for each seat.
    pub turn: usize,
    pub selected_card: Option<Card>,
    pub selected_marbles: Vec<Marble>,
}

impl Table {
    /// The table before the first deal.
    pub fn new(colours: [Colour; 4], board: Board) -> Self {
        Self {
            board,
            colours,
            hands: Default::default(),
            pool: cards::deck(),
            fire_pit: Vec::new(),
            active: Seat::A,
            turn: 0,
            selected_card: None,
            selected_marbles: Vec::new(),
        }
    }

    pub fn hand(&self, seat: Seat) -> &[Card] {
        &self.hands[seat as usize]
    }

    pub fn hand_mut(&mut self, seat: Seat) -> &mut Vec<Card> {
        &mut self.hands[seat as usize]
    }

    /// Whether a marble is the active player's.
    pub fn is_own(&self, marble: Marble) -> bool {
        marble.owner == self.active
    }

    pub fn deselect_all(&mut self) {
        self.selected_card = None;
        self.selected_marbles.clear();
    }
}
