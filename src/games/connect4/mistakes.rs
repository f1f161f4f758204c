//! What real solutions get wrong.

use serde_json::{Value, json};

use super::game::ConnectFour;
use super::rules::{Cell, DIRECTIONS, Phase, Rack, Token};
use crate::games::{Answer, Mistake};
use crate::model::Call;

const DONE: Answer = Answer::Returns(Value::Null);

/// The rack and the whole-number arguments, if the call is `op`.
fn on<'a>(game: &'a mut ConnectFour, call: &Call, op: &str) -> Option<(&'a mut Rack, i64, i64)> {
    let int = |at: usize| call.args.get(at).and_then(Value::as_i64).unwrap_or(0);
    game.0.as_mut().filter(|_| call.op == op).map(|rack| (rack, int(0), int(1)))
}

fn checking<'a>(game: &'a mut ConnectFour, call: &Call) -> Option<&'a mut Rack> {
    on(game, call, "is_last_drop_connect_four").map(|(rack, ..)| rack)
}

/// A win check that looks at one line by `wins`: its direction, and which of the cells before and
/// after the latest token match it, nearest first.
fn check_by(
    game: &mut ConnectFour,
    call: &Call,
    wins: fn(Cell, &[bool], &[bool]) -> bool,
) -> Option<Answer> {
    let rack = checking(game, call)?;
    let (row, col) = rack.last_drop().ok()?;
    let side = |(down, across): Cell, way: i64| -> Vec<bool> {
        (1..9)
            .map(|steps| {
                rack.at((row + way * steps * down, col + way * steps * across))
                    == rack.at((row, col))
            })
            .collect()
    };
    let won = DIRECTIONS
        .into_iter()
        .any(|direction| wins(direction, &side(direction, -1), &side(direction, 1)));
    if won || rack.is_full() {
        rack.phase = Phase::Over;
    }
    Some(Answer::Returns(won.into()))
}

fn unbroken(side: &[bool]) -> usize {
    side.iter().take_while(|same| **same).count()
}

fn run(before: &[bool], after: &[bool]) -> usize {
    unbroken(before) + 1 + unbroken(after)
}

fn tokens(call: &Call) -> [Option<Token>; 2] {
    [0, 1].map(|at| call.args.get(at).and_then(Value::as_str).and_then(Token::named))
}

pub(super) fn all() -> Vec<Mistake> {
    [lines(), endings(), drops(), tokens_and_getters()].into_iter().flatten().collect()
}

fn lines() -> Vec<Mistake> {
    let of = Mistake::of::<ConnectFour>;
    vec![
        of(
            "rising-diagonal-missed",
            "Only one diagonal is checked: also look up and to the right.",
            |game, call, _| {
                check_by(game, call, |way, before, after| way != (1, -1) && run(before, after) >= 4)
            },
        ),
        of(
            "falling-diagonal-missed",
            "Only one diagonal is checked: also look down and to the right.",
            |game, call, _| {
                check_by(game, call, |way, before, after| way != (1, 1) && run(before, after) >= 4)
            },
        ),
        of("diagonals-missed", "Four in a row also wins along both diagonals.", |game, call, _| {
            check_by(game, call, |(down, across), before, after| {
                down * across == 0 && run(before, after) >= 4
            })
        }),
        of("column-missed", "Four tokens on top of each other also win.", |game, call, _| {
            check_by(game, call, |way, before, after| way != (1, 0) && run(before, after) >= 4)
        }),
        of("row-missed", "Four tokens side by side also win.", |game, call, _| {
            check_by(game, call, |way, before, after| way != (0, 1) && run(before, after) >= 4)
        }),
        of(
            "middle-missed",
            "The latest token can be in the middle of its line: add up both sides of it.",
            |game, call, _| {
                check_by(game, call, |_, before, after| unbroken(before).max(unbroken(after)) >= 3)
            },
        ),
        of(
            "exactly-four",
            "Five or more in a row also win: compare with `>=`, not `==`.",
            |game, call, _| check_by(game, call, |_, before, after| run(before, after) == 4),
        ),
        of(
            "three-wins",
            "The latest token is counted twice, once for each side, so three in a row win.",
            |game, call, _| check_by(game, call, |_, before, after| run(before, after) >= 3),
        ),
        of(
            "gaps-count",
            "A line must be unbroken: stop counting at the first cell that does not match.",
            |game, call, _| {
                check_by(game, call, |_, before, after| {
                    before.iter().chain(after).filter(|same| **same).count() >= 3
                })
            },
        ),
    ]
}

fn endings() -> Vec<Mistake> {
    let of = Mistake::of::<ConnectFour>;
    vec![
        of(
            "win-not-over",
            "A win check that finds a run must also set the phase to OVER.",
            |game, call, _| {
                checking(game, call)
                    .filter(|rack| rack.last_drop_wins())
                    .map(|_| Answer::Returns(true.into()))
            },
        ),
        of(
            "no-draw",
            "A win check on a full grid must set the phase to OVER, even with no run.",
            |game, call, _| {
                checking(game, call)
                    .filter(|rack| rack.is_full() && !rack.last_drop_wins())
                    .map(|_| Answer::Returns(false.into()))
            },
        ),
        of(
            "last-cell-draws",
            "A run made with the last free cell is a win: look for it before you look for a full grid.",
            |game, call, _| {
                checking(game, call).filter(|rack| rack.is_full())?.phase = Phase::Over;
                Some(Answer::Returns(false.into()))
            },
        ),
        of(
            "early-check-wins",
            "Before any drop there is no run: empty cells must not count as matching.",
            |game, call, _| {
                checking(game, call).filter(|rack| rack.num_dropped == 0)?.phase = Phase::Over;
                Some(Answer::Returns(true.into()))
            },
        ),
        of(
            "second-check-refused",
            "The win check may be called again once the game is OVER, and gives the same answer.",
            |game, call, _| {
                checking(game, call)
                    .filter(|rack| rack.phase == Phase::Over)
                    .map(|_| Answer::refusing(["illegal_state"]))
            },
        ),
        of(
            "winning-drop-ends-game",
            "Only the win check ends a game: a drop must not call it.",
            |game, call, _| {
                let (rack, player, col) = on(game, call, "drop_token")?;
                rack.drop_token(player, col).ok()?;
                rack.is_last_drop_connect_four();
                Some(DONE)
            },
        ),
        of(
            "filling-drop-ends-game",
            "Only the win check ends a game, even when a drop fills the grid.",
            |game, call, _| {
                let (rack, player, col) = on(game, call, "drop_token")?;
                rack.drop_token(player, col).ok()?;
                rack.phase = if rack.is_full() { Phase::Over } else { rack.phase };
                Some(DONE)
            },
        ),
        of(
            "next-drop-ends-game",
            "Only the win check ends a game: a drop after an unchecked run still goes in.",
            |game, call, _| {
                on(game, call, "drop_token").filter(|(rack, ..)| rack.last_drop_wins())?.0.phase =
                    Phase::Over;
                None
            },
        ),
    ]
}

fn drops() -> Vec<Mistake> {
    let of = Mistake::of::<ConnectFour>;
    vec![
        of(
            "full-column-accepted",
            "A drop into a column whose top cell is taken must be refused.",
            |game, call, _| {
                let (rack, player, col) = on(game, call, "drop_token")?;
                (rack.phase == Phase::Playable
                    && matches!(player, 0 | 1)
                    && rack.at((0, col)).is_some())
                .then_some(DONE)
            },
        ),
        of(
            "extra-token",
            "One drop fills one cell: stop looking once the token is placed.",
            |game, call, _| {
                let (rack, player, col) = on(game, call, "drop_token")?;
                rack.drop_token(player, col).ok()?;
                if let Some((row, col)) =
                    rack.last_drop().ok().filter(|&(row, _)| 0 < row && row < rack.rows - 1)
                {
                    rack.grid[row as usize - 1][col as usize] = rack.at((row, col));
                }
                Some(DONE)
            },
        ),
        of(
            "drop-after-the-end",
            "Once the game is OVER, a drop must be refused.",
            |game, call, _| {
                on(game, call, "drop_token")
                    .filter(|(rack, ..)| rack.phase == Phase::Over)?
                    .0
                    .phase = Phase::Playable;
                None
            },
        ),
        of(
            "refused-drop-starts-game",
            "Make every check before you change the phase: a refused drop changes nothing.",
            |game, call, _| {
                on(game, call, "drop_token")
                    .filter(|(rack, ..)| rack.phase == Phase::Ready)?
                    .0
                    .phase = Phase::Playable;
                None
            },
        ),
        of("negative-size", "Check the size before you create the array.", |_, call, _| {
            let is_negative = |size: &Value| size.as_i64().is_some_and(|size| size < 0);
            (call.is_new() && call.args.iter().any(is_negative))
                .then(|| Answer::refusing(["negative_array_size"]))
        }),
    ]
}

fn tokens_and_getters() -> Vec<Mistake> {
    let of = Mistake::of::<ConnectFour>;
    vec![
        of(
            "zero-out-of-bounds",
            "Row 0 and column 0 are on the grid: compare with `>= 0`.",
            |game, call, _| {
                let (rack, row, col) = on(game, call, "is_in_bounds")?;
                Some(Answer::Returns(json!(row > 0 && col > 0 && rack.is_in_bounds(row, col))))
            },
        ),
        of(
            "size-in-bounds",
            "The last row and column are one less than the size: compare with `<`.",
            |game, call, _| {
                let (rack, row, col) = on(game, call, "is_in_bounds")?;
                Some(Answer::Returns(json!(
                    (0..=rack.rows).contains(&row) && (0..=rack.cols).contains(&col)
                )))
            },
        ),
        of(
            "corner-refused",
            "The cell at row 0, column 0 is on the grid and can be read.",
            |game, call, _| {
                on(game, call, "get_token_at")
                    .filter(|&(_, row, col)| (row, col) == (0, 0))
                    .map(|_| Answer::refusing(["index_out_of_bounds"]))
            },
        ),
        of(
            "tokens-set-once",
            "Tokens may be chosen again while the game is READY.",
            |game, call, _| {
                on(game, call, "set_player_tokens")
                    .filter(|(rack, ..)| rack.phase == Phase::Ready)
                    .map(|_| Answer::refusing(["illegal_state"]))
            },
        ),
        of(
            "tokens-set-in-play",
            "Tokens cannot be changed once the game is PLAYABLE or OVER.",
            |game, call, _| {
                let (rack, [a, b]) = (on(game, call, "set_player_tokens")?.0, tokens(call));
                (rack.players, rack.phase) =
                    (Some(a.zip(b).filter(|(a, b)| a != b)?.into()), Phase::Ready);
                Some(DONE)
            },
        ),
        of(
            "refused-tokens-stay",
            "Make every check before you change a field: refused tokens change nothing.",
            |game, call, _| {
                let (rack, [a, b]) = (on(game, call, "set_player_tokens")?.0, tokens(call));
                if matches!(rack.phase, Phase::New | Phase::Ready) {
                    (rack.players, rack.phase) =
                        (a.zip(b).map(Into::into).or(rack.players), Phase::Ready);
                }
                None
            },
        ),
        of(
            "player-token-unguarded",
            "Check the player's number and the phase before you read their token.",
            |game, call, _| {
                let (rack, player, _) = on(game, call, "get_player_token")?;
                match player {
                    0 | 1 => rack.players.is_none().then_some(DONE),
                    _ => Some(Answer::refusing(["index_out_of_bounds"])),
                }
            },
        ),
        of(
            "counters-unguarded",
            "The number of drops and the last drop cannot be read before the first drop.",
            |game, call, _| {
                game.0.as_ref().filter(|rack| rack.num_dropped == 0)?;
                match &*call.op {
                    "get_num_dropped" => Some(Answer::Returns(0.into())),
                    "get_last_drop_row" | "get_last_drop_col" => Some(Answer::Returns((-1).into())),
                    _ => None,
                }
            },
        ),
    ]
}
