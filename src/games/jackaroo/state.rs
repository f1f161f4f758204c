//! A position as state fields.

use serde_json::{Value, json};

use super::board::{self, Board, MARBLES_EACH, SAFE_CELLS, Seat, Spot, TRACK_LENGTH};
use super::cards::{Card, tally};
use super::notation::{card_names, place_word};
use super::table::{Colour, Table};
use crate::games::translate::state_of;
use crate::model::State;

/// What `new` built: a whole game, or one part alone, to test one class while another is broken.
#[derive(Clone)]
pub(super) enum Part {
    Game(Box<Table>),
    Board(Board),
    Deck(Vec<Card>),
    Player,
}

const NAMES: [&str; 4] = ["Ann", "CPU 1", "CPU 2", "CPU 3"];

type Fields = Vec<(&'static str, Value)>;

/// The state of a part. The fields of every other part are null.
pub(super) fn describe(part: &Part) -> State {
    let known = match part {
        Part::Game(table) => return of_table(table),
        Part::Board(board) => of_board(board),
        Part::Deck(pool) => of_pool(pool),
        Part::Player => vec![
            ("home", json!([MARBLES_EACH])),
            ("names", json!([NAMES[0]])),
            ("cpus", json!([])),
            ("colours", json!([Colour::Red.name()])),
            ("colour_set", json!([Colour::Red.name()])),
            ("hands", json!([[]])),
            ("hand_sizes", json!([0])),
            ("marbles_selected", json!(0)),
        ],
    };
    let mut state = of_table(&Table::new(Colour::ALL, Board::default()));
    for value in state.values_mut() {
        *value = Value::Null;
    }
    state.extend(state_of(known));
    state
}

pub(super) fn of_table(table: &Table) -> State {
    let fields = [of_board(&table.board), of_pool(&table.pool), of_players(table)];
    state_of(fields.into_iter().flatten())
}

fn of_board(board: &Board) -> Fields {
    let out = board.places().into_iter().filter(|(_, spot)| *spot != Spot::Home);
    let misplaced = board.traps.iter().filter(|&&cell| !board::is_normal(cell));
    vec![
        ("board", out.map(place_word).collect()),
        ("traps", json!(board.traps)),
        ("trap_count", json!(board.traps.len())),
        ("misplaced_traps", json!(misplaced.count())),
        ("split", json!(board.split)),
        ("track_length", json!(TRACK_LENGTH)),
        ("normal_cells", json!((0..TRACK_LENGTH).filter(|&cell| board::is_normal(cell)).count())),
        ("bases", json!(Seat::ALL.map(Seat::base))),
        ("entries", json!(Seat::ALL.map(Seat::entry))),
        ("safe_cells", json!(Seat::ALL.map(|_| SAFE_CELLS))),
        ("zone_owners", json!(Seat::ALL.map(Seat::name))),
    ]
}

fn of_pool(pool: &[Card]) -> Fields {
    vec![("pool", card_names(pool)), ("pool_size", json!(pool.len()))]
}

fn of_players(table: &Table) -> Fields {
    let places = table.board.places();
    let at_home = |seat| places.iter().filter(|&&place| place == (seat, Spot::Home)).count();
    let cards = table.hands.iter().chain([&table.pool, &table.fire_pit]).flatten();
    vec![
        ("home", json!(Seat::ALL.map(at_home))),
        ("names", json!(NAMES)),
        ("cpus", json!([Seat::B, Seat::C, Seat::D].map(Seat::name))),
        ("colours", json!(table.colours.map(Colour::name))),
        ("colour_set", json!(table.colours.map(Colour::name))),
        ("hands", table.hands.iter().map(|hand| card_names(hand)).collect()),
        ("hand_sizes", table.hands.iter().map(Vec::len).collect()),
        ("fire_pit", card_names(&table.fire_pit)),
        ("fire_pit_size", json!(table.fire_pit.len())),
        ("copies", json!(tally(cards.copied()))),
        ("active", json!(table.active.name())),
        ("turn", json!(table.turn)),
        ("selected_card", json!(table.selected_card.map(Card::name))),
        ("marbles_selected", json!(table.selected_marbles.len())),
    ]
}
