//! A picture of part of a game: labelled rows of cells, some of them marked.

use serde::{Deserialize, Serialize};

use super::text;

/// The size to which a board is cut, so that a subject's answer cannot swell a report.
const MAX_CELLS_A_SIDE: usize = 40;
const MAX_CELL_WIDTH: usize = 24;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Board {
    /// Column labels; none for rows that are not aligned, such as stacks of cards.
    pub columns: Vec<String>,
    pub rows: Vec<Row>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Row {
    pub label: String,
    pub cells: Vec<String>,
    /// Indexes into `cells`.
    pub marked: Vec<usize>,
}

impl Board {
    /// An expected cell that any cell matches.
    pub const ANYTHING: &str = "?";

    pub fn new(
        columns: impl IntoIterator<Item = String>,
        rows: impl IntoIterator<Item = (String, Vec<String>)>,
    ) -> Self {
        let row = |(label, cells): (String, Vec<String>)| {
            let cells = cells.iter().take(MAX_CELLS_A_SIDE);
            let cells = cells.map(|cell| text::clip_to(cell, MAX_CELL_WIDTH).into()).collect();
            Row { label, cells, marked: Vec::new() }
        };
        Self {
            columns: columns.into_iter().take(MAX_CELLS_A_SIDE).collect(),
            rows: rows.into_iter().take(MAX_CELLS_A_SIDE).map(row).collect(),
        }
    }

    pub fn mark(&mut self, row: usize, column: usize) {
        if let Some(row) = self.rows.get_mut(row) {
            row.marked.push(column);
        }
    }

    /// Marks the cells that differ between an expected board and an actual one.
    pub fn mark_differences(expected: &mut Self, actual: &mut Self) {
        if expected.columns.is_empty() {
            expected.mark_missing_from(actual);
            actual.mark_missing_from(expected);
            if expected.marks().chain(actual.marks()).next().is_some() {
                return;
            }
        }
        for at in 0..expected.rows.len().max(actual.rows.len()) {
            for column in 0..MAX_CELLS_A_SIDE {
                let (want, got) = (expected.cell(at, column), actual.cell(at, column));
                if want == got || (want == Some(Self::ANYTHING) && got.is_some()) {
                    continue;
                }
                for board in [&mut *expected, &mut *actual] {
                    if board.cell(at, column).is_some() {
                        board.mark(at, column);
                    }
                }
            }
        }
    }

    /// Marks the cells that the other board's row lacks. In rows that are not aligned, one missing
    /// card must not mark all that follow it.
    fn mark_missing_from(&mut self, other: &Self) {
        for (at, row) in self.rows.iter_mut().enumerate() {
            let mut others = other.rows.get(at).map(|row| row.cells.clone()).unwrap_or_default();
            for (column, cell) in row.cells.iter().enumerate() {
                match others.iter().position(|other| other == cell) {
                    Some(twin) => drop(others.swap_remove(twin)),
                    None => row.marked.push(column),
                }
            }
        }
    }

    pub fn has_cells_of(&self, other: &Self) -> bool {
        self.rows.iter().map(|row| &row.cells).eq(other.rows.iter().map(|row| &row.cells))
    }

    pub fn cell(&self, row: usize, column: usize) -> Option<&str> {
        self.rows.get(row)?.cells.get(column).map(String::as_str)
    }

    /// The row and column of every marked cell, in reading order.
    pub fn marks(&self) -> impl Iterator<Item = (usize, usize)> {
        let rows = self.rows.iter().enumerate();
        rows.flat_map(|(at, row)| row.marked.iter().map(move |&column| (at, column)))
    }
}
