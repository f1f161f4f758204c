//! Evidence to a mark. Pure.
//!
//! The order is: points earned, deductions, the floor, the deadline policy, staff adjustments, the cap.

use jiff::Timestamp;

use super::deadline::{self, Extension, Standing};
use super::{Evidence, Examined, quiz};
use crate::model::{
    Adjustment, AdjustmentKind, CheckMark, CheckStatus, Mark, MarkStatus, Outcome, Points, Verdict,
    text,
};
use crate::spec::{Assignment, Check, Deduction, Due, Worth};

/// The findings of one check that a result lists. All of them count.
const MOST_FINDINGS: usize = 200;

/// What is known about a submission besides its files.
#[derive(Clone, Debug, Default)]
pub(crate) struct Circumstances {
    /// In place of the assignment's own.
    pub due: Option<Due>,
    pub submitted_at: Option<Timestamp>,
    pub extension: Option<Extension>,
    /// When the work for a check with its own deadline came in, by the check's name.
    pub check_times: Vec<(String, Timestamp)>,
    pub given: Vec<Given>,
    /// Quiz answers that staff collected, each after its question's id.
    pub answers: Vec<(String, String)>,
    /// Points, negative for a penalty, each with its reason.
    pub adjustments: Vec<(Points, String)>,
}

/// A person's mark for one check: what it earns, or what it deducts. It replaces referee's.
#[derive(Clone, Debug)]
pub(crate) struct Given {
    pub check: String,
    pub points: Points,
    pub reason: Option<String>,
}

impl Circumstances {
    /// Says what does not fit the assignment, and what to write instead.
    pub fn check_against(&self, assignment: &Assignment) -> Result<(), String> {
        let find = |name: &str| {
            let names = assignment.checks.iter().map(|check| &check.name);
            let found = assignment.checks.iter().find(|check| check.name == name);
            found.ok_or_else(|| {
                format!("there is no check `{name}`; {}", text::suggest(name, names))
            })
        };
        let questions = assignment.quizzes().flat_map(|quiz| &quiz.questions);
        let ids: Vec<&String> = questions.map(|question| &question.id).collect();
        if let Some((id, _)) = self.answers.iter().find(|(id, _)| !ids.contains(&id)) {
            let advice =
                if ids.is_empty() { "there is no quiz".into() } else { text::suggest(id, ids) };
            return Err(format!("there is no question `{id}`; {advice}"));
        }
        self.check_times.iter().try_for_each(|(name, _)| find(name).map(drop))?;
        self.given.iter().try_for_each(|Given { check, points, .. }| {
            let most = match find(check)?.worth {
                Worth::Deducts(deduction) => deducted(deduction, usize::MAX, assignment.max()),
                _ => find(check)?.max(),
            };
            if *points > most {
                Err(format!("`{check}` is worth at most {most}, not {points}"))
            } else {
                Ok(())
            }
        })
    }
}

fn deducted(deduction: Deduction, faults: usize, max: Points) -> Points {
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
    review: Vec<String>,
    score: Points,
    adjustments: Vec<Adjustment>,
}

pub(crate) fn mark(
    assignment: &Assignment,
    evidence: &Evidence,
    circumstances: &Circumstances,
) -> Mark {
    let mut marking = Marking {
        assignment,
        circumstances,
        due: circumstances.due.as_ref().or(assignment.deadline.due.as_ref()),
        checks: Vec::new(),
        review: evidence.repairs.doubts.iter().map(ToString::to_string).collect(),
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
    Mark {
        status: if marking.review.is_empty() {
            MarkStatus::Graded
        } else {
            MarkStatus::NeedsReview
        },
        assignment: assignment.name.clone(),
        earned: Some(earned),
        score: Some(marking.score),
        max: assignment.max(),
        checks: marking.checks,
        adjustments: marking.adjustments,
        review: marking.review,
        repairs: evidence.repairs.made.clone(),
        build_errors: evidence.build_errors.clone(),
        error: None,
        provenance: evidence.provenance.clone(),
    }
}

impl Marking<'_> {
    fn adjust(&mut self, kind: AdjustmentKind, points: Points, reason: String) {
        self.score = self.score + points;
        self.adjustments.push(Adjustment { kind, points, reason });
    }

    fn given(&self, name: &str) -> Option<&Given> {
        self.circumstances.given.iter().rfind(|given| given.check == name)
    }

    fn check(&mut self, check: &Check, examined: &Examined) -> CheckMark {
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
        let unmet = check
            .needs
            .iter()
            .map(|&need| &self.checks[need])
            .find(|need| need.status != CheckStatus::Passed);
        let quiz = check.quiz().map(|own| quiz::mark(own, examined, &self.circumstances.answers));
        let (examined, mut doubts) = match &quiz {
            Some((marked, doubts)) if unmet.is_none() => (marked, doubts.clone()),
            _ => (examined, Vec::new()),
        };
        match (unmet, examined) {
            (Some(need), _) => {
                marked.reason = Some(format!("needs `{}`, which did not pass", need.name))
            }
            (_, Examined::Moot(why)) => marked.reason = Some(why.clone()),
            (_, Examined::Pending(why)) => {
                (marked.status, marked.reason) = (CheckStatus::Pending, Some(why.clone()));
                doubts.push(why.clone());
            }
            (_, Examined::Answers(_)) => {
                marked.status = CheckStatus::Pending;
                doubts.push("it was a quiz when the submission was examined".into());
            }
            (_, Examined::Faults(faults)) => {
                let passed = if faults.is_empty() { Points::ONE } else { Points::ZERO };
                self.weigh(check, faults.len(), (passed, Points::ONE), &mut marked);
                marked.findings = faults.iter().take(MOST_FINDINGS).cloned().collect();
            }
            (_, Examined::Tests(outcomes)) => {
                let passed = || outcomes.iter().filter(|outcome| outcome.verdict == Verdict::Pass);
                let weights = (
                    passed().map(|one| one.points).sum(),
                    outcomes.iter().map(|one| one.points).sum(),
                );
                // A scenario with no weight costs nothing, also where each fault has a price.
                let failed = outcomes.iter().filter(|one| one.verdict != Verdict::Pass);
                let counts =
                    |one: &&Outcome| one.points > Points::ZERO || weights.1 == Points::ZERO;
                self.weigh(check, failed.clone().filter(counts).count(), weights, &mut marked);
                if failed.count() > 0 {
                    marked.status = CheckStatus::Failed;
                }
                marked.scenarios.clone_from(outcomes);
                for outcome in &mut marked.scenarios {
                    outcome.visibility = outcome.visibility.max(check.visibility);
                }
                doubts.extend(doubts_about(outcomes));
            }
        }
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
            doubts.extend(self.apply_own_deadline(check, &mut marked));
            self.review.extend(doubts.iter().map(|doubt| format!("{}: {doubt}", check.name)));
        }
        marked
    }

    fn weigh(
        &self,
        check: &Check,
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

    fn own_cut_off(&self, check: &Check) -> Option<Timestamp> {
        deadline::own_cut_off(&self.assignment.deadline, check.due.as_ref()?, self.due)
    }

    /// Work for a check that came after the check's own deadline earns nothing. Gives any doubt.
    fn apply_own_deadline(&self, check: &Check, marked: &mut CheckMark) -> Option<String> {
        let cut_off = self.own_cut_off(check).filter(|_| marked.earned > Points::ZERO)?;
        match self.circumstances.check_times.iter().rfind(|(name, _)| *name == check.name) {
            Some((_, at)) if *at > cut_off => {
                (marked.earned, marked.status) = (Points::ZERO, CheckStatus::Failed);
                marked.reason = Some("handed in after its own deadline".into());
                None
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
            self.review.push(format!("deductions wipe out the {earned} points that were earned"));
        }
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
            return self
                .review
                .push("there is a deadline, and when the work was handed in is unknown".into());
        };
        // Checks with their own deadline are not touched by this one.
        let checks = self.assignment.checks.iter().zip(&self.checks);
        let apart: Points = checks
            .filter(|(check, _)| self.own_cut_off(check).is_some())
            .map(|(_, marked)| marked.earned)
            .sum();
        let at_stake = (self.score - apart).max(Points::ZERO);
        match deadline::standing(
            &self.assignment.deadline,
            due,
            self.circumstances.extension.as_ref(),
            handed_in,
        ) {
            // Handing in nothing early earns nothing.
            Standing::Early(by, bonus) if at_stake > self.assignment.floor => {
                self.adjust(AdjustmentKind::Early, bonus, format!("handed in at least {by} early"));
            }
            Standing::Early(..) | Standing::OnTime => {}
            Standing::Late(by, None) => {
                self.review.push(format!("handed in {by} late, which no policy covers"))
            }
            Standing::Late(by, Some(tier)) => {
                let kept = (tier.keep.of(at_stake) - tier.deduct).max(Points::ZERO);
                let kept = if tier.round_down { kept.whole_part() } else { kept };
                let loss = (at_stake - kept).min(self.score - self.assignment.floor);
                self.adjust(AdjustmentKind::Late, -loss, format!("handed in {by} late"));
            }
        }
    }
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
