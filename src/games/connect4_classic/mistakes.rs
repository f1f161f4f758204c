//! What real programs get wrong.

use super::game::ClassicConnectFour;
use super::notation::{self, answer};
use super::rules::{COLUMNS, Cell, DIRECTIONS, Disc, Ending, Error, Match, Phase, ROWS, Rack};
use crate::games::misplay::{Misplay, mistakes};
use crate::games::translate::{Arguments, Playable, refusal};
use crate::games::{Answer, Choices, Game};
use crate::model::{Board, Call, State, Vocabulary};

/// Steps in on a drop, with the game, the mover, and where their disc would land or why it cannot.
fn on_drop(
    play: impl Fn(&mut Match, Disc, Result<Cell, Error>) -> Option<Answer>,
) -> impl Misplay<ClassicConnectFour> {
    move |game, call, _| {
        let game = if call.op == "drop" { game.0.as_mut()? } else { return None };
        let number = notation::leading_number(Arguments(call).text(0).ok()?);
        let landing = number.map_or(Err(Error::NotANumber), |(at, _)| game.rack.landing(at));
        play(game, game.mover().ok()?, landing)
    }
}

/// A legal drop, after which `end` says whether the game is over.
fn ending_by(
    end: impl Fn(&Rack, Cell, Disc) -> Option<Ending>,
) -> impl Misplay<ClassicConnectFour> {
    on_drop(move |game, disc, landing| {
        let cell = landing.ok()?;
        game.rack.put(cell, disc);
        game.last_drop = Some(cell);
        game.phase = end(&game.rack, cell, disc).map_or(Phase::Playing(disc.other()), Phase::Over);
        Some(answer(game))
    })
}

fn winning_by(wins: impl Fn(&Rack, Cell, Disc) -> bool) -> impl Misplay<ClassicConnectFour> {
    ending_by(move |rack, cell, disc| {
        let won = wins(rack, cell, disc).then_some(Ending::Won(disc));
        won.or(rack.is_full().then_some(Ending::Drawn))
    })
}

/// A win is a run of four or more that `counts` also accepts, given its direction.
fn runs_by(
    counts: fn(&Rack, Cell, (isize, isize), &[Cell]) -> bool,
) -> impl Misplay<ClassicConnectFour> {
    winning_by(move |rack, cell, _| {
        DIRECTIONS.into_iter().any(|direction| {
            let run = rack.run_along(cell, direction);
            run.len() >= 4 && counts(rack, cell, direction, &run)
        })
    })
}

fn row(rack: &Rack, row: usize) -> impl Iterator<Item = Option<Disc>> {
    (0..COLUMNS).map(move |column| rack.at((row, column)))
}

fn has_four(cells: impl Iterator<Item = Option<Disc>>, disc: Disc) -> bool {
    Vec::from_iter(cells).windows(4).any(|four| four == [Some(disc); 4])
}

fn loses_the_turn_on(error: Error) -> impl Misplay<ClassicConnectFour> {
    on_drop(move |game, disc, landing| {
        if landing == Err(error) {
            game.phase = Phase::Playing(disc.other());
            return Some(refusal(error));
        }
        None
    })
}

/// A game that counts what is typed, where it should count discs.
#[derive(Clone, Default)]
struct CountsEveryTry(ClassicConnectFour, usize);

impl Game for CountsEveryTry {
    fn vocabulary() -> Vocabulary {
        ClassicConnectFour::vocabulary()
    }

    fn play(&mut self, call: &Call, choices: &mut Choices) -> Playable<Answer> {
        let Self(game, tries) = self;
        let right = game.play(call, choices)?;
        *tries = if call.op == "drop" { *tries + 1 } else { 0 };
        match &mut game.0 {
            Some(game) if game.mover().is_ok() && *tries >= ROWS * COLUMNS => {
                game.phase = Phase::Over(Ending::Drawn);
                Ok(answer(game))
            }
            _ => Ok(right),
        }
    }

    fn state(&self) -> Playable<State> {
        self.0.state()
    }

    fn picture(&self) -> Option<Board> {
        self.0.picture()
    }
}

mistakes! {
    "rising-diagonal-missed", "misses a rising diagonal":
    "Only one diagonal is checked: also look up and to the right."
    => runs_by(|_, _, direction, _| direction != (1, -1)),

    "falling-diagonal-missed", "misses a falling diagonal":
    "Only one diagonal is checked: also look down and to the right."
    => runs_by(|_, _, direction, _| direction != (1, 1)),

    "never-wins", "never announces a win":
    "After each move, look for four in a line and announce the winner."
    => winning_by(|_, _, _| false),

    "middle-missed", "misses a line whose middle is filled last":
    "The latest disc can fill a gap in its line: add up both sides of it."
    => runs_by(|_, cell, _, run| {
        run.iter().filter(|other| **other <= cell).count() >= 4
            || run.iter().filter(|other| **other >= cell).count() >= 4
    }),

    "exactly-four", "misses five or more in a line":
    "Five or more in a line also win: compare with `>=`, not `==`."
    => runs_by(|_, _, _, run| run.len() == 4),

    "stray-disc-spoils-row", "misses a line when its row has another disc":
    "Four side by side win, whatever else the player has in that row."
    => runs_by(|rack, cell, direction, _| {
        direction != (0, 1) || row(rack, cell.0).filter(|disc| *disc == rack.at(cell)).count() == 4
    }),

    "gaps-count", "takes a broken line for a win":
    "An empty cell breaks a line: start counting again after it."
    => winning_by(|rack, cell, disc| {
        rack.winning_run(cell).is_some() || has_four(row(rack, cell.0).flatten().map(Some), disc)
    }),

    "row-runs-over", "lets a line run over the end of a row":
    "A line cannot run over the end of a row: start counting again on each row."
    => winning_by(|rack, cell, disc| {
        let upwards = (0..ROWS).rev().flat_map(|at| row(rack, at));
        rack.winning_run(cell).is_some() || has_four(upwards, disc)
    }),

    "full-column-wins", "takes a full column for a win":
    "A full column is no win: check that a line stays on the board and holds one colour."
    => winning_by(|rack, cell, _| rack.winning_run(cell).is_some() || cell == (0, 3)),

    "no-draw", "misses a draw":
    "When the board is full and nobody has won, announce a draw and stop."
    => ending_by(|rack, cell, disc| rack.winning_run(cell).map(|_| Ending::Won(disc))),

    "last-disc-draws", "calls a win with the last disc a draw":
    "A line made by the last disc is a win: look for it before you look for a full board."
    => winning_by(|rack, cell, _| rack.winning_run(cell).is_some() && !rack.is_full()),

    "wrong-winner", "announces the wrong winner":
    "The player who made the line wins: announce it before you change whose turn it is."
    => ending_by(|rack, cell, disc| {
        rack.winning_run(cell).map(|_| Ending::Won(disc.other())).or(rack.ending_after(cell))
    }),

    "full-column-loses-turn", "takes the turn away after a full column":
    "After a full column, ask the same player again."
    => loses_the_turn_on(Error::ColumnFull),

    "bad-column-loses-turn", "takes the turn away after a bad column":
    "After a column that does not exist, ask the same player again."
    => loses_the_turn_on(Error::OutOfRange),

    "letter-crashes", "crashes when a letter is typed":
    "Check that the input is a number before you use it, and ask again if it is not."
    => on_drop(|_, _, landing| (landing == Err(Error::NotANumber)).then_some(Answer::Crashes)),

    "taken-colour-accepted", "lets both players have one colour":
    "The second player may not take the first one's colour: ask again."
    => |game: &mut ClassicConnectFour, call, choices| {
        let colour = if call.op == "choose_colour" { call.args.first()? } else { return None };
        let game = game.0.as_mut().filter(|game| game.phase == Phase::Choosing(colour.as_i64()))?;
        game.start(choices.chance(2));
        Some(answer(game))
    },

    "refusals-count-as-moves", "counts refused moves towards a draw":
    "Count a move only once its disc has landed, or a draw comes too soon."
    => |_: &mut CountsEveryTry, _, _| None,
}
