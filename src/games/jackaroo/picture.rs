//! Draws marbles and hands, a row for each seat.

use serde_json::Value;

use super::board::{Seat, Spot};
use super::notation::{Spelled, place_word};
use super::table::Table;
use crate::model::Board;

fn by_seat(places: &[(Seat, Spot)], seat: Seat) -> Vec<String> {
    places.iter().filter(|(owner, _)| *owner == seat).copied().map(place_word).collect()
}

pub(super) fn marbles(value: &Value) -> Option<Board> {
    let mut places = Vec::<(Seat, Spot)>::read(value)?;
    places.sort();
    Some(Board::new([], Seat::ALL.map(|seat| (seat.name().into(), by_seat(&places, seat)))))
}

pub(super) fn hands(value: &Value) -> Option<Board> {
    let hands = Vec::<Vec<String>>::read(value)?;
    Some(Board::new([], Seat::ALL.map(|seat| seat.name().into()).into_iter().zip(hands)))
}

/// Draws the marbles and the traps, with the selected marbles marked.
pub(super) fn table(table: &Table) -> Board {
    let places = table.board.places();
    let label = |seat: Seat| {
        if seat == table.active { format!("{} to play", seat.name()) } else { seat.name().into() }
    };
    let seats = Seat::ALL.map(|seat| (label(seat), by_seat(&places, seat)));
    let traps: Vec<String> = table.board.traps.iter().map(i32::to_string).collect();
    let traps = (!traps.is_empty()).then(|| ("traps".into(), traps));
    let mut picture = Board::new([], seats.into_iter().chain(traps));
    for &marble in &table.selected_marbles {
        let word = place_word((marble.owner, table.board.spot_of(marble)));
        if let Some(column) = by_seat(&places, marble.owner).iter().position(|own| *own == word) {
            picture.mark(marble.owner as usize, column);
        }
    }
    picture
}
