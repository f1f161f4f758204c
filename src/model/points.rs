//! Weights and marks, as exact decimals.

use std::fmt;
use std::str::FromStr;

use rust_decimal::Decimal;
use serde::{Serialize, Serializer};

/// Bounds that keep every sum exact and every JSON number short.
const MOST: u32 = 1_000_000;
const MOST_DECIMALS: u32 = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Points(Decimal);

impl Points {
    pub const ONE: Self = Self(Decimal::ONE);
}

impl FromStr for Points {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Decimal::from_str_exact(text)
            .ok()
            .map(|number| number.normalize())
            .filter(|number| (Decimal::ZERO..=MOST.into()).contains(number))
            .filter(|number| number.scale() <= MOST_DECIMALS)
            .map(Self)
            .ok_or_else(|| {
                format!("write a number from 0 to {MOST} with at most {MOST_DECIMALS} decimals, like `2` or `0.5`")
            })
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.normalize().fmt(f)
    }
}

impl Serialize for Points {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let number: serde_json::Number =
            self.to_string().parse().map_err(serde::ser::Error::custom)?;
        number.serialize(serializer)
    }
}
