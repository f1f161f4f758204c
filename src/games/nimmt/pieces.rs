//! What the game is played with: cards, players, a table, and what the human types.

use std::fmt;

use crate::games::translate::Playable;
use crate::games::{Choices, Unplayable};

pub(super) const HIGHEST_CARD: u8 = 104;
pub(super) const SEATS: usize = 4;
pub(super) const STACKS: usize = 4;
/// The rounds of a game. A hand has one card for each.
pub(super) const ROUNDS: usize = 10;
pub(super) const FULL_STACK: usize = 5;
pub(super) const HUMAN: usize = 0;

/// A card. In JSON it is its number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, serde::Serialize)]
pub(super) struct Card(u8);

impl Card {
    pub fn new(number: i64) -> Playable<Self> {
        let card = u8::try_from(number).ok().filter(|number| (1..=HIGHEST_CARD).contains(number));
        card.map(Self).ok_or_else(|| {
            Unplayable(format!("there is no card {number}: cards run from 1 to {HIGHEST_CARD}"))
        })
    }

    pub fn all() -> impl Iterator<Item = Self> {
        (1..=HIGHEST_CARD).map(Self)
    }

    pub fn number(self) -> u8 {
        self.0
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Player {
    pub name: String,
    pub hand: Vec<Card>,
    pub pile: Vec<Card>,
}

impl Player {
    pub fn named(name: impl Into<String>) -> Self {
        Self { name: name.into(), ..Self::default() }
    }
}

/// The stacks on the table, each with its bottom card first.
pub(super) type Stacks = [Vec<Card>; STACKS];

/// The card that each seat gives up in a round.
pub(super) type Plays = [Card; SEATS];

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Table {
    pub stacks: Stacks,
    pub seats: [Player; SEATS],
}

/// What the rules leave to the players: the lines that the human types, and the computers' choices.
pub(super) struct Input<'a> {
    unread: std::slice::Iter<'a, String>,
    pub choices: &'a mut Choices,
}

impl<'a> Input<'a> {
    pub fn new(lines: &'a [String], choices: &'a mut Choices) -> Self {
        Self { unread: lines.iter(), choices }
    }

    /// Reads the human's next answer. `question` completes "the human is asked for ...".
    pub fn number(&mut self, question: &str) -> Playable<i64> {
        let asked = |why: &str| Unplayable(format!("the human is asked for {question}, but {why}"));
        let line = self.unread.next().ok_or_else(|| asked("`input` has no answer left"))?;
        let number = line.trim().parse::<i32>().map(i64::from);
        number.map_err(|_| asked("the answer is no whole number, and the rules leave that open"))
    }
}

/// Fails on a card that comes twice, since the deck has one of each.
pub(super) fn require_distinct(cards: impl IntoIterator<Item = Card>) -> Playable {
    let mut seen = [false; HIGHEST_CARD as usize + 1];
    match cards.into_iter().find(|card| std::mem::replace(&mut seen[usize::from(card.0)], true)) {
        Some(card) => Err(Unplayable(format!(
            "card {card} would be in the game twice: the deck has one of each"
        ))),
        None => Ok(()),
    }
}

/// Whether a stack holds one to five cards, ascending, as it must between placements.
pub(super) fn is_legal_stack(stack: &[Card]) -> bool {
    (1..=FULL_STACK).contains(&stack.len()) && stack.is_sorted()
}

/// Stacks that could lie on a table.
pub(super) fn possible_stacks(stacks: Vec<Vec<Card>>) -> Playable<Stacks> {
    let stacks = Stacks::try_from(stacks).map_err(|stacks| {
        let found = stacks.len();
        Unplayable(format!("a table has {STACKS} stacks with `/` between them, not {found}"))
    })?;
    require_distinct(stacks.iter().flatten().copied())?;
    match stacks.iter().position(|stack| !is_legal_stack(stack)) {
        Some(at) => Err(Unplayable(format!(
            "stack {at} must hold 1 to {FULL_STACK} cards, in ascending order"
        ))),
        None => Ok(stacks),
    }
}
