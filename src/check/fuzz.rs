//! The `fuzz` check: generated games, judged by the rules.

use serde_json::json;

use super::{Check, CheckKind, Context, Examine, Examined, GamesPlayed, Job, Nature};
use crate::build::Builder;
use crate::explore::{self, Search, Stock};
use crate::model::{Stop, Visibility};
use crate::subject::Launcher;
use crate::yaml::{Key, Keys, Reader, Shape};

const KEYS: &[Key] = &[
    Key::new("games", Shape::Whole(1, 1_000_000), "How many, if not as many as the game needs."),
    Key::new("score", SCORE, "With `share`, it earns by the share of games that are played right."),
];
const SCORES: [(&str, bool); 2] = [("all", false), ("share", true)];
const SCORE: Shape = Shape::Other(|| json!({"enum": SCORES.map(|(name, _)| name)}));
const TRUE: Shape = Shape::Other(|| json!({"const": true}));

pub(super) const KIND: CheckKind =
    CheckKind { key: Key::new("fuzz", Shape::Or(&TRUE, KEYS), "Generated games."), rank: 20, read };

struct Fuzz {
    /// How many games to play, if not as many as the game needs.
    games: Option<usize>,
    /// Whether each game has a weight, and not each kind of disagreement.
    is_by_share: bool,
}

fn read(reader: &mut Reader, row: Keys<'_>, _: &Context) -> Option<Box<dyn Check>> {
    if row.get("fuzz")?.scalar().is_some_and(|switch| &*switch.text == "true") {
        return Some(Box::new(Fuzz { games: None, is_by_share: false }));
    }
    let keys = row.map(reader, "fuzz")?;
    let is_by_share = keys.get("score").and_then(|it| reader.choice(it, "`score`", &SCORES));
    if let Some(stray) = row.entry("lose_each").filter(|_| is_by_share == Some(true)) {
        let title = "`lose_each` and `score: share` are two ways to work out the same points";
        return reader.fail(stray.key_span, title, "remove one of them");
    }
    let games = keys.whole(reader, "games").map(|games| games as usize);
    Some(Box::new(Fuzz { games, is_by_share: is_by_share.unwrap_or_default() }))
}

impl Check for Fuzz {
    fn prepare(&self, _: &Builder) -> Result<Examine<'_>, Stop> {
        let (for_a_class, for_one) = (Stock::for_a_class(), Stock::default());
        Ok(Box::new(move |job| {
            let Job { game: Some(game), built, seed, jobs, .. } = *job else {
                return Err(Stop::BadInput("a `fuzz` check needs a `game`".into()));
            };
            let basis = explore::basis(game, seed, job.operations, &job.suite.scenarios)?;
            let search =
                Search { game, launcher: built, games: self.games, basis, jobs, progress: &|| {} };
            let stock = if job.is_last { &for_one } else { &for_a_class };
            let mut found = explore::fuzz(&search, stock, &job.suite.scenarios, &job.explained)?;
            // An instance could print what it has seen here in a check that is less hidden.
            if job.visibility != Visibility::Visible {
                built.shut_down_idle();
            }
            if self.is_by_share {
                found.weigh_by_games();
            }
            job.games = GamesPlayed { all: found.played, right: found.right };
            for outcome in &mut found.outcomes {
                outcome.visibility = job.visibility;
            }
            let is_stalled =
                found.begun == 0 && found.outcomes.iter().any(|it| it.failure.is_some());
            Ok(if is_stalled { Examined::Stalled } else { Examined::Tests }(found.outcomes))
        }))
    }

    fn nature(&self) -> Nature {
        Nature {
            plays: true,
            generates_games: true,
            weighs_games: self.is_by_share,
            starts_programs: true,
            ..Nature::default()
        }
    }
}
