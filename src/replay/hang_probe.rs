//! Spares a program that never answers an opening a whole time-out for each scenario.
//!
//! An opening that two new instances have left unanswered fails without another wait. Nothing is
//! concluded about any other opening, so the order of the scenarios cannot change a verdict. Only a
//! program that did not even read its request has shown what it does with every one.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard};

use super::cursor::Location;
use super::halt::{Halt, Site};
use crate::model::{Call, lock};
use crate::spec::Scenario;

/// How many new instances must leave an opening unanswered.
const CONFIRMATIONS: usize = 2;

/// The first request of a scenario. `None` stands for every one.
type Opening = Option<Call>;

/// For each opening of one game, how often it went unanswered, and the first such failure.
#[derive(Default)]
pub(super) struct StartupHangProbe(Mutex<HashMap<Opening, (usize, Halt)>>);

impl StartupHangProbe {
    fn known(&self) -> MutexGuard<'_, HashMap<Opening, (usize, Halt)>> {
        lock(&self.0)
    }

    /// Takes note of a failure in a new instance. A crash costs no waiting, so it is simply met
    /// again by each scenario.
    pub fn note(&self, scenario: &Scenario, halt: &Halt) {
        let is_at_start = halt.at == Location::default();
        let is_opening = is_at_start && halt.failure.finding.call == Site::start(scenario).call;
        if is_opening && halt.verdict().is_slow() {
            let opening = if halt.was_deaf { None } else { scenario.first_call().cloned() };
            self.known().entry(opening).or_insert_with(|| (0, halt.clone())).0 += 1;
        }
    }

    /// The failure that this scenario is known to meet at its first request.
    pub fn known_failure(&self, scenario: &Scenario) -> Option<Halt> {
        let known = self.known();
        let met = [None, scenario.first_call().cloned()].map(|opening| known.get(&opening));
        let (_, met) = met.into_iter().flatten().find(|(times, _)| *times >= CONFIRMATIONS)?;
        let mut halt = Site::start(scenario).stopped(met.stop.clone()?);
        halt.failure.output.clone_from(&met.failure.output);
        halt.failure.view.clone_from(&met.failure.view);
        Some(halt)
    }
}
