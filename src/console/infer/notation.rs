//! The ways in which programs want a move typed, and how likely each is for one screen.

use fancy_regex::Regex;

use super::claims;
use super::hints::{self, COLUMN, ROW};
use super::phrases::{is_prose, words};
use crate::console::dialect::Template;
use crate::model::console::{Aim, Axis, Place, Size};

/// The names of the squares in a much-used book for beginners.
const BY_NAME: [&str; 9] =
    ["top-L", "top-M", "top-R", "mid-L", "mid-M", "mid-R", "low-L", "low-M", "low-R"];
/// How many of the likeliest notations are also tried with a command word or a pause.
const VARIED: usize = 3;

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

/// The first word of an axis: a digit or a letter.
fn counted(first: char, count: usize) -> Vec<String> {
    match first.to_digit(10) {
        Some(base) => (base as usize..).take(count).map(|it| it.to_string()).collect(),
        None => (first..).take(count).map(String::from).collect(),
    }
}

impl Notation {
    /// `form` has a `/` between its lines.
    fn new(form: &str, firsts: &[(Axis, char)], size: Size) -> Self {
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

/// What a screen says about how to type a move.
struct Evidence<'a> {
    text: &'a str,
    question: &'a str,
    size: Size,
}

impl Evidence<'_> {
    fn matches(&self, pattern: &str) -> bool {
        Regex::new(pattern).is_ok_and(|it| it.is_match(self.text).unwrap_or(false))
    }

    /// What it costs to suppose that an axis is counted from this digit or letter.
    fn cost(&self, first: char, axis: Axis) -> i32 {
        let wanted = counted(first, axis.len(self.size));
        let is_shown = |line: &str| words(line).windows(wanted.len()).any(|run| run == wanted);
        let range =
            format!(r"\b{first}\W{{1,3}}(\p{{L}}{{1,3}} )?{}\b", wanted.last().map_or("", |it| it));
        let is_claimed = match first.to_digit(10) {
            Some(base) => claims::bases(self.text.lines(), wanted.len()).contains(&base.into()),
            None => self.text.lines().any(is_shown) || self.matches(&range),
        };
        let unclaimed = match first {
            '1' => 0,
            '0' => 1,
            'A' => 6,
            _ => 7,
        };
        if is_claimed { -4 } else { unclaimed }
    }

    fn of_one(&self, axis: Axis) -> Vec<(i32, Notation)> {
        let form = format!("{{{}}}", axis.name());
        let one =
            |first| (self.cost(first, axis), Notation::new(&form, &[(axis, first)], self.size));
        let mut all = Vec::from(['1', '0', 'A', 'a'].map(one));
        let named =
            |words: Vec<String>| Notation { lines: vec![form.clone()], words: vec![(axis, words)] };
        let rows = if axis == Axis::Cell { self.size.rows } else { 1 };
        let legends = claims::legends(self.text, rows, self.size.columns).into_iter();
        all.extend(legends.map(|legend| (-1, named(legend))));
        if axis == Axis::Cell && self.size.cells() == BY_NAME.len() {
            let cost = if self.text.contains("top-") { -6 } else { 14 };
            all.push((cost, named(BY_NAME.map(String::from).into())));
        }
        all
    }

    fn of_two(&self) -> Vec<(i32, Notation)> {
        let (has_row, has_column) = (ROW.are_in(self.question), COLUMN.are_in(self.question));
        let is_about_both = has_row && has_column;
        let likely = |is_so: bool, usual: i32| if is_so { usual - 6 } else { usual };
        let has_commas = self.text.contains("comma") || self.matches(r"\b(\w|row),(\w|col\w*)\b");
        let forms = [
            (likely(has_row != has_column, 2), "/"),
            (likely(is_about_both, 3), " "),
            (likely(is_about_both, 4) - 3 * i32::from(has_commas), ","),
            (likely(self.matches(r"\b([A-Za-z]\d|\d[A-Za-z]|[0-3][0-3])\b"), 6), ""),
            (likely(self.matches(r"\b\d-\d\b") && is_about_both, 13), "-"),
            (likely(self.matches(r"\b\w;\w"), 14), ";"),
            (likely(self.matches(r"\b\d, \d\b"), 14), ", "),
        ];
        let mut all = Vec::new();
        for (usual, between) in forms {
            for (row, column) in "11 00 1A 1a A1 a1 0A 0a A0 a0"
                .split(' ')
                .filter_map(|it| it.chars().next().zip(it.chars().last()))
            {
                let example = format!(r"\b{}{between}{}\b", class(row), class(column));
                let is_mixed = row != column;
                let costs = [self.cost(row, Axis::Row), self.cost(column, Axis::Column)];
                let cost = match is_mixed {
                    true if !between.is_empty() && between != "/" && self.matches(&example) => -4,
                    true if between.is_empty() && self.matches(&example) => {
                        costs[0].min(0) + costs[1].min(0) - 2
                    }
                    // The labels of rows stand in no one line, so those of columns speak for both.
                    true => 3 + costs[0].max(costs[1]) + i32::from(column.is_alphabetic()),
                    false => costs[0].min(costs[1]),
                };
                let firsts = [(Axis::Row, row), (Axis::Column, column)];
                all.push((
                    usual + cost,
                    Notation::new(&format!("{{row}}{between}{{column}}"), &firsts, self.size),
                ));
                // On a square board, the other order is found as a transposed board.
                if self.size.rows != self.size.columns {
                    all.push((
                        usual + cost + 1,
                        Notation::new(&format!("{{column}}{between}{{row}}"), &firsts, self.size),
                    ));
                }
            }
        }
        all
    }

    /// Words that may have to be typed before a move.
    fn commands(&self) -> Vec<&str> {
        let is_command = |word: &&str| {
            let is_shown_so = self.matches(&format!(r#"['"`]{word}\b|\b{word} [<\[]"#));
            word.len() > 1
                && word.chars().all(char::is_alphabetic)
                && (word.to_uppercase() == *word || is_shown_so)
        };
        let mut all: Vec<&str> = self
            .text
            .lines()
            .filter(|line| is_prose(line))
            .flat_map(words)
            .filter(is_command)
            .collect();
        all.sort_by_key(|word| !hints::MOVE.are_in(word));
        all.truncate(VARIED);
        all
    }
}

fn class(first: char) -> &'static str {
    match first {
        'A' => "[A-H]",
        'a' => "[a-h]",
        _ => r"\d",
    }
}

/// All notations, the likeliest first. `text` is all that the program has said of its moves, and
/// `question` the last of it.
pub(super) fn likeliest(aim: &Aim, size: Size, text: &str, question: &str) -> Vec<Notation> {
    let evidence = Evidence { text, question, size };
    let mut all = match aim.axes() {
        [only] => evidence.of_one(*only),
        _ => [evidence.of_one(Axis::Cell), evidence.of_two()].concat(),
    };
    all.sort_by_key(|(cost, _)| *cost);
    for (cost, notation) in Vec::from_iter(all.iter().take(VARIED).cloned()) {
        for command in evidence.commands() {
            let mut with_command = notation.clone();
            with_command.lines[0].insert_str(0, &format!("{command} "));
            all.push((cost + if hints::MOVE.are_in(command) { 1 } else { 8 }, with_command));
        }
        let with_pause =
            Notation { lines: [notation.lines, vec![String::new()]].concat(), ..notation };
        all.push((cost + if hints::PAUSE.are_in(text) { 3 } else { 16 }, with_pause));
    }
    all.sort_by_key(|(cost, _)| *cost);
    all.into_iter().map(|(_, notation)| notation).collect()
}
