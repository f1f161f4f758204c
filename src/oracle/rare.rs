//! Searches for games in which the reference does what it seldom does.
//!
//! It takes back the last moves of a game that showed something new, or of the longest game so far,
//! and plays on at random. That leads to ties and full boards, which random play alone misses.

use std::collections::{HashMap, HashSet};

use super::draw::pick;
use super::features::Feature;
use super::writer::Writer;
use crate::model::{Call, Stop};

/// How often the reference is waited for, for each game that is asked for.
const COST_A_GAME: usize = 500;
/// The most features of one family that count as new. A family with more says little.
const MAX_FAMILY: usize = 150;
/// How often a game goes on by some other call, such as an undo, once no move is left.
const MAX_REVIVALS: usize = 4;

/// A game that showed something new.
struct Found {
    calls: Vec<Call>,
    features: Vec<Feature>,
}

#[derive(Default)]
pub(super) struct RareGames {
    found: Vec<Found>,
    seen: HashSet<Feature>,
    /// How many features of each family have been seen.
    families: HashMap<u64, usize>,
    /// The features of the games that have been given out.
    given: HashSet<Feature>,
    /// The longest game that came to an end.
    longest: Vec<Call>,
    /// How much more has been spent than was allowed so far.
    debt: usize,
}

impl RareGames {
    /// Searches for a while, and gives the game that shows most of what no earlier one has.
    pub fn next_game(
        &mut self,
        starts: &[&[Call]],
        writer: &mut Writer<'_>,
    ) -> Result<Option<Vec<Call>>, Stop> {
        let spent = |writer: &Writer<'_>, debt| writer.probe.cost + debt;
        while spent(writer, self.debt) < COST_A_GAME {
            self.play_once(starts, writer)?;
        }
        self.debt = spent(writer, self.debt) - COST_A_GAME;

        // An ending is one of few, and so counts for more than the place of a last move.
        let worth = |found: &Found| -> usize {
            let news = found.features.iter().filter(|feature| !self.given.contains(feature));
            let sizes = news.filter_map(|feature| self.families.get(&feature.family));
            sizes.map(|size| MAX_FAMILY * MAX_FAMILY / size).sum()
        };
        let worths = self.found.iter().map(|found| (worth(found), found));
        let Some((1.., best)) = worths.max_by_key(|(worth, _)| *worth) else { return Ok(None) };
        self.given.extend(&best.features);
        writer.go_to(&best.calls, 0)?;
        writer.close()?;
        Ok(Some(writer.probe.calls.clone()))
    }

    fn play_once(&mut self, starts: &[&[Call]], writer: &mut Writer<'_>) -> Result<(), Stop> {
        let base = match writer.choices.chance(16) {
            0 => None,
            1 => pick(starts, writer.choices).copied(),
            2..10 if !self.longest.is_empty() => Some(&self.longest[..]),
            _ => pick(&self.found, writer.choices).map(|found| &found.calls[..]),
        };
        writer.changes = Some(Vec::new());
        if let Some(base) = base {
            // Mostly a few moves, and now and then many.
            let most = 2 << writer.choices.chance(5);
            let back = 1 + writer.choices.chance(most);
            writer.go_to(base, back)?;
        } else if !writer.open(false)? {
            return Ok(());
        }
        let (game, mut features, mut revivals) = (&writer.oracle.vocabulary, Vec::new(), 0);
        let has_moves = !writer.rules.moves.is_empty();
        while writer.probe.calls.len() < writer.longest() && revivals < MAX_REVIVALS {
            if writer.make_move()? {
                revivals = 0;
                continue;
            }
            if !has_moves && writer.make_other_change()? {
                continue;
            }
            let said = writer.ask_getters(false)?;
            let last =
                writer.changes.iter().flatten().rfind(|change| change.before != change.after);
            let last = last.or(writer.changes.iter().flatten().last());
            features.extend(last.into_iter().flat_map(|last| last.features_of_end(game, &said)));
            if !(has_moves && writer.make_other_change()?) {
                if writer.probe.calls.len() >= self.longest.len() {
                    self.longest.clone_from(&writer.probe.calls);
                }
                break;
            }
            revivals += 1;
        }
        features.extend(writer.changes.take().iter().flatten().flat_map(|it| it.features(game)));
        self.note(&writer.probe.calls, features);
        Ok(())
    }

    /// Keeps a game if one of its features is new.
    fn note(&mut self, calls: &[Call], mut features: Vec<Feature>) {
        let (mut is_new, mut distinct) = (false, HashSet::new());
        features.retain(|feature| {
            let size = self.families.entry(feature.family).or_default();
            if *size < MAX_FAMILY && self.seen.insert(*feature) {
                (*size, is_new) = (*size + 1, true);
            }
            self.seen.contains(feature) && distinct.insert(*feature)
        });
        if is_new {
            self.found.push(Found { calls: calls.into(), features });
        }
    }
}
