//! The rows of a marking sheet, from the doubts about each mark.

use std::io;

use super::columns::HEADER;
use crate::class::csv_out::{as_text, for_people};
use crate::class::ledger::LedgerRow;
use crate::model::{Blank, Concern, Doubt, Mark, text};

const MAX_REASON_LEN: usize = 1000;

/// The decisions that wait, each kind in the order of the students.
#[derive(Default)]
pub(in crate::class) struct Waiting {
    doubts: Vec<[String; HEADER.len()]>,
    by_hand: Vec<[String; HEADER.len()]>,
    missing: Vec<[String; HEADER.len()]>,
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

impl Waiting {
    pub fn len(&self) -> usize {
        self.doubts.len() + self.by_hand.len() + self.missing.len()
    }

    pub fn add_missing(&mut self, student: &LedgerRow, stamp: &str) {
        let task = "Nothing was handed in. To give a mark, such as 0, fill in score.";
        self.missing.push(empty(student, stamp, ["", "", task, ""]));
    }

    pub fn add(&mut self, student: &LedgerRow, stamp: &str, mark: &Mark) {
        let general = Vec::from_iter(mark.review.iter().filter(|it| it.is_settled_by_review()));
        if !general.is_empty() {
            let why =
                general.iter().map(|it| text::clip_to(&it.line(), MAX_REASON_LEN).into_owned());
            let is_time = general.iter().any(|doubt| doubt.concern == Concern::Time);
            let times = if is_time { "submitted_at, extension or " } else { "" };
            let so_far = mark.score.map(|score| format!(" ({score} so far)")).unwrap_or_default();
            let what = if general.iter().any(|doubt| doubt.concern == Concern::Unknown) {
                "Grade the whole class again, to get the rows for this mark".into()
            } else {
                format!(
                    "Fill in {times}score (out of {}), or write yes under reviewed to keep the mark{so_far}",
                    mark.max
                )
            };
            let task = format!("{what}. Why: {}.", Vec::from_iter(why).join("; "));
            self.doubts.push(empty(student, stamp, ["", "", &task, ""]));
        }
        for Doubt { check, why, .. } in mark.review.iter().filter(|it| it.wants_a_time()) {
            let task = format!("Fill in submitted_at or points: {why}.");
            let about = [check.as_deref().unwrap_or_default(), "", &task, ""];
            self.doubts.push(empty(student, stamp, about));
        }
        for doubt in &mark.review {
            let rows = doubt.blanks.iter().map(|Blank { item, task, most, deducts }| {
                let what = if *deducts { "the points to take off" } else { "points" };
                let task = format!("Fill in {what}: {task}");
                let most = most.map(|most| most.to_string()).unwrap_or_default();
                let [check, item] =
                    [&doubt.check, item].map(|it| it.as_deref().unwrap_or_default());
                empty(student, stamp, [check, item, &task, &most])
            });
            if doubt.is_routine() { &mut self.by_hand } else { &mut self.doubts }.extend(rows);
        }
    }

    /// The whole sheet. Real doubts come first.
    pub(super) fn to_csv(&self) -> io::Result<Vec<u8>> {
        let mut out = for_people(Vec::new())?;
        out.write_record(HEADER)?;
        for row in self.doubts.iter().chain(&self.by_hand).chain(&self.missing) {
            out.write_record(row)?;
        }
        out.into_inner().map_err(|error| error.into_error())
    }
}
