//! The marks that a person gives for a check or for its items, and those still to be given. Pure.

use super::weights::deducted;
use crate::assignment::{CheckRow, Deduction, Worth};
use crate::model::{Blank, CheckMark, CheckStatus, ItemMark, Points, text};

/// A person's mark for one check: what it earns, or what it deducts. It replaces referee's.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Given {
    pub check: String,
    /// The item of its rubric or the question of its quiz, if the mark is only for that.
    pub item: Option<String>,
    pub points: Points,
    pub reason: Option<String>,
}

/// The most that a check earns or deducts, if there is a limit. `max` is the assignment's.
fn most(check: &CheckRow, max: Points) -> Option<Points> {
    match check.worth {
        Worth::Deducts(Deduction::Each { most, .. }) => most,
        Worth::Deducts(deduction) => Some(deducted(deduction, 1, max)),
        _ => Some(check.max()),
    }
}

impl Given {
    /// The most that can be given for its check or its item, if there is a limit.
    pub fn most(&self, check: &CheckRow, max: Points) -> Option<Points> {
        let Some(item) = &self.item else { return most(check, max) };
        check.items().into_iter().find(|(own, _)| own == item).map(|(_, most)| most)
    }

    /// Says why its check cannot take it.
    pub(super) fn check_against(&self, check: &CheckRow, max: Points) -> Result<(), String> {
        let (name, points) = (&check.name, self.points);
        match (&self.item, self.most(check, max)) {
            (Some(item), None) => {
                let advice = match check.items()[..] {
                    [] => "it has no rubric and no quiz, so leave `item` empty".into(),
                    ref items => text::suggest(item, items.iter().map(|(own, _)| own)),
                };
                Err(format!("`{name}` has no item `{}`; {advice}", text::clip(item)))
            }
            (Some(id), Some(most))
                if check.quiz().is_some() && ![most, Points::ZERO].contains(&points) =>
            {
                Err(format!("write {most} to accept the answer to {id}, or else 0"))
            }
            (item, Some(most)) if points > most => Err(format!(
                "`{}` is worth at most {most}, not {points}",
                item.as_ref().unwrap_or(name)
            )),
            _ => Ok(()),
        }
    }

    /// Puts this mark in the place of referee's.
    pub(super) fn apply(&self, check: &CheckRow, marked: &mut CheckMark) {
        (marked.earned, marked.deducted) = match check.worth {
            Worth::Earns { .. } => (self.points, Points::ZERO),
            _ => (Points::ZERO, self.points),
        };
        let is_full = marked.cost() == Points::ZERO;
        marked.status = if is_full { CheckStatus::Passed } else { CheckStatus::Failed };
        marked.is_set_by_staff = true;
        let reason = self.reason.as_ref().map(|reason| format!(": {reason}"));
        marked.reason = Some(format!("set by staff{}", reason.unwrap_or_default()));
    }
}

/// The items of a check that a person has marked, in the order of its rubric or quiz.
pub(super) fn items(check: &CheckRow, given: &[Given]) -> Vec<ItemMark> {
    let marked = |(name, max): (&str, Points)| {
        let is_its = |it: &&Given| it.check == check.name && it.item.as_deref() == Some(name);
        let Given { points, reason, .. } = given.iter().rfind(is_its)?;
        Some(ItemMark { name: name.into(), points: *points, max, reason: reason.clone() })
    };
    check.items().into_iter().filter_map(marked).collect()
}

/// A person's mark for a whole check: the last one given, or else the sum of a complete rubric.
pub(super) fn whole(check: &CheckRow, given: &[Given], max: Points) -> Option<Given> {
    let direct = given.iter().rfind(|it| it.check == check.name && it.item.is_none());
    direct.cloned().or_else(|| {
        let (rubric, items) = (&check.manual()?.rubric, items(check, given));
        let sum: Points = items.iter().map(|item| item.points).sum();
        let points = most(check, max).map_or(sum, |most| sum.min(most));
        let is_complete = !items.is_empty() && items.len() == rubric.len();
        is_complete.then(|| Given { check: check.name.clone(), item: None, points, reason: None })
    })
}

/// What to ask a person for, of a check that has no result because of `why`.
pub(super) fn blanks(check: &CheckRow, marked: &CheckMark, why: &str, max: Points) -> Vec<Blank> {
    let deducts = matches!(check.worth, Worth::Deducts(_));
    let blank = |item, task: &str, most| Blank { item, task: task.into(), most, deducts };
    match check.manual() {
        None if check.quiz().is_some() => {
            let task =
                format!("{why}; if you have collected the answers, give them with --answers");
            vec![blank(None, &task, most(check, max))]
        }
        None => vec![blank(None, why, most(check, max))],
        Some(manual) if manual.rubric.is_empty() => {
            vec![blank(None, &manual.task, most(check, max))]
        }
        Some(manual) => {
            let is_open = |item: &str| marked.items.iter().all(|it| it.name != item);
            let open = manual.rubric.iter().filter(|(item, _)| is_open(item));
            open.map(|(item, most)| blank(Some(item.clone()), item, Some(*most))).collect()
        }
    }
}
