//! Everything that the rules leave open, as numbered choices that can be drawn or listed.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub(crate) const DEFAULT_SEED: u64 = 0;

/// The most fair plays that a search lists in order.
const MAX_LISTED: usize = 2000;
/// How many it lists when they are plainly too many to finish, as after a shuffle.
const LISTED_ANYWAY: usize = 100;
/// How many it then draws at random. What none of so many shows, a fair program nearly never does.
const SAMPLES: u64 = 1000;

pub(crate) enum Choices {
    /// The reference: the first of each free choice, and chance from a seed.
    Reference(ChaCha8Rng),
    /// Any fair program: both kinds from a seed.
    Random(ChaCha8Rng),
    /// One path through the tree of choices. Past its end, each choice is the first.
    Listed { path: Vec<Fork>, next: usize, has_drawn: bool },
}

pub(crate) struct Fork {
    taken: usize,
    ways: usize,
}

impl Choices {
    pub fn reference(seed: u64) -> Self {
        Self::Reference(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn random(seed: u64) -> Self {
        Self::Random(ChaCha8Rng::seed_from_u64(seed))
    }

    /// The choices of so many fair programs that they stand for all.
    pub fn samples() -> impl Iterator<Item = Self> {
        (0..SAMPLES).map(Self::random)
    }

    /// The first path. [`Self::advance`] leads through all the others.
    pub fn listed() -> Self {
        Self::Listed { path: Vec::new(), next: 0, has_drawn: false }
    }

    /// One of `ways` answers that are all fair. Number the reference's own 0.
    pub fn free(&mut self, ways: usize) -> usize {
        match self {
            Self::Reference(_) => 0,
            _ => self.among(ways),
        }
    }

    /// One of `ways` equally likely draws.
    pub fn chance(&mut self, ways: usize) -> usize {
        if let Self::Listed { has_drawn, .. } = self {
            *has_drawn |= ways > 1;
        }
        self.among(ways)
    }

    /// Whether chance may have had a part so far. Only listed choices can say no.
    pub fn has_drawn(&self) -> bool {
        !matches!(self, Self::Listed { has_drawn: false, .. })
    }

    fn among(&mut self, ways: usize) -> usize {
        match self {
            _ if ways <= 1 => 0,
            Self::Reference(rng) | Self::Random(rng) => (rng.next_u64() % ways as u64) as usize,
            Self::Listed { path, next, .. } => {
                if *next == path.len() {
                    path.push(Fork { taken: 0, ways });
                }
                *next += 1;
                path[*next - 1].taken
            }
        }
    }

    /// How many paths there would be if all forked like this one.
    fn breadth(&self) -> usize {
        let Self::Listed { path, .. } = self else { return 1 };
        path.iter().fold(1, |paths, fork| paths.saturating_mul(fork.ways))
    }

    /// Moves on to the next path, changing the latest choice first. False when none is left.
    pub fn advance(&mut self) -> bool {
        let Self::Listed { path, next, .. } = self else { return false };
        path.truncate(std::mem::take(next));
        while let Some(fork) = path.last_mut() {
            fork.taken += 1;
            if fork.taken < fork.ways {
                return true;
            }
            path.pop();
        }
        false
    }
}

/// A search through the fair ways of playing the same calls. It lists them if they are few enough,
/// and samples them otherwise.
pub(crate) struct FairPlays {
    choices: Choices,
    listed: usize,
    /// How many plays have been drawn at random.
    pub sampled: u64,
}

impl FairPlays {
    pub fn new() -> Self {
        Self { choices: Choices::listed(), listed: 0, sampled: 0 }
    }

    /// The choices for the next play. They must be played with before this is called again.
    pub fn next_choices(&mut self) -> Option<&mut Choices> {
        if self.is_whole() {
            let is_hopeless = self.listed >= LISTED_ANYWAY && self.choices.breadth() > MAX_LISTED;
            if self.listed > 0 && !self.choices.advance() {
                return None;
            }
            if self.listed < MAX_LISTED && !is_hopeless {
                self.listed += 1;
                return Some(&mut self.choices);
            }
        }
        self.choices = Choices::random(self.sampled);
        self.sampled += 1;
        (self.sampled <= SAMPLES).then_some(&mut self.choices)
    }

    /// Whether no play has been left out so far.
    pub fn is_whole(&self) -> bool {
        self.sampled == 0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn listing_visits_each_leaf_of_an_uneven_tree_once() {
        let mut choices = Choices::listed();
        let mut leaves = Vec::new();
        loop {
            let first = choices.free(2);
            leaves.push((first, (first == 1).then(|| choices.chance(3))));
            if !choices.advance() {
                break;
            }
        }
        assert_eq!(leaves, [(0, None), (1, Some(0)), (1, Some(1)), (1, Some(2))]);
    }

    /// How many plays a search makes of two draws, and whether it made them all.
    fn search(ways: usize) -> (usize, bool) {
        let (mut plays, mut count) = (FairPlays::new(), 0);
        while let Some(choices) = plays.next_choices() {
            choices.chance(ways);
            choices.free(ways);
            count += 1;
        }
        (count, plays.is_whole())
    }

    #[test]
    fn fair_plays_are_all_listed_if_they_are_few_and_else_sampled() {
        assert_eq!(search(1), (1, true));
        assert_eq!(search(44), (44 * 44, true));
        assert_eq!(search(45), (LISTED_ANYWAY + SAMPLES as usize, false));
    }
}
