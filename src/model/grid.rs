//! Grids in scenario notation: top row first, `.` for empty, `?` for anything.

use serde_json::Value;

use super::{Board, Name, as_key};

/// What the cells of a grid can be, and how the student's code has them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Cells {
    /// What a cell can hold besides `.`. With none, it can hold anything.
    pub words: Vec<Name>,
    pub are_numbers: bool,
    /// What the code has in an empty cell, if the game file says.
    pub empty: Option<Value>,
}

impl Cells {
    /// Whether a scenario may write this cell.
    pub fn admit(&self, cell: &str) -> bool {
        match &self.words[..] {
            _ if [Grid::EMPTY, Grid::ANYTHING].contains(&cell) => true,
            [] => !self.are_numbers || cell.parse::<i64>().is_ok(),
            words => words.iter().any(|word| word == cell),
        }
    }

    pub(super) fn may_part_rows_at_slashes(&self) -> bool {
        !self.admit("/")
    }

    /// A row of these cells, with `.` for the empty ones, and with spaces only if it needs them.
    pub fn row(&self, mut cells: Vec<String>) -> Value {
        if let Some(empty) = self.empty.as_ref().map(as_key) {
            cells.iter_mut().filter(|cell| **cell == empty).for_each(|it| *it = Grid::EMPTY.into());
        }
        let is_narrow = cells.iter().all(|cell| cell.chars().count() == 1);
        cells.join(if is_narrow { "" } else { " " }).into()
    }

    /// The rows of a grid, each cell as the student's code has it.
    pub fn as_in_code(&self, grid: &Value) -> Vec<Vec<Value>> {
        let cell = |cell: String| match cell.parse::<i64>() {
            Ok(number) if self.are_numbers => number.into(),
            _ if cell == Grid::EMPTY => self.empty.clone().unwrap_or_default(),
            _ => cell.into(),
        };
        let rows = Grid::read(grid).map(|grid| grid.rows).unwrap_or_default();
        rows.into_iter().map(|row| row.into_iter().map(cell).collect()).collect()
    }
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Grid {
    rows: Vec<Vec<String>>,
}

impl Grid {
    pub const EMPTY: &str = ".";
    pub const ANYTHING: &str = Board::ANYTHING;

    /// The cells of a row. It is split at its spaces, or else has one character a cell.
    pub fn cells(row: &str) -> Vec<String> {
        Self::cells_in(row).map(String::from).collect()
    }

    fn cells_in(row: &str) -> impl Iterator<Item = &str> {
        let mut rest = row.trim();
        let is_spaced = rest.contains(char::is_whitespace);
        std::iter::from_fn(move || {
            let length = if is_spaced {
                rest.find(char::is_whitespace).unwrap_or(rest.len())
            } else {
                rest.chars().next()?.len_utf8()
            };
            let (cell, after) = rest.split_at(length);
            rest = after.trim_start();
            Some(cell).filter(|cell| !cell.is_empty())
        })
    }

    fn rows_in(value: &Value) -> Option<Vec<&str>> {
        match value {
            Value::String(text) => Some(text.trim().lines().collect()),
            Value::Array(rows) => rows.iter().map(Value::as_str).collect(),
            _ => None,
        }
    }

    /// Reads a list of rows, or one text with a row a line.
    pub fn read(value: &Value) -> Option<Self> {
        Some(Self { rows: Self::rows_in(value)?.into_iter().map(Self::cells).collect() })
    }

    /// Every cell, row by row.
    pub fn all_cells(&self) -> impl Iterator<Item = &str> {
        self.rows.iter().flatten().map(String::as_str)
    }

    pub fn spaced_rows(&self) -> impl Iterator<Item = String> {
        self.rows.iter().map(|cells| cells.join(" "))
    }

    /// Whether both are grids of one shape, and `actual` has every expected cell that is not `?`.
    pub fn admits(expected: &Value, actual: &Value) -> bool {
        let row_fits = |(want, got): (&&str, &&str)| {
            if is_spaced_out(want.as_bytes(), got.as_bytes()) {
                return true;
            }
            let mut got = Self::cells_in(got);
            let fits = |want| got.next().is_some_and(|got| want == got || want == Self::ANYTHING);
            Self::cells_in(want).all(fits) && got.next().is_none()
        };
        let Some((want, got)) = Self::rows_in(expected).zip(Self::rows_in(actual)) else {
            return false;
        };
        want.len() == got.len() && want.iter().zip(&got).all(row_fits)
    }

    /// Its rows, with `?` wherever the other grid has one.
    pub fn with_wildcards_of(mut self, other: &Self) -> Vec<String> {
        for (row, other) in self.rows.iter_mut().zip(&other.rows) {
            for (cell, _) in row.iter_mut().zip(other).filter(|(_, it)| *it == Self::ANYTHING) {
                *cell = Self::ANYTHING.into();
            }
        }
        self.spaced_rows().collect()
    }

    /// Its picture, with rows and columns numbered from 0.
    pub fn draw(self) -> Board {
        self.draw_with(|row| row.to_string(), |column| column.to_string())
    }

    /// The picture of a value, with rows and columns numbered from 1.
    pub fn draw_from_one(grid: &Value) -> Option<Board> {
        let from_one = |at: usize| (at + 1).to_string();
        Some(Self::read(grid)?.draw_with(from_one, from_one))
    }

    pub fn draw_with(self, row: fn(usize) -> String, column: fn(usize) -> String) -> Board {
        let width = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        let rows = self.rows.into_iter().enumerate().map(|(at, cells)| (row(at), cells));
        Board::new((0..width).map(column), rows)
    }
}

/// A quick yes for the most common pair of rows: `R..` and `R . .`.
fn is_spaced_out(tight: &[u8], spaced: &[u8]) -> bool {
    let is_cell = |(cell, pair): (&u8, &[u8])| {
        cell.is_ascii_graphic() && pair[0] == *cell && pair.get(1).is_none_or(|gap| *gap == b' ')
    };
    spaced.len() + 1 == 2 * tight.len() && tight.iter().zip(spaced.chunks(2)).all(is_cell)
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn admits(expected: Value, actual: Value) -> bool {
        Grid::admits(&expected, &actual)
    }

    #[test]
    fn spacing_and_line_endings_do_not_matter() {
        assert!(admits(json!(["X O", ". ."]), json!("XO \r\n..\r\n")));
    }

    #[test]
    fn spaced_cells_must_be_the_same_cells() {
        assert!(admits(json!(["R.B"]), json!(["R . B"])));
        for other in ["R . R", "R .", "R . B .", "R.. B", "R ..B"] {
            assert!(!admits(json!(["R.B"]), json!([other])), "{other}");
        }
    }

    #[test]
    fn only_the_expected_side_has_wildcards() {
        assert!(admits(json!(["?O"]), json!(["XO"])));
        assert!(!admits(json!(["XO"]), json!(["?O"])));
    }

    #[test]
    fn a_wildcard_still_needs_a_cell() {
        assert!(!admits(json!(["X?"]), json!(["X"])));
        assert!(!admits(json!(["X?"]), json!(["XO", ".."])));
    }
}
