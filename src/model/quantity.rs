//! Limits as people write them: `2s`, `256MiB`.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct TimeLimit(pub Duration);

impl TimeLimit {
    pub const MAX: Duration = Duration::from_secs(24 * 60 * 60);
}

impl FromStr for TimeLimit {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let advice = "write a time from 1ms to 24h with its unit, like `500ms` or `2s`";
        let span = text.parse::<jiff::SignedDuration>().map_err(|_| advice)?;
        let is_sane = |span: &Duration| (Duration::from_millis(1)..=Self::MAX).contains(span);
        Ok(Self(Duration::try_from(span).ok().filter(is_sane).ok_or(advice)?))
    }
}

impl fmt::Display for TimeLimit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.subsec_millis() {
            0 => write!(f, "{}s", self.0.as_secs()),
            _ => write!(f, "{}ms", self.0.as_millis()),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Bytes(pub u64);

impl Bytes {
    const UNITS: [(&str, u64); 7] = [
        ("GiB", 1 << 30),
        ("MiB", 1 << 20),
        ("KiB", 1 << 10),
        ("GB", 1_000_000_000),
        ("MB", 1_000_000),
        ("kB", 1_000),
        ("B", 1),
    ];

    pub const fn mebi(count: u64) -> Self {
        Self(count << 20)
    }
}

impl FromStr for Bytes {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let unit = text.trim_start_matches(|c: char| c.is_ascii_digit());
        let count = text[..text.len() - unit.len()].parse::<u64>().ok().filter(|&count| count > 0);
        let unit = Self::UNITS.iter().find(|(name, _)| name.eq_ignore_ascii_case(unit.trim()));
        let bytes = count.zip(unit).and_then(|(count, (_, size))| count.checked_mul(*size));
        Ok(Self(bytes.ok_or("write a whole number with its unit, like `256MiB` or `1GiB`")?))
    }
}

impl fmt::Display for Bytes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let exact = Self::UNITS.iter().filter(|(_, size)| self.0.is_multiple_of(*size));
        let (name, size) = exact.max_by_key(|(_, size)| size).unwrap_or(&("B", 1));
        write!(f, "{}{name}", self.0 / size)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn limits_read_back_as_written() {
        for text in ["2s", "1500ms"] {
            assert_eq!(text.parse::<TimeLimit>().unwrap().to_string(), text);
        }
        for text in ["256MiB", "1GiB", "768MB"] {
            assert_eq!(text.parse::<Bytes>().unwrap().to_string(), text);
        }
        assert_eq!("1.5s".parse(), Ok(TimeLimit(Duration::from_millis(1500))));
    }

    #[test]
    fn a_limit_needs_a_unit_and_a_sane_size() {
        for text in ["2", "0s", "-1s", "9999999h", ""] {
            assert!(text.parse::<TimeLimit>().is_err(), "{text}");
        }
        for text in ["256", "0MiB", "99999999999999999GiB", "MiB"] {
            assert!(text.parse::<Bytes>().is_err(), "{text}");
        }
    }
}
