//! `charge: once`: a fault that fails both scenarios and generated games costs the greater of the
//! two losses. Pure.
//!
//! Faults are told apart by their symptoms alone. The search for causes runs changed copies of the
//! code and is a guess, so no mark may rest on it.

use crate::model::{CheckMark, Outcome, Points, Symptom};

/// What a check's generated games lost for faults that the `others` have charged already.
pub(super) fn charged_twice(games: &CheckMark, others: &[&CheckMark]) -> Points {
    let mut symptoms: Vec<Symptom> = Vec::new();
    for symptom in games.failed().filter_map(Outcome::symptom) {
        if !symptoms.contains(&symptom) {
            symptoms.push(symptom);
        }
    }
    let cost_in = |check: &CheckMark, symptom: &Symptom| {
        check.cost_of(|outcome| outcome.symptom().as_ref() == Some(symptom))
    };
    let twice = |symptom| {
        let elsewhere = others.iter().map(|check| cost_in(check, symptom)).sum();
        cost_in(games, symptom).min(elsewhere)
    };
    symptoms.iter().map(twice).sum()
}
