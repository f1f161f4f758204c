//! Who is in the class, and which submission is whose.

use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::download::HandIn;
use super::gradebook::Gradebook;
use super::ledger::{LedgerRow, Notices};
use super::people::People;
use crate::assignment::{Assignment, Games};
use crate::console::dialect::Dialect;
use crate::grading::{Circumstances, FinalScore};
use crate::model::Visibility;
use crate::yaml::{Problem, Problems};

#[derive(Debug, Default)]
pub(super) struct Student {
    /// The student's row of the ledger. Its time of handing in is filled in last.
    pub row: LedgerRow,
    /// The index of their submission in the cohort.
    pub hand_in: Option<usize>,
    pub circumstances: Circumstances,
    /// The reason in each row that says `reviewed`, and does not say which work it is about.
    pub reviews: Vec<String>,
    /// The final score in each row that does not say that.
    pub scores: Vec<FinalScore>,
    /// Their work is a repaired copy, which has the time that was given for the original.
    pub keeps_time: bool,
    /// The student's row of the last run, where this run is to leave it as it is.
    pub earlier: Option<LedgerRow>,
}

impl Student {
    pub fn has_work(&self) -> bool {
        self.hand_in.is_some() || self.earlier.as_ref().is_some_and(|row| row.submission.is_some())
    }
}

/// A submission that counts for someone.
pub(super) struct MatchedSubmission {
    pub hand_in: HandIn,
    pub folder: String,
    pub students: Vec<usize>,
    pub dialect: Option<PathBuf>,
    /// It is a group's on Moodle or Canvas, which give all its members one file of feedback.
    pub is_by_group: bool,
    /// It comes from `--replace`.
    pub is_by_staff: bool,
    /// It stands in for other work, and has no time of its own.
    pub keeps_time: bool,
}

impl MatchedSubmission {
    /// It has no folder or dialect yet.
    pub fn of(hand_in: HandIn, students: Vec<usize>) -> Self {
        let (folder, dialect, is_by_group, is_by_staff, keeps_time) = Default::default();
        Self { hand_in, folder, students, dialect, is_by_group, is_by_staff, keeps_time }
    }
}

pub(crate) struct Cohort {
    pub(super) is_moodle: bool,
    pub(super) people: People,
    /// One student for each of `people`.
    pub(super) students: Vec<Student>,
    pub(super) submissions: Vec<MatchedSubmission>,
    pub(super) gradebook: Option<Gradebook>,
    pub(super) notices: Notices,
}

impl Cohort {
    /// The students with these ids, who must have something to be marked by.
    pub fn select(&self, ids: &[String]) -> Result<Vec<usize>, Problem> {
        let can_be_marked = |at: &usize| match &self.students[*at] {
            student if student.has_work() => student.hand_in.is_some(),
            absent => {
                absent.circumstances.score.is_some()
                    || !absent.scores.is_empty()
                    || absent.earlier.is_some()
            }
        };
        let find = |id: &String| {
            let at = self.people.find(&[id]).map_err(Problem::error)?;
            let unknown = || Problem::error(format!("there is no submission by `{id}`"));
            at.filter(can_be_marked).ok_or_else(|| unknown().help("use an id from grades.csv"))
        };
        ids.iter().map(find).collect()
    }

    /// What students may see at this time. They talk, so it waits for everyone's extension.
    pub fn revealed_at(&self, now: Timestamp, assignment: &Assignment) -> Visibility {
        let own =
            self.students.iter().map(|it| it.circumstances.terms(assignment).revealed_at(now));
        own.min().unwrap_or_default()
    }
}

/// Loads the dialect that staff wrote for one submission.
pub(super) fn load_dialect(file: &Path, of: &Assignment, found: &mut Problems) -> Option<Dialect> {
    Dialect::load(file, of.game.as_ref(), &mut Games::default(), found)
}
