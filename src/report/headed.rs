//! Results that are summed up by something else than their counts, as those of `fuzz` and `audit`.

use std::borrow::Cow;
use std::io::{self, Write};

use super::{Report, json, pretty};
use crate::model::Results;

pub(crate) struct Headed<'a> {
    pub results: &'a Results,
    pub headline: String,
    /// How many generated games were played.
    pub games: Option<usize>,
}

impl Report for Headed<'_> {
    fn pretty(&self) -> String {
        pretty::render(self.results, Some(&self.headline))
    }

    fn json(&self, out: &mut dyn Write) -> io::Result<()> {
        json::write(self.results, self.games, out)
    }

    fn tests(&self) -> Cow<'_, Results> {
        Cow::Borrowed(self.results)
    }

    fn headline(&self) -> Option<String> {
        Some(self.headline.clone())
    }
}
