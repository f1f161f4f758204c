//! What a game's operations and state fields mean at a terminal.
//!
//! This is the half that all programs of a game share. A dialect holds the half that differs.

use std::fmt;

use serde_json::Value;

use super::{Call, Grid, Name, State};

pub(crate) struct Console {
    /// The names of the state fields that are read off the screen. A game need not have all three.
    pub grid: Name,
    pub turn: Name,
    pub result: Name,
    /// The values of `turn`. The first is the player who first puts something on the board. The
    /// only seat of a game for one is [`Self::WIN`].
    pub seats: Vec<Name>,
    pub pieces: Pieces,
    /// The operations that a person can make, besides `new`.
    pub typed: Vec<Typed>,
    pub blanks: Vec<Blank>,
    pub fill: Box<Fill>,
    pub options: Box<Options>,
    /// How a move says where it goes, if it is one call that names a column or a cell.
    pub aim: Option<Aim>,
    /// The error kind of a call that nobody could type, since the program asks for something else.
    pub out_of_turn: Option<&'static str>,
}

/// Gives the value of each blank that a call fills. `None` for nonsense, which is typed as it is.
type Fill = dyn Fn(&Call, Size) -> Option<Fillings> + Send + Sync;
/// Gives calls among which are all the legal moves of a running game.
type Options = dyn Fn(&State) -> Vec<Call> + Send + Sync;

pub(crate) type Fillings = Vec<(Name, String)>;

impl fmt::Debug for Console {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Console").field("seats", &self.seats).finish_non_exhaustive()
    }
}

/// How one can tell what a cell holds.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Pieces {
    /// The program chooses how each is drawn. This state field holds the one that is put next.
    Next(Name),
    /// The program chooses, and each is known by where the rules first have it.
    Found,
    /// Each is drawn as it is written, as a number is.
    Written,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Size {
    pub rows: usize,
    pub columns: usize,
}

impl Size {
    pub fn cells(self) -> usize {
        self.rows * self.columns
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Axis {
    Row,
    Column,
    /// A cell's number in reading order.
    Cell,
}

impl Axis {
    pub const ALL: [Self; 3] = [Self::Row, Self::Column, Self::Cell];

    /// The name of its blank.
    pub fn name(self) -> &'static str {
        ["row", "column", "cell"][self as usize]
    }

    pub fn len(self, size: Size) -> usize {
        [size.rows, size.columns, size.cells()][self as usize]
    }
}

/// A row and a column, each counted from 1. They may be off the board.
pub(crate) type Place = (i64, i64);

/// A move whose arguments say where it goes.
#[derive(Clone, Debug)]
pub(crate) struct Aim {
    pub op: Name,
    /// What each argument counts, and the number from which it does.
    pub args: Vec<(Axis, i64)>,
}

impl Aim {
    /// The blanks that its calls fill. With a column alone, the piece finds its own row.
    pub fn axes(&self) -> &'static [Axis] {
        if matches!(self.args[..], [(Axis::Column, _)]) { &[Axis::Column] } else { &Axis::ALL }
    }

    pub fn place_of(&self, call: &Call, size: Size) -> Option<Place> {
        let (mut place, columns) = ((1, 1), size.columns.max(1) as i64);
        for ((axis, first), arg) in self.args.iter().zip(&call.args) {
            let number = arg.as_i64().or_else(|| arg.as_str()?.parse().ok())?;
            let at = number.checked_sub(*first).filter(|at| at.unsigned_abs() < 1 << 32)?;
            match axis {
                Axis::Row => place.0 = at + 1,
                Axis::Column => place.1 = at + 1,
                Axis::Cell => place = (at.div_euclid(columns) + 1, at.rem_euclid(columns) + 1),
            }
        }
        (call.op == self.op).then_some(place)
    }

    /// The number from 1 that each blank has for a place. Off the board, so is its cell.
    pub fn numbers(&self, (row, column): Place, size: Size) -> Vec<(Axis, i64)> {
        let columns = size.columns as i64;
        let cell = match column {
            ..=0 => column,
            _ if column > columns => size.cells() as i64 + column - columns,
            _ => (row - 1) * columns + column,
        };
        self.axes().iter().map(|&axis| (axis, [row, column, cell][axis as usize])).collect()
    }
}

impl Console {
    /// State fields that are read off the screen, where a game has them.
    pub const GRID: &str = "grid";
    pub const RESULT: &str = "result";
    pub const TURN: &str = "turn";
    pub const STARTER: &str = "starter";
    pub const UNUSED: &str = "unused";

    /// The `result` of a game that no seat won, and those of a game for one.
    pub const DRAW: &str = "draw";
    pub const WIN: &str = "win";
    pub const LOSS: &str = "loss";
    /// The operation that ends the program.
    pub const QUIT: &str = "quit";
    /// The blank for a player's name, and the names that `new` gives.
    pub const NAME: &str = "name";
    pub const NAMES: [&str; 2] = ["Ann", "Bob"];

    /// A console with the usual names of fields, at which nothing can be typed yet.
    pub fn new(seats: Vec<Name>, pieces: Pieces) -> Self {
        Self {
            grid: Self::GRID.into(),
            turn: Self::TURN.into(),
            result: Self::RESULT.into(),
            seats,
            pieces,
            typed: Vec::new(),
            blanks: Vec::new(),
            fill: Box::new(|_, _| None),
            options: Box::new(|_| Vec::new()),
            aim: None,
            out_of_turn: None,
        }
    }

    /// The name that is typed for a player who was given none.
    pub fn name_of(player: usize) -> String {
        let name = Self::NAMES.iter().chain(&["Cleo", "Dev", "Eva", "Finn"]).nth(player);
        name.map_or_else(|| format!("Guest{player}"), |name| (*name).into())
    }

    /// The cells of the board in a state, row by row, and its size.
    pub fn board_in(&self, state: &State) -> (Vec<String>, Size) {
        let rows = state.get(&*self.grid).and_then(Value::as_array).into_iter().flatten();
        let rows: Vec<_> = rows.filter_map(Value::as_str).map(Grid::cells).collect();
        (rows.concat(), Size { rows: rows.len(), columns: rows.first().map_or(0, Vec::len) })
    }

    /// What the next move puts on the board, if the state says.
    pub fn next_piece<'s>(&self, state: &'s State) -> Option<&'s str> {
        let Pieces::Next(field) = &self.pieces else { return None };
        state.get(&**field)?.as_str()
    }

    pub fn typed(&self, op: &str) -> Option<&Typed> {
        self.typed.iter().find(|typed| typed.op == op)
    }

    pub fn with_effect(&self, effect: Effect) -> Option<&Typed> {
        self.typed.iter().find(|typed| typed.effect == effect)
    }

    /// Whether a blank belongs to the set-up, and not to play.
    pub fn is_chosen(&self, blank: &Blank) -> bool {
        self.typed(&blank.op).is_some_and(|typed| typed.effect.is_set_up())
    }

    pub fn blank(&self, name: &str) -> Option<&Blank> {
        self.blanks.iter().find(|blank| blank.name == name)
    }
}

#[derive(Debug)]
pub(crate) struct Typed {
    pub op: Name,
    pub effect: Effect,
    pub lines: Lines,
}

impl Typed {
    pub fn new(op: impl Into<Name>, effect: Effect, usually: Option<&str>) -> Self {
        Self { op: op.into(), effect, lines: Lines::Own(usually.map(String::from)) }
    }
}

/// What is typed for an operation.
#[derive(Debug, PartialEq)]
pub(crate) enum Lines {
    /// The dialect says, under the operation's name. If it does not, this line is typed.
    Own(Option<String>),
    /// The lines of this move, with nonsense in every blank.
    Of(Name),
}

/// How one can tell that a program accepted an operation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Effect {
    /// The board changes. If the rules leave it as it is, as a pass does, this is like `Hands`.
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
    pub name: Name,
    /// The operation that fills it.
    pub op: Name,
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
        name: impl Into<Name>,
        op: impl Into<Name>,
        values: impl IntoIterator<Item = T>,
        spelling: Spelling,
    ) -> Self {
        let values = values.into_iter().map(|value| value.to_string()).collect();
        Self { name: name.into(), op: op.into(), values, spelling }
    }
}
