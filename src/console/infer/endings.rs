//! Tells the replies that end games from those after which play goes on.

use std::collections::HashSet;

use super::hints::{DRAW, WIN};
use super::phrases::{gist, is_word, words};
use super::players::Players;
use super::table::{Record, Said};
use crate::model::Console;

/// All that a program says while a game goes on.
pub(super) struct Usual<'a> {
    /// Its replies to moves.
    pub texts: Vec<&'a str>,
    /// The last lines with which it asks for a move.
    questions: HashSet<String>,
    /// These also hold its greeting, which it may print again for a new game.
    lines: HashSet<String>,
    words: HashSet<&'a str>,
}

/// A reply to the last move of a game that says something new.
pub(super) struct Ending<'a> {
    pub text: &'a str,
    /// Its lines that no ordinary reply has.
    pub news: Vec<&'a str>,
    /// The player who has won, unless it is a draw.
    pub winner: Option<usize>,
    pub direction: Option<usize>,
    /// The program no longer asks for a move of this game.
    has_stopped: bool,
    /// The winner has made the last move.
    pub is_by_mover: bool,
}

impl<'a> Usual<'a> {
    /// `others` are more replies to moves, and `openings` those before the first move.
    pub fn of(records: &'a [Record<'_>], others: &[&'a str], openings: &'a [String]) -> Self {
        let replies = records.iter().flat_map(|record| record.usual.iter().skip(1));
        let texts = Vec::from_iter(replies.map(|said| &*said.text).chain(others.iter().copied()));
        let said = || records.iter().flat_map(|record| &record.usual);
        let all = said().map(|said| &*said.text).chain(others.iter().copied());
        let lines: HashSet<&str> =
            all.chain(openings.iter().map(String::as_str)).flat_map(str::lines).collect();
        Self {
            questions: said().map(|said| gist(said.last_line())).collect(),
            words: lines.iter().flat_map(|line| words(line)).collect(),
            lines: lines.into_iter().map(gist).collect(),
            texts,
        }
    }

    pub fn has_new_word(&self, text: &str) -> bool {
        words(text).into_iter().any(|word| is_word(word) && !self.words.contains(word))
    }

    /// The games that ended with an announcement. A crash teaches only what is plainly a result.
    pub fn endings<'r>(
        &self,
        records: &'r [Record<'_>],
        players: &Players,
        console: &Console,
    ) -> Vec<Ending<'r>> {
        let ending = |(game, record): (usize, &'r Record<'_>)| {
            let (said, example): (&Said, _) = (record.last.as_ref()?, record.example);
            let is_plain = |line: &&str| !said.has_crashed || WIN.are_in(line) || DRAW.are_in(line);
            let news: Vec<&str> = said
                .prose()
                .filter(|line| !self.lines.contains(&gist(line)))
                .filter(is_plain)
                .collect();
            let has_stopped = said.has_ended
                || said.has_restarted
                || !self.questions.contains(&gist(said.last_line()));
            let seat =
                console.seats.iter().position(|seat| Some(&**seat) == example.result.as_deref());
            let mover = example.states.iter().nth_back(1)?.get(&*console.turn);
            let is_told = news.iter().any(|line| has_stopped || self.has_new_word(line));
            is_told.then(|| Ending {
                text: &said.text,
                news,
                winner: seat.map(|seat| players.player_in(seat, game)),
                direction: example.direction(console),
                has_stopped,
                is_by_mover: mover.is_none_or(|mover| mover.as_str() == example.result.as_deref()),
            })
        };
        let mut all: Vec<Ending<'_>> = records.iter().enumerate().filter_map(ending).collect();
        // Where a program stops for a win, new words beside its usual question are only chatter.
        if all.iter().any(|ending| ending.has_stopped && ending.winner.is_some()) {
            all.retain(|ending| ending.has_stopped || ending.news.iter().any(|it| DRAW.are_in(it)));
        }
        all
    }
}

/// All that was seen of how one program ends its games.
pub(super) struct Endings<'a> {
    pub usual: &'a Usual<'a>,
    pub players: &'a Players,
    pub wins: Vec<&'a Ending<'a>>,
    /// The games that no seat has won.
    pub draws: Vec<&'a Ending<'a>>,
}

impl Endings<'_> {
    pub fn directions_of(&self, player: usize) -> usize {
        let own = self.wins.iter().filter(|win| win.winner == Some(player));
        own.map(|win| win.direction).collect::<HashSet<_>>().len()
    }

    /// Whether the wins differ so much that no word for a direction can pass for a player's label.
    pub fn are_varied(&self) -> bool {
        let count = self.players.count;
        (0..count).any(|player| self.directions_of(player) > 1) || self.wins.len() > 2 * count
    }
}
