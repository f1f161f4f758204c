//! Finds the board in the replies to a probe.
//!
//! A cell is a place on the screen that changes when the rules change that cell, and at no other
//! time. A picture is accepted only if the ordinary reader gets every board of the probe from it.

use std::collections::{BTreeSet, HashMap};
use std::ops::Range;

use serde_json::Value;

use super::notation::Symmetry;
use super::phrases::{any_of, gist, is_prose};
use super::units::{Line, Stack, stacks};
use crate::console::board::{self, BoardReader};
use crate::console::dialect::{Emptiness, Layout, Picture};
use crate::console::emulator::Page;
use crate::model::console::Size;
use crate::model::{Cells, Console, Grid, State};

/// A cell is drawn on at most so many lines, and its parts are at most so many units apart.
const MAX_CELL_HEIGHT: usize = 7;
const MAX_GAP_LEN: usize = 5;
/// A piece may have a second look, for the latest move.
const MAX_LOOKS: usize = 2;

/// The part of a dialect that reads the board.
#[derive(Clone)]
pub(super) struct Frame {
    pub board: Vec<String>,
    pub cell: String,
    pub empty: String,
    pub symmetry: Symmetry,
    /// The text before the first cell of each row.
    pub row_labels: Vec<String>,
    /// The screen has more cells beside or above these.
    pub is_part_of_more: bool,
    /// How many more looks there are than pieces. A badly cut cell has many, and may get others.
    spare_looks: usize,
}

/// For each line of a stack, the units that change, each with a number for its look in each reply.
type Histories = Vec<Vec<(usize, Vec<usize>)>>;

fn histories(stack: &Stack<'_>, has_colours: bool) -> Histories {
    let of_layer = |layer: &Vec<Line<'_>>| {
        let width = layer.iter().map(|line| line.units.len()).max().unwrap_or(0);
        let history = |unit: usize| {
            let looks = layer.iter().map(|line| line.look(unit));
            let looks: Vec<_> =
                looks.map(|(text, styles)| (text, has_colours.then_some(styles))).collect();
            let first = |look| looks.iter().position(|other| other == look).unwrap_or(0);
            let numbers: Vec<usize> = looks.iter().map(first).collect();
            numbers.iter().any(|&number| number > 0).then_some((unit, numbers))
        };
        (0..width).filter_map(history).collect()
    };
    stack.iter().map(of_layer).collect()
}

/// Whether each look of a place stands for one thing that a cell holds.
fn follows(looks: &[usize], cell: &[&str]) -> bool {
    let pairs: BTreeSet<(&str, usize)> = cell.iter().copied().zip(looks.iter().copied()).collect();
    let looks: BTreeSet<usize> = looks.iter().copied().collect();
    pairs.len() == looks.len()
        && cell.iter().all(|held| pairs.iter().filter(|it| it.0 == *held).count() <= MAX_LOOKS)
}

/// A probe as the screen should show it.
struct Probe<'a> {
    pages: &'a [Page],
    console: &'a Console,
    size: Size,
    symmetry: Symmetry,
    /// The state before the first move, and after each.
    states: Vec<State>,
    /// The cells after each move.
    boards: Vec<Vec<String>>,
}

/// `pages` are the replies to the moves that lead from the first of the `states` to the others.
pub(super) fn fit(pages: &[Page], states: &[State], console: &Console) -> Option<Frame> {
    let size = console.board_in(states.first()?).1;
    let probe = |symmetry: Symmetry| {
        let turned = |state: &State| {
            let cells = symmetry.apply(&console.board_in(state).0, size);
            let rows =
                cells.chunks(size.columns.max(1)).map(|row| Cells::default().row(row.into()));
            let mut state = state.clone();
            state.insert(console.grid.to_string(), Value::from_iter(rows));
            state
        };
        let states: Vec<State> = states.iter().take(pages.len() + 1).map(turned).collect();
        let boards = states[1..].iter().map(|state| console.board_in(state).0).collect();
        Probe { pages, console, size, symmetry, states, boards }
    };
    let probes: Vec<Probe<'_>> = Symmetry::all(size).map(probe).collect();
    let mut best: Option<Frame> = None;
    for stack in stacks(pages) {
        for histories in [false, true].map(|has_colours| histories(&stack, has_colours)) {
            let found = probes.iter().filter_map(|probe| probe.fit(&stack, &histories));
            best = best.into_iter().chain(found).min_by_key(|frame| frame.spare_looks);
            if best.as_ref().is_some_and(|frame| frame.spare_looks == 0) {
                return best;
            }
        }
    }
    best
}

/// Where a row is: its line, and the units of each of its cells that change.
type Row = (usize, Vec<Option<Range<usize>>>);

impl Probe<'_> {
    fn history(&self, row: usize, column: usize) -> Vec<&str> {
        self.boards.iter().map(|cells| &*cells[row * self.size.columns + column]).collect()
    }

    /// The lines on which each cell of a row changes as it should, the last first.
    fn lines_for(&self, row: usize, histories: &Histories) -> Vec<Row> {
        let cells: Vec<Vec<&str>> =
            (0..self.size.columns).map(|column| self.history(row, column)).collect();
        let on_line = |(line, units): (usize, &Vec<(usize, Vec<usize>)>)| {
            let span = |cell: &Vec<&str>| {
                if cell.iter().all(|held| *held == cell[0]) {
                    return Some(None);
                }
                let found: Vec<usize> =
                    units.iter().filter(|it| follows(&it.1, cell)).map(|it| it.0).collect();
                let near = found.chunk_by(|one, next| next - one <= MAX_GAP_LEN).next()?;
                Some(Some(near[0]..near[near.len() - 1] + 1))
            };
            let spans: Vec<_> = cells.iter().map(span).collect::<Option<_>>()?;
            spans.iter().any(Option::is_some).then_some((line, spans))
        };
        histories.iter().enumerate().rev().filter_map(on_line).collect()
    }

    /// A row or a column that no move has changed is taken to be where the others' spacing puts it.
    fn fit(&self, stack: &Stack<'_>, histories: &Histories) -> Option<Frame> {
        let Size { rows, columns } = self.size;
        let changes = |row: usize| {
            self.boards.iter().any(|it| {
                it[row * columns..][..columns] != self.boards[0][row * columns..][..columns]
            })
        };
        let of_row = |row| {
            if changes(row) {
                Some(self.lines_for(row, histories)).filter(|it| !it.is_empty()).map(Some)
            } else {
                Some(None)
            }
        };
        let all: Vec<Option<Vec<Row>>> = (0..rows).map(of_row).collect::<Option<_>>()?;
        let frames = (0..MAX_CELL_HEIGHT).filter_map(|nth| {
            let rows = Vec::from_iter(all.iter().map(|lines| lines.as_ref()?.get(nth)));
            let span = |column: usize| {
                let spans = rows.iter().flatten().filter_map(|(_, spans)| spans[column].clone());
                spans.reduce(|one, other| one.start.min(other.start)..one.end.max(other.end))
            };
            let spans = Vec::from_iter((0..columns).map(span));
            let is_whole = rows.iter().all(Option::is_some) && spans.iter().all(Option::is_some);
            let lines = evenly(rows.iter().map(|row| Some(row.as_ref()?.0)))?;
            let starts = evenly(spans.iter().map(|span| Some(span.as_ref()?.start)))?;
            let ends = evenly(spans.iter().map(|span| Some(span.as_ref()?.end)))?;
            let spans = Vec::from_iter(starts.into_iter().zip(ends).map(|(start, end)| start..end));
            let is_in_order = |spans: &Vec<Range<usize>>| {
                spans.iter().all(|span| !span.is_empty())
                    && spans.is_sorted_by(|one, next| one.end <= next.start)
            };
            if !lines.is_sorted_by(|one, next| one < next) || *lines.last()? >= stack.len() {
                return None;
            }
            let tries =
                [Some(spans.clone()), widened(&spans)].into_iter().flatten().filter(is_in_order);
            let frames = tries.filter_map(|spans| self.frame(stack, &lines, &spans, is_whole));
            frames.min_by_key(|frame| frame.spare_looks)
        });
        frames.min_by_key(|frame| frame.spare_looks)
    }

    fn frame(
        &self,
        stack: &Stack<'_>,
        lines: &[usize],
        spans: &[Range<usize>],
        is_whole: bool,
    ) -> Option<Frame> {
        let mut looks: HashMap<&str, BTreeSet<&str>> = HashMap::new();
        let mut walls = Vec::new();
        for (row, &line) in lines.iter().enumerate() {
            walls.push(walls_of(&stack[line], spans)?);
            for (column, span) in spans.iter().enumerate() {
                for (held, line) in self.history(row, column).into_iter().zip(&stack[line]) {
                    let is_left_out = span.start >= line.units.len();
                    looks.entry(held).or_default().insert(if is_left_out {
                        " "
                    } else {
                        &line.text[line.bytes(span)]
                    });
                }
            }
        }
        let empties = looks.remove(Grid::EMPTY).unwrap_or_default();
        // Otherwise a line of labels could pass for a row.
        if !is_whole && empties.len() != 1 {
            return None;
        }
        let of_empties = pattern_of(&empties);
        let pieces = any_of(looks.values().flatten().filter(|look| !empties.contains(*look)));
        let cell =
            if pieces.is_empty() { of_empties.clone() } else { format!("{pieces}|{of_empties}") };
        let only = empties.first().filter(|_| empties.len() == 1);
        let empty = only
            .filter(|it| it.trim().chars().count() < 2)
            .map_or(of_empties, |it| it.trim().into());

        let drawn = |at: usize| match lines.iter().position(|&line| line == at) {
            Some(row) => walls[row].join(Picture::CELL).trim_end().to_owned(),
            None => constant(&stack[at]).unwrap_or(Picture::REST).trim_end().to_owned(),
        };
        let (top, bottom) = (*lines.first()?, *lines.last()?);
        // The lines round a board may be needed to tell it from what is like it.
        let board = [(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().find_map(|(above, below)| {
            let all =
                top.checked_sub(above)?..=Some(bottom + below).filter(|it| *it < stack.len())?;
            let board: Vec<String> = all.map(drawn).collect();
            self.is_read_by(&board, &cell, &empty).then_some(board)
        })?;
        let above = top.checked_sub(lines.get(1).map_or(1, |second| second.saturating_sub(top)));
        let above = above.and_then(|at| constant(&stack[at]));
        Some(Frame {
            is_part_of_more: only.is_some_and(|empty| is_part_of_more(&walls, above, empty)),
            spare_looks: looks.values().map(|all| all.len() - 1).sum::<usize>()
                + usize::from(empties.len() == MAX_LOOKS),
            row_labels: walls.iter().map(|walls| walls[0].clone()).collect(),
            symmetry: self.symmetry,
            board,
            cell,
            empty,
        })
    }

    fn is_read_by(&self, board: &[String], cell: &str, empty: &str) -> bool {
        let Ok(picture) = Picture::new(board, cell) else { return false };
        let (layout, empty, mut reader) =
            (Layout::Picture(picture), Emptiness::new(empty), BoardReader::default());
        self.pages.iter().zip(self.states.windows(2)).zip(&self.boards).all(
            |((page, states), cells)| {
                let drawn = board::find(page, &layout, &empty, self.size);
                drawn.is_ok_and(|drawn| {
                    reader.read_move(drawn, self.console, [&states[0], &states[1]]).is_ok()
                }) && reader.is(cells)
            },
        )
    }
}

/// These numbers, with each that is missing where the spacing of the others puts it.
fn evenly(numbers: impl Iterator<Item = Option<usize>>) -> Option<Vec<usize>> {
    let numbers = Vec::from_iter(numbers);
    let mut known = numbers.iter().enumerate().filter_map(|(at, number)| Some((at, (*number)?)));
    let ((first_at, first), last) = (known.next()?, known.next_back());
    let pitch = last.and_then(|(at, last)| Some(last.checked_sub(first)? / (at - first_at)));
    let guess = |at: usize| (first + at * pitch?).checked_sub(first_at * pitch?);
    numbers.iter().enumerate().map(|(at, number)| number.or_else(|| guess(at))).collect()
}

/// The cells all as wide as the widest, if they are evenly spaced. A column may have held only a
/// narrow piece.
fn widened(spans: &[Range<usize>]) -> Option<Vec<Range<usize>>> {
    let middle = |span: &Range<usize>| span.start + span.end;
    let (first, last) = (spans.first()?, spans.last()?);
    let pitch = (middle(last).checked_sub(middle(first))? + spans.len() - 1)
        .checked_div(2 * (spans.len() - 1))?;
    let shifted = |(at, span): (usize, &Range<usize>)| {
        Some(span.start.checked_sub(at * pitch)?..span.end - at * pitch)
    };
    let all: Vec<Range<usize>> = spans.iter().enumerate().map(shifted).collect::<Option<_>>()?;
    let (start, end) = (all.iter().map(|it| it.start).min()?, all.iter().map(|it| it.end).max()?);
    let is_uneven = spans.iter().any(|span| span.len() != first.len());
    is_uneven.then(|| (0..spans.len()).map(|at| start + at * pitch..end + at * pitch).collect())
}

/// The text of a line, if it is the same in every reply.
fn constant<'a>(layer: &[Line<'a>]) -> Option<&'a str> {
    let first = layer.first()?.text;
    layer.iter().all(|line| line.text == first).then_some(first)
}

/// The texts before, between and after the cells of a row. Only the last may differ between replies.
fn walls_of(layer: &[Line<'_>], spans: &[Range<usize>]) -> Option<Vec<String>> {
    let of_line = |line: &Line<'_>| {
        let cells: Vec<Range<usize>> = spans.iter().map(|span| line.bytes(span)).collect();
        let starts = [0].into_iter().chain(cells.iter().map(|cell| cell.end));
        let ends = cells.iter().map(|cell| cell.start).chain([line.text.len()]);
        Vec::from_iter(
            starts
                .zip(ends)
                .map(|(start, end)| line.text.get(start..end).unwrap_or_default().to_owned()),
        )
    };
    let all: Vec<Vec<String>> = layer.iter().map(of_line).collect();
    let mut walls = all.last()?.clone();
    let is_constant =
        |at: usize| all.iter().all(|other| other[at].trim_end() == walls[at].trim_end());
    if !(0..spans.len()).all(is_constant) {
        return None;
    }
    let last = &walls[spans.len()];
    if !is_constant(spans.len()) || is_prose(last) {
        let edge = last
            .trim_start()
            .find(' ')
            .map_or("", |at| &last[..last.len() - last.trim_start().len() + at]);
        let is_shared = all.iter().all(|other| other[spans.len()].starts_with(edge));
        walls[spans.len()] = format!("{}{}", if is_shared { edge } else { "" }, Picture::REST);
    }
    Some(walls)
}

/// A pattern for the looks of empty cells. If each has a label, it is for any label of that kind.
fn pattern_of(empties: &BTreeSet<&str>) -> String {
    if empties.len() <= MAX_LOOKS {
        return any_of(empties);
    }
    // A range, and not all digits, since a piece may be drawn as `0`.
    let class = |is_of_the_kind: fn(&char) -> bool| {
        let all = empties.iter().flat_map(|look| look.chars()).filter(is_of_the_kind);
        format!("[{}-{}]", all.clone().min().unwrap_or('a'), all.max().unwrap_or('a'))
    };
    let general = |look: &&str| -> String {
        let of = |it: char| match it {
            _ if it.is_ascii_digit() => class(char::is_ascii_digit),
            _ if it.is_alphabetic() => class(|it| it.is_alphabetic()),
            _ => any_of([it.to_string()]),
        };
        look.chars().map(of).collect()
    };
    let all: BTreeSet<String> = empties.iter().map(general).collect();
    Vec::from_iter(all.into_iter().rev()).join("|")
}

/// Whether every row goes on with another empty cell, or an empty row stands above the first.
fn is_part_of_more(walls: &[Vec<String>], above: Option<&str>, empty: &str) -> bool {
    let [first, between, .., last] = &walls[0][..] else { return false };
    let is_visible = |text: &str| !text.trim().is_empty();
    let closed = if is_visible(empty) { "" } else { between.as_str() };
    let (after, before) = (
        format!("{between}{empty}{}", closed.trim_end()),
        format!("{}{empty}{between}", closed.trim_start()),
    );
    let is_wider = walls.iter().all(|row| row[row.len() - 1].starts_with(&after))
        || walls.iter().all(|row| row[0].ends_with(&before));
    let is_taller =
        above.is_some_and(|line| gist(line) == gist(&walls[0].join(empty)) && line.contains(empty));
    (is_wider && is_visible(&after)) || (is_taller && is_visible(&format!("{first}{after}{last}")))
}
