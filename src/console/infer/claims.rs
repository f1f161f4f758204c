//! What a program says about its own notation, and where that is not what it does.
//!
//! A search finds whatever works, and so would absorb a prompt that misleads the player.

use super::hints::{COLUMN, ROW};
use super::phrases::{is_prose, tokens, words};
use crate::model::console::{Axis, Size};

/// The most bytes between two numbers of a range or a list, as in `1 to 7` and `1, or 2`.
const MAX_GAP_LEN: usize = 9;
const MAX_LABEL_LEN: usize = 6;

/// The numbers from which these lines count `count` things, by a range or a list.
pub(super) fn bases<'a>(lines: impl IntoIterator<Item = &'a str>, count: usize) -> Vec<i64> {
    let mut found = Vec::new();
    for line in lines {
        let numbers = tokens(line)
            .into_iter()
            .filter_map(|at| Some((line[at.clone()].parse::<i64>().ok()?, at)));
        let numbers: Vec<_> = numbers.collect();
        for run in
            numbers.chunk_by(|one, next| next.0 > one.0 && next.1.start - one.1.end <= MAX_GAP_LEN)
        {
            let is_whole = |part: &&[(i64, _)]| {
                part[0].0 <= 1 && part[part.len() - 1].0 - part[0].0 + 1 == count as i64
            };
            found.extend(run.windows(2).chain([run]).filter(is_whole).map(|part| part[0].0));
        }
    }
    found
}

/// The labels of each block that has a different short label for each of so many cells.
pub(super) fn legends(text: &str, rows: usize, columns: usize) -> Vec<Vec<String>> {
    let labels = |line: &str| {
        let parts = line.split(|it: char| !it.is_alphanumeric()).filter(|part| !part.is_empty());
        Vec::from_iter(parts.map(String::from))
    };
    let is_row =
        |all: &Vec<String>| all.len() == columns && all.iter().all(|it| it.len() <= MAX_LABEL_LEN);
    let lines: Vec<Vec<String>> = text.lines().map(labels).filter(is_row).collect();
    let blocks = lines.windows(rows.max(1)).map(<[_]>::concat);
    blocks.filter(|block| are_distinct(block)).collect()
}

/// The items of each list that has so many, with commas between them.
pub(super) fn lists(text: &str, count: usize) -> Vec<Vec<String>> {
    let items = |line: &str| {
        let list =
            line.trim_end_matches([':', ' ']).rsplit([':', '(', '[']).next().unwrap_or_default();
        let item = |item: &str| {
            item.trim_matches(|it: char| !it.is_alphanumeric()).trim_start_matches("or ").to_owned()
        };
        Vec::from_iter(list.split(',').map(item))
    };
    text.lines().map(items).filter(|all| all.len() == count && are_distinct(all)).collect()
}

fn are_distinct(words: &[String]) -> bool {
    sorted(words).windows(2).all(|pair| pair[0] != pair[1])
}

fn sorted(words: &[impl AsRef<str>]) -> Vec<String> {
    let mut all = Vec::from_iter(words.iter().map(|word| word.as_ref().to_lowercase()));
    all.sort_by(|one, other| (one.len(), one).cmp(&(other.len(), other)));
    all
}

fn is_same(one: &[impl AsRef<str>], other: &[String]) -> bool {
    one.iter().map(|it| it.as_ref().to_lowercase()).eq(other.iter().map(|it| it.to_lowercase()))
}

/// What the program has shown before the first move.
pub(super) struct Claims<'a> {
    /// All that it printed, and its last reply.
    pub text: &'a str,
    pub opening: &'a str,
    /// The text before the first cell of each row.
    pub row_labels: &'a [String],
    pub size: Size,
}

impl Claims<'_> {
    /// Why the program may not do what it says. `words` are typed for each place on its screen, and
    /// `first_line` is the first line of a move.
    pub fn contradiction(&self, words: &[(Axis, Vec<String>)], first_line: &str) -> Option<String> {
        let of_axes = words.iter().find_map(|(axis, words)| {
            self.of_base(*axis, words).or_else(|| self.of_order(*axis, words))
        });
        of_axes.or_else(|| self.of_first_axis(words, first_line))
    }

    fn of_base(&self, axis: Axis, words: &[String]) -> Option<String> {
        let base = words.iter().filter_map(|word| word.parse::<i64>().ok()).min()?;
        // The question counts for more than the labels of the board.
        let (prose, labels): (Vec<&str>, Vec<&str>) =
            self.opening.lines().rev().partition(|line| is_prose(line));
        let mut claimed = prose.into_iter().chain(labels).map(|line| bases([line], words.len()));
        let claimed = claimed.find(|all| !all.is_empty()).filter(|all| !all.contains(&base))?[0];
        let (name, last) = (axis.name(), claimed + words.len() as i64 - 1);
        Some(format!(
            "the program offers each {name} as {claimed} to {last}, but counts from {base}"
        ))
    }

    fn of_order(&self, axis: Axis, typed: &[String]) -> Option<String> {
        let Size { rows, columns } = self.size;
        let shown = match axis {
            Axis::Cell => legends(self.text, rows, columns),
            Axis::Column => legends(self.text, 1, columns),
            Axis::Row => {
                let label = |start: &String| words(start).last().map(|word| (*word).to_owned());
                vec![self.row_labels.iter().filter_map(label).collect()]
            }
        };
        let shown: Vec<_> =
            shown.into_iter().filter(|labels| sorted(labels) == sorted(typed)).collect();
        let keypad: Vec<String> =
            sorted(typed).rchunks(columns.max(1)).flatten().cloned().collect();
        let is_usual = is_same(&sorted(typed), typed)
            || typed.iter().any(|word| word.len() > 1 && word.parse::<i64>().is_err())
            || (axis == Axis::Cell && is_same(&keypad, typed));
        let is_right = if shown.is_empty() {
            is_usual
        } else {
            shown.iter().any(|labels| is_same(labels, typed))
        };
        let (name, order) = (axis.name(), typed.join(" "));
        (!is_right).then(|| {
            format!("the {name}s are typed in the order {order}, which the screen does not say")
        })
    }

    /// The program may ask for a row and take it for a column.
    fn of_first_axis(&self, words: &[(Axis, Vec<String>)], first_line: &str) -> Option<String> {
        let [(_, one), (_, other)] = words else { return None };
        let question =
            self.opening.lines().rfind(|line| ROW.are_in(line) || COLUMN.are_in(line))?;
        let comes_first = |one: Option<usize>, other: Option<usize>| {
            one.is_some_and(|it| other.is_none_or(|other| it < other))
        };
        let asks_for_row = comes_first(ROW.find(question), COLUMN.find(question));
        let takes_row = comes_first(first_line.find("{row}"), first_line.find("{column}"));
        let is_last = self.opening.lines().rfind(|line| is_prose(line)) == Some(question);
        let [asked, taken] =
            [asks_for_row, takes_row].map(|is_row| if is_row { "row" } else { "column" });
        (asked != taken && is_last && sorted(one) == sorted(other)).then(|| {
            format!("the program asks for the {asked} first, but takes that for the {taken}")
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_base_is_claimed_by_a_range_or_a_list_of_the_right_length() {
        for (line, count, claimed) in [
            ("Player 2, column (1-7): ", 7, &[1][..]),
            ("Spalte von 0 bis 6", 7, &[0]),
            ("the row (0, 1, or 2)", 3, &[0]),
            ("Player 1, get 4 in a row", 7, &[]),
            ("Round 3: 5-7", 3, &[]),
        ] {
            let mut found = bases([line], count);
            found.dedup();
            assert_eq!(found, claimed, "{line}");
        }
    }
}
