//! Reads cards from the JSON values of calls, and writes a scene as state fields.

use serde_json::{Value, json};

use super::pieces::{Card, Plays, SEATS, is_legal_stack};
use super::rules::Rules;
use super::scene::Scene;
use crate::games::Unplayable;
use crate::games::translate::{Arguments, Playable, state_of};
use crate::model::{State, text};

impl Arguments<'_> {
    pub(super) fn card(self, at: usize) -> Playable<Card> {
        card(self.read(at, Some)?)
    }

    pub(super) fn cards(self, at: usize) -> Playable<Vec<Card>> {
        each(self.read(at, Some)?, card)
    }

    pub(super) fn slots(self, at: usize) -> Playable<Vec<Option<Card>>> {
        each(self.read(at, Some)?, |slot| (!slot.is_null()).then(|| card(slot)).transpose())
    }

    pub(super) fn rows(self, at: usize) -> Playable<Vec<Vec<Card>>> {
        read_rows(self.read(at, Some)?)
    }
}

fn not(what: &str, value: &Value) -> Unplayable {
    Unplayable(format!("{} is not {what}", text::clip(&value.to_string())))
}

fn card(value: &Value) -> Playable<Card> {
    Card::new(value.as_i64().ok_or_else(|| not("a card", value))?)
}

fn each<T>(list: &Value, read: fn(&Value) -> Playable<T>) -> Playable<Vec<T>> {
    list.as_array().ok_or_else(|| not("a list", list))?.iter().map(read).collect()
}

pub(super) fn read_rows(rows: &Value) -> Playable<Vec<Vec<Card>>> {
    each(rows, |row| each(row, card))
}

pub(super) fn plays(cards: Vec<Card>) -> Playable<Plays> {
    Plays::try_from(cards).map_err(|cards| {
        Unplayable(format!("a round has {SEATS} cards, in seat order, not {}", cards.len()))
    })
}

pub(super) fn state<R: Rules>(scene: &Scene<R>) -> State {
    let (players, stacks) = (scene.players(), scene.stacks());
    let hands: Vec<_> = players.iter().map(|player| &player.hand).collect();
    state_of([
        ("stacks", json!(stacks)),
        ("hands", json!(hands)),
        ("piles", players.iter().map(|player| json!(player.pile)).collect()),
        ("played", json!(scene.played)),
        ("names", players.iter().map(|player| player.name.as_str()).collect()),
        ("stack_sizes", stacks.iter().map(Vec::len).collect()),
        ("hand_sizes", hands.iter().map(|hand| hand.len()).collect()),
        ("stacks_legal", json!(stacks.iter().all(|stack| is_legal_stack(stack)))),
        ("hands_ascending", json!(hands.iter().all(|hand| hand.is_sorted()))),
        ("hand_shown", json!(scene.listed)),
        ("tables_shown", json!(scene.tables_shown)),
        ("piles_shown", json!(scene.piles_shown)),
    ])
}
