//! What real programs get wrong.

use serde_json::Value;

use super::game::ClassicConnectFour;
use super::notation;
use super::rules::{COLUMNS, Cell, DIRECTIONS, Disc, Ending, Error, Match, Phase, ROWS, Rack};
use crate::games::{Answer, Choices, Game, Mistake, Unplayable};
use crate::model::{Board, Call, State, Vocabulary};

/// The game, the mover, and where their disc would land or why it cannot.
fn dropping<'a>(
    game: &'a mut ClassicConnectFour,
    call: &Call,
) -> Option<(&'a mut Match, Disc, Result<Cell, Error>)> {
    let game = game.0.as_mut().filter(|_| call.op == "drop")?;
    let number = notation::leading_number(call.args.first()?.as_str()?).ok_or(Error::NotANumber);
    let (disc, landing) =
        (game.mover().ok()?, number.and_then(|(number, _)| game.rack.landing(number)));
    Some((game, disc, landing))
}

fn result(game: &Match) -> Option<Answer> {
    Some(Answer::Returns(notation::result(game).into()))
}

/// A legal drop, after which `ending` says whether the game is over.
fn ending_by(
    game: &mut ClassicConnectFour,
    call: &Call,
    ending: impl Fn(&Rack, Cell, Disc) -> Option<Ending>,
) -> Option<Answer> {
    let (game, disc, cell) = dropping(game, call)?;
    let cell = cell.ok()?;
    game.rack.put(cell, disc);
    game.last_drop = Some(cell);
    game.phase = ending(&game.rack, cell, disc).map_or(Phase::Playing(disc.other()), Phase::Over);
    result(game)
}

fn winning_by(
    game: &mut ClassicConnectFour,
    call: &Call,
    wins: impl Fn(&Rack, Cell, Disc) -> bool,
) -> Option<Answer> {
    ending_by(game, call, |rack, cell, disc| {
        wins(rack, cell, disc)
            .then_some(Ending::Won(disc))
            .or(rack.is_full().then_some(Ending::Drawn))
    })
}

/// A win is a run of four or more that `counts` also accepts, given its direction.
fn runs_by(
    game: &mut ClassicConnectFour,
    call: &Call,
    counts: fn(&Rack, Cell, (isize, isize), &[Cell]) -> bool,
) -> Option<Answer> {
    winning_by(game, call, |rack, cell, _| {
        DIRECTIONS.into_iter().any(|direction| {
            let run = rack.run_along(cell, direction);
            run.len() >= 4 && counts(rack, cell, direction, &run)
        })
    })
}

fn in_row(rack: &Rack, (row, _): Cell) -> impl Iterator<Item = Disc> {
    (0..COLUMNS).filter_map(move |column| rack.at((row, column)))
}

fn has_four(discs: Vec<Option<Disc>>, disc: Disc) -> bool {
    discs.windows(4).any(|four| four == [Some(disc); 4])
}

fn crashes_on(game: &mut ClassicConnectFour, call: &Call, error: Error) -> Option<Answer> {
    (dropping(game, call)?.2 == Err(error)).then_some(Answer::Crashes)
}

fn loses_the_turn_on(game: &mut ClassicConnectFour, call: &Call, error: Error) -> Option<Answer> {
    let (game, disc, _) = dropping(game, call).filter(|(.., landing)| *landing == Err(error))?;
    game.phase = Phase::Playing(disc.other());
    Some(Answer::refusing([notation::error_kind(error)]))
}

/// Counts what is typed, where it should count discs.
#[derive(Clone, Default)]
struct CountsEveryTry(ClassicConnectFour, usize);

impl Game for CountsEveryTry {
    fn vocabulary() -> Vocabulary {
        ClassicConnectFour::vocabulary()
    }

    fn play(&mut self, call: &Call, choices: &mut Choices) -> Result<Answer, Unplayable> {
        let answer = self.0.play(call, choices)?;
        self.1 = if call.op == "drop" { self.1 + 1 } else { 0 };
        let running =
            self.0.0.as_mut().filter(|game| game.mover().is_ok() && self.1 >= ROWS * COLUMNS);
        let drawn = running.and_then(|game| {
            game.phase = Phase::Over(Ending::Drawn);
            result(game)
        });
        Ok(drawn.unwrap_or(answer))
    }

    fn state(&self) -> Result<State, Unplayable> {
        self.0.state()
    }

    fn picture(&self) -> Option<Board> {
        self.0.picture()
    }
}

pub(super) fn all() -> Vec<Mistake> {
    let of = Mistake::of::<ClassicConnectFour>;
    vec![
        of(
            "rising-diagonal-missed",
            "Only one diagonal is checked: also look up and to the right.",
            |game, call, _| runs_by(game, call, |_, _, direction, _| direction != (1, -1)),
        ),
        of(
            "falling-diagonal-missed",
            "Only one diagonal is checked: also look down and to the right.",
            |game, call, _| runs_by(game, call, |_, _, direction, _| direction != (1, 1)),
        ),
        of(
            "never-wins",
            "After each move, look for four in a line and announce the winner.",
            |game, call, _| runs_by(game, call, |_, _, _, _| false),
        ),
        of(
            "middle-missed",
            "The latest disc can fill a gap in its line: add up both sides of it.",
            |game, call, _| {
                runs_by(game, call, |_, cell, _, run| {
                    run.iter().filter(|other| **other <= cell).count() >= 4
                        || run.iter().filter(|other| **other >= cell).count() >= 4
                })
            },
        ),
        of(
            "exactly-four",
            "Five or more in a line also win: compare with `>=`, not `==`.",
            |game, call, _| runs_by(game, call, |_, _, _, run| run.len() == 4),
        ),
        of(
            "stray-disc-spoils-row",
            "Four side by side win, whatever else the player has in that row.",
            |game, call, _| {
                runs_by(game, call, |rack, cell, direction, _| {
                    direction != (0, 1)
                        || in_row(rack, cell).filter(|disc| Some(*disc) == rack.at(cell)).count()
                            == 4
                })
            },
        ),
        of(
            "gaps-count",
            "An empty cell breaks a line: start counting again after it.",
            |game, call, _| {
                winning_by(game, call, |rack, cell, disc| {
                    rack.winning_run(cell).is_some()
                        || has_four(in_row(rack, cell).map(Some).collect(), disc)
                })
            },
        ),
        of(
            "row-runs-over",
            "A line cannot run over the end of a row: start counting again on each row.",
            |game, call, _| {
                winning_by(game, call, |rack, cell, disc| {
                    let upwards = (0..ROWS)
                        .rev()
                        .flat_map(|row| (0..COLUMNS).map(move |column| rack.at((row, column))));
                    rack.winning_run(cell).is_some() || has_four(upwards.collect(), disc)
                })
            },
        ),
        of(
            "full-column-wins",
            "A full column is no win: check that a line stays on the board and holds one colour.",
            |game, call, _| {
                winning_by(game, call, |rack, cell, _| {
                    rack.winning_run(cell).is_some() || cell == (0, 3)
                })
            },
        ),
        of(
            "no-draw",
            "When the board is full and nobody has won, announce a draw and stop.",
            |game, call, _| {
                ending_by(game, call, |rack, cell, disc| {
                    rack.winning_run(cell).map(|_| Ending::Won(disc))
                })
            },
        ),
        of(
            "last-disc-draws",
            "A line made by the last disc is a win: look for it before you look for a full board.",
            |game, call, _| {
                ending_by(game, call, |rack, cell, _| {
                    if rack.is_full() { Some(Ending::Drawn) } else { rack.ending_after(cell) }
                })
            },
        ),
        of(
            "wrong-winner",
            "The player who made the line wins: announce it before you change whose turn it is.",
            |game, call, _| {
                ending_by(game, call, |rack, cell, disc| {
                    rack.winning_run(cell)
                        .map(|_| Ending::Won(disc.other()))
                        .or(rack.ending_after(cell))
                })
            },
        ),
        of(
            "full-column-loses-turn",
            "After a full column, ask the same player again.",
            |game, call, _| loses_the_turn_on(game, call, Error::ColumnFull),
        ),
        of(
            "bad-column-loses-turn",
            "After a column that does not exist, ask the same player again.",
            |game, call, _| loses_the_turn_on(game, call, Error::OutOfRange),
        ),
        of(
            "letter-crashes",
            "Check that the input is a number before you use it, and ask again if it is not.",
            |game, call, _| crashes_on(game, call, Error::NotANumber),
        ),
        of(
            "taken-colour-accepted",
            "The second player may not take the first one's colour: ask again.",
            |game, call, choices| {
                let game = game.0.as_mut().filter(|game| {
                    call.op == "choose_colour"
                        && game.phase == Phase::Choosing(call.args.first().and_then(Value::as_i64))
                })?;
                game.start(choices.chance(2));
                result(game)
            },
        ),
        Mistake::of::<CountsEveryTry>(
            "refusals-count-as-moves",
            "Count a move only once its disc has landed, or a draw comes too soon.",
            |_, _, _| None,
        ),
    ]
}
