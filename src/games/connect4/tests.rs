use proptest::prelude::*;
use serde_json::json;

use super::game::ConnectFour;
use super::notation;
use super::rules::{Error, Phase, Rack, Token};
use crate::games::{Game, Seen};
use crate::model::samples::seeded;
use crate::model::{Call, Refusal, Reply, State};

fn ready(rows: i64, cols: i64) -> Rack {
    let mut rack = Rack::new(rows, cols).unwrap();
    rack.set_player_tokens(Some(Token::Red), Some(Token::Blue)).unwrap();
    rack
}

/// Looks for a win by another method than the engine's: every window of four on the whole grid.
fn any_four(rack: &Rack) -> bool {
    let cells = (0..rack.rows).flat_map(|row| (0..rack.cols).map(move |col| (row, col)));
    cells.filter(|&cell| rack.at(cell).is_some()).any(|(row, col)| {
        [(0, 1), (1, 0), (1, 1), (-1, 1)].iter().any(|(down, across)| {
            (1..4).all(|n| rack.at((row + n * down, col + n * across)) == rack.at((row, col)))
        })
    })
}

proptest! {
    #![proptest_config(seeded(4))]

    #[test]
    fn the_win_check_agrees_with_a_scan_and_refusals_change_nothing(
        rows in 6..=9i64,
        cols in 7..=9i64,
        drops in prop::collection::vec((-1..3i64, -1..10i64), 0..250),
    ) {
        let mut rack = ready(rows, cols);
        for (player, col) in drops {
            let before = rack.clone();
            if rack.drop_token(player, col).is_err() {
                prop_assert_eq!(&rack, &before);
                continue;
            }
            prop_assert_eq!(rack.phase, Phase::Playable);
            prop_assert_eq!(rack.is_last_drop_connect_four(), any_four(&rack));
        }
    }
}

#[test]
fn exactly_twelve_sizes_are_legal() {
    let sizes = (-1..12).flat_map(|rows| (-1..12).map(move |cols| Rack::new(rows, cols)));
    assert_eq!(sizes.filter(Result::is_ok).count(), 12);
}

#[test]
fn every_broken_precondition_is_named_in_documented_order() {
    use Error::*;
    let mut rack = Rack::new(6, 7).unwrap();
    assert_eq!(rack.drop_token(2, 7), Err(vec![IndexOutOfBounds, IllegalArgument, IllegalState]));
    assert_eq!(rack.set_player_tokens(None, None), Err(vec![NullPointer, IllegalArgument]));
}

fn is_fair(rack: &Rack, answer: Result<bool, &str>) -> bool {
    let reply = Reply::of(answer.map(|won| json!(won)).map_err(Refusal::of_kind));
    let seen = Seen { vocabulary: &notation::vocabulary(), reply: &reply, state: &State::new() };
    let call = Call::new("is_last_drop_connect_four", []);
    ConnectFour(Some(rack.clone())).judge(&call, &seen).is_ok()
}

#[test]
fn a_check_before_any_drop_may_fail_in_any_way_but_never_wins() {
    let rack = ready(6, 7);
    assert!(is_fair(&rack, Ok(false)) && is_fair(&rack, Err("whatever")));
    assert!(!is_fair(&rack, Ok(true)));
}

#[test]
fn an_unchecked_run_may_or_may_not_be_found_later() {
    let mut rack = ready(6, 7);
    for col in [0, 0, 0, 0] {
        rack.drop_token(0, col).unwrap();
    }
    assert!(is_fair(&rack, Ok(true)) && !is_fair(&rack, Ok(false)));
    rack.drop_token(1, 5).unwrap();
    assert!(is_fair(&rack, Ok(true)) && is_fair(&rack, Ok(false)));
    assert!(!is_fair(&rack, Err("illegal_state")));
    assert!(!rack.is_last_drop_connect_four());
}

#[test]
fn the_printout_has_two_lines_a_row_and_two_more() {
    let mut rack = ready(6, 7);
    rack.drop_token(1, 0).unwrap();
    let printout = notation::printout(&rack);
    let lines: Vec<&str> = printout.lines().collect();
    assert_eq!(lines.len(), 14);
    assert_eq!(lines[11], "│ B │   │   │   │   │   │   │ 5");
    assert_eq!(lines[13], "  0   1   2   3   4   5   6 ");
}
