//! Grids in scenario notation: top row first, `.` for empty, `?` for anything.

use serde_json::Value;

use super::Board;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Grid {
    rows: Vec<Vec<String>>,
}

impl Grid {
    pub const EMPTY: &str = ".";
    pub const ANYTHING: &str = "?";

    /// A row with spaces in it is split at them; any other has one character a cell.
    pub fn cells(row: &str) -> Vec<String> {
        let row = row.trim();
        if row.contains(char::is_whitespace) {
            row.split_whitespace().map(String::from).collect()
        } else {
            row.chars().map(String::from).collect()
        }
    }

    /// Reads a list of rows, or one text with a row a line.
    pub fn read(value: &Value) -> Option<Self> {
        let rows = match value {
            Value::String(text) => text.trim().lines().map(Self::cells).collect(),
            Value::Array(rows) => {
                rows.iter().map(|row| row.as_str().map(Self::cells)).collect::<Option<_>>()?
            }
            _ => return None,
        };
        Some(Self { rows })
    }

    pub fn spaced_rows(&self) -> impl Iterator<Item = String> {
        self.rows.iter().map(|cells| cells.join(" "))
    }

    /// Whether `actual` has this grid's shape and every cell that is not `?`.
    pub fn admits(&self, actual: &Self) -> bool {
        self.rows.len() == actual.rows.len()
            && self.rows.iter().zip(&actual.rows).all(|(want, got)| {
                want.len() == got.len()
                    && want.iter().zip(got).all(|(want, got)| want == Self::ANYTHING || want == got)
            })
    }

    /// Its rows, with `?` wherever the other grid has one.
    pub fn with_wildcards_of(mut self, other: &Self) -> Vec<String> {
        for (row, other) in self.rows.iter_mut().zip(&other.rows) {
            for (cell, _) in row.iter_mut().zip(other).filter(|(_, it)| *it == Self::ANYTHING) {
                *cell = Self::ANYTHING.into();
            }
        }
        self.rows.iter().map(|row| row.join(" ")).collect()
    }

    /// Rows and columns are numbered from 0.
    pub fn draw(self) -> Board {
        self.draw_with(|row| row.to_string(), |column| column.to_string())
    }

    pub fn draw_with(self, row: fn(usize) -> String, column: fn(usize) -> String) -> Board {
        let width = self.rows.iter().map(Vec::len).max().unwrap_or(0);
        let rows = self.rows.into_iter().enumerate().map(|(at, cells)| (row(at), cells));
        Board::new((0..width).map(column), rows)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn admits(expected: Value, actual: Value) -> bool {
        Grid::read(&expected).unwrap().admits(&Grid::read(&actual).unwrap())
    }

    #[test]
    fn spacing_and_line_endings_do_not_matter() {
        assert!(admits(json!(["X O", ". ."]), json!("XO \r\n..\r\n")));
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
