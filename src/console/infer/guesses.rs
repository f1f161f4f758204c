//! Lists the notations that a program may want, in the order that its screen suggests.
//!
//! Each has a cost, which is low for a common one and lower still if the screen shows it.

use super::claims;
use super::hints::{COLUMN, MOVE, PAUSE, ROW};
use super::notation::{Notation, counted};
use super::phrases::{is_prose, words};
use crate::model::console::{Aim, Axis, Size};

/// The names of the squares in a much-used book for beginners.
const BY_NAME: [&str; 9] =
    ["top-L", "top-M", "top-R", "mid-L", "mid-M", "mid-R", "low-L", "low-M", "low-R"];
/// What an axis may be counted from, with the cost of each where the screen does not say.
const FIRSTS: [(char, i32); 4] = [('1', 0), ('0', 1), ('A', 6), ('a', 7)];
/// The cost of what the screen does say.
const SHOWN: i32 = -4;
/// How many of the likeliest notations are also tried with a command word or one more line.
const VARIED: usize = 3;

type Guess = (i32, Notation);

struct Screen<'a> {
    text: &'a str,
    /// The same, with `1` for each digit, and `A` or `a` for each letter.
    shape: String,
    question: &'a str,
    size: Size,
}

impl Screen<'_> {
    /// Whether the text has an example of this shape, such as `A1` or `1,1`.
    fn has_example(&self, shape: &str) -> bool {
        let is_edge = |next: Option<char>| next.is_none_or(|it| !it.is_alphanumeric());
        let is_whole = |at: usize| {
            is_edge(self.shape[..at].chars().next_back())
                && is_edge(self.shape[at + shape.len()..].chars().next())
        };
        self.shape.match_indices(shape).any(|(at, _)| is_whole(at))
    }

    /// What it costs to suppose each way of counting an axis.
    fn firsts(&self, axis: Axis) -> [(char, i32); 4] {
        let count = axis.len(self.size);
        let bases = claims::bases(self.text.lines(), count);
        FIRSTS.map(|(first, usual)| {
            let all = counted(first, count);
            let ends =
                Vec::from_iter(all.first().into_iter().chain(all.last()).map(String::as_str));
            let is_listed = |line: &str| {
                let words = words(line);
                words.windows(count.max(1)).any(|run| run == all)
                    || words.windows(2).any(|run| run == ends)
            };
            let is_shown = match first.to_digit(10) {
                Some(base) => bases.contains(&base.into()),
                None => self.text.lines().any(is_listed),
            };
            (first, if is_shown { SHOWN } else { usual })
        })
    }

    fn of_one(&self, axis: Axis) -> Vec<Guess> {
        let (form, count) = (format!("{{{}}}", axis.name()), axis.len(self.size));
        let counting = |(first, cost)| (cost, Notation::new(&form, &[(axis, first)], self.size));
        let named = |words| Notation { lines: vec![form.clone()], words: vec![(axis, words)] };
        let legends =
            claims::legends(self.text, count / self.size.columns.max(1), self.size.columns);
        let listed = legends.into_iter().chain(claims::lists(self.text, count));
        let mut all = Vec::from(self.firsts(axis).map(counting));
        all.extend(listed.map(|words| (-1, named(words))));
        if axis == Axis::Cell && count == BY_NAME.len() {
            let cost = if self.text.contains("top-") { 2 * SHOWN } else { 14 };
            all.push((cost, named(BY_NAME.map(String::from).into())));
        }
        all
    }

    /// What may stand between a row and a column, where `/` is a new line.
    fn separators(&self) -> [(&'static str, i32); 7] {
        let (has_row, has_column) = (ROW.are_in(self.question), COLUMN.are_in(self.question));
        let has_commas =
            ["comma", "row,", "x,y", "x, y"].iter().any(|it| self.text.to_lowercase().contains(it));
        let likely = |is_so: bool, usual: i32| if is_so { usual - 6 } else { usual };
        let is_about_both = has_row && has_column;
        [
            ("/", likely(has_row != has_column, 2)),
            (" ", likely(is_about_both, 3)),
            (",", likely(is_about_both, 4) - 3 * i32::from(has_commas)),
            ("", likely(is_about_both, 6)),
            ("-", 10),
            (", ", 11),
            (";", 12),
        ]
    }

    fn of_two(&self) -> Vec<Guess> {
        let (rows, columns) = (self.firsts(Axis::Row), self.firsts(Axis::Column));
        let pairs = rows.into_iter().flat_map(|row| columns.map(|column| (row, column)));
        // Two numbers have one base, and at most one of the two is a letter.
        let is_fair = |row: char, column: char| {
            row.is_alphabetic() != column.is_alphabetic() || (row == column && row.is_ascii_digit())
        };
        let pairs = Vec::from_iter(pairs.filter(|((row, _), (column, _))| is_fair(*row, *column)));
        let mut all = Vec::new();
        for (between, usual) in self.separators() {
            for &((row, of_row), (column, of_column)) in &pairs {
                let kinds = [row, column].map(|first| if first == '0' { '1' } else { first });
                let has_example = self.has_example(&format!("{}{between}{}", kinds[0], kinds[1]));
                let cost = match (row == column, has_example) {
                    // A range or a list has the shape of an example too.
                    (true, _) => of_row.min(of_column) + usual - 2 * i32::from(has_example),
                    (false, true) if between != " " => 2 * SHOWN + of_row.min(of_column),
                    // The labels of rows stand in no one line, so those of columns speak for both.
                    (false, _) => {
                        let letters = columns
                            .iter()
                            .filter(|it| it.0 == row || it.0 == column)
                            .map(|it| it.1);
                        usual.min(4)
                            + 2
                            + letters.max().unwrap_or(0)
                            + i32::from(!between.is_empty()) * (usual + 2).max(2)
                    }
                };
                let firsts = [(Axis::Row, row), (Axis::Column, column)];
                all.push((
                    cost,
                    Notation::new(&format!("{{row}}{between}{{column}}"), &firsts, self.size),
                ));
                // On a square board, the other order is found as a transposed board.
                if self.size.rows != self.size.columns {
                    all.push((
                        cost + 1,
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
            let forms =
                [format!("'{word}"), format!("\"{word}"), format!("{word} <"), format!("{word} [")];
            let is_marked =
                word.to_uppercase() == *word || forms.iter().any(|it| self.text.contains(it));
            word.len() > 1 && word.chars().all(char::is_alphabetic) && is_marked
        };
        let mut all = Vec::from_iter(
            self.text.lines().filter(|line| is_prose(line)).flat_map(words).filter(is_command),
        );
        all.sort_by_key(|word| !MOVE.are_in(word));
        all.truncate(VARIED);
        all
    }
}

/// All notations, the likeliest first. `text` is all that the program has said of its moves, and
/// `question` the last of it.
pub(super) fn likeliest(aim: &Aim, size: Size, text: &str, question: &str) -> Vec<Notation> {
    let kind = |it: char| match it {
        '0'..='9' => '1',
        'A'..='Z' => 'A',
        'a'..='z' => 'a',
        other => other,
    };
    let screen = Screen { text, shape: text.chars().map(kind).collect(), question, size };
    let mut all = match aim.axes() {
        [only] => screen.of_one(*only),
        _ => [screen.of_one(Axis::Cell), screen.of_two()].concat(),
    };
    all.sort_by_key(|(cost, _)| *cost);
    let last_lines = [("", PAUSE.are_in(text)), ("y", text.to_lowercase().contains("y/n"))];
    for (cost, notation) in Vec::from_iter(all.iter().take(VARIED).cloned()) {
        for command in screen.commands() {
            let mut varied = notation.clone();
            varied.lines[0].insert_str(0, &format!("{command} "));
            all.push((cost + if MOVE.are_in(command) { 1 } else { 8 }, varied));
        }
        for (line, is_asked) in last_lines {
            let mut varied = notation.clone();
            varied.lines.push(line.into());
            all.push((cost + if is_asked { 3 } else { 16 }, varied));
        }
    }
    all.sort_by_key(|(cost, _)| *cost);
    all.into_iter().map(|(_, notation)| notation).collect()
}
