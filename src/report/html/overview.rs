//! What the staff report keeps of a class: a few lines a student, and no failure.

use std::collections::{BTreeMap, BTreeSet};

use super::mark::{Fault, faults};
use crate::model::{Mark, MarkStatus, Points, Verdict, Visibility, text};

/// Of one student's faults, the dearest, and of the reasons to look at their work, the first.
const MAX_FAULTS: usize = 20;
const MAX_REASONS: usize = 5;

/// One student's submission.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub id: &'a str,
    /// Empty when unknown.
    pub name: &'a str,
    /// Where its `staff_page` is, as a path from the index with `/` between the parts.
    pub page: &'a str,
    /// With the hidden scenarios and the notes to staff.
    pub mark: &'a Mark,
}

#[derive(Default)]
pub(crate) struct Overview {
    pub(super) assignment: String,
    pub(super) max: Points,
    pub(super) students: Vec<Student>,
    /// By file and name.
    pub(super) scenarios: BTreeMap<(String, String), PassRate>,
    pub(super) mistakes: BTreeMap<String, Shared>,
    pub(super) notices: Vec<(String, Vec<String>)>,
    pub(super) warnings: BTreeSet<String>,
}

pub(super) struct Student {
    pub id: String,
    pub name: String,
    pub page: String,
    pub status: MarkStatus,
    pub score: Option<Points>,
    /// Why a person must look, or why there is no score.
    pub reasons: Vec<String>,
    pub dearest_fault: Option<String>,
}

#[derive(Default)]
pub(super) struct PassRate {
    pub passed: usize,
    pub all: usize,
    pub visibility: Visibility,
}

/// A fault, and who has it.
#[derive(Default)]
pub(super) struct Shared {
    pub title: String,
    pub cost: Points,
    /// An index into the students, and the fault's number on that student's page.
    pub students: Vec<(usize, usize)>,
}

/// What is the same for this fault in any submission, and a title. A known mistake says most.
fn kind_of(fault: &Fault<'_>) -> (String, String) {
    let title = text::clip(&fault.title()).into();
    match fault {
        Fault::Findings(check) => (format!("check {}", check.name), title),
        Fault::Scenarios(cause) => {
            let mut failures = cause.outcomes.iter().filter_map(|outcome| outcome.failure.as_ref());
            match failures.find_map(|failure| failure.mistake.as_ref()) {
                Some(mistake) => (format!("mistake {}", mistake.name), mistake.advice.clone()),
                None => (cause.key.clone(), title),
            }
        }
    }
}

impl Overview {
    pub fn new(assignment: &str) -> Self {
        Self { assignment: assignment.into(), ..Self::default() }
    }

    /// Students are listed in the order in which they are added.
    pub fn add(&mut self, Entry { id, name, page, mark }: Entry<'_>) {
        let faults = faults(mark);
        for (number, fault) in (1..=MAX_FAULTS).zip(&faults) {
            let (key, title) = kind_of(fault);
            let first = || Shared { title, ..Shared::default() };
            let shared = self.mistakes.entry(key).or_insert_with(first);
            shared.cost = shared.cost + fault.cost();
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
        let reasons = mark.error.iter().chain(&mark.review).take(MAX_REASONS);
        self.students.push(Student {
            id: id.into(),
            name: name.into(),
            page: page.into(),
            status: mark.status,
            score: mark.score,
            reasons: reasons.map(|reason| text::clip(reason).into()).collect(),
            dearest_fault: faults.first().map(|fault| kind_of(fault).1),
        });
    }

    /// Anything else for staff, such as who handed in nothing. One with no lines is left out.
    pub fn notice(&mut self, title: &str, lines: Vec<String>) {
        if !lines.is_empty() {
            self.notices.push((title.into(), lines));
        }
    }
}
