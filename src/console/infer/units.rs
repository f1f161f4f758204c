//! Lays the replies of a game over each other, so that each place on the screen has a history.

use std::collections::HashSet;
use std::ops::Range;

use unicode_width::UnicodeWidthChar;

use super::phrases::{is_attached, is_prose};
use crate::console::board::lines_of;
use crate::console::emulator::{Page, Style};

/// A board is among so many of the last lines of a reply.
const MAX_LINES: usize = 120;
/// No board is wider than the terminal.
const MAX_UNITS: usize = 200;
const MAX_ANCHORS: usize = 8;
const WALLS: &str = "|,[]│║┃\t";

/// A way to cut a line, such that a cell is the same units whatever it holds.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Cut {
    Characters,
    /// A wide character is two units, as two narrow ones are.
    Columns,
    /// The walls, and what lies between them.
    Fields,
    /// The same, with each space a wall.
    Words,
}

impl Cut {
    pub const ALL: [Self; 4] = [Self::Characters, Self::Columns, Self::Fields, Self::Words];

    fn units(self, line: &str) -> Vec<Range<usize>> {
        let (mut units, mut start): (Vec<Range<usize>>, _) = (Vec::new(), 0);
        let is_by_walls = matches!(self, Self::Fields | Self::Words);
        for (at, character) in line.char_indices() {
            let end = at + character.len_utf8();
            if is_by_walls {
                if WALLS.contains(character) || (self == Self::Words && character == ' ') {
                    units.extend([start..at, at..end]);
                    start = end;
                }
            } else if let Some(last) = units.last_mut().filter(|_| is_attached(character)) {
                last.end = end;
            } else {
                units.push(at..end);
                units.extend(
                    (self == Self::Columns && character.width() == Some(2)).then_some(at..end),
                );
            }
        }
        units.extend(is_by_walls.then_some(start..line.len()));
        units.truncate(MAX_UNITS);
        units
    }
}

/// One line of one reply.
pub(super) struct Line<'a> {
    page: &'a Page,
    start: usize,
    pub text: &'a str,
    pub units: Vec<Range<usize>>,
}

impl<'a> Line<'a> {
    /// The bytes of some units. Beyond the end of the line there are none.
    pub fn bytes(&self, units: &Range<usize>) -> Range<usize> {
        let start = self.units.get(units.start).map_or(self.text.len(), |unit| unit.start);
        start..self.units.get(units.end - 1).map_or(self.text.len(), |unit| unit.end)
    }

    /// What a unit shows. A blank is the same as nothing.
    pub fn look(&self, unit: usize) -> (&'a str, Vec<Style>) {
        let bytes = self.bytes(&(unit..unit + 1));
        let styles = self.page.styles_in(self.start + bytes.start..self.start + bytes.end);
        (self.text[bytes].trim_matches(' '), styles)
    }
}

/// The lines that lie over each other: for each line of the screen, its text in each reply.
pub(super) type Stack<'a> = Vec<Vec<Line<'a>>>;

/// Each way to line up the replies: at their ends, at their starts, at the last line without words,
/// or at a line that all of them have.
pub(super) fn stacks(pages: &[Page]) -> impl Iterator<Item = Stack<'_>> {
    let last_lines = |page| {
        let mut lines = lines_of(page);
        lines.split_off(lines.len().saturating_sub(MAX_LINES))
    };
    let all: Vec<Vec<(usize, &str)>> = pages.iter().map(last_lines).collect();
    let last_with = |is_it: &dyn Fn(&str) -> bool| -> Option<Vec<usize>> {
        all.iter().map(|lines| lines.iter().rposition(|(_, line)| is_it(line))).collect()
    };
    let is_drawn = |line: &str| !line.trim().is_empty() && !is_prose(line);
    let shared = all.last().into_iter().flatten().rev().filter(|(_, line)| !line.trim().is_empty());
    let shared = shared.filter_map(|(_, own)| last_with(&|line| line == *own));
    let anchors = [last_with(&|_| true), Some(vec![0; all.len()]), last_with(&is_drawn)];
    // What counts is how many lines of each reply are above those that all have.
    let skips = anchors.into_iter().flatten().chain(shared).map(|anchors| {
        let above = anchors.iter().copied().min().unwrap_or(0);
        Vec::from_iter(anchors.iter().map(|at| at - above))
    });
    let mut seen = HashSet::new();
    let skips: Vec<Vec<usize>> =
        skips.filter(|it| seen.insert(it.clone())).take(MAX_ANCHORS).collect();
    let ways = Cut::ALL
        .into_iter()
        .flat_map(move |cut| skips.clone().into_iter().map(move |skips| (cut, skips)));
    ways.map(move |(cut, skips)| {
        let layer = |at: usize| {
            let line = |((page, lines), skip): ((_, &Vec<(usize, _)>), &usize)| {
                let &(start, text) = lines.get(skip + at)?;
                Some(Line { page, start, text, units: cut.units(text) })
            };
            pages.iter().zip(&all).zip(&skips).map(line).collect::<Option<Vec<_>>>()
        };
        (0..).map_while(layer).take(MAX_LINES).collect()
    })
}
