//! The calls that are sent ahead are the calls that follow.

use std::collections::VecDeque;
use std::sync::Arc;

use crate::games::{self, Choices, Engine, Mistake};
use crate::model::{Call, Reply, Stop};
use crate::replay::play::{Mode, play};
use crate::replay::watcher::Watcher;
use crate::spec::{Scenario, Suite};
use crate::subject::{Pipeline, Reference, Subject};
use crate::yaml::Problems;

/// Takes calls ahead, and insists that they are the calls that then come.
struct Eager {
    inner: Reference,
    ahead: VecDeque<Call>,
    foreseen: usize,
}

impl Subject for Eager {
    fn begin(&mut self, seed: u64) -> Result<(), Stop> {
        self.inner.begin(seed)
    }

    fn call(&mut self, call: &Call) -> Result<Reply, Stop> {
        if let Some(sent) = self.ahead.pop_front() {
            assert_eq!(sent, *call);
            self.foreseen += 1;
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

/// How many calls were foreseen, and how many more were sent in vain though the scenario passed.
fn play_eagerly(
    scenario: &Scenario,
    mistake: Option<&Mistake>,
    choices: Choices,
) -> (usize, usize) {
    let inner = Reference::making(mistake, &scenario.game, choices);
    let mut eager = Eager { inner, ahead: VecDeque::new(), foreseen: 0 };
    let mut watcher = scenario.judged.then(|| Watcher::new(scenario, None));
    let played = play(scenario, &mut eager, watcher.as_mut(), Mode::Pipelined);
    (eager.foreseen, if played.is_ok() { eager.ahead.len() } else { 0 })
}

#[test]
fn in_the_bundled_suites_no_call_is_sent_out_of_turn_or_in_vain() {
    let mut full_suites = 0;
    for game in games::all() {
        let folder = format!("{}/specs/{}", env!("CARGO_MANIFEST_DIR"), game.vocabulary.name);
        let suite = Suite::load(&[folder.into()], &mut Arc::clone(game), &mut Problems::default());
        let mut foreseen = 0;
        for (number, scenario) in suite.scenarios.iter().enumerate() {
            let mistake = game.mistakes.get(number % game.mistakes.len());
            for (mistake, choices) in
                [(None, Choices::random(number as u64)), (mistake, Choices::reference(0))]
            {
                let (sure, in_vain) = play_eagerly(scenario, mistake, choices);
                assert_eq!(in_vain, 0, "{}", scenario.name);
                foreseen += sure;
            }
        }
        assert!(foreseen >= 4 * suite.scenarios.len(), "{game:?}: only {foreseen} sent ahead");
        full_suites += usize::from(foreseen > 4 * suite.scenarios.len().max(25));
    }
    // A new game may have no suite yet.
    assert!(full_suites >= 5);
}

#[test]
fn in_generated_games_no_call_is_sent_out_of_turn_whatever_the_answers() {
    let generated = |game: &Arc<Engine>, number| {
        let calls =
            (game.generator.generate)(number, &mut Choices::reference(1), &Default::default());
        Scenario::judged(game, &calls.unwrap())
    };
    for game in games::all() {
        let mut foreseen = 0;
        for scenario in (0..4).map(|number| generated(game, number)) {
            for mistake in game.mistakes.iter().map(Some).chain([None]) {
                foreseen += play_eagerly(&scenario, mistake, Choices::reference(0)).0;
            }
        }
        assert!(foreseen > 100, "{game:?}");
    }
}
