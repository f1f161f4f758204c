//! The ways in which programs want a move typed.

use crate::console::dialect::Template;
use crate::model::console::{Aim, Axis, Place, Size};

/// How a place is typed.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Notation {
    pub lines: Vec<String>,
    /// What is typed for each value of each blank.
    pub words: Vec<(Axis, Vec<String>)>,
}

/// A way in which a program's board lies against the one that the typed places are on.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Symmetry {
    pub is_transposed: bool,
    pub flips_rows: bool,
    pub flips_columns: bool,
}

impl Symmetry {
    /// All that a board of this size has. The first changes nothing.
    pub fn all(size: Size) -> impl Iterator<Item = Self> {
        let with = |bits: u8| Self {
            is_transposed: bits & 1 > 0,
            flips_rows: bits & 2 > 0,
            flips_columns: bits & 4 > 0,
        };
        (0..8).map(with).filter(move |it| !it.is_transposed || size.rows == size.columns)
    }

    /// Cells in reading order, as they then lie on the screen.
    pub fn apply<T: Clone>(self, cells: &[T], Size { rows, columns }: Size) -> Vec<T> {
        let source = |at: usize| {
            let row = if self.flips_rows { rows - 1 - at / columns } else { at / columns };
            let column = if self.flips_columns { columns - 1 - at % columns } else { at % columns };
            cells
                .get(if self.is_transposed {
                    column * columns + row
                } else {
                    row * columns + column
                })
                .cloned()
        };
        (0..rows * columns).filter_map(source).collect()
    }
}

/// The words of an axis that starts with this digit or letter.
pub(super) fn counted(first: char, count: usize) -> Vec<String> {
    match first.to_digit(10) {
        Some(base) => (base as usize..).take(count).map(|it| it.to_string()).collect(),
        None => (first..).take(count).map(String::from).collect(),
    }
}

impl Notation {
    /// `form` has a `/` between its lines.
    pub fn new(form: &str, firsts: &[(Axis, char)], size: Size) -> Self {
        let words = firsts.iter().map(|&(axis, first)| (axis, counted(first, axis.len(size))));
        Self { lines: form.split('/').map(String::from).collect(), words: words.collect() }
    }

    pub fn words_of(&self, axis: Axis) -> Option<&[String]> {
        self.words.iter().find(|(own, _)| *own == axis).map(|(_, words)| &**words)
    }

    /// The lowest number that is typed.
    pub fn base(&self) -> Option<i64> {
        self.words.iter().flat_map(|(_, words)| words).filter_map(|word| word.parse().ok()).min()
    }

    /// The lines for a place on the board.
    pub fn spell(&self, aim: &Aim, place: Place, size: Size) -> Option<Vec<String>> {
        let numbers = aim.numbers(place, size);
        let word = |blank: &str| {
            let &(axis, number) = numbers.iter().find(|(axis, _)| axis.name() == blank)?;
            self.words_of(axis)?.get(usize::try_from(number - 1).ok()?).cloned()
        };
        self.lines.iter().map(|line| Template::new(line).fill(word)).collect()
    }

    /// The notation in which a place on the screen is typed, if this one leads to such a board.
    pub fn on_screen(mut self, symmetry: Symmetry, size: Size) -> Self {
        if symmetry.is_transposed {
            let swapped = |part: &str| part.replace("{column}", "{row}");
            for line in &mut self.lines {
                *line = Vec::from_iter(line.split("{row}").map(swapped)).join("{column}");
            }
        }
        for (axis, words) in &mut self.words {
            match (*axis, symmetry.is_transposed) {
                (Axis::Cell, _) => *words = symmetry.apply(words, size),
                (Axis::Row, true) => *axis = Axis::Column,
                (Axis::Column, true) => *axis = Axis::Row,
                _ => {}
            }
            if (*axis == Axis::Row && symmetry.flips_rows)
                || (*axis == Axis::Column && symmetry.flips_columns)
            {
                words.reverse();
            }
        }
        self
    }
}
