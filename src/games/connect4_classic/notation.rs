//! How the game is spelled in scenarios, on the wire and at a terminal.

use serde_json::{Value, json};
use strum::VariantNames;

use super::rules::{COLOURS, COLUMNS, Disc, Ending, Error, Match, Phase, ROWS, Rack};
use crate::games::Answer;
use crate::games::translate::{advise_spaces, names, returns, shared};
use crate::model::console::{Aim, Axis, Blank, Effect, Fillings, Pieces, Size, Spelling, Typed};
use crate::model::{
    Call, Console, Field, Grid, Move, Operation, Shorthand, Tally, Type, Vocabulary,
};

const SEATS: [&str; 2] = ["X", "O"];

impl Disc {
    pub fn name(self) -> &'static str {
        SEATS[self as usize]
    }
}

pub(super) fn result(game: &Match) -> Option<&'static str> {
    match game.phase {
        Phase::Over(Ending::Won(disc)) => Some(disc.name()),
        Phase::Over(Ending::Drawn) => Some(Console::DRAW),
        _ => None,
    }
}

/// The answer to a call that the rules accept.
pub(super) fn answer(game: &Match) -> Answer {
    returns(result(game))
}

pub(super) fn rows(rack: &Rack) -> Vec<String> {
    let cell = |row, column| rack.at((row, column)).map_or(Grid::EMPTY, Disc::name);
    (0..ROWS).map(|row| (0..COLUMNS).map(|column| cell(row, column)).collect()).collect()
}

/// The number that a text starts with, and whether the text is just that number's usual form.
pub(super) fn leading_number(typed: &str) -> Option<(i64, bool)> {
    let start = typed.trim_start();
    let digits = start.strip_prefix(['+', '-']).unwrap_or(start);
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    if rest.len() == digits.len() {
        return None;
    }
    let number = start[..start.len() - rest.len()].parse().unwrap_or(i64::MAX);
    Some((number, number.to_string() == typed))
}

pub(super) fn drop_call(column: impl ToString) -> Call {
    Call::new("drop", [json!(column.to_string())])
}

fn expand(word: &str, _: &Tally) -> Result<Move, String> {
    if word.len() > 2 && word.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err(advise_spaces(word));
    }
    Ok(Move { calls: vec![drop_call(word)], running: Some(Value::Null) })
}

fn fill(call: &Call, _: Size) -> Option<Fillings> {
    Some(match call.args.first() {
        Some(Value::String(column)) => vec![("column".into(), column.clone())],
        Some(colour) => vec![("colour".into(), colour.to_string())],
        None => Vec::new(),
    })
}

fn console() -> Console {
    Console {
        typed: vec![
            Typed::new("drop", Effect::Marks, Some("{column}")),
            Typed::new("set_up", Effect::SetsUp, None),
            Typed::new("choose_colour", Effect::Chooses, None),
            Typed::new(Console::QUIT, Effect::Quits, None),
        ],
        blanks: vec![
            Blank::new("column", "drop", 1..=COLUMNS, Spelling::Counted),
            Blank::new("colour", "choose_colour", 1..=COLOURS, Spelling::AsItIs),
        ],
        fill: Box::new(fill),
        options: Box::new(|_| (1..=COLUMNS).map(drop_call).collect()),
        aim: Some(Aim { op: "drop".into(), args: vec![(Axis::Column, 1)] }),
        out_of_turn: Some(Error::WrongPhase.into()),
        ..Console::new(names(&SEATS), Pieces::Next(Console::TURN.into()))
    }
}

pub(super) fn vocabulary() -> Vocabulary {
    let result = || Type::choice([SEATS[0], SEATS[1], Console::DRAW]).or_null();
    let discs = Type::grid(names(&SEATS));
    let grid = Field::new(Console::GRID, discs, "X is the first mover; top row first");
    let op = Operation::new;
    Vocabulary {
        name: "connect4-classic".into(),
        about: "Connect Four for two people at a terminal, on 6 rows and 7 columns".into(),
        default_new: Vec::new(),
        operations: vec![
            op("new", "a game between Ann and Bob, in colours 1 and 2; chance picks who starts"),
            op("drop", "what the player to move types: a column from 1 to 7; returns `result`")
                .taking("column", Type::Text)
                .returning(result()),
            op("set_up", "starts again with two players who have yet to choose colours")
                .taking("name1", Type::Text)
                .taking("name2", Type::Text),
            op(
                "choose_colour",
                "a free colour from 1 to 8, for each player in turn; then chance picks who starts",
            )
            .taking("colour", Type::Int),
            op("quit", "ends a running game with no result"),
        ],
        fields: shared([
            Field { draw: Grid::draw_from_one, ..grid },
            Field::new(Console::RESULT, result(), "the winner, or a draw"),
            Field::new(Console::TURN, Type::choice(SEATS).or_null(), "who is to move"),
            Field::new(Console::STARTER, Type::Text.or_null(), "the name of the first mover"),
        ]),
        errors: names(Error::VARIANTS),
        shorthand: Shorthand { about: "a column from 1: `drop`".into(), expand: Box::new(expand) },
        invariant: None,
        console: Some(console().into()),
    }
}
