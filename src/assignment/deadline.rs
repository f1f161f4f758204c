//! The `deadline` key: a due date in a named time zone, and what early and late work gets.

use std::fmt;
use std::str::FromStr;

use jiff::civil::DateTime;
use jiff::fmt::temporal::DateTimeParser;
use jiff::tz::Disambiguation;
use jiff::{SignedDuration, Span, ZonedDateTime};
use serde_json::json;

use crate::model::{Percent, Points};
use crate::yaml::{Key, Keys, Node, Reader, Shape, schema};

const MAX_DAYS: u32 = 3650;

/// A date and time with its zone. Days are counted in that zone, across clock changes.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Due {
    pub at: ZonedDateTime,
    /// Whether it was written without seconds. If so, its own minute may or may not be in time.
    pub is_to_the_minute: bool,
}

impl Due {
    /// A deadline from a sheet, where whole minutes are usually shown without seconds.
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
        let at = parser.parse_zoned_datetime(text);
        let at = at.map_err(|error| format!("{error}; write it {example}"))?;
        Ok(Self { at, is_to_the_minute })
    }
}

impl fmt::Display for Due {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.at.fmt(f)
    }
}

/// A length of time. `24h` is always that long; `1d` ends at the same time of day.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Period(pub Span);

impl Period {
    fn days(count: u32) -> Self {
        Self(Span::new().days(count.min(MAX_DAYS)))
    }

    /// Its length with days of 24 hours, which is only for putting periods in order.
    fn rough_length(self) -> Option<SignedDuration> {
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
        let is_sane =
            |time: SignedDuration| !time.is_negative() && hours.contains(&time.as_hours());
        let period =
            text.parse().ok().map(Self).filter(|it| it.rough_length().is_some_and(is_sane));
        period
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
    /// The tiers, least late first.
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
    /// A deadline that is this long before the assignment's.
    Before(Period),
}

pub(super) const DEADLINE: &[Key] = &[
    Key::new("due", DUE, "Like `2024-02-09T23:55[America/New_York]`."),
    Key::new("grace", Shape::Quantity, "Every cut-off is this much later, like `15m`."),
    Key::new("early", Shape::List(&Shape::Map(EARLY)), "Bonuses. The largest that is met counts."),
    Key::new("late", Shape::List(&Shape::Map(LATE)), "Tiers, least late first."),
];

const EARLY: &[Key] = &[
    Key::new("days", Shape::Whole(1, MAX_DAYS), "At least this many days early.").one_of("when"),
    Key::new("by", Shape::Quantity, "At least this long before, like `12h`.").one_of("when"),
    Key::new("add", Shape::Points, "The bonus.").required("5"),
];

#[rustfmt::skip]
const LATE: &[Key] = &[
    Key::new("under", Shape::Quantity, "Less than this late, like `24h`."),
    Key::new("days", Shape::Whole(1, MAX_DAYS), "At most this many days late."),
    Key::new("keep", Shape::Text, "The percentage that is kept.").one_of("cost"),
    Key::new("deduct", Shape::Points, "The points that are lost.").one_of("cost"),
    Key::new("round", Shape::Other(|| schema::choice(ROUNDING)), "Rounds what is kept down to whole points."),
];

pub(super) const OWN_DUE: Shape = Shape::Or(
    &DUE,
    &[Key::new("before", Shape::Quantity, "How long before the assignment's deadline.")
        .required("2d")],
);
const DUE: Shape = Shape::Other(|| json!({"type": "string", "pattern": r"\[.+\]$"}));
const ROUNDING: &[(&str, ())] = &[("down", ())];

pub(super) fn read(reader: &mut Reader, keys: Keys<'_>) -> Deadline {
    let [early, late] = ["early", "late"].map(|key| keys.list(reader, key).unwrap_or_default());
    let mut last = None;
    Deadline {
        due: keys.parse(reader, "due"),
        grace: keys.parse(reader, "grace"),
        early: early.iter().filter_map(|node| read_early(reader, node)).collect(),
        late: late.iter().filter_map(|node| read_late(reader, node, &mut last)).collect(),
    }
}

fn read_early(reader: &mut Reader, node: &Node) -> Option<(Period, Points)> {
    let keys = Keys::read(reader, node, "an early bonus", EARLY)?;
    let period = match &*keys.one_of(reader, "an early bonus", "when")?.key {
        "days" => keys.whole(reader, "days").map(Period::days),
        by => keys.parse(reader, by),
    };
    period.zip(keys.parse(reader, "add"))
}

/// Reads a late tier. `last` is how far the tier before this one reaches.
fn read_late(reader: &mut Reader, node: &Node, last: &mut Option<SignedDuration>) -> Option<Late> {
    let keys = Keys::read(reader, node, "a late tier", LATE)?;
    let bound = match (keys.get("under"), keys.get("days")) {
        (Some(_), None) => Bound::Under(keys.parse(reader, "under")?),
        (None, Some(_)) => Bound::UpTo(Period::days(keys.whole(reader, "days")?)),
        (None, None) => Bound::Any,
        _ => reader.fail(node.span, "a late tier has either `under` or `days`", "keep one")?,
    };
    let reach = match bound {
        Bound::Under(period) | Bound::UpTo(period) => period.rough_length()?,
        Bound::Any => SignedDuration::MAX,
    };
    if last.replace(reach).is_some_and(|last| last >= reach) {
        let help = "list the tiers from least late to most";
        return reader.fail(node.span, "this tier can never apply", help);
    }
    keys.one_of(reader, "a late tier", "cost")?;
    Some(Late {
        bound,
        keep: keys.parse(reader, "keep").unwrap_or(Percent::ALL),
        deduct: keys.parse(reader, "deduct").unwrap_or_default(),
        round_down: keys
            .get("round")
            .and_then(|it| reader.choice(it, "rounding", ROUNDING))
            .is_some(),
    })
}

pub(super) fn own_due(reader: &mut Reader, check: Keys<'_>) -> Option<OwnDue> {
    if !check.has_map("due") {
        return check.parse(reader, "due").map(OwnDue::At);
    }
    check.map(reader, "due")?.parse(reader, "before").map(OwnDue::Before)
}
