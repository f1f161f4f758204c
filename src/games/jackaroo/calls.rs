//! Turns calls on a whole game into rules, and refuses those that the rules leave unsettled.

use std::collections::HashSet;

use serde_json::{Value, json};

use super::board::{Marble, Seat, Spot, TRACK_LENGTH};
use super::cards::Card;
use super::goes::Goes;
use super::notation::{Spelled, place_word};
use super::plays::MAX_SELECTED;
use super::table::Error::{IllegalDestroy, InvalidMarble};
use super::table::{Ruling, TURNS_A_ROUND, Table, require};
use super::{arrange, cpu, state};
use crate::games::translate::{Arguments, DONE, Playable, ensure, refusal};
use crate::games::{Answer, Choices, Unplayable};
use crate::model::Call;

/// The most values that `variety` counts, so that a few hundred tries are sure to reach the count.
pub(super) const MAX_VARIETY: usize = 4;
const MAX_MOVE_LEN: u32 = 13;
/// What the board's helpers give and take for a cell that does not exist.
pub(super) const NO_CELL: i32 = -1;

pub(super) fn arg<T: Spelled>(call: &Call, at: usize) -> Playable<T> {
    Arguments(call).read(at, T::read)
}

fn marble_at(table: &Table, (seat, spot): (Seat, Spot)) -> Playable<Marble> {
    table.board.occupant(seat, spot).filter(|marble| marble.owner == seat).ok_or_else(|| {
        let (word, board) = (place_word((seat, spot)), &state::of_table(table)["board"]);
        let board = Vec::<String>::read(board).unwrap_or_default().join(", ");
        Unplayable(format!("there is no marble `{word}`: the board is [{board}]"))
    })
}

fn marbles_at(table: &Table, call: &Call, at: usize) -> Playable<Vec<Marble>> {
    arg::<Vec<_>>(call, at)?.into_iter().map(|place| marble_at(table, place)).collect()
}

fn ensure_may_play<R: Goes>(table: &Table) -> Playable {
    ensure(R::winner(table).is_none(), "the game is won, and the rules allow no more plays")?;
    ensure(R::can_play(table), "this go is skipped: a player needs 4 - turn cards to play")
}

/// Checks that a round ends with empty hands. A deal replaces them, so a card left would be lost.
fn ensure_hands_run_out(table: &Table) -> Playable {
    let is_last_go = table.active == Seat::D && table.turn + 1 == TURNS_A_ROUND;
    let held = table.hands.iter().flatten().count();
    ensure(
        !is_last_go || held == usize::from(table.selected_card.is_some()),
        "a round cannot end with cards in hand: use `set_hands`, and select the last card",
    )
}

fn play<R: Goes>(
    table: &mut Table,
    card: Card,
    marbles: &[Marble],
    choices: &mut Choices,
) -> Ruling {
    table.deselect_all();
    arrange::hand_over(table, card);
    R::select_card(table, card)?;
    for &marble in marbles {
        R::select_marble(table, marble)?;
    }
    R::play(table, choices)
}

/// Counts the values that a play can give a field. With one marble or none, no outcome that must
/// be seen is rarer than one in twelve.
fn variety<R: Goes>(table: &Table, call: &Call) -> Playable<usize> {
    let (field, card) = (arg::<String>(call, 0)?, arg(call, 1)?);
    let marbles = marbles_at(table, call, 2)?;
    ensure_may_play::<R>(table)?;
    ensure(marbles.len() <= 1, "`variety` takes at most one marble")?;
    let (mut choices, mut values) = (Choices::listed(), HashSet::new());
    loop {
        let mut next = table.clone();
        let ruling = play::<R>(&mut next, card, &marbles, &mut choices);
        ensure(ruling.is_ok(), "`variety` takes a play that is never refused")?;
        values.insert(state::of_table(&next).remove(&field));
        if values.len() == MAX_VARIETY || !choices.advance() {
            return Ok(values.len());
        }
    }
}

fn arranged(table: &mut Table, call: &Call) -> Playable {
    match &*call.op {
        "arrange" => arrange::marbles(table, &arg::<Vec<_>>(call, 0)?),
        "set_hands" => arrange::hands(table, arg(call, 0)?),
        "set_pool" => arrange::pool(table, arg(call, 0)?),
        "set_turn" => arrange::turn(table, arg(call, 0)?),
        "set_active" => {
            table.deselect_all();
            table.active = arg(call, 0)?;
            Ok(())
        }
        _ => Err(Unplayable(format!("`{}` needs a deck alone: start with `new deck`", call.op))),
    }
}

fn asked<R: Goes>(table: &Table, call: &Call) -> Playable<Option<Value>> {
    let seat = || arg::<Option<Seat>>(call, 0);
    Ok(Some(match &*call.op {
        "can_play_turn" => json!(R::can_play(table)),
        "check_win" => json!(R::winner(table).map(Seat::name)),
        "get_active_player_colour" => json!(table.active.name()),
        "get_next_player_colour" => json!(table.active.next().name()),
        "get_pool_size" => json!(table.pool.len()),
        "get_base_position" => json!(seat()?.map_or(NO_CELL, Seat::base)),
        "get_entry_position" => json!(seat()?.map_or(NO_CELL, Seat::entry)),
        "get_safe_zone" => json!(seat()?.map(Seat::name)),
        "variety" => json!(variety::<R>(table, call)?),
        // Whatever a program gets wrong here, the rules have no such faults to list.
        "wrong_accessors" | "wrong_managers" => json!([]),
        _ => return Ok(None),
    }))
}

/// The handout may mean every marble that can be selected, or only the active player's.
fn actionable_marbles<R: Goes>(table: &Table) -> Answer {
    let word = |marble: &Marble| place_word((marble.owner, table.board.spot_of(*marble)));
    let all = R::actionable_marbles(table);
    let own = all.iter().filter(|marble| table.is_own(**marble));
    let mut readings = vec![all.iter().map(word).collect(), own.map(word).collect()];
    readings.dedup();
    if readings.len() == 1 {
        Answer::Returns(readings.remove(0))
    } else {
        Answer::ReturnsAny(readings)
    }
}

/// The handout does not say whether a marble that is one of two selected ones counts as a third.
fn select_marble<R: Goes>(table: &mut Table, marble: Marble, choices: &mut Choices) -> Ruling {
    let selected = &table.selected_marbles;
    let is_open = selected.len() == MAX_SELECTED && selected.contains(&marble);
    require(!is_open || choices.free(2) == 0, InvalidMarble)?;
    R::select_marble(table, marble)
}

pub(super) fn perform<R: Goes>(
    table: &mut Table,
    call: &Call,
    choices: &mut Choices,
) -> Playable<Answer> {
    if let Some(value) = asked::<R>(table, call)? {
        return Ok(Answer::Returns(value));
    }
    let ruling = match &*call.op {
        "select_card" => R::select_card(table, arg(call, 0)?),
        "get_actionable_marbles" => return Ok(actionable_marbles::<R>(table)),
        "select_marble" => select_marble::<R>(table, marble_at(table, arg(call, 0)?)?, choices),
        "edit_split_distance" => R::edit_split(table, arg(call, 0)?),
        "field_marble" => R::field(table),
        "deselect_all" => {
            table.deselect_all();
            Ok(())
        }
        "play" => {
            ensure_may_play::<R>(table)?;
            play::<R>(table, arg(call, 0)?, &marbles_at(table, call, 1)?, choices)
        }
        "play_player_turn" => {
            ensure_may_play::<R>(table)?;
            R::play(table, choices)
        }
        "cpu_play" => {
            ensure_may_play::<R>(table)?;
            ensure(table.active != Seat::A, "seat A is a person: use `set_active` or `play`")?;
            cpu::play::<R>(table, choices);
            Ok(())
        }
        "end_player_turn" => {
            ensure_hands_run_out(table)?;
            R::end_go(table, choices);
            Ok(())
        }
        "move_by" => {
            let steps: i32 = arg(call, 1)?;
            let is_a_cards = (1..=MAX_MOVE_LEN).contains(&steps.unsigned_abs());
            ensure(is_a_cards, "a move is 1 to 13 steps, forward or back")?;
            R::move_by(table, marble_at(table, arg(call, 0)?)?, steps, arg(call, 2)?, choices)
        }
        "discard_card" => {
            let victim = arg(call, 0)?;
            ensure(victim != table.active, "no card makes its own player discard")?;
            R::discard(table, victim, choices)
        }
        "validate_destroy" => {
            let cell = arg(call, 0)?;
            ensure((NO_CELL..TRACK_LENGTH).contains(&cell), "take a cell from 0 to 99, or -1")?;
            let occupant = table.board.occupant(table.active, Spot::Track(cell));
            let is_protected = occupant.is_some_and(|it| R::is_protected(&table.board, it));
            require(cell != NO_CELL && !is_protected, IllegalDestroy)
        }
        _ => arranged(table, call).map(Ok)?,
    };
    Ok(ruling.map_or_else(refusal, |()| DONE))
}
