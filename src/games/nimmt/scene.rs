//! The objects that a scenario has made, and which calls make sense with them.

use std::marker::PhantomData;

use super::pieces::{Card, Input, Player, Plays, ROUNDS, Table, possible_stacks, require_distinct};
use super::rules::Rules;
use crate::games::translate::{Playable, ensure};
use crate::games::{Choices, Unplayable};
use crate::model::text;

/// The sizes of the two surveys. A fair program gives another answer less than once in 10^20.
const SURVEYED_DEALS: usize = 100;
const SURVEYED_PLAYS: usize = 500;

/// The objects of a scenario: players on their own or a table, so that neither spoils the other.
#[derive(Clone, Default)]
pub(super) struct Scene<R> {
    /// The players on their own, each with the name by which the scenario knows it.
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

/// Fixed choices for a call whose answer is the same however chance falls. It has one fair outcome.
fn any_chance() -> Choices {
    Choices::random(0)
}

impl<R: Rules> Scene<R> {
    pub fn dealt(table: Table) -> Self {
        Self { table: Some(table), ..Self::default() }
    }

    pub fn arranged(stacks: Vec<Vec<Card>>) -> Playable<Self> {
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

    /// Checks that the cards which a call brings into the game are not in it already.
    fn admit(&self, cards: &[Card]) -> Playable {
        let present = self.cards();
        let clashes = present.iter().filter(|card| cards.contains(card));
        require_distinct(clashes.chain(cards).copied())
    }

    /// The player known by `id`. A seat is known by its number.
    pub fn player(&self, id: &str) -> Playable<&Player> {
        let Some(table) = &self.table else { return Ok(&self.loose[self.find(id)?].1) };
        let seat = table.seats.iter().enumerate().find(|(seat, _)| seat.to_string() == id);
        let unknown = || Unplayable("the players at a table are `0`, `1`, `2` and `3`".into());
        seat.map(|(_, player)| player).ok_or_else(unknown)
    }

    fn find(&self, id: &str) -> Playable<usize> {
        self.require_no_table()?;
        self.loose.iter().position(|(known, _)| known == id).ok_or_else(|| {
            let id = text::clip(id);
            Unplayable(format!("there is no player `{id}`: make one with `new_player {id}`"))
        })
    }

    fn loose(&mut self, id: &str) -> Playable<&mut Player> {
        self.find(id).map(|at| &mut self.loose[at].1)
    }

    fn holding_cards(&mut self, id: &str) -> Playable<&mut Player> {
        let player = self.loose(id)?;
        ensure(!player.hand.is_empty(), "the hand is empty: fill it with `deal_cards`")?;
        Ok(player)
    }

    fn require_no_table(&self) -> Playable {
        ensure(self.table.is_none(), "this is for players on their own: start again with `new`")
    }

    pub fn new_player(&mut self, id: &str, name: Option<&str>) -> Playable {
        self.require_no_table()?;
        ensure(self.find(id).is_err(), "there is such a player already: choose another word")?;
        self.loose.push((id.into(), R::new_player(name, &mut self.computers)));
        Ok(())
    }

    pub fn deal_cards(&mut self, id: &str, cards: &[Card]) -> Playable {
        self.admit(cards)?;
        let nothing_played = self.played.is_empty();
        let player = self.loose(id)?;
        ensure(nothing_played, "all cards are dealt before the first is played")?;
        ensure(player.hand.len() + cards.len() <= ROUNDS, "a hand holds at most 10 cards")?;
        for card in cards {
            R::deal_card(player, *card);
        }
        Ok(())
    }

    pub fn play_card(&mut self, id: &str, input: &mut Input<'_>) -> Playable<Card> {
        let player = self.holding_cards(id)?;
        let listed = player.hand.clone();
        let card = R::play_card(player, input)?;
        self.listed = listed;
        self.played.push(card);
        Ok(card)
    }

    pub fn play_randomly(&mut self, id: &str, choices: &mut Choices) -> Playable<Card> {
        let card = R::play_card_randomly(self.holding_cards(id)?, choices);
        self.played.push(card);
        Ok(card)
    }

    pub fn play_out(&mut self, id: &str) -> Playable<Vec<Card>> {
        let (held, choices) = (self.holding_cards(id)?.hand.len(), &mut any_chance());
        (0..held).map(|_| self.play_randomly(id, choices)).collect()
    }

    /// Moves `count` cards. The handout does not say whether the slots past them are emptied too.
    pub fn move_to_pile(
        &mut self,
        id: &str,
        slots: &mut [Option<Card>],
        count: i64,
        choices: &mut Choices,
    ) -> Playable {
        let cards: Vec<Card> = slots.iter().map_while(|slot| *slot).collect();
        let count = usize::try_from(count).unwrap_or(0);
        ensure(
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
    pub fn survey_random_play(hand: &[Card]) -> Playable<Vec<Card>> {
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

    pub fn table(&mut self) -> Playable<&mut Table> {
        let missing =
            || Unplayable("there is no table: make one with `arrange` or `new_table`".into());
        self.table.as_mut().ok_or_else(missing)
    }

    pub fn find_stack_to_add(&mut self, card: Card) -> Playable<Option<usize>> {
        let stacks = &self.table()?.stacks;
        ensure(!stacks.concat().contains(&card), "that card is on a stack already")?;
        Ok(R::find_stack_to_add(stacks, card))
    }

    pub fn round(&mut self, plays: Plays, input: &mut Input<'_>) -> Playable {
        ensure(self.scripted, "scripted plays need a table from `arrange`")?;
        ensure(self.rounds < ROUNDS, "the game is over after 10 rounds")?;
        self.admit(&plays)?;
        self.rounds += 1;
        self.tables_shown += 1;
        R::place_all(self.table()?, plays, input)
    }

    pub fn play_game(&mut self, rounds: &[Plays], input: &mut Input<'_>) -> Playable<Vec<String>> {
        ensure(rounds.len() == ROUNDS, "a game has 10 rounds, with `/` between them")?;
        for &plays in rounds {
            self.round(plays, input)?;
        }
        self.finish()
    }

    pub fn require_fresh_deal(&self) -> Playable {
        let is_fresh = self.table.is_some() && !self.scripted && self.rounds == 0;
        ensure(is_fresh, "an unscripted game needs a fresh table from `new_table`")
    }

    pub fn run_app(&mut self, input: &mut Input<'_>) -> Playable<Vec<String>> {
        self.require_fresh_deal()?;
        let table = self.table()?;
        for _ in 0..ROUNDS {
            let plays = R::collect_plays(table, input)?;
            R::place_all(table, plays, input)?;
        }
        self.finish()
    }

    /// Ends the game with the score report.
    pub fn finish(&mut self) -> Playable<Vec<String>> {
        self.rounds = ROUNDS;
        self.piles_shown = self.players().iter().map(|player| player.pile.clone()).collect();
        Ok(R::report(self.table()?))
    }
}
