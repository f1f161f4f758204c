//! Times as platforms and spreadsheets spell them. The order of day and month is never guessed, and
//! a time with no offset needs a zone.

use std::sync::LazyLock;

use fancy_regex::Regex;
use jiff::civil::DateTime;
use jiff::tz::{Offset, TimeZone};
use jiff::{Timestamp, ZonedDateTime};
use serde::{Deserialize, Serialize};

const EXAMPLE: &str = "like `2026-03-01 18:15` or `2026-03-01T18:15:00-05:00`";
#[rustfmt::skip]
const MONTHS: [&str; 12] = [
    "january", "february", "march", "april", "may", "june", "july", "august", "september",
    "october", "november", "december",
];
const WEEKDAYS: [&str; 7] =
    ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];

/// The date, the time of day, and whatever follows.
static CLOCK: LazyLock<Option<Regex>> = LazyLock::new(|| {
    let time = r"([0-9]{1,2}):([0-9]{2})(?::([0-9]{2})(?:[.,][0-9]+)?)?";
    Regex::new(&format!(r"^(.*?)(?:t|\s|^){time}\s*(?:([ap])\.?m\.?)?\s*(.*)$")).ok()
});

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum, Serialize, Deserialize)]
pub(crate) enum Order {
    /// 01/03/2026 is 1 March
    Dmy,
    /// 01/03/2026 is 3 January
    Mdy,
}

#[derive(Clone, Default)]
pub(super) struct Calendar {
    pub zone: Option<TimeZone>,
    pub order: Option<Order>,
}

/// The runs of digits and the runs of letters.
fn words(text: &str) -> Vec<&str> {
    let kind = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_alphabetic() || !byte.is_ascii());
    let runs = text.as_bytes().chunk_by(|a, b| kind(a) == kind(b));
    runs.filter(|run| kind(&run[0]) != (false, false)).flat_map(str::from_utf8).collect()
}

/// The order that a date such as 25/03/2026 proves.
fn proven_order(cell: &str) -> Option<Order> {
    let words = words(cell);
    let number = |at: usize| words.get(at)?.parse::<u8>().ok();
    match (number(0)?, number(1)?, words.get(2)?.len()) {
        (13.., ..=12, 4) => Some(Order::Dmy),
        (..=12, 13.., 2 | 4) => Some(Order::Mdy),
        _ => None,
    }
}

impl Calendar {
    /// The calendar for one column, whose dates may prove their order.
    pub fn for_column<'a>(&self, cells: impl Iterator<Item = &'a str>) -> Self {
        let mut proven: Vec<Order> = cells.filter_map(proven_order).collect();
        proven.dedup();
        let agreed = if let [only] = proven[..] { Some(only) } else { None };
        Self { zone: self.zone.clone(), order: self.order.or(agreed) }
    }

    pub fn moment(&self, cell: &str) -> Result<Timestamp, String> {
        self.zoned(cell).map(|zoned| zoned.timestamp())
    }

    pub fn zoned(&self, cell: &str) -> Result<ZonedDateTime, String> {
        if cell.contains('[') {
            return cell.parse::<crate::assignment::Due>().map(|due| due.at);
        }
        let lower = cell.to_lowercase().replace(char::is_whitespace, " ");
        let Some(parts) = CLOCK.as_ref().and_then(|clock| clock.captures(&lower).ok()?) else {
            return Err(match cell.replace(',', ".").parse::<f64>() {
                Ok(_) => format!("this is a bare number: format the cell as a time, {EXAMPLE}"),
                Err(_) => format!("write a date and a time of day, {EXAMPLE}"),
            });
        };
        let part = |at: usize| parts.get(at).map_or("", |part| part.as_str());
        let [hour, minute, second] = [2, 3, 4].map(|at| part(at).parse::<i8>().unwrap_or(0));
        let hour = match (part(5), hour) {
            ("", _) => hour,
            ("a", 1..=12) => hour % 12,
            ("p", 1..=12) => hour % 12 + 12,
            _ => return Err(format!("write a time of day, {EXAMPLE}")),
        };
        let (year, month, day) = self.date(part(1))?;
        let local = DateTime::new(year, month, day, hour, minute, second, 0)
            .map_err(|_| format!("there is no such date or time; write it {EXAMPLE}"))?;
        let zone = match part(6) {
            "" => self.zone.clone().ok_or(
                "it has no time zone: name the one that it is in, like `--zone America/New_York`",
            )?,
            rest => offset(rest).map(TimeZone::fixed).ok_or(format!(
                "`{rest}` names no one offset: remove it and use `--zone`, or write `-05:00`"
            ))?,
        };
        zone.to_ambiguous_zoned_datetime(local).unambiguous().map_err(|_| {
            "the clocks changed then, so this time came twice or never: add its offset".into()
        })
    }

    fn date(&self, text: &str) -> Result<(i16, i8, i8), String> {
        let unreadable = || format!("write a date, {EXAMPLE}");
        let starts = |name: &&str, word: &str| word.len() >= 3 && name.starts_with(word);
        let (mut month, mut numbers) = (None, Vec::new());
        for word in words(text) {
            match (word.parse::<i16>(), MONTHS.iter().position(|name| starts(name, word))) {
                (Ok(number), _) => numbers.push((number, word.len())),
                (_, Some(at)) => month = Some(at as i16 + 1),
                _ if WEEKDAYS.iter().any(|name| starts(name, word)) => {}
                _ if ["at", "of", "st", "nd", "rd", "th"].contains(&word) => {}
                _ => return Err(unreadable()),
            }
        }
        let (year, month, day) = match (month, &numbers[..]) {
            (Some(month), &[(year, 4), (day, _)] | &[(day, _), (year, 2 | 4)]) => {
                (year, month, day)
            }
            (None, &[(year, 4), (month, _), (day, _)]) => (year, month, day),
            (None, &[(first, _), (second, _), (year, 2 | 4)]) => {
                let either = (first == second).then_some(Order::Dmy);
                match self.order.or(proven_order(text)).or(either) {
                    Some(Order::Dmy) => (year, second, first),
                    Some(Order::Mdy) => (year, first, second),
                    None => {
                        let advice = "add `--date-order dmy` or `--date-order mdy`";
                        return Err(format!("the day or the month could come first: {advice}"));
                    }
                }
            }
            _ => return Err(unreadable()),
        };
        let small = |number: i16| i8::try_from(number).map_err(|_| unreadable());
        Ok((if year < 100 { year + 2000 } else { year }, small(month)?, small(day)?))
    }
}

/// Reads `z`, `utc`, `-0500`, `+01:00` or `gmt-5`. A name such as `cst` belongs to several zones.
fn offset(text: &str) -> Option<Offset> {
    let rest = ["z", "utc", "gmt"].iter().find_map(|name| text.strip_prefix(name)).unwrap_or(text);
    let (sign, digits) = match rest.trim().split_at_checked(1) {
        None if rest.is_empty() => return Some(Offset::UTC),
        Some(("+", digits)) => (1, digits.replace(':', "")),
        Some(("-", digits)) => (-1, digits.replace(':', "")),
        _ => return None,
    };
    let number = i32::from(digits.parse::<u16>().ok()?);
    let minutes = if digits.len() <= 2 { number * 60 } else { number / 100 * 60 + number % 100 };
    Offset::from_seconds(sign * minutes * 60).ok()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::model::samples::seeded;

    fn new_york() -> Calendar {
        Calendar { zone: TimeZone::get("America/New_York").ok(), order: None }
    }

    #[test]
    fn every_spelling_gives_the_same_moment() {
        for cell in [
            "2026-03-01T23:15:00Z",
            "2026-03-01 23:15:00.123456000 Z",
            "2026-03-01 15:15:00 -0800",
            "2026/03/01 6:15:00 PM GMT-5",
            "2026-03-01 18:15",
            "2026-03-01T18:15[America/New_York]",
            "Sunday, 1 March 2026, 6:15\u{202f}PM",
            "Mar 1st, 2026 at 6:15pm",
            "01-Mar-26 18:15",
        ] {
            assert_eq!(new_york().moment(cell), Ok("2026-03-01T23:15Z".parse().unwrap()), "{cell}");
        }
    }

    #[test]
    fn what_has_two_readings_is_refused() {
        for (cell, cause) in [
            ("01/03/2026 18:15", "--date-order"),
            ("26-03-01 18:15", "--date-order"),
            ("2025-11-02 01:30", "clocks changed"),
            ("2026-03-01 18:15 CST", "no one offset"),
            ("2026-03-01", "time of day"),
            ("46082.76", "bare number"),
            ("2026-02-30 10:00", "no such date"),
        ] {
            assert!(new_york().moment(cell).unwrap_err().contains(cause), "{cell}");
        }
        assert!(Calendar::default().moment("2026-03-01 18:15").unwrap_err().contains("--zone"));
    }

    #[test]
    fn a_column_proves_its_order_only_if_its_dates_agree() {
        let order = |cells: &[&str]| new_york().for_column(cells.iter().copied()).order;
        assert_eq!(order(&["01/03/2026 10:00", "28/02/2026 10:00"]), Some(Order::Dmy));
        assert_eq!(order(&["02/28/2026 10:00", "28/02/2026 10:00"]), None);
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 300, ..seeded(1) })]

        #[test]
        fn any_text_is_a_time_or_is_refused_with_advice(
            date in r"([0-9]{1,5}|mar|é|İ)([-/ ]([0-9]{1,4}|mar|é)){0,3}|(0000|9999)-(01-01|12-31)|\PC{0,6}",
            time in r"([tT ][0-9]{1,2}:[0-9]{2})?(am|pm|:60)?(z|utc)?([-+é][0-9:é]{0,6}|\[UTC\]|\PC{0,3})",
        ) {
            let cell = date + &time;
            let calendar = new_york().for_column([cell.as_str()].into_iter());
            prop_assert_ne!(calendar.moment(&cell), Err(String::new()));
        }
    }
}
