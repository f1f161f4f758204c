//! What earlier runs gave each student, and why a mark has changed since.

use std::collections::BTreeMap;

use jiff::ZonedDateTime;
use serde::{Deserialize, Serialize};

use crate::model::{Adjustment, AdjustmentKind, Change, Mark, MarkStatus, Points, text};

/// The marks of earlier finished runs, by the student's folder.
pub(super) type History = BTreeMap<String, Past>;

/// What earlier runs gave one student.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Past {
    /// The latest score, even a provisional one.
    score: Points,
    /// The latest final score, and what staff had added to it.
    given: Option<(Points, Points)>,
    /// What the latest mark rested on. Folders of format version 1 do not say.
    #[serde(default)]
    grounds: Option<Grounds>,
    /// The first mark, and each that differed from the one before it.
    #[serde(default)]
    pub changes: Vec<Change>,
}

/// What a mark rests on, in a form that can be compared.
#[derive(Clone, Serialize, Deserialize)]
struct Grounds {
    /// The version of the work, if there is any.
    work: Option<String>,
    /// What each check adds to the score.
    checks: Vec<(String, Points)>,
    /// Each decision and adjustment in force, in words.
    rulings: Vec<String>,
}

impl Grounds {
    fn of(mark: &Mark, work: Option<&str>) -> Self {
        let void = mark.voided().into_iter();
        let mut rulings =
            Vec::from_iter(void.map(|(name, why)| format!("\"{name}\" is void ({why})")));
        let times = mark.timing.labelled();
        rulings.extend(times.map(|(label, time)| format!("{} {time}", label.to_lowercase())));
        for check in mark.checks.iter().filter(|check| !check.note) {
            let name = &check.name;
            let set =
                check.reason.iter().filter(|_| check.is_set_by_staff && check.items.is_empty());
            rulings.extend(set.map(|reason| format!("{name} {reason}")));
            rulings.extend(
                check
                    .items
                    .iter()
                    .map(|it| format!("{name}, {}: {} of {}", it.name, it.points, it.max)),
            );
        }
        let steps = mark.adjustments.iter().filter(|step| step.kind != AdjustmentKind::Deduction);
        rulings.extend(steps.map(|step| format!("{} ({})", step.reason, step.signed())));
        let checks = mark.checks.iter().map(|it| (it.name.clone(), it.earned - it.deducted));
        Self { work: work.map(String::from), checks: checks.collect(), rulings }
    }

    /// What is other than it was `before`.
    fn news(&self, before: &Self) -> Vec<String> {
        let mut news = Vec::from_iter(match (&before.work, &self.work) {
            (old, new) if old == new => None,
            (_, None) => Some("the work is no longer in the class".into()),
            (None, _) => Some("work was handed in".into()),
            _ => Some("other work was marked".into()),
        });
        news.extend(self.rulings.iter().filter(|it| !before.rulings.contains(it)).cloned());
        for (name, points) in &self.checks {
            let old = before.checks.iter().find(|(own, _)| own == name).map(|(_, old)| *old);
            let old = old.unwrap_or_default();
            news.extend((old != *points).then(|| format!("{name} went from {old} to {points}")));
        }
        let is_gone = |(name, points): &&(String, Points)| {
            !points.is_zero() && self.checks.iter().all(|(own, _)| own != name)
        };
        let dropped = before.rulings.iter().filter(|it| !self.rulings.contains(it));
        let dropped = dropped.chain(before.checks.iter().filter(is_gone).map(|(name, _)| name));
        news.extend(dropped.map(|it| format!("no longer: {it}")));
        news.iter().map(|it| text::clip(it).into()).collect()
    }
}

impl Past {
    /// What a student with no earlier mark starts from.
    pub fn first(score: Points, mark: &Mark) -> Self {
        let change =
            Change { at: None, score, status: mark.status, why: mark.why_not_final().collect() };
        Self { score, changes: vec![change], ..Self::default() }
    }

    /// Makes this the latest mark. If the score has moved, gives the one before and the reasons.
    pub fn update(
        &mut self,
        score: Points,
        mark: &Mark,
        work: Option<&str>,
    ) -> Option<(Points, Vec<String>)> {
        let (was, status, grounds) = (self.score, mark.status, Grounds::of(mark, work));
        if self.changes.is_empty() {
            let is_final = self.given.is_some_and(|(given, _)| given == was);
            let status = if is_final { MarkStatus::Graded } else { MarkStatus::NeedsReview };
            self.changes.push(Change { at: None, score: was, status, why: Vec::new() });
        }
        let mut why = self.grounds.as_ref().map(|before| grounds.news(before)).unwrap_or_default();
        if was != score || self.changes.last().is_some_and(|last| last.status != status) {
            if why.is_empty() {
                why.extend(match status {
                    _ if was != score => Some("it was marked again".into()),
                    MarkStatus::Graded => Some("nothing waits for a person any more".into()),
                    _ => mark.why_not_final().next(),
                });
            }
            let at = Some(ZonedDateTime::now().strftime("%F %R %Z").to_string());
            self.changes.push(Change { at, score, status, why: why.clone() });
        }
        (self.score, self.grounds) = (score, Some(grounds));
        if status == MarkStatus::Graded {
            self.given = Some((score, mark.adjusted_by(AdjustmentKind::Staff)));
        }
        (was != score).then_some((was, why))
    }

    /// Raises a mark to the one that was given. A penalty that staff have added since still counts.
    pub fn uphold(&self, mark: &mut Mark) {
        let Some(((given, staff_then), score)) = self.given.zip(mark.score) else { return };
        let least =
            given + (mark.adjusted_by(AdjustmentKind::Staff) - staff_then).min(Points::ZERO);
        if score < least {
            let (kind, points) = (AdjustmentKind::Kept, least - score);
            mark.adjustments.push(Adjustment { kind, points, reason: Adjustment::KEPT.into() });
            mark.score = Some(least);
        }
    }
}
