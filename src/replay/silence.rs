//! Spares a program that never answers an opening a whole time-out for each scenario.
//!
//! An opening that two new instances have left unanswered fails without another wait. Nothing is
//! concluded about any other opening, so the order of the scenarios cannot change a verdict. Only a
//! program that did not even read its request has shown what it does with every one.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::attempt::Failed;
use super::play::{Halt, Place, Why};
use crate::model::{Stop, View};
use crate::spec::Scenario;

const CONFIRMATIONS: usize = 2;
const EVERY_OPENING: &str = "";

/// What is known of one game's openings, by their first request.
#[derive(Default)]
pub(super) struct Silence(Mutex<HashMap<String, Unanswered>>);

struct Unanswered {
    times: usize,
    stop: Stop,
    output: String,
    view: Option<View>,
}

fn opening(scenario: &Scenario) -> String {
    format!("{:?}", scenario.first_call())
}

impl Silence {
    fn known(&self) -> MutexGuard<'_, HashMap<String, Unanswered>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Takes note of a failure in a new instance. A crash costs no waiting, so it is simply met
    /// again by each scenario.
    pub fn note(&self, scenario: &Scenario, Failed { halt, failure, was_deaf }: &Failed) {
        if let Why::Stopped(stop) = &halt.why
            && halt.at == Place::default()
            && halt.call == Halt::at_start(scenario, stop.clone()).call
            && halt.verdict().is_slow()
        {
            let (stop, output, view) = (stop.clone(), failure.output.clone(), failure.view.clone());
            let first = Unanswered { times: 0, stop, output, view };
            let opening = if *was_deaf { EVERY_OPENING.into() } else { opening(scenario) };
            self.known().entry(opening).or_insert(first).times += 1;
        }
    }

    /// The failure that this scenario is known to meet at its first request.
    pub fn foreseen(&self, scenario: &Scenario) -> Option<Box<Failed>> {
        let known = self.known();
        if known.is_empty() {
            return None;
        }
        let met = [known.get(EVERY_OPENING), known.get(&opening(scenario))];
        let met = met.into_iter().flatten().find(|met| met.times >= CONFIRMATIONS)?;
        let halt = Halt::at_start(scenario, met.stop.clone());
        let mut failed = Failed::new(scenario, halt, met.output.clone());
        failed.failure.view.clone_from(&met.view);
        Some(failed)
    }
}
