//! The rules. Row 0 is the top, column 0 is the left, and the players are 0 and 1.
//!
//! A drop never ends the game: only the win check does. A refused call changes nothing.

use std::ops::RangeInclusive;

use strum::{AsRefStr, EnumString, IntoStaticStr, VariantNames};

const ROWS: RangeInclusive<i64> = 6..=9;
const COLS: RangeInclusive<i64> = 7..=9;
const WINNING_RUN: i64 = 4;
pub(super) const DIRECTIONS: [Cell; 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// A row and a column, on the grid or off it.
pub(super) type Cell = (i64, i64);

#[derive(Clone, Copy, Debug, PartialEq, EnumString, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "UPPERCASE")]
pub(super) enum Token {
    Red,
    Green,
    Yellow,
    Blue,
    Purple,
    Cyan,
}

#[derive(Clone, Copy, Debug, PartialEq, AsRefStr, VariantNames)]
#[strum(serialize_all = "UPPERCASE")]
pub(super) enum Phase {
    New,
    Ready,
    Playable,
    Over,
}

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Error {
    IllegalArgument,
    IllegalState,
    IndexOutOfBounds,
    NullPointer,
}

/// The error of every precondition that a call broke, in the order in which they are documented.
pub(super) type Broken = Vec<Error>;

fn require<const N: usize>(preconditions: [(bool, Error); N]) -> Result<(), Broken> {
    let broken: Broken =
        preconditions.into_iter().filter(|(met, _)| !met).map(|(_, error)| error).collect();
    if broken.is_empty() { Ok(()) } else { Err(broken) }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Rack {
    pub rows: i64,
    pub cols: i64,
    pub phase: Phase,
    pub players: Option<[Token; 2]>,
    pub num_dropped: i64,
    last_drop: Option<Cell>,
    pub grid: [[Option<Token>; *COLS.end() as usize]; *ROWS.end() as usize],
    /// Whether any drop so far has made a run, checked or not.
    has_run: bool,
}

impl Rack {
    pub fn new(rows: i64, cols: i64) -> Result<Self, Broken> {
        require([(ROWS.contains(&rows) && COLS.contains(&cols), Error::IllegalArgument)])?;
        Ok(Self {
            rows,
            cols,
            phase: Phase::New,
            players: None,
            num_dropped: 0,
            last_drop: None,
            grid: Default::default(),
            has_run: false,
        })
    }

    pub fn is_in_bounds(&self, row: i64, col: i64) -> bool {
        (0..self.rows).contains(&row) && (0..self.cols).contains(&col)
    }

    /// The token in a cell. Off the grid there is none.
    pub fn at(&self, (row, col): Cell) -> Option<Token> {
        *self.grid.get(usize::try_from(row).ok()?)?.get(usize::try_from(col).ok()?)?
    }

    pub fn token_at(&self, row: i64, col: i64) -> Result<Option<Token>, Broken> {
        require([(self.is_in_bounds(row, col), Error::IndexOutOfBounds)])?;
        Ok(self.at((row, col)))
    }

    pub fn set_player_tokens(&mut self, a: Option<Token>, b: Option<Token>) -> Result<(), Broken> {
        require([
            (a.is_some() && b.is_some(), Error::NullPointer),
            (a != b, Error::IllegalArgument),
            (matches!(self.phase, Phase::New | Phase::Ready), Error::IllegalState),
        ])?;
        self.players = a.zip(b).map(<[Token; 2]>::from);
        self.phase = Phase::Ready;
        Ok(())
    }

    pub fn player_token(&self, player: i64) -> Result<Token, Broken> {
        require([
            (matches!(player, 0 | 1), Error::IllegalArgument),
            (self.phase != Phase::New, Error::IllegalState),
        ])?;
        self.players.map(|tokens| tokens[player as usize]).ok_or_else(|| vec![Error::IllegalState])
    }

    /// The latest cell filled. There is none in NEW and READY, where no counter may be read.
    pub fn last_drop(&self) -> Result<Cell, Broken> {
        self.last_drop.ok_or_else(|| vec![Error::IllegalState])
    }

    pub fn drop_token(&mut self, player: i64, col: i64) -> Result<(), Broken> {
        let is_running = matches!(self.phase, Phase::Ready | Phase::Playable);
        require([
            (self.is_in_bounds(0, col), Error::IndexOutOfBounds),
            (matches!(player, 0 | 1), Error::IllegalArgument),
            (is_running && self.at((0, col)).is_none(), Error::IllegalState),
        ])?;
        let row = (0..self.rows).rfind(|&row| self.at((row, col)).is_none()).unwrap_or(0);
        self.grid[row as usize][col as usize] = Some(self.player_token(player)?);
        self.num_dropped += 1;
        self.last_drop = Some((row, col));
        self.has_run |= self.last_drop_wins();
        self.phase = Phase::Playable;
        Ok(())
    }

    pub fn is_last_drop_connect_four(&mut self) -> bool {
        let won = self.last_drop_wins();
        if won || self.is_full() {
            self.phase = Phase::Over;
        }
        won
    }

    /// Whether there is a run on the grid that the latest token is no part of.
    pub fn has_overlooked_run(&self) -> bool {
        self.has_run && !self.last_drop_wins()
    }

    pub fn is_full(&self) -> bool {
        self.num_dropped == self.rows * self.cols
    }

    pub fn last_drop_wins(&self) -> bool {
        self.last_drop.is_some_and(|cell| self.run_through(cell).is_some())
    }

    /// An unbroken line of four or more of one colour through this cell.
    pub fn run_through(&self, (row, col): Cell) -> Option<Vec<Cell>> {
        let colour = self.at((row, col))?;
        DIRECTIONS.into_iter().find_map(|(down, across)| {
            let cell = |steps: i64| (row + steps * down, col + steps * across);
            let same = |steps: &i64| self.at(cell(*steps)) == Some(colour);
            let ahead = (1..).take_while(same).last().unwrap_or(0);
            let behind = (1..).map(|steps: i64| -steps).take_while(same).last().unwrap_or(0);
            (ahead - behind + 1 >= WINNING_RUN).then(|| (behind..=ahead).map(cell).collect())
        })
    }
}
