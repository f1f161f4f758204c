//! The two small languages of a dialect: patterns for what is printed, and lines to type.

use std::ops::Range;
use std::str::FromStr;

use fancy_regex::{Captures, Regex};

use crate::model::{Stop, Verdict, text};

/// A regular expression in which `^` and `$` are the ends of a line.
#[derive(Clone, Debug)]
pub(crate) struct Pattern(pub(super) Regex);

impl FromStr for Pattern {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        // The pattern is tried alone first, so that a position in the error is one in the text.
        let compiled = Regex::new(text).and_then(|_| Regex::new(&format!("(?m){text}")));
        let pattern = Self(compiled.map_err(|error| Self::advice(&error))?);
        if ["", "\u{fffd}"].iter().all(|text| pattern.is_in(text) == Ok(true)) {
            Err("it matches any text at all; write `\\|` for a literal bar".into())
        } else {
            Ok(pattern)
        }
    }
}

impl Pattern {
    pub(super) fn advice(error: &fancy_regex::Error) -> String {
        format!("write a regular expression, with `\\` before a literal `(`, `[` or `|` ({error})")
    }

    /// The fault when it ran out of backtracking, and so neither matched nor failed to.
    fn gave_up(&self) -> Stop {
        let pattern = text::clip(self.0.as_str().trim_start_matches("(?m)"));
        let why = format!(
            "could not read the screen: the pattern `{pattern}` took too many steps and gave up; \
             write it with no repeat inside a repeat"
        );
        Stop::Fault(Verdict::Unreadable, why)
    }

    pub fn has_group(&self) -> bool {
        self.0.captures_len() > 1
    }

    pub fn is_in(&self, text: &str) -> Result<bool, Stop> {
        self.0.is_match(text).map_err(|_| self.gave_up())
    }

    /// For each match, the first of its groups that took part, or else all of it.
    pub fn parts(&self, text: &str) -> Result<Vec<Range<usize>>, Stop> {
        let part = |found: Captures<'_, str>| {
            found.iter().skip(1).flatten().next().or(found.get(0)).map(|part| part.range())
        };
        let parts = self.0.captures_iter(text).filter_map(|found| found.map(part).transpose());
        parts.collect::<Result<_, _>>().map_err(|_| self.gave_up())
    }

    /// Each group of the first match.
    pub(super) fn groups(&self, text: &str) -> Result<Option<Vec<Range<usize>>>, Stop> {
        let found = self.0.captures(text).map_err(|_| self.gave_up())?;
        Ok(found.map(|found| found.iter().skip(1).flatten().map(|part| part.range()).collect()))
    }

    /// The parts of the matches in one part of a text.
    pub fn parts_within(&self, text: &str, part: Range<usize>) -> Result<Vec<Range<usize>>, Stop> {
        let found = self.parts(&text[part.clone()])?.into_iter();
        Ok(found.map(|inner| part.start + inner.start..part.start + inner.end).collect())
    }

    pub fn last_in<'t>(&self, text: &'t str) -> Result<Option<&'t str>, Stop> {
        Ok(self.parts(text)?.pop().map(|part| &text[part]))
    }
}

/// What an empty cell holds: this very text or, if it is longer than a glyph, this pattern.
#[derive(Clone, Debug, Default)]
pub(crate) struct Emptiness {
    text: String,
    pattern: Option<Pattern>,
}

impl Emptiness {
    pub fn new(text: &str) -> Self {
        let pattern = (text.chars().count() > 1).then(|| Regex::new(&format!("^(?:{text})$")));
        Self { text: text.trim().into(), pattern: pattern.and_then(Result::ok).map(Pattern) }
    }

    pub fn fits(&self, cell: &str) -> Result<bool, Stop> {
        let matches = |cell| self.pattern.as_ref().map_or(Ok(false), |it| it.is_in(cell));
        Ok(cell.trim() == self.text || matches(cell)? || matches(cell.trim())?)
    }
}

/// A line to type, with `{blanks}` in it. It holds texts and the names of blanks by turns.
#[derive(Clone, Debug)]
pub(crate) struct Template(Vec<String>);

impl Template {
    /// Finds the blanks in a line. A brace that encloses no word is only a brace.
    pub fn new(line: &str) -> Self {
        let (mut parts, mut from) = (Vec::new(), 0);
        for (at, _) in line.match_indices('{') {
            let name = line[at + 1..].split_once('}').map_or("", |(name, _)| name);
            if !name.is_empty() && name.chars().all(|c| c.is_alphanumeric() || c == '_') {
                parts.extend([line[from..at].into(), name.into()]);
                from = at + name.len() + 2;
            }
        }
        parts.push(line[from..].into());
        Self(parts)
    }

    pub fn blanks(&self) -> impl Iterator<Item = &str> {
        self.0.iter().skip(1).step_by(2).map(String::as_str)
    }

    /// The line with a word in each blank, or `None` if one has no word.
    pub fn fill(&self, mut word: impl FnMut(&str) -> Option<String>) -> Option<String> {
        let parts = self.0.iter().enumerate();
        parts.map(|(at, part)| if at % 2 == 0 { Some(part.clone()) } else { word(part) }).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dot_for_an_empty_cell_is_a_dot_and_a_class_is_a_pattern() {
        let fits = |empty: &str, cell: &str| Emptiness::new(empty).fits(cell).unwrap();
        assert!(fits(".", " . ") && !fits(".", "X"));
        assert!(fits("[A-P]", " C") && !fits("[A-P]", "Cs"));
        assert!(fits("[ ]", "[ ]") && Emptiness::default().fits("   ").unwrap());
    }

    #[test]
    fn only_a_word_in_braces_is_a_blank() {
        let line = Template::new("{{a}, {} {b c} {b}{");
        assert_eq!(line.blanks().collect::<Vec<_>>(), ["a", "b"]);
        assert_eq!(line.fill(|name| Some(name.to_uppercase())).unwrap(), "{A, {} {b c} B{");
    }

    #[test]
    fn the_group_that_took_part_is_the_answer() {
        let pattern: Pattern = r"^(\w+) won|victory to (\w+)".parse().unwrap();
        assert_eq!(pattern.last_in("Ann won\nvictory to Bob"), Ok(Some("Bob")));
        assert!("| X |".parse::<Pattern>().is_err());
    }
}
