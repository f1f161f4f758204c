//! Reads boards off the screen.
//!
//! A dialect does not say what a disc or a piece looks like. Each is bound to the text and colours
//! in which it first appears, which absorbs chosen colours and a random first player.

use std::ops::Range;

use super::dialect::Dialect;
use super::emulator::{Page, Style};
use crate::model::{Console, Grid, Stop, text};

/// A longer line is no row of a board, and is not searched.
const MAX_ROW_LEN: usize = 1000;
/// How many lines from the end of a reply are searched.
const MAX_LINES: usize = 2000;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct CellAppearance {
    text: String,
    styles: Vec<Style>,
    has_empty_text: bool,
}

/// How a cell is drawn, and the symbol that this stands for.
type ReadCell = (CellAppearance, String);

/// The cells of a board on the screen in reading order, or why there is no whole board.
pub(super) type Drawn = Result<Vec<CellAppearance>, String>;

/// Where the cells are in a line, if it is a row of a board.
pub(super) fn cells(line: &str, dialect: &Dialect) -> Result<Option<Vec<Range<usize>>>, Stop> {
    let row = match &dialect.row {
        _ if line.len() > MAX_ROW_LEN => None,
        Some(row) => row.parts(line)?.into_iter().next(),
        None => Some(0..line.len()),
    };
    let Some(row) = row else { return Ok(None) };
    let cells = dialect.cell.parts_within(line, row)?;
    Ok((cells.len() == dialect.console.columns).then_some(cells))
}

/// Finds the last board on a page.
pub(super) fn find(page: &Page, dialect: &Dialect) -> Result<Drawn, Stop> {
    let Console { rows, columns, .. } = *dialect.console;
    let (mut found, mut start) = (Vec::new(), page.text.len());
    for line in page.text.split_terminator('\n').rev().take(MAX_LINES) {
        start -= line.len() + 1;
        for cell in cells(line, dialect)?.into_iter().flatten().rev() {
            let styles = page.styles_in(start + cell.start..start + cell.end);
            let has_empty_text = dialect.empty.fits(&line[cell.clone()])?;
            found.push(CellAppearance { text: line[cell].trim().into(), styles, has_empty_text });
        }
        if found.len() == rows * columns {
            return Ok(Ok(found.into_iter().rev().collect()));
        }
    }
    let lines = text::count(found.len() / columns.max(1), "line");
    Ok(Err(format!(
        "the reply has {lines} with {columns} matches of `cell`, and a board has {rows}"
    )))
}

/// Turns drawn boards into scenario notation, and learns on the way how each piece is drawn.
#[derive(Clone, Default)]
pub(super) struct BoardReader {
    bound: Vec<ReadCell>,
    /// The colours of the first board's empty cells.
    empty_styles: Vec<Vec<Style>>,
    /// The latest board that could be read.
    cells: Vec<ReadCell>,
}

impl BoardReader {
    /// The rows in scenario notation, once there has been a board.
    pub fn rows(&self, columns: usize) -> Option<Vec<String>> {
        let row = |cells: &[ReadCell]| cells.iter().map(|(_, symbol)| &**symbol).collect();
        (!self.cells.is_empty()).then(|| self.cells.chunks(columns).map(row).collect())
    }

    pub fn marks(&self) -> usize {
        self.cells.iter().filter(|(_, symbol)| symbol != Grid::EMPTY).count()
    }

    /// The one symbol that is drawn with this text, in whatever colour.
    fn symbol_written(&self, text: &str) -> Option<&str> {
        let mut alike = self.bound.iter().filter(|(look, _)| look.text == text);
        let (_, symbol) = alike.next()?;
        alike.next().is_none().then_some(symbol)
    }

    pub fn symbol_drawn(&self, text: &str, styles: &[Style]) -> Option<&str> {
        let found = self.bound.iter().find(|(look, _)| look.text == text && look.styles == styles);
        found.map(|(_, symbol)| &**symbol)
    }

    fn bound_to(&self, look: &CellAppearance) -> Option<&str> {
        self.symbol_drawn(&look.text, &look.styles)
    }

    /// What a cell holds. Text alone can do, since a program may highlight a move or a line.
    fn symbol(&self, look: &CellAppearance) -> Option<&str> {
        let empty = look.has_empty_text.then_some(Grid::EMPTY);
        self.bound_to(look).or(empty).or_else(|| self.symbol_written(&look.text))
    }

    /// The look that a move has added: in a cell that was empty, or else over another piece. If
    /// only a colour is new, it is a disc that is drawn like an empty cell.
    fn newcomer<'a>(&self, looks: &'a [CellAppearance]) -> Option<&'a CellAppearance> {
        let rank = |(at, look): (usize, &'a CellAppearance)| {
            let before = self.cells.get(at);
            let is_known = self.bound_to(look).is_some() || before.is_some_and(|it| it.0 == *look);
            let is_alone = || looks.iter().filter(|other| other.styles == look.styles).count() == 1;
            let rank = match look.has_empty_text {
                _ if is_known => None,
                false if before.is_none_or(|(_, symbol)| symbol == Grid::EMPTY) => Some(0),
                false => self.symbol(look).is_none().then_some(1),
                true => (!self.empty_styles.contains(&look.styles) && is_alone()).then_some(2),
            };
            Some((rank?, look))
        };
        looks.iter().enumerate().filter_map(rank).min_by_key(|(rank, _)| *rank).map(|it| it.1)
    }

    /// Takes in a board, on which `mark` may have been put. Returns whether it has changed, or
    /// why it cannot be read.
    pub fn read(&mut self, drawn: Drawn, mark: Option<&str>) -> Result<bool, String> {
        let looks = drawn?;
        let unbound = mark.filter(|mark| self.bound.iter().all(|(_, symbol)| symbol != mark));
        if let Some((mark, look)) = unbound.zip(self.newcomer(&looks)) {
            self.bound.push((look.clone(), mark.into()));
        }
        let read = |look: CellAppearance| match self.symbol(&look).map(String::from) {
            Some(symbol) => Ok((look, symbol)),
            None => Err(format!(
                "a cell holds `{}`, which is neither `empty` nor anything that was played",
                text::clip_to(&look.text, 20)
            )),
        };
        let cells: Vec<ReadCell> = looks.into_iter().map(read).collect::<Result<_, _>>()?;
        let before = |at: usize| self.cells.get(at).map_or(Grid::EMPTY, |(_, symbol)| symbol);
        let has_changed = cells.iter().enumerate().any(|(at, (_, symbol))| symbol != before(at));
        if self.cells.is_empty() {
            let empty = cells.iter().filter(|(_, symbol)| symbol == Grid::EMPTY);
            self.empty_styles = empty.map(|(look, _)| look.styles.clone()).collect();
        }
        self.cells = cells;
        Ok(has_changed)
    }
}
