//! Everything that the rules leave open, as numbered choices that can be drawn or listed.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

pub(crate) const DEFAULT_SEED: u64 = 0;

pub(crate) enum Choices {
    /// The reference: the first of each free choice, and chance from a seed.
    Reference(ChaCha8Rng),
    /// Any fair program: both kinds from a seed.
    Random(ChaCha8Rng),
    /// One path through the tree of choices. Past its end, each choice is the first.
    Listed { path: Vec<Fork>, next: usize },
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

    /// The first path. [`Self::advance`] leads through all the others.
    pub fn listed() -> Self {
        Self::Listed { path: Vec::new(), next: 0 }
    }

    /// One of `ways` answers that are all fair. Number the reference's own 0.
    pub fn free(&mut self, ways: usize) -> usize {
        match self {
            Self::Reference(_) => 0,
            _ => self.chance(ways),
        }
    }

    /// One of `ways` equally likely draws.
    pub fn chance(&mut self, ways: usize) -> usize {
        match self {
            _ if ways <= 1 => 0,
            Self::Reference(rng) | Self::Random(rng) => (rng.next_u64() % ways as u64) as usize,
            Self::Listed { path, next } => {
                if *next == path.len() {
                    path.push(Fork { taken: 0, ways });
                }
                *next += 1;
                path[*next - 1].taken
            }
        }
    }

    /// How many paths there would be if all forked like this one.
    pub fn breadth(&self) -> usize {
        let Self::Listed { path, .. } = self else { return 1 };
        path.iter().fold(1, |paths, fork| paths.saturating_mul(fork.ways))
    }

    /// Moves on to the next path, changing the latest choice first. False when none is left.
    pub fn advance(&mut self) -> bool {
        let Self::Listed { path, next } = self else { return false };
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
}
