//! Tells a program that misses a result from a dialect that misses the program's words for it.
//!
//! A program that misses a win answers the move as it answers any other. If it says something new
//! instead, and the pattern has never matched in any game, the pattern is the likelier fault.

use std::collections::HashSet;

use super::board;
use super::dialect::{Dialect, Pattern};
use super::emulator::Page;
use crate::model::console::Size;
use crate::model::{Console, Stop};

/// The key by which a dialect reads a result, and its pattern unless staff left that out.
pub(super) fn pattern_for<'d>(
    result: &str,
    dialect: &'d Dialect,
) -> (&'static str, &'d Option<Pattern>) {
    match result {
        Console::DRAW => ("draw", &dialect.draw),
        Console::LOSS => ("loss", &dialect.loss),
        _ => ("win", &dialect.win),
    }
}

/// What became of the wins and of the draws, by their keys in the dialect.
#[derive(Default)]
pub(super) struct Announcements {
    pub read: HashSet<&'static str>,
    /// The rules had this result, and the program said something new that no pattern matched.
    pub unread: HashSet<&'static str>,
}

impl Announcements {
    pub fn add(&mut self, more: &Self) {
        self.read.extend(&more.read);
        self.unread.extend(&more.unread);
    }

    /// A sentence for each pattern that may be wrong.
    pub fn unconfirmed(&self) -> Vec<String> {
        let is_doubtful = |key: &&str| self.unread.contains(key) && !self.read.contains(key);
        let sentence = |key: &str| {
            format!(
                "the dialect's `{key}` never matched, but the program says something new at a \
                 {key}: compare the pattern with the screen"
            )
        };
        ["win", "draw", "loss"].into_iter().filter(is_doubtful).map(sentence).collect()
    }
}

/// The words of a game's replies so far, without boards and numbers.
#[derive(Default)]
pub(super) struct Words(HashSet<String>);

impl Words {
    /// Takes in a reply, and says whether any of its words is new.
    pub fn learn(&mut self, page: &Page, dialect: &Dialect, size: Size) -> Result<bool, Stop> {
        let before = self.0.len();
        for line in page.text.lines() {
            let words = line.split(|c: char| c.is_whitespace() || c.is_ascii_digit());
            let new: Vec<&str> = words.filter(|word| !self.0.contains(*word)).collect();
            if !new.is_empty() && !board::is_row(line, dialect, size)? {
                self.0.extend(new.into_iter().map(String::from));
            }
        }
        Ok(self.0.len() > before)
    }
}
