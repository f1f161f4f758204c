//! Weights and marks, as exact decimals.
//!
//! A share of something is rounded down to hundredths, so work with any fault never rounds up to
//! full marks. Nothing else is rounded.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, Neg, Sub};
use std::str::FromStr;

use rust_decimal::{Decimal, RoundingStrategy};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Bounds that keep every sum exact and every JSON number short.
const MAX_POINTS: u32 = 1_000_000;
const MAX_DECIMALS: u32 = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Points(Decimal);

impl Points {
    pub const ZERO: Self = Self(Decimal::ZERO);
    pub const ONE: Self = Self(Decimal::ONE);

    /// `part / whole` of these points, and at most all of them.
    pub fn share(self, part: Self, whole: Self) -> Self {
        if part >= whole { self } else { self.scaled(part, whole) }
    }

    /// These points times `part / whole`, which may be more than 1.
    pub fn scaled(self, part: Self, whole: Self) -> Self {
        let exact = self.0.saturating_mul(part.0).checked_div(whole.0).unwrap_or_default();
        Self(exact.round_dp_with_strategy(2, RoundingStrategy::ToZero))
    }

    pub fn is_zero(&self) -> bool {
        *self == Self::ZERO
    }

    pub fn times(self, count: usize) -> Self {
        Self(self.0.saturating_mul(count.into()))
    }

    /// The nearest float, for the length of a bar or a platform that wants a fraction.
    pub fn roughly(self) -> f64 {
        self.to_string().parse().unwrap_or_default()
    }

    pub fn whole_part(self) -> Self {
        Self(self.0.floor())
    }

    /// Reads a number that may have a sign.
    pub fn signed(text: &str) -> Result<Self, String> {
        match text.strip_prefix('-') {
            Some(size) => size.parse().map(Self::neg),
            None => text.parse(),
        }
    }
}

impl Add for Points {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0.saturating_add(other.0))
    }
}

impl Sub for Points {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

impl Neg for Points {
    type Output = Self;

    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Sum for Points {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        all.fold(Self::ZERO, Add::add)
    }
}

impl FromStr for Points {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let is_within = |number: &Decimal| (Decimal::ZERO..=MAX_POINTS.into()).contains(number);
        match Decimal::from_str_exact(text).map(|number| number.normalize()) {
            Ok(number) if is_within(&number) && number.scale() <= MAX_DECIMALS => Ok(Self(number)),
            _ => Err(format!(
                "write a number from 0 to {MAX_POINTS} with at most {MAX_DECIMALS} decimals, like `2` or `0.5`"
            )),
        }
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.normalize().fmt(f)
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let number = self.to_string().parse::<serde_json::Number>();
        number.map_err(serde::ser::Error::custom)?.serialize(serializer)
    }
}

/// Reads through a float. Within the bounds, a number has few enough digits to come back exactly.
impl<'de> Deserialize<'de> for Points {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let digits = f64::deserialize(deserializer)?.to_string();
        Decimal::from_str_exact(&digits).map(Self).map_err(serde::de::Error::custom)
    }
}

/// A share from 0% to 100%.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Percent(Points);

impl Percent {
    pub const ALL: Self = Self(Points(Decimal::ONE_HUNDRED));
    pub const NONE: Self = Self(Points::ZERO);

    pub fn of(self, points: Points) -> Points {
        points.share(self.0, Self::ALL.0)
    }
}

impl FromStr for Percent {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let number = text.strip_suffix('%').and_then(|number| number.trim_end().parse().ok());
        let share = number.filter(|number| *number <= Self::ALL.0);
        Ok(Self(share.ok_or("write a share from 0% to 100%, like `80%`")?))
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}%", self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::samples::seeded;

    fn points(text: &str) -> Points {
        text.parse().unwrap()
    }

    #[test]
    fn sums_are_exact() {
        assert_eq!(points("0.1") + points("0.2"), points("0.3"));
    }

    proptest::proptest! {
        #![proptest_config(seeded(1))]

        #[test]
        fn points_come_back_from_json_exactly(millionths in -99_000_000_000_000_i64..99_000_000_000_000) {
            let points = Points(Decimal::new(millionths, MAX_DECIMALS));
            let json = serde_json::to_string(&points).unwrap();
            assert_eq!(serde_json::from_str::<Points>(&json).unwrap(), points);
        }
    }

    #[test]
    fn a_share_is_full_only_when_everything_passed() {
        assert_eq!(points("10").share(points("2"), points("3")), points("6.66"));
        assert_eq!(points("1").share(points("99999"), points("100000")), points("0.99"));
        assert_eq!(points("0.125").share(points("3"), points("3")), points("0.125"));
    }
}
