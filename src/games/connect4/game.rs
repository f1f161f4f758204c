//! Turns calls into the rule book's methods.

use serde_json::{Value, json};

use super::notation;
use super::rules::{Broken, Phase, Rack, Token};
use crate::games::{Answer, Choices, Game, Unplayable};
use crate::model::{Board, Call, Grid, State, Vocabulary};

#[derive(Clone, Default)]
pub(super) struct ConnectFour(pub Option<Rack>);

impl ConnectFour {
    fn rack(&mut self) -> Result<&mut Rack, Unplayable> {
        self.0.as_mut().ok_or_else(Unplayable::before_new)
    }
}

fn answer<T: Into<Value>>(result: Result<T, Broken>) -> Answer {
    match result {
        Ok(value) => Answer::Returns(value.into()),
        Err(broken) => Answer::refusing(broken.into_iter().map(notation::error_kind)),
    }
}

/// The handout does not say what a check before any drop does, nor whether a later check still
/// finds a run that nobody checked for when it was made.
fn check_for_win(rack: &mut Rack, choices: &mut Choices) -> Answer {
    if matches!(rack.phase, Phase::New | Phase::Ready) && choices.free(2) == 1 {
        return Answer::Fails;
    }
    if rack.has_overlooked_run() && choices.free(2) == 1 {
        rack.phase = Phase::Over;
        return Answer::Returns(true.into());
    }
    Answer::Returns(rack.is_last_drop_connect_four().into())
}

impl Game for ConnectFour {
    fn vocabulary() -> Vocabulary {
        notation::vocabulary()
    }

    fn play(&mut self, call: &Call, choices: &mut Choices) -> Result<Answer, Unplayable> {
        let int = |at: usize| {
            call.args.get(at).and_then(Value::as_i64).ok_or_else(|| Unplayable::unknown(call))
        };
        let token = |at: usize| call.args.get(at).and_then(Value::as_str).and_then(Token::named);
        if call.is_new() {
            return Ok(answer(Rack::new(int(0)?, int(1)?).map(|rack| self.0 = Some(rack))));
        }
        let rack = self.rack()?;
        Ok(match &*call.op {
            "drop_token" => answer(rack.drop_token(int(0)?, int(1)?)),
            "is_last_drop_connect_four" => check_for_win(rack, choices),
            "set_player_tokens" => answer(rack.set_player_tokens(token(0), token(1))),
            "get_rows" => answer(Ok(rack.rows)),
            "get_cols" => answer(Ok(rack.cols)),
            "get_phase" => answer(Ok(rack.phase.name())),
            "is_in_bounds" => answer(Ok(rack.is_in_bounds(int(0)?, int(1)?))),
            "get_token_at" => {
                answer(rack.token_at(int(0)?, int(1)?).map(|cell| cell.map(Token::name)))
            }
            "get_player_token" => answer(rack.player_token(int(0)?).map(Token::name)),
            "get_num_dropped" => answer(rack.last_drop().map(|_| rack.num_dropped)),
            "get_last_drop_row" => answer(rack.last_drop().map(|(row, _)| row)),
            "get_last_drop_col" => answer(rack.last_drop().map(|(_, col)| col)),
            "print_grid" => Answer::Prints(notation::printout(rack)),
            _ => return Err(Unplayable::unknown(call)),
        })
    }

    fn state(&self) -> Result<State, Unplayable> {
        let rack = self.0.as_ref().ok_or_else(Unplayable::before_new)?;
        let (row, col) = rack.last_drop().unwrap_or((-1, -1));
        let player = |at: usize| rack.players.map(|tokens| tokens[at].name());
        let fields = [
            ("phase", json!(rack.phase.name())),
            ("grid", notation::rows(rack).into()),
            ("rows", json!(rack.rows)),
            ("cols", json!(rack.cols)),
            ("player", json!([player(0), player(1)])),
            ("num_dropped", json!(rack.num_dropped)),
            ("last_drop_row", json!(row)),
            ("last_drop_col", json!(col)),
        ];
        Ok(fields.into_iter().map(|(name, value)| (name.into(), value)).collect())
    }

    /// Marks the winning run, or else the latest token.
    fn picture(&self) -> Option<Board> {
        let rack = self.0.as_ref()?;
        let mut board = Grid::read(&json!(notation::rows(rack)))?.draw();
        let last = rack.last_drop().ok()?;
        for (row, col) in rack.run_through(last).unwrap_or_else(|| vec![last]) {
            board.mark(row as usize, col as usize);
        }
        Some(board)
    }
}
