//! Between the game's types and the JSON of calls and states.

use serde_json::{Value, json};

use super::pieces::{Card, Plays, SEATS, is_legal_stack};
use super::rules::Rules;
use super::scene::Scene;
use crate::games::Unplayable;
use crate::model::{Call, State, text};

#[derive(Clone, Copy)]
pub(super) struct Arguments<'a>(pub &'a Call);

impl<'a> Arguments<'a> {
    fn read<T>(self, at: usize, read: fn(&'a Value) -> Option<T>) -> Result<T, Unplayable> {
        self.0.args.get(at).and_then(read).ok_or_else(|| Unplayable::unknown(self.0))
    }

    pub fn int(self, at: usize) -> Result<i64, Unplayable> {
        self.read(at, Value::as_i64)
    }

    pub fn text(self, at: usize) -> Result<&'a str, Unplayable> {
        self.read(at, Value::as_str)
    }

    pub fn card(self, at: usize) -> Result<Card, Unplayable> {
        card(self.read(at, Some)?)
    }

    pub fn cards(self, at: usize) -> Result<Vec<Card>, Unplayable> {
        each(self.read(at, Some)?, card)
    }

    pub fn slots(self, at: usize) -> Result<Vec<Option<Card>>, Unplayable> {
        each(self.read(at, Some)?, |slot| (!slot.is_null()).then(|| card(slot)).transpose())
    }

    pub fn rows(self, at: usize) -> Result<Vec<Vec<Card>>, Unplayable> {
        read_rows(self.read(at, Some)?)
    }
}

fn not(what: &str, value: &Value) -> Unplayable {
    Unplayable(format!("{} is not {what}", text::clip(&value.to_string())))
}

fn card(value: &Value) -> Result<Card, Unplayable> {
    Card::new(value.as_i64().ok_or_else(|| not("a card", value))?)
}

fn each<T>(list: &Value, read: fn(&Value) -> Result<T, Unplayable>) -> Result<Vec<T>, Unplayable> {
    list.as_array().ok_or_else(|| not("a list", list))?.iter().map(read).collect()
}

pub(super) fn read_rows(rows: &Value) -> Result<Vec<Vec<Card>>, Unplayable> {
    each(rows, |row| each(row, card))
}

pub(super) fn plays(cards: Vec<Card>) -> Result<Plays, Unplayable> {
    Plays::try_from(cards).map_err(|cards| {
        Unplayable(format!("a round has {SEATS} cards, in seat order, not {}", cards.len()))
    })
}

pub(super) fn numbers(cards: &[Card]) -> Value {
    cards.iter().map(|card| card.number()).collect()
}

pub(super) fn rows<'a>(rows: impl IntoIterator<Item = &'a Vec<Card>>) -> Value {
    rows.into_iter().map(|row| numbers(row)).collect()
}

pub(super) fn state<R: Rules>(scene: &Scene<R>) -> State {
    let (players, stacks) = (scene.players(), scene.stacks());
    let hands = || players.iter().map(|player| &player.hand);
    let fields = [
        ("stacks", rows(stacks)),
        ("hands", rows(hands())),
        ("piles", rows(players.iter().map(|player| &player.pile))),
        ("played", numbers(&scene.played)),
        ("names", players.iter().map(|player| player.name.as_str()).collect()),
        ("stack_sizes", stacks.iter().map(Vec::len).collect()),
        ("hand_sizes", hands().map(Vec::len).collect()),
        ("stacks_legal", json!(stacks.iter().all(|stack| is_legal_stack(stack)))),
        ("hands_ascending", json!(hands().all(|hand| hand.is_sorted()))),
        ("hand_shown", numbers(&scene.listed)),
        ("tables_shown", json!(scene.tables_shown)),
        ("piles_shown", rows(&scene.piles_shown)),
    ];
    fields.into_iter().map(|(name, value)| (name.into(), value)).collect()
}
