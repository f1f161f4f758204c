//! Learns the words for a win and for a draw, from the replies that end games.
//!
//! A phrase counts only if it is in no ordinary reply and no refusal. A label that is known to be
//! one player's stays that player's, so a program that names the wrong winner is not excused.

use std::collections::HashSet;

use super::hints::{DRAW, LOSE, WIN};
use super::phrases::{self, Slot, any_of, gist, is_prose, is_word, words};
use super::players::Players;
use super::table::{Record, Said};
use crate::model::Console;

#[derive(Default)]
pub(super) struct Results {
    pub win: Option<String>,
    /// The labels that `win` reads, each with its player.
    pub labels: Vec<(String, usize)>,
    /// The pattern for the result that no seat has won.
    pub draw: Option<String>,
    pub doubts: Vec<String>,
}

/// All that a program says while a game goes on.
pub(super) struct Usual<'a> {
    texts: Vec<&'a str>,
    lines: HashSet<String>,
    words: HashSet<&'a str>,
}

/// A reply to the last move of a game that says something new.
pub(super) struct Ending<'a> {
    text: &'a str,
    news: Vec<&'a str>,
    /// The player who has won, unless it is a draw.
    pub winner: Option<usize>,
    pub direction: Option<usize>,
    /// The program no longer asks for a move of this game.
    has_stopped: bool,
    /// The winner has made the last move.
    is_by_mover: bool,
}

impl<'a> Usual<'a> {
    pub fn of(records: &'a [Record<'_>], others: &[&'a str]) -> Self {
        let replies = records.iter().flat_map(|record| &record.usual);
        let texts: Vec<&str> =
            replies.map(|said| &*said.text).chain(others.iter().copied()).collect();
        let lines: HashSet<&str> = texts.iter().flat_map(|text| text.lines()).collect();
        let words = lines.iter().flat_map(|line| words(line)).collect();
        Self { lines: lines.into_iter().map(gist).collect(), texts, words }
    }

    fn has_new_word(&self, text: &str) -> bool {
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
                || !self.lines.contains(&gist(said.last_line()));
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
            all.retain(|ending| ending.has_stopped);
        }
        all
    }
}

/// A phrase that names the winner.
struct Naming<'a> {
    slot: Slot<'a>,
    labels: Vec<(&'a str, usize)>,
    /// It names the rules' winner in every game.
    is_right: bool,
    /// Its labels are known from the prompts or the board.
    is_known: bool,
}

impl Naming<'_> {
    fn read(&self, text: &str) -> bool {
        self.slot.read(&Vec::from_iter(self.labels.iter().map(|it| it.0)), text).is_some()
    }
}

struct Learner<'a> {
    usual: &'a Usual<'a>,
    players: &'a Players,
    count: usize,
    wins: Vec<&'a Ending<'a>>,
    draws: Vec<&'a Ending<'a>>,
}

impl Results {
    pub fn learn(
        endings: &[Ending<'_>],
        usual: &Usual<'_>,
        players: &Players,
        console: &Console,
    ) -> Self {
        let (wins, draws) = endings.iter().partition(|ending| ending.winner.is_some());
        let learner = Learner { usual, players, count: console.seats.len(), wins, draws };
        let mut results = learner.by_label().or_else(|| learner.by_phrase()).unwrap_or_default();
        if results.win.is_none() && !learner.wins.is_empty() {
            results.doubts.push(
                "the program says something at each win, but no words are common to its wins"
                    .into(),
            );
        }
        results.draw = learner.draw();
        let is_like_a_win = |line: &&str| {
            WIN.are_in(line) && !DRAW.are_in(line) && !learner.named_in(line).is_empty()
        };
        let is_read = results
            .labels
            .iter()
            .any(|(label, _)| learner.draws.iter().any(|it| it.text.contains(label)));
        if !is_read
            && learner
                .draws
                .iter()
                .any(|draw| draw.news.iter().any(is_like_a_win) && !DRAW.are_in(draw.text))
        {
            results.doubts.push(NAMED_AT_A_DRAW.into());
        }
        results.doubts.dedup();
        results
    }
}

const NAMED_AT_A_DRAW: &str = "at a draw the program says what it says at a win";
const WRONG_WINNER: &str = "the program seems to name the loser as the winner";

impl<'a> Learner<'a> {
    fn naming(&self, slot: Slot<'a>) -> Option<Naming<'a>> {
        let values: Vec<&str> =
            self.wins.iter().map(|win| slot.filled_in(&win.news)).collect::<Option<_>>()?;
        let mut labels: Vec<(&str, usize)> = Vec::new();
        let mut is_right = true;
        let is_known = values.iter().all(|value| self.players.player_called(value).is_some());
        for (value, win) in values.iter().zip(&self.wins) {
            let known = self.players.player_called(value);
            let earlier =
                labels.iter().find(|(label, _)| label == value).map(|(_, player)| *player);
            let player = known.or(earlier).or(win.winner)?;
            // A score is no label, and a word that is no label must at least follow the winner.
            let is_unfit = known.is_some()
                || *value == "0"
                || Some(player) != win.winner
                || self.players.has_hidden_toss;
            if !is_known && is_unfit || slot.read(&values, win.text) != Some(value) {
                return None;
            }
            is_right &= Some(player) == win.winner;
            labels.extend(earlier.is_none().then_some((*value, player)));
        }
        let is_one_each =
            (0..self.count).all(|player| labels.iter().filter(|it| it.1 == player).count() == 1);
        let naming = Naming { slot, labels, is_right, is_known };
        let is_new = !self.usual.texts.iter().any(|text| naming.read(text));
        (is_new && (is_known || is_one_each && self.is_varied())).then_some(naming)
    }

    /// Whether each player has won in two directions, so that no word for one passes for a label.
    fn is_varied(&self) -> bool {
        let directions = |player| {
            self.wins
                .iter()
                .filter(|win| win.winner == Some(player))
                .map(|win| win.direction)
                .collect::<HashSet<_>>()
        };
        (0..self.count).any(|player| directions(player).len() > 1)
            || self.wins.len() > 2 * self.count
    }

    /// Finds one phrase for all players, with the winner's label in it.
    fn by_label(&self) -> Option<Results> {
        let lines = self
            .wins
            .first()
            .filter(|_| self.count > 1 && !self.players.has_hidden_toss)?
            .news
            .iter();
        let slots =
            lines.flat_map(|line| Slot::all_in(line)).filter(|slot| !LOSE.are_in(&slot.context()));
        let is_at_a_draw =
            |naming: &Naming<'_>| self.draws.iter().any(|draw| naming.read(draw.text));
        let best = slots
            .filter_map(|slot| self.naming(slot))
            .filter(|it| is_prose(&it.slot.context()) && !self.is_of_the_loser(it))
            .max_by_key(|naming| {
                let context = naming.slot.context();
                let is_new = self.usual.has_new_word(&context);
                (
                    naming.is_right,
                    WIN.are_in(&context),
                    naming.is_known,
                    !is_at_a_draw(naming),
                    is_new,
                    usize::MAX - naming.slot.length,
                )
            })?;
        // Only plain words for a win make a wrong name a fault. Other words may mean anything.
        let is_plain = WIN.are_in(&best.slot.context());
        let is_wrong = |(label, player): &(&str, usize)| {
            self.players.player_likely_called(label).is_some_and(|it| it != *player)
        };
        let doubts = [
            ((!best.is_right && !is_plain) || best.labels.iter().any(is_wrong), WRONG_WINNER),
            (is_at_a_draw(&best) && !is_plain, NAMED_AT_A_DRAW),
        ];
        Some(Results {
            win: Some(best.slot.pattern(&Vec::from_iter(best.labels.iter().map(|it| it.0)))),
            labels: best.labels.iter().map(|&(label, player)| (label.into(), player)).collect(),
            draw: None,
            doubts: doubts
                .iter()
                .filter(|(is_so, _)| *is_so)
                .map(|(_, why)| (*why).into())
                .collect(),
        })
    }

    /// Whether a phrase names the loser in a line that speaks of losing.
    fn is_of_the_loser(&self, naming: &Naming<'_>) -> bool {
        !naming.is_right
            && self
                .wins
                .iter()
                .flat_map(|win| &win.news)
                .any(|line| naming.read(line) && LOSE.are_in(line))
    }

    /// The best of some phrases: one with a known or a new word in it, and of about three tokens.
    fn best(
        &self,
        groups: &[Vec<&'a str>],
        others: &[&str],
        is_plain: fn(&str) -> bool,
    ) -> Option<&'a str> {
        let found = phrases::common(groups, others).into_iter().filter(|phrase| is_prose(phrase));
        found.min_by_key(|phrase| {
            let has_number = phrase.contains(|it: char| it.is_ascii_digit());
            (
                !is_plain(phrase),
                !self.usual.has_new_word(phrase),
                has_number,
                phrases::tokens(phrase).len().abs_diff(2),
            )
        })
    }

    /// Finds a phrase for each player's wins, or else one for all that leaves the winner unnamed.
    fn by_phrase(&self) -> Option<Results> {
        let draws = self.draws.iter().map(|draw| draw.text);
        let others: Vec<&str> = self.usual.texts.iter().copied().chain(draws).collect();
        let is_plain = |phrase: &str| WIN.are_in(phrase);
        let of_player = |player: usize| {
            let (own, rest): (Vec<&Ending<'_>>, Vec<_>) =
                self.wins.iter().partition(|win| win.winner == Some(player));
            let others = [others.clone(), rest.iter().map(|win| win.text).collect()].concat();
            let groups: Vec<Vec<&str>> = own.iter().map(|win| win.news.clone()).collect();
            let phrase = self.best(&groups, &others, is_plain).filter(|_| own.len() > 1)?;
            Some((phrase.trim().to_owned(), player))
        };
        let may_differ = self.count > 1 && !self.players.has_hidden_toss && self.is_varied();
        let labels =
            (0..self.count).map(of_player).collect::<Option<Vec<_>>>().filter(|_| may_differ);
        let groups: Vec<Vec<&str>> = self.wins.iter().map(|win| win.news.clone()).collect();
        let mut results = Results::default();
        if let Some(labels) = labels {
            results.win = Some(format!("({})", any_of(labels.iter().map(|(label, _)| label))));
            results.labels = labels;
        } else {
            let apart = self.best(&groups, &others, is_plain);
            results.win =
                Some(any_of([apart.or_else(|| self.best(&groups, &self.usual.texts, is_plain))?]));
            results.doubts.extend(apart.is_none().then(|| NAMED_AT_A_DRAW.into()));
            if self.wins.iter().any(|win| !win.is_by_mover) {
                results
                    .doubts
                    .push("no words of the program were found that name the winner".into());
            }
        }
        let names_the_loser = |win: &&Ending<'_>| {
            let mut plain = win.news.iter().filter(|line| WIN.are_in(line) && !LOSE.are_in(line));
            let named: Vec<usize> = plain.by_ref().flat_map(|line| self.named_in(line)).collect();
            !named.is_empty() && win.winner.is_some_and(|winner| !named.contains(&winner))
        };
        if !self.players.has_hidden_toss && self.wins.iter().any(names_the_loser) {
            results.doubts.push(WRONG_WINNER.into());
        }
        Some(results)
    }

    /// The players whose labels are in a line.
    fn named_in(&self, line: &str) -> Vec<usize> {
        let tokens = phrases::tokens(line).into_iter();
        tokens.filter_map(|token| self.players.player_likely_called(&line[token])).collect()
    }

    fn draw(&self) -> Option<String> {
        let wins = self.wins.iter().map(|win| win.text);
        let others: Vec<&str> = self.usual.texts.iter().copied().chain(wins).collect();
        let groups: Vec<Vec<&str>> = self.draws.iter().map(|draw| draw.news.clone()).collect();
        let phrase = self.best(&groups, &others, |phrase| DRAW.are_in(phrase))?;
        // A score that only differs from those of the wins announces nothing.
        let is_a_score = self.wins.iter().any(|win| gist(win.text).contains(&gist(phrase)));
        (!is_a_score).then(|| any_of([phrase]))
    }
}
