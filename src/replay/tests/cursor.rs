//! The calls that a cursor gives.

use serde_json::json;

use super::{moves, written};
use crate::games;
use crate::model::Wanted;
use crate::replay::Cursor;
use crate::replay::Reached::{self, EndOfMove, EndOfStep, MiddleOfMove};
use crate::spec::Action;

const CHECK: &str = "is_last_drop_connect_four";

/// Each call after the opening, with its step, move and index, and what it ended.
fn walk<const N: usize>(actions: [Action; N], refused: &str) -> Vec<(String, [usize; 3], Reached)> {
    let scenario = written(&games::named("connect4").unwrap(), actions);
    let (mut cursor, mut walked) = (Cursor::new(&scenario), Vec::new());
    while cursor.step().is_some() {
        while let Some(call) = cursor.next_call().unwrap() {
            let reached = cursor.record(&call, call.to_string() != refused);
            walked.push((
                call.to_string(),
                [cursor.at.step, cursor.at.moves, cursor.at.call],
                reached,
            ));
        }
        cursor.end_step();
    }
    walked.split_off(1)
}

#[test]
fn players_take_turns_across_steps_and_a_look_makes_no_call() {
    let expected = [
        ("drop_token 0 3".into(), [1, 1, 0], MiddleOfMove),
        (CHECK.into(), [1, 1, 1], EndOfMove(Wanted::Returns(json!(false)))),
        ("drop_token 1 4".into(), [1, 2, 0], MiddleOfMove),
        (CHECK.into(), [1, 2, 1], EndOfStep),
        ("drop_token 0 5".into(), [3, 1, 0], MiddleOfMove),
        (CHECK.into(), [3, 1, 1], EndOfStep),
    ];
    assert_eq!(walk([moves("3 4"), Action::Look, moves("5")], ""), expected);
}

#[test]
fn a_refusal_cuts_its_move_short_and_keeps_the_turn() {
    let expected = [
        ("drop_token 0 9".into(), [1, 1, 0], EndOfMove(Wanted::Success)),
        ("drop_token 0 9".into(), [1, 2, 0], EndOfStep),
    ];
    assert_eq!(walk([moves("9 9")], "drop_token 0 9"), expected);
}
