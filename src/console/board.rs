//! Reads boards off the screen.
//!
//! A dialect does not say what a disc or a piece looks like. Each is bound to the text and colours
//! in which it first appears, which absorbs chosen colours and a random first player.

use std::ops::Range;

use serde_json::Value;

use super::dialect::{Dialect, Emptiness, Layout, Pattern};
use super::emulator::{Page, Style};
use crate::model::console::{Pieces, Size};
use crate::model::{Cells, Console, Grid, State, Stop, text};

/// A longer line is no row of a board, and is not searched.
const MAX_ROW_LEN: usize = 1000;
/// How many lines from the end of a reply are searched.
const MAX_LINES: usize = 2000;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct CellAppearance {
    pub text: String,
    styles: Vec<Style>,
    has_empty_text: bool,
}

/// How a cell is drawn, and the symbol that this stands for.
type ReadCell = (CellAppearance, String);

/// The cells of a board on the screen in reading order, or why there is no whole board.
pub(super) type Drawn = Result<Vec<CellAppearance>, String>;

/// Where the matches of `cell` are in a line, if `row` selects it.
fn cells(line: &str, row: &Option<Pattern>, cell: &Pattern) -> Result<Vec<Range<usize>>, Stop> {
    let row = match row {
        Some(row) => row.parts(line)?.into_iter().next(),
        None => Some(0..line.len()),
    };
    row.map_or(Ok(Vec::new()), |row| cell.parts_within(line, row))
}

pub(super) fn is_row(line: &str, dialect: &Dialect, size: Size) -> Result<bool, Stop> {
    match &dialect.layout {
        _ if line.len() > MAX_ROW_LEN => Ok(false),
        Layout::Rows { row, cell } => Ok(cells(line, row, cell)?.len() == size.columns),
        Layout::Picture(picture) => picture.has_row(line),
    }
}

/// The lines of a page that may be rows, each with the byte at which it starts.
pub(super) fn lines_of(page: &Page) -> Vec<(usize, &str)> {
    let (mut lines, mut start) = (Vec::new(), page.text.len());
    for line in page.text.split_terminator('\n').rev().take(MAX_LINES) {
        start -= line.len() + 1;
        lines.extend((line.len() <= MAX_ROW_LEN).then_some((start, line)));
    }
    lines.reverse();
    lines
}

/// Finds the last board on a page.
pub(super) fn find(
    page: &Page,
    layout: &Layout,
    empty: &Emptiness,
    size: Size,
) -> Result<Drawn, Stop> {
    let (Size { rows, columns }, lines) = (size, lines_of(page));
    let found = match layout {
        Layout::Picture(picture) if picture.cells() != size.cells() => {
            Err(format!("`board` has {} cells, and the game {}", picture.cells(), size.cells()))
        }
        Layout::Picture(picture) => {
            picture.last_in(&lines)?.ok_or("no lines of the reply are like `board`".into())
        }
        Layout::Rows { row, cell } => {
            let mut found = Vec::new();
            for (start, line) in lines.iter().rev() {
                let cells = cells(line, row, cell)?;
                if cells.len() == columns {
                    found.extend(cells.iter().rev().map(|it| start + it.start..start + it.end));
                }
                if found.len() == size.cells() {
                    break;
                }
            }
            let lines = text::count(found.len() / columns.max(1), "line");
            let why = format!(
                "the reply has {lines} with {columns} matches of `cell`, and a board has {rows}"
            );
            found.reverse();
            Some(found).filter(|found| found.len() == size.cells()).ok_or(why)
        }
    };
    let look = |cell: Range<usize>| {
        let (text, styles) = (&page.text[cell.clone()], page.styles_in(cell));
        Ok(CellAppearance { text: text.trim().into(), styles, has_empty_text: empty.fits(text)? })
    };
    match found {
        Ok(found) => found.into_iter().map(look).collect::<Result<_, _>>().map(Ok),
        Err(why) if page.lost_nul => Ok(Err(format!(
            r"{why}; the program prints NUL characters, which are read only if `cell` has `\x00`"
        ))),
        Err(why) => Ok(Err(why)),
    }
}

/// Turns drawn boards into scenario notation, and learns on the way how each piece is drawn.
#[derive(Clone, Default)]
pub(super) struct BoardReader {
    bound: Vec<ReadCell>,
    /// The colours of the first board's empty cells.
    empty_styles: Vec<Vec<Style>>,
    /// The latest board that could be read.
    cells: Vec<ReadCell>,
    are_written: bool,
}

impl BoardReader {
    /// The rows in scenario notation, once there has been a board.
    pub fn rows(&self, columns: usize) -> Option<Value> {
        let row = |cells: &[ReadCell]| {
            Cells::default().row(cells.iter().map(|it| it.1.clone()).collect())
        };
        (!self.cells.is_empty()).then(|| self.cells.chunks(columns.max(1)).map(row).collect())
    }

    /// Whether the latest board has these cells.
    pub fn is(&self, cells: &[String]) -> bool {
        self.cells.iter().map(|(_, symbol)| symbol).eq(cells)
    }

    /// The text with which a piece is drawn.
    pub fn text_of(&self, symbol: &str) -> Option<&str> {
        self.bound.iter().find(|(_, own)| own == symbol).map(|(look, _)| &*look.text)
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
    fn symbol<'a>(&'a self, look: &'a CellAppearance) -> Option<&'a str> {
        let empty = look.has_empty_text.then_some(Grid::EMPTY);
        if self.are_written {
            return empty.or(Some(&*look.text).filter(|text| text.split_whitespace().count() == 1));
        }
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

    /// Learns how the pieces look that are new on a board. `before` and `after` are the game as the
    /// rules have it on either side of a move.
    fn learn(&mut self, looks: &[CellAppearance], console: &Console, [before, after]: [&State; 2]) {
        let is_bound =
            |all: &[ReadCell], piece: &str| all.iter().any(|(_, symbol)| symbol == piece);
        self.are_written = console.pieces == Pieces::Written;
        let stood = match console.pieces {
            Pieces::Written => return,
            Pieces::Found => console.board_in(after).0,
            Pieces::Next(_) => console.board_in(before).0,
        };
        for (look, piece) in looks.iter().zip(stood) {
            let is_new = self.bound_to(look).is_none() && !look.has_empty_text;
            if is_new && piece != Grid::EMPTY && !is_bound(&self.bound, &piece) {
                self.bound.push((look.clone(), piece));
            }
        }
        let next = console.next_piece(before).filter(|piece| !is_bound(&self.bound, piece));
        if let Some((piece, look)) = next.zip(self.newcomer(looks)) {
            self.bound.push((look.clone(), piece.into()));
        }
    }

    /// Takes in the board that a move has led to, between these states of the rules.
    pub fn read_move(
        &mut self,
        drawn: Drawn,
        console: &Console,
        states: [&State; 2],
    ) -> Result<bool, String> {
        if let Ok(looks) = &drawn {
            self.learn(looks, console, states);
        }
        self.read(drawn)
    }

    /// Takes in the board with which a game begins.
    pub fn read_first(
        &mut self,
        drawn: Drawn,
        console: &Console,
        state: &State,
    ) -> Result<bool, String> {
        let board = state.iter().filter(|(name, _)| **name == *console.grid);
        let board: State = board.map(|(name, value)| (name.clone(), value.clone())).collect();
        self.read_move(drawn, console, [&board, &board])
    }

    /// Takes in a board. Returns whether it has changed, or why it cannot be read.
    pub fn read(&mut self, drawn: Drawn) -> Result<bool, String> {
        let looks = drawn?;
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
