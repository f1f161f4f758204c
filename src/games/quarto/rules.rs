//! The rules. One player gives a piece, and the other places it and then gives the next.
//!
//! A refused call changes nothing, so the same player is asked again.

use strum::{IntoStaticStr, VariantNames};

pub(super) const SIDE: usize = 4;

/// A row from the top and a column from the left, both from 0.
pub(super) type Cell = (usize, usize);
pub(super) type Line = [Cell; SIDE];

/// A piece, with one bit for each trait.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Piece(pub u8);

impl Piece {
    pub const BIG: u8 = 8;
    pub const LIGHT: u8 = 4;
    pub const ROUND: u8 = 2;
    pub const HOLED: u8 = 1;
    const TRAITS: [u8; 4] = [Self::BIG, Self::LIGHT, Self::ROUND, Self::HOLED];

    pub fn all() -> impl Iterator<Item = Self> {
        (0..16).map(Self)
    }

    pub fn is(self, quality: u8) -> bool {
        self.0 & quality != 0
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Seat {
    FirstPlacer,
    FirstGiver,
}

impl Seat {
    pub fn other(self) -> Self {
        match self {
            Self::FirstPlacer => Self::FirstGiver,
            Self::FirstGiver => Self::FirstPlacer,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Ending {
    Won(Seat),
    Drawn,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Phase {
    Give(Seat),
    Place(Seat, Piece),
    Over(Ending),
}

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantNames)]
#[strum(serialize_all = "snake_case")]
pub(super) enum Error {
    MalformedPiece,
    PieceUsed,
    MalformedCell,
    OffBoard,
    CellOccupied,
    WrongPhase,
    GameOver,
}

/// Four rows, four columns and the two long diagonals.
pub(super) fn lines() -> impl Iterator<Item = Line> {
    use std::array::from_fn;
    let rows = (0..SIDE).map(|row| from_fn(|at| (row, at)));
    let columns = (0..SIDE).map(|column| from_fn(|at| (at, column)));
    rows.chain(columns).chain([from_fn(|at| (at, at)), from_fn(|at| (at, SIDE - 1 - at))])
}

/// Whether the pieces agree on a trait. Four small pieces agree as well as four big ones.
pub(super) fn share_a_trait(pieces: &[Piece]) -> bool {
    let agree = |quality| pieces.windows(2).all(|pair| pair[0].is(quality) == pair[1].is(quality));
    Piece::TRAITS.into_iter().any(agree)
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Tray([[Option<Piece>; SIDE]; SIDE]);

impl Tray {
    pub fn at(&self, (row, column): Cell) -> Option<Piece> {
        *self.0.get(row)?.get(column)?
    }

    pub fn put(&mut self, (row, column): Cell, piece: Piece) {
        self.0[row][column] = Some(piece);
    }

    pub fn holds(&self, piece: Piece) -> bool {
        self.0.as_flattened().contains(&Some(piece))
    }

    pub fn count(&self) -> usize {
        self.0.as_flattened().iter().flatten().count()
    }

    pub fn is_full(&self) -> bool {
        self.count() == SIDE * SIDE
    }

    pub fn require_free(&self, (row, column): Cell) -> Result<(), Error> {
        match self.at((row, column)) {
            _ if row >= SIDE || column >= SIDE => Err(Error::OffBoard),
            Some(_) => Err(Error::CellOccupied),
            None => Ok(()),
        }
    }

    /// The pieces on a line, if it is full.
    pub fn pieces_on(&self, line: &Line) -> Option<Vec<Piece>> {
        line.iter().map(|&cell| self.at(cell)).collect()
    }

    pub fn wins(&self, line: &Line) -> bool {
        self.pieces_on(line).is_some_and(|pieces| share_a_trait(&pieces))
    }

    pub fn winning_line(&self) -> Option<Line> {
        lines().find(|line| self.wins(line))
    }

    /// How the game ends here, if it does. The placer wins, also with the last piece of all.
    pub fn ending(&self, placer: Seat) -> Option<Ending> {
        let won = self.winning_line().map(|_| Ending::Won(placer));
        won.or(self.is_full().then_some(Ending::Drawn))
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Match {
    pub phase: Phase,
    pub tray: Tray,
    pub last_placed: Option<Cell>,
}

impl Match {
    pub fn new() -> Self {
        Self { phase: Phase::Give(Seat::FirstGiver), tray: Tray::default(), last_placed: None }
    }

    /// Who must act now.
    pub fn turn(&self) -> Result<Seat, Error> {
        match self.phase {
            Phase::Give(seat) | Phase::Place(seat, _) => Ok(seat),
            Phase::Over(_) => Err(Error::GameOver),
        }
    }

    pub fn held(&self) -> Option<Piece> {
        match self.phase {
            Phase::Place(_, piece) => Some(piece),
            _ => None,
        }
    }

    pub fn unused(&self) -> impl Iterator<Item = Piece> {
        Piece::all().filter(|&piece| !self.tray.holds(piece) && self.held() != Some(piece))
    }

    /// Hands a piece over. It is `None` when the player typed something that is no piece.
    pub fn give(&mut self, piece: Option<Piece>) -> Result<(), Error> {
        let giver = self.turn()?;
        if self.held().is_some() {
            return Err(Error::WrongPhase);
        }
        let piece = piece.ok_or(Error::MalformedPiece)?;
        if self.tray.holds(piece) {
            return Err(Error::PieceUsed);
        }
        self.phase = Phase::Place(giver.other(), piece);
        Ok(())
    }

    /// Places the held piece. `cell` is `None` when the player typed something that is no cell.
    pub fn place(&mut self, cell: Option<Cell>) -> Result<(), Error> {
        let placer = self.turn()?;
        let piece = self.held().ok_or(Error::WrongPhase)?;
        let cell = cell.ok_or(Error::MalformedCell)?;
        self.tray.require_free(cell)?;
        self.tray.put(cell, piece);
        self.last_placed = Some(cell);
        self.phase = self.tray.ending(placer).map_or(Phase::Give(placer), Phase::Over);
        Ok(())
    }

    pub fn quit(&mut self) -> Result<(), Error> {
        self.turn()?;
        self.phase = Phase::Over(Ending::Quit);
        Ok(())
    }
}
