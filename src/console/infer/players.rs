//! Learns what a program calls its players: the tokens that take turns as the rules' players do.

use super::hints::SAME_LABELS;
use super::phrases::{Slot, is_prose};
use super::table::Record;
use crate::model::Console;

/// The line that names the player is among so many of the last that are no rows.
const MAX_LINES: usize = 12;

pub(super) struct Players {
    /// The pattern for `turn`, and the label of each player in it.
    pub turn: Option<(String, Vec<String>)>,
    /// For each game, the player in the first seat.
    firsts: Vec<usize>,
    /// Each label that is known to be one player's, in small letters.
    known: Vec<(String, usize)>,
    pub count: usize,
    /// How each player's pieces are drawn, if only that tells who has started.
    pub pieces: Vec<String>,
    pub doubts: Vec<String>,
}

/// A phrase that names the player who is asked.
struct Turn<'a> {
    slot: Slot<'a>,
    labels: Vec<&'a str>,
    firsts: Vec<usize>,
}

fn seat_after(record: &Record<'_>, moves: usize, console: &Console) -> Option<usize> {
    let turn = record.example.states.get(moves)?.get(&*console.turn)?;
    console.seats.iter().position(|seat| turn == &**seat)
}

impl<'a> Turn<'a> {
    fn confirmed(slot: Slot<'a>, records: &'a [Record<'_>], console: &Console) -> Option<Self> {
        let (count, longest) =
            (console.seats.len(), records.iter().max_by_key(|it| it.usual.len())?);
        let label = |seat| {
            let at = (0..longest.usual.len())
                .find(|&at| seat_after(longest, at, console) == Some(seat))?;
            slot.filled_in(&Vec::from_iter(longest.usual[at].lines.iter().map(String::as_str)))
        };
        let labels: Vec<&str> = (0..count).map(label).collect::<Option<_>>()?;
        let first = |record: &Record<'_>| {
            let first_by = |at: usize| {
                let read = slot.read(&labels, &record.usual[at].text)?;
                let player = labels.iter().position(|label| *label == read)?;
                Some((player + count - seat_after(record, at, console)?) % count)
            };
            let first = first_by(0)?;
            (1..record.usual.len()).all(|at| first_by(at) == Some(first)).then_some(first)
        };
        Some(Self { slot, firsts: records.iter().map(first).collect::<Option<_>>()?, labels })
    }
}

impl Players {
    pub fn learn(records: &[Record<'_>], console: &Console) -> Self {
        let count = console.seats.len();
        let opening = records.first().filter(|_| count > 1).and_then(|record| record.usual.first());
        let lines = opening.into_iter().flat_map(|said| said.lines.iter().rev().take(MAX_LINES));
        let slots = lines.flat_map(|line| Slot::all_in(line));
        let mut turns: Vec<Turn<'_>> =
            slots.filter_map(|slot| Turn::confirmed(slot, records, console)).collect();
        // A name stays with its player, while a piece may go to whoever wins a toss. A long phrase
        // is the least likely to be part of another message.
        turns.sort_by_key(|turn| {
            let is_by_name = turn.labels.iter().any(|label| Console::NAMES.contains(label));
            (!is_by_name, !is_prose(&turn.slot.context()), usize::MAX - turn.slot.length)
        });
        let owned = |labels: &[&str]| Vec::from_iter(labels.iter().map(|it| (*it).to_owned()));
        let mut players = Self {
            turn: turns.first().map(|turn| (turn.slot.pattern(&turn.labels), owned(&turn.labels))),
            firsts: turns.first().map_or(vec![0; records.len()], |turn| turn.firsts.clone()),
            known: Vec::new(),
            count,
            pieces: Vec::new(),
            doubts: Vec::new(),
        };
        for turn in turns.iter().filter(|turn| turn.firsts == turns[0].firsts) {
            for (player, label) in turn.labels.iter().enumerate() {
                players.know(label, player);
            }
        }
        if turns.is_empty() && count > 1 {
            players.seat_by_pieces(records);
        }
        players.know_looks(records);
        players
    }

    fn seat_by_pieces(&mut self, records: &[Record<'_>]) -> Option<()> {
        let looks: Vec<String> =
            records.iter().find_map(|it| it.looks.iter().cloned().collect())?;
        let first =
            |record: &Record<'_>| looks.iter().position(|it| Some(it) == record.looks[0].as_ref());
        let are_distinct = (1..looks.len()).all(|at| !looks[..at].contains(&looks[at]));
        self.firsts = records.iter().map(first).collect::<Option<_>>().filter(|_| are_distinct)?;
        self.pieces = looks;
        Some(())
    }

    fn know(&mut self, label: &str, player: usize) {
        let label = label.trim().trim_end_matches('\u{fe0f}').to_lowercase();
        let same = SAME_LABELS.into_iter().find(|all| all.contains(&&*label)).unwrap_or_default();
        for label in same.iter().map(|it| (*it).to_owned()).chain([label]) {
            if self.player_called(&label).is_none() {
                self.known.push((label, player));
            }
        }
    }

    /// A piece's look is a label too, if it is the same player's in every game.
    fn know_looks(&mut self, records: &[Record<'_>]) {
        let of_game = |(game, record): (usize, &'_ Record<'_>)| {
            let looks = record.looks.iter().enumerate();
            Vec::from_iter(
                looks.filter_map(|(seat, look)| Some((look.clone()?, self.player_in(seat, game)))),
            )
        };
        let all = Vec::from_iter(records.iter().enumerate().flat_map(of_game));
        let is_shared =
            all.iter().any(|one| all.iter().any(|other| one.0 == other.0 && one.1 != other.1));
        for (look, player) in all.into_iter().filter(|_| !is_shared) {
            let asked = self.asked_as().iter().position(|it| it.eq_ignore_ascii_case(&look));
            if asked.is_some_and(|asked| asked != player) && self.doubts.is_empty() {
                self.doubts.push(format!(
                    "the program puts `{look}` on the board when it has asked the other player"
                ));
            }
            self.know(&look, player);
        }
    }

    /// The player who has a seat in one of the games.
    pub fn player_in(&self, seat: usize, game: usize) -> usize {
        (seat + self.firsts[game]) % self.count
    }

    pub fn player_called(&self, label: &str) -> Option<usize> {
        let label = label.trim_end_matches('\u{fe0f}').to_lowercase();
        self.known.iter().find(|(known, _)| *known == label).map(|(_, player)| *player)
    }

    /// The label by which each player is asked.
    pub fn asked_as(&self) -> &[String] {
        self.turn.as_ref().map_or(&[], |(_, labels)| labels)
    }

    /// The player with a label, where `two` and the second name that was typed may be taken for
    /// the player who moves second.
    pub fn player_likely_called(&self, label: &str) -> Option<usize> {
        let is_fixed = self.firsts.iter().all(|first| *first == 0);
        let is_of = |at: &usize| {
            SAME_LABELS[*at].contains(&&*label.to_lowercase()) || Console::NAMES[*at] == label
        };
        self.player_called(label).or((0..2).find(is_of).filter(|_| is_fixed))
    }
}

/// Whether a word is often a player's label. A single small letter is as often a word.
pub(super) fn is_like_a_label(word: &str) -> bool {
    let is_listed = SAME_LABELS.iter().any(|all| all.contains(&&*word.to_lowercase()));
    Console::NAMES.contains(&word) || (is_listed && (word.len() > 1 || word.to_uppercase() == word))
}
