//! What the game is played with: cards, players, a table, and what the human types.

use std::fmt;

use crate::games::Unplayable;

pub(super) const HIGHEST_CARD: u8 = 104;
pub(super) const SEATS: usize = 4;
pub(super) const STACKS: usize = 4;
/// A hand has one card for each round.
pub(super) const ROUNDS: usize = 10;
pub(super) const FULL_STACK: usize = 5;
pub(super) const HUMAN: usize = 0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Card(u8);

impl Card {
    pub fn new(number: i64) -> Result<Self, Unplayable> {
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

/// Each stack has its bottom card first.
pub(super) type Stacks = [Vec<Card>; STACKS];

/// The card that each seat gives up in a round.
pub(super) type Plays = [Card; SEATS];

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Table {
    pub stacks: Stacks,
    pub seats: [Player; SEATS],
}

/// The lines of a call's input that are still unread.
pub(super) struct Keyboard<'a>(std::slice::Iter<'a, String>);

impl<'a> Keyboard<'a> {
    pub fn new(lines: &'a [String]) -> Self {
        Self(lines.iter())
    }

    /// `question` completes "the human is asked for ...".
    pub fn number(&mut self, question: &str) -> Result<i64, Unplayable> {
        let asked = |why: &str| Unplayable(format!("the human is asked for {question}, but {why}"));
        let line = self.0.next().ok_or_else(|| asked("`input` has no answer left"))?;
        let number = line.trim().parse::<i32>().map(i64::from);
        number.map_err(|_| asked("the answer is no whole number, and the rules leave that open"))
    }
}

/// The deck has one of each card.
pub(super) fn require_distinct(cards: impl IntoIterator<Item = Card>) -> Result<(), Unplayable> {
    let mut seen = [false; HIGHEST_CARD as usize + 1];
    match cards.into_iter().find(|card| std::mem::replace(&mut seen[usize::from(card.0)], true)) {
        Some(card) => Err(Unplayable(format!(
            "card {card} would be in the game twice: the deck has one of each"
        ))),
        None => Ok(()),
    }
}

/// Between placements a stack holds one to five cards, ascending.
pub(super) fn is_legal_stack(stack: &[Card]) -> bool {
    (1..=FULL_STACK).contains(&stack.len()) && stack.is_sorted()
}

/// Stacks that could lie on a table.
pub(super) fn possible_stacks(stacks: Vec<Vec<Card>>) -> Result<Stacks, Unplayable> {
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
