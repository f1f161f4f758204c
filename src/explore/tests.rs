//! What must hold for the generator and the known mistakes of every game in the registry.

use std::collections::VecDeque;
use std::num::NonZeroUsize;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use super::fuzz::Fuzzed;
use super::{Search, fuzz};
use crate::games::{self, Choices, Engine};
use crate::model::{Call, Reply, Stop, Verdict};
use crate::replay::Runner;
use crate::subject::{Abilities, Launcher, Mistaken, Pipeline, Reference, Subject};

fn search(game: &Arc<Engine>, launcher: &dyn Launcher, games: Option<usize>) -> Fuzzed {
    fuzz(
        &Search { game, launcher, games, seed: 1, jobs: NonZeroUsize::MIN, progress: &|| {} },
        None,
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
            let search = Search { game, launcher, games: None, seed: 0, jobs, progress: &|| {} };
            let bout = &mut Runner::new(launcher, 0);
            let fails = |number| search.play(number, bout).unwrap().lapse.is_some();
            assert!(search.numbers().into_iter().any(fails), "{game:?}: {}", mistake.name);
        }
    }
}

#[test]
fn mistakes_have_their_own_names_and_one_sentence_of_advice() {
    for game in games::all() {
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

/// Takes calls ahead, and insists that they are the calls that then come.
struct Eager {
    inner: Box<dyn Subject>,
    ahead: VecDeque<Call>,
    foreseen: &'static AtomicUsize,
}

impl Subject for Eager {
    fn begin(&mut self, seed: u64) -> Result<(), Stop> {
        self.ahead.clear();
        self.inner.begin(seed)
    }

    fn call(&mut self, call: &Call) -> Result<Reply, Stop> {
        if let Some(sent) = self.ahead.pop_front() {
            assert_eq!(sent, *call);
            self.foreseen.fetch_add(1, Ordering::Relaxed);
        }
        self.inner.call(call)
    }

    fn pipeline(&mut self) -> Option<&mut dyn Pipeline> {
        Some(self)
    }
}

impl Pipeline for Eager {
    fn catch_up(&mut self) -> bool {
        true
    }

    fn takes_calls_ahead(&self) -> bool {
        self.ahead.is_empty()
    }

    fn send_ahead(&mut self, calls: Vec<Call>) {
        self.ahead = calls.into();
    }
}

#[test]
fn calls_that_are_sent_ahead_are_the_calls_that_follow_whatever_the_answers() {
    static FORESEEN: AtomicUsize = AtomicUsize::new(0);
    for game in games::all() {
        FORESEEN.store(0, Ordering::Relaxed);
        for mistake in game.mistakes.iter().map(Some).chain([None]) {
            let inner = Box::new(Reference::making(mistake, game, Choices::reference(0)));
            let eager = Eager { inner, ahead: VecDeque::new(), foreseen: &FORESEEN };
            let mut bout = Runner::new(&Whimsical, 1).with(Some(Box::new(eager)));
            let jobs = NonZeroUsize::MIN;
            let search =
                Search { game, launcher: &Whimsical, games: None, seed: 1, jobs, progress: &|| {} };
            (0..4).for_each(|number| drop(search.play(number, &mut bout).unwrap()));
        }
        assert!(FORESEEN.load(Ordering::Relaxed) > 100, "{game:?}");
    }
}
