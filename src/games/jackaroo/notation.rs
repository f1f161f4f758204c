//! How seats, marbles, cards and moves are spelled in scenarios and on the wire.

use serde_json::{Value, json};

use super::board::{SAFE_CELLS, Seat, Spot, TRACK_LENGTH};
use super::card_file::Row;
use super::cards::Card;
use super::table::Colour;
use crate::model::{Call, Move, Tally, text};

impl Seat {
    pub fn name(self) -> &'static str {
        ["A", "B", "C", "D"][self as usize]
    }
}

impl Colour {
    pub fn name(self) -> &'static str {
        ["RED", "GREEN", "BLUE", "YELLOW"][self as usize]
    }
}

impl Card {
    pub fn name(self) -> &'static str {
        self.into()
    }
}

/// A thing that can be read from an argument or a state field.
pub(super) trait Spelled: Sized {
    fn read(value: &Value) -> Option<Self>;
}

/// Implements [`Spelled`] for each type, with the function that reads it.
macro_rules! spelled {
    ($($of:ty: $read:expr,)*) => {$(
        impl Spelled for $of {
            fn read(value: &Value) -> Option<Self> {
                let read: fn(&Value) -> Option<Self> = $read;
                read(value)
            }
        }
    )*};
}

spelled! {
    Seat: |value| Seat::ALL.into_iter().find(|seat| value == seat.name()),
    Colour: |value| Colour::ALL.into_iter().find(|colour| value == colour.name()),
    Card: |value| value.as_str()?.parse().ok(),
    (Seat, Spot): |value| read_place(value.as_str()?).ok(),
    i32: |value| value.as_i64()?.try_into().ok(),
    bool: Value::as_bool,
    String: |value| value.as_str().map(String::from),
}

impl<T: Spelled> Spelled for Vec<T> {
    fn read(value: &Value) -> Option<Self> {
        value.as_array()?.iter().map(T::read).collect()
    }
}

impl<T: Spelled> Spelled for Option<T> {
    fn read(value: &Value) -> Option<Self> {
        if value.is_null() { Some(None) } else { T::read(value).map(Some) }
    }
}

/// Spells a place: `A5` on the track, `As0` in the safe zone, `Ah` at home.
pub(super) fn place_word((seat, spot): (Seat, Spot)) -> String {
    match spot {
        Spot::Track(cell) => format!("{}{cell}", seat.name()),
        Spot::Safe(cell) => format!("{}s{cell}", seat.name()),
        Spot::Home => format!("{}h", seat.name()),
    }
}

/// Reads a place. Each has one spelling, because boards are compared word for word.
pub(super) fn read_place(word: &str) -> Result<(Seat, Spot), String> {
    let below = |digits: &str, end| digits.parse().ok().filter(|cell| (0..end).contains(cell));
    let read = |seat: Seat| {
        let rest = word.strip_prefix(seat.name())?;
        let spot = match rest.strip_prefix('s') {
            Some(cell) => Spot::Safe(below(cell, SAFE_CELLS)?),
            None if rest == "h" => Spot::Home,
            None => Spot::Track(below(rest, TRACK_LENGTH)?),
        };
        (place_word((seat, spot)) == word).then_some((seat, spot))
    };
    Seat::ALL.into_iter().find_map(read).ok_or_else(|| {
        "a marble is a seat from A to D and a place: `A0` to `A99` on the track, `As0` to `As3` \
         in the safe zone, or `Ah` at home"
            .into()
    })
}

pub(super) fn card_names(cards: &[Card]) -> Value {
    let mut cards = cards.to_vec();
    cards.sort();
    cards.into_iter().map(Card::name).collect()
}

/// The pool in its order, like `6 ace, 10 two`.
pub(super) fn runs(pool: &[Card]) -> Value {
    pool.chunk_by(Card::eq).map(|run| format!("{} {}", run.len(), run[0].name())).collect()
}

/// A card with all that its row says, like `king 13 HEART | King | Moves 13`.
pub(super) fn card_in_full(row: &Row) -> String {
    let face = row.card.rank().zip(row.suit).map(|(rank, suit)| format!(" {rank} {suit}"));
    format!("{}{} | {} | {}", row.card.name(), face.unwrap_or_default(), row.name, row.description)
}

/// Expands a whole go: `six:A5`, `jack:A5:B40`, `ace`, `lose:two`, `cpu` or `skip`.
pub(super) fn expand(word: &str, _: &Tally) -> Result<Move, String> {
    let cards = Card::ALL.map(Card::name);
    let advice = |name| text::suggest(name, cards.into_iter().chain(["lose", "cpu", "skip"]));
    let card = |name| if cards.contains(&name) { Ok(json!(name)) } else { Err(advice(name)) };
    let parts: Vec<&str> = word.split(':').collect();
    let action = match parts[..] {
        [] | ["skip"] => None,
        ["cpu"] => Some(Call::new("cpu_play", [])),
        ["lose", name] => Some(Call::new("select_card", [card(name)?])),
        ["lose", ..] => return Err("name the one card that is lost, like `lose:two`".into()),
        [name, ref marbles @ ..] => {
            marbles.iter().try_for_each(|marble| read_place(marble).map(drop))?;
            Some(Call::new("play", [card(name)?, json!(marbles)]))
        }
    };
    let closing = [Call::new("end_player_turn", []), Call::new("check_win", [])];
    Ok(Move { calls: action.into_iter().chain(closing).collect(), running: Some(Value::Null) })
}
