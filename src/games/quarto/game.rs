//! Turns calls into the rule book's methods.

use serde_json::{Value, json};

use super::notation;
use super::rules::{Match, Piece, Seat};
use crate::games::{Answer, Choices, Game, Unplayable};
use crate::model::{Board, Call, Console, State, Vocabulary};

#[derive(Clone, Default)]
pub(super) struct Quarto(pub Option<Match>);

impl Game for Quarto {
    fn vocabulary() -> Vocabulary {
        notation::vocabulary()
    }

    fn play(&mut self, call: &Call, _: &mut Choices) -> Result<Answer, Unplayable> {
        let unknown = || Unplayable::unknown(call);
        let typed = || call.args.first().and_then(Value::as_str).ok_or_else(unknown);
        if call.is_new() {
            self.0 = Some(Match::new());
            return Ok(Answer::Returns(Value::Null));
        }
        let game = self.0.as_mut().ok_or_else(Unplayable::before_new)?;
        let done = match &*call.op {
            "give" => game.give(Piece::named(typed()?)),
            "place" => game.place(notation::cell(typed()?)),
            "quit" => game.quit(),
            _ => return Err(unknown()),
        };
        Ok(match done {
            Ok(()) => Answer::Returns(notation::result(game).into()),
            Err(error) => Answer::refusing([notation::error_kind(error)]),
        })
    }

    fn state(&self) -> Result<State, Unplayable> {
        let game = self.0.as_ref().ok_or_else(Unplayable::before_new)?;
        let fields = [
            (Console::GRID, json!(notation::rows(&game.tray))),
            (Console::RESULT, json!(notation::result(game))),
            (Console::TURN, json!(game.turn().ok().map(Seat::name))),
            (notation::HELD, json!(game.held().map(Piece::name))),
            (Console::UNUSED, game.unused().map(Piece::name).collect()),
        ];
        Ok(fields.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }

    /// Marks the winning line, or else the latest piece.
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
