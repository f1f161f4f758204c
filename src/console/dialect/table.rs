//! The keys of a dialect file, and its JSON Schema.

use serde_json::{Value, json};

use crate::games;
use crate::model::console::Typed;
use crate::model::{Console, Vocabulary};
use crate::yaml::{Key, Shape, schema};

#[rustfmt::skip]
const KEYS: &[Key] = &[
    Key::new("game", Shape::Other(game), "The game. Without it, that of the scenarios."),
    Key::new("build", Shape::Text, "In an assignment, the command that builds this submission."),
    Key::new("run", Shape::Text, "In an assignment, the command that starts this submission."),
    Key::new("setup", Shape::TEXTS, "The lines that are typed before the first move."),
    Key::new("players", PLAYERS, "What the program calls the two players, first mover first."),
    Key::new("turn", Shape::Text, "A pattern whose group is the player who is asked."),
    Key::new("win", Shape::Text, "A pattern for a win, whose group is the winner."),
    Key::new("draw", Shape::Text, "A pattern for a draw."),
    Key::new("error", Shape::Text, "A pattern for a refusal."),
    Key::new("retry", Shape::Text, "A pattern for a refusal after which only the last line is asked again."),
    Key::new("after_error", Shape::TEXTS, "The lines that are typed after a refusal."),
    Key::new("row", Shape::Text, "A pattern for a line of the board, whose group holds the cells."),
    Key::new("cell", Shape::Text, "A pattern for one cell, whose group is what the cell holds.").required(r"'\| (.) '"),
    Key::new("empty", Shape::Text, "What an empty cell holds, or a pattern for it. Blanks by default."),
    Key::new("unused", UNUSED, "A pattern for one item of the list of unused pieces, or `list` and `item`."),
    Key::new("base", BASE, "The number of the first column or row."),
    Key::new("words", WORDS, "For each blank, what is typed for each of its values."),
    Key::new("order", Shape::TEXTS, "The pieces in the order in which `{index}` counts them."),
    Key::new("keys", TYPING, "Types one key at a time: `true`, or `without_enter`."),
    Key::new("settle", Shape::Quantity, "How long a program that seems to wait must also have been quiet."),
    Key::new("silence", Shape::Quantity, "Takes this much silence for waiting, instead of looking at the process."),
    Key::new("prompt", Shape::Text, "A pattern for the end of a reply, which spares the silence."),
];

const PLAYERS: Shape = Shape::Other(
    || json!({"type": "array", "minItems": 2, "maxItems": 2, "items": schema::of(Shape::TEXTS)}),
);
const UNUSED: Shape = Shape::Or(
    &Shape::Text,
    &[Key::new("list", Shape::Text, ""), Key::new("item", Shape::Text, "").required("PATTERN")],
);
const BASE: Shape = Shape::Other(|| json!({"type": "integer", "default": 1}));
const WORDS: Shape = Shape::Other(
    || json!({"type": "object", "additionalProperties": {"type": ["array", "object"]}}),
);
const TYPING: Shape = Shape::Other(|| json!({"enum": [true, false, "without_enter"]}));

/// The bundled games that are played at a terminal.
pub(super) fn console_games() -> impl Iterator<Item = &'static Vocabulary> {
    games::all().iter().map(|game| &*game.vocabulary).filter(|it| it.console.is_some())
}

fn game() -> Value {
    json!({"enum": Value::from_iter(console_games().map(|game| &*game.name))})
}

/// The operations of a game that have a key of their own.
pub(super) fn typed_ops(console: &Console) -> impl Iterator<Item = &Typed> {
    console.typed.iter().filter(|typed| !typed.effect.is_set_up())
}

/// The keys of a dialect for any of these games.
pub(super) fn table<'a>(consoles: impl IntoIterator<Item = &'a Console>) -> Vec<Key> {
    let typed = consoles.into_iter().flat_map(typed_ops);
    let own = typed.map(|typed| {
        Key::new(typed.op, Shape::TEXTS, "The lines that are typed for this operation.")
    });
    KEYS.iter().copied().chain(own).collect()
}

pub(crate) fn schema() -> Value {
    schema::file("dialect", &table(console_games().filter_map(|game| game.console.as_deref())))
}
