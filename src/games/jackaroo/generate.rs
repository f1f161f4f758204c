//! Generated games. Each keeps to one theme, so that one fault does not hide the others, and goes
//! through several positions, because a new game is slow to build in Java.
//!
//! Every subject gets the same calls but has its own luck. So whatever chance may have touched is
//! arranged afresh before a later call depends on it.

use std::sync::Arc;

use serde_json::{Value, json};
use strum::{VariantArray, VariantNames};

use super::board::{self, SAFE_CELLS, Seat, Spot, TRACK_LENGTH, on_ring};
use super::calls::NO_CELL;
use super::card_file::SUITS;
use super::cards::Card::{self, *};
use super::cards::{self, HAND_SIZE};
use super::game::Jackaroo;
use super::goes::{Book, Goes, shuffle};
use super::notation::{card_names, place_word};
use super::plays::Plays;
use super::scenes::{Layout, Place, Scene, any_seat, between, landmarks, other_than, words};
use super::simpler::{simpler, topic};
use super::table::{Error, TURNS_A_ROUND};
use crate::games::generator::{Generator, Script};
use crate::games::{Basis, Choices};
use crate::model::Call;

const GAMES_A_THEME: usize = 10;
/// The themes of generated games. After these, each card with a rank has a theme of its own.
const THEMES: [fn(&mut Writer<'_, '_>); 17] = [
    |writer| writer.fielding(),
    |writer| writer.splits(),
    |writer| writer.discards(),
    |writer| writer.moves(Five, other_than),
    |writer| writer.swaps(),
    |writer| writer.burns(),
    |writer| writer.saves(),
    |writer| writer.selections(),
    |writer| writer.any_card_on_anything(),
    |writer| writer.round(),
    |writer| writer.refills(),
    |writer| writer.computers(),
    |writer| writer.wins(),
    |writer| writer.set_up(),
    |writer| writer.card_files(),
    |writer| writer.members(),
    |writer| writer.helpers(),
];
const RANKED: &[Card] = Card::ALL.split_at(King as usize).0;
const ALL_THEMES: usize = THEMES.len() + RANKED.len();
/// Operations that an assignment's own copy of the adapter may lack. A game calls them only if the
/// assignment lists them.
const ON_REQUEST: [&str; 4] =
    ["get_base_position", "get_entry_position", "get_safe_zone", "validate_destroy"];

pub(super) fn generator() -> Generator {
    let Generator { games, generate, .. } = Generator::scripted(ALL_THEMES * GAMES_A_THEME, write);
    let generate = move |number, choices: &mut Choices, basis: &Basis| {
        let mut calls = generate(number, choices, basis)?;
        calls
            .retain(|call| !ON_REQUEST.contains(&&*call.op) || basis.operations.contains(&call.op));
        Ok(calls)
    };
    Generator { simpler: Arc::new(simpler), topic, ..Generator::new(games, Arc::new(generate)) }
}

fn write(number: usize, script: &mut Script<'_, Jackaroo>) {
    let (theme, lap) = (number % ALL_THEMES, number / ALL_THEMES);
    let mut writer = Writer { script, seat: Seat::A, lap };
    writer.call("new", [json!("game")]);
    writer.sit(Seat::ALL[(lap + theme) % Seat::ALL.len()]);
    match THEMES.get(theme) {
        Some(write) => write(&mut writer),
        None => writer.moves(RANKED[theme - THEMES.len()], |seat, _| seat),
    }
}

struct Writer<'a, 'b> {
    script: &'a mut Script<'b, Jackaroo>,
    /// The seat that was last made active.
    seat: Seat,
    /// How many games of this theme came before.
    lap: usize,
}

impl Writer<'_, '_> {
    fn call(&mut self, op: &'static str, args: impl Into<Vec<Value>>) {
        self.script.call(Call::new(op, args));
    }

    fn hand(&self) -> Vec<Card> {
        self.script.game.table().map(|table| table.hand(self.seat).to_vec()).unwrap_or_default()
    }

    fn sit(&mut self, seat: Seat) {
        if std::mem::replace(&mut self.seat, seat) != seat {
            self.call("set_active", [json!(seat.name())]);
        }
    }

    fn arrange(&mut self, layout: &Layout) {
        self.call("arrange", [words(&layout.places)]);
        if let Some(cell) = layout.trap {
            self.call("set_traps", [json!([cell])]);
        }
    }

    fn huddle(&mut self) -> Vec<Place> {
        let layout = Layout::huddle(self.seat, self.script.choices);
        self.arrange(&layout);
        layout.places
    }

    fn play(&mut self, card: Card, marbles: &[Place]) {
        self.call("play", [json!(card.name()), words(marbles)]);
    }

    fn variety(&mut self, field: &str, card: Card, marbles: &[Place]) {
        self.call("variety", [json!(field), json!(card.name()), words(marbles)]);
    }

    /// Gives out the hands of a turn in which nobody has discarded, and returns the other cards.
    fn deal(&mut self, turn: usize) -> Vec<Card> {
        let mut deck = cards::deck();
        shuffle(&mut deck, self.script.choices);
        let hands = Seat::ALL.map(|seat| {
            let size = (HAND_SIZE - turn).saturating_sub(usize::from(seat < self.seat));
            card_names(&deck.split_off(deck.len() - size))
        });
        if self.script.game.table().is_some_and(|table| table.turn != turn) {
            self.call("set_turn", [json!(turn)]);
        }
        self.call("set_hands", [json!(hands)]);
        deck
    }

    fn scenes(&mut self) -> Vec<Scene> {
        let mut scenes = Scene::VARIANTS.to_vec();
        shuffle(&mut scenes, self.script.choices);
        scenes
    }

    fn moves(&mut self, card: Card, whose: fn(Seat, &mut Choices) -> Seat) {
        let (steps, owner) = (Book::steps(card), whose(self.seat, self.script.choices));
        for scene in self.scenes() {
            let layout = Layout::around(scene, self.seat, owner, steps, self.script.choices);
            let mover = &layout.places[..1];
            self.arrange(&layout);
            if scene == Scene::Trap && self.lap.is_multiple_of(2) {
                self.variety("traps", card, mover);
            }
            if self.lap % 5 == 4 {
                let marble = place_word(mover[0]);
                self.call("move_by", [json!(marble), json!(steps), json!(card == King)]);
            } else {
                self.play(card, mover);
            }
        }
        self.arrange(&Layout::default());
        self.play(card, &[(owner, Spot::Home)]);
    }

    fn fielding(&mut self) {
        let (seat, opponent) = (self.seat, other_than(self.seat, self.script.choices));
        let at = |owner, step| (owner, Spot::Track(on_ring(seat.base() + step)));
        let out = [at(seat, 1), at(seat, -1), (seat, Spot::Safe(3)), at(seat, 30)];
        let all_out = [&out[..], &[at(opponent, 0)]].concat();
        for places in [&[][..], &[at(opponent, 0)], &[at(seat, 0)], &out[..3], &out, &all_out] {
            self.arrange(&Layout::of(places));
            match self.lap % 3 {
                0 => self.play(Ace, &[]),
                1 => self.play(King, &[]),
                _ => self.call("field_marble", []),
            }
        }
    }

    fn splits(&mut self) {
        for (count, scene) in self.scenes().into_iter().enumerate() {
            let (seat, choices) = (self.seat, &mut *self.script.choices);
            let (steps, is_first) = (between(choices, 1, 6), choices.chance(2) == 0);
            let mut layout = Layout::around(scene, seat, seat, steps, choices);
            let owner = if count % 4 == 3 { other_than(seat, choices) } else { seat };
            let partner = match layout.places[0].1 {
                Spot::Track(cell) if choices.chance(2) == 0 => {
                    (owner, Spot::Track(on_ring(cell + between(choices, -7, 7))))
                }
                _ => landmarks(owner, choices)[choices.chance(5)],
            };
            layout.add(partner);
            let mut pair = [layout.places[0], partner];
            pair.rotate_left(usize::from(!is_first));
            self.arrange(&layout);
            self.call("edit_split_distance", [json!(if is_first { steps } else { 7 - steps })]);
            self.play(Seven, &pair);
        }
        for distance in [0, 7, -1, 8] {
            self.call("edit_split_distance", [json!(distance)]);
        }
    }

    /// Makes others discard. A Queen is only played when every opponent holds a card, or none does.
    fn discards(&mut self) {
        let card = [Ten, Queen][self.lap % 2];
        for turn in 0..TURNS_A_ROUND - 1 {
            self.deal(turn);
            if self.lap % 5 == 4 {
                let victim = other_than(self.seat, self.script.choices);
                for _ in 0..3 {
                    self.call("discard_card", [json!(victim.name())]);
                }
            } else {
                self.play(card, &[]);
            }
        }
        self.sit(Seat::D);
        self.deal(TURNS_A_ROUND - 1);
        self.play(card, &[]);
        // The player holds the card already, so no trade changes what the victim can lose.
        let hand = card_names(&[card, Two, Six, King]);
        self.call("set_turn", [json!(0)]);
        self.call("set_hands", [json!([hand, hand, hand, hand])]);
        self.variety(if card == Ten { "fire_pit" } else { "hand_sizes" }, card, &[]);
    }

    fn swaps(&mut self) {
        let opponent = other_than(self.seat, self.script.choices);
        let [own, theirs] = [self.seat, opponent].map(|seat| landmarks(seat, self.script.choices));
        let pairs = theirs.map(|other| [own[3], other]).into_iter();
        for mut pair in pairs.chain(own.map(|one| [one, theirs[3]])) {
            shuffle(&mut pair, self.script.choices);
            let trap = match own[3].1 {
                Spot::Track(cell) if board::is_normal(cell) && self.script.one_in(4) => Some(cell),
                _ => None,
            };
            self.arrange(&Layout { trap, ..Layout::of(&pair) });
            self.play(Jack, &pair);
        }
    }

    fn burns(&mut self) {
        let opponent = other_than(self.seat, self.script.choices);
        let own = landmarks(self.seat, self.script.choices)[3];
        for target in landmarks(opponent, self.script.choices).into_iter().chain([own]) {
            self.arrange(&Layout::of(&[target]));
            self.play(Burner, &[target]);
        }
    }

    fn saves(&mut self) {
        let opponent = other_than(self.seat, self.script.choices);
        let theirs = landmarks(opponent, self.script.choices)[3];
        let targets = landmarks(self.seat, self.script.choices).into_iter().chain([theirs]);
        for (count, target) in targets.enumerate() {
            let mut zone = [0, 1, 2, 3].map(|cell| (self.seat, Spot::Safe(cell)));
            shuffle(&mut zone, self.script.choices);
            self.arrange(&Layout::of(&[&[target], &zone[..count % zone.len()]].concat()));
            if count == self.lap % 3 {
                self.variety("board", Saver, &[target]);
            }
            self.play(Saver, &[target]);
        }
    }

    fn selections(&mut self) {
        for _ in 0..3 {
            self.deal(0);
            let places = self.huddle();
            let hand = self.hand();
            self.call("get_actionable_marbles", []);
            for among in [&hand[..], &Card::ALL] {
                if let Some(card) = self.script.pick(among)
                    && !self.script.one_in(4)
                {
                    self.call("select_card", [json!(card.name())]);
                }
            }
            for at in [0, 0, 1, 0, 2].into_iter().take(1 + self.script.choices.chance(5)) {
                if let Some(&place) = places.get(at) {
                    self.call("select_marble", [json!(place_word(place))]);
                }
            }
            if self.script.one_in(4) {
                self.call("deselect_all", []);
            }
            self.call("play_player_turn", []);
        }
    }

    /// Plays each card with too many marbles, too few, and the wrong colours.
    fn any_card_on_anything(&mut self) {
        for (count, card) in Card::ALL.into_iter().enumerate() {
            let mut places = self.huddle();
            places.truncate((count + self.lap) % 3);
            self.play(card, &places);
        }
    }

    /// Plays a whole round. With no trap, Saver, Queen or split, chance decides neither the board
    /// nor who sits out.
    fn round(&mut self) {
        self.sit(Seat::A);
        self.huddle();
        for go in 0..=TURNS_A_ROUND * Seat::ALL.len() {
            let Some(table) = self.script.game.table().cloned() else { return };
            self.call("can_play_turn", []);
            if Book::can_play(&table) {
                let mut own = table.board.places();
                own.retain(|&(seat, spot)| seat == table.active && spot != Spot::Home);
                let card = self.script.pick(RANKED).unwrap_or(Ace);
                match self.script.pick(&own) {
                    _ if go == self.lap % 3 || self.script.one_in(6) => self.play(Ten, &[]),
                    Some(marble) if !self.script.one_in(4) => self.play(card, &[marble]),
                    _ => self.play(Ace, &[]),
                }
            }
            self.call("end_player_turn", []);
            let getters = ["check_win", "get_active_player_colour", "get_next_player_colour"];
            self.call(getters[go % getters.len()], []);
        }
    }

    fn refills(&mut self) {
        let any = self.script.choices.chance(20);
        for size in [17, 16, 15, 12, 4, 3, 0, any] {
            self.sit(Seat::D);
            let rest = self.deal(TURNS_A_ROUND - 1);
            let last = self.hand().first().copied();
            self.call("set_pool", [card_names(&rest[..size])]);
            self.call("select_card", [json!(last.map(Card::name))]);
            self.call("end_player_turn", []);
            self.seat = Seat::A;
            self.call("get_pool_size", []);
        }
    }

    fn computers(&mut self) {
        for turn in [0, 1, 2, 2, 3] {
            // In the last turn, only D's opponents are all alike in having cards or not.
            let seat = if turn == 3 { Seat::D } else { other_than(Seat::A, self.script.choices) };
            self.sit(seat);
            self.deal(turn);
            self.huddle();
            self.call("cpu_play", []);
        }
        self.computers_sevens();
    }

    /// Gives the computer only a Seven, which no marble can take whole: first with one marble, and
    /// then with two that can share it.
    fn computers_sevens(&mut self) {
        let (seat, opponent) = (Seat::D, other_than(Seat::D, self.script.choices));
        let start = seat.base() + between(self.script.choices, 1, 12);
        let at = |owner, step| (owner, Spot::Track(start + step));
        let alone = [at(seat, 0), at(opponent, 2), at(opponent, 5)];
        let bystander = (opponent, Spot::Track(between(self.script.choices, 1, 20)));
        let pair = [&alone[..], &[bystander, (seat, Spot::Track(seat.entry() - 1))]].concat();
        self.sit(seat);
        for places in [&alone[..], &pair] {
            self.call("set_hands", [json!([[], [], [], [Seven.name()]])]);
            self.arrange(&Layout::of(places));
            self.call("cpu_play", []);
        }
    }

    fn wins(&mut self) {
        for _ in 0..4 {
            let seat = any_seat(self.script.choices);
            let card = self.script.pick(RANKED).filter(|&card| card != Four).unwrap_or(Saver);
            let steps = Book::steps(card).max(1);
            let short = i32::from(self.script.one_in(4));
            let last = (seat, Spot::Track(on_ring(seat.entry() + 1 - steps - short)));
            let mut layout = Layout::of(&[last]);
            for cell in 1..SAFE_CELLS {
                layout.add((seat, Spot::Safe(cell)));
            }
            self.sit(seat);
            self.arrange(&layout);
            self.call("check_win", []);
            self.play(card, &[last]);
            self.call("check_win", []);
            self.sit(seat.next());
            self.call("check_win", []);
        }
    }

    fn set_up(&mut self) {
        for field in ["colours", ["traps", "hands"][self.lap % 2]] {
            self.call("variety_of_new", [json!(field)]);
        }
        self.call("new", [json!("board")]);
        self.call("assign_trap_cell", []);
        let mut cells: Vec<i32> = (0..TRACK_LENGTH).filter(|&at| board::is_normal(at)).collect();
        cells.remove(self.script.choices.chance(cells.len()));
        self.call("set_traps", [json!(cells)]);
        self.call("assign_trap_cell", []);
        self.call("new", [json!("deck")]);
        for op in ["draw_cards", "draw_cards", "load_cards", "draw_cards"] {
            self.call(op, []);
        }
        self.call("new", [json!("player")]);
    }

    /// Loads small card files, which between them have a row for every card.
    fn card_files(&mut self) {
        self.call("new", [json!("deck")]);
        let mut cards = Card::ALL;
        shuffle(&mut cards, self.script.choices);
        for cards in cards.chunks(3) {
            let rows = Vec::from_iter(cards.iter().map(|&card| self.row(card)));
            self.call("load_rows", [json!(rows)]);
        }
    }

    /// A wild row has two quoted commas, as in the course's file: fair readers may count on that.
    fn row(&mut self, card: Card) -> String {
        let (code, name, copies) = (card.code(), card.name(), self.script.between(1, 2));
        match card.rank().zip(self.script.pick(&SUITS)) {
            Some((rank, suit)) => format!("{code},{copies},My {name},Moves {rank},{rank},{suit}"),
            None => format!("{code},{copies},My {name},\"Wild, no rank, no suit\",,"),
        }
    }

    /// Asks about the members that no play has to use.
    fn members(&mut self) {
        self.call("wrong_managers", []);
        self.call("wrong_accessors", []);
        for kind in Error::VARIANTS {
            self.call("exception_message", [json!(kind), json!("Sorry")]);
        }
    }

    fn helpers(&mut self) {
        for op in ["get_base_position", "get_entry_position", "get_safe_zone"] {
            for seat in [Some(self.seat), None] {
                self.call(op, [json!(seat.map(Seat::name))]);
            }
        }
        let (owner, host) = (other_than(self.seat, self.script.choices), self.seat);
        let cells = [owner.base(), host.base(), owner.entry()];
        for places in [&[][..], &cells.map(|cell| (owner, Spot::Track(cell)))] {
            self.arrange(&Layout::of(places));
            for cell in cells.into_iter().chain([NO_CELL]) {
                self.call("validate_destroy", [json!(cell)]);
            }
        }
    }
}
