//! What real solutions get wrong, and what the course's own tests let through.

use serde_json::{Value, json};

use super::board::{Spot, TRAPS};
use super::calls::{self, arg};
use super::cards::{self, Card};
use super::game::Jackaroo;
use super::goes::{Book, Goes};
use super::moves::Moves;
use super::notation;
use super::state::Built;
use super::table::{Colour, Error, Table};
use super::wrong_books::*;
use crate::games::{Answer, Choices, Game, Mistake};
use crate::model::Call;

const DONE: Answer = Answer::Returns(Value::Null);

/// The table, if the call is one of `ops`.
fn on<'a>(game: &'a mut Jackaroo, call: &Call, ops: &[&str]) -> Option<&'a mut Table> {
    match &mut game.0 {
        Some(Built::Game(table)) if ops.contains(&&*call.op) => Some(table),
        _ => None,
    }
}

/// Plays a call on a whole game by another rule book.
fn by<R: Goes>(game: &mut Jackaroo, call: &Call, choices: &mut Choices) -> Option<Answer> {
    let table = on(game, call, &[&call.op])?;
    let mut next = table.clone();
    let answer = calls::perform::<R>(&mut next, call, choices).ok()?;
    *table = next;
    Some(answer)
}

fn refusal(error: Error) -> Answer {
    Answer::refusing([error.name()])
}

fn four_crashes(game: &mut Jackaroo, call: &Call, choices: &mut Choices) -> Option<Answer> {
    on(game, call, &["play", "play_player_turn", "move_by"])?;
    let answer = game.play(call, choices).ok()?;
    let table = on(game, call, &[&call.op])?;
    let (goes_back, from) = if call.op == "move_by" {
        let place = arg::<(_, Spot)>(call, 0).ok();
        (arg::<i32>(call, 1).is_ok_and(|steps| steps < 0), place.map(|(_, spot)| spot))
    } else {
        let from = table.selected_marbles.first().map(|&marble| table.board.spot_of(marble));
        (table.selected_card == Some(Card::Four), from)
    };
    let crashes = goes_back
        && matches!(from, Some(Spot::Safe(_)))
        && answer == refusal(Error::IllegalMovement);
    Some(if crashes { Answer::Crashes } else { answer })
}

fn fielding_refused(game: &mut Jackaroo, call: &Call, choices: &mut Choices) -> Option<Answer> {
    let board = on(game, call, &["play", "play_player_turn"])?.board.clone();
    let answer = game.play(call, choices).ok()?;
    let table = on(game, call, &[&call.op])?;
    if table.selected_marbles.is_empty()
        && matches!(table.selected_card, Some(Card::Ace | Card::King))
    {
        table.board = board;
        return Some(refusal(Error::InvalidMarble));
    }
    Some(answer)
}

fn colours_unshuffled(game: &mut Jackaroo, call: &Call, choices: &mut Choices) -> Option<Answer> {
    let answer = game.play(call, choices).ok()?;
    if let Some(table) = on(game, call, &["new"]) {
        table.colours = Colour::ALL;
    }
    let counts_orders = call.op == "variety_of_new" && call.args == [json!("colours")];
    Some(if counts_orders { Answer::Returns(json!(1)) } else { answer })
}

pub(super) fn all() -> Vec<Mistake> {
    [of_moves(), of_cards(), of_goes(), of_setting_up()].into_iter().flatten().collect()
}

fn of_moves() -> Vec<Mistake> {
    let mistake = Mistake::of::<Jackaroo>;
    vec![
        mistake(
            "any-base-protects",
            "A marble is protected only on the base of its own colour.",
            by::<AnyBaseProtects>,
        ),
        mistake(
            "target-counts-as-blocker",
            "Leave the target cell out when you count the marbles that a move jumps.",
            by::<TargetCountsAsBlocker>,
        ),
        mistake(
            "traps-never-move",
            "After a trap destroys a marble, clear it and put a new one on a random normal cell.",
            by::<TrapsNeverMove>,
        ),
        mistake(
            "fielding-loses-victim",
            "When fielding captures an opponent on the base, send that marble back to its home.",
            by::<FieldingLosesVictim>,
        ),
        mistake(
            "fielding-refused",
            "An Ace or a King with no marble selected fields, so both checks must accept an empty selection.",
            fielding_refused,
        ),
    ]
}

fn of_cards() -> Vec<Mistake> {
    let mistake = Mistake::of::<Jackaroo>;
    vec![
        mistake(
            "four-crashes-in-safe-zone",
            "Refuse a backward move of a safe marble before you work out its path.",
            four_crashes,
        ),
        mistake(
            "five-blocked-by-movers-colour",
            "The active player's marbles block a Five, whoever owns the marble that moves.",
            by::<FiveBlockedByMoversColour>,
        ),
        mistake(
            "five-spares-protected",
            "A Five can move an opponent's marble off its own base.",
            by::<FiveSparesProtected>,
        ),
        mistake(
            "five-turns-opponent-in",
            "An opponent's marble that a Five moves stays on the track, even past its own entry.",
            by::<FiveTurnsOpponentIn>,
        ),
        mistake(
            "seven-ignores-split",
            "Move the first marble by the board's split distance, and the second by the rest of 7.",
            by::<SevenIgnoresSplit>,
        ),
        mistake(
            "split-moves-opponent",
            "Check that both marbles of a split Seven are the active player's.",
            by::<SplitMovesOpponent>,
        ),
        mistake(
            "split-accepts-0-and-7",
            "A split distance is from 1 to 6, so refuse 0 and 7.",
            |game, call, _| {
                let distance = arg(call, 0).ok().filter(|distance| matches!(distance, 0 | 7))?;
                on(game, call, &["edit_split_distance"])?.board.split = distance;
                Some(DONE)
            },
        ),
        mistake(
            "king-stopped-at-entry",
            "A King destroys a marble on its entry and goes on into the safe zone.",
            by::<KingStoppedAtEntry>,
        ),
        mistake(
            "king-passes-own-base",
            "A marble on its own base blocks a King, even when it is the active player's.",
            by::<KingPassesOwnBase>,
        ),
        mistake(
            "saver-takes-first-cell",
            "A Saver picks at random among all the free safe cells.",
            by::<SaverTakesFirstCell>,
        ),
        mistake(
            "saver-overwrites",
            "A Saver must pick a safe cell that holds no marble.",
            by::<SaverOverwrites>,
        ),
        mistake(
            "discard-vanishes",
            "Add a discarded card to the fire pit when you take it from the hand.",
            by::<DiscardVanishes>,
        ),
    ]
}

fn of_goes() -> Vec<Mistake> {
    let mistake = Mistake::of::<Jackaroo>;
    vec![
        mistake(
            "discard-costs-no-go",
            "A player can play only when the hand holds exactly 4 - turn cards.",
            |game, call, _| {
                let table = on(game, call, &["can_play_turn"])?;
                Some(Answer::Returns(json!(!table.hand(table.active).is_empty())))
            },
        ),
        mistake(
            "marble-selected-twice",
            "Ignore a marble that is already selected.",
            |game, call, _| {
                let table = on(game, call, &["select_marble"])?;
                let (seat, spot) = arg(call, 0).ok()?;
                let marble = table.board.occupant(seat, spot)?;
                if table.selected_marbles.len() == 2 {
                    return Some(refusal(Error::InvalidMarble));
                }
                table.selected_marbles.push(marble);
                Some(DONE)
            },
        ),
        mistake(
            "refills-only-when-empty",
            "Refill the pool before any draw from fewer than four cards, not only when it is empty.",
            by::<RefillsOnlyWhenEmpty>,
        ),
        mistake(
            "cpu-does-nothing",
            "The computer must try its cards, and give one up only when none can be played.",
            |game, call, _| {
                let table = on(game, call, &["cpu_play"])?;
                table.selected_card = table.hand(table.active).first().copied();
                Some(DONE)
            },
        ),
    ]
}

fn of_setting_up() -> Vec<Mistake> {
    let mistake = Mistake::of::<Jackaroo>;
    vec![
        mistake(
            "colours-never-shuffled",
            "Shuffle the four colours for each new game.",
            colours_unshuffled,
        ),
        mistake(
            "one-call-places-eight-traps",
            "Make assignTrapCell add one trap, and call it eight times from the constructor.",
            |game, call, choices| {
                let built = game.0.as_mut().filter(|_| call.op == "assign_trap_cell")?;
                let board = built.board().ok()?;
                for _ in 0..TRAPS {
                    Book::add_trap(board, choices);
                }
                Some(DONE)
            },
        ),
        mistake(
            "loading-adds-to-pool",
            "Empty the pool before you load the card file into it.",
            |game, call, _| match &mut game.0 {
                Some(Built::Deck(pool)) if call.op == "load_cards" => {
                    pool.extend(cards::deck());
                    Some(Answer::Returns(notation::runs(pool)))
                }
                _ => None,
            },
        ),
    ]
}
