//! What a finished run records besides each student's mark.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::digest::Digest;
use super::gradebook::{Fit, Gradebook};
use crate::model::{Owner, Points};

/// All that the files for the whole class are made from, with the marks.
#[derive(Serialize, Deserialize)]
pub(crate) struct Ledger {
    pub assignment: String,
    pub(super) max: Points,
    pub(super) checks: Vec<String>,
    /// A digest of what the shards of one run have in common.
    pub(super) basis: String,
    pub shard: Option<Shard>,
    pub(super) is_moodle: bool,
    /// One row for each student, in order of id.
    pub(super) rows: Vec<LedgerRow>,
    pub(super) notices: Notices,
    pub(super) gradebook: Option<Gradebook>,
    #[serde(default)]
    pub(super) fit: Fit,
    /// Only some students were run, so nothing is known to be stale.
    #[serde(skip)]
    pub(super) is_partial: bool,
}

/// One student, whether or not they handed in.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct LedgerRow {
    pub id: String,
    pub name: String,
    /// The id as the name of a file. No two students share one.
    pub folder: String,
    /// The folder of the submission, if there is one.
    pub(super) submission: Option<String>,
    pub(super) gradebook_row: Option<usize>,
    pub(super) submitted_at: String,
    pub(super) notes: Vec<String>,
    /// The mark is not for the download's work: staff put other work in, or gave a score for none.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(super) is_by_staff: bool,
    /// The name under which Canvas takes its feedback back.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) feedback_name: Option<String>,
    /// The name and the number of the Moodle or Canvas group whose submission it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) group: Option<(String, String)>,
}

impl LedgerRow {
    pub(super) fn has_mark(&self) -> bool {
        self.submission.is_some() || self.is_by_staff
    }

    pub(super) fn owner(&self) -> Owner {
        Owner::new(&self.id, &self.name)
    }

    pub(super) fn title(&self) -> String {
        self.owner().to_string()
    }

    /// The key that sorts rows: ids that are numbers by their value, and then the others.
    pub(super) fn order(&self) -> (u128, String) {
        (self.id.parse().unwrap_or(u128::MAX), self.folder.clone())
    }
}

/// Lines for staff, under their titles.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Notices(pub Vec<(String, Vec<String>)>);

impl Notices {
    pub fn add(&mut self, title: &str, line: String) {
        match self.0.iter_mut().find(|(own, _)| own == title) {
            Some((_, lines)) => lines.push(line),
            None => self.0.push((title.into(), vec![line])),
        }
    }

    /// Adds those of `others` that are not here yet.
    pub fn include(&mut self, others: &Self) {
        for (title, lines) in &others.0 {
            for line in lines {
                if !self.0.iter().any(|(own, known)| own == title && known.contains(line)) {
                    self.add(title, line.clone());
                }
            }
        }
    }
}

/// One of several parts of a class, counted from 1.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Shard {
    pub number: u32,
    pub of: u32,
}

impl Shard {
    /// Whether a submission is in this shard. It goes by name, so a late one moves no other.
    pub(super) fn holds(self, name: &str) -> bool {
        let hash = u32::from_str_radix(&Digest::default().with(name).finish()[..8], 16);
        hash.unwrap_or_default() % self.of + 1 == self.number
    }
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        match text.split_once('/').map(|(number, of)| (number.parse(), of.parse())) {
            Some((Ok(number), Ok(of))) if (1..=of).contains(&number) => Ok(Self { number, of }),
            _ => Err("write this shard's number, from 1, and how many there are, like `2/4`"),
        }
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.of)
    }
}
