//! Which generated games are played, and on what.

use std::num::NonZeroUsize;
use std::sync::Arc;

use crate::games::{Choices, Engine};
use crate::model::{Call, Stop};
use crate::replay::{Halt, InstanceSlot};
use crate::spec::Scenario;
use crate::subject::{IdleInstance, Launcher};

/// How many games may run into a limit before their batch ends, since each costs a wait.
const MAX_SLOW_GAMES: usize = 2;

pub(crate) struct Search<'a> {
    pub game: &'a Arc<Engine>,
    pub launcher: &'a dyn Launcher,
    /// How many games to play. Without it, as many as the game needs.
    pub games: Option<usize>,
    pub seed: u64,
    pub jobs: NonZeroUsize,
    /// Called as each game ends.
    pub progress: &'a (dyn Fn() + Sync),
}

/// A generated game, and how the subject failed it if it did.
pub(super) type Played = (Vec<Call>, Option<Halt>);

impl<'a> Search<'a> {
    pub(super) fn numbers(&self) -> Vec<usize> {
        (0..self.games.unwrap_or(self.game.generator.games)).collect()
    }

    pub(super) fn slot(&self) -> InstanceSlot<'a> {
        InstanceSlot::new(self.launcher, self.seed)
    }

    pub(super) fn play(&self, number: usize, slot: &mut InstanceSlot<'_>) -> Result<Played, Stop> {
        let seed = self.seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ number as u64;
        let calls = (self.game.generator.generate)(number, &mut Choices::reference(seed))?;
        let halt = slot.play(&Scenario::judged(self.game, &calls))?;
        Ok((calls, halt))
    }

    pub(super) fn batch(&self, numbers: &[usize], idle: IdleInstance) -> Result<Vec<Played>, Stop> {
        let (mut slot, mut all, mut slow) = (self.slot(), Vec::new(), 0);
        slot.instance = idle;
        for &number in numbers {
            let (calls, halt) = self.play(number, &mut slot)?;
            slow += usize::from(halt.as_ref().is_some_and(|halt| halt.verdict().is_slow()));
            all.push((calls, halt));
            (self.progress)();
            if slow == MAX_SLOW_GAMES {
                break;
            }
        }
        Ok(all)
    }
}
