//! Decides which failures have one cause. Pure.
//!
//! Failures that look just alike start out together. Two groups are then joined on the strongest
//! evidence that there is about them: a change that mends both, a known mistake, the line that
//! threw, a line that decides both, or the statements that they run.

use std::collections::BTreeSet;

use super::case::Case;
use super::spectrum::Spectrum;
use super::trials::Found;
use crate::model::Way;

/// The indexes of some cases.
pub(super) type Group = Vec<usize>;

/// The cases that look just alike.
pub(super) fn alike(cases: &[&Case<'_>]) -> Vec<Group> {
    let look = |at: usize| {
        let case = cases[at];
        (&case.symptom, case.topic(), case.mistake(), case.frames().first().copied())
    };
    let mut groups = Vec::<(_, Group)>::new();
    for at in 0..cases.len() {
        let own = look(at);
        match groups.iter_mut().find(|(known, _)| *known == own) {
            Some((_, group)) => group.push(at),
            None => groups.push((own, vec![at])),
        }
    }
    groups.into_iter().map(|(_, group)| group).collect()
}

pub(super) struct Evidence<'a> {
    pub cases: &'a [&'a Case<'a>],
    pub spectrum: &'a Spectrum,
    pub found: &'a Found,
}

impl<'a> Evidence<'a> {
    /// The groups that each have one cause.
    pub fn causes(&self, alike: Vec<Group>) -> Vec<Group> {
        let mut groups = Vec::from_iter(alike.into_iter().flat_map(|group| self.split(group)));
        for is_one in [Self::is_surely_one, Self::is_likely_one] {
            let mut at = 0;
            while at < groups.len() {
                let other = (0..groups.len())
                    .find(|&it| it != at && is_one(self, &groups[at], &groups[it]));
                let Some(other) = other else {
                    at += 1;
                    continue;
                };
                let later = groups.remove(at.max(other));
                at = at.min(other);
                groups[at].extend(later);
            }
        }
        groups
    }

    /// Parts a group that takes changes to several lines to mend.
    fn split(&self, group: Group) -> Vec<Group> {
        let (mut rest, mut parts) = (group.clone(), Vec::<(_, Group)>::new());
        rest.retain(|&at| self.cases[at].ran.is_some());
        while !rest.is_empty() {
            let mended =
                |fixes: &BTreeSet<usize>| rest.iter().filter(|at| fixes.contains(at)).count();
            let best = self.found.repairs.iter().max_by_key(|repair| mended(&repair.fixes));
            let Some(best) = best.filter(|best| mended(&best.fixes) > 0) else {
                return vec![group];
            };
            if parts.iter().any(|(line, _)| *line == best.line) {
                return vec![group];
            }
            parts.push((best.line, rest.extract_if(.., |at| best.fixes.contains(at)).collect()));
        }
        let Some((_, first)) = parts.first_mut() else { return vec![group] };
        first.extend(group.iter().filter(|&&at| self.cases[at].ran.is_none()));
        parts.into_iter().map(|(_, part)| part).collect()
    }

    /// Whether some case of each has the same value, and that is not `None`.
    fn share<T: PartialEq>(
        &self,
        one: &Group,
        other: &Group,
        of: impl Fn(&'a Case<'a>) -> Option<T>,
    ) -> bool {
        let own = Vec::from_iter(one.iter().filter_map(|&at| of(self.cases[at])));
        other.iter().filter_map(|&at| of(self.cases[at])).any(|it| own.contains(&it))
    }

    fn is_surely_one(&self, one: &Group, other: &Group) -> bool {
        let touches =
            |group: &Group, fixes: &BTreeSet<usize>| group.iter().any(|at| fixes.contains(at));
        self.found.repairs.iter().any(|it| touches(one, &it.fixes) && touches(other, &it.fixes))
            || self.share(one, other, Case::mistake)
            || self.share(one, other, |case| case.frames().first().copied())
            || self.share(one, other, |case| case.in_call().filter(|_| case.is_endless()))
            || self.share(one, other, |case| {
                let first = case.failure.finding.differences.first()?;
                let thrown = first.sides.as_ref()?.got.thrown.as_ref()?;
                thrown.is_absent.then_some(&thrown.message)
            })
    }

    /// The statements at which one change mends all of a group.
    fn repairs(&self, group: &Group) -> BTreeSet<usize> {
        let traced = || group.iter().filter(|&&at| self.cases[at].ran.is_some());
        let whole = self.found.repairs.iter().filter(|it| traced().all(|at| it.fixes.contains(at)));
        whole.filter(|_| traced().next().is_some()).map(|it| it.statement).collect()
    }

    fn levers(&self, group: &Group) -> BTreeSet<usize> {
        let own = self.found.levers.iter().filter(|lever| group.contains(&lever.case));
        own.map(|lever| lever.statement).chain(self.repairs(group)).collect()
    }

    /// The statements that every wrong call of a group runs. `None` if that is not known.
    fn core(&self, group: &Group) -> Option<BTreeSet<usize>> {
        let each = group.iter().filter_map(|&at| self.cases[at].in_call().cloned());
        each.reduce(|core, own| &core & &own)
    }

    /// The greatest share of failures among the scenarios that run one of these statements.
    fn guilt(&self, statements: &BTreeSet<usize>) -> f64 {
        let share = |&statement: &usize| {
            let runs = |case: &&&Case| case.in_call().is_some_and(|it| it.contains(&statement));
            let failures = self.cases.iter().filter(runs).count() as f64;
            failures / (failures + self.spectrum.passes(statement) as f64)
        };
        statements.iter().map(share).fold(0.0, f64::max)
    }

    fn is_likely_one(&self, one: &Group, other: &Group) -> bool {
        let looks_alike = self.share(one, other, |case| Some(&case.symptom));
        let spoils = |case: &'a Case<'a>| {
            let is_state = matches!(case.symptom.way, Way::State(_) | Way::Breach(_));
            is_state.then(|| case.topic())
        };
        let has_mistake =
            |group: &Group| group.iter().any(|&at| self.cases[at].mistake().is_some());
        let is_unwritten = |group: &Group| self.cases[group[0]].symptom.way == Way::Unwritten;
        if is_unwritten(one) || is_unwritten(other) {
            return looks_alike;
        }
        if has_mistake(one) && has_mistake(other) {
            return false;
        }
        let (repairs, others) = (self.repairs(one), self.repairs(other));
        if !repairs.is_empty() || !others.is_empty() {
            let decides =
                |repairs: &BTreeSet<usize>, group| !repairs.is_disjoint(&self.levers(group));
            let is_unknown = self.core(one).is_none() || self.core(other).is_none();
            let is_half = repairs.is_empty() || others.is_empty();
            // A change that mends only a case or two may just hide them.
            let is_slight = if repairs.is_empty() { other.len() } else { one.len() } <= 2;
            let shares_a_lever = !self.levers(one).is_disjoint(&self.levers(other));
            return !repairs.is_disjoint(&others)
                || (is_half && (decides(&repairs, other) || decides(&others, one)))
                || (is_half && is_slight && shares_a_lever)
                || (is_unknown && looks_alike);
        }
        let (Some(core), Some(others)) = (self.core(one), self.core(other)) else {
            let hangs = |case: &'a Case<'a>| Some(case.verdict).filter(|it| it.is_slow());
            return looks_alike || self.share(one, other, hangs);
        };
        let (own, common) =
            ([&core, &others].map(|it| self.guilt(it)), self.guilt(&(&core & &others)));
        // A call that leaves one field wrong often leaves another wrong elsewhere, and a helper
        // spoils its field for every call that uses it.
        let is_spoilt =
            |case: &'a Case<'a>| Some(&case.symptom.way).filter(|it| matches!(it, Way::State(_)));
        let has_one_helper = common > 0.0 && self.share(one, other, is_spoilt);
        if looks_alike || has_one_helper || self.share(one, other, spoils) {
            return common >= 0.5 || own.iter().any(|&guilt| guilt < 0.8);
        }
        let is_same_path = self.share(one, other, |case| Some(case.is_on_an_error_path()));
        !self.levers(one).is_disjoint(&self.levers(other))
            || (is_same_path && common >= 0.3 && common >= 0.75 * own[0].max(own[1]))
    }
}
