//! Plays calls on a match, and describes it as state fields and as a picture.

use serde_json::json;

use super::notation;
use super::rules::{Match, Piece, Seat};
use crate::games::translate::{Arguments, DONE, Playable, refusal, state_of};
use crate::games::{Answer, Choices, Game, Unplayable};
use crate::model::{Board, Call, Console, State, Vocabulary};

#[derive(Clone, Default)]
pub(super) struct Quarto(pub Option<Match>);

impl Game for Quarto {
    fn vocabulary() -> Vocabulary {
        notation::vocabulary()
    }

    fn play(&mut self, call: &Call, _: &mut Choices) -> Playable<Answer> {
        let args = Arguments(call);
        if call.is_new() {
            self.0 = Some(Match::new());
            return Ok(DONE);
        }
        let game = self.0.as_mut().ok_or_else(Unplayable::before_new)?;
        let done = match &*call.op {
            "give" => game.give(Piece::named(args.text(0)?)),
            "place" => game.place(notation::cell(args.text(0)?)),
            "quit" => game.quit(),
            _ => return Err(Unplayable::unknown(call)),
        };
        Ok(done.map_or_else(refusal, |()| notation::answer(game)))
    }

    fn state(&self) -> Playable<State> {
        let game = self.0.as_ref().ok_or_else(Unplayable::before_new)?;
        Ok(state_of([
            (Console::GRID, json!(notation::rows(&game.tray))),
            (Console::RESULT, json!(notation::result(game))),
            (Console::TURN, json!(game.turn().ok().map(Seat::name))),
            (notation::HELD, json!(game.held().map(Piece::name))),
            (Console::UNUSED, game.unused().map(Piece::name).collect()),
        ]))
    }

    /// The board, with the winning line marked, or else the latest piece.
    fn picture(&self) -> Option<Board> {
        let game = self.0.as_ref()?;
        let mut board = notation::draw(&json!(notation::rows(&game.tray)))?;
        let last = game.last_placed?;
        for (row, column) in game.tray.winning_line().map_or_else(|| vec![last], Vec::from) {
            board.mark(row, column);
        }
        Some(board)
    }
}
