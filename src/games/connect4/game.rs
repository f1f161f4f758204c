//! Plays calls on a rack, describes it, and settles what the handout leaves open in a win check.

use serde_json::{Value, json};

use super::notation::{self, CHECK};
use super::rules::{Broken, Phase, Rack, Token};
use crate::games::translate::{Arguments, DONE, Playable, returns, state_of};
use crate::games::{Answer, Choices, Game, Unplayable};
use crate::model::{Board, Call, Grid, State, Vocabulary};

#[derive(Clone, Default)]
pub(super) struct ConnectFour(pub Option<Rack>);

fn refusing(broken: Broken) -> Answer {
    Answer::refusing(broken.into_iter().map(Into::into))
}

fn answer(result: Result<impl Into<Value>, Broken>) -> Answer {
    result.map_or_else(refusing, returns)
}

/// The win check. The handout does not say what it does before any drop, nor whether it still
/// finds a run that nobody checked for when it was made.
fn check_for_win(rack: &mut Rack, choices: &mut Choices) -> Answer {
    if matches!(rack.phase, Phase::New | Phase::Ready) && choices.free(2) == 1 {
        return Answer::Fails;
    }
    if rack.has_overlooked_run() && choices.free(2) == 1 {
        rack.phase = Phase::Over;
        return returns(true);
    }
    returns(rack.is_last_drop_connect_four())
}

impl Game for ConnectFour {
    fn vocabulary() -> Vocabulary {
        notation::vocabulary()
    }

    fn play(&mut self, call: &Call, choices: &mut Choices) -> Playable<Answer> {
        let int = |at| Arguments(call).int(at);
        if call.is_new() {
            return Ok(match Rack::new(int(0)?, int(1)?) {
                Ok(rack) => {
                    self.0 = Some(rack);
                    DONE
                }
                Err(broken) => refusing(broken),
            });
        }
        let rack = self.0.as_mut().ok_or_else(Unplayable::before_new)?;
        Ok(match &*call.op {
            "drop_token" => answer(rack.drop_token(int(0)?, int(1)?)),
            CHECK => check_for_win(rack, choices),
            "set_player_tokens" => {
                let [a, b] = notation::tokens(call);
                answer(rack.set_player_tokens(a, b))
            }
            "get_rows" => returns(rack.rows),
            "get_cols" => returns(rack.cols),
            "get_phase" => returns(rack.phase.as_ref()),
            "is_in_bounds" => returns(rack.is_in_bounds(int(0)?, int(1)?)),
            "get_token_at" => {
                answer(rack.token_at(int(0)?, int(1)?).map(|cell| cell.map(Token::name)))
            }
            "get_player_token" => answer(rack.player_token(int(0)?).map(Token::name)),
            "get_num_dropped" => answer(rack.last_drop().map(|_| rack.num_dropped)),
            "get_last_drop_row" => answer(rack.last_drop().map(|(row, _)| row)),
            "get_last_drop_col" => answer(rack.last_drop().map(|(_, col)| col)),
            "print_grid" => {
                Answer::Prints(Answer::Returns(Value::Null).into(), notation::printout(rack))
            }
            _ => return Err(Unplayable::unknown(call)),
        })
    }

    fn state(&self) -> Playable<State> {
        let rack = self.0.as_ref().ok_or_else(Unplayable::before_new)?;
        let (row, col) = rack.last_drop().unwrap_or((-1, -1));
        let player = |at: usize| rack.players.map(|tokens| tokens[at].name());
        Ok(state_of([
            ("phase", json!(rack.phase.as_ref())),
            ("grid", notation::rows(rack).into()),
            ("rows", json!(rack.rows)),
            ("cols", json!(rack.cols)),
            ("player", json!([player(0), player(1)])),
            ("num_dropped", json!(rack.num_dropped)),
            ("last_drop_row", json!(row)),
            ("last_drop_col", json!(col)),
        ]))
    }

    /// The grid, with the winning run marked, or else the latest token.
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
