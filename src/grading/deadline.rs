//! Where a submission stands against the deadline. Pure: no clock and no file date is read.

use std::str::FromStr;

use jiff::tz::TimeZone;
use jiff::{Timestamp, ZonedDateTime};

use crate::assignment::{Bound, Deadline, Due, Late, OwnDue, Period};
use crate::model::{Percent, Points, Timing, Visibility, text};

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

/// The deadline as it holds for one student.
#[derive(Clone, Copy)]
pub(crate) struct Terms<'a> {
    pub(super) policy: &'a Deadline,
    /// The due date before any extension, if there is one.
    pub(super) due: Option<&'a Due>,
    pub(super) extension: Option<&'a Extension>,
}

impl<'a> Terms<'a> {
    /// A cut-off with the grace time added.
    fn with_grace(self, cut_off: &ZonedDateTime) -> Timestamp {
        cut_off.saturating_add(self.policy.grace.unwrap_or_default().0).timestamp()
    }

    fn extended_to(self) -> Option<ZonedDateTime> {
        let due = self.due?;
        Some(match self.extension? {
            Extension::By(period) => due.at.saturating_add(period.0),
            Extension::Until(until) => until.at.clone(),
        })
    }

    /// The times for a report, all in the deadline's zone.
    pub(super) fn timing(self, handed_in: Option<Timestamp>) -> Timing {
        let zone = self.due.map_or(TimeZone::UTC, |due| due.at.time_zone().clone());
        let written =
            |at: Timestamp| at.to_zoned_datetime(zone.clone()).strftime("%FT%T%:z").to_string();
        Timing {
            submitted_at: handed_in.map(written),
            due: self.due.map(|due| written(due.at.timestamp())),
            extended_to: self.extended_to().map(|at| written(at.timestamp())),
        }
    }

    /// Whether work is early, on time or late. An extension does not move the cut-offs for a bonus.
    pub(super) fn standing(self, handed_in: Timestamp) -> Standing<'a> {
        let Some(due) = self.due else { return Standing::OnTime };
        let last = self.extended_to().unwrap_or_else(|| due.at.clone());
        if handed_in <= self.with_grace(&last) {
            let before = |period: Period| self.with_grace(&due.at.saturating_sub(period.0));
            let met = self.policy.early.iter().filter(|&&(by, _)| handed_in <= before(by));
            let best = met.max_by_key(|(_, bonus)| *bonus);
            return best.map_or(Standing::OnTime, |&(by, bonus)| Standing::Early(by, bonus));
        }
        let after = |period: Period| self.with_grace(&last.saturating_add(period.0));
        let tier = self.policy.late.iter().find(|tier| match tier.bound {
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

    /// The start of the minute of handing in, where it is unclear whether seconds count. `own` is
    /// a deadline that was written in place of the due date.
    fn whole_minute(self, own: Option<&Due>, handed_in: Timestamp) -> Option<Timestamp> {
        let start = Timestamp::from_second(handed_in.as_second().div_euclid(60) * 60).ok()?;
        (self.policy.grace.is_none() && own.or(self.due)?.is_to_the_minute).then_some(start)
    }

    /// Whether work is in a later tier only for the seconds past a cut-off that has none, such as
    /// 23:59:30 for 23:59. Platforms and courses differ on that.
    pub(super) fn is_in_last_minute(self, handed_in: Timestamp) -> bool {
        let tier = |at| match self.standing(at) {
            Standing::Late(_, tier) => Some(tier.map(std::ptr::from_ref)),
            Standing::OnTime | Standing::Early(..) => None,
        };
        let own = if let Some(Extension::Until(own)) = self.extension { Some(own) } else { None };
        self.whole_minute(own, handed_in).is_some_and(|start| tier(start) != tier(handed_in))
    }

    /// Whether work missed a check's own deadline only by the seconds past a cut-off that has none.
    pub(super) fn is_in_own_last_minute(self, own: &OwnDue, handed_in: Timestamp) -> bool {
        let written = if let OwnDue::At(own) = own { Some(own) } else { None };
        let start = self.whole_minute(written, handed_in);
        start.is_some() && start == self.own_cut_off(own)
    }

    /// A check's own deadline. `None` if it is relative and there is no due date.
    pub(super) fn own_cut_off(self, own: &OwnDue) -> Option<Timestamp> {
        Some(match own {
            OwnDue::At(own) => self.with_grace(&own.at),
            OwnDue::Before(period) => self.with_grace(&self.due?.at.saturating_sub(period.0)),
        })
    }

    /// What students may see at this time: `after_due_date` only once late work earns nothing more.
    pub fn revealed_at(self, now: Timestamp) -> Visibility {
        let Standing::Late(_, tier) = self.standing(now) else { return Visibility::Visible };
        let is_closed = tier.is_none_or(|tier| tier.keep == Percent::NONE);
        if is_closed { Visibility::AfterDueDate } else { Visibility::Visible }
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

    fn terms<'a>(policy: &'a Deadline, extension: Option<&'a Extension>) -> Terms<'a> {
        Terms { policy, due: policy.due.as_ref(), extension }
    }

    fn stands(policy: &Deadline, extension: Option<&str>, time: &str) -> String {
        let extension = extension.map(|text| text.parse().unwrap());
        match terms(policy, extension.as_ref()).standing(at(time)) {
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
            let policy = Deadline { due: Some(due.parse().unwrap()), ..policy(grace) };
            terms(&policy, None).is_in_last_minute(at(time))
        };
        assert!(is_unclear(None, DUE, "07T23:59:30") && is_unclear(None, DUE, "08T23:59:30"));
        assert!(!is_unclear(None, DUE, "08T00:00:00") && !is_unclear(None, DUE, "08T00:30:30"));
        assert!(!is_unclear(Some("0s"), DUE, "07T23:59:30"));
        assert!(!is_unclear(None, "2026-03-07T23:59:00[America/New_York]", "07T23:59:30"));
    }

    #[test]
    fn hidden_scenarios_wait_until_late_work_earns_nothing() {
        let shown = |time, extension: Option<&Extension>| {
            terms(&policy(None), extension).revealed_at(at(time))
        };
        assert_eq!(shown("08T23:59:00", None), Visibility::Visible);
        assert_eq!(shown("08T23:59:01", None), Visibility::AfterDueDate);
        assert_eq!(shown("20T00:00:00", None), Visibility::AfterDueDate);
        let extension = "1d".parse().unwrap();
        assert_eq!(shown("08T23:59:01", Some(&extension)), Visibility::Visible);
    }
}
