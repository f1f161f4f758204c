//! Watches one call that is slow to be answered, and decides when it has hung as earlier ones did.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::hangs::{Hangs, Place};
use crate::model::Name;
use crate::sandbox::Process;

/// For what part of its limit a call must stay in an endless loop, when its lines are known and
/// when they are not.
const PART_BY_LINES: u32 = 100;
const PART_BY_OPERATION: u32 = 20;
/// The least that it must stay there, so that a short limit leaves room for a hiccup.
const MIN_STAY: Duration = Duration::from_millis(20);
/// How many reports in a row show where a call is. One alone may be such a hiccup.
const REPORTS: usize = 3;

pub(super) struct Vigil<'a> {
    hangs: &'a Hangs,
    op: &'a Name,
    limit: Duration,
    /// Since when it has been at endless places, and how long the program had computed by then.
    stuck_since: Option<(Instant, Duration)>,
    /// It is a spot check, and so gets its whole limit.
    is_spared: bool,
}

impl<'a> Vigil<'a> {
    pub fn new(hangs: &'a Hangs, op: &'a Name, limit: Duration) -> Self {
        Self { hangs, op, limit, stuck_since: None, is_spared: false }
    }

    /// The places in a host's reports of the call, or its operation if there is no report.
    fn places(&self, reports: &[i64]) -> Vec<Place> {
        match reports {
            [] => vec![Place::Operation(self.op.clone())],
            _ => reports.iter().copied().map(Place::Lines).collect(),
        }
    }

    /// Whether to wait no longer. Time in which the program waits for a processor does not count.
    pub fn gives_up(&mut self, reports: &[i64], process: &Process) -> bool {
        let places = self.places(&reports[reports.len().saturating_sub(REPORTS)..]);
        if self.is_spared || !self.hangs.are_endless(&places) {
            self.stuck_since = None;
            return false;
        }
        let (now, worked) = (Instant::now(), process.time_worked());
        let (then, before) = *self.stuck_since.get_or_insert((now, worked));
        let stay = |part| MIN_STAY.max(self.limit / part);
        let part = if reports.is_empty() { PART_BY_OPERATION } else { PART_BY_LINES };
        let has_stayed = worked.saturating_sub(before) >= stay(part)
            || (now - then >= stay(PART_BY_OPERATION) && process.is_asleep());
        if !has_stayed || (1..REPORTS).contains(&reports.len()) {
            return false;
        }
        self.is_spared = !self.hangs.cut_short(&places);
        !self.is_spared
    }

    /// Takes note that the call used up its whole limit. The first reports may be from the way to a loop.
    pub fn ran_out(self, reports: &[i64]) {
        let later = &reports[reports.len() / 4..];
        self.hangs.note_whole_wait(HashSet::from_iter(self.places(later)));
    }

    /// Takes note that the call was answered after these reports.
    pub fn came_back(self, reports: &[i64]) {
        if reports.len() >= REPORTS {
            self.hangs.note_return(self.places(reports));
        }
    }
}
