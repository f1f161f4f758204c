//! What the staff report keeps of a class: a few lines a student, and no failure.

use std::collections::{BTreeMap, BTreeSet};

use super::Entry;
use crate::model::{Cause, MarkStatus, Points, Verdict, Visibility, text};

/// How many of one student's faults are kept, and how many reasons to look at their work.
const MAX_FAULTS: usize = 20;
const MAX_REASONS: usize = 5;

#[derive(Default)]
pub(crate) struct Overview {
    pub(super) assignment: String,
    pub(super) max: Points,
    pub(super) students: Vec<StudentLine>,
    /// The pass rate of each scenario, by its file and name.
    pub(super) scenarios: BTreeMap<(String, String), PassRate>,
    pub(super) mistakes: BTreeMap<String, SharedFault>,
    /// Anything else for staff, such as who handed in nothing: titles, each with its lines.
    pub notices: Vec<(String, Vec<String>)>,
    pub(super) warnings: BTreeSet<String>,
}

pub(super) struct StudentLine {
    pub id: String,
    pub name: String,
    pub page: String,
    pub status: MarkStatus,
    pub score: Option<Points>,
    /// Why a person must look, or why there is no score.
    pub reasons: Vec<String>,
    pub worst_fault: Option<String>,
}

#[derive(Default)]
pub(super) struct PassRate {
    pub passed: usize,
    pub all: usize,
    pub visibility: Visibility,
}

/// A fault, and who has it.
#[derive(Default)]
pub(super) struct SharedFault {
    pub title: String,
    pub cost: Points,
    /// An index into the students, and the fault's number on that student's page.
    pub students: Vec<(usize, usize)>,
}

/// What is the same for this fault in any submission, and a title. A known mistake says most.
fn kind_of(cause: &Cause<'_>) -> (String, String) {
    let mut failures = cause.outcomes.iter().filter_map(|outcome| outcome.failure.as_ref());
    match failures.find_map(|failure| failure.mistake.as_ref()) {
        Some(mistake) => (format!("mistake {}", mistake.name), mistake.advice.clone()),
        None => (cause.title.clone(), text::clip(&cause.title).into()),
    }
}

impl Overview {
    pub fn new(assignment: &str) -> Self {
        Self { assignment: assignment.into(), ..Self::default() }
    }

    /// Counts one student's mark. Students are listed in the order in which they are added.
    pub fn add(&mut self, Entry { id, name, page, mark }: Entry<'_>) {
        let faults = mark.causes();
        for (number, fault) in (1..=MAX_FAULTS).zip(&faults) {
            let (key, title) = kind_of(fault);
            let first = || SharedFault { title, ..SharedFault::default() };
            let shared = self.mistakes.entry(key).or_insert_with(first);
            shared.cost = shared.cost + fault.cost;
            // One mistake may show as several faults.
            if shared.students.last().is_none_or(|(last, _)| *last != self.students.len()) {
                shared.students.push((self.students.len(), number));
            }
        }
        // A scenario may count for several checks.
        let mut counted = BTreeSet::new();
        for outcome in mark.checks.iter().flat_map(|check| &check.scenarios) {
            if counted.insert((&outcome.file, &outcome.name)) {
                let key = (outcome.file.clone(), outcome.name.clone());
                let rate = self.scenarios.entry(key).or_default();
                rate.passed += usize::from(outcome.verdict == Verdict::Pass);
                rate.all += 1;
                rate.visibility = outcome.visibility;
            }
        }
        self.max = self.max.max(mark.max);
        self.warnings.extend(mark.provenance.isolation.warning());
        let reasons = mark.why_not_final().take(MAX_REASONS);
        self.students.push(StudentLine {
            id: id.into(),
            name: name.into(),
            page: page.into(),
            status: mark.status,
            score: mark.score,
            reasons: reasons.collect(),
            worst_fault: faults.first().map(|fault| kind_of(fault).1),
        });
    }
}
