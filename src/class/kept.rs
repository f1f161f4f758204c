//! A submission's evidence as it is stored, and what of it still holds once scenarios have changed.
//!
//! In any doubt the submission is examined anew, so a regrade gives the marks of a first run.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::scenario_keys::ScenarioKeys;
use super::voids;
use crate::check::Examined;
use crate::explore::FailureClass;
use crate::grading::{Evidence, Play};
use crate::model::{Diagnosis, Outcome, Verdict};

#[derive(Serialize, Deserialize)]
pub(super) struct Kept {
    /// What all of it depends on.
    pub key: String,
    /// The keys of the scenarios that it has outcomes for, in the order of the suite.
    scenarios: Vec<String>,
    /// The way in which each failed scenario went wrong, by its key. Stored failures cannot tell.
    classes: BTreeMap<String, String>,
    /// Its lines are packed.
    pub evidence: Evidence,
}

impl Kept {
    pub fn new(key: String, mut evidence: Evidence, now: &ScenarioKeys<'_>) -> Self {
        let class = |it: &Outcome| {
            let (game, failure) = (&now.scenario_of(it)?.game, it.failure.as_ref()?);
            let key = now.keys[now.index_of(it)?].clone();
            Some((key, FailureClass::of(game, it.verdict, failure).name))
        };
        let classes = evidence.failures().filter_map(class).collect();
        now.pack(&mut evidence);
        Self { key, scenarios: now.keys.clone(), classes, evidence }
    }

    /// Whether it is all that is needed for the scenarios as they are now.
    pub fn is_current(&self, now: &ScenarioKeys<'_>) -> bool {
        self.scenarios == now.keys
            && self.lacking(now).is_empty()
            && voids::can_be_applied(&self.evidence, &self.void_classes(now), now)
    }

    /// The evidence for the scenarios as they are now. It must be current.
    pub fn into_evidence(self, now: &ScenarioKeys<'_>) -> Evidence {
        let (classes, mut evidence) = (self.void_classes(now), self.evidence);
        now.unpack(&mut evidence);
        voids::apply(&mut evidence, &classes, now);
        evidence
    }

    /// The ways in which it failed the scenarios that have become void.
    fn void_classes(&self, now: &ScenarioKeys<'_>) -> Vec<String> {
        let all = now.scheme.suite.scenarios.iter().zip(&now.keys);
        let void = all.filter(|(scenario, _)| scenario.void.is_some());
        void.filter_map(|(_, key)| self.classes.get(key).cloned()).collect()
    }

    /// The indexes of the scenarios that it has not played as they are now.
    pub fn lacking(&self, now: &ScenarioKeys<'_>) -> Vec<usize> {
        let (known, scenarios) =
            (HashSet::<_>::from_iter(&self.scenarios), &now.scheme.suite.scenarios);
        let unplayed = self.evidence.outcomes().filter(|it| it.void.is_some());
        let unplayed = HashSet::<usize>::from_iter(unplayed.filter_map(|it| now.index_of(it)));
        let lacks = |at: &usize| {
            !known.contains(&now.keys[*at])
                || unplayed.contains(at) && scenarios[*at].void.is_none()
        };
        (0..scenarios.len()).filter(lacks).collect()
    }

    /// Whether playing only those scenarios could make it current. One that was void, or is, bears
    /// on the generated games too.
    pub fn can_be_added_to(&self, now: &ScenarioKeys<'_>) -> bool {
        let (evidence, lacking) = (&self.evidence, self.lacking(now));
        let is_gone = |it: &Outcome| {
            now.index_of(it).is_none_or(|at| !self.scenarios.contains(&now.keys[at]))
        };
        (self.scenarios != now.keys || !lacking.is_empty())
            && is_plain(evidence)
            && matches!(evidence.play, Play::Passed | Play::Unbuilt)
            && lacking.iter().all(|&at| now.scheme.suite.scenarios[at].void.is_none())
            && !evidence.outcomes().any(|it| it.void.is_some() && is_gone(it))
    }

    /// The same with the outcomes of those scenarios, which are in `added`, if that makes it current.
    pub fn with(mut self, added: Evidence, now: &ScenarioKeys<'_>) -> Option<Self> {
        let (lacking, mut added) = (self.lacking(now), Self::new(String::new(), added, now));
        let doubts = &self.evidence.repairs.doubts;
        let has_new_doubt = added.evidence.repairs.doubts.iter().any(|it| !doubts.contains(it));
        if has_new_doubt || !is_plain(&added.evidence) {
            return None;
        }
        let is_kept = |it: &Outcome| now.index_of(it).is_some_and(|at| !lacking.contains(&at));
        let rows = &now.scheme.assignment.checks;
        let written =
            Vec::from_iter((0..rows.len()).filter(|&at| !rows[at].kind.scenarios().is_empty()));
        let earlier =
            Vec::from_iter(written.iter().flat_map(|&at| self.evidence.checks[at].outcomes()));
        // A failure that goes may be the reason for a doubt, or the example by which a cause is told.
        let is_needed = |it: &Outcome| {
            it.failure.is_some() && !doubts.is_empty()
                || it.diagnosis().is_some_and(|it| it.example.is_some())
        };
        if earlier.iter().any(|it| !is_kept(it) && is_needed(it)) {
            return None;
        }
        let mut lists = Vec::new();
        for &at in &written {
            let kept = self.evidence.checks[at].outcomes().iter().filter(|it| is_kept(it));
            let mut list = Vec::from_iter(kept.cloned());
            for outcome in added.evidence.checks[at].outcomes().iter().filter(|it| !is_kept(it)) {
                list.push(with_known_cause(outcome.clone(), &earlier)?);
            }
            list.sort_by_key(|it| now.index_of(it));
            lists.push(list);
        }
        for (at, list) in written.into_iter().zip(lists) {
            self.evidence.checks[at] = Examined::Tests(list);
        }
        self.classes.append(&mut added.classes);
        self.scenarios = added.scenarios;
        Some(self).filter(|it| it.is_current(now))
    }
}

/// Whether each of its outcomes rests on its own scenario alone.
fn is_plain(evidence: &Evidence) -> bool {
    !evidence.was_cut_short
        && evidence.misreadings.is_empty()
        && !evidence.outcomes().any(|it| it.is_extra() || it.flaky)
}

/// A new outcome with the cause that earlier failures of its symptom have. It is `None` if they have
/// none, or several, so that the cause must be searched for.
fn with_known_cause(mut outcome: Outcome, earlier: &[&Outcome]) -> Option<Outcome> {
    let Some(symptom) = outcome.diagnosis().map(|it| &it.symptom) else {
        return matches!(outcome.verdict, Verdict::Pass | Verdict::Skipped | Verdict::BuildError)
            .then_some(outcome);
    };
    let alike = earlier.iter().filter(|it| it.visibility <= outcome.visibility);
    let alike =
        alike.filter_map(|it| Some((it, it.diagnosis().filter(|it| it.symptom == *symptom)?)));
    let mut alike = Vec::from_iter(alike);
    if let Some(&own) =
        alike.iter().find(|(it, _)| (&it.file, &it.name) == (&outcome.file, &outcome.name))
    {
        alike = vec![own];
    }
    let by_cause = HashMap::<_, _>::from_iter(alike.into_iter().map(|it| (it.1.cause, it)));
    let (like, known) = by_cause.values().next().filter(|_| by_cause.len() == 1)?;
    let failure = outcome.failure.as_mut()?;
    let Diagnosis { cause, symptom, title, .. } = (*known).clone();
    failure.diagnosis = Some(Diagnosis { cause, symptom, title, ..Diagnosis::default() });
    failure.mistake.clone_from(&like.failure.as_ref()?.mistake);
    Some(outcome)
}
