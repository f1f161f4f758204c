//! How the game is spelled in scenarios, on the wire and at a terminal.

use serde_json::{Value, json};
use strum::VariantNames;

use super::rules::{Cell, Ending, Error, Match, Phase, Piece, SIDE, Seat, Tray};
use crate::games::Answer;
use crate::games::translate::{names, returns, shared};
use crate::model::console::{Blank, Effect, Fillings, Pieces, Size, Spelling, Typed};
use crate::model::{
    Board, Call, Console, Field, Grid, Move, Operation, Shorthand, State, Tally, Type, Vocabulary,
};

pub(super) const HELD: &str = "held";

const PIECES: [&str; 16] =
    ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "A", "B", "C", "D", "E", "F"];
const AFTER_THE_LAST: &str = "G";
const SEATS: [&str; 2] = ["first_placer", "first_giver"];
/// Each trait's blank and bit, and its words for a piece without the bit and with it.
const TRAITS: [(&str, u8, [&str; 2]); 4] = [
    ("size", Piece::BIG, ["small", "big"]),
    ("colour", Piece::LIGHT, ["dark", "light"]),
    ("shape", Piece::ROUND, ["square", "round"]),
    ("hole", Piece::HOLED, ["solid", "holed"]),
];

impl Piece {
    pub fn name(self) -> &'static str {
        PIECES[usize::from(self.0)]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::all().find(|piece| piece.name() == name)
    }
}

impl Seat {
    pub fn name(self) -> &'static str {
        SEATS[self as usize]
    }
}

pub(super) fn result(game: &Match) -> Option<&'static str> {
    match game.phase {
        Phase::Over(Ending::Won(seat)) => Some(seat.name()),
        Phase::Over(Ending::Drawn) => Some(Console::DRAW),
        _ => None,
    }
}

/// The answer to a call that the rules accept.
pub(super) fn answer(game: &Match) -> Answer {
    returns(result(game))
}

/// Reads a small letter and a digit as a cell, on the board or off it.
pub(super) fn cell(name: &str) -> Option<Cell> {
    let &[letter @ b'a'..=b'z', digit @ b'0'..=b'9'] = name.as_bytes() else { return None };
    Some((usize::from(digit.wrapping_sub(b'1')), usize::from(letter - b'a')))
}

pub(super) fn cell_name((row, column): Cell) -> String {
    format!("{}{}", letter(column), row + 1)
}

fn letter(column: usize) -> String {
    ('a'..='z').nth(column).map(String::from).unwrap_or_default()
}

pub(super) fn rows(tray: &Tray) -> Vec<String> {
    let cell = |row, column| tray.at((row, column)).map_or(Grid::EMPTY, Piece::name);
    (0..SIDE).map(|row| (0..SIDE).map(|column| cell(row, column)).collect()).collect()
}

pub(super) fn draw(grid: &Value) -> Option<Board> {
    Some(Grid::read(grid)?.draw_with(|row| (row + 1).to_string(), letter))
}

fn expand(word: &str, _: &Tally) -> Result<Move, String> {
    let (piece, cell) = word
        .split_once('@')
        .filter(|(piece, cell)| !piece.is_empty() && !cell.is_empty())
        .ok_or("a move is a piece from 0 to F, `@` and a cell from a1 to d4, like `B@b1`")?;
    let calls = vec![Call::new("give", [json!(piece)]), Call::new("place", [json!(cell)])];
    Ok(Move { calls, running: Some(Value::Null) })
}

/// Fills the blanks of a piece. The one after the last is out of range in each of them.
fn fill_piece(name: &str) -> Option<Fillings> {
    let piece = Piece::named(name);
    let word = |bit, words: [&'static str; 2]| piece.map(|it| words[usize::from(it.is(bit))]);
    let traits = TRAITS.map(|(blank, bit, words)| (blank, word(bit, words).unwrap_or(name)));
    let all = traits.into_iter().chain([("piece", name), ("index", name)]);
    let fillings = all.map(|(blank, value)| (blank.into(), value.into()));
    (piece.is_some() || name == AFTER_THE_LAST).then(|| fillings.collect())
}

/// Fills the blanks of a cell. `ax` keeps its good half, so that only the other half is tested.
fn fill_cell(name: &str) -> Option<Fillings> {
    let &[first @ b'a'..=b'z', second] = name.as_bytes() else { return None };
    let number = match cell(name) {
        Some((row, column)) if row < SIDE && column < SIDE => (row * SIDE + column + 1).to_string(),
        Some(_) => (SIDE * SIDE + 1).to_string(),
        None => name.into(),
    };
    Some(vec![
        ("letter".into(), char::from(first).into()),
        ("column".into(), (first - b'a' + 1).to_string()),
        ("row".into(), char::from(second).into()),
        ("cell".into(), number),
    ])
}

fn fill(call: &Call, _: Size) -> Option<Fillings> {
    match (&*call.op, call.args.first().and_then(Value::as_str)) {
        ("give", Some(piece)) => fill_piece(piece),
        ("place", Some(cell)) => fill_cell(cell),
        _ => Some(Vec::new()),
    }
}

fn options(state: &State) -> Vec<Call> {
    if state.get(HELD).is_none_or(Value::is_null) {
        return PIECES.map(|piece| Call::new("give", [json!(piece)])).into();
    }
    let place = |at| Call::new("place", [json!(cell_name((at / SIDE, at % SIDE)))]);
    (0..SIDE * SIDE).map(place).collect()
}

fn console() -> Console {
    let traits = TRAITS.map(|(name, _, words)| Blank::new(name, "give", words, Spelling::AsItIs));
    let others = [
        Blank::new("piece", "give", PIECES, Spelling::AsItIs),
        Blank::new("index", "give", PIECES, Spelling::Ranked),
        Blank::new("letter", "place", (0..SIDE).map(letter), Spelling::AsItIs),
        Blank::new("column", "place", 1..=SIDE, Spelling::Counted),
        Blank::new("row", "place", 1..=SIDE, Spelling::Counted),
        Blank::new("cell", "place", 1..=SIDE * SIDE, Spelling::Counted),
    ];
    Console {
        typed: vec![
            Typed::new("give", Effect::Hands, Some("{piece}")),
            Typed::new("place", Effect::Marks, Some("{letter}{row}")),
            Typed::new(Console::QUIT, Effect::Quits, None),
        ],
        blanks: traits.into_iter().chain(others).collect(),
        fill: Box::new(fill),
        options: Box::new(options),
        out_of_turn: Some(Error::WrongPhase.into()),
        ..Console::new(names(&SEATS), Pieces::Next(HELD.into()))
    }
}

pub(super) fn vocabulary() -> Vocabulary {
    let result = || Type::choice([SEATS[0], SEATS[1], Console::DRAW]).or_null();
    let grid = Type::grid(names(&PIECES));
    let op = Operation::new;
    Vocabulary {
        name: "quarto".into(),
        about: "Quarto for two people at a terminal: one gives a piece, the other places it".into(),
        default_new: Vec::new(),
        operations: vec![
            op("new", "an empty board; `first_giver` is to give"),
            op("give", "hands over an unused piece: one digit from 0 to F, the sum of 8 big, 4 light, 2 round and 1 holed")
                .taking("piece", Type::Text),
            op("place", "puts the piece on an empty cell, from a1 at the top left to d4; returns `result`")
                .taking("cell", Type::Text)
                .returning(result()),
            op("quit", "ends a running game with no result"),
        ],
        fields: shared([
            Field { draw, ..Field::new(Console::GRID, grid, "the pieces, top row first") },
            Field::new(Console::RESULT, result(), "who placed the winning piece, or a draw"),
            Field::new(Console::TURN, Type::choice(SEATS).or_null(), "who is to give or place"),
            Field::new(HELD, Type::choice(PIECES).or_null(), "the piece that is to be placed"),
            Field::new(Console::UNUSED, Type::choice(PIECES).bag(), "the pieces not yet given"),
        ]),
        errors: names(Error::VARIANTS),
        shorthand: Shorthand { about: "`B@b1`: `give B`, then `place b1`".into(), expand: Box::new(expand) },
        invariant: None,
        console: Some(console().into()),
    }
}
