//! Plays random games on the solution, and keeps each call with its operation.

use super::operation::{Operation, Trial};
use super::probe::{Opening, Probe};
use crate::model::Stop;

/// A game ends after so many rounds in which nothing changed, or after so many changes.
const MAX_IDLE_ROUNDS: usize = 120;
const MAX_CHANGES: usize = 80;
/// How often an operation that changes nothing is called, before it is called only now and then.
const ENOUGH_CALLS: usize = 300;

pub(super) struct Game {
    pub opening: Opening,
    /// Each call, as the index of its operation and that of its trial.
    pub calls: Vec<(usize, usize)>,
}

/// Whether these games will do. Long ones need be fewer.
pub(super) fn are_enough(games: &[Game]) -> bool {
    let calls: usize = games.iter().map(|game| game.calls.len()).sum();
    games.len() >= 8 || games.len() >= 3 && calls >= 2500
}

pub(super) type Attempt<'f> = &'f dyn Fn(&mut Probe, &Operation<'_>) -> Result<Option<Trial>, Stop>;

/// Plays a game, with `attempt` to make each call.
pub(super) fn game(
    ops: &mut [Operation<'_>],
    probe: &mut Probe,
    attempt: Attempt<'_>,
) -> Result<Game, Stop> {
    let (mut calls, mut idle, mut changes) = (Vec::new(), 0, 0);
    let has_moves = ops.iter().any(Operation::is_move);
    // Functions need no fresh game, and would lose what they have cached.
    if ops.iter().any(|op| op.changes_game) {
        probe.open()?;
    }
    while idle < MAX_IDLE_ROUNDS && changes < MAX_CHANGES {
        idle += 1;
        for (at, op) in ops.iter_mut().enumerate().filter(|(_, op)| !op.is_setup) {
            let once_in = match (op.changes_game, op.args.is_empty()) {
                // It may well be one that takes moves back.
                (true, true) if has_moves => 50,
                (true, _) => 1,
                _ if op.picks() => 20,
                (false, false) if op.trials.len() < ENOUGH_CALLS => 1,
                (false, _) => 8,
            };
            let is_due = op.trials.is_empty() || probe.choices.chance(once_in) == 0;
            if !is_due || !probe.has_time_for(op.name) {
                continue;
            }
            let Some(trial) = attempt(probe, op)? else { continue };
            if trial.changed_game {
                (idle, changes) = (0, changes + 1);
            }
            calls.push((at, op.trials.len()));
            op.keep(trial);
        }
    }
    Ok(Game { opening: probe.opening.clone(), calls })
}

/// The operations that answer otherwise when a game is played again.
pub(super) fn unsteady(
    game: &Game,
    ops: &[Operation<'_>],
    probe: &mut Probe,
) -> Result<Vec<usize>, Stop> {
    let mut found = Vec::new();
    probe.open()?;
    for &(at, trial) in &game.calls {
        let before = &ops[at].trials[trial];
        let now = probe.call(&ops[at], before.parts.clone())?;
        let is_object = now.answer().is_some_and(|it| it["@"] == "object");
        if now.printed != before.printed || now.outcome != before.outcome && !is_object {
            found.push(at);
        }
    }
    Ok(found)
}
