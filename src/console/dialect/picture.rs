//! A board as a dialect draws it: its lines, with `{}` for each cell.

use std::ops::Range;

use fancy_regex::{Regex, escape};

use super::Pattern;
use crate::model::Stop;

/// A program may leave out the blanks at the end of a line, even where they are cells.
const MAX_BLANKS_LEFT_OUT: usize = 64;

#[derive(Clone, Debug)]
pub(crate) struct Picture {
    /// A pattern for each line, and how many cells it has.
    lines: Vec<(Pattern, usize)>,
}

impl Picture {
    pub const CELL: &str = "{}";
    /// At the end of a line, it stands for any text.
    pub const REST: &str = "...";

    /// `cell` is the pattern for what a cell holds.
    pub fn new(lines: &[impl AsRef<str>], cell: &str) -> Result<Self, String> {
        let groups = Regex::new(cell).map_err(|error| Pattern::advice(&error))?.captures_len();
        if groups > 1 {
            return Err("with `board`, `cell` needs no group: write `(?:` for each `(`".into());
        }
        let line = |line: &str| {
            let (line, end) = match line.trim_end().strip_suffix(Self::REST) {
                Some(start) => (start, ""),
                None => (line.trim_end(), r"\s*$"),
            };
            let parts: Vec<_> = line.split(Self::CELL).map(escape).collect();
            let pattern = Regex::new(&format!("^{}{end}", parts.join(&format!("({cell})"))));
            Ok((Pattern(pattern.map_err(|error| Pattern::advice(&error))?), parts.len() - 1))
        };
        let lines = lines.iter().map(|it| line(it.as_ref())).collect::<Result<_, String>>()?;
        let picture = Self { lines };
        if picture.cells() == 0 { Err("write `{}` for each cell".into()) } else { Ok(picture) }
    }

    pub fn cells(&self) -> usize {
        self.lines.iter().map(|(_, cells)| cells).sum()
    }

    /// Where the cells are in a line of the screen, if it is this line of the picture.
    fn cells_in(&self, at: usize, line: &str) -> Result<Option<Vec<Range<usize>>>, Stop> {
        let found =
            self.lines[at].0.groups(&(line.to_owned() + &" ".repeat(MAX_BLANKS_LEFT_OUT)))?;
        let within = |cell: Range<usize>| cell.start.min(line.len())..cell.end.min(line.len());
        Ok(found.map(|cells| cells.into_iter().map(within).collect()))
    }

    /// Whether a line of the screen is like any row of the picture.
    pub fn has_row(&self, line: &str) -> Result<bool, Stop> {
        let mut rows = (0..self.lines.len()).filter(|&at| self.lines[at].1 > 0);
        rows.try_fold(false, |has, at| Ok(has || self.cells_in(at, line)?.is_some()))
    }

    /// Where the cells of the last board are in a text, whose lines start at these bytes.
    pub fn last_in(&self, lines: &[(usize, &str)]) -> Result<Option<Vec<Range<usize>>>, Stop> {
        'windows: for window in lines.windows(self.lines.len()).rev() {
            let mut all = Vec::new();
            for (at, (start, line)) in window.iter().enumerate() {
                let Some(cells) = self.cells_in(at, line)? else { continue 'windows };
                all.extend(cells.into_iter().map(|cell| start + cell.start..start + cell.end));
            }
            return Ok(Some(all));
        }
        Ok(None)
    }
}
