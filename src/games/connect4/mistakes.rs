//! What real solutions get wrong.

use serde_json::Value;

use super::game::ConnectFour;
use super::notation::{self, CHECK};
use super::rules::Error::{IllegalState, IndexOutOfBounds};
use super::rules::{Cell, DIRECTIONS, Phase, Rack, Token};
use crate::games::Answer;
use crate::games::misplay::{Misplay, mistakes};
use crate::games::translate::{Arguments, DONE, refusal, returns};

/// Steps in on calls of `op`, with the rack and the whole-number arguments.
fn on(op: &str, play: impl Fn(&mut Rack, [i64; 2]) -> Option<Answer>) -> impl Misplay<ConnectFour> {
    move |game, call, _| {
        let rack = if call.op == op { game.0.as_mut()? } else { return None };
        play(rack, [0, 1].map(|at| Arguments(call).int(at).unwrap_or(0)))
    }
}

/// Changes the phase before a drop, if `applies`. The rules then play the drop.
fn before_drop(applies: fn(&Rack) -> bool, phase: Phase) -> impl Misplay<ConnectFour> {
    on("drop_token", move |rack, _| {
        if applies(rack) {
            rack.phase = phase;
        }
        None
    })
}

/// A legal drop, and then something more.
fn after_drop(more: fn(&mut Rack)) -> impl Misplay<ConnectFour> {
    on("drop_token", move |rack, [player, col]| {
        rack.drop_token(player, col).ok()?;
        more(rack);
        Some(DONE)
    })
}

/// Steps in on `set_player_tokens`, with the tokens unless one is null.
fn on_tokens(
    play: fn(&mut Rack, Option<[Token; 2]>) -> Option<Answer>,
) -> impl Misplay<ConnectFour> {
    move |game, call, _| {
        let rack = if call.op == "set_player_tokens" { game.0.as_mut()? } else { return None };
        let [a, b] = notation::tokens(call);
        play(rack, a.zip(b).map(Into::into))
    }
}

fn end_game(rack: &mut Rack, won: bool) -> Option<Answer> {
    rack.phase = Phase::Over;
    Some(returns(won))
}

/// A win check that looks at one line by `wins`: its direction, and which of the cells before and
/// after the latest token match it, nearest first.
fn check_by(wins: fn(Cell, &[bool], &[bool]) -> bool) -> impl Misplay<ConnectFour> {
    on(CHECK, move |rack, _| {
        let (row, col) = rack.last_drop().ok()?;
        let side = |(down, across): Cell, sign: i64| -> Vec<bool> {
            let cells = (1..9).map(|far| (row + sign * far * down, col + sign * far * across));
            cells.map(|cell| rack.at(cell) == rack.at((row, col))).collect()
        };
        let won = DIRECTIONS.into_iter().any(|way| wins(way, &side(way, -1), &side(way, 1)));
        if won || rack.is_full() { end_game(rack, won) } else { Some(returns(false)) }
    })
}

fn unbroken(side: &[bool]) -> usize {
    side.iter().take_while(|same| **same).count()
}

fn run(before: &[bool], after: &[bool]) -> usize {
    unbroken(before) + 1 + unbroken(after)
}

mistakes! {
    "rising-diagonal-missed", "misses a rising diagonal":
    "Only one diagonal is checked: also look up and to the right."
    => check_by(|way, before, after| way != (1, -1) && run(before, after) >= 4),

    "falling-diagonal-missed", "misses a falling diagonal":
    "Only one diagonal is checked: also look down and to the right."
    => check_by(|way, before, after| way != (1, 1) && run(before, after) >= 4),

    "diagonals-missed", "misses both diagonals":
    "Four in a row also wins along both diagonals."
    => check_by(|(down, across), before, after| down * across == 0 && run(before, after) >= 4),

    "column-missed", "misses four in a column":
    "Four tokens on top of each other also win."
    => check_by(|way, before, after| way != (1, 0) && run(before, after) >= 4),

    "row-missed", "misses four side by side":
    "Four tokens side by side also win."
    => check_by(|way, before, after| way != (0, 1) && run(before, after) >= 4),

    "wins-missed", "never finds four in a row":
    "No line wins, in any direction: follow the shortest one through your check."
    => check_by(|_, _, _| false),

    "middle-missed", "misses a line whose middle is filled last":
    "The latest token can be in the middle of its line: add up both sides of it."
    => check_by(|_, before, after| unbroken(before).max(unbroken(after)) >= 3),

    "exactly-four", "misses five or more in a row":
    "Five or more in a row also win: compare with `>=`, not `==`."
    => check_by(|_, before, after| run(before, after) == 4),

    "three-wins", "takes three in a row for a win":
    "The latest token is counted twice, once for each side, so three in a row win."
    => check_by(|_, before, after| run(before, after) >= 3),

    "gaps-count", "takes a broken line for a win":
    "A line must be unbroken: stop counting at the first cell that does not match."
    => check_by(|_, before, after| before.iter().chain(after).filter(|same| **same).count() >= 3),

    "win-not-over", "does not end the game after a win":
    "A win check that finds a run must also set the phase to OVER."
    => on(CHECK, |rack, _| rack.last_drop_wins().then(|| returns(true))),

    "no-draw", "does not end the game when the grid is full":
    "A win check on a full grid must set the phase to OVER, even with no run."
    => on(CHECK, |rack, _| (rack.is_full() && !rack.last_drop_wins()).then(|| returns(false))),

    "last-cell-draws", "misses a win in the last free cell":
    "A run made with the last free cell is a win: look for it before you look for a full grid."
    => on(CHECK, |rack, _| if rack.is_full() { end_game(rack, false) } else { None }),

    "early-check-wins", "finds a win on an empty grid":
    "Before any drop there is no run: empty cells must not count as matching."
    => on(CHECK, |rack, _| if rack.num_dropped == 0 { end_game(rack, true) } else { None }),

    "second-check-refused", "throws when the game is over":
    "The win check may be called again once the game is OVER, and gives the same answer."
    => on(CHECK, |rack, _| (rack.phase == Phase::Over).then(|| refusal(IllegalState))),

    "winning-drop-ends-game", "ends the game before the win is checked":
    "Only the win check ends a game: a drop must not call it."
    => after_drop(|rack| {
        rack.is_last_drop_connect_four();
    }),

    "filling-drop-ends-game", "ends the game when it fills the grid":
    "Only the win check ends a game, even when a drop fills the grid."
    => after_drop(|rack| rack.phase = if rack.is_full() { Phase::Over } else { rack.phase }),

    "next-drop-ends-game", "refuses a drop after a line that nobody checked":
    "Only the win check ends a game: a drop after an unchecked run still goes in."
    => before_drop(Rack::last_drop_wins, Phase::Over),

    "full-column-accepted", "accepts a drop into a full column":
    "A drop into a column whose top cell is taken must be refused."
    => on("drop_token", |rack, [player, col]| {
        let may_drop = rack.phase == Phase::Playable && matches!(player, 0 | 1);
        (may_drop && rack.at((0, col)).is_some()).then_some(DONE)
    }),

    "extra-token", "fills two cells with one drop":
    "One drop fills one cell: stop looking once the token is placed."
    => after_drop(|rack| {
        if let Ok((row, col)) = rack.last_drop() && 0 < row && row < rack.rows - 1 {
            rack.grid[row as usize - 1][col as usize] = rack.at((row, col));
        }
    }),

    "drop-after-the-end", "accepts a drop when the game is over":
    "Once the game is OVER, a drop must be refused."
    => before_drop(|rack| rack.phase == Phase::Over, Phase::Playable),

    "refused-drop-starts-game", "changes the phase although it refuses the drop":
    "Make every check before you change the phase: a refused drop changes nothing."
    => before_drop(|rack| rack.phase == Phase::Ready, Phase::Playable),

    "negative-size", "throws the wrong exception for a negative size":
    "Check the size before you create the array."
    => |_: &mut ConnectFour, call, _| {
        let is_negative = call.args.iter().filter_map(Value::as_i64).any(|size| size < 0);
        (call.is_new() && is_negative).then(|| refusal("negative_array_size"))
    },

    "zero-out-of-bounds", "puts row 0 and column 0 off the grid":
    "Row 0 and column 0 are on the grid: compare with `>= 0`."
    => on("is_in_bounds", |rack, [row, col]| {
        Some(returns(row > 0 && col > 0 && rack.is_in_bounds(row, col)))
    }),

    "size-in-bounds", "accepts a cell just past the edge":
    "The last row and column are one less than the size: compare with `<`."
    => on("is_in_bounds", |rack, [row, col]| {
        Some(returns((0..=rack.rows).contains(&row) && (0..=rack.cols).contains(&col)))
    }),

    "corner-refused", "refuses the cell at row 0, column 0":
    "The cell at row 0, column 0 is on the grid and can be read."
    => on("get_token_at", |_, cell| (cell == [0, 0]).then(|| refusal(IndexOutOfBounds))),

    "tokens-set-once", "refuses new tokens before the first drop":
    "Tokens may be chosen again while the game is READY."
    => on_tokens(|rack, _| (rack.phase == Phase::Ready).then(|| refusal(IllegalState))),

    "tokens-set-in-play", "accepts new tokens during the game":
    "Tokens cannot be changed once the game is PLAYABLE or OVER."
    => on_tokens(|rack, tokens| {
        (rack.players, rack.phase) = (Some(tokens.filter(|[a, b]| a != b)?), Phase::Ready);
        Some(DONE)
    }),

    "refused-tokens-stay", "keeps tokens that it refuses":
    "Make every check before you change a field: refused tokens change nothing."
    => on_tokens(|rack, tokens| {
        if matches!(rack.phase, Phase::New | Phase::Ready) {
            (rack.players, rack.phase) = (tokens.or(rack.players), Phase::Ready);
        }
        None
    }),

    "player-token-unguarded", "does not check the player and the phase":
    "Check the player's number and the phase before you read their token."
    => on("get_player_token", |rack, [player, _]| match player {
        0 | 1 => rack.players.is_none().then_some(DONE),
        _ => Some(refusal(IndexOutOfBounds)),
    }),

    "counters-unguarded", "gives an answer before the first drop":
    "The number of drops and the last drop cannot be read before the first drop."
    => |game: &mut ConnectFour, call, _| match (&*call.op, game.0.as_ref()?.num_dropped) {
        ("get_num_dropped", 0) => Some(returns(0)),
        ("get_last_drop_row" | "get_last_drop_col", 0) => Some(returns(-1)),
        _ => None,
    },
}
