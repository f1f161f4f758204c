//! Evidence to a mark. Pure.
//!
//! The order is: points earned, deductions, the floor, the deadline, staff adjustments, the cap,
//! and any final score.

use jiff::Timestamp;

use super::deadline::{Standing, Terms};
use super::weights::{weigh, weigh_tests};
use super::{Circumstances, Evidence, by_hand, once, status};
use crate::assignment::{Assignment, Charge, CheckRow, Worth};
use crate::check::{Examined, Manual, quiz};
use crate::model::{
    Adjustment, AdjustmentKind, CheckMark, CheckStatus, Concern, Doubt, Mark, MarkStatus, Outcome,
    Points, Provenance, Stop, Verdict, text,
};

/// How many findings of one check a result lists. All of them count.
const MAX_FINDINGS: usize = 200;

const LAST_MINUTE: &str = "handed in during the very minute of a deadline that has no seconds, which \
                           may or may not be late; `grace` in the assignment settles that";

/// A mark while it is being worked out.
struct Marking<'a> {
    assignment: &'a Assignment,
    circumstances: &'a Circumstances,
    terms: Terms<'a>,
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
    let evidence = match found {
        Ok(evidence) => evidence,
        Err(_) if let Some(mark) = mark_without_work(assignment, circumstances, seed) => {
            return mark;
        }
        // Whatever keeps a submission from being examined leaves no mark, whoever's fault it is.
        Err(stop) => {
            let (name, why) = (&assignment.name, stop.to_string());
            let mark = Mark::not_graded(name, assignment.max(), why, Provenance::of_seed(seed));
            let is_error_for_staff = matches!(stop, Stop::BadInput(_) | Stop::Unplayable(_));
            return Mark { is_error_for_staff, ..mark };
        }
    };
    let terms = circumstances.terms(assignment);
    let (checks, doubts, score, adjustments) = Default::default();
    let mut marking =
        Marking { assignment, circumstances, terms, checks, doubts, score, adjustments };
    for (check, examined) in assignment.checks.iter().zip(&evidence.checks) {
        let marked = marking.check(check, examined);
        marking.checks.push(marked);
    }
    if assignment.charge == Charge::Once {
        marking.charge_once();
    }
    marking.score = marking.checks.iter().map(|check| check.earned).sum();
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
    if let Some(last) = &circumstances.score {
        marking.adjust(AdjustmentKind::Staff, last.points - marking.score, last.to_string());
    }
    let (status, review) = status::decide(assignment, evidence, marking.doubts, circumstances);
    // Nothing is known of a program that could not be read, so not even a provisional zero is given.
    let has_score = !evidence.is_unread() || status == MarkStatus::Graded;
    Mark {
        status,
        assignment: assignment.name.clone(),
        student: None,
        timing: terms.timing(circumstances.submitted_at),
        earned: has_score.then_some(earned),
        score: has_score.then_some(marking.score),
        max: assignment.max(),
        checks: marking.checks,
        adjustments: marking.adjustments,
        is_set_by_staff: circumstances.score.is_some(),
        comments: circumstances.comments.clone(),
        review,
        repairs: evidence.repairs.made.clone(),
        build_errors: evidence.build_errors.clone(),
        error: None,
        is_error_for_staff: false,
        provenance: evidence.provenance.clone(),
    }
}

/// The mark that a final score gives where nothing was examined, if there is such a score.
pub(crate) fn mark_without_work(
    assignment: &Assignment,
    circumstances: &Circumstances,
    seed: u64,
) -> Option<Mark> {
    let last = circumstances.score.as_ref()?;
    let (kind, points) = (AdjustmentKind::Staff, last.points);
    Some(Mark {
        status: MarkStatus::Graded,
        assignment: assignment.name.clone(),
        timing: circumstances.terms(assignment).timing(circumstances.submitted_at),
        earned: Some(Points::ZERO),
        score: Some(points),
        max: assignment.max(),
        adjustments: vec![Adjustment { kind, points, reason: last.to_string() }],
        is_set_by_staff: true,
        comments: circumstances.comments.clone(),
        provenance: Provenance::of_seed(seed),
        ..Mark::default()
    })
}

impl Marking<'_> {
    fn adjust(&mut self, kind: AdjustmentKind, points: Points, reason: String) {
        self.score = self.score + points;
        self.adjustments.push(Adjustment { kind, points, reason });
    }

    /// Marks one check by its needs, its evidence, any mark from staff, and its own deadline.
    fn check(&mut self, check: &CheckRow, examined: &Examined) -> CheckMark {
        let mut marked = CheckMark {
            name: check.name.clone(),
            max: check.max(),
            note: matches!(check.worth, Worth::Note),
            visibility: check.visibility,
            items: by_hand::items(check, &self.circumstances.given),
            ..CheckMark::default()
        };
        let mut doubts = match self.unmet_need(check) {
            Some(need) => {
                let doubts = self.leave_unmet(check, need, &mut marked);
                marked.leave_uncounted(examined.outcomes());
                doubts
            }
            None => self.assess(check, examined, &mut marked),
        };
        if let Some(given) = by_hand::whole(check, &self.circumstances.given, self.assignment.max())
        {
            given.apply(check, &mut marked);
        } else if !marked.note {
            let why = self.apply_own_deadline(check, &mut marked);
            doubts.extend(why.map(|why| Doubt::about(&check.name, Concern::Time, why)));
            self.doubts.append(&mut doubts);
        }
        marked
    }

    /// The index of an earlier check that this one needs, and that did not pass or else has no
    /// result yet.
    fn unmet_need(&self, check: &CheckRow) -> Option<usize> {
        let status = |need: usize| self.checks[need].status;
        let unmet = check.needs.iter().copied().filter(|&need| status(need) != CheckStatus::Passed);
        unmet.min_by_key(|&need| status(need) == CheckStatus::Pending)
    }

    /// Leaves a check unmarked for want of the one at `at`, and gives any doubt about that.
    fn leave_unmet(&self, check: &CheckRow, at: usize, marked: &mut CheckMark) -> Vec<Doubt> {
        let need = &self.checks[at];
        let what = if need.note {
            "a check that only staff see".into()
        } else {
            format!("`{}`", need.name)
        };
        if need.status == CheckStatus::Pending {
            let why = format!("needs {what}, which has no result yet");
            let doubt = self.leave_pending(check, why, marked);
            // The mark for a manual check settles this too, so nothing more is asked for.
            if self.assignment.checks[at].manual().is_some() && !need.note {
                return vec![Doubt { concern: Concern::ByHand, blanks: Vec::new(), ..doubt }];
            }
            return vec![doubt];
        }
        marked.reason = Some(format!("needs {what}, which did not pass"));
        // A note's own doubts are dropped, but here it costs something.
        let unsure = if need.note { doubts_about(&need.scenarios) } else { Vec::new() };
        let doubt = |why| {
            Doubt::about(&check.name, Concern::Reading, format!("needs {what}, in which {why}"))
        };
        unsure.into_iter().map(doubt).collect()
    }

    /// Leaves a check without a result, and gives the doubt about that.
    fn leave_pending(&self, check: &CheckRow, why: String, marked: &mut CheckMark) -> Doubt {
        (marked.status, marked.reason) = (CheckStatus::Pending, Some(why.clone()));
        let (is_manual, is_quiz) = (check.manual().is_some(), check.quiz().is_some());
        // Without its result a student loses no deduction, and a quiz with no answers earns nothing.
        let wants_a_mark = is_manual || (!is_quiz && check.max() > Points::ZERO);
        let concern = if is_manual || is_quiz { Concern::ByHand } else { Concern::Unfinished };
        let mut doubt = Doubt { wants_a_mark, ..Doubt::about(&check.name, concern, why) };
        if wants_a_mark || is_quiz {
            doubt.blanks = by_hand::blanks(check, marked, &doubt.why, self.assignment.max());
        }
        doubt
    }

    /// Marks a check by what it found, and gives the doubts about that.
    fn assess(&self, check: &CheckRow, examined: &Examined, marked: &mut CheckMark) -> Vec<Doubt> {
        let answers = &self.circumstances.answers;
        let quiz = check.quiz().map(|own| quiz::mark(own, examined, answers, &marked.items));
        let (examined, to_read) = quiz.as_ref().map_or((examined, &[][..]), |it| (&it.0, &it.1));
        let mut doubts = Vec::from_iter(to_read.iter().map(|blank| {
            let id = blank.item.as_deref().unwrap_or_default();
            let why = format!("the answer to {id} may be right in other words");
            Doubt { blanks: vec![blank.clone()], ..Doubt::about(&check.name, Concern::ByHand, why) }
        }));
        match examined {
            Examined::NothingToCheck(why) => marked.reason = Some(why.clone()),
            Examined::Unselected => {
                (marked.reason, marked.is_unselected) =
                    (Some("no scenario was selected".into()), true);
            }
            Examined::Pending(why) => {
                // Stored evidence outlasts a change of rubric.
                let why = check.manual().map_or_else(|| why.clone(), Manual::waits);
                doubts.push(self.leave_pending(check, why, marked));
            }
            // It raises no doubt of its own, since there is one about the whole mark.
            Examined::OutOfTime => {
                drop(self.leave_pending(check, Stop::OutOfTime.to_string(), marked))
            }
            Examined::Answers(_) => {
                let why = "it was a quiz when the submission was examined";
                doubts.push(self.leave_pending(check, why.into(), marked));
            }
            Examined::Faults(faults) => {
                weigh(check, faults.len(), self.assignment.max(), marked);
                marked.findings = faults.iter().take(MAX_FINDINGS).cloned().collect();
            }
            Examined::Tests(outcomes) | Examined::Stalled(outcomes) => {
                weigh_tests(check, outcomes, self.assignment.max(), marked);
                // A price for each fault would reward work whose first fault hides the others.
                if is_unbuilt(outcomes) || matches!(examined, Examined::Stalled(_)) {
                    marked.earned = Points::ZERO;
                }
                let unsure = doubts_about(outcomes).into_iter();
                doubts.extend(unsure.map(|why| Doubt::about(&check.name, Concern::Reading, why)));
            }
        }
        doubts
    }

    /// Gives generated games back what they lost for faults that scenarios have charged.
    fn charge_once(&mut self) {
        let rows = &self.assignment.checks;
        let plays_games = |at: &usize| rows[*at].kind.nature().generates_games;
        // A check with a reason has a mark from staff or for lateness, which its games did not give.
        let is_as_played = |check: &CheckMark| check.reason.is_none() && !check.note;
        for at in (0..rows.len()).filter(plays_games) {
            let others = (0..rows.len()).filter(|at| !plays_games(at)).map(|at| &self.checks[at]);
            let others = Vec::from_iter(others.filter(|check| is_as_played(check)));
            let twice = once::given_back(&self.checks[at], &others);
            let games = &mut self.checks[at];
            if is_as_played(games) && games.max > Points::ZERO {
                (games.earned, games.charged_elsewhere) = (games.earned + twice, twice);
            }
        }
    }

    fn own_cut_off(&self, check: &CheckRow) -> Option<Timestamp> {
        self.terms.own_cut_off(check.due.as_ref()?)
    }

    /// Takes away what a check earned if its work came after its own deadline. Gives any doubt.
    fn apply_own_deadline(&self, check: &CheckRow, marked: &mut CheckMark) -> Option<String> {
        let cut_off = self.own_cut_off(check)?;
        match self.circumstances.check_times.iter().rfind(|(name, _)| *name == check.name) {
            _ if marked.earned <= Points::ZERO => None,
            Some(&(_, at)) if at > cut_off => {
                (marked.earned, marked.status) = (Points::ZERO, CheckStatus::Failed);
                marked.reason = Some("handed in after its own deadline".into());
                self.terms
                    .is_in_own_last_minute(check.due.as_ref()?, at)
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
        let deducting = self.checks.iter().filter(|check| check.deducted > Points::ZERO);
        let unconfirmed = deducting.clone().any(|check| !check.is_set_by_staff);
        let deductions = Vec::from_iter(deducting.map(|it| (it.name.clone(), it.deducted)));
        for (name, points) in deductions {
            self.adjust(AdjustmentKind::Deduction, -points, name);
        }
        if unconfirmed && earned > floor && self.score <= floor {
            let why = format!("deductions wipe out the {earned} points that were earned");
            self.doubts.push(Doubt::new(Concern::Deductions, why));
        }
    }

    fn raise_to_floor(&mut self) {
        let floor = self.assignment.floor;
        if self.score < floor {
            let reason = format!("no mark is below {floor}");
            self.adjust(AdjustmentKind::Floor, floor - self.score, reason);
        }
    }

    fn apply_deadline(&mut self) {
        if self.terms.due.is_none() {
            return;
        }
        let Some(handed_in) = self.circumstances.submitted_at else {
            let why = "there is a deadline, and when the work was handed in is unknown";
            return self.doubts.push(Doubt::new(Concern::Time, why));
        };
        // Checks with their own deadline are not touched by this one.
        let checks = self.assignment.checks.iter().zip(&self.checks);
        let apart = checks.filter(|(check, _)| self.own_cut_off(check).is_some());
        let apart: Points = apart.map(|(_, marked)| marked.earned).sum();
        let at_stake = (self.score - apart).max(Points::ZERO);
        match self.terms.standing(handed_in) {
            // Handing in nothing early earns nothing.
            Standing::Early(by, bonus) if at_stake > self.assignment.floor => {
                self.adjust(AdjustmentKind::Early, bonus, format!("handed in at least {by} early"));
            }
            Standing::Early(..) | Standing::OnTime => {}
            Standing::Late(by, None) => {
                let why = format!("handed in {by} late, which no policy covers");
                self.doubts.push(Doubt::new(Concern::Time, why));
            }
            Standing::Late(by, Some(tier)) => {
                let kept = (tier.keep.of(at_stake) - tier.deduct).max(Points::ZERO);
                let kept = if tier.round_down { kept.whole_part() } else { kept };
                let loss = (at_stake - kept).min(self.score - self.assignment.floor);
                self.adjust(AdjustmentKind::Late, -loss, format!("handed in {by} late"));
                if loss > Points::ZERO && self.terms.is_in_last_minute(handed_in) {
                    self.doubts.push(Doubt::new(Concern::Time, LAST_MINUTE));
                }
            }
        }
    }
}

/// Whether nothing ran because the work does not build.
fn is_unbuilt(outcomes: &[Outcome]) -> bool {
    let mut run = outcomes.iter().filter(|one| one.verdict != Verdict::Skipped).peekable();
    run.peek().is_some() && run.all(|one| one.verdict == Verdict::BuildError)
}

/// The doubts that these outcomes raise. They name no scenario, since students read them too.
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

#[cfg(test)]
mod tests;
