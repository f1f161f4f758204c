//! What real solutions get wrong.

use super::game::Nimmt;
use super::pieces::{
    Card, FULL_STACK, HIGHEST_CARD, HUMAN, Input, Player, Plays, ROUNDS, SEATS, STACKS, Stacks,
    Table,
};
use super::rules::{RuleBook, Rules};
use crate::games::misplay::mistakes;
use crate::games::translate::{Arguments, DONE, Playable};
use crate::games::{Answer, Choices, Game, Unplayable};
use crate::model::Call;

/// Plays by the rule book with these of its functions replaced. A program crashes where a wrong
/// rule leads nowhere, as on reading an answer that was not typed.
macro_rules! rules {
    ($($rules:tt)*) => {{
        #[derive(Clone, Default)]
        struct Wrong;
        impl Rules for Wrong { $($rules)* }
        |game: &mut Nimmt<Wrong>, call: &Call, choices: &mut Choices| {
            Some(game.play(call, choices).unwrap_or(Answer::Crashes))
        }
    }};
}

/// Plays with wrong heads, given the number and the right heads. They show only when a card itself
/// is asked, since the cards handed to a submission's players and table are always sound.
macro_rules! heads {
    ($heads:expr) => {
        rules! {
            fn bull_heads(card: Card) -> u32 {
                let heads: fn(u8, u32) -> u32 = $heads;
                heads(card.number(), RuleBook::bull_heads(card))
            }
            fn heads_in(cards: &[Card]) -> u32 {
                RuleBook::heads_in(cards)
            }
        }
    };
}

/// The player whom a call names first.
fn player<'a>(game: &'a Nimmt, call: &Call) -> Option<&'a Player> {
    game.0.as_ref()?.player(Arguments(call).text(0).ok()?).ok()
}

/// Reads an index, which must be right at the first try.
fn ask_once(input: &mut Input<'_>, options: usize) -> Playable<usize> {
    let index = usize::try_from(input.number("an index")?).ok().filter(|index| *index < options);
    index.ok_or_else(|| Unplayable("the index is out of range".into()))
}

mistakes! {
    "heads-off-by-one", "gives each card the bull heads of its neighbour":
    "The seven bull heads are on card 56: test the card's own number for 55, not a counter from 0."
    => heads!(|number, right| match number {
        55 => 1,
        56 => 7,
        _ => right,
    }),

    "fifty-five-tested-late", "gives card 55 too few bull heads":
    "55 is also a multiple of 11, so test for it first."
    => heads!(|number, right| if number == 55 { 5 } else { right }),

    "tens-tested-late", "gives the multiples of 10 too few bull heads":
    "A multiple of 10 is also a multiple of 5, so test for 10 first."
    => heads!(|_, right| if right == 3 { 2 } else { right }),

    "fifty-and-hundred-missed", "gives cards 50 and 100 the wrong bull heads":
    "50 and 100 are multiples of 10 too, and have three bull heads."
    => heads!(|number, right| if matches!(number, 50 | 100) { 1 } else { right }),

    "table-cannot-deal", "throws while the table is dealt":
    "The Table constructor throws: check that it makes every array, card and player before it uses them."
    => |_: &mut Nimmt, call, _| {
        matches!(&*call.op, "new_table" | "survey_deals").then_some(Answer::Crashes)
    },

    "card-dealt-twice", "deals a card twice":
    "Take each card out of the deck once it is dealt."
    => rules!(fn draw(deck: &mut Vec<Card>, choices: &mut Choices) -> Card {
        deck[choices.chance(deck.len())]
    }),

    "last-card-never-dealt", "never deals card 104":
    "The deck runs from 1 to 104, both included."
    => rules!(fn deck() -> Vec<Card> {
        Card::all().filter(|card| card.number() < HIGHEST_CARD).collect()
    }),

    "hand-not-sorted", "leaves the hand out of order":
    "Keep the hand in ascending order as each card is dealt."
    => rules!(fn deal_card(player: &mut Player, card: Card) {
        player.hand.push(card);
    }),

    "played-card-kept", "keeps a played card in the hand":
    "A card that is played must leave the hand."
    => rules!(fn give_up(player: &mut Player, index: usize) -> Card {
        player.hand[index]
    }),

    "hand-count-never-drops", "does not count a played card off the hand":
    "Lower handCount by one whenever a card is played."
    => |game: &mut Nimmt, call, _| {
        let (held, played) = (player(game, call)?.hand.len(), game.0.as_ref()?.played.len());
        let index = usize::try_from(Arguments(call).int(1).ok()?).ok()?;
        let crashes = call.op == "get_hand_card" && (held..held + played).contains(&index);
        crashes.then_some(Answer::Crashes)
    },

    "random-play-from-empty-slot", "plays from an empty slot of the hand":
    "Choose among the first handCount cards, however long the array is."
    => |game: &mut Nimmt, call, choices| match &*call.op {
        "survey_random_play" => {
            let mut hand = Arguments(call).cards(0).ok().filter(|hand| hand.len() < ROUNDS)?;
            hand.sort();
            let played = hand.into_iter().map(|card| Some(card.number())).chain([None]);
            Some(Answer::Returns(played.collect()))
        }
        "play_card_randomly" => {
            let (held, played) = (player(game, call)?.hand.len(), game.0.as_ref()?.played.len());
            (choices.chance(ROUNDS.saturating_sub(played)) >= held).then_some(DONE)
        }
        _ => None,
    },

    "last-card-never-played", "never plays the last card of the hand":
    "The upper bound of nextInt is left out already, so pass handCount itself."
    => rules!(fn play_card_randomly(player: &mut Player, choices: &mut Choices) -> Card {
        Self::give_up(player, choices.chance(player.hand.len() - 1))
    }),

    "bad-index-not-asked-again", "does not ask again after a bad index":
    "Ask again until the answer is an index of the hand."
    => rules!(fn play_card(player: &mut Player, input: &mut Input<'_>) -> Playable<Card> {
        let index = ask_once(input, player.hand.len())?;
        Ok(Self::give_up(player, index))
    }),

    "negative-index-accepted", "accepts a negative index":
    "Ask again for an index below 0 as well as for one past the hand."
    => rules!(fn play_card(player: &mut Player, input: &mut Input<'_>) -> Playable<Card> {
        loop {
            let index = usize::try_from(input.number("an index")?).unwrap_or(0);
            if index < player.hand.len() {
                return Ok(Self::give_up(player, index));
            }
        }
    }),

    "empty-pile-crashes", "throws on an empty pile":
    "Start each pile as an array of no cards, not as null."
    => |game: &mut Nimmt, call, choices| match &*call.op {
        "print_pile" => player(game, call)?.pile.is_empty().then_some(Answer::Crashes),
        "play_game" | "run_app" => {
            let answer = game.play(call, choices).ok()?;
            let crashes = game.0.as_ref()?.players().iter().any(|player| player.pile.is_empty());
            Some(if crashes { Answer::Crashes } else { answer })
        }
        _ => None,
    },

    "array-not-emptied", "leaves the moved cards in the caller's array":
    "moveToPile must set the caller's slots to null once it has the cards."
    => rules!(fn move_to_pile(player: &mut Player, slots: &mut [Option<Card>], count: usize) {
        RuleBook::move_to_pile(player, &mut slots.to_owned(), count);
    }),

    "pile-overwritten", "loses the cards that were in the pile":
    "Copy the old pile into the longer array before you add the new cards."
    => rules!(fn move_to_pile(player: &mut Player, slots: &mut [Option<Card>], count: usize) {
        player.pile.clear();
        RuleBook::move_to_pile(player, slots, count);
    }),

    "score-counts-cards", "counts cards in place of bull heads":
    "A score is the bull heads in the pile, not the number of cards."
    => rules!(fn score(player: &Player) -> u32 {
        player.pile.len() as u32
    }),

    "humans-counted", "counts a named player as a computer":
    "Only the constructor with no name raises count."
    => rules! {
        fn new_player(name: Option<&str>, computers: &mut usize) -> Player {
            *computers += usize::from(name.is_some());
            RuleBook::new_player(name, computers)
        }
        // Scripted seats answer with the right names whatever the counter says.
        fn seats() -> [Player; SEATS] {
            RuleBook::seats()
        }
    },

    "first-lower-stack", "chooses the first stack that fits, and not the closest":
    "Compare all four tops, and choose the highest one below the card."
    => rules!(fn find_stack_to_add(stacks: &Stacks, card: Card) -> Option<usize> {
        stacks.iter().position(|stack| stack.last() < Some(&card))
    }),

    "full-stack-passed-over", "passes over a full stack":
    "A stack of five cards is still the target if its top is the closest below the card."
    => rules!(fn find_stack_to_add(stacks: &Stacks, card: Card) -> Option<usize> {
        let open = (0..STACKS).filter(|at| !Self::is_full(&stacks[*at]));
        open.filter(|at| stacks[*at].last() < Some(&card)).max_by_key(|at| stacks[*at].last())
    }),

    "placed-in-seat-order", "places the cards in seat order":
    "Place the four cards from lowest to highest, not seat by seat."
    => rules!(fn placing_order(plays: Plays) -> Vec<(usize, Card)> {
        plays.into_iter().enumerate().collect()
    }),

    "taken-by-wrong-seat", "gives a stack to the wrong player":
    "When you sort the played cards, keep track of who played each, and give the stack to that player."
    => rules!(fn place_all(table: &mut Table, plays: Plays, input: &mut Input<'_>) -> Playable {
        for (turn, (seat, card)) in Self::placing_order(plays).into_iter().enumerate() {
            let had = table.seats[seat].pile.len();
            Self::place(table, seat, card, input)?;
            let taken = table.seats[seat].pile.split_off(had);
            table.seats[turn].pile.extend(taken);
        }
        Ok(())
    }),

    "all-six-cards-taken", "moves the sixth card to the pile too":
    "Only the five cards go to the pile, and the sixth starts the stack again."
    => rules!(fn place_sixth_card(table: &mut Table, seat: usize, stack: usize, card: Card) {
        table.stacks[stack].push(card);
        table.seats[seat].pile.append(&mut table.stacks[stack]);
    }),

    "sixth-card-in-pile-and-stack", "leaves the sixth card in both the pile and the stack":
    "The sixth card starts the stack again, so move only the five below it to the pile."
    => rules!(fn place_sixth_card(table: &mut Table, seat: usize, stack: usize, card: Card) {
        table.stacks[stack].push(card);
        Self::take_stack(table, seat, stack, card);
    }),

    "sixth-card-copied-five-times", "puts one card into the pile five times":
    "Copy each of the five cards from its own slot, with one loop and one index."
    => rules!(fn place_sixth_card(table: &mut Table, seat: usize, stack: usize, card: Card) {
        table.stacks[stack].fill(card);
        Self::take_stack(table, seat, stack, card);
    }),

    "fifth-card-takes", "lets a fifth card take its stack":
    "A stack holds five cards, and only a sixth takes it."
    => rules!(fn is_full(stack: &[Card]) -> bool {
        stack.len() >= FULL_STACK - 1
    }),

    "low-card-takes-one-card", "takes only one card of a stack for a low card":
    "Move the whole stack to the pile before you set its count to 1."
    => rules!(fn place_low_card(table: &mut Table, seat: usize, stack: usize, card: Card) {
        table.stacks[stack].truncate(1);
        Self::take_stack(table, seat, stack, card);
    }),

    "fewest-cards-taken", "takes the shortest stack, and not the cheapest":
    "A computer takes the stack with the fewest bull heads, not the fewest cards."
    => rules!(fn cost(stack: &[Card]) -> u32 {
        stack.len() as u32
    }),

    "last-two-stacks-confused", "does not take the cheapest stack":
    "The comparison of stacks 2 and 3 is the wrong way round: find the cheapest stack with one loop."
    => rules!(fn cheapest_stack(stacks: &Stacks, _: &mut Choices) -> usize {
        let costs = stacks.each_ref().map(|stack| Self::cost(stack));
        let beats = |at: usize, others: &[u32]| others.iter().all(|other| costs[at] <= *other);
        let third = if beats(2, &costs[..2]) && costs[3] <= costs[2] { 2 } else { 3 };
        (0..2).find(|at| beats(*at, &costs)).unwrap_or(third)
    }),

    "human-not-asked", "does not ask the human which stack to take":
    "The human chooses which stack to take for a card that is too low."
    => rules! {
        fn stack_to_take(stacks: &Stacks, _: usize, input: &mut Input<'_>) -> Playable<usize> {
            Ok(Self::cheapest_stack(stacks, input.choices))
        }
    },

    "bad-stack-not-asked-again", "does not ask again after a bad stack":
    "Ask again until the answer is a stack from 0 to 3."
    => rules! {
        fn stack_to_take(stacks: &Stacks, seat: usize, input: &mut Input<'_>) -> Playable<usize> {
            match seat {
                HUMAN => ask_once(input, STACKS),
                _ => Ok(Self::cheapest_stack(stacks, input.choices)),
            }
        }
    },

    "second-low-card-vanishes", "loses a second low card":
    "A computer's low card takes a stack even when the human's card is low too."
    => rules!(fn place_all(table: &mut Table, plays: Plays, input: &mut Input<'_>) -> Playable {
        let human_is_low = Self::find_stack_to_add(&table.stacks, plays[HUMAN]).is_none();
        for (seat, card) in Self::placing_order(plays) {
            if !human_is_low || card >= plays[HUMAN] {
                Self::place(table, seat, card, input)?;
            }
        }
        Ok(())
    }),
}
