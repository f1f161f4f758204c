//! Evidence to a mark. Pure.
//!
//! The order is: points earned, deductions, the floor, the deadline policy, staff adjustments, the cap.

use jiff::Timestamp;

use super::deadline::{self, Standing};
use super::{Circumstances, Doubt, Evidence, Given, status};
use crate::assignment::{Assignment, CheckRow, Deduction, Due, Worth};
use crate::check::{Examined, quiz};
use crate::model::{
    Adjustment, AdjustmentKind, CheckMark, CheckStatus, Mark, Outcome, Points, Provenance, Stop,
    Verdict, text,
};

/// The findings of one check that a result lists. All of them count.
const MAX_FINDINGS: usize = 200;

const LAST_MINUTE: &str = "handed in during the very minute of a deadline that has no seconds, which \
                           may or may not be late; `grace` in the assignment settles that";

pub(super) fn deducted(deduction: Deduction, faults: usize, max: Points) -> Points {
    match deduction {
        _ if faults == 0 => Points::ZERO,
        Deduction::Once(points) => points,
        Deduction::Share(share) => share.of(max),
        Deduction::Each { each, most } => {
            each.times(faults).min(most.unwrap_or(each.times(faults)))
        }
    }
}

struct Marking<'a> {
    assignment: &'a Assignment,
    circumstances: &'a Circumstances,
    due: Option<&'a Due>,
    checks: Vec<CheckMark>,
    doubts: Vec<Doubt>,
    score: Points,
    adjustments: Vec<Adjustment>,
}

/// The mark for what was `found`, or for why nothing was. `seed` is recorded in the second case.
pub(crate) fn mark(
    assignment: &Assignment,
    found: Result<&Evidence, &Stop>,
    circumstances: &Circumstances,
    seed: u64,
) -> Mark {
    let (mut mark, doubts) = match found {
        Ok(evidence) => score(assignment, evidence, circumstances),
        Err(stop) => {
            let (name, why) = (&assignment.name, stop.to_string());
            (Mark::not_graded(name, assignment.max(), why, Provenance::of_seed(seed)), Vec::new())
        }
    };
    let (status, doubts) = status::decide(assignment, found, doubts, circumstances);
    (mark.status, mark.review) = (status, doubts.iter().map(ToString::to_string).collect());
    mark
}

/// The mark with no status yet, and the doubts that came up.
fn score(
    assignment: &Assignment,
    evidence: &Evidence,
    circumstances: &Circumstances,
) -> (Mark, Vec<Doubt>) {
    let mut marking = Marking {
        assignment,
        circumstances,
        due: circumstances.due_in_force(assignment),
        checks: Vec::new(),
        doubts: Vec::new(),
        score: Points::ZERO,
        adjustments: Vec::new(),
    };
    for (check, examined) in assignment.checks.iter().zip(&evidence.checks) {
        let marked = marking.check(check, examined);
        marking.score = marking.score + marked.earned;
        marking.checks.push(marked);
    }
    let earned = marking.score;
    marking.deduct();
    marking.raise_to_floor();
    marking.apply_deadline();
    for (points, reason) in &circumstances.adjustments {
        marking.adjust(AdjustmentKind::Staff, *points, reason.clone());
    }
    if let Some(cap) = assignment.cap.filter(|&cap| marking.score > cap) {
        marking.adjust(AdjustmentKind::Cap, cap - marking.score, format!("no mark is above {cap}"));
    }
    let mark = Mark {
        earned: Some(earned),
        score: Some(marking.score),
        checks: marking.checks,
        adjustments: marking.adjustments,
        repairs: evidence.repairs.made.clone(),
        build_errors: evidence.build_errors.clone(),
        ..Mark::blank(&assignment.name, assignment.max(), evidence.provenance.clone())
    };
    (mark, marking.doubts)
}

impl Marking<'_> {
    fn adjust(&mut self, kind: AdjustmentKind, points: Points, reason: String) {
        self.score = self.score + points;
        self.adjustments.push(Adjustment { kind, points, reason });
    }

    fn given(&self, name: &str) -> Option<&Given> {
        self.circumstances.given.iter().rfind(|given| given.check == name)
    }

    fn check(&mut self, check: &CheckRow, examined: &Examined) -> CheckMark {
        let mut marked = CheckMark {
            name: check.name.clone(),
            status: CheckStatus::Skipped,
            earned: Points::ZERO,
            max: check.max(),
            deducted: Points::ZERO,
            note: matches!(check.worth, Worth::Note),
            visibility: check.visibility,
            reason: None,
            hint: None,
            findings: Vec::new(),
            scenarios: Vec::new(),
        };
        let needs = || check.needs.iter().map(|&need| &self.checks[need]);
        let has_failed =
            |need: &&CheckMark| matches!(need.status, CheckStatus::Failed | CheckStatus::Skipped);
        let unmet = needs()
            .find(has_failed)
            .or_else(|| needs().find(|it| it.status == CheckStatus::Pending));
        let mut doubts = match unmet {
            Some(need) => leave_unmet(check, need, &mut marked),
            None => self.assess(check, examined, &mut marked),
        };
        if let Some(Given { points, reason, .. }) = self.given(&check.name) {
            let earns = matches!(check.worth, Worth::Earns { .. });
            (marked.earned, marked.deducted) =
                if earns { (*points, Points::ZERO) } else { (Points::ZERO, *points) };
            marked.status = if marked.cost() == Points::ZERO {
                CheckStatus::Passed
            } else {
                CheckStatus::Failed
            };
            marked.reason = Some(
                reason
                    .as_ref()
                    .map_or("set by staff".into(), |reason| format!("set by staff: {reason}")),
            );
        } else if !marked.note {
            let why = self.apply_own_deadline(check, &mut marked);
            doubts.extend(why.map(|why| Doubt::Check { name: check.name.clone(), why }));
            self.doubts.append(&mut doubts);
        }
        marked
    }

    /// Marks a check by what it found, and gives the doubts about that.
    fn assess(&self, check: &CheckRow, examined: &Examined, marked: &mut CheckMark) -> Vec<Doubt> {
        let quiz = check.quiz().map(|own| quiz::mark(own, examined, &self.circumstances.answers));
        let (examined, mut unsure) = match &quiz {
            Some((marked, unsure)) => (marked, unsure.clone()),
            None => (examined, Vec::new()),
        };
        match examined {
            Examined::NothingToCheck(why) => marked.reason = Some(why.clone()),
            Examined::Pending(why) => return leave_pending(check, why.clone(), marked),
            // That is a doubt about the whole mark.
            Examined::OutOfTime => drop(leave_pending(check, Stop::OutOfTime.to_string(), marked)),
            Examined::Answers(_) => {
                return leave_pending(
                    check,
                    "it was a quiz when the submission was examined".into(),
                    marked,
                );
            }
            Examined::Faults(faults) => {
                let passed = if faults.is_empty() { Points::ONE } else { Points::ZERO };
                self.weigh(check, faults.len(), (passed, Points::ONE), marked);
                marked.findings = faults.iter().take(MAX_FINDINGS).cloned().collect();
            }
            Examined::Tests(outcomes) | Examined::Stalled(outcomes) => {
                self.weigh_tests(check, outcomes, marked);
                // A price for each fault would reward work whose first fault hides the others.
                let is_unbuilt = outcomes.iter().any(|one| one.verdict == Verdict::BuildError)
                    && outcomes
                        .iter()
                        .all(|one| matches!(one.verdict, Verdict::BuildError | Verdict::Skipped));
                if is_unbuilt || matches!(examined, Examined::Stalled(_)) {
                    marked.earned = Points::ZERO;
                }
                unsure.extend(doubts_about(outcomes));
            }
        }
        unsure.into_iter().map(|why| Doubt::Check { name: check.name.clone(), why }).collect()
    }

    fn weigh_tests(&self, check: &CheckRow, outcomes: &[Outcome], marked: &mut CheckMark) {
        let passed = outcomes.iter().filter(|outcome| outcome.verdict == Verdict::Pass);
        let weights =
            (passed.map(|one| one.points).sum(), outcomes.iter().map(|one| one.points).sum());
        // A scenario with no weight costs nothing, also where each fault has a price.
        let failed = outcomes.iter().filter(|one| one.verdict != Verdict::Pass);
        let counts = |one: &&Outcome| one.points > Points::ZERO || weights.1 == Points::ZERO;
        self.weigh(check, failed.clone().filter(counts).count(), weights, marked);
        if failed.count() > 0 {
            marked.status = CheckStatus::Failed;
        }
        marked.scenarios = outcomes.to_vec();
        for outcome in &mut marked.scenarios {
            outcome.visibility = outcome.visibility.max(check.visibility);
        }
    }

    fn weigh(
        &self,
        check: &CheckRow,
        faults: usize,
        (passed, all): (Points, Points),
        marked: &mut CheckMark,
    ) {
        marked.status = if faults == 0 { CheckStatus::Passed } else { CheckStatus::Failed };
        marked.hint = check.hint.clone().filter(|_| faults > 0);
        match check.worth {
            Worth::Earns { points, lose_each: Some(each) } => {
                marked.earned = points - each.times(faults).min(points)
            }
            Worth::Earns { points, .. } if all > Points::ZERO => {
                marked.earned = points.share(passed, all)
            }
            Worth::Deducts(deduction) => {
                marked.deducted = deducted(deduction, faults, self.assignment.max())
            }
            Worth::Earns { .. } | Worth::Note => {}
        }
    }

    fn own_cut_off(&self, check: &CheckRow) -> Option<Timestamp> {
        deadline::own_cut_off(&self.assignment.deadline, check.due.as_ref()?, self.due)
    }

    /// Work for a check that came after the check's own deadline earns nothing. Gives any doubt.
    fn apply_own_deadline(&self, check: &CheckRow, marked: &mut CheckMark) -> Option<String> {
        let cut_off = self.own_cut_off(check).filter(|_| marked.earned > Points::ZERO)?;
        match self.circumstances.check_times.iter().rfind(|(name, _)| *name == check.name) {
            Some(&(_, at)) if at > cut_off => {
                (marked.earned, marked.status) = (Points::ZERO, CheckStatus::Failed);
                marked.reason = Some("handed in after its own deadline".into());
                let (own, policy) = (check.due.as_ref()?, &self.assignment.deadline);
                deadline::is_in_own_last_minute(policy, own, self.due, at)
                    .then(|| LAST_MINUTE.into())
            }
            None if self.circumstances.submitted_at.is_none_or(|at| at > cut_off) => {
                Some("it has its own deadline, and when it was handed in is unknown".into())
            }
            _ => None,
        }
    }

    fn deduct(&mut self) {
        let (earned, floor) = (self.score, self.assignment.floor);
        let deductions = self.checks.iter().filter(|check| check.deducted > Points::ZERO);
        let deductions: Vec<_> =
            deductions.map(|check| (check.name.clone(), check.deducted)).collect();
        let unconfirmed = deductions.iter().any(|(name, _)| self.given(name).is_none());
        for (name, points) in deductions {
            self.adjust(AdjustmentKind::Deduction, -points, name);
        }
        if unconfirmed && earned > floor && self.score <= floor {
            self.leave_to_a_person(format!(
                "deductions wipe out the {earned} points that were earned"
            ));
        }
    }

    fn leave_to_a_person(&mut self, why: impl Into<String>) {
        self.doubts.push(Doubt::Policy(why.into()));
    }

    fn raise_to_floor(&mut self) {
        let floor = self.assignment.floor;
        if self.score < floor {
            self.adjust(
                AdjustmentKind::Floor,
                floor - self.score,
                format!("no mark is below {floor}"),
            );
        }
    }

    fn apply_deadline(&mut self) {
        let Some(due) = self.due else { return };
        let Some(handed_in) = self.circumstances.submitted_at else {
            return self.leave_to_a_person(
                "there is a deadline, and when the work was handed in is unknown",
            );
        };
        // Checks with their own deadline are not touched by this one.
        let checks = self.assignment.checks.iter().zip(&self.checks);
        let apart: Points = checks
            .filter(|(check, _)| self.own_cut_off(check).is_some())
            .map(|(_, marked)| marked.earned)
            .sum();
        let at_stake = (self.score - apart).max(Points::ZERO);
        let (policy, extension) =
            (&self.assignment.deadline, self.circumstances.extension.as_ref());
        match deadline::standing(policy, due, extension, handed_in) {
            // Handing in nothing early earns nothing.
            Standing::Early(by, bonus) if at_stake > self.assignment.floor => {
                self.adjust(AdjustmentKind::Early, bonus, format!("handed in at least {by} early"));
            }
            Standing::Early(..) | Standing::OnTime => {}
            Standing::Late(by, None) => {
                self.leave_to_a_person(format!("handed in {by} late, which no policy covers"));
            }
            Standing::Late(by, Some(tier)) => {
                let kept = (tier.keep.of(at_stake) - tier.deduct).max(Points::ZERO);
                let kept = if tier.round_down { kept.whole_part() } else { kept };
                let loss = (at_stake - kept).min(self.score - self.assignment.floor);
                self.adjust(AdjustmentKind::Late, -loss, format!("handed in {by} late"));
                if loss > Points::ZERO
                    && deadline::is_in_last_minute(policy, due, extension, handed_in)
                {
                    self.leave_to_a_person(LAST_MINUTE);
                }
            }
        }
    }
}

/// Leaves a check without a result, and gives the doubt about that.
fn leave_pending(check: &CheckRow, why: String, marked: &mut CheckMark) -> Vec<Doubt> {
    (marked.status, marked.reason) = (CheckStatus::Pending, Some(why.clone()));
    let name = check.name.clone();
    // Without its result a student loses no deduction, and a quiz with no answers earns nothing.
    let wants_a_mark =
        check.kind.nature().is_manual || (check.quiz().is_none() && check.max() > Points::ZERO);
    vec![if wants_a_mark { Doubt::Unmarked { name, why } } else { Doubt::Check { name, why } }]
}

/// Leaves a check unmarked for want of an earlier one, and gives any doubt about that.
fn leave_unmet(check: &CheckRow, need: &CheckMark, marked: &mut CheckMark) -> Vec<Doubt> {
    let what =
        if need.note { "a check that only staff see".into() } else { format!("`{}`", need.name) };
    if need.status == CheckStatus::Pending {
        return leave_pending(check, format!("needs {what}, which has no result yet"), marked);
    }
    marked.reason = Some(format!("needs {what}, which did not pass"));
    // A note's own doubts are dropped, but here it costs something.
    let unsure = if need.note { doubts_about(&need.scenarios) } else { Vec::new() };
    let doubt = |why| Doubt::Check {
        name: check.name.clone(),
        why: format!("needs {what}, in which {why}"),
    };
    unsure.into_iter().map(doubt).collect()
}

/// Names no scenario, since students read these too.
fn doubts_about(outcomes: &[Outcome]) -> Vec<String> {
    let doubt = |applies: fn(&Outcome) -> bool, what: &str| {
        let count = outcomes.iter().filter(|outcome| applies(outcome)).count();
        (count > 0).then(|| format!("{} {what}", text::count(count, "scenario")))
    };
    let doubts = [
        doubt(|it| it.flaky, "failed on some runs only"),
        doubt(|it| it.verdict == Verdict::Unreadable, "could not be read off the screen"),
        doubt(|it| it.inexpressible, "could not be played in the program's dialect"),
    ];
    doubts.into_iter().flatten().collect()
}
