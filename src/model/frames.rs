//! The boards that led up to a failure, small enough to keep with every result.

use serde::{Deserialize, Serialize};

use super::board::Row;
use super::{Board, text};

/// How many of the latest boards are kept. This is more than a full game of Connect Four.
const MAX_FRAMES: usize = 64;
/// The most cells that one failure keeps. The last board is kept whatever its size.
const MAX_CELLS: usize = 2000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Frames(Vec<Frame>);

/// How a board differs from the one before it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Frame {
    /// Which call of the scenario left this board, from 1.
    number: usize,
    call: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    columns: Option<Vec<String>>,
    /// The rows, with `None` for one that is as it was.
    rows: Vec<Option<Row>>,
}

/// A call, and the board that it left.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Still {
    pub number: usize,
    pub call: String,
    pub board: Board,
}

impl Frame {
    fn between(before: Option<&Still>, now: &Still) -> Self {
        let (before, board) = (before.map(|still| &still.board), &now.board);
        let is_new = |at, row| before.and_then(|before| before.rows.get(at)) != Some(row);
        let rows = board.rows.iter().enumerate();
        let rows = rows.map(|(at, row)| is_new(at, row).then(|| row.clone())).collect();
        let has_new_columns = before.is_none_or(|before| before.columns != board.columns);
        let columns = has_new_columns.then(|| board.columns.clone());
        Self { number: now.number, call: text::clip(&now.call).into(), columns, rows }
    }

    fn cells(&self) -> usize {
        self.rows.iter().flatten().map(|row| row.cells.len()).sum()
    }
}

impl Frames {
    /// The latest of these boards. A call that changed nothing gets no frame.
    pub fn of(mut stills: Vec<Still>) -> Self {
        stills.dedup_by(|later, earlier| later.board == earlier.board);
        let stills = &stills[stills.len().saturating_sub(MAX_FRAMES)..];
        let (mut frames, mut cells) = (Vec::new(), 0);
        let Some(mut first) = stills.last().map(|last| Frame::between(None, last)) else {
            return Self::default();
        };
        // Going back from the last board, each earlier one becomes the first while there is room.
        for pair in stills.windows(2).rev() {
            let step = Frame::between(Some(&pair[0]), &pair[1]);
            let whole = Frame::between(None, &pair[0]);
            cells += step.cells();
            if cells + whole.cells() > MAX_CELLS {
                break;
            }
            frames.push(step);
            first = whole;
        }
        frames.push(first);
        frames.reverse();
        Self(frames)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Drops the boards that came after the call with this number.
    pub fn end_at(&mut self, number: usize) {
        self.0.retain(|frame| frame.number <= number);
    }

    /// Gives other words to each call for whose number there are some.
    pub fn reword(&mut self, words: impl Fn(usize) -> Option<String>) {
        for frame in &mut self.0 {
            if let Some(words) = words(frame.number) {
                frame.call = text::clip(&words).into();
            }
        }
    }

    pub fn stills(&self) -> Vec<Still> {
        let mut board = Board::new([], []);
        let still = |frame: &Frame| {
            let row =
                |(at, row): (usize, &Option<Row>)| row.as_ref().or(board.rows.get(at)).cloned();
            let rows = frame.rows.iter().enumerate().filter_map(row).collect();
            let columns = frame.columns.as_ref().unwrap_or(&board.columns).clone();
            board = Board { columns, rows };
            Still { number: frame.number, call: frame.call.clone(), board: board.clone() }
        };
        self.0.iter().map(still).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Grid;

    fn stills(grids: impl IntoIterator<Item = String>) -> Vec<Still> {
        let still = |(number, grid): (usize, String)| {
            let board = Grid::read(&grid.into()).unwrap().draw();
            Still { number, call: format!("move {number}"), board }
        };
        (1..).zip(grids).map(still).collect()
    }

    #[test]
    fn boards_come_back_as_they_were_even_when_their_size_changes() {
        let mut all = stills(["..\n..", "..\nR.", "..\nR.", "...", "B..\n..R"].map(String::from));
        let frames = Frames::of(all.clone());
        all.remove(2);
        assert_eq!(frames.stills(), all);
        assert_eq!(frames.0[1].rows[0], None);
    }

    #[test]
    fn a_long_or_large_game_keeps_its_end() {
        let long = stills((100..400).map(|number| number.to_string()));
        assert_eq!(Frames::of(long.clone()).stills(), long[300 - MAX_FRAMES..]);
        let large = stills(["A", "B", "C"].map(|cell| (cell.repeat(30) + "\n").repeat(30)));
        assert_eq!(Frames::of(large.clone()).stills(), large[1..]);
    }
}
