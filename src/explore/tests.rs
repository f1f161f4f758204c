//! What must hold for the generator and the known mistakes of every game in the registry.

use std::num::NonZeroUsize;
use std::sync::Arc;

use super::fuzz::Fuzzed;
use super::{Search, Stock, fuzz};
use crate::games::{self, Basis, Choices, Engine};
use crate::model::{Call, Reply, Stop, Verdict};
use crate::subject::{Abilities, Launcher, Mistaken, Reference, Subject};

fn search(game: &Arc<Engine>, launcher: &dyn Launcher, games: Option<usize>) -> Fuzzed {
    fuzz(
        &Search {
            game,
            launcher,
            games,
            basis: Basis { seed: 1, ..Basis::default() },
            jobs: NonZeroUsize::MIN,
            progress: &|| {},
        },
        &Stock::default(),
        &[],
        &[],
    )
    .unwrap()
}

/// Follows the rules, and makes every choice that they leave open at random.
struct Whimsical;

struct Whims(Reference);

impl Launcher for Whimsical {
    fn abilities(&self) -> Abilities {
        Abilities::default()
    }

    fn launch(&self, game: &Arc<Engine>) -> Result<Box<dyn Subject>, Stop> {
        Ok(Box::new(Whims(Reference::new(game, Choices::random(7)))))
    }
}

impl Subject for Whims {
    fn begin(&mut self, _: u64) -> Result<(), Stop> {
        Ok(())
    }

    fn call(&mut self, call: &Call) -> Result<Reply, Stop> {
        self.0.call(call)
    }
}

#[test]
fn outcomes_that_the_rules_allow_are_never_reported() {
    for game in games::all() {
        let found = search(game, &Whimsical, Some(48));
        assert_eq!(found.played, 48);
        assert_eq!(found.outcomes[0].verdict, Verdict::Pass, "{:?}", found.outcomes[0].message());
    }
}

#[test]
fn the_default_games_meet_every_known_mistake() {
    for game in games::all() {
        for mistake in &game.mistakes {
            let (launcher, jobs) = (&Mistaken(mistake), NonZeroUsize::MIN);
            let search = Search {
                game,
                launcher,
                games: None,
                basis: Basis { seed: 0, ..Basis::default() },
                jobs,
                progress: &|| {},
            };
            let slot = &mut search.slot();
            let fails = |number| search.play(&Stock::default(), number, slot).unwrap().1.is_some();
            assert!(search.numbers().into_iter().any(fails), "{game:?}: {}", mistake.name);
        }
    }
}

#[test]
fn each_game_has_twelve_mistakes_with_their_own_names_and_one_sentence_of_advice() {
    for game in games::all() {
        assert!(game.mistakes.len() >= 12, "{game:?} has only {}", game.mistakes.len());
        for (at, mistake) in game.mistakes.iter().enumerate() {
            assert!(game.mistakes[..at].iter().all(|other| other.name != mistake.name));
            assert!(
                mistake.advice.ends_with('.') && !mistake.advice.contains(". "),
                "{}",
                mistake.name
            );
        }
    }
}

#[test]
fn a_missed_direction_shrinks_to_the_fewest_drops_and_is_named() {
    let game = games::named("connect4").unwrap();
    // A diagonal stands on six other tokens.
    for (name, drops) in [
        ("rising-diagonal-missed", 10),
        ("falling-diagonal-missed", 10),
        ("row-missed", 4),
        ("column-missed", 4),
    ] {
        let found = search(&game, &Mistaken(game.mistake(name).unwrap()), Some(120));
        let [outcome] = &found.outcomes[..] else { panic!("{name}: {:?}", found.outcomes) };
        let failure = outcome.failure.as_ref().unwrap();
        assert_eq!(
            failure.scenario.as_ref().unwrap().matches("drop_token").count(),
            drops,
            "{name}"
        );
        assert_eq!(failure.mistake.as_ref().unwrap().name, name);
    }
}
