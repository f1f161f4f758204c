//! Generated games, using only what any console program can be asked.
//!
//! Players avoid every win but the one that a game is after. That makes long games, full of near
//! misses, and reaches the lines that random play would end too soon to see.

use serde_json::json;

use super::game::ClassicConnectFour;
use super::notation::drop_call;
use super::rules::{COLOURS, COLUMNS, Cell, DIRECTIONS, Disc, Ending, ROWS, Rack};
use crate::games::Choices;
use crate::games::generator::{Generator, Script};
use crate::model::{Call, Console};

const MAX_TRIES: usize = 3000;
const BAD_COLUMNS: [&str; 5] = ["0", "8", "x", "-1", "12"];

type Writer<'a> = Script<'a, ClassicConnectFour>;

pub(super) fn generator() -> Generator {
    Generator::scripted(120, write)
}

fn write(number: usize, script: &mut Writer<'_>) {
    let (theme, round) = (number % 10, number / 10);
    script.call(Call::new("new", []));
    let columns = match theme {
        0 => search(script.choices, |rack, cell| rack.ending_after(cell) == Some(Ending::Drawn)),
        1 => {
            search(script.choices, |rack, cell| rack.is_full() && rack.winning_run(cell).is_some())
        }
        2 => return refuse(round, script),
        3 if round % 2 == 0 => return choose_colours(script),
        3 => vec![round / 2 % COLUMNS + 1; ROWS + 2],
        _ => {
            let (direction, shape) = (DIRECTIONS[(round + theme) % 4], theme % 3);
            search(script.choices, |rack, cell| is_line(rack, cell, direction, shape))
        }
    };
    for column in columns {
        script.call(drop_call(column));
    }
}

/// Whether the disc wins along this direction and no other: in any way, from inside the line, or
/// with five. A column can only be finished from its top, with four.
fn is_line(rack: &Rack, cell: Cell, direction: (isize, isize), shape: usize) -> bool {
    let run = rack.run_along(cell, direction);
    let is_inside = run.iter().any(|other| *other < cell) && run.iter().any(|other| *other > cell);
    let only = DIRECTIONS
        .iter()
        .all(|&other| (rack.run_along(cell, other).len() >= 4) == (other == direction));
    only && (direction == (1, 0) || [true, is_inside, run.len() > 4][shape])
}

/// The columns of a game whose last move, and no earlier one, meets the goal.
fn search(choices: &mut Choices, goal: impl Fn(&Rack, Cell) -> bool) -> Vec<usize> {
    let mut columns = Vec::new();
    for _ in 0..MAX_TRIES {
        let (mut rack, mut disc) = (Rack::default(), Disc::X);
        columns.clear();
        loop {
            let after = |column: usize| {
                let (cell, mut next) = (rack.landing(column as i64).ok()?, rack.clone());
                next.put(cell, disc);
                Some((column, next, cell))
            };
            let mut moves: Vec<_> = (1..=COLUMNS).filter_map(after).collect();
            if let Some((column, ..)) = moves.iter().find(|(_, next, cell)| goal(next, *cell)) {
                columns.push(*column);
                return columns;
            }
            moves.retain(|(_, next, cell)| next.ending_after(*cell).is_none());
            if moves.is_empty() {
                break;
            }
            let (column, next, _) = moves.swap_remove(choices.chance(moves.len()));
            columns.push(column);
            (rack, disc) = (next, disc.other());
        }
    }
    columns
}

/// Types one kind of bad input a game, so that a crash on one does not hide the others.
fn refuse(round: usize, script: &mut Writer<'_>) {
    let times = if round % 6 == 1 { ROWS * COLUMNS } else { 1 };
    for _ in 0..3 {
        let column = script.between(1, COLUMNS as i64);
        script.call(drop_call(column));
        for _ in 0..times.div_ceil(3) {
            script.call(drop_call(BAD_COLUMNS[round % BAD_COLUMNS.len()]));
        }
    }
    script.call(drop_call(4));
}

fn choose_colours(script: &mut Writer<'_>) {
    script.call(Call::new("set_up", Console::NAMES.map(|name| json!(name))));
    let first = script.between(1, COLOURS);
    let second = (first + script.between(0, COLOURS - 2)) % COLOURS + 1;
    for colour in [first, first, COLOURS + 1, second] {
        script.call(Call::new("choose_colour", [json!(colour)]));
    }
    script.call(drop_call(4));
    script.call(drop_call(4));
}
