//! What real solutions get wrong.

use serde_json::Value;

use super::game::Nimmt;
use super::pieces::{
    Card, FULL_STACK, HIGHEST_CARD, HUMAN, Keyboard, Player, Plays, ROUNDS, SEATS, STACKS, Stacks,
    Table,
};
use super::rules::{RuleBook, Rules};
use super::wire::Arguments;
use crate::games::{Answer, Choices, Game, Mistake, Unplayable};
use crate::model::Call;

type Played<T> = Result<T, Unplayable>;

/// A program crashes where a wrong rule leads nowhere, as on reading an answer that was not typed.
fn play_or_crash<G: Game>(game: &mut G, call: &Call, choices: &mut Choices) -> Option<Answer> {
    Some(game.play(call, choices).unwrap_or(Answer::Crashes))
}

/// The rule book with these of its functions replaced.
macro_rules! wrong {
    ($name:literal, $advice:literal, { $($rules:tt)* } $(,)?) => {{
        #[derive(Clone, Default)]
        struct Wrong;
        impl Rules for Wrong { $($rules)* }
        Mistake::of::<Nimmt<Wrong>>($name, $advice, play_or_crash)
    }};
}

/// Wrong heads, given the number and the right heads. They show only when a card itself is asked,
/// since the cards handed to a submission's players and table are always sound.
macro_rules! wrong_heads {
    ($name:literal, $advice:literal, $heads:expr $(,)?) => {
        wrong!($name, $advice, {
            fn bull_heads(card: Card) -> u32 {
                let heads: fn(u8, u32) -> u32 = $heads;
                heads(card.number(), RuleBook::bull_heads(card))
            }
            fn heads_in(cards: &[Card]) -> u32 {
                RuleBook::heads_in(cards)
            }
        })
    };
}

pub(super) fn all() -> Vec<Mistake> {
    [cards_and_deals(), hands(), piles_and_names(), searches(), sixth_cards(), low_cards()]
        .into_iter()
        .flatten()
        .collect()
}

fn cards_and_deals() -> Vec<Mistake> {
    vec![
        wrong_heads!(
            "heads-off-by-one",
            "The seven bull heads are on card 56: test the card's own number for 55, not a counter from 0.",
            |number, right| match number {
                55 => 1,
                56 => 7,
                _ => right,
            }
        ),
        wrong_heads!(
            "fifty-five-tested-late",
            "55 is also a multiple of 11, so test for it first.",
            |number, right| if number == 55 { 5 } else { right }
        ),
        wrong_heads!(
            "tens-tested-late",
            "A multiple of 10 is also a multiple of 5, so test for 10 first.",
            |_, right| if right == 3 { 2 } else { right }
        ),
        wrong_heads!(
            "fifty-and-hundred-missed",
            "50 and 100 are multiples of 10 too, and have three bull heads.",
            |number, right| if matches!(number, 50 | 100) { 1 } else { right }
        ),
        Mistake::of::<Nimmt>(
            "table-cannot-deal",
            "The Table constructor throws: check that it makes every array, card and player before it uses them.",
            |_, call, _| {
                matches!(&*call.op, "new_table" | "survey_deals").then_some(Answer::Crashes)
            },
        ),
        wrong!("card-dealt-twice", "Take each card out of the deck once it is dealt.", {
            fn draw(deck: &mut Vec<Card>, choices: &mut Choices) -> Card {
                deck[choices.chance(deck.len())]
            }
        }),
        wrong!("last-card-never-dealt", "The deck runs from 1 to 104, both included.", {
            fn deck() -> Vec<Card> {
                Card::all().filter(|card| card.number() < HIGHEST_CARD).collect()
            }
        }),
    ]
}

/// The answer must be an index at the first try.
fn ask_once(keys: &mut Keyboard<'_>, options: usize) -> Played<usize> {
    let index = usize::try_from(keys.number("an index")?).ok().filter(|index| *index < options);
    index.ok_or_else(|| Unplayable("the index is out of range".into()))
}

fn hands() -> Vec<Mistake> {
    vec![
        wrong!("hand-not-sorted", "Keep the hand in ascending order as each card is dealt.", {
            fn deal_card(player: &mut Player, card: Card) {
                player.hand.push(card);
            }
        }),
        wrong!("played-card-kept", "A card that is played must leave the hand.", {
            fn give_up(player: &mut Player, index: usize) -> Card {
                player.hand[index]
            }
        }),
        Mistake::of::<Nimmt>(
            "hand-count-never-drops",
            "Lower handCount by one whenever a card is played.",
            |game, call, _| {
                let (scene, args) =
                    (game.0.as_ref().filter(|_| call.op == "get_hand_card")?, Arguments(call));
                let held = scene.player(args.text(0).ok()?).ok()?.hand.len();
                let index = usize::try_from(args.int(1).ok()?).ok()?;
                (held..held + scene.played.len()).contains(&index).then_some(Answer::Crashes)
            },
        ),
        Mistake::of::<Nimmt>(
            "random-play-from-empty-slot",
            "Choose among the first handCount cards, however long the array is.",
            |game, call, choices| {
                let args = Arguments(call);
                match &*call.op {
                    "survey_random_play" => {
                        let mut hand = args.cards(0).ok().filter(|hand| hand.len() < ROUNDS)?;
                        hand.sort();
                        let played = hand.into_iter().map(|card| Some(card.number())).chain([None]);
                        Some(Answer::Returns(played.collect()))
                    }
                    "play_card_randomly" => {
                        let scene = game.0.as_ref()?;
                        let held = scene.player(args.text(0).ok()?).ok()?.hand.len();
                        let slot = choices.chance(ROUNDS.saturating_sub(scene.played.len()));
                        (slot >= held).then_some(Answer::Returns(Value::Null))
                    }
                    _ => None,
                }
            },
        ),
        wrong!(
            "last-card-never-played",
            "The upper bound of nextInt is left out already, so pass handCount itself.",
            {
                fn play_card_randomly(player: &mut Player, choices: &mut Choices) -> Card {
                    Self::give_up(player, choices.chance(player.hand.len() - 1))
                }
            }
        ),
        wrong!(
            "bad-index-not-asked-again",
            "Ask again until the answer is an index of the hand.",
            {
                fn play_card(player: &mut Player, keys: &mut Keyboard<'_>) -> Played<Card> {
                    ask_once(keys, player.hand.len()).map(|index| Self::give_up(player, index))
                }
            }
        ),
        wrong!(
            "negative-index-accepted",
            "Ask again for an index below 0 as well as for one past the hand.",
            {
                fn play_card(player: &mut Player, keys: &mut Keyboard<'_>) -> Played<Card> {
                    loop {
                        let index = usize::try_from(keys.number("an index")?).unwrap_or(0);
                        if index < player.hand.len() {
                            return Ok(Self::give_up(player, index));
                        }
                    }
                }
            }
        ),
    ]
}

fn piles_and_names() -> Vec<Mistake> {
    vec![
        Mistake::of::<Nimmt>(
            "empty-pile-crashes",
            "Start each pile as an array of no cards, not as null.",
            |game, call, choices| {
                let is_empty = |player: &Player| player.pile.is_empty();
                let crashes = match &*call.op {
                    "print_pile" => {
                        is_empty(game.0.as_ref()?.player(Arguments(call).text(0).ok()?).ok()?)
                    }
                    "play_game" | "run_app" => {
                        let answer = game.play(call, choices).ok()?;
                        let crashes = game.0.as_ref()?.players().into_iter().any(is_empty);
                        return Some(if crashes { Answer::Crashes } else { answer });
                    }
                    _ => false,
                };
                crashes.then_some(Answer::Crashes)
            },
        ),
        wrong!(
            "array-not-emptied",
            "moveToPile must set the caller's slots to null once it has the cards.",
            {
                fn move_to_pile(player: &mut Player, slots: &mut [Option<Card>], count: usize) {
                    RuleBook::move_to_pile(player, &mut slots.to_owned(), count);
                }
            }
        ),
        wrong!(
            "pile-overwritten",
            "Copy the old pile into the longer array before you add the new cards.",
            {
                fn move_to_pile(player: &mut Player, slots: &mut [Option<Card>], count: usize) {
                    player.pile.clear();
                    RuleBook::move_to_pile(player, slots, count);
                }
            }
        ),
        wrong!(
            "score-counts-cards",
            "A score is the bull heads in the pile, not the number of cards.",
            {
                fn score(player: &Player) -> u32 {
                    player.pile.len() as u32
                }
            }
        ),
        wrong!("humans-counted", "Only the constructor with no name raises count.", {
            fn new_player(name: Option<&str>, computers: &mut usize) -> Player {
                *computers += usize::from(name.is_some());
                RuleBook::new_player(name, computers)
            }
            // Scripted seats answer with the right names whatever the counter says.
            fn seats() -> [Player; SEATS] {
                RuleBook::seats()
            }
        }),
    ]
}

fn searches() -> Vec<Mistake> {
    vec![
        wrong!(
            "first-lower-stack",
            "Compare all four tops, and choose the highest one below the card.",
            {
                fn find_stack_to_add(stacks: &Stacks, card: Card) -> Option<usize> {
                    stacks.iter().position(|stack| stack.last() < Some(&card))
                }
            }
        ),
        wrong!(
            "full-stack-passed-over",
            "A stack of five cards is still the target if its top is the closest below the card.",
            {
                fn find_stack_to_add(stacks: &Stacks, card: Card) -> Option<usize> {
                    let open = (0..STACKS).filter(|at| !Self::is_full(&stacks[*at]));
                    open.filter(|at| stacks[*at].last() < Some(&card))
                        .max_by_key(|at| stacks[*at].last())
                }
            }
        ),
        wrong!(
            "placed-in-seat-order",
            "Place the four cards from lowest to highest, not seat by seat.",
            {
                fn placing_order(plays: Plays) -> Vec<(usize, Card)> {
                    plays.into_iter().enumerate().collect()
                }
            }
        ),
        wrong!(
            "taken-by-wrong-seat",
            "When you sort the played cards, keep track of who played each, and give the stack to that player.",
            {
                fn place_all(
                    table: &mut Table,
                    plays: Plays,
                    keys: &mut Keyboard<'_>,
                    choices: &mut Choices,
                ) -> Played<()> {
                    for (turn, (seat, card)) in Self::placing_order(plays).into_iter().enumerate() {
                        let had = table.seats[seat].pile.len();
                        Self::place(table, (seat, card), keys, choices)?;
                        let taken = table.seats[seat].pile.split_off(had);
                        table.seats[turn].pile.extend(taken);
                    }
                    Ok(())
                }
            }
        ),
    ]
}

fn sixth_cards() -> Vec<Mistake> {
    vec![
        wrong!(
            "all-six-cards-taken",
            "Only the five cards go to the pile, and the sixth starts the stack again.",
            {
                fn place_sixth_card(table: &mut Table, seat: usize, stack: usize, card: Card) {
                    table.stacks[stack].push(card);
                    table.seats[seat].pile.append(&mut table.stacks[stack]);
                }
            }
        ),
        wrong!(
            "sixth-card-in-pile-and-stack",
            "The sixth card starts the stack again, so move only the five below it to the pile.",
            {
                fn place_sixth_card(table: &mut Table, seat: usize, stack: usize, card: Card) {
                    table.stacks[stack].push(card);
                    Self::take_stack(table, seat, stack, card);
                }
            }
        ),
        wrong!(
            "sixth-card-copied-five-times",
            "Copy each of the five cards from its own slot, with one loop and one index.",
            {
                fn place_sixth_card(table: &mut Table, seat: usize, stack: usize, card: Card) {
                    table.stacks[stack].fill(card);
                    Self::take_stack(table, seat, stack, card);
                }
            }
        ),
        wrong!("fifth-card-takes", "A stack holds five cards, and only a sixth takes it.", {
            fn is_full(stack: &[Card]) -> bool {
                stack.len() >= FULL_STACK - 1
            }
        }),
    ]
}

fn low_cards() -> Vec<Mistake> {
    vec![
        wrong!(
            "low-card-takes-one-card",
            "Move the whole stack to the pile before you set its count to 1.",
            {
                fn place_low_card(table: &mut Table, seat: usize, stack: usize, card: Card) {
                    table.stacks[stack].truncate(1);
                    Self::take_stack(table, seat, stack, card);
                }
            }
        ),
        wrong!(
            "fewest-cards-taken",
            "A computer takes the stack with the fewest bull heads, not the fewest cards.",
            {
                fn cost(stack: &[Card]) -> u32 {
                    stack.len() as u32
                }
            }
        ),
        wrong!(
            "last-two-stacks-confused",
            "The comparison of stacks 2 and 3 is the wrong way round: find the cheapest stack with one loop.",
            {
                fn cheapest_stack(stacks: &Stacks, _: &mut Choices) -> usize {
                    let costs = stacks.each_ref().map(|stack| Self::cost(stack));
                    let beats =
                        |at: usize, others: &[u32]| others.iter().all(|other| costs[at] <= *other);
                    let third = if beats(2, &costs[..2]) && costs[3] <= costs[2] { 2 } else { 3 };
                    (0..2).find(|at| beats(*at, &costs)).unwrap_or(third)
                }
            }
        ),
        wrong!(
            "human-not-asked",
            "The human chooses which stack to take for a card that is too low.",
            {
                fn stack_for_low_card(
                    stacks: &Stacks,
                    _: usize,
                    _: &mut Keyboard<'_>,
                    choices: &mut Choices,
                ) -> Played<usize> {
                    Ok(Self::cheapest_stack(stacks, choices))
                }
            }
        ),
        wrong!(
            "bad-stack-not-asked-again",
            "Ask again until the answer is a stack from 0 to 3.",
            {
                fn stack_for_low_card(
                    stacks: &Stacks,
                    seat: usize,
                    keys: &mut Keyboard<'_>,
                    choices: &mut Choices,
                ) -> Played<usize> {
                    match seat {
                        HUMAN => ask_once(keys, STACKS),
                        _ => Ok(Self::cheapest_stack(stacks, choices)),
                    }
                }
            }
        ),
        wrong!(
            "second-low-card-vanishes",
            "A computer's low card takes a stack even when the human's card is low too.",
            {
                fn place_all(
                    table: &mut Table,
                    plays: Plays,
                    keys: &mut Keyboard<'_>,
                    choices: &mut Choices,
                ) -> Played<()> {
                    let human_is_low =
                        Self::find_stack_to_add(&table.stacks, plays[HUMAN]).is_none();
                    let order = Self::placing_order(plays).into_iter();
                    let mut placed =
                        order.filter(|(_, card)| !human_is_low || *card >= plays[HUMAN]);
                    placed.try_for_each(|play| Self::place(table, play, keys, choices))
                }
            }
        ),
    ]
}
