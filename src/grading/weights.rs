//! What a check earns or deducts for what it found. Pure.

use crate::assignment::{CheckRow, Deduction, Worth};
use crate::model::{CheckMark, CheckStatus, Outcome, Points, Verdict};

/// What so many faults cost, in an assignment that is marked out of `max`.
pub(super) fn deducted(deduction: Deduction, faults: usize, max: Points) -> Points {
    match deduction {
        _ if faults == 0 => Points::ZERO,
        Deduction::Once(points) => points,
        Deduction::Share(share) => share.of(max),
        Deduction::Each { each, most: None } => each.times(faults),
        Deduction::Each { each, most: Some(most) } => each.times(faults).min(most),
    }
}

/// Marks a check by its number of faults. Unless each has a price, one loses all the points.
pub(super) fn weigh(row: &CheckRow, faults: usize, max: Points, marked: &mut CheckMark) {
    marked.status = if faults == 0 { CheckStatus::Passed } else { CheckStatus::Failed };
    marked.hint = if faults == 0 { None } else { row.hint.clone() };
    match row.worth {
        Worth::Earns { points, lose_each } => {
            marked.earned = points - lose_each.unwrap_or(points).times(faults).min(points);
        }
        Worth::Deducts(deduction) => marked.deducted = deducted(deduction, faults, max),
        Worth::Note => {}
    }
}

/// Marks a check by its tests. Unless each fault has a price, it earns by the weight that passed.
pub(super) fn weigh_tests(row: &CheckRow, tests: &[Outcome], max: Points, marked: &mut CheckMark) {
    let all: Points = tests.iter().map(|one| one.points).sum();
    let failed = tests.iter().filter(|one| one.verdict != Verdict::Pass);
    // A scenario with no weight costs nothing, also where each fault has a price.
    let faults = failed.clone().filter(|one| one.points > Points::ZERO || all == Points::ZERO);
    weigh(row, faults.count(), max, marked);
    if let Worth::Earns { points, lose_each: None } = row.worth {
        let passed = all - failed.clone().map(|one| one.points).sum();
        marked.earned = if all > Points::ZERO { points.share(passed, all) } else { Points::ZERO };
    }
    if failed.count() > 0 {
        marked.status = CheckStatus::Failed;
    }
    let shown = |one: &Outcome| one.visibility.max(row.visibility);
    marked.scenarios =
        tests.iter().map(|one| Outcome { visibility: shown(one), ..one.clone() }).collect();
}
