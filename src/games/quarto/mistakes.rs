//! What real programs get wrong.

use super::game::Quarto;
use super::notation::{self, answer};
use super::rules::{Cell, Ending, Error, Match, Phase, Piece, SIDE, Seat, Tray, lines};
use crate::games::Answer;
use crate::games::misplay::{Misplay, mistakes};
use crate::games::translate::Arguments;

/// Steps in on `op` when it is time for it, with the game, the player and what they typed.
fn on(op: &str, play: impl Fn(&mut Match, Seat, &str) -> Option<Answer>) -> impl Misplay<Quarto> {
    move |game, call, _| {
        let is_due = |game: &&mut Match| call.op == op && game.held().is_some() == (op == "place");
        let game = game.0.as_mut().filter(is_due)?;
        play(game, game.turn().ok()?, Arguments(call).text(0).ok()?)
    }
}

/// A legal placement, after which `end` says whether the game is over.
fn ending_by(end: impl Fn(&Tray, Seat) -> Option<Ending>) -> impl Misplay<Quarto> {
    on("place", move |game, placer, typed| {
        game.place(notation::cell(typed)).ok()?;
        game.phase = end(&game.tray, placer).map_or(Phase::Give(placer), Phase::Over);
        Some(answer(game))
    })
}

fn winning_by(wins: impl Fn(&Tray) -> bool) -> impl Misplay<Quarto> {
    ending_by(move |tray, placer| {
        wins(tray).then_some(Ending::Won(placer)).or(tray.is_full().then_some(Ending::Drawn))
    })
}

/// A game in which only some lines count: the rows, the columns, then the two diagonals.
fn only_lines(counts: fn(usize) -> bool) -> impl Misplay<Quarto> {
    winning_by(move |tray| lines().enumerate().any(|(at, line)| counts(at) && tray.wins(&line)))
}

/// A line wins by the traits that all its pieces have, and those that all lack.
fn by_traits(wins: fn(u8, u8) -> bool) -> impl Misplay<Quarto> {
    let all = |four: &[Piece], flip| four.iter().fold(15, |all, piece| all & (piece.0 ^ flip));
    winning_by(move |tray| {
        let mut full = lines().filter_map(|line| tray.pieces_on(&line));
        full.any(|four| wins(all(&four, 0_u8), all(&four, 15)))
    })
}

fn crashes_on(is_fatal: fn(&Match, Option<Cell>) -> bool) -> impl Misplay<Quarto> {
    on("place", move |game, _, cell| {
        is_fatal(game, notation::cell(cell)).then_some(Answer::Crashes)
    })
}

mistakes! {
    "diagonals-missed", "misses both diagonals":
    "The two long diagonals are lines too."
    => only_lines(|at| at < 2 * SIDE),

    "anti-diagonal-missed", "misses the diagonal from the top right":
    "Only one diagonal is checked: also look from the top right to the bottom left."
    => only_lines(|at| at != 2 * SIDE + 1),

    "columns-missed", "misses a column":
    "The four columns are lines too."
    => only_lines(|at| at / SIDE != 1),

    "dead-diagonal-hides-other", "misses one diagonal when the other is full":
    "A full diagonal that does not win must not end the search: check the other one too."
    => winning_by(|tray| {
        let main_is_full = (0..SIDE).all(|at| tray.at((at, at)).is_some());
        lines().take(2 * SIDE + 2 - usize::from(main_is_full)).any(|line| tray.wins(&line))
    }),

    "one-value-only", "looks for only one value of each trait":
    "Either value of a trait wins: four small pieces agree as well as four big ones."
    => by_traits(|have, _| have != 0),

    "hole-ignored", "misses a line that agrees on the hole":
    "There are four traits: a line also wins when its pieces agree on the hole."
    => by_traits(|have, lack| (have | lack) & !Piece::HOLED != 0),

    "any-full-line-wins", "takes any full line for a win":
    "A full line wins only when its four pieces agree on a trait."
    => by_traits(|_, _| true),

    "no-draw", "misses a draw":
    "When all sixteen pieces are placed and nobody has won, announce a draw and stop."
    => ending_by(|tray, placer| tray.winning_line().map(|_| Ending::Won(placer))),

    "last-piece-draws", "calls a win with the last piece a draw":
    "A line made by the last piece is a win: look for it before you look for a full board."
    => winning_by(|tray| tray.winning_line().is_some() && !tray.is_full()),

    "giver-wins", "announces the wrong winner":
    "The player who places the last piece of a line wins, not the one who gave it."
    => ending_by(|tray, placer| tray.ending(placer.other())),

    "own-piece", "lets a player place the piece that they picked":
    "One player picks the piece, and the other one places it."
    => on("give", |game, giver, typed| {
        game.give(Piece::named(typed)).ok()?;
        game.phase = Phase::Place(giver, game.held()?);
        Some(answer(game))
    }),

    "used-piece-accepted", "accepts a piece that is already on the board":
    "A piece that is on the board cannot be given again."
    => on("give", |game, giver, typed| {
        game.phase = Phase::Place(giver.other(), Piece::named(typed)?);
        Some(answer(game))
    }),

    "malformed-piece-accepted", "accepts a piece that does not exist":
    "Refuse anything that does not name one of the sixteen pieces, and ask again."
    => on("give", |game, _, typed| {
        let piece = Piece::named(typed).or(game.unused().next());
        game.give(piece).ok()?;
        Some(answer(game))
    }),

    "occupied-cell-overwritten", "puts a piece on an occupied cell":
    "A piece goes on an empty cell: refuse an occupied one, and ask again."
    => on("place", |game, placer, typed| {
        let is_occupied = |cell: &Cell| game.tray.require_free(*cell) == Err(Error::CellOccupied);
        let cell = notation::cell(typed).filter(is_occupied)?;
        game.tray.put(cell, game.held()?);
        game.phase = Phase::Give(placer);
        Some(answer(game))
    }),

    "row-off-board-crashes", "crashes on a row that is off the board":
    "Check that the row is on the board before you use it as an index."
    => crashes_on(|_, cell| cell.is_some_and(|(row, column)| row >= SIDE && column < SIDE)),

    "letter-for-row-crashes", "crashes when a letter is typed for a row":
    "Check that the row is a number before you convert it, and ask again if it is not."
    => crashes_on(|_, cell| cell.is_none()),

    "empty-diagonal-crashes", "crashes on a diagonal with an empty cell":
    "Check that every cell of a line holds a piece before you compare traits."
    => crashes_on(|game, cell| cell == Some((0, SIDE - 1)) && game.last_placed.is_none()),
}
