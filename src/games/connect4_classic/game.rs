//! Turns calls into the rule book's methods.

use serde_json::{Value, json};

use super::notation;
use super::rules::{Disc, Match};
use crate::games::{Answer, Choices, Game, Unplayable};
use crate::model::{Board, Call, Console, State, Vocabulary};

#[derive(Clone, Default)]
pub(super) struct ClassicConnectFour(pub Option<Match>);

/// Languages differ on `3x`, `3.0` and `+3`: some read a 3, and some no number.
fn number(typed: &str, choices: &mut Choices) -> Option<i64> {
    let (number, is_plain) = notation::leading_number(typed)?;
    (is_plain || choices.free(2) == 1).then_some(number)
}

impl Game for ClassicConnectFour {
    fn vocabulary() -> Vocabulary {
        notation::vocabulary()
    }

    fn play(&mut self, call: &Call, choices: &mut Choices) -> Result<Answer, Unplayable> {
        let unknown = || Unplayable::unknown(call);
        let text = |at: usize| call.args.get(at).and_then(Value::as_str).ok_or_else(unknown);
        if call.is_new() {
            self.0
                .insert(Match::between(Console::NAMES.map(String::from)))
                .start(choices.chance(2));
            return Ok(Answer::Returns(Value::Null));
        }
        let game = self.0.as_mut().ok_or_else(Unplayable::before_new)?;
        let done = match &*call.op {
            "drop" => game.drop(number(text(0)?, choices)),
            "set_up" => {
                *game = Match::between([text(0)?.into(), text(1)?.into()]);
                Ok(())
            }
            "choose_colour" => {
                let colour = call.args.first().and_then(Value::as_i64).ok_or_else(unknown)?;
                game.choose_colour(colour, || choices.chance(2))
            }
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
            (Console::GRID, json!(notation::rows(&game.rack))),
            (Console::RESULT, json!(notation::result(game))),
            (Console::TURN, json!(game.mover().ok().map(Disc::name))),
            (Console::STARTER, json!(game.starter.map(|at| &game.names[at]))),
        ];
        Ok(fields.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }

    /// Marks the winning run, or else the latest disc.
    fn picture(&self) -> Option<Board> {
        let game = self.0.as_ref()?;
        let mut board = notation::draw(&json!(notation::rows(&game.rack)))?;
        let last = game.last_drop?;
        for (row, column) in game.rack.winning_run(last).unwrap_or_else(|| vec![last]) {
            board.mark(row, column);
        }
        Some(board)
    }
}
