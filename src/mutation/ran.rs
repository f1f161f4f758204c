//! Asks a host which statements have run, and tells it what to try. docs/hosts.md has its side.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::json;

use crate::model::{Call, Stop};
use crate::replay::InstanceSlot;
use crate::subject::{Subject, TRY};

/// The statements that the latest scenario ran, by their numbers.
#[derive(Clone, Default, Deserialize)]
pub(crate) struct Ran {
    /// All of them, up to the end of the call that was singled out.
    pub all: BTreeSet<usize>,
    /// Those of that call. If it ran out of fuel, only those that it was still repeating.
    pub in_call: BTreeSet<usize>,
    /// How often any statement ran.
    pub steps: u64,
    pub is_out_of_fuel: bool,
}

impl Ran {
    /// It is `None` if the instance has ended.
    pub fn take(slot: &mut InstanceSlot<'_>) -> Result<Option<Self>, Stop> {
        let reply = slot.instance.as_mut().map(|it| it.call(&Call::new("@ran", []))).transpose()?;
        Ok(reply.and_then(|it| Self::deserialize(it.answer.ok()?).ok()))
    }
}

/// How a host plays the scenarios that follow.
#[derive(Clone, Copy, Default, Serialize)]
pub(crate) struct Try {
    /// The number of the changed copy to run, from 1.
    pub copy: usize,
    /// Which call is singled out, from 1. The copy then runs only in that call.
    pub call: usize,
    /// Whether reading the state after that call counts as a part of it.
    pub with_state: bool,
    /// How many statements one call may run. Counting them, unlike timing, is the same in every run.
    pub fuel: u64,
}

impl Try {
    pub fn tell(self, subject: &mut dyn Subject) -> Result<(), Stop> {
        subject.call(&Call::new(TRY, [json!(self)])).map(drop)
    }
}
