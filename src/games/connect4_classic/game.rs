//! Plays calls on a match, reading columns as a program may, and describes the match.

use serde_json::json;

use super::notation;
use super::rules::{Disc, Match};
use crate::games::translate::{Arguments, DONE, Playable, refusal, state_of};
use crate::games::{Answer, Choices, Game, Unplayable};
use crate::model::{Board, Call, Console, Grid, State, Vocabulary};

#[derive(Clone, Default)]
pub(super) struct ClassicConnectFour(pub Option<Match>);

/// The number typed. Languages differ on `3x`, `3.0` and `+3`: some read a 3, and some no number.
fn number(typed: &str, choices: &mut Choices) -> Option<i64> {
    let (number, is_plain) = notation::leading_number(typed)?;
    (is_plain || choices.free(2) == 1).then_some(number)
}

impl Game for ClassicConnectFour {
    fn vocabulary() -> Vocabulary {
        notation::vocabulary()
    }

    fn play(&mut self, call: &Call, choices: &mut Choices) -> Playable<Answer> {
        let args = Arguments(call);
        if call.is_new() {
            let game = self.0.insert(Match::between(Console::NAMES.map(String::from)));
            game.start(choices.chance(2));
            return Ok(DONE);
        }
        let game = self.0.as_mut().ok_or_else(Unplayable::before_new)?;
        let done = match &*call.op {
            "drop" => game.drop(number(args.text(0)?, choices)),
            "set_up" => {
                *game = Match::between([args.text(0)?.into(), args.text(1)?.into()]);
                Ok(())
            }
            "choose_colour" => game.choose_colour(args.int(0)?, || choices.chance(2)),
            "quit" => game.quit(),
            _ => return Err(Unplayable::unknown(call)),
        };
        Ok(done.map_or_else(refusal, |()| notation::answer(game)))
    }

    fn state(&self) -> Playable<State> {
        let game = self.0.as_ref().ok_or_else(Unplayable::before_new)?;
        Ok(state_of([
            (Console::GRID, json!(notation::rows(&game.rack))),
            (Console::RESULT, json!(notation::result(game))),
            (Console::TURN, json!(game.mover().ok().map(Disc::name))),
            (Console::STARTER, json!(game.starter.map(|at| &game.names[at]))),
        ]))
    }

    /// The board, with the winning run marked, or else the latest disc.
    fn picture(&self) -> Option<Board> {
        let game = self.0.as_ref()?;
        let mut board = Grid::draw_from_one(&json!(notation::rows(&game.rack)))?;
        let last = game.last_drop?;
        for (row, column) in game.rack.winning_run(last).unwrap_or_else(|| vec![last]) {
            board.mark(row, column);
        }
        Some(board)
    }
}
