//! Learns the words for a win and for a draw, and doubts any that could hide a fault.
//!
//! A phrase counts only if it is in no ordinary reply and no refusal.

use super::endings::{Ending, Endings};
use super::hints::{DRAW, Hints, LOSE, WIN};
use super::naming::Naming;
use super::phrases::{self, any_of, gist, is_word, tokens};
use super::players::is_like_a_label;
use crate::console::dialect::Pattern;

const NOTHING_COMMON: &str =
    "the program says something at each win, but no words are common to its wins";
const ALIKE: &str = "the program's words for a win cannot be told from those for a draw";
const WRONG_WINNER: &str = "the program seems to name the wrong player as the winner";
const NO_WINNER: &str = "no words of the program were found that name the winner";

#[derive(Default)]
pub(super) struct Results {
    pub win: Option<String>,
    /// The labels that `win` reads, each with its player.
    pub labels: Vec<(String, usize)>,
    /// The pattern for the result that no seat has won.
    pub draw: Option<String>,
    /// The wins have several messages, so more games may show others.
    pub varies: bool,
    pub doubts: Vec<&'static str>,
}

impl Results {
    pub fn learn(seen: &Endings<'_>) -> Self {
        let may_name = seen.players.count > 1;
        let by_player = || {
            let shared = Naming::shared(seen).map(|naming| Self::by_labels(&[naming], seen));
            let several =
                || Some(Self { varies: true, ..Self::by_labels(&Naming::several(seen)?, seen) });
            shared.or_else(|| Self::by_phrases(seen)).or_else(several)
        };
        let found = may_name.then(by_player).flatten().or_else(|| Self::for_the_mover(seen));
        let mut results = Self { draw: draw(seen), ..found.unwrap_or_default() };
        results.doubt(results.win.is_none() && !seen.wins.is_empty(), NOTHING_COMMON);

        // A draw that `win` reads is the program's fault. One that is only like a win may be.
        let win = results.win.as_ref().and_then(|win| win.parse::<Pattern>().ok());
        let is_like_a_win = |draw: &&Ending<'_>| {
            let is_read = win.as_ref().is_some_and(|win| win.is_in(draw.text) == Ok(true));
            let names_one = |line: &&str| WIN.are_in(line) && named_in(line, seen).len() == 1;
            !is_read && !DRAW.are_in(draw.text) && draw.news.iter().any(names_one)
        };
        results.doubt(seen.draws.iter().any(is_like_a_win), ALIKE);
        results
    }

    fn doubt(&mut self, is_so: bool, why: &'static str) {
        if is_so && !self.doubts.contains(&why) {
            self.doubts.push(why);
        }
    }

    fn by_labels(namings: &[Naming<'_>], seen: &Endings<'_>) -> Self {
        let patterns = Vec::from_iter(namings.iter().map(Naming::pattern));
        let mut results = Self { win: Some(patterns.join("|")), ..Self::default() };
        for naming in namings {
            results
                .labels
                .extend(naming.labels.iter().map(|&(label, player)| (label.into(), player)));
            let is_swapped = |&(label, player): &(&str, usize)| {
                seen.players.player_likely_called(label).is_some_and(|it| it != player)
            };
            results.doubt(naming.labels.iter().any(is_swapped), WRONG_WINNER);
            // Only plain words for a win make a name a fault. Other words may mean anything.
            results.doubt(!naming.is_plain() && !naming.is_right, WRONG_WINNER);
            results.doubt(
                !naming.is_plain() && seen.draws.iter().any(|draw| naming.is_in(draw.text)),
                ALIKE,
            );
        }
        results
    }

    /// Finds a phrase of its own for each player's wins.
    fn by_phrases(seen: &Endings<'_>) -> Option<Self> {
        let of_player = |player: usize| {
            let (own, others): (Vec<&Ending<'_>>, Vec<_>) =
                seen.wins.iter().partition(|win| win.winner == Some(player));
            let phrase = best(&own, &[others, seen.draws.clone()].concat(), seen, WIN)?;
            (own.len() > 1 && seen.are_varied()).then(|| (phrase.to_owned(), player))
        };
        let labels: Vec<(String, usize)> =
            (0..seen.players.count).map(of_player).collect::<Option<_>>()?;
        let win = format!("({})", any_of(labels.iter().map(|(label, _)| label)));
        // Chance may have given each player the same one of several messages.
        let mut results = Self { win: Some(win), labels, varies: true, ..Self::default() };
        results.doubt(names_a_loser(seen), WRONG_WINNER);
        Some(results)
    }

    /// Finds one phrase for all wins. It names nobody, and so stands for whoever has moved.
    fn for_the_mover(seen: &Endings<'_>) -> Option<Self> {
        let apart = best(&seen.wins, &seen.draws, seen, WIN);
        let phrase = apart.or_else(|| best(&seen.wins, &[], seen, WIN))?;
        let mut results = Self { win: Some(any_of([phrase])), ..Self::default() };
        let lines = Vec::from_iter(
            seen.wins.iter().flat_map(|win| &win.news).filter(|line| line.contains(phrase)),
        );
        let is_always_named = |label: &&str| {
            is_like_a_label(label) && lines.iter().all(|line| phrases::words(line).contains(label))
        };
        let has_one_name =
            seen.players.count > 1 && phrases::words(lines.first()?).iter().any(is_always_named);
        results.doubt(
            apart.is_none() || lines.iter().any(|line| DRAW.are_in(line) && !WIN.are_in(line)),
            ALIKE,
        );
        results.doubt(has_one_name || names_a_loser(seen), WRONG_WINNER);
        results.doubt(seen.wins.iter().any(|win| !win.is_by_mover), NO_WINNER);
        Some(results)
    }
}

/// The best phrase that these endings have and the `others` lack: one with a hint or a new word in
/// it, and of about two tokens.
fn best<'a>(
    endings: &[&Ending<'a>],
    others: &[&Ending<'_>],
    seen: &Endings<'_>,
    hints: Hints,
) -> Option<&'a str> {
    let groups = Vec::from_iter(endings.iter().map(|ending| ending.news.clone()));
    let others =
        Vec::from_iter(seen.usual.texts.iter().copied().chain(others.iter().map(|it| it.text)));
    let found = phrases::common(&groups, &others).into_iter().filter(|phrase| is_word(phrase));
    found.min_by_key(|phrase| {
        let has_number = phrase.contains(|it: char| it.is_ascii_digit());
        (
            !hints.are_in(phrase),
            !seen.usual.has_new_word(phrase),
            has_number,
            tokens(phrase).len().abs_diff(2),
        )
    })
}

/// The players whose labels are in a line.
fn named_in(line: &str, seen: &Endings<'_>) -> Vec<usize> {
    let mut named = Vec::from_iter(
        tokens(line).into_iter().filter_map(|at| seen.players.player_likely_called(&line[at])),
    );
    named.sort_unstable();
    named.dedup();
    named
}

/// Whether the plain words for some win name only players who have not won.
fn names_a_loser(seen: &Endings<'_>) -> bool {
    let does = |win: &&Ending<'_>| {
        let plain = win.news.iter().filter(|line| WIN.are_in(line) && !LOSE.are_in(line));
        let named = Vec::from_iter(plain.flat_map(|line| named_in(line, seen)));
        !named.is_empty() && win.winner.is_some_and(|winner| !named.contains(&winner))
    };
    seen.wins.iter().any(does)
}

fn draw(seen: &Endings<'_>) -> Option<String> {
    let phrase = best(&seen.draws, &seen.wins, seen, DRAW)?;
    // A score that only differs from those of the wins announces nothing.
    let is_a_score = seen.wins.iter().any(|win| gist(win.text).contains(&gist(phrase)));
    (!is_a_score).then(|| any_of([phrase]))
}
