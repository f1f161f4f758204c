//! Draws boards as lines of text. Brackets mark cells, so colour is never needed.

use anstyle::Style;
use unicode_width::UnicodeWidthStr;

use super::style::{GREEN, RED, YELLOW, without_colour};
use crate::model::{Board, text};

/// The widest pair of boards that is drawn side by side. A wider pair is one above the other.
const MAX_PAIR_WIDTH: usize = 96;
const GAP: usize = 4;

pub(super) fn alone(board: &Board) -> Vec<String> {
    draw(board, YELLOW)
}

pub(super) fn side_by_side(expected: &Board, actual: &Board) -> Vec<String> {
    let titled = |title: &str, board, style| [vec![title.to_owned()], draw(board, style)].concat();
    let (left, right) = (titled("expected", expected, GREEN), titled("actual", actual, RED));
    let width = |line: &String| without_colour(line).width();
    let widest = |lines: &[String]| lines.iter().map(width).max().unwrap_or(0);
    let column = widest(&left) + GAP;
    if column + widest(&right) > MAX_PAIR_WIDTH {
        return [left, right].concat();
    }
    let line = |lines: &[String], at: usize| lines.get(at).cloned().unwrap_or_default();
    let both = |at| {
        let (left, right) = (line(&left, at), line(&right, at));
        format!("{left}{}{right}", " ".repeat(column - width(&left))).trim_end().into()
    };
    (0..left.len().max(right.len())).map(both).collect()
}

fn pad(cell: &str, width: usize) -> String {
    let cell = text::visible(cell);
    format!("{}{cell}", " ".repeat(width.saturating_sub(cell.width())))
}

fn draw(board: &Board, style: Style) -> Vec<String> {
    let widest = |cells: &mut dyn Iterator<Item = &String>| {
        cells.map(|cell| text::visible(cell).width()).max()
    };
    let label_width = widest(&mut board.rows.iter().map(|row| &row.label)).unwrap_or(0);
    let cells = board.rows.iter().flat_map(|row| &row.cells);
    let width = widest(&mut cells.chain(&board.columns)).unwrap_or(1);
    let line = |label: &str, cells: &[String], marked: &[usize]| {
        let mut line = pad(label, label_width) + "  ";
        let mut inside = false;
        for (at, cell) in cells.iter().enumerate() {
            // Neighbours that are both marked share one pair of brackets.
            match (std::mem::replace(&mut inside, marked.contains(&at)), inside) {
                (false, true) => line += &format!("{style}["),
                (true, false) => line += &format!("]{style:#}"),
                _ => line.push(' '),
            }
            line += &pad(cell, width);
        }
        if inside {
            line += &format!("]{style:#}");
        }
        line.trim_end().to_owned()
    };
    let header = (!board.columns.is_empty()).then(|| line("", &board.columns, &[]));
    let rows = board.rows.iter().map(|row| line(&row.label, &row.cells, &row.marked));
    header.into_iter().chain(rows).collect()
}
