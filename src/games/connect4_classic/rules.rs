//! The rules. Row 0 is the top and column 0 the left; players number the columns from 1.
//!
//! A refused call changes nothing, so the same player is asked again.

use strum::{IntoStaticStr, VariantNames};

pub(super) const ROWS: usize = 6;
pub(super) const COLUMNS: usize = 7;
pub(super) const COLOURS: i64 = 8;
const WINNING_RUN: usize = 4;
pub(super) const DIRECTIONS: [(isize, isize); 4] = [(0, 1), (1, 0), (1, 1), (1, -1)];

/// A row and a column.
pub(super) type Cell = (usize, usize);

/// A player's disc. `X` moves first, whichever player chance has made that.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Disc {
    X,
    O,
}

impl Disc {
    pub fn other(self) -> Self {
        match self {
            Self::X => Self::O,
            Self::O => Self::X,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ending {
    Won(Disc),
    Drawn,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Phase {
    /// The players choose colours. It holds the first player's, once that is chosen.
    Choosing(Option<i64>),
    Playing(Disc),
    Over(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Error {
    NotANumber,
    OutOfRange,
    ColumnFull,
    ColourTaken,
    WrongPhase,
    GameOver,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Rack([[Option<Disc>; COLUMNS]; ROWS]);

impl Rack {
    /// The disc in a cell. Off the rack there is none.
    pub fn at(&self, (row, column): Cell) -> Option<Disc> {
        *self.0.get(row)?.get(column)?
    }

    pub fn put(&mut self, (row, column): Cell, disc: Disc) {
        self.0[row][column] = Some(disc);
    }

    /// Where a disc comes to rest in the column that players call `number`.
    pub fn landing(&self, number: i64) -> Result<Cell, Error> {
        if !(1..=COLUMNS as i64).contains(&number) {
            return Err(Error::OutOfRange);
        }
        let column = number as usize - 1;
        let row = (0..ROWS).rfind(|&row| self.at((row, column)).is_none());
        Ok((row.ok_or(Error::ColumnFull)?, column))
    }

    pub fn is_full(&self) -> bool {
        self.0[0].iter().all(Option::is_some)
    }

    /// The unbroken line of this cell's disc, both ways along one direction.
    pub fn run_along(&self, (row, column): Cell, (down, across): (isize, isize)) -> Vec<Cell> {
        let disc = self.at((row, column));
        let step = |steps: isize| {
            let row = row.checked_add_signed(steps * down)?;
            let cell = (row, column.checked_add_signed(steps * across)?);
            (disc.is_some() && self.at(cell) == disc).then_some(cell)
        };
        (0..).map_while(step).chain((1..).map_while(|steps: isize| step(-steps))).collect()
    }

    pub fn winning_run(&self, cell: Cell) -> Option<Vec<Cell>> {
        let mut runs = DIRECTIONS.into_iter().map(|direction| self.run_along(cell, direction));
        runs.find(|run| run.len() >= WINNING_RUN)
    }

    /// How this disc ends the game, if it does. A line made by the last disc is a win, not a draw.
    pub fn ending_after(&self, cell: Cell) -> Option<Ending> {
        let winner = self.winning_run(cell).and(self.at(cell));
        winner.map(Ending::Won).or(self.is_full().then_some(Ending::Drawn))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Match {
    pub names: [String; 2],
    /// Which of the names plays `X`, once chance has said.
    pub starter: Option<usize>,
    pub phase: Phase,
    pub rack: Rack,
    pub last_drop: Option<Cell>,
}

impl Match {
    pub fn between(names: [String; 2]) -> Self {
        let phase = Phase::Choosing(None);
        Self { names, starter: None, phase, rack: Rack::default(), last_drop: None }
    }

    pub fn start(&mut self, starter: usize) {
        self.starter = Some(starter);
        self.phase = Phase::Playing(Disc::X);
    }

    /// Takes a player's colour. The second starts the game, and `toss` then says who moves first.
    pub fn choose_colour(
        &mut self,
        colour: i64,
        toss: impl FnOnce() -> usize,
    ) -> Result<(), Error> {
        let Phase::Choosing(taken) = self.phase else { return Err(Error::WrongPhase) };
        match taken {
            _ if !(1..=COLOURS).contains(&colour) => return Err(Error::OutOfRange),
            Some(taken) if taken == colour => return Err(Error::ColourTaken),
            Some(_) => self.start(toss()),
            None => self.phase = Phase::Choosing(Some(colour)),
        }
        Ok(())
    }

    pub fn mover(&self) -> Result<Disc, Error> {
        match self.phase {
            Phase::Choosing(_) => Err(Error::WrongPhase),
            Phase::Playing(disc) => Ok(disc),
            Phase::Over(_) => Err(Error::GameOver),
        }
    }

    /// Drops the mover's disc. `number` is `None` when what they typed is no number.
    pub fn drop(&mut self, number: Option<i64>) -> Result<(), Error> {
        let disc = self.mover()?;
        let cell = self.rack.landing(number.ok_or(Error::NotANumber)?)?;
        self.rack.put(cell, disc);
        self.last_drop = Some(cell);
        self.phase = self.rack.ending_after(cell).map_or(Phase::Playing(disc.other()), Phase::Over);
        Ok(())
    }

    pub fn quit(&mut self) -> Result<(), Error> {
        self.mover()?;
        self.phase = Phase::Over(Ending::Quit);
        Ok(())
    }
}
