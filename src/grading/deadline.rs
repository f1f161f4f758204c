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

/// Whether work is early, on time or late. An extension does not move the cut-offs for a bonus.
pub(super) fn standing<'a>(
    deadline: &'a Deadline,
    due: &Due,
    extension: Option<&Extension>,
    handed_in: Timestamp,
) -> Standing<'a> {
    let last = extended(due, extension);
    if handed_in <= with_grace(deadline, &last) {
        let before = |period: Period| with_grace(deadline, &due.at.saturating_sub(period.0));
        let met = deadline.early.iter().filter(|&&(by, _)| handed_in <= before(by));
        let best = met.max_by_key(|(_, bonus)| *bonus);
        return best.map_or(Standing::OnTime, |&(by, bonus)| Standing::Early(by, bonus));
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
    let start = Timestamp::from_second(handed_in.as_second().div_euclid(60) * 60).ok()?;
    (deadline.grace.is_none() && due.is_to_the_minute).then_some(start)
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

/// Whether work missed a check's own deadline only by the seconds past a cut-off that has none.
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

#[cfg(test)]
mod tests {
    use super::*;

    /// New York's clocks go forward on 8 March, so the day after this deadline has 23 hours.
    const DUE: &str = "2026-03-07T23:59[America/New_York]";

    fn policy(grace: Option<&str>) -> Deadline {
        let period = |text: &str| text.parse::<Period>().unwrap();
        let tier = |bound, keep: &str| Late {
            bound,
            keep: keep.parse().unwrap(),
            deduct: Points::ZERO,
            round_down: false,
        };
        Deadline {
            due: DUE.parse().ok(),
            grace: grace.map(period),
            early: vec![(period("1d"), Points::ONE), (period("2d"), Points::ONE.times(3))],
            late: vec![
                tier(Bound::Under(period("2h")), "90%"),
                tier(Bound::UpTo(period("1d")), "50%"),
                tier(Bound::UpTo(period("3d")), "0%"),
            ],
        }
    }

    /// A time in March in New York, like `07T23:59:00`.
    fn at(time: &str) -> Timestamp {
        format!("2026-03-{time}[America/New_York]").parse::<Due>().unwrap().at.timestamp()
    }

    fn stands(policy: &Deadline, extension: Option<&str>, time: &str) -> String {
        let extension = extension.map(|text| text.parse().unwrap());
        match standing(policy, &DUE.parse().unwrap(), extension.as_ref(), at(time)) {
            Standing::OnTime => "on time".into(),
            Standing::Early(_, bonus) => format!("+{bonus}"),
            Standing::Late(_, tier) => tier.map_or("no tier".into(), |tier| tier.keep.to_string()),
        }
    }

    #[test]
    fn each_cut_off_holds_to_the_second_and_a_day_follows_the_clocks() {
        for (time, expected) in [
            ("05T23:59:00", "+3"),
            ("05T23:59:01", "+1"),
            ("06T23:59:01", "on time"),
            ("07T23:59:00", "on time"),
            ("07T23:59:01", "90%"),
            ("08T01:58:59", "90%"),
            ("08T01:59:00", "50%"),
            ("08T23:59:00", "50%"),
            ("08T23:59:01", "0%"),
            ("10T23:59:01", "no tier"),
        ] {
            assert_eq!(stands(&policy(None), None, time), expected, "{time}");
        }
    }

    #[test]
    fn grace_moves_every_cut_off() {
        for (time, expected) in [
            ("06T00:09:00", "+3"),
            ("08T00:09:00", "on time"),
            ("08T00:09:01", "90%"),
            ("09T00:09:00", "50%"),
        ] {
            assert_eq!(stands(&policy(Some("10m")), None, time), expected, "{time}");
        }
    }

    #[test]
    fn an_extension_moves_the_late_tiers_but_not_the_bonus() {
        for extension in ["2d", "2026-03-09T23:59[America/New_York]"] {
            let stands = |time| stands(&policy(None), Some(extension), time);
            let times = ["07T12:00:00", "09T23:59:00", "10T00:30:00"];
            assert_eq!(times.map(stands), ["on time", "on time", "90%"]);
        }
    }

    #[test]
    fn only_the_seconds_of_a_deadline_that_has_none_are_in_doubt() {
        let is_unclear = |grace, due: &str, time| {
            is_in_last_minute(&policy(grace), &due.parse().unwrap(), None, at(time))
        };
        assert!(is_unclear(None, DUE, "07T23:59:30") && is_unclear(None, DUE, "08T23:59:30"));
        assert!(!is_unclear(None, DUE, "08T00:00:00") && !is_unclear(None, DUE, "08T00:30:30"));
        assert!(!is_unclear(Some("0s"), DUE, "07T23:59:30"));
        assert!(!is_unclear(None, "2026-03-07T23:59:00[America/New_York]", "07T23:59:30"));
    }

    #[test]
    fn hidden_scenarios_wait_until_late_work_earns_nothing() {
        let shown = |time, extension| revealed_at(at(time), &policy(None), None, extension);
        assert_eq!(shown("08T23:59:00", None), Visibility::Visible);
        assert_eq!(shown("08T23:59:01", None), Visibility::AfterDueDate);
        assert_eq!(shown("20T00:00:00", None), Visibility::AfterDueDate);
        let extension = "1d".parse().unwrap();
        assert_eq!(shown("08T23:59:01", Some(&extension)), Visibility::Visible);
    }
}
