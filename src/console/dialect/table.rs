//! The keys of a dialect file, and its JSON Schema.

use serde_json::{Value, json};

use crate::games;
use crate::model::console::{Lines, Typed};
use crate::model::{Console, Vocabulary};
use crate::spec::GAME_PATH;
use crate::yaml::{Key, Shape, schema};

#[rustfmt::skip]
pub(super) const KEYS: &[Key] = &[
    Key::new("game", Shape::Other(game), "The game. Without it, that of the scenarios."),
    Key::new("build", Shape::Text, "In an assignment, the command that builds this submission."),
    Key::new("run", Shape::Text, "In an assignment, the command that starts this submission."),
    Key::new("args", Shape::TEXTS, "Words that are added to the command that starts the program."),
    Key::new("setup", Shape::TEXTS, "The lines that are typed before the first move."),
    Key::new("again", Shape::TEXTS, "The lines that start another game after a result."),
    Key::new("players", PLAYERS, "What the program calls the players, first mover first."),
    Key::new("pieces", Shape::TEXTS, "How each player's pieces are drawn, if the start is random and there is no `turn`."),
    Key::new("turn", Shape::Text, "A pattern whose group is the player who is asked."),
    Key::new("win", Shape::Text, "A pattern for a win, whose group is the winner."),
    Key::new("draw", Shape::Text, "A pattern for a draw."),
    Key::new("loss", Shape::Text, "A pattern for a lost game of one player."),
    Key::new("error", Shape::Text, "A pattern for a refusal."),
    Key::new("retry", Shape::Text, "A pattern for a refusal after which only the last line is asked again."),
    Key::new("after_error", Shape::TEXTS, "The lines that are typed after a refusal."),
    Key::new("avoid", Shape::TEXTS, "Words that the program takes for commands, which are never typed as bad input."),
    Key::new("next", Shape::Text, "A pattern for the question that asks for a later line of a move."),
    Key::new("board", Shape::TEXTS, "The lines of the board, with `{}` for each cell."),
    Key::new("row", Shape::Text, "A pattern for a line of the board, whose group holds the cells."),
    Key::new("cell", Shape::Text, "A pattern for one cell, whose group is what the cell holds.").required(r"'\| (.) '"),
    Key::new("empty", Shape::Text, "What an empty cell holds, or a pattern for it. Blanks by default."),
    Key::new("unused", UNUSED, "A pattern for one item of the list of unused pieces, or `list` and `item`."),
    Key::new("base", BASE, "The number of the first column or row."),
    Key::new("words", WORDS, "For each blank, what is typed for each of its values."),
    Key::new("order", Shape::TEXTS, "The pieces in the order in which `{index}` counts them."),
    Key::new("keys", TYPING, "Types one key at a time: `true`, `without_enter` or `as_needed`."),
    Key::new("pauses", PAUSES, "Whether the pauses that the program makes for effect are shortened."),
    Key::new("settle", Shape::Quantity, "How long a program that seems to wait must also have been quiet."),
    Key::new("silence", Shape::Quantity, "Takes this much silence for waiting, instead of looking at the process."),
    Key::new("prompt", Shape::Text, "A pattern for the end of a reply, which spares the silence."),
];

const PLAYERS: Shape =
    Shape::Other(|| json!({"type": "array", "minItems": 2, "items": schema::of(Shape::TEXTS)}));
const UNUSED: Shape = Shape::Or(
    &Shape::Text,
    &[Key::new("list", Shape::Text, ""), Key::new("item", Shape::Text, "").required("PATTERN")],
);
const BASE: Shape = Shape::Other(|| json!({"type": "integer", "default": 1}));
const WORDS: Shape = Shape::Other(
    || json!({"type": "object", "additionalProperties": {"type": ["array", "object"]}}),
);
const PAUSES: Shape = Shape::Other(|| json!({"enum": ["shorten", "keep"]}));
const TYPING: Shape = Shape::Other(|| json!({"enum": [true, false, "without_enter", "as_needed"]}));

/// The bundled games that are played at a terminal.
pub(super) fn console_games() -> impl Iterator<Item = &'static Vocabulary> {
    games::all().iter().map(|game| &*game.vocabulary).filter(|it| it.console.is_some())
}

fn game_file() -> Value {
    json!({"type": "string", "pattern": GAME_PATH})
}

fn game() -> Value {
    let names = Value::from_iter(console_games().map(|game| &*game.name));
    json!({"anyOf": [{"enum": names}, game_file()]})
}

/// Whether every dialect has a key of this name, so that no operation can.
pub(crate) fn is_key(name: &str) -> bool {
    KEYS.iter().any(|key| key.name == name)
}

/// The operations of a game that have a key of their own, each with its usual line.
pub(super) fn typed_ops(console: &Console) -> impl Iterator<Item = (&Typed, Option<&str>)> + Clone {
    console.typed.iter().filter_map(|typed| match &typed.lines {
        Lines::Own(usually) if !typed.effect.is_set_up() => Some((typed, usually.as_deref())),
        _ => None,
    })
}

pub(crate) fn schema() -> Value {
    let typed = console_games().filter_map(|game| game.console.as_deref()).flat_map(typed_ops);
    let about = "The lines that are typed for this operation.";
    let own = typed.map(|(typed, _)| Key::new(&typed.op, Shape::TEXTS, about));
    let table = Vec::from_iter(KEYS.iter().copied().chain(own));
    let mut schema = schema::file("dialect", &table);
    // Only its game file knows the operations of an instructor's game.
    schema["additionalProperties"] = schema::of(Shape::TEXTS);
    schema["if"] = json!({"required": ["game"], "properties": {"game": game_file()}});
    let names =
        Vec::from_iter(schema["properties"].as_object().into_iter().flat_map(|it| it.keys()));
    schema["else"] = json!({"propertyNames": {"enum": names}});
    schema
}
