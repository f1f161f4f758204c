//! What a student should fix, as both the text and the page of a mark list it.

use super::causes::{Cause, causes};
use crate::model::{CheckMark, Mark, Points};

/// One thing to fix.
pub(super) enum Fault<'a> {
    Scenarios(Cause<'a>),
    Findings(&'a CheckMark),
}

impl Fault<'_> {
    pub fn cost(&self) -> Points {
        match self {
            Self::Scenarios(cause) => cause.cost,
            Self::Findings(check) => check.cost(),
        }
    }

    pub fn title(&self) -> String {
        match self {
            Self::Scenarios(cause) => cause.title.clone(),
            Self::Findings(check) if check.note => format!("Note to staff: {}", check.name),
            Self::Findings(check) => check.name.clone(),
        }
    }
}

/// The faults of a mark, the most costly first. Reports number them from 1 in this order.
pub(super) fn faults(mark: &Mark) -> Vec<Fault<'_>> {
    let findings = mark.checks.iter().filter(|check| !check.findings.is_empty());
    let mut faults: Vec<_> = causes(mark).into_iter().map(Fault::Scenarios).collect();
    faults.extend(findings.map(Fault::Findings));
    faults.sort_by_key(|fault| std::cmp::Reverse(fault.cost()));
    faults
}
