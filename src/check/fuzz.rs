//! The `fuzz` check: generated games, judged by the rules.

use serde_json::json;

use super::{Check, CheckKind, Context, Examine, Examined, Job, Nature};
use crate::build::Builder;
use crate::explore::{self, Search};
use crate::model::Stop;
use crate::yaml::{Key, Keys, Reader, Shape};

const KEYS: &[Key] = &[Key::new("games", Shape::Whole(1, 1_000_000), "").required("200")];
const TRUE: Shape = Shape::Other(|| json!({"const": true}));

pub(super) const KIND: CheckKind =
    CheckKind { key: Key::new("fuzz", Shape::Or(&TRUE, KEYS), "Generated games."), rank: 20, read };

struct Fuzz {
    /// How many games to play, if not as many as the game needs.
    games: Option<usize>,
}

fn read(reader: &mut Reader, row: Keys<'_>, _: &Context) -> Option<Box<dyn Check>> {
    let games = match row.get("fuzz")?.scalar() {
        Some(switch) if &*switch.text == "true" => None,
        _ => Some(row.map(reader, "fuzz")?.whole(reader, "games")? as usize),
    };
    Some(Box::new(Fuzz { games }))
}

impl Check for Fuzz {
    fn prepare(&self, _: &Builder) -> Result<Examine<'_>, Stop> {
        Ok(Box::new(|job| {
            let Job { game: Some(game), built, seed, jobs, .. } = *job else {
                return Err(Stop::BadInput("a `fuzz` check needs a `game`".into()));
            };
            let basis = explore::basis(game, seed, job.operations, &job.suite.scenarios)?;
            let search =
                Search { game, launcher: built, games: self.games, basis, jobs, progress: &|| {} };
            let mut found = explore::fuzz(&search, job.idle.take())?;
            job.has_right_game = found.right > 0;
            for outcome in &mut found.outcomes {
                outcome.visibility = job.visibility;
            }
            let is_stalled =
                found.begun == 0 && found.outcomes.iter().any(|it| it.failure.is_some());
            Ok(if is_stalled { Examined::Stalled } else { Examined::Tests }(found.outcomes))
        }))
    }

    fn nature(&self) -> Nature {
        Nature { plays: true, generates_games: true, starts_programs: true, ..Nature::default() }
    }
}
