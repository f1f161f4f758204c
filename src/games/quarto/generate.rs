//! Generated games, using only what any console program can be asked.

use serde_json::json;

use super::game::Quarto;
use super::notation::cell_name;
use super::rules::{Cell, Line, Piece, SIDE, Tray, lines};
use crate::games::Choices;
use crate::games::generator::{Generator, Script};
use crate::model::Call;

const MAX_TRIES: usize = 3000;
const BAD_CELLS: [&str; 4] = ["a5", "e1", "ax", "a0"];

type Placement = (Piece, Cell);

pub(super) fn generator() -> Generator {
    Generator::scripted(160, write)
}

fn write(number: usize, script: &mut Script<'_, Quarto>) {
    let (theme, round) = (number % 8, number / 8);
    let all: Vec<Line> = lines().collect();
    let line = all[(round + 3 * theme) % all.len()];
    let placements = match theme {
        0 => search(script.choices, &[], |tray| {
            tray.is_full() && tray.winning_line().is_some() == (round % 2 == 0)
        }),
        // A line that wins late, beside full lines that do not.
        1 => search(script.choices, &[], |tray| tray.wins(&line) && tray.count() > 11),
        2 => {
            let (main, anti) = (all[all.len() - 2 + round % 2], all[all.len() - 1 - round % 2]);
            search(script.choices, &main, |tray| {
                tray.wins(&anti) && main.iter().all(|&cell| tray.at(cell).is_some())
            })
        }
        3 | 4 => {
            search(script.choices, &[(round / SIDE % SIDE, round % SIDE)], |tray| tray.count() == 3)
        }
        _ => one_trait(script.choices, line, number),
    };
    script.call(Call::new("new", []));
    for (at, &(piece, cell)) in placements.iter().enumerate() {
        // One kind of bad input a game, so that a crash on one does not hide the others.
        let slip = (theme == 4 && at == 1).then_some(round % 7);
        let (used, occupied) = placements[0];
        let mut enter = |op, typed: &str| {
            script.call(Call::new(op, [json!(typed)]));
        };
        match slip {
            Some(4) => enter("give", used.name()),
            Some(5) => enter("give", "zz"),
            _ => {}
        }
        enter("give", piece.name());
        match slip {
            Some(bad @ 0..4) => enter("place", BAD_CELLS[bad]),
            Some(6) => enter("place", &cell_name(occupied)),
            _ => {}
        }
        enter("place", &cell_name(cell));
    }
}

/// Four pieces that share one value of one trait and nothing else, laid in any order.
fn one_trait(choices: &mut Choices, mut line: Line, number: usize) -> Vec<Placement> {
    let (shared, flipped) = (number / 8 % 4, choices.chance(16) as u8);
    line.rotate_left(choices.chance(SIDE));
    let piece = |others: u8| {
        Piece((((others << 1 << shared) | (others << 1 << shared >> 4)) & 15) ^ flipped)
    };
    [0b000, 0b011, 0b101, 0b110].map(piece).into_iter().zip(line).collect()
}

/// A game whose last placement meets the goal, and in which no earlier one wins. It fills the
/// cells of `first` first.
fn search(choices: &mut Choices, first: &[Cell], goal: impl Fn(&Tray) -> bool) -> Vec<Placement> {
    let mut placements = Vec::new();
    for _ in 0..MAX_TRIES {
        let mut tray = Tray::default();
        let mut pieces: Vec<Piece> = Piece::all().collect();
        let cells = (0..SIDE * SIDE).map(|at| (at / SIDE, at % SIDE));
        let mut cells: Vec<Cell> = cells.filter(|cell| !first.contains(cell)).collect();
        placements.clear();
        while !pieces.is_empty() {
            let given = first.get(placements.len()).copied();
            let cell = given.unwrap_or_else(|| cells.swap_remove(choices.chance(cells.len())));
            let with = |piece: Piece| {
                let mut next = tray.clone();
                next.put(cell, piece);
                next
            };
            let is_goal = |piece: &Piece| {
                goal(&with(*piece)) && lines().filter(|line| with(*piece).wins(line)).count() <= 1
            };
            if let Some(&piece) = pieces.iter().find(|piece| is_goal(piece)) {
                placements.push((piece, cell));
                return placements;
            }
            let turn = choices.chance(pieces.len());
            pieces.rotate_left(turn);
            let Some(at) = pieces.iter().position(|&piece| with(piece).winning_line().is_none())
            else {
                break;
            };
            let piece = pieces.swap_remove(at);
            placements.push((piece, cell));
            tray = with(piece);
        }
    }
    placements
}
