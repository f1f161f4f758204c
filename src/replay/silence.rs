//! Spares a program that never answers `new` a whole time-out for each scenario.
//!
//! Once a new instance has left its first request unanswered, a few are asked at the same time.
//! An opening that none of them answers fails without another wait. If they answer no opening at
//! all, not even the game's default, every scenario does.

use std::collections::HashMap;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread;

use super::attempt::Failed;
use super::play::{Halt, Place};
use crate::games::Engine;
use crate::model::{Call, Stop, View, Visibility};
use crate::spec::Scenario;
use crate::subject::Launcher;

/// How many of the commonest openings are asked, besides the default one.
const OPENINGS_ASKED: usize = 2;

pub(super) struct Silence<'a> {
    launcher: &'a dyn Launcher,
    game: &'static Engine,
    scenarios: Vec<&'a Scenario>,
    suspected: AtomicBool,
    /// For each opening that was asked, the stop and what was printed if it went unanswered.
    asked: OnceLock<Vec<(Call, Option<Unanswered>)>>,
}

type Unanswered = (Stop, String, Option<View>);

impl<'a> Silence<'a> {
    pub fn new(
        launcher: &'a dyn Launcher,
        game: &'static Engine,
        scenarios: Vec<&'a Scenario>,
    ) -> Self {
        Self { launcher, game, scenarios, suspected: false.into(), asked: OnceLock::new() }
    }

    /// Takes note of a failure in a new instance. A crash costs no waiting, so it is simply met
    /// again by each scenario.
    pub fn note(&self, halt: &Halt) {
        if halt.at == Place::default() && halt.verdict().is_slow() {
            self.suspected.store(true, Ordering::Relaxed);
        }
    }

    /// The failure that this scenario is known to meet at its first request.
    pub fn foreseen(&self, scenario: &Scenario) -> Option<Box<Failed>> {
        if !self.suspected.load(Ordering::Relaxed) {
            return None;
        }
        let asked = self.asked.get_or_init(|| self.ask());
        let mut own =
            asked.iter().filter(|(call, _)| Some(call) == scenario.first_call()).peekable();
        let relevant: Vec<_> =
            if own.peek().is_some() { own.collect() } else { asked.iter().collect() };
        let unanswered: Option<Vec<_>> = relevant.iter().map(|(_, stop)| stop.as_ref()).collect();
        let (stop, output, view) = (*unanswered?.first()?).clone();
        let mut failed = Failed::new(scenario, Halt::at_start(scenario, stop), output);
        failed.failure.view = view;
        Some(failed)
    }

    fn ask(&self) -> Vec<(Call, Option<Unanswered>)> {
        let mut counts: HashMap<String, (usize, &Call)> = HashMap::new();
        // What a program prints for one opening is shown for others, so none may be hidden.
        let visible =
            self.scenarios.iter().filter(|scenario| scenario.visibility == Visibility::Visible);
        for call in visible.filter_map(|scenario| scenario.first_call()) {
            counts.entry(call.to_string()).or_insert((0, call)).0 += 1;
        }
        let mut commonest: Vec<_> = counts.into_iter().collect();
        commonest.sort_by(|(a, (many_a, _)), (b, (many_b, _))| (many_b, a).cmp(&(many_a, b)));
        let commonest =
            commonest.into_iter().take(OPENINGS_ASKED).map(|(_, (_, call))| call.clone());
        let openings = commonest.chain([self.game.vocabulary.opening()]);
        thread::scope(|scope| {
            let asking: Vec<_> = openings
                .map(|call| {
                    (
                        call.clone(),
                        thread::Builder::new().spawn_scoped(scope, move || self.unanswered(&call)),
                    )
                })
                .collect();
            asking
                .into_iter()
                .map(|(call, thread)| (call, thread.ok().and_then(|thread| thread.join().ok()?)))
                .collect()
        })
    }

    fn unanswered(&self, call: &Call) -> Option<Unanswered> {
        let mut subject = self.launcher.launch(self.game).ok()?;
        let stop = subject.begin(0).and_then(|()| subject.call(call)).err()?;
        matches!(stop, Stop::Fault(verdict, _) if verdict.is_slow())
            .then(|| (stop, subject.output(), subject.view()))
    }
}
