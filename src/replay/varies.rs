//! A scenario's `varies`: a state field that must not end the same on every run.

use std::thread;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde_json::Value;

use super::halt::{Halt, Site};
use crate::model::{Call, Difference, Field};
use crate::spec::Scenario;
use crate::subject::Subject;

/// How many runs come at once. Later ones each wait for a new second, since many programs seed
/// their chance with the time.
const RUNS_WITHOUT_WAITING: u32 = 9;
/// The clock that a program reads may lag this far behind ours.
const CLOCK_LAG: Duration = Duration::from_millis(20);

pub(super) struct VariesCheck<'a> {
    scenario: &'a Scenario,
    field: &'a Field,
    first: Option<Value>,
}

impl<'a> VariesCheck<'a> {
    pub fn of(scenario: &'a Scenario) -> Option<Self> {
        Some(Self { scenario, field: scenario.varies.as_ref()?, first: None })
    }

    pub fn pause_before(run: u32) {
        if run >= RUNS_WITHOUT_WAITING {
            let now = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default();
            let gone = Duration::from_nanos(now.subsec_nanos().into());
            thread::sleep(Duration::from_secs(1) + CLOCK_LAG - gone);
        }
    }

    /// Looks at a subject that has just played the scenario. True once two runs have differed.
    pub fn is_shown_by(&mut self, subject: &mut dyn Subject) -> Result<bool, Halt> {
        let stopped = |stop| Site::end(self.scenario).stopped(stop);
        subject.shows(&self.field.name).map_err(stopped)?;
        let state = subject.call(&Call::state()).map_err(stopped)?.answer.unwrap_or_default();
        let value = &state[&*self.field.name];
        // An answer that is refused, or is no value of the field, shows nothing.
        let of = &self.field.of;
        let first = self.first.get_or_insert_with(|| value.clone());
        if !of.holds(first) {
            first.clone_from(value);
        }
        Ok(of.holds(value) && !of.matches(first, value))
    }

    pub fn missing(&self) -> Halt {
        let Field { name, of, .. } = self.field;
        let always = of.show(self.first.as_ref().unwrap_or(&Value::Null));
        let remark = format!(" on all {} runs", self.scenario.repeat);
        let difference = Difference::in_words("it to vary", always).about(name).adding(&remark);
        Site::end(self.scenario).mismatch(vec![difference])
    }
}
