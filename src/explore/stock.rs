//! What is the same for every student, and so is worked out once for a class.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};

use crate::games::{Engine, Mistake};
use crate::model::{Call, Finding, Stop, Verdict, lock};
use crate::replay::{InstanceSlot, LastPass};
use crate::spec::{Scenario, Suite};
use crate::subject::Mistaken;

/// The most games that are kept. It bounds memory.
const MAX_GAMES: usize = 1600;

/// The generated games of one search, for all the programs that play them. The default keeps none.
#[derive(Default)]
pub(crate) struct Stock(Vec<OnceLock<Arc<Game>>>);

pub(super) struct Game {
    pub calls: Vec<Call>,
    pub scenario: Scenario,
    /// It is kept only if the game is.
    pub last_pass: Option<LastPass>,
    pub mistakes: MistakeTable,
}

impl Stock {
    pub fn for_a_class() -> Self {
        Self(Vec::from_iter(std::iter::repeat_with(OnceLock::new).take(MAX_GAMES)))
    }

    /// The game with this number, which is generated if it is not kept.
    pub(super) fn game(
        &self,
        engine: &Arc<Engine>,
        number: usize,
        generate: impl FnOnce() -> Result<Vec<Call>, Stop>,
    ) -> Result<Arc<Game>, Stop> {
        let place = self.0.get(number);
        if let Some(game) = place.and_then(OnceLock::get) {
            return Ok(Arc::clone(game));
        }
        let calls = generate()?;
        let (scenario, mistakes) = (Scenario::judged(engine, &calls), MistakeTable::default());
        let game = Arc::new(Game {
            calls,
            scenario,
            last_pass: place.map(|_| LastPass::default()),
            mistakes,
        });
        Ok(place.map_or(&game, |place| place.get_or_init(|| Arc::clone(&game))).clone())
    }
}

/// How each known mistake fares in one scenario, by its name, as far as that has been asked.
#[derive(Default)]
pub(crate) struct MistakeTable(Mutex<HashMap<&'static str, Option<Arc<Misplay>>>>);

/// How a known mistake fails a scenario.
pub(super) struct Misplay {
    pub verdict: Verdict,
    pub finding: Finding,
    /// How many calls it makes up to the first that leaves the rules, if that is an earlier one.
    pub until_departure: usize,
}

impl MistakeTable {
    /// An empty table for each scenario.
    pub fn for_all_of(suite: &Suite) -> Vec<Self> {
        suite.scenarios.iter().map(|_| Self::default()).collect()
    }

    /// It is `None` if the mistake passes. The scenario and the seed must always be the same.
    pub(super) fn look_up(
        &self,
        mistake: &Mistake,
        scenario: &Scenario,
        seed: u64,
    ) -> Result<Option<Arc<Misplay>>, Stop> {
        if let Some(known) = lock(&self.0).get(mistake.name) {
            return Ok(known.clone());
        }
        let halt = match InstanceSlot::new(&Mistaken(mistake), seed).play(scenario) {
            // A wrong engine may reach a position in which a later step has no meaning.
            Err(Stop::Unplayable(_)) => None,
            played => played?,
        };
        let misplay = halt.map(|halt| {
            let (verdict, until_departure) = (halt.verdict(), halt.failure.played.until_departure);
            Arc::new(Misplay { verdict, finding: halt.failure.finding, until_departure })
        });
        lock(&self.0).insert(mistake.name, misplay.clone());
        Ok(misplay)
    }
}
