//! `charge: once`: a fault that fails both scenarios and generated games costs the greater of the
//! two losses. Pure.
//!
//! Faults are told apart by their symptoms alone. The search for causes runs changed copies of the
//! code and is a guess, so no mark may rest on it.

use std::collections::BTreeSet;

use crate::model::{CheckMark, Outcome, Points};

/// What a check's generated games get back. It never lifts them above the share that the scenarios
/// of the `others` earned, or work that plays nothing right would earn all their points.
pub(super) fn given_back(games: &CheckMark, others: &[&CheckMark]) -> Points {
    let played = || others.iter().filter(|check| !check.scenarios.is_empty());
    let (earned, max) = (played().map(|it| it.earned).sum(), played().map(|it| it.max).sum());
    let room = games.max.share(earned, max) - games.earned;
    charged_twice(games, others).min(room).max(Points::ZERO)
}

/// What a check's generated games lost for faults that the `others` have charged already.
fn charged_twice(games: &CheckMark, others: &[&CheckMark]) -> Points {
    fn symptom(outcome: &Outcome) -> Option<&str> {
        Some(&outcome.diagnosis()?.symptom)
    }
    let twice = |own: &str| {
        let cost_in = |check: &CheckMark| check.cost_of(|outcome| symptom(outcome) == Some(own));
        cost_in(games).min(others.iter().map(|check| cost_in(check)).sum())
    };
    BTreeSet::from_iter(games.failed().filter_map(symptom)).into_iter().map(twice).sum()
}
