//! Tells a program that misses a result from a dialect that misses the program's words for it.
//!
//! A program that misses a win answers the move as it answers any other. If it says something new
//! instead, and the pattern has never matched in any game, the pattern is the likelier fault.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering};

use super::board;
use super::dialect::Dialect;
use super::keyboard::Said;
use crate::model::{Console, Stop};

/// What became of the wins and of the draws, over all the games of one program.
#[derive(Default)]
pub(super) struct Announcements {
    win: Seen,
    draw: Seen,
}

#[derive(Default)]
struct Seen {
    was_read: AtomicBool,
    was_unread: AtomicBool,
}

impl Announcements {
    fn of(&self, result: &str) -> &Seen {
        if result == Console::DRAW { &self.draw } else { &self.win }
    }

    pub fn note_read(&self, result: &str) {
        self.of(result).was_read.store(true, Ordering::Relaxed);
    }

    /// The rules have this result, and the program said something new that no pattern matched.
    pub fn note_unread(&self, result: &str) {
        self.of(result).was_unread.store(true, Ordering::Relaxed);
    }

    /// A sentence for each pattern that may be wrong. One that staff left out is not.
    pub fn unconfirmed(&self, dialect: &Dialect) -> Vec<String> {
        let patterns = [("win", &dialect.win, &self.win), ("draw", &dialect.draw, &self.draw)];
        let doubtful = patterns.into_iter().filter(|(_, pattern, seen)| {
            pattern.is_some()
                && seen.was_unread.load(Ordering::Relaxed)
                && !seen.was_read.load(Ordering::Relaxed)
        });
        let sentence = |key: &str| {
            format!(
                "the dialect's `{key}` never matched, but the program says something new at a \
                 {key}: compare the pattern with the screen"
            )
        };
        doubtful.map(|(key, ..)| sentence(key)).collect()
    }
}

/// The words of a game's replies so far, without boards and numbers.
#[derive(Default)]
pub(super) struct Words(HashSet<String>);

impl Words {
    /// Takes in a reply, and says whether any of its words is new.
    pub fn learn(&mut self, said: &Said, dialect: &Dialect) -> Result<bool, Stop> {
        let before = self.0.len();
        for line in &said.lines {
            let words = line.text.split(|c: char| c.is_whitespace() || c.is_ascii_digit());
            let new: Vec<&str> = words.filter(|word| !self.0.contains(*word)).collect();
            if !new.is_empty() && !board::is_row(line, dialect)? {
                self.0.extend(new.into_iter().map(String::from));
            }
        }
        Ok(self.0.len() > before)
    }
}
