//! Reads boards off the screen.
//!
//! A dialect does not say what a disc or a piece looks like. Each is bound to the text and colours
//! in which it first appears, which absorbs chosen colours and a random first player.

use super::dialect::Dialect;
use super::screen::{Ink, Line};
use crate::model::{Grid, Stop, text};

/// A longer line is no row of a board, and is not searched.
const MAX_ROW_LEN: usize = 1000;
/// How many lines from the end of a reply are searched.
const MAX_LINES: usize = 2000;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Look {
    text: String,
    inks: Vec<Ink>,
    has_empty_text: bool,
}

/// What is on a screen, of a board.
#[derive(Clone)]
pub(super) enum Drawn {
    /// Its cells, in reading order.
    Whole(Vec<Look>),
    /// Only so many rows.
    Rows(usize),
}

/// The cells of a line. There are none if it is no row.
fn cells(line: &Line, dialect: &Dialect) -> Result<Vec<Look>, Stop> {
    let row = match &dialect.row {
        _ if line.text.len() > MAX_ROW_LEN => None,
        Some(row) => row.parts(&line.text)?.into_iter().next(),
        None => Some(0..line.text.len()),
    };
    let Some(row) = row else { return Ok(Vec::new()) };
    let look = |part: std::ops::Range<usize>| {
        let part = row.start + part.start..row.start + part.end;
        let text = &line.text[part.clone()];
        let has_empty_text = dialect.empty.fits(text)?;
        Ok(Look { text: text.trim().into(), inks: line.inks_in(part), has_empty_text })
    };
    dialect.cell.parts(&line.text[row.clone()])?.into_iter().map(look).collect()
}

pub(super) fn is_row(line: &Line, dialect: &Dialect) -> Result<bool, Stop> {
    Ok(cells(line, dialect)?.len() == dialect.console.columns)
}

/// Finds the last board in these lines.
pub(super) fn find(lines: &[Line], dialect: &Dialect) -> Result<Drawn, Stop> {
    let mut rows = Vec::new();
    for line in lines.iter().rev().take(MAX_LINES) {
        let cells = cells(line, dialect)?;
        if cells.len() == dialect.console.columns {
            rows.push(cells);
        }
        if rows.len() == dialect.console.rows {
            return Ok(Drawn::Whole(rows.into_iter().rev().flatten().collect()));
        }
    }
    Ok(Drawn::Rows(rows.len()))
}

#[derive(Clone, Default)]
pub(super) struct Reader {
    bound: Vec<(Look, String)>,
    /// The colours of the first board's empty cells.
    empty_inks: Vec<Vec<Ink>>,
    /// The latest board that could be read.
    cells: Vec<(Look, String)>,
}

impl Reader {
    /// The rows in scenario notation, once there has been a board.
    pub fn rows(&self, columns: usize) -> Option<Vec<String>> {
        let row = |cells: &[(Look, String)]| cells.iter().map(|(_, symbol)| &**symbol).collect();
        (!self.cells.is_empty()).then(|| self.cells.chunks(columns).map(row).collect())
    }

    pub fn marks(&self) -> usize {
        self.cells.iter().filter(|(_, symbol)| symbol != Grid::EMPTY).count()
    }

    /// The one symbol that is drawn with this text, in whatever colour.
    fn symbol_written(&self, text: &str) -> Option<&str> {
        let mut alike = self.bound.iter().filter(|(look, _)| look.text == text);
        alike.next().filter(|_| alike.next().is_none()).map(|(_, symbol)| &**symbol)
    }

    pub fn symbol_drawn(&self, text: &str, inks: &[Ink]) -> Option<&str> {
        let found = self.bound.iter().find(|(look, _)| look.text == text && look.inks == inks);
        found.map(|(_, symbol)| &**symbol)
    }

    fn bound_to(&self, look: &Look) -> Option<&str> {
        self.symbol_drawn(&look.text, &look.inks)
    }

    /// A program may highlight the latest move or the winning line, so text alone can do.
    fn symbol(&self, look: &Look) -> Option<&str> {
        let empty = look.has_empty_text.then_some(Grid::EMPTY);
        self.bound_to(look).or(empty).or_else(|| self.symbol_written(&look.text))
    }

    /// The look that a move has added: in a cell that was empty, or else over another piece. If
    /// only a colour is new, it is a disc that is drawn like an empty cell.
    fn newcomer<'a>(&self, looks: &'a [Look]) -> Option<&'a Look> {
        let rank = |(at, look): (usize, &'a Look)| {
            let before = self.cells.get(at);
            let is_known = self.bound_to(look).is_some() || before.is_some_and(|it| it.0 == *look);
            let is_alone = || looks.iter().filter(|other| other.inks == look.inks).count() == 1;
            let rank = match look.has_empty_text {
                _ if is_known => None,
                false if before.is_none_or(|(_, symbol)| symbol == Grid::EMPTY) => Some(0),
                false => self.symbol(look).is_none().then_some(1),
                true => (!self.empty_inks.contains(&look.inks) && is_alone()).then_some(2),
            };
            Some((rank?, look))
        };
        looks.iter().enumerate().filter_map(rank).min_by_key(|(rank, _)| *rank).map(|it| it.1)
    }

    /// Takes in a board, on which `mark` may have been put. Returns whether it has changed, or
    /// what in it is neither empty nor any known piece.
    pub fn read(&mut self, looks: Vec<Look>, mark: Option<&str>) -> Result<bool, String> {
        let unbound = mark.filter(|mark| self.bound.iter().all(|(_, symbol)| symbol != mark));
        if let Some((mark, look)) = unbound.zip(self.newcomer(&looks)) {
            self.bound.push((look.clone(), mark.into()));
        }
        let read = |look: Look| match self.symbol(&look).map(String::from) {
            Some(symbol) => Ok((look, symbol)),
            None => Err(text::clip_to(&look.text, 20).into_owned()),
        };
        let cells: Vec<(Look, String)> = looks.into_iter().map(read).collect::<Result<_, _>>()?;
        let before = |at: usize| self.cells.get(at).map_or(Grid::EMPTY, |(_, symbol)| symbol);
        let has_changed = cells.iter().enumerate().any(|(at, (_, symbol))| symbol != before(at));
        if self.cells.is_empty() {
            let empty = cells.iter().filter(|(_, symbol)| symbol == Grid::EMPTY);
            self.empty_inks = empty.map(|(look, _)| look.inks.clone()).collect();
        }
        self.cells = cells;
        Ok(has_changed)
    }
}
