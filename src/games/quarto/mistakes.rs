//! What real programs get wrong.

use super::game::Quarto;
use super::notation;
use super::rules::{Cell, Ending, Error, Line, Match, Phase, Piece, SIDE, Seat, Tray, lines};
use crate::games::{Answer, Mistake};
use crate::model::Call;

/// The game and what was typed, if the call is `op` and it is time for it.
fn typing<'a>(
    game: &'a mut Quarto,
    call: &'a Call,
    op: &str,
) -> Option<(&'a mut Match, Seat, &'a str)> {
    let game =
        game.0.as_mut().filter(|game| call.op == op && game.held().is_some() == (op == "place"))?;
    let seat = game.turn().ok()?;
    Some((game, seat, call.args.first()?.as_str()?))
}

fn result(game: &Match) -> Option<Answer> {
    Some(Answer::Returns(notation::result(game).into()))
}

/// A legal placement, after which `next` gives the phase.
fn placing(game: &mut Quarto, call: &Call, next: impl Fn(&Tray, Seat) -> Phase) -> Option<Answer> {
    let (game, placer, typed) = typing(game, call, "place")?;
    game.place(notation::cell(typed)).ok()?;
    game.phase = next(&game.tray, placer);
    result(game)
}

fn winning_by(game: &mut Quarto, call: &Call, wins: impl Fn(&Tray) -> bool) -> Option<Answer> {
    placing(game, call, |tray, placer| match wins(tray) {
        true => Phase::Over(Ending::Won(placer)),
        false if tray.is_full() => Phase::Over(Ending::Drawn),
        false => Phase::Give(placer),
    })
}

fn pieces(tray: &Tray, line: Line) -> Option<Vec<Piece>> {
    line.into_iter().map(|cell| tray.at(cell)).collect()
}

/// Only the lines with these numbers count: the rows, the columns, then the two diagonals.
fn only_lines(game: &mut Quarto, call: &Call, counts: fn(usize) -> bool) -> Option<Answer> {
    winning_by(game, call, |tray| {
        lines().enumerate().any(|(at, line)| counts(at) && tray.wins(&line))
    })
}

/// A line wins by the traits that all its pieces have, and those that all lack.
fn by_traits(game: &mut Quarto, call: &Call, wins: fn(u8, u8) -> bool) -> Option<Answer> {
    let all = |pieces: &[Piece], flip: u8| {
        pieces.iter().fold(15, |common, piece| common & (piece.0 ^ flip))
    };
    winning_by(game, call, |tray| {
        lines()
            .filter_map(|line| pieces(tray, line))
            .any(|four| wins(all(&four, 0), all(&four, 15)))
    })
}

fn crashes_on(
    game: &mut Quarto,
    call: &Call,
    is_fatal: fn(&Match, Option<Cell>) -> bool,
) -> Option<Answer> {
    let (game, _, typed) = typing(game, call, "place")?;
    is_fatal(game, notation::cell(typed)).then_some(Answer::Crashes)
}

pub(super) fn all() -> Vec<Mistake> {
    let of = Mistake::of::<Quarto>;
    vec![
        of("diagonals-missed", "The two long diagonals are lines too.", |game, call, _| {
            only_lines(game, call, |at| at < 2 * SIDE)
        }),
        of(
            "anti-diagonal-missed",
            "Only one diagonal is checked: also look from the top right to the bottom left.",
            |game, call, _| only_lines(game, call, |at| at != 2 * SIDE + 1),
        ),
        of("columns-missed", "The four columns are lines too.", |game, call, _| {
            only_lines(game, call, |at| at / SIDE != 1)
        }),
        of(
            "dead-diagonal-hides-other",
            "A full diagonal that does not win must not end the search: check the other one too.",
            |game, call, _| {
                winning_by(game, call, |tray| {
                    let main_is_full =
                        lines().nth(2 * SIDE).and_then(|main| pieces(tray, main)).is_some();
                    lines()
                        .take(2 * SIDE + 2 - usize::from(main_is_full))
                        .any(|line| tray.wins(&line))
                })
            },
        ),
        of(
            "one-value-only",
            "Either value of a trait wins: four small pieces agree as well as four big ones.",
            |game, call, _| by_traits(game, call, |have, _| have != 0),
        ),
        of(
            "hole-ignored",
            "There are four traits: a line also wins when its pieces agree on the hole.",
            |game, call, _| by_traits(game, call, |have, lack| (have | lack) & !Piece::HOLED != 0),
        ),
        of(
            "any-full-line-wins",
            "A full line wins only when its four pieces agree on a trait.",
            |game, call, _| by_traits(game, call, |_, _| true),
        ),
        of(
            "no-draw",
            "When all sixteen pieces are placed and nobody has won, announce a draw and stop.",
            |game, call, _| {
                placing(game, call, |tray, placer| {
                    tray.winning_line()
                        .map_or(Phase::Give(placer), |_| Phase::Over(Ending::Won(placer)))
                })
            },
        ),
        of(
            "last-piece-draws",
            "A line made by the last piece is a win: look for it before you look for a full board.",
            |game, call, _| {
                winning_by(game, call, |tray| tray.winning_line().is_some() && !tray.is_full())
            },
        ),
        of(
            "giver-wins",
            "The player who places the last piece of a line wins, not the one who gave it.",
            |game, call, _| {
                placing(game, call, |tray, placer| {
                    tray.ending(placer.other()).map_or(Phase::Give(placer), Phase::Over)
                })
            },
        ),
        of(
            "own-piece",
            "One player picks the piece, and the other one places it.",
            |game, call, _| {
                let (game, giver, typed) = typing(game, call, "give")?;
                game.give(Piece::named(typed)).ok()?;
                game.phase = Phase::Place(giver, game.held()?);
                result(game)
            },
        ),
        of(
            "used-piece-accepted",
            "A piece that is on the board cannot be given again.",
            |game, call, _| {
                let (game, giver, typed) = typing(game, call, "give")?;
                game.phase = Phase::Place(giver.other(), Piece::named(typed)?);
                result(game)
            },
        ),
        of(
            "malformed-piece-accepted",
            "Refuse anything that does not name one of the sixteen pieces, and ask again.",
            |game, call, _| {
                let (game, _, typed) = typing(game, call, "give")?;
                let any = game.unused().next().filter(|_| Piece::named(typed).is_none());
                game.give(any).ok().and_then(|()| result(game))
            },
        ),
        of(
            "occupied-cell-overwritten",
            "A piece goes on an empty cell: refuse an occupied one, and ask again.",
            |game, call, _| {
                let (game, placer, typed) = typing(game, call, "place")?;
                let cell = notation::cell(typed)
                    .filter(|&cell| game.tray.require_free(cell) == Err(Error::CellOccupied))?;
                game.tray.put(cell, game.held()?);
                game.phase = Phase::Give(placer);
                result(game)
            },
        ),
        of(
            "row-off-board-crashes",
            "Check that the row is on the board before you use it as an index.",
            |game, call, _| {
                crashes_on(game, call, |_, cell| {
                    cell.is_some_and(|(row, column)| row >= SIDE && column < SIDE)
                })
            },
        ),
        of(
            "letter-for-row-crashes",
            "Check that the row is a number before you convert it, and ask again if it is not.",
            |game, call, _| crashes_on(game, call, |_, cell| cell.is_none()),
        ),
        of(
            "empty-diagonal-crashes",
            "Check that every cell of a line holds a piece before you compare traits.",
            |game, call, _| {
                crashes_on(game, call, |game, cell| {
                    cell == Some((0, SIDE - 1)) && game.last_placed.is_none()
                })
            },
        ),
    ]
}
