//! Where a submission stands against the deadline. Pure: no clock and no file date is read.

use std::str::FromStr;

use jiff::{Timestamp, ZonedDateTime};

use crate::assignment::{Bound, Deadline, Due, Late, OwnDue, Period};
use crate::model::{Percent, Points, Visibility, text};

/// More time for one student.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Extension {
    By(Period),
    Until(Due),
}

impl FromStr for Extension {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        if text.contains(':') || text.contains('-') {
            text.parse().map(Self::Until)
        } else {
            text.parse().map(Self::By)
        }
    }
}

pub(super) enum Standing<'a> {
    OnTime,
    Early(Period, Points),
    /// How late, in words, and the tier that covers it, if one does.
    Late(String, Option<&'a Late>),
}

fn extended(due: &Due, extension: Option<&Extension>) -> ZonedDateTime {
    match extension {
        None => due.at.clone(),
        Some(Extension::By(period)) => due.at.saturating_add(period.0),
        Some(Extension::Until(until)) => until.at.clone(),
    }
}

/// A cut-off with the grace time added.
fn with_grace(deadline: &Deadline, cut_off: &ZonedDateTime) -> Timestamp {
    cut_off.saturating_add(deadline.grace.unwrap_or_default().0).timestamp()
}

/// An extension moves the cut-offs for lateness, but not those for a bonus.
pub(super) fn standing<'a>(
    deadline: &'a Deadline,
    due: &Due,
    extension: Option<&Extension>,
    handed_in: Timestamp,
) -> Standing<'a> {
    let last = extended(due, extension);
    if handed_in <= with_grace(deadline, &last) {
        let met = deadline
            .early
            .iter()
            .filter(|(by, _)| handed_in <= with_grace(deadline, &due.at.saturating_sub(by.0)));
        return met
            .max_by_key(|(_, bonus)| *bonus)
            .map_or(Standing::OnTime, |&(by, bonus)| Standing::Early(by, bonus));
    }
    let after = |period: Period| with_grace(deadline, &last.saturating_add(period.0));
    let tier = deadline.late.iter().find(|tier| match tier.bound {
        Bound::Under(period) => handed_in < after(period),
        Bound::UpTo(period) => handed_in <= after(period),
        Bound::Any => true,
    });
    let seconds = handed_in.duration_since(last.timestamp()).as_secs().unsigned_abs() as usize;
    let late_by = match (seconds / 3600, seconds / 60 % 60) {
        (0, 0) => text::count(seconds.max(1), "second"),
        (0, minutes) => text::count(minutes, "minute"),
        (hours, minutes) => format!("{hours} h {minutes} min"),
    };
    Standing::Late(late_by, tier)
}

/// The start of the minute of handing in, where it is unclear whether seconds count.
fn whole_minute(deadline: &Deadline, due: &Due, handed_in: Timestamp) -> Option<Timestamp> {
    let start = Timestamp::from_second(handed_in.as_second().div_euclid(60) * 60).ok();
    start.filter(|_| deadline.grace.is_none() && due.is_to_the_minute)
}

/// Whether work is in a later tier only for the seconds past a cut-off that has none, such as
/// 23:59:30 for 23:59. Platforms and courses differ on that.
pub(super) fn is_in_last_minute(
    deadline: &Deadline,
    due: &Due,
    extension: Option<&Extension>,
    handed_in: Timestamp,
) -> bool {
    let tier = |at| match standing(deadline, due, extension, at) {
        Standing::Late(_, tier) => Some(tier.map(std::ptr::from_ref)),
        Standing::OnTime | Standing::Early(..) => None,
    };
    let written = if let Some(Extension::Until(until)) = extension { until } else { due };
    whole_minute(deadline, written, handed_in).is_some_and(|start| tier(start) != tier(handed_in))
}

/// The same for work that came after a check's own deadline.
pub(super) fn is_in_own_last_minute(
    deadline: &Deadline,
    own: &OwnDue,
    due: Option<&Due>,
    handed_in: Timestamp,
) -> bool {
    let written = if let OwnDue::At(own) = own { Some(own) } else { due };
    let start = written.and_then(|written| whole_minute(deadline, written, handed_in));
    start.is_some() && start == own_cut_off(deadline, own, due)
}

/// A check's own deadline. `None` if it is relative and there is no due date.
pub(super) fn own_cut_off(
    deadline: &Deadline,
    own: &OwnDue,
    due: Option<&Due>,
) -> Option<Timestamp> {
    let cut_off = match own {
        OwnDue::At(own) => own.at.clone(),
        OwnDue::Before(period) => due?.at.saturating_sub(period.0),
    };
    Some(with_grace(deadline, &cut_off))
}

/// What students may see at this time: `after_due_date` only once late work earns nothing more.
pub(crate) fn revealed_at(
    now: Timestamp,
    deadline: &Deadline,
    due: Option<&Due>,
    extension: Option<&Extension>,
) -> Visibility {
    let Some(due) = due.or(deadline.due.as_ref()) else { return Visibility::Visible };
    match standing(deadline, due, extension, now) {
        Standing::Late(_, tier) if tier.is_none_or(|tier| tier.keep == Percent::NONE) => {
            Visibility::AfterDueDate
        }
        _ => Visibility::Visible,
    }
}
