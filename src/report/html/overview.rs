//! What the staff report keeps of a class: a few lines a student, and no failure.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, html};

use super::parts::{Link, address};
use crate::model::{Cause, Concern, Mark, MarkStatus, Points, Timing, Verdict, Visibility, text};
use crate::report::feedback::voided;

/// How many of one student's faults are kept, and how many reasons to look at their work.
const MAX_FAULTS: usize = 20;
const MAX_REASONS: usize = 5;

#[derive(Default)]
pub(crate) struct Overview {
    pub(super) assignment: String,
    pub(super) max: Points,
    pub(super) students: Vec<StudentLine>,
    /// For each kind of real doubt, the reasons of each student who has it, by their index.
    pub(super) doubts: BTreeMap<Concern, BTreeMap<usize, Vec<String>>>,
    /// The indexes of the students who wait for each routine task.
    pub(super) by_hand: BTreeMap<String, Vec<usize>>,
    /// The name of the marking sheet, if one was written.
    pub sheet: Option<String>,
    /// The pass rate of each written scenario, by its file and name.
    pub(super) scenarios: BTreeMap<(String, String), PassRate>,
    pub(super) mistakes: BTreeMap<String, SharedFault>,
    /// Anything else for staff, such as who handed in nothing: titles, each with its lines.
    pub notices: Vec<(String, Vec<String>)>,
    pub(super) void: BTreeSet<String>,
    pub(super) extensions: Vec<String>,
    pub(super) warnings: BTreeSet<String>,
}

pub(super) struct StudentLine {
    pub who: Link,
    /// `None` for a student with no submission and no mark, who has no page either.
    pub status: Option<MarkStatus>,
    pub score: Option<Points>,
    /// Why a person must look, or why there is no score.
    pub reasons: Vec<String>,
    pub worst_fault: Option<String>,
}

impl StudentLine {
    /// A link to the student's page, or to one fault on it.
    pub fn link(&self, fault: Option<usize>) -> Markup {
        let fault = fault.map(|number| format!("#fault-{number}")).unwrap_or_default();
        let target = self.status.map(|_| address(&self.who.page) + &fault);
        html! { a href=[target] { (self.who.label()) } }
    }

    pub fn score(&self) -> String {
        match (self.score, self.status) {
            (_, None) => "missing".into(),
            (None, Some(MarkStatus::NeedsReview)) => "no mark yet".into(),
            (None, _) => "not graded".into(),
            (Some(score), Some(MarkStatus::NeedsReview)) => format!("{score}, provisional"),
            (Some(score), _) => score.to_string(),
        }
    }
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

    /// Each routine task, and how many students wait for it.
    pub fn tasks(&self) -> impl Iterator<Item = (&str, usize)> {
        self.by_hand.iter().map(|(task, students)| (&**task, students.len()))
    }

    pub fn add_missing(&mut self, who: Link) {
        let (status, score, reasons, worst_fault) = Default::default();
        self.students.push(StudentLine { who, status, score, reasons, worst_fault });
    }

    fn add_doubts(&mut self, mark: &Mark) {
        let student = self.students.len();
        for doubt in &mark.review {
            let line = text::clip(&doubt.line()).into_owned();
            if doubt.is_a_task() {
                self.by_hand.entry(line).or_default().push(student);
            } else if !doubt.is_routine() {
                let reasons =
                    self.doubts.entry(doubt.concern).or_default().entry(student).or_default();
                reasons.extend((reasons.len() < MAX_REASONS).then_some(line));
            }
        }
    }

    /// Counts one student's mark. Students are listed in the order in which they are added.
    pub fn add(&mut self, who: Link, mark: &Mark) {
        self.add_doubts(mark);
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
            if !outcome.is_generated()
                && outcome.void.is_none()
                && counted.insert((&outcome.file, &outcome.name))
            {
                let key = (outcome.file.clone(), outcome.name.clone());
                let rate = self.scenarios.entry(key).or_default();
                rate.passed += usize::from(outcome.verdict == Verdict::Pass);
                rate.all += 1;
                rate.visibility = outcome.visibility;
            }
        }
        self.void.extend(voided(mark));
        let until = mark.timing.extended_to.as_deref().and_then(Timing::for_people);
        self.extensions.extend(until.map(|time| format!("{}: until {time}", who.student)));
        self.max = self.max.max(mark.max);
        self.warnings.extend(mark.provenance.isolation.warning());
        let reasons = mark.why_not_final().take(MAX_REASONS);
        self.students.push(StudentLine {
            who,
            status: Some(mark.status),
            score: mark.score,
            reasons: reasons.collect(),
            worst_fault: faults.first().map(|fault| text::clip(&fault.title).into()),
        });
    }
}
