//! Which generated games are played, and on what.

use std::num::NonZeroUsize;
use std::sync::Arc;

use super::by_the_rules::RuledPlay;
use super::stock::{Game, Stock};
use crate::games::{Basis, Choices, Engine};
use crate::model::{Call, Name, Stop, Visibility};
use crate::replay::{Halt, InstanceSlot};
use crate::spec::Scenario;
use crate::subject::Launcher;

/// How many games may run into a limit before their batch ends, since each costs a wait.
const MAX_SLOW_GAMES: usize = 2;

pub(crate) struct Search<'a> {
    pub game: &'a Arc<Engine>,
    pub launcher: &'a dyn Launcher,
    /// How many games to play. Without it, as many as the game needs.
    pub games: Option<usize>,
    pub basis: Basis,
    pub jobs: NonZeroUsize,
    /// Called as each game ends.
    pub progress: &'a (dyn Fn() + Sync),
}

/// The basis for the games of a run. Those of a game file also go on from the positions of its
/// scenarios, but not of hidden ones, which a failure would give away. A void one stays among them,
/// so that `void` changes nobody's games.
pub(crate) fn basis<'s>(
    game: &Engine,
    seed: u64,
    operations: &[Name],
    scenarios: impl IntoIterator<Item = &'s Scenario>,
) -> Result<Basis, Stop> {
    let mut starts = Vec::new();
    for scenario in scenarios.into_iter().filter(|_| game.origin.is_some()) {
        if *scenario.game == *game
            && scenario.overrides_reference.is_none()
            && scenario.visibility == Visibility::Visible
        {
            let calls = RuledPlay::of(scenario, &mut Choices::listed())?.accepted;
            if !calls.is_empty() && !starts.contains(&calls) {
                starts.push(calls);
            }
        }
    }
    Ok(Basis { seed, starts, operations: operations.into() })
}

/// A generated game, and how the subject failed it if it did.
pub(super) type Played = (Arc<Game>, Option<Halt>);

impl<'a> Search<'a> {
    pub fn numbers(&self) -> Vec<usize> {
        (0..self.games.unwrap_or(self.game.generator.games)).collect()
    }

    pub(super) fn slot(&self) -> InstanceSlot<'a> {
        InstanceSlot::new(self.launcher, self.basis.seed)
    }

    /// The game with this number, without the calls of operations that the basis leaves out.
    pub fn game(&self, number: usize) -> Result<Vec<Call>, Stop> {
        let Basis { seed, operations, .. } = &self.basis;
        let choices =
            &mut Choices::reference(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) ^ number as u64);
        let mut calls = (self.game.generator.generate)(number, choices, &self.basis)?;
        calls
            .retain(|call| operations.is_empty() || call.is_new() || operations.contains(&call.op));
        Ok(calls)
    }

    pub(super) fn play(
        &self,
        stock: &Stock,
        number: usize,
        slot: &mut InstanceSlot<'_>,
    ) -> Result<Played, Stop> {
        let game = stock.game(self.game, number, || self.game(number))?;
        let halt = match &game.last_pass {
            Some(last_pass) => slot.play_like(last_pass, &game.scenario)?,
            None => slot.play(&game.scenario)?,
        };
        Ok((game, halt))
    }

    pub(super) fn batch(&self, stock: &Stock, numbers: &[usize]) -> Result<Vec<Played>, Stop> {
        let (mut slot, mut all, mut slow) = (self.slot(), Vec::new(), 0);
        for &number in numbers {
            let (game, halt) = self.play(stock, number, &mut slot)?;
            slow += usize::from(halt.as_ref().is_some_and(|halt| halt.verdict().is_slow()));
            all.push((game, halt));
            (self.progress)();
            if slow == MAX_SLOW_GAMES {
                break;
            }
        }
        Ok(all)
    }
}
