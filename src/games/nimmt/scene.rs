//! The objects that a scenario has made, and which calls make sense with them.

use std::marker::PhantomData;

use super::pieces::{
    Card, Keyboard, Player, Plays, ROUNDS, Stacks, Table, possible_stacks, require_distinct,
};
use super::rules::Rules;
use crate::games::{Choices, Unplayable};
use crate::model::text;

/// Enough that a fair program gives another answer less than once in 10^20 surveys.
const SURVEYED_DEALS: usize = 100;
const SURVEYED_PLAYS: usize = 500;

/// Either players on their own or a table, so that neither can spoil a test of the other.
#[derive(Clone, Default)]
pub(super) struct Scene<R> {
    /// Each with the name by which the scenario knows it.
    loose: Vec<(String, Player)>,
    computers: usize,
    /// What the players on their own have given up.
    pub played: Vec<Card>,
    /// The hand that the latest `play_card` showed.
    pub listed: Vec<Card>,
    pub table: Option<Table>,
    /// Whether the seats play what they are told to, and not from a hand.
    scripted: bool,
    rounds: usize,
    pub tables_shown: usize,
    pub piles_shown: Vec<Vec<Card>>,
    rules: PhantomData<R>,
}

fn require(met: bool, otherwise: &str) -> Result<(), Unplayable> {
    if met { Ok(()) } else { Err(Unplayable(otherwise.into())) }
}

/// For a call whose answer is the same however chance falls, so that it has one fair outcome.
fn any_chance() -> Choices {
    Choices::random(0)
}

impl<R: Rules> Scene<R> {
    pub fn dealt(table: Table) -> Self {
        Self { table: Some(table), ..Self::default() }
    }

    pub fn arranged(stacks: Vec<Vec<Card>>) -> Result<Self, Unplayable> {
        let table = Table { stacks: possible_stacks(stacks)?, seats: R::seats() };
        Ok(Self { scripted: true, ..Self::dealt(table) })
    }

    /// The seats, or else the players on their own, oldest first.
    pub fn players(&self) -> Vec<&Player> {
        let seats = self.table.iter().flat_map(|table| &table.seats);
        seats.chain(self.loose.iter().map(|(_, player)| player)).collect()
    }

    pub fn stacks(&self) -> &[Vec<Card>] {
        self.table.as_ref().map_or(&[], |table| &table.stacks)
    }

    pub fn cards(&self) -> Vec<Card> {
        let held = self.players().into_iter().flat_map(|player| [&player.hand, &player.pile]);
        held.chain(self.stacks()).chain([&self.played]).flatten().copied().collect()
    }

    /// A card that a call brings into the game must not be in it already.
    fn admit(&self, cards: &[Card]) -> Result<(), Unplayable> {
        let present = self.cards();
        let clashes = present.iter().filter(|card| cards.contains(card));
        require_distinct(clashes.chain(cards).copied())
    }

    /// A seat is known by its number.
    pub fn player(&self, id: &str) -> Result<&Player, Unplayable> {
        let Some(table) = &self.table else { return Ok(&self.loose[self.find(id)?].1) };
        let seat = table.seats.iter().enumerate().find(|(seat, _)| seat.to_string() == id);
        let unknown = || Unplayable("the players at a table are `0`, `1`, `2` and `3`".into());
        seat.map(|(_, player)| player).ok_or_else(unknown)
    }

    fn find(&self, id: &str) -> Result<usize, Unplayable> {
        self.require_no_table()?;
        self.loose.iter().position(|(known, _)| known == id).ok_or_else(|| {
            let id = text::clip(id);
            Unplayable(format!("there is no player `{id}`: make one with `new_player {id}`"))
        })
    }

    fn loose(&mut self, id: &str) -> Result<&mut Player, Unplayable> {
        self.find(id).map(|at| &mut self.loose[at].1)
    }

    fn holding_cards(&mut self, id: &str) -> Result<&mut Player, Unplayable> {
        let player = self.loose(id)?;
        require(!player.hand.is_empty(), "the hand is empty: fill it with `deal_cards`")?;
        Ok(player)
    }

    fn require_no_table(&self) -> Result<(), Unplayable> {
        require(self.table.is_none(), "this is for players on their own: start again with `new`")
    }

    pub fn new_player(&mut self, id: &str, name: Option<&str>) -> Result<(), Unplayable> {
        self.require_no_table()?;
        require(self.find(id).is_err(), "there is such a player already: choose another word")?;
        self.loose.push((id.into(), R::new_player(name, &mut self.computers)));
        Ok(())
    }

    pub fn deal_cards(&mut self, id: &str, cards: &[Card]) -> Result<(), Unplayable> {
        self.admit(cards)?;
        let nothing_played = self.played.is_empty();
        let player = self.loose(id)?;
        require(nothing_played, "all cards are dealt before the first is played")?;
        require(player.hand.len() + cards.len() <= ROUNDS, "a hand holds at most 10 cards")?;
        for card in cards {
            R::deal_card(player, *card);
        }
        Ok(())
    }

    pub fn play_card(&mut self, id: &str, keys: &mut Keyboard<'_>) -> Result<Card, Unplayable> {
        let player = self.holding_cards(id)?;
        let listed = player.hand.clone();
        let card = R::play_card(player, keys)?;
        self.listed = listed;
        self.played.push(card);
        Ok(card)
    }

    pub fn play_randomly(&mut self, id: &str, choices: &mut Choices) -> Result<Card, Unplayable> {
        let card = R::play_card_randomly(self.holding_cards(id)?, choices);
        self.played.push(card);
        Ok(card)
    }

    pub fn play_out(&mut self, id: &str) -> Result<Vec<Card>, Unplayable> {
        let (held, choices) = (self.holding_cards(id)?.hand.len(), &mut any_chance());
        (0..held).map(|_| self.play_randomly(id, choices)).collect()
    }

    /// The handout does not say whether the slots past `count` are emptied too.
    pub fn move_to_pile(
        &mut self,
        id: &str,
        slots: &mut [Option<Card>],
        count: i64,
        choices: &mut Choices,
    ) -> Result<(), Unplayable> {
        let cards: Vec<Card> = slots.iter().map_while(|slot| *slot).collect();
        let count = usize::try_from(count).unwrap_or(0);
        require(
            (1..=cards.len()).contains(&count),
            "COUNT must be at least 1, and the first COUNT slots must hold cards",
        )?;
        self.admit(&slots.iter().flatten().copied().collect::<Vec<_>>())?;
        R::move_to_pile(self.loose(id)?, slots, count);
        if slots[count..].iter().any(Option::is_some) && choices.free(2) == 1 {
            slots[count..].fill(None);
        }
        Ok(())
    }

    /// Every card that is played first by some player with this hand.
    pub fn survey_random_play(hand: &[Card]) -> Result<Vec<Card>, Unplayable> {
        let mut scene = Self::default();
        scene.new_player("", None)?;
        scene.deal_cards("", hand)?;
        let (player, choices) = (scene.holding_cards("")?, &mut any_chance());
        let play = |_| R::play_card_randomly(&mut player.clone(), choices);
        let played: Vec<Card> = (0..SURVEYED_PLAYS).map(play).collect();
        Ok(Card::all().filter(|card| played.contains(card)).collect())
    }

    /// Every card that is dealt at all tables or at none.
    pub fn survey_deals() -> Vec<Card> {
        let choices = &mut any_chance();
        let deals: Vec<Vec<Card>> =
            (0..SURVEYED_DEALS).map(|_| Self::dealt(R::deal(choices)).cards()).collect();
        let times_dealt = |card: &Card| deals.iter().filter(|deal| deal.contains(card)).count();
        Card::all().filter(|card| matches!(times_dealt(card), 0 | SURVEYED_DEALS)).collect()
    }

    pub fn table(&mut self) -> Result<&mut Table, Unplayable> {
        let missing =
            || Unplayable("there is no table: make one with `arrange` or `new_table`".into());
        self.table.as_mut().ok_or_else(missing)
    }

    pub fn find_stack_to_add(&mut self, card: Card) -> Result<Option<usize>, Unplayable> {
        let stacks: &Stacks = &self.table()?.stacks;
        require(!stacks.concat().contains(&card), "that card is on a stack already")?;
        Ok(R::find_stack_to_add(stacks, card))
    }

    pub fn round(
        &mut self,
        plays: Plays,
        keys: &mut Keyboard<'_>,
        choices: &mut Choices,
    ) -> Result<(), Unplayable> {
        require(self.scripted, "scripted plays need a table from `arrange`")?;
        require(self.rounds < ROUNDS, "the game is over after 10 rounds")?;
        self.admit(&plays)?;
        self.rounds += 1;
        self.tables_shown += 1;
        R::place_all(self.table()?, plays, keys, choices)
    }

    pub fn play_game(
        &mut self,
        rounds: &[Plays],
        keys: &mut Keyboard<'_>,
        choices: &mut Choices,
    ) -> Result<Vec<String>, Unplayable> {
        require(rounds.len() == ROUNDS, "a game has 10 rounds, with `/` between them")?;
        rounds.iter().try_for_each(|plays| self.round(*plays, keys, choices))?;
        self.finish()
    }

    pub fn require_fresh_deal(&self) -> Result<(), Unplayable> {
        let is_fresh = self.table.is_some() && !self.scripted && self.rounds == 0;
        require(is_fresh, "an unscripted game needs a fresh table from `new_table`")
    }

    pub fn run_app(
        &mut self,
        keys: &mut Keyboard<'_>,
        choices: &mut Choices,
    ) -> Result<Vec<String>, Unplayable> {
        self.require_fresh_deal()?;
        let table = self.table()?;
        for _ in 0..ROUNDS {
            let plays = R::collect_plays(table, keys, choices)?;
            R::place_all(table, plays, keys, choices)?;
        }
        self.finish()
    }

    /// Ends the game with the score report.
    pub fn finish(&mut self) -> Result<Vec<String>, Unplayable> {
        self.rounds = ROUNDS;
        self.piles_shown = self.players().iter().map(|player| player.pile.clone()).collect();
        Ok(R::report(self.table()?))
    }
}
