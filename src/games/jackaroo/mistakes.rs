//! What real solutions get wrong, and what the course's own tests let through.

use super::board::{Board, Marble, SAFE_CELLS, Seat, Spot, TRAPS};
use super::calls::{self, arg};
use super::cards::{self, Card};
use super::game::Jackaroo;
use super::goes::{Book, Goes};
use super::moves::{Moves, Path};
use super::notation;
use super::plays::Plays;
use super::state::Part;
use super::table::Error::{IllegalMovement, InvalidMarble};
use super::table::{Colour, Ruling, Table, require};
use crate::games::misplay::{Misplay, mistakes};
use crate::games::translate::{DONE, refusal, returns};
use crate::games::{Answer, Choices, Game};
use crate::model::Call;

/// Steps in on calls of `op` on a whole game.
fn on(op: &str, play: fn(&mut Table, &Call) -> Option<Answer>) -> impl Misplay<Jackaroo> {
    move |game, call, _| if call.op == op { play(game.table_mut()?, call) } else { None }
}

/// Plays a call on a whole game by the rule book `R`.
fn by<R: Goes>(game: &mut Jackaroo, call: &Call, choices: &mut Choices) -> Option<Answer> {
    let table = game.table_mut()?;
    let mut next = table.clone();
    let answer = calls::perform::<R>(&mut next, call, choices).ok()?;
    *table = next;
    Some(answer)
}

/// Plays by a book that differs from [`Book`] in one rule of the named trait.
macro_rules! book {
    (Moves: $rule:item) => { book!({ $rule } {} {}) };
    (Plays: $rule:item) => { book!({} { $rule } {}) };
    (Goes: $rule:item) => { book!({} {} { $rule }) };
    ($moves:tt $plays:tt $goes:tt) => {{
        struct Wrong;
        impl Moves for Wrong $moves
        impl Plays for Wrong $plays
        impl Goes for Wrong $goes
        by::<Wrong>
    }};
}

mistakes! {
    "any-base-protects", "protects a marble on any base":
    "A marble is protected only on the base of its own colour."
    => book!(Moves: fn is_protected(board: &Board, marble: Marble) -> bool {
        Seat::ALL.iter().any(|seat| board.spot_of(marble) == Spot::Track(seat.base()))
    }),

    "target-counts-as-blocker", "counts the target cell as a blocker":
    "Leave the target cell out when you count the marbles that a move jumps."
    => book!(Moves: fn jumps_two_marbles(table: &Table, path: &Path) -> bool {
        path.met(&table.board).count() >= 2
    }),

    "traps-never-move", "leaves a sprung trap where it was":
    "After a trap destroys a marble, clear it and put a new one on a random normal cell."
    => book!(Moves: fn spring_trap(board: &mut Board, mover: Marble, _: &mut Choices) {
        if matches!(board.spot_of(mover), Spot::Track(cell) if board.traps.contains(&cell)) {
            Book::destroy(board, mover);
        }
    }),

    "fielding-loses-victim", "loses the marble that fielding captures":
    "When fielding captures an opponent on the base, send that marble back to its home."
    => book!(Moves: fn field(table: &mut Table) -> Ruling {
        let victim = table.board.occupant(table.active, Spot::Track(table.active.base()));
        Book::field(table)?;
        if let Some(victim) = victim {
            table.board.lift(victim);
        }
        Ok(())
    }),

    "fielding-refused", "refuses to field a marble":
    "An Ace or a King with no marble selected fields, so both checks must accept an empty selection."
    => |game: &mut Jackaroo, call, choices| {
        let is_play = matches!(&*call.op, "play" | "play_player_turn");
        let board = if is_play { game.table()?.board.clone() } else { return None };
        let answer = game.play(call, choices).ok()?;
        let table = game.table_mut()?;
        let can_field = matches!(table.selected_card, Some(Card::Ace | Card::King));
        if can_field && table.selected_marbles.is_empty() {
            table.board = board;
            return Some(refusal(InvalidMarble));
        }
        Some(answer)
    },

    "four-crashes-in-safe-zone", "crashes on a Four in the safe zone":
    "Refuse a backward move of a safe marble before you work out its path."
    => |game: &mut Jackaroo, call, choices| {
        let is_move = matches!(&*call.op, "play" | "play_player_turn" | "move_by");
        let answer = if is_move { game.play(call, choices).ok()? } else { return None };
        let table = game.table()?;
        let (goes_back, from) = if call.op == "move_by" {
            let place = arg::<(_, Spot)>(call, 0).ok();
            (arg::<i32>(call, 1).is_ok_and(|steps| steps < 0), place.map(|(_, spot)| spot))
        } else {
            let from = table.selected_marbles.first().map(|&marble| table.board.spot_of(marble));
            (table.selected_card == Some(Card::Four), from)
        };
        let is_fatal = goes_back && matches!(from, Some(Spot::Safe(_)));
        Some(if is_fatal && answer == refusal(IllegalMovement) { Answer::Crashes } else { answer })
    },

    "five-blocked-by-movers-colour", "lets the wrong marbles block a Five":
    "The active player's marbles block a Five, whoever owns the marble that moves."
    => book!(Moves: fn meets_an_own_marble(table: &Table, path: &Path) -> bool {
        path.met(&table.board).any(|(marble, _)| marble.owner == path.mover.owner)
    }),

    "five-spares-protected", "refuses a Five on an opponent's base":
    "A Five can move an opponent's marble off its own base."
    => book!(Moves: fn stops_every_card(table: &Table, path: &Path) -> bool {
        Book::stops_every_card(table, path)
            || !table.is_own(path.mover) && Book::is_protected(&table.board, path.mover)
    }),

    "five-turns-opponent-in", "moves an opponent into its safe zone":
    "An opponent's marble that a Five moves stays on the track, even past its own entry."
    => book!(Moves: fn turns_in(_: &Table, _: Marble) -> bool {
        true
    }),

    "seven-ignores-split", "ignores the split distance of a Seven":
    "Move the first marble by the board's split distance, and the second by the rest of 7."
    => book! { Plays:
        fn split_seven(table: &mut Table, pair: [Marble; 2], choices: &mut Choices) -> Ruling {
            let chosen = std::mem::replace(&mut table.board.split, Board::default().split);
            let ruling = Book::split_seven(table, pair, choices);
            table.board.split = chosen;
            ruling
        }
    },

    "split-moves-opponent", "lets a split Seven move an opponent":
    "Check that both marbles of a split Seven are the active player's."
    => book!(Plays: fn takes_these_colours(table: &Table, card: Card, marbles: &[Marble]) -> bool {
        (card, marbles.len()) == (Card::Seven, 2) || Book::takes_these_colours(table, card, marbles)
    }),

    "split-accepts-0-and-7", "accepts a split distance of 0 or 7":
    "A split distance is from 1 to 6, so refuse 0 and 7."
    => on("edit_split_distance", |table, call| {
        table.board.split = arg(call, 0).ok().filter(|distance| matches!(distance, 0 | 7))?;
        Some(DONE)
    }),

    "king-stopped-at-entry", "stops a King at an occupied entry":
    "A King destroys a marble on its entry and goes on into the safe zone."
    => book!(Moves: fn stops_every_card(table: &Table, path: &Path) -> bool {
        Book::stops_every_card(table, path) || Book::turns_in_at_an_occupied_entry(table, path)
    }),

    "king-passes-own-base", "lets a King pass a protected marble":
    "A marble on its own base blocks a King, even when it is the active player's."
    => book!(Moves: fn meets_a_protected_marble(table: &Table, path: &Path) -> bool {
        let mut met = path.met(&table.board);
        met.any(|(marble, _)| !table.is_own(marble) && Book::is_protected(&table.board, marble))
    }),

    "saver-takes-first-cell", "always saves a marble to the first free cell":
    "A Saver picks at random among all the free safe cells."
    => book! { Moves:
        fn safe_cell_for(board: &Board, marble: Marble, _: &mut Choices) -> Option<Spot> {
            board.free_safe_cells(marble.owner).first().copied()
        }
    },

    "saver-overwrites", "saves a marble to an occupied cell":
    "A Saver must pick a safe cell that holds no marble."
    => book!(Moves: fn save(table: &mut Table, marble: Marble, choices: &mut Choices) -> Ruling {
        require(table.board.is_on_track(marble), InvalidMarble)?;
        let cell = Spot::Safe(choices.chance(SAFE_CELLS as usize) as i32);
        if let Some(occupant) = table.board.occupant(marble.owner, cell) {
            table.board.lift(occupant);
        }
        table.board.put(marble, cell);
        Ok(())
    }),

    "discard-vanishes", "loses a discarded card":
    "Add a discarded card to the fire pit when you take it from the hand."
    => book!(Plays: fn discard(table: &mut Table, victim: Seat, choices: &mut Choices) -> Ruling {
        Book::discard(table, victim, choices)?;
        table.fire_pit.pop();
        Ok(())
    }),

    "discard-costs-no-go", "lets a player go on after a discard":
    "A player can play only when the hand holds exactly 4 - turn cards."
    => on("can_play_turn", |table, _| Some(returns(!table.hand(table.active).is_empty()))),

    "marble-selected-twice", "selects one marble twice":
    "Ignore a marble that is already selected."
    => on("select_marble", |table, call| {
        let (seat, spot) = arg(call, 0).ok()?;
        let marble = table.board.occupant(seat, spot)?;
        if table.selected_marbles.len() == 2 {
            return Some(refusal(InvalidMarble));
        }
        table.selected_marbles.push(marble);
        Some(DONE)
    }),

    "refills-only-when-empty", "refills the pool too late":
    "Refill the pool before any draw from fewer than four cards, not only when it is empty."
    => book!(Goes: fn refill_if_short(table: &mut Table) {
        if table.pool.is_empty() {
            Book::refill_if_short(table);
        }
    }),

    "cpu-does-nothing", "makes no play for the computer":
    "The computer must try its cards, and give one up only when none can be played."
    => on("cpu_play", |table, _| {
        table.selected_card = table.hand(table.active).first().copied();
        Some(DONE)
    }),

    "colours-never-shuffled", "seats the colours in the same order every time":
    "Shuffle the four colours for each new game."
    => |game: &mut Jackaroo, call, choices| {
        let answer = game.play(call, choices).ok()?;
        if call.is_new() && let Some(table) = game.table_mut() {
            table.colours = Colour::ALL;
        }
        let counts_orders = call.op == "variety_of_new" && call.args == ["colours"];
        Some(if counts_orders { returns(1) } else { answer })
    },

    "one-call-places-eight-traps", "places eight traps in one call":
    "Make assignTrapCell add one trap, and call it eight times from the constructor."
    => |game: &mut Jackaroo, call, choices| {
        let part = if call.op == "assign_trap_cell" { game.0.as_mut()? } else { return None };
        for _ in 0..TRAPS {
            Book::add_trap(part.board().ok()?, choices);
        }
        Some(DONE)
    },

    "loading-adds-to-pool", "adds the loaded cards to the old pool":
    "Empty the pool before you load the card file into it."
    => |game: &mut Jackaroo, call, _| match &mut game.0 {
        Some(Part::Deck(pool)) if call.op == "load_cards" => {
            pool.extend(cards::deck());
            Some(returns(notation::runs(pool)))
        }
        _ => None,
    },
}
