//! Cuts what a program prints into words and phrases, in any script, and makes patterns of them.

use std::ops::Range;

use fancy_regex::escape;
use unicode_width::UnicodeWidthChar;

use super::hints::is_unspaced;

/// The most tokens in a phrase.
const MAX_PHRASE_LEN: usize = 5;
/// Only so much of a line is looked at.
const MAX_TOKENS: usize = 60;

/// Whether a character only changes the one before it, as an accent does.
pub(super) fn is_attached(character: char) -> bool {
    !character.is_control() && character.width() == Some(0)
}

/// The words, numbers, single signs and runs of dots of a line.
pub(super) fn tokens(line: &str) -> Vec<Range<usize>> {
    let kind = |it: char| (it.is_alphabetic() && !is_unspaced(it), it.is_ascii_digit());
    let mut all: Vec<Range<usize>> = Vec::new();
    for (at, character) in line.char_indices().filter(|(_, it)| !it.is_whitespace()) {
        let end = at + character.len_utf8();
        let goes_on = |last: &&mut Range<usize>| {
            let is_like = kind(character) != (false, false)
                && line[last.start..].starts_with(|it| kind(it) == kind(character));
            let is_repeated = character == '.' && line[last.start..].starts_with('.');
            last.end == at && (is_like || is_repeated || is_attached(character))
        };
        match all.last_mut().filter(goes_on) {
            Some(last) => last.end = end,
            None => all.push(at..end),
        }
    }
    all.truncate(MAX_TOKENS);
    all
}

/// The words and numbers of a line.
pub(super) fn words(line: &str) -> Vec<&str> {
    let all = tokens(line).into_iter().map(|token| &line[token]);
    all.filter(|token| token.starts_with(char::is_alphanumeric)).collect()
}

/// Whether a token is a word of a language, and no label or run of pieces.
pub(super) fn is_word(token: &str) -> bool {
    let mut letters: Vec<char> = token.chars().filter(|it| it.is_alphabetic()).collect();
    letters.sort_unstable();
    letters.dedup();
    letters.len() > 2 || token.starts_with(is_unspaced)
}

pub(super) fn is_prose(line: &str) -> bool {
    words(line).into_iter().any(is_word)
}

/// A line as it would be with any other numbers in it.
pub(super) fn gist(line: &str) -> String {
    line.trim().chars().filter(|it| !it.is_ascii_digit()).collect()
}

/// Each run of a few tokens in a line.
pub(super) fn phrases(line: &str) -> Vec<&str> {
    let tokens = tokens(line);
    let runs = (1..=MAX_PHRASE_LEN).flat_map(|length| tokens.windows(length));
    runs.map(|run| &line[run[0].start..run[run.len() - 1].end]).collect()
}

/// The phrases that each of these groups of lines has, and that none of the `others` has.
pub(super) fn common<'a>(groups: &[Vec<&'a str>], others: &[&str]) -> Vec<&'a str> {
    let Some((first, rest)) = groups.split_first() else { return Vec::new() };
    let is_fit = |phrase: &&str| {
        rest.iter().all(|lines| lines.iter().any(|line| line.contains(phrase)))
            && !others.iter().any(|other| other.contains(phrase))
    };
    first.iter().flat_map(|line| phrases(line)).filter(is_fit).collect()
}

/// A pattern for any one of these texts.
pub(super) fn any_of<T: AsRef<str>>(texts: impl IntoIterator<Item = T>) -> String {
    let mut all = Vec::from_iter(texts.into_iter().map(|text| text.as_ref().to_owned()));
    all.sort_by(|one, other| (other.len(), one).cmp(&(one.len(), other)));
    all.dedup();
    Vec::from_iter(all.iter().map(|text| escape(text).replace('\0', r"\x00"))).join("|")
}

/// A phrase with a gap for one token, such as a player's label.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Slot<'a> {
    pub before: &'a str,
    pub after: &'a str,
    /// How many tokens it has besides the gap.
    pub length: usize,
}

impl<'a> Slot<'a> {
    pub fn all_in(line: &'a str) -> Vec<Self> {
        let tokens = tokens(line);
        let runs = (2..=MAX_PHRASE_LEN).flat_map(|length| tokens.windows(length));
        let of_run = |run: &[Range<usize>]| {
            let (start, end, length) = (run[0].start, run[run.len() - 1].end, run.len() - 1);
            let slot = |gap: &Range<usize>| Self {
                before: &line[start..gap.start],
                after: &line[gap.end..end],
                length,
            };
            Vec::from_iter(run.iter().map(slot))
        };
        runs.flat_map(of_run).collect()
    }

    /// The text around the gap.
    pub fn context(self) -> String {
        format!("{} {}", self.before, self.after)
    }

    /// The token in its gap, where it last occurs in these lines.
    pub fn filled_in<'t>(self, lines: &[&'t str]) -> Option<&'t str> {
        let mut likely = lines
            .iter()
            .rev()
            .filter(|line| line.contains(self.before) && line.contains(self.after));
        likely.find_map(|line| {
            let fits = |gap: &Range<usize>| {
                line[..gap.start].ends_with(self.before) && line[gap.end..].starts_with(self.after)
            };
            tokens(line).into_iter().rfind(fits).map(|gap| &line[gap])
        })
    }

    /// Which of these values its pattern reads in a text.
    pub fn read<'v>(self, values: &[&'v str], text: &str) -> Option<&'v str> {
        let place = |value: &&'v str| {
            Some((text.rfind(&format!("{}{value}{}", self.before, self.after))?, *value))
        };
        values.iter().filter_map(place).max().map(|(_, value)| value)
    }

    pub fn pattern(self, values: &[&str]) -> String {
        format!("{}({}){}", escape(self.before), any_of(values), escape(self.after))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_token_is_a_word_a_number_or_a_sign_in_any_script() {
        let line = "Spieler12 ❤️ 获胜, öyle";
        let found: Vec<&str> = tokens(line).into_iter().map(|token| &line[token]).collect();
        assert_eq!(found, ["Spieler", "12", "❤️", "获", "胜", ",", "öyle"]);
    }

    #[test]
    fn a_slot_reads_the_last_of_its_values() {
        let slot = Slot { before: "(", after: ") wins", length: 3 };
        assert!(Slot::all_in("Ann (X) wins!").contains(&slot));
        assert_eq!(slot.filled_in(&["Bob (O) wins!"]), Some("O"));
        assert_eq!(slot.read(&["X", "O"], "(O) wins\n(X) wins"), Some("X"));
        assert_eq!(slot.pattern(&["X", "O"]), r"\((O|X)\) wins");
    }
}
