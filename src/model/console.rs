//! What a game's operations and state fields mean at a terminal.
//!
//! This is the half that all programs of a game share. A dialect holds the half that differs.

use super::{Call, State};

#[derive(Debug)]
pub(crate) struct Console {
    pub rows: usize,
    pub columns: usize,
    /// The two values of `turn`. The first is the player who first puts something on the board.
    pub seats: [&'static str; 2],
    /// The state field that holds what the next move puts on the board.
    pub mark: &'static str,
    /// The operations that a person can make, besides `new`.
    pub typed: Vec<Typed>,
    pub blanks: Vec<Blank>,
    /// The value of each blank that a call fills. `None` for nonsense, which is typed as it is.
    pub fill: fn(&Call) -> Option<Fillings>,
    /// Legal calls that end with something put on the board, in a game that is running.
    pub any_move: fn(&State) -> Vec<Call>,
    /// The error kind of a call that nobody could type, since the program asks for something else.
    pub out_of_turn: &'static str,
    /// The moves of a short game with a refusal and a win in it, on which to try a dialect.
    pub sample: &'static str,
}

pub(crate) type Fillings = Vec<(&'static str, String)>;

impl Console {
    /// State fields that are read off the screen, where a game has them.
    pub const GRID: &str = "grid";
    pub const RESULT: &str = "result";
    pub const TURN: &str = "turn";
    pub const STARTER: &str = "starter";
    pub const UNUSED: &str = "unused";

    /// The `result` of a game that no seat won.
    pub const DRAW: &str = "draw";
    /// The blank for a player's name, and the names that `new` gives.
    pub const NAME: &str = "name";
    pub const NAMES: [&str; 2] = ["Ann", "Bob"];

    pub fn typed(&self, op: &str) -> Option<&Typed> {
        self.typed.iter().find(|typed| typed.op == op)
    }

    pub fn with_effect(&self, effect: Effect) -> Option<&Typed> {
        self.typed.iter().find(|typed| typed.effect == effect)
    }

    /// Whether a blank belongs to the set-up, and not to play.
    pub fn is_chosen(&self, blank: &Blank) -> bool {
        self.typed(blank.op).is_some_and(|typed| typed.effect.is_set_up())
    }

    pub fn blank(&self, name: &str) -> Option<&Blank> {
        self.blanks.iter().find(|blank| blank.name == name)
    }
}

#[derive(Debug)]
pub(crate) struct Typed {
    pub op: &'static str,
    pub effect: Effect,
    /// The line that is typed when a dialect gives none.
    pub usually: Option<&'static str>,
}

/// How one can tell that a program accepted an operation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Effect {
    /// The board changes.
    Marks,
    /// The other player is asked. Its argument is one of `unused`.
    Hands,
    /// The program ends.
    Quits,
    /// Starts the program again with these two names, and stops at its first choice.
    SetsUp,
    /// The set-up goes on. `new` makes the first choice for one player, the second for the other.
    Chooses,
}

impl Effect {
    pub fn is_set_up(self) -> bool {
        matches!(self, Self::SetsUp | Self::Chooses)
    }
}

/// A `{name}` in the lines of a dialect.
#[derive(Debug)]
pub(crate) struct Blank {
    pub name: &'static str,
    /// The operation that fills it.
    pub op: &'static str,
    /// The values that a legal call can give it.
    pub values: Vec<String>,
    pub spelling: Spelling,
}

/// How a value is typed when a dialect has no word for it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Spelling {
    AsItIs,
    /// A number from 1, counted from the dialect's `base` instead.
    Counted,
    /// Its place among those that are `unused`, counted from `base`.
    Ranked,
}

impl Blank {
    pub fn new<T: ToString>(
        name: &'static str,
        op: &'static str,
        values: impl IntoIterator<Item = T>,
        spelling: Spelling,
    ) -> Self {
        let values = values.into_iter().map(|value| value.to_string()).collect();
        Self { name, op, values, spelling }
    }
}
