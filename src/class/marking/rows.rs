//! The rows of a marking sheet, from the doubts about each mark.

use std::io;

use super::columns::HEADER;
use crate::class::csv_out::{Rows, as_text, write_sheet};
use crate::class::ledger::LedgerRow;
use crate::model::{Blank, Concern, Doubt, Mark, text};

const MAX_REASON_LEN: usize = 1000;

/// The decisions that wait, each kind in the order of the students.
#[derive(Default)]
pub(in crate::class) struct Waiting {
    doubts: Rows,
    by_hand: Rows,
    missing: Rows,
}

/// A row with nothing decided in it. `about` is its check, its item, its task and its most points.
fn empty(student: &LedgerRow, stamp: &str, about: [&str; 4]) -> [String; HEADER.len()] {
    let mut row: [String; HEADER.len()] = Default::default();
    let known = [&*student.id, &student.name].into_iter().chain(about);
    for (cell, text) in row.iter_mut().zip(known) {
        *cell = as_text(text);
    }
    row[HEADER.len() - 1] = stamp.into();
    row
}

/// The task for the doubts that one row settles together, if there are any.
fn review_task(mark: &Mark) -> Option<String> {
    let doubts = Vec::from_iter(mark.review.iter().filter(|it| it.is_settled_by_review()));
    let has = |concern| doubts.iter().any(|doubt| doubt.concern == concern);
    let what = if has(Concern::Unknown) {
        "Grade the whole class again, to get the rows for this mark".into()
    } else {
        let times = if has(Concern::Time) { "submitted_at, extension or " } else { "" };
        let so_far = mark.score.map(|score| format!(" ({score} so far)")).unwrap_or_default();
        let keep = format!("write yes under reviewed to keep the mark{so_far}");
        format!("Fill in {times}score (out of {}), or {keep}", mark.max)
    };
    let why = doubts.iter().map(|it| text::clip_to(&it.line(), MAX_REASON_LEN).into_owned());
    (!doubts.is_empty()).then(|| format!("{what}. Why: {}.", Vec::from_iter(why).join("; ")))
}

impl Waiting {
    pub fn len(&self) -> usize {
        self.doubts.count + self.by_hand.count + self.missing.count
    }

    pub fn add_missing(&mut self, student: &LedgerRow, stamp: &str) {
        let task = "Nothing was handed in. To give a mark, such as 0, fill in score.";
        self.missing.add(&empty(student, stamp, ["", "", task, ""]));
    }

    pub fn add(&mut self, student: &LedgerRow, stamp: &str, mark: &Mark) {
        if let Some(task) = review_task(mark) {
            self.doubts.add(&empty(student, stamp, ["", "", &task, ""]));
        }
        for Doubt { check, why, .. } in mark.review.iter().filter(|it| it.wants_a_time()) {
            let task = format!("Fill in submitted_at or points: {why}.");
            let about = [check.as_deref().unwrap_or_default(), "", &task, ""];
            self.doubts.add(&empty(student, stamp, about));
        }
        for doubt in &mark.review {
            let rows = if doubt.is_routine() { &mut self.by_hand } else { &mut self.doubts };
            for Blank { item, task, most, deducts } in &doubt.blanks {
                let what = if *deducts { "the points to take off" } else { "points" };
                let task = format!("Fill in {what}: {task}");
                let most = most.map(|most| most.to_string()).unwrap_or_default();
                let [check, item] =
                    [&doubt.check, item].map(|it| it.as_deref().unwrap_or_default());
                rows.add(&empty(student, stamp, [check, item, &task, &most]));
            }
        }
    }

    /// The whole sheet. Real doubts come first.
    pub(super) fn to_csv(&self) -> io::Result<Vec<u8>> {
        let mut out = Vec::new();
        write_sheet(&mut out, &HEADER, &[&self.doubts, &self.by_hand, &self.missing]).map(|()| out)
    }
}
