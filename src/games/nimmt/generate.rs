//! Generated games. Each is short and has one theme, so that one fault does not hide the others.

use std::ops::RangeInclusive;
use std::sync::Arc;

use serde_json::{Value, json};

use super::game::Nimmt;
use super::pieces::{
    Card, FULL_STACK, HIGHEST_CARD, HUMAN, Input, Plays, ROUNDS, SEATS, STACKS, Stacks, Table,
};
use super::rules::{RuleBook, Rules};
use super::simpler::simpler;
use crate::games::Choices;
use crate::games::generator::{Generator, Script};
use crate::games::translate::Arguments;
use crate::model::Call;

const THEMES: usize = 16;
const DECK: RangeInclusive<u8> = 1..=HIGHEST_CARD;
/// The cards that single rounds keep for being too low, so that `topic` can tell by the call alone.
const LOW: RangeInclusive<u8> = 1..=9;
const NOT_LOW: RangeInclusive<u8> = 10..=HIGHEST_CARD;
/// The highest top of an arranged stack. It leaves cards that can go on any table.
const MAX_TOP: u8 = 95;
/// The length of the array that holds a stack.
const SLOTS: usize = FULL_STACK + 1;
/// How often a round of a whole game is drawn before the game is given up.
const MAX_DRAWS: usize = 50;

pub(super) fn generator() -> Generator {
    Generator { simpler: Arc::new(simpler), topic, ..Generator::scripted(20 * THEMES, write) }
}

fn write(number: usize, script: &mut Script<'_, Nimmt>) {
    let (theme, lap) = (number % THEMES, number / THEMES);
    let mut writer = Writer { script, unused: Card::all().collect() };
    writer.call("new", []);
    // A theme that runs out of cards ends early, and its calls so far are still a game.
    let _ = match theme {
        0 => writer.cards(lap),
        1 => writer.names(),
        2 => writer.piles(),
        3 => writer.dealing(),
        4 => writer.human_plays(lap),
        5 => writer.computer_plays(lap),
        6 => writer.sixth_card(FULL_STACK),
        7 => writer.low_cards(&[HUMAN]),
        8 => writer.low_cards(&[1 + lap % 3]),
        9 => writer.costly_stacks(lap),
        10 => writer.low_cards(&[HUMAN, 1 + lap % 3]),
        11 => writer.sixth_card(2 + lap % 3),
        12 => writer.search(),
        13 => writer.several_rounds(),
        14 => writer.whole_game(lap),
        _ => writer.dealt_table(lap),
    };
}

struct Writer<'a, 'b> {
    script: &'a mut Script<'b, Nimmt>,
    unused: Vec<Card>,
}

impl Writer<'_, '_> {
    fn call(&mut self, op: &'static str, args: impl Into<Vec<Value>>) -> Option<()> {
        self.script.call(Call::new(op, args)).map(drop)
    }

    fn typing(&mut self, call: Call, answers: &[i64]) -> Option<()> {
        self.script.call(Call { input: lines(answers), ..call }).map(drop)
    }

    fn count(&mut self, low: usize, high: usize) -> usize {
        self.script.at_an_edge(low as i64, high as i64) as usize
    }

    fn draw_if(&mut self, fits: impl Fn(Card) -> bool) -> Option<Card> {
        let fitting: Vec<Card> = self.unused.iter().copied().filter(|card| fits(*card)).collect();
        let card = self.script.pick(&fitting)?;
        self.unused.retain(|other| *other != card);
        Some(card)
    }

    fn draw(&mut self, count: usize, among: RangeInclusive<u8>) -> Vec<Card> {
        (0..count).filter_map(|_| self.draw_if(|card| among.contains(&card.number()))).collect()
    }

    /// One of `0..options`, after answers just outside them if the human is to fumble.
    fn answers(&mut self, options: usize, fumbles: bool) -> Vec<i64> {
        let (end, wrong) = (options as i64, if fumbles { self.count(1, 2) } else { 0 });
        let mut answers: Vec<i64> =
            (0..wrong).filter_map(|_| self.script.pick(&[-1, -1, end, end, end + 7])).collect();
        answers.push(self.script.at_an_edge(0, end - 1));
        answers
    }

    /// Asks about single cards, going through the whole deck every eight laps.
    fn cards(&mut self, lap: usize) -> Option<()> {
        for card in Card::all().skip(lap % 8).step_by(8) {
            self.call("get_bull_head", [json!(card)])?;
            if self.script.one_in(4) {
                self.call("get_number", [json!(card)])?;
                self.call("card_to_string", [json!(card)])?;
            }
        }
        Some(())
    }

    fn player(&mut self, id: &str, is_human: bool) -> Option<()> {
        if is_human {
            self.call("new_named_player", [json!(id), json!("Kevin")])
        } else {
            self.call("new_player", [json!(id)])
        }
    }

    fn any_player(&mut self, id: &str) -> Option<()> {
        let is_human = self.script.one_in(2);
        self.player(id, is_human)
    }

    fn names(&mut self) -> Option<()> {
        let ids = ["a", "b", "c", "d"];
        for id in ids {
            self.any_player(id)?;
        }
        let id = self.script.pick(&ids)?;
        self.call("get_name", [json!(id)])?;
        self.call("get_score", [json!(id)])?;
        self.call("print_pile", [json!(id)])
    }

    fn piles(&mut self) -> Option<()> {
        self.any_player("a")?;
        self.any_player("b")?;
        for _ in 0..4 {
            let (id, count) = (self.script.pick(&["a", "a", "b"])?, self.count(1, FULL_STACK));
            // A table may put the sixth card on the stack before it moves the other five.
            let held = count + usize::from(count == FULL_STACK && !self.script.one_in(3));
            let mut cards = self.draw(held, DECK);
            cards.sort();
            let slots = (0..SLOTS).map(|at| json!(cards.get(at))).collect();
            self.call("move_to_pile", [json!(id), slots, json!(count)])?;
            let getter = self.script.pick(&["get_score", "print_pile"])?;
            self.call(getter, [json!(id)])?;
        }
        Some(())
    }

    fn deal(&mut self, id: &str, count: usize) -> Option<()> {
        let cards = self.draw(count, DECK);
        self.call("deal_cards", [json!(id), json!(cards)])
    }

    /// Looks at both ends of the hand, or just past them.
    fn look_at_hand(&mut self, id: &str, held: usize) -> Option<()> {
        let end = held as i64;
        let index = self.script.pick(&[-1, 0, end - 1, end, end, end])?;
        self.call("get_hand_card", [json!(id), json!(index)])
    }

    fn dealing(&mut self) -> Option<()> {
        for id in ["a", "b"] {
            self.any_player(id)?;
            let first = self.count(1, ROUNDS - 1);
            let second = self.count(1, ROUNDS - first);
            self.deal(id, first)?;
            self.deal(id, second)?;
            self.look_at_hand(id, first + second)?;
        }
        Some(())
    }

    fn human_plays(&mut self, lap: usize) -> Option<()> {
        let dealt = if lap % 4 == 3 { self.count(1, ROUNDS - 1) } else { ROUNDS };
        self.player("p", true)?;
        self.deal("p", dealt)?;
        for held in (1..=dealt).rev().take(self.count(2, ROUNDS)) {
            let answers = self.answers(held, lap % 2 == 1);
            self.typing(Call::new("play_card", [json!("p")]), &answers)?;
            if lap % 4 == 2 {
                self.look_at_hand("p", held - 1)?;
            }
        }
        Some(())
    }

    /// Plays at random. A partly dealt hand is only surveyed, since one play would fail by chance.
    fn computer_plays(&mut self, lap: usize) -> Option<()> {
        if lap % 5 == 4 {
            let held = if lap % 10 == 4 { ROUNDS } else { self.count(2, 4) };
            let mut cards = self.draw(held, DECK);
            cards.sort();
            return self.call("survey_random_play", [json!(cards)]);
        }
        self.player("c", false)?;
        self.deal("c", ROUNDS)?;
        self.call("play_card_randomly", [json!("c")])?;
        if lap % 2 == 1 {
            self.look_at_hand("c", ROUNDS - 1)?;
        }
        self.call("play_out", [json!("c")])
    }

    fn dealt_table(&mut self, lap: usize) -> Option<()> {
        if lap % 10 == 9 {
            return self.call("survey_deals", []);
        }
        self.call("new_table", [])?;
        match lap % 2 {
            // Only 0 is a fair answer to every question, and a round asks at most two.
            0 => self.typing(Call::new("run_app", []), &[0; 2 * ROUNDS]),
            _ => self.call("print_table", []),
        }
    }

    fn any_sizes(&mut self) -> [usize; STACKS] {
        [(); STACKS].map(|()| self.script.between(1, FULL_STACK as i64) as usize)
    }

    /// Arranges stacks with no low card, whose tops leave room above and below them.
    fn arrange(&mut self, sizes: [usize; STACKS]) -> Option<Stacks> {
        let mut stacks = Stacks::default();
        for (stack, size) in stacks.iter_mut().zip(sizes) {
            let top = self.draw(1, 30..=MAX_TOP).pop()?;
            *stack = self.draw(size - 1, *NOT_LOW.start()..=top.number());
            stack.push(top);
            stack.sort();
        }
        self.call("arrange", [json!(stacks)]).map(|()| stacks)
    }

    fn search(&mut self) -> Option<()> {
        let stacks = if self.script.one_in(4) {
            let mut tops = [self.draw(2, 1..=3), self.draw(2, 102..=HIGHEST_CARD)].concat();
            tops.rotate_left(self.script.choices.chance(STACKS));
            let stacks: Stacks = std::array::from_fn(|at| vec![tops[at]]);
            self.call("arrange", [json!(stacks)]).map(|()| stacks)?
        } else {
            let sizes = self.any_sizes();
            self.arrange(sizes)?
        };
        let tops = stacks.iter().filter_map(|stack| stack.last()).map(|top| top.number());
        for card in tops.flat_map(|top| [top - 1, top + 1]).chain([1, HIGHEST_CARD]) {
            // The rules leave out a card that is on the table or not in the deck.
            self.call("find_stack_to_add", [json!(card)]);
        }
        self.call("print_table", [])
    }

    /// A card that is not too low for these stacks.
    fn placeable(&mut self, stacks: &Stacks) -> Option<Card> {
        self.draw_if(|card| RuleBook::find_stack_to_add(stacks, card).is_some())
    }

    /// Plays a round. Seats with no card given play one that is not too low. A human whose card is
    /// below every top always has an answer ready, even if a lower card spares them the question.
    fn round(&mut self, stacks: &Stacks, given: [Option<Card>; SEATS]) -> Option<()> {
        let plays = given.map(|card| card.or_else(|| self.placeable(stacks)));
        let plays: Vec<Card> = plays.into_iter().collect::<Option<_>>()?;
        let fumbles = given.iter().flatten().count() == 1 && self.script.one_in(2);
        let answers = match RuleBook::find_stack_to_add(stacks, plays[HUMAN]) {
            Some(_) => Vec::new(),
            None => self.answers(STACKS, fumbles),
        };
        self.typing(Call::new("round", [json!(plays)]), &answers)
    }

    /// Plays a round in which enough seats aim at a stack of `size` cards to overfill it.
    fn sixth_card(&mut self, size: usize) -> Option<()> {
        let (mut sizes, target) = (self.any_sizes(), self.script.choices.chance(STACKS));
        sizes[target] = size;
        let stacks = self.arrange(sizes)?;
        let mut given = [None; SEATS];
        for card in given.iter_mut().take(SLOTS - size) {
            *card = self.draw_if(|card| RuleBook::find_stack_to_add(&stacks, card) == Some(target));
        }
        given.rotate_right(self.script.choices.chance(SEATS));
        self.round(&stacks, given)?;
        self.call("print_table", [])
    }

    fn low_cards(&mut self, seats: &[usize]) -> Option<()> {
        // With no stack near full, only the low card takes anything.
        let sizes = self.any_sizes().map(|size| 1 + size / 2);
        let sizes = if self.script.one_in(4) { self.any_sizes() } else { sizes };
        self.low_round(sizes, seats)
    }

    /// A computer chooses among stacks of one size, in which every card has several bull heads.
    fn costly_stacks(&mut self, lap: usize) -> Option<()> {
        let is_for_playing = |card: Card| !(*NOT_LOW.start()..=MAX_TOP).contains(&card.number());
        self.unused.retain(|card| is_costly(*card) || is_for_playing(*card));
        self.low_round([1 + lap % 4; STACKS], &[1 + lap % 3])
    }

    fn low_round(&mut self, sizes: [usize; STACKS], seats: &[usize]) -> Option<()> {
        let stacks = self.arrange(sizes)?;
        let mut given = [None; SEATS];
        for &seat in seats {
            given[seat] = self.draw(1, LOW).pop();
        }
        self.round(&stacks, given)?;
        self.call("print_table", [])
    }

    fn table(&self) -> Option<Table> {
        self.script.game.0.as_ref()?.table.clone()
    }

    fn several_rounds(&mut self) -> Option<()> {
        let sizes = self.any_sizes();
        self.arrange(sizes)?;
        for _ in 0..self.count(2, 4) {
            let stacks = self.table()?.stacks;
            self.round(&stacks, [None; SEATS])?;
        }
        let seat = self.script.choices.chance(SEATS).to_string();
        self.call("get_score", [json!(seat)])
    }

    /// Plays ten rounds. No computer meets a tie, since its choice would change what the human is
    /// asked later. In every other game one seat takes nothing. In one of four, a single seat takes
    /// everything from a costly deck, and so reaches the 66 at which the published game ends.
    fn whole_game(&mut self, lap: usize) -> Option<()> {
        let spared: Vec<usize> = match lap % 4 {
            0 => Vec::new(),
            2 => {
                self.unused.retain(|card| is_costly(*card) || card.number() % 4 == 0);
                (0..SEATS).filter(|seat| *seat != lap / 4 % SEATS).collect()
            }
            _ => vec![lap / 2 % SEATS],
        };
        self.arrange([1; STACKS])?;
        let mut table = self.table()?;
        let (mut rounds, mut answers) = (Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            let (plays, answer, next) =
                (0..MAX_DRAWS).find_map(|_| self.try_round(&table, &spared))?;
            rounds.push(plays);
            answers.extend(answer);
            table = next;
        }
        self.typing(Call::new("play_game", [json!(rounds)]), &answers)
    }

    /// The plays, the human's answer if they are asked, and the table afterwards.
    fn try_round(
        &mut self,
        table: &Table,
        spared: &[usize],
    ) -> Option<(Plays, Option<i64>, Table)> {
        let plays = Plays::try_from(self.draw(SEATS, DECK)).ok()?;
        let (seat, lowest) = RuleBook::placing_order(plays)[0];
        let is_asked =
            seat == HUMAN && RuleBook::find_stack_to_add(&table.stacks, lowest).is_none();
        let answer = is_asked.then(|| self.script.between(0, STACKS as i64 - 1));
        let (mut next, mut choices) = (table.clone(), Choices::listed());
        let typed = lines(answer.as_slice());
        RuleBook::place_all(&mut next, plays, &mut Input::new(&typed, &mut choices)).ok()?;
        if choices.advance() || spared.iter().any(|seat| !next.seats[*seat].pile.is_empty()) {
            self.unused.extend(plays);
            return None;
        }
        Some((plays, answer, next))
    }
}

fn is_costly(card: Card) -> bool {
    RuleBook::bull_heads(card) > 1
}

fn lines(answers: &[i64]) -> Vec<String> {
    answers.iter().map(i64::to_string).collect()
}

fn topic(call: &Call) -> String {
    let is_low = |card: &Card| LOW.contains(&card.number());
    let has_low = || Arguments(call).cards(0).is_ok_and(|cards| cards.iter().any(is_low));
    match &*call.op {
        "round" if !call.input.is_empty() => "round with a low card from the human",
        "round" if has_low() => "round with a low card from a computer",
        op => op,
    }
    .into()
}
