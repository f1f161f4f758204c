//! The fifteen kinds of card, and the deck. Suits play no part in the game.

pub(super) const HAND_SIZE: usize = 4;

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::EnumString, strum::IntoStaticStr,
)]
#[strum(serialize_all = "lowercase")]
pub(super) enum Card {
    Ace = 1,
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
    Jack,
    Queen,
    King,
    Burner,
    Saver,
}

use Card::*;

impl Card {
    pub const ALL: [Self; 15] = [
        Ace, Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King, Burner, Saver,
    ];

    /// Its rank, from 1 for an Ace to 13 for a King. The two wild cards have none.
    pub fn rank(self) -> Option<i32> {
        (self < Burner).then_some(self as i32)
    }

    /// The first column of the card file: 0 for a card that only moves forward by its rank.
    pub fn code(self) -> i32 {
        if matches!(self, Two | Three | Six | Eight | Nine) { 0 } else { self as i32 }
    }

    pub fn copies(self) -> usize {
        match self {
            Two | Three | Six | Eight | Nine => 10,
            King => 8,
            Ace | Four | Five | Seven | Ten | Jack | Queen => 6,
            Burner | Saver => 1,
        }
    }
}

/// All 102 cards, in the order of the card file.
pub(super) fn deck() -> Vec<Card> {
    Card::ALL.into_iter().flat_map(|card| std::iter::repeat_n(card, card.copies())).collect()
}

/// How many of each kind there are among these cards, in the order of [`Card::ALL`].
pub(super) fn tally(cards: impl Iterator<Item = Card>) -> [usize; 15] {
    let mut counts = [0; 15];
    for card in cards {
        counts[card as usize - 1] += 1;
    }
    counts
}

/// Removes one copy, and says whether there was one.
pub(super) fn take(pile: &mut Vec<Card>, card: Card) -> bool {
    let Some(at) = pile.iter().position(|other| *other == card) else { return false };
    pile.remove(at);
    true
}
