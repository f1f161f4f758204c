//! The `deadline` key: a due date in a named time zone, and what early and late work gets.

use std::fmt;
use std::str::FromStr;

use jiff::civil::DateTime;
use jiff::fmt::temporal::DateTimeParser;
use jiff::tz::Disambiguation;
use jiff::{Span, ZonedDateTime};

use crate::model::{Percent, Points};
use crate::yaml::{Keys, Kind, Node, Reader};

const MAX_DAYS: u32 = 3650;

/// A date and time with its zone. Days are counted in that zone, across clock changes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Due {
    pub at: ZonedDateTime,
    /// It was written without seconds, so it is unclear whether its own minute is still in time.
    pub is_to_the_minute: bool,
}

impl Due {
    /// For a time from a sheet, where whole minutes are usually shown without seconds.
    pub fn at(at: ZonedDateTime) -> Self {
        Self { is_to_the_minute: at.second() == 0, at }
    }

    pub fn is_before(&self, other: &Self) -> bool {
        self.at.timestamp() < other.at.timestamp()
    }
}

impl FromStr for Due {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let example = "like `2024-02-09T23:55[America/New_York]`";
        let Some((local, _)) = text.split_once('[') else {
            return Err(format!("a deadline needs a named time zone, {example}"));
        };
        // A date alone would be midnight at its start, which is rarely what is meant.
        if local.parse::<DateTime>().is_ok() && !local.contains(':') {
            return Err(format!("a deadline needs a time of day, {example}"));
        }
        let parser = DateTimeParser::new().disambiguation(Disambiguation::Reject);
        let from_the_minutes = local.split_once(':').map_or("", |(_, rest)| rest);
        let is_to_the_minute = from_the_minutes.as_bytes().get(2) != Some(&b':');
        parser
            .parse_zoned_datetime(text)
            .map(|at| Self { at, is_to_the_minute })
            .map_err(|error| format!("{error}; write it {example}"))
    }
}

impl fmt::Display for Due {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.at.fmt(f)
    }
}

/// `24h` is always that long; `1d` ends at the same time of day.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Period(pub Span);

impl Period {
    fn days(count: u32) -> Self {
        Self(Span::new().days(count.min(MAX_DAYS)))
    }

    /// Only for putting periods in order.
    fn rough_length(self) -> Option<jiff::SignedDuration> {
        self.0.to_duration(jiff::SpanRelativeTo::days_are_24_hours()).ok()
    }
}

impl PartialEq for Period {
    fn eq(&self, other: &Self) -> bool {
        self.0.fieldwise() == other.0.fieldwise()
    }
}

impl FromStr for Period {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let hours = 0..=24 * i64::from(MAX_DAYS);
        let sane = |period: &Self| {
            period
                .rough_length()
                .is_some_and(|length| !length.is_negative() && hours.contains(&length.as_hours()))
        };
        text.parse()
            .ok()
            .map(Self)
            .filter(sane)
            .ok_or_else(|| "write a length of time with its unit, like `15m`, `24h` or `2d`".into())
    }
}

impl fmt::Display for Period {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:#}", self.0)
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Deadline {
    pub due: Option<Due>,
    /// Every cut-off is this much later than stated.
    pub grace: Option<Period>,
    /// The bonus for being at least this early.
    pub early: Vec<(Period, Points)>,
    /// Least late first.
    pub late: Vec<Late>,
}

#[derive(Clone, Debug)]
pub(crate) struct Late {
    pub bound: Bound,
    pub keep: Percent,
    pub deduct: Points,
    /// What is kept is rounded down to whole points.
    pub round_down: bool,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Bound {
    Under(Period),
    UpTo(Period),
    Any,
}

/// The deadline of a check that has its own.
#[derive(Clone, Debug)]
pub(crate) enum OwnDue {
    At(Due),
    /// So long before the assignment's.
    Before(Period),
}

impl Reader<'_> {
    pub(super) fn deadline(&mut self, node: &Node) -> Option<Deadline> {
        let keys = self.keys(node, "`deadline`", &["due", "grace", "early", "late"])?;
        let mut tiers = |key| {
            keys.get(key).and_then(|node| self.list(node, &format!("`{key}`"))).unwrap_or_default()
        };
        let (early, late) = (tiers("early"), tiers("late"));
        let mut last = None;
        Some(Deadline {
            due: self.optional(keys, "due"),
            grace: self.optional(keys, "grace"),
            early: early.iter().filter_map(|node| self.early(node)).collect(),
            late: late.iter().filter_map(|node| self.late(node, &mut last)).collect(),
        })
    }

    fn days(&mut self, node: &Node) -> Option<Period> {
        self.whole(node, "`days`", 1..=MAX_DAYS).map(Period::days)
    }

    fn early(&mut self, node: &Node) -> Option<(Period, Points)> {
        let keys = self.keys(node, "an early bonus", &["days", "by", "add"])?;
        let period = match self.one_of(keys, "an early bonus", &["days", "by"])? {
            ("days", node) => self.days(node),
            (_, node) => self.parse(node, "`by`"),
        };
        let bonus = self.required(keys, "add", "5").and_then(|node| self.parse(node, "`add`"));
        period.zip(bonus)
    }

    /// `last` is how far the tier before this one reaches.
    fn late(&mut self, node: &Node, last: &mut Option<jiff::SignedDuration>) -> Option<Late> {
        let keys = self.keys(node, "a late tier", &["under", "days", "keep", "deduct", "round"])?;
        let bound = match (keys.get("under"), keys.get("days")) {
            (Some(under), None) => Bound::Under(self.parse(under, "`under`")?),
            (None, Some(days)) => Bound::UpTo(self.days(days)?),
            (None, None) => Bound::Any,
            _ => {
                return self.fail(
                    node.span,
                    "a late tier has either `under` or `days`",
                    "keep one",
                );
            }
        };
        let reach = match bound {
            Bound::Under(period) | Bound::UpTo(period) => period.rough_length()?,
            Bound::Any => jiff::SignedDuration::MAX,
        };
        if last.replace(reach).is_some_and(|last| last >= reach) {
            return self.fail(
                node.span,
                "this tier can never apply",
                "list the tiers from least late to most",
            );
        }
        self.one_of(keys, "a late tier", &["keep", "deduct"])?;
        Some(Late {
            bound,
            keep: self.optional(keys, "keep").unwrap_or(Percent::ALL),
            deduct: self.optional(keys, "deduct").unwrap_or_default(),
            round_down: keys
                .get("round")
                .and_then(|node| self.choice(node, "rounding", &[("down", ())]))
                .is_some(),
        })
    }

    pub(super) fn own_due(&mut self, check: Keys<'_>) -> Option<OwnDue> {
        if !matches!(check.get("due")?.kind, Kind::Map(_)) {
            return self.optional(check, "due").map(OwnDue::At);
        }
        let keys = self.section(check, "due", &["before"]);
        self.optional(keys, "before").map(OwnDue::Before)
    }
}
