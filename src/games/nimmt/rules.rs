//! The rules, one function each, so that a variant of the game overrides only what it changes.

use super::pieces::{
    Card, FULL_STACK, HUMAN, Input, Player, Plays, ROUNDS, SEATS, STACKS, Stacks, Table,
};
use crate::games::Choices;
use crate::games::translate::Playable;

/// The rules as they are written.
#[derive(Clone, Default)]
pub(super) struct RuleBook;

impl Rules for RuleBook {}

pub(super) trait Rules: Clone + Default + Send + 'static {
    fn bull_heads(card: Card) -> u32 {
        match card.number() {
            55 => 7,
            number if number % 11 == 0 => 5,
            number if number % 10 == 0 => 3,
            number if number % 5 == 0 => 2,
            _ => 1,
        }
    }

    fn heads_in(cards: &[Card]) -> u32 {
        cards.iter().copied().map(Self::bull_heads).sum()
    }

    fn score(player: &Player) -> u32 {
        Self::heads_in(&player.pile)
    }

    /// Makes a player. Only those with no name of their own are counted in `computers`.
    fn new_player(name: Option<&str>, computers: &mut usize) -> Player {
        name.map(Player::named).unwrap_or_else(|| {
            *computers += 1;
            Player::named(format!("Computer #{computers}"))
        })
    }

    /// Adds a card to a hand, which is held in ascending order.
    fn deal_card(player: &mut Player, card: Card) {
        player.hand.insert(player.hand.partition_point(|held| *held < card), card);
    }

    fn hand_card(player: &Player, index: i64) -> Option<Card> {
        player.hand.get(usize::try_from(index).ok()?).copied()
    }

    fn give_up(player: &mut Player, index: usize) -> Card {
        player.hand.remove(index)
    }

    /// Asks the human again and again, until the answer is one of `0..options`.
    fn ask(input: &mut Input<'_>, question: &str, options: usize) -> Playable<usize> {
        loop {
            match usize::try_from(input.number(question)?) {
                Ok(index) if index < options => return Ok(index),
                _ => {}
            }
        }
    }

    /// Plays the card that the human chooses. The hand must not be empty.
    fn play_card(player: &mut Player, input: &mut Input<'_>) -> Playable<Card> {
        let index = Self::ask(input, "the index of a card", player.hand.len())?;
        Ok(Self::give_up(player, index))
    }

    /// Plays any card. The hand must not be empty.
    fn play_card_randomly(player: &mut Player, choices: &mut Choices) -> Card {
        Self::give_up(player, choices.chance(player.hand.len()))
    }

    /// Empties the first `count` slots into the pile.
    fn move_to_pile(player: &mut Player, slots: &mut [Option<Card>], count: usize) {
        player.pile.extend(slots.iter_mut().take(count).filter_map(Option::take));
    }

    fn deck() -> Vec<Card> {
        Card::all().collect()
    }

    fn draw(deck: &mut Vec<Card>, choices: &mut Choices) -> Card {
        deck.swap_remove(choices.chance(deck.len()))
    }

    fn seats() -> [Player; SEATS] {
        let computers = &mut 0;
        std::array::from_fn(|seat| Self::new_player((seat == HUMAN).then_some("Kevin"), computers))
    }

    /// Deals ten cards to each seat, and one to start each stack.
    fn deal(choices: &mut Choices) -> Table {
        let (mut deck, mut seats) = (Self::deck(), Self::seats());
        for player in &mut seats {
            for _ in 0..ROUNDS {
                Self::deal_card(player, Self::draw(&mut deck, choices));
            }
        }
        Table { stacks: std::array::from_fn(|_| vec![Self::draw(&mut deck, choices)]), seats }
    }

    /// The stack whose top card is the highest one below this card, even if it is full.
    fn find_stack_to_add(stacks: &Stacks, card: Card) -> Option<usize> {
        let top = |at: &usize| stacks[*at].last().copied();
        (0..STACKS).filter(|at| top(at) < Some(card)).max_by_key(top)
    }

    fn is_full(stack: &[Card]) -> bool {
        stack.len() >= FULL_STACK
    }

    /// What a computer minds about taking a stack: its bull heads, not its length.
    fn cost(stack: &[Card]) -> u32 {
        Self::heads_in(stack)
    }

    /// The stack that costs least, or any of them on a tie.
    fn cheapest_stack(stacks: &Stacks, choices: &mut Choices) -> usize {
        let cost = |at: &usize| Self::cost(&stacks[*at]);
        let least = (0..STACKS).map(|at| cost(&at)).min();
        let tied: Vec<usize> = (0..STACKS).filter(|at| Some(cost(at)) == least).collect();
        tied[choices.free(tied.len())]
    }

    /// The stack that a seat takes for a card that is too low.
    fn stack_to_take(stacks: &Stacks, seat: usize, input: &mut Input<'_>) -> Playable<usize> {
        match seat {
            HUMAN => Self::ask(input, "a stack to take", STACKS),
            _ => Ok(Self::cheapest_stack(stacks, input.choices)),
        }
    }

    /// The whole stack goes to the seat's pile, and the played card starts it again.
    fn take_stack(table: &mut Table, seat: usize, stack: usize, card: Card) {
        let taken = std::mem::replace(&mut table.stacks[stack], vec![card]);
        let mut slots: Vec<Option<Card>> = taken.iter().copied().map(Some).collect();
        Self::move_to_pile(&mut table.seats[seat], &mut slots, taken.len());
    }

    fn place_sixth_card(table: &mut Table, seat: usize, stack: usize, card: Card) {
        Self::take_stack(table, seat, stack, card);
    }

    fn place_low_card(table: &mut Table, seat: usize, stack: usize, card: Card) {
        Self::take_stack(table, seat, stack, card);
    }

    fn place(table: &mut Table, seat: usize, card: Card, input: &mut Input<'_>) -> Playable {
        match Self::find_stack_to_add(&table.stacks, card) {
            Some(stack) if Self::is_full(&table.stacks[stack]) => {
                Self::place_sixth_card(table, seat, stack, card);
            }
            Some(stack) => table.stacks[stack].push(card),
            None => {
                let stack = Self::stack_to_take(&table.stacks, seat, input)?;
                Self::place_low_card(table, seat, stack, card);
            }
        }
        Ok(())
    }

    /// Each card with its seat, lowest card first.
    fn placing_order(plays: Plays) -> Vec<(usize, Card)> {
        let mut order: Vec<(usize, Card)> = plays.into_iter().enumerate().collect();
        order.sort_by_key(|(_, card)| *card);
        order
    }

    /// Places the cards of a round. Each meets the stacks as the one before it left them.
    fn place_all(table: &mut Table, plays: Plays, input: &mut Input<'_>) -> Playable {
        for (seat, card) in Self::placing_order(plays) {
            Self::place(table, seat, card, input)?;
        }
        Ok(())
    }

    /// The human chooses a card, and the computers play at random. No hand may be empty.
    fn collect_plays(table: &mut Table, input: &mut Input<'_>) -> Playable<Plays> {
        let chosen = Self::play_card(&mut table.seats[HUMAN], input)?;
        Ok(std::array::from_fn(|seat| match seat {
            HUMAN => chosen,
            _ => Self::play_card_randomly(&mut table.seats[seat], input.choices),
        }))
    }

    fn report(table: &Table) -> Vec<String> {
        let line =
            |player: &Player| format!("{} has a score of {}", player.name, Self::score(player));
        table.seats.iter().map(line).collect()
    }
}
