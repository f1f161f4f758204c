//! One failure that is being looked into.

use std::collections::BTreeSet;

use crate::model::{Call, Detail, Difference, Failure, Symptom, Verdict, Way};
use crate::mutation::{Ran, Try};
use crate::spec::Scenario;

pub(super) struct Case<'a> {
    pub scenario: &'a Scenario,
    pub verdict: Verdict,
    pub failure: &'a Failure,
    pub symptom: Symptom,
    /// What it ran, with the call that went wrong singled out, if that could be found out.
    pub ran: Option<Ran>,
}

/// A line of the student's in a trace.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Frame<'a> {
    pub file: &'a str,
    pub line: usize,
}

impl<'a> Frame<'a> {
    /// Every host writes a place as `at NAME(FILE:LINE)`.
    fn of(text: &'a str) -> Option<Self> {
        let place = text[text.rfind("at ")?..].split_once('(')?.1.split_once(')')?.0;
        let (file, line) = place.rsplit_once(':')?;
        Some(Self { file, line: line.parse().ok()? })
    }
}

impl<'a> Case<'a> {
    pub fn new(scenario: &'a Scenario, verdict: Verdict, failure: &'a Failure) -> Self {
        Self { scenario, verdict, failure, symptom: failure.symptom(verdict), ran: None }
    }

    /// The call that went wrong first.
    pub fn call(&self) -> Option<&'a Call> {
        self.failure.calls_to_first_wrong().last().map(|(call, _)| call)
    }

    /// Which call of the scenario that is, from 1.
    pub fn call_number(&self) -> usize {
        self.failure.calls_to_first_wrong().len()
    }

    /// The first thing that was wrong in that call.
    fn difference(&self) -> Option<&'a Difference> {
        self.failure.first_wrong(self.verdict).1.differences.first()
    }

    /// Singles out that call. The getters that follow it cannot have spoilt its answer.
    pub fn singled_out(&self) -> Try {
        let with_state =
            matches!(self.symptom.way, Way::State(_) | Way::Breach(_) | Way::Stopped(_))
                || self.difference().is_some_and(|it| it.field.is_some());
        Try { call: self.call_number(), with_state, ..Try::default() }
    }

    /// What the call is about, which is often more than its operation says.
    pub fn topic(&self) -> String {
        self.call().map(self.scenario.game.generator.topic).unwrap_or_default()
    }

    pub fn mistake(&self) -> Option<&'a str> {
        self.failure.mistake.as_ref().map(|mistake| &*mistake.name)
    }

    /// The student's lines in the trace of what the call threw, innermost first.
    pub fn frames(&self) -> Vec<Frame<'a>> {
        let trace = self.difference().map_or("", |first| match &first.detail {
            Some(Detail::Trace(trace)) => trace,
            // A host ends the cause of a crash with its place.
            _ if matches!(self.symptom.way, Way::Stopped(_)) => &first.message,
            _ => "",
        });
        trace.lines().filter_map(Frame::of).collect()
    }

    /// Whether the call should have been refused.
    pub fn is_on_an_error_path(&self) -> bool {
        self.difference()
            .and_then(|it| it.sides.as_ref())
            .is_some_and(|sides| sides.expected.is_error())
    }

    /// The statements that ran in the call that went wrong.
    pub fn in_call(&self) -> Option<&BTreeSet<usize>> {
        self.ran.as_ref().map(|ran| &ran.in_call)
    }

    pub fn has_run(&self, statement: usize) -> bool {
        self.ran.as_ref().is_some_and(|ran| ran.all.contains(&statement))
    }

    /// Whether the call was stopped in a loop that went on and on.
    pub fn is_endless(&self) -> bool {
        self.ran.as_ref().is_some_and(|ran| ran.is_out_of_fuel)
    }
}
