//! Finds the phrases in which a program names the winner.
//!
//! A label that is known to be one player's stays that player's, so a program that names the wrong
//! winner is not excused.

use super::endings::{Ending, Endings};
use super::hints::{LOSE, WIN};
use super::phrases::{Slot, is_word};

/// A phrase with the winner's label in it, which is in no ordinary reply.
pub(super) struct Naming<'a> {
    slot: Slot<'a>,
    /// Each label, and its player.
    pub labels: Vec<(&'a str, usize)>,
    /// It names the rules' winner in every game.
    pub is_right: bool,
    /// Its labels are known from the prompts or the board.
    is_known: bool,
    /// How many wins have it.
    uses: usize,
}

impl<'a> Naming<'a> {
    fn values(&self) -> Vec<&'a str> {
        self.labels.iter().map(|(label, _)| *label).collect()
    }

    pub fn is_in(&self, text: &str) -> bool {
        self.slot.read(&self.values(), text).is_some()
    }

    pub fn pattern(&self) -> String {
        self.slot.pattern(&self.values())
    }

    /// Whether it has a word that is known to stand for a win.
    pub fn is_plain(&self) -> bool {
        WIN.are_in(&self.slot.context())
    }

    fn is_as_asked(&self, seen: &Endings<'_>) -> bool {
        self.labels.iter().all(|(label, _)| seen.players.asked_as().iter().any(|it| it == label))
    }

    /// The same phrase with other labels, unless it would then be in an ordinary reply.
    fn with_labels(&self, labels: Vec<(&'a str, usize)>, seen: &Endings<'_>) -> Option<Self> {
        let other = Self { labels, ..*self };
        (!seen.usual.texts.iter().any(|text| other.is_in(text))).then_some(other)
    }

    fn of(slot: Slot<'a>, seen: &Endings<'a>) -> Option<Self> {
        let filled = seen.wins.iter().filter_map(|win| Some((slot.filled_in(&win.news)?, *win)));
        let (values, wins): (Vec<&str>, Vec<&Ending<'_>>) = filled.unzip();
        let is_known = values.iter().all(|value| seen.players.player_called(value).is_some());
        let mut naming =
            Self { slot, labels: Vec::new(), is_right: true, is_known, uses: wins.len() };
        for (value, win) in values.iter().zip(wins) {
            let known = seen.players.player_called(value);
            let earlier = naming.labels.iter().find(|(label, _)| label == value).map(|it| it.1);
            let player = known.or(earlier).or(win.winner)?;
            // A score is no label, and a word that is not known as one must follow the winner.
            let may_be_a_label = known.is_none() && *value != "0" && Some(player) == win.winner;
            if !(is_known || may_be_a_label) || slot.read(&values, win.text) != Some(value) {
                return None;
            }
            naming.is_right &= Some(player) == win.winner;
            naming.labels.extend(earlier.is_none().then_some((*value, player)));
        }
        let has_one = |player| naming.labels.iter().filter(|it| it.1 == player).count() == 1;
        let is_sure = is_known
            || (naming.uses == seen.wins.len()
                && (0..seen.players.count).all(has_one)
                && seen.are_varied());
        let mut lines = seen.wins.iter().flat_map(|win| &win.news);
        let is_of_the_loser =
            !naming.is_right && lines.any(|line| naming.is_in(line) && LOSE.are_in(line));
        let is_new = !seen.usual.texts.iter().any(|text| naming.is_in(text));
        (is_sure && is_new && !is_of_the_loser).then_some(naming)
    }

    /// The best phrase in one win. With `is_shared`, every other win must have it too.
    fn best(win: &Ending<'a>, seen: &Endings<'a>, is_shared: bool) -> Option<Self> {
        let slots = win.news.iter().flat_map(|line| Slot::all_in(line));
        let slots = slots.filter(|slot| is_word(&slot.context()) && !LOSE.are_in(&slot.context()));
        let all = slots.filter_map(|slot| Self::of(slot, seen));
        all.filter(|naming| !is_shared || naming.uses == seen.wins.len()).max_by_key(|naming| {
            let is_at_a_draw = seen.draws.iter().any(|draw| naming.is_in(draw.text));
            // A piece may go to whoever wins a toss, but a name stays.
            let is_as_asked = naming.is_as_asked(seen);
            let is_new = seen.usual.has_new_word(&naming.slot.context());
            let weighty = (naming.is_right, naming.is_plain(), naming.is_known, !is_at_a_draw);
            (weighty, is_as_asked, is_new, naming.uses, usize::MAX - naming.slot.length)
        })
    }

    /// The phrase that all wins have.
    pub fn shared(seen: &Endings<'a>) -> Option<Self> {
        let naming = Self::best(seen.wins.first()?, seen, true)?;
        // A bug may have hidden all the wins of one player, whose label is known all the same.
        let asked = Vec::from_iter(seen.players.asked_as().iter().map(String::as_str).zip(0..));
        let wider = naming.is_as_asked(seen).then(|| naming.with_labels(asked, seen));
        wider.flatten().or(Some(naming))
    }

    /// Phrases of which each win has one, for a program that varies its words.
    pub fn several(seen: &Endings<'a>) -> Option<Vec<Self>> {
        let mut all: Vec<Self> = Vec::new();
        while let Some(win) = seen.wins.iter().find(|win| !all.iter().any(|it| it.is_in(win.text)))
        {
            all.push(Self::best(win, seen, false).filter(|it| it.is_in(win.text))?);
        }
        let mut labels = Vec::from_iter(all.iter().flat_map(|naming| naming.labels.clone()));
        labels.sort_unstable();
        labels.dedup();
        // Each phrase may come with any player's label.
        let widened = all.iter().map(|naming| naming.with_labels(labels.clone(), seen));
        widened.collect::<Option<Vec<_>>>().filter(|all| !all.is_empty())
    }
}
