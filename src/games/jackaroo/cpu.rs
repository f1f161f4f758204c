//! The computer player: it tries its cards at random until one works, or else gives one up.

use std::collections::{BTreeSet, VecDeque};

use super::board::Marble;
use super::cards::Card;
use super::goes::{Book, Goes, shuffle};
use super::plays::Plays;
use super::table::{Ruling, Table};
use crate::games::Choices;

/// The most boards that are searched, of those that refused split sevens leave behind.
const MAX_BOARDS: usize = 3000;

/// Every selection that passes the card's two checks.
fn selections<R: Plays>(table: &Table, card: Card) -> Vec<Vec<Marble>> {
    let marbles = R::actionable_marbles(table);
    let mut all = vec![Vec::new()];
    for &first in &marbles {
        all.push(vec![first]);
        all.extend(marbles.iter().filter(|&&other| other != first).map(|&then| vec![first, then]));
    }
    all.retain(|each| {
        R::takes_so_many(card, each.len()) && R::takes_these_colours(table, card, each)
    });
    all
}

pub(super) fn play<R: Goes>(table: &mut Table, choices: &mut Choices) {
    let mut cards = table.hand(table.active).to_vec();
    shuffle(&mut cards, choices);
    for card in cards {
        table.selected_card = Some(card);
        let mut selections = selections::<R>(table, card);
        shuffle(&mut selections, choices);
        if selections.iter().any(|marbles| R::act(table, card, marbles, choices).is_ok()) {
            return;
        }
    }
    table.selected_card = table.hand(table.active).first().copied();
}

/// Everything that can come of one action.
pub(super) fn outcomes<R: Plays>(
    table: &Table,
    card: Card,
    marbles: &[Marble],
) -> Vec<(Ruling, Table)> {
    let (mut choices, mut outcomes) = (Choices::listed(), Vec::new());
    loop {
        let mut next = table.clone();
        outcomes.push((R::act(&mut next, card, marbles, &mut choices), next));
        if !choices.advance() {
            return outcomes;
        }
    }
}

/// Whether some play works however the computer tries it. It tries a pair of marbles in one order
/// only, and a Queen on one victim only. The board may offer it only its own marbles.
pub(super) fn cannot_miss_a_play(table: &Table) -> bool {
    let always_works = |card, marbles: &[Marble]| {
        outcomes::<Book>(table, card, marbles).iter().all(|(ruling, _)| ruling.is_ok())
    };
    table.hand(table.active).iter().any(|&card| {
        selections::<Book>(table, card).into_iter().any(|marbles| {
            let reversed: Vec<Marble> = marbles.iter().rev().copied().collect();
            marbles.iter().all(|&marble| table.is_own(marble))
                && always_works(card, &marbles)
                && always_works(card, &reversed)
        })
    })
}

/// A fair end to the computer's play with this card selected, for which `is_it` holds.
///
/// Refused split sevens may each leave their first half behind before a play works.
pub(super) fn find_outcome(
    start: &Table,
    selected: Card,
    is_it: impl Fn(&Table) -> bool,
) -> Option<Table> {
    let key = |table: &Table| (table.board.places(), table.board.traps.clone());
    let start = Table { selected_card: Some(selected), ..start.clone() };
    let tries = |table: &Table, card| {
        let selections = selections::<Book>(table, card);
        let all = selections.iter().flat_map(|marbles| outcomes::<Book>(table, card, marbles));
        all.collect::<Vec<_>>()
    };
    let mut known = BTreeSet::from([key(&start)]);
    let mut waiting = VecDeque::from([start.clone()]);
    while let Some(table) = waiting.pop_front() {
        let mut played = tries(&table, selected).into_iter();
        if let Some((_, next)) = played.find(|(ruling, next)| ruling.is_ok() && is_it(next)) {
            return Some(next);
        }
        if is_it(&table) && (table != start || !cannot_miss_a_play(&start)) {
            return Some(table);
        }
        if table.hand(table.active).contains(&Card::Seven) {
            for (ruling, next) in tries(&table, Card::Seven) {
                if ruling.is_err() && known.len() < MAX_BOARDS && known.insert(key(&next)) {
                    waiting.push_back(next);
                }
            }
        }
    }
    None
}
