//! Reads what staff have decided: `--adjustments`, of which a marking sheet is one kind.

use std::collections::HashMap;

use super::rows::{IdsBy, Lines, Records, check_named, meant};
use super::times::extension;
use crate::assignment::{Assignment, CheckRow, Worth};
use crate::class::cohort::Student;
use crate::class::dates::Calendar;
use crate::class::listing::Contents;
use crate::class::marking::{Columns, stamp_of};
use crate::class::sheet::{self, Row, Sheet};
use crate::class::work;
use crate::grading::{FinalScore, Given, Review};
use crate::model::{Points, Visibility};
use crate::yaml::Problem;

const OUT_OF_DATE: &str = "Out of date: these rows are about other work, and do not count";
const TIME: &str = "the time of handing in";

fn decision_on(what: &str, student: &Student) -> String {
    format!("{what} for {}", student.row.title())
}

/// What the sheets that were read so far have held.
#[derive(Default)]
pub(super) struct Seen {
    /// Decisions that can be made only once.
    decisions: Lines,
    /// Bonuses and penalties, of which one sheet may repeat its own.
    amounts: Lines,
    /// The stamp of each submission that a row was about.
    stamps: HashMap<usize, Option<String>>,
    pub has_times: bool,
}

impl Seen {
    /// The stamp of the student's work, unless this run does not read that work.
    fn stamp(&mut self, student: &Student, contents: Option<&Contents>) -> Option<String> {
        let Some((own, contents)) = student.hand_in.zip(contents) else {
            return (!student.has_work()).then(|| stamp_of(None));
        };
        let of_work = || work::version(contents).ok().map(|(it, _)| stamp_of(Some(&it)));
        self.stamps.entry(own).or_insert_with(of_work).clone()
    }
}

/// One row, as it is read for one student.
struct Decision<'a> {
    sheet: &'a Sheet<'a>,
    row: &'a Row,
    at: &'a Columns,
    assignment: &'a Assignment,
    calendar: &'a Calendar,
}

impl Records<'_> {
    pub(super) fn adjustments(
        &mut self,
        sheet: &Sheet<'_>,
        seen: &mut Seen,
    ) -> Result<(), Problem> {
        let at = &Columns::of(sheet)?;
        let rows = sheet.rows.iter().filter(|row| at.work.is_none() || at.is_filled(row));
        let times =
            rows.clone().flat_map(|row| [row.cell(at.extension), row.cell(at.submitted_at)]);
        let (calendar, assignment) = (&self.calendar.for_column(times), self.assignment);
        let ids = if at.work.is_some() { IdsBy::Referee } else { IdsBy::Staff };
        let mut out_of_date = Vec::new();
        self.each_row(rows, sheet, ids, |row, student, work| {
            let decision = Decision { sheet, row, at, assignment, calendar };
            // More time is given to the student, whatever they hand in.
            decision.extension(student, seen)?;
            let stamp = row.cell(at.work);
            if stamp.is_empty()
                || seen.stamp(student, work).is_none_or(|now| now.eq_ignore_ascii_case(stamp))
            {
                return decision.about_the_work(student, seen);
            }
            decision.time_of_the_original(student, seen)?;
            if at.is_about_the_work(row) {
                out_of_date.push(sheet.at(row, student.row.title()).title);
                student.circumstances.review =
                    student.circumstances.review.max(Review::OfOtherWork);
            }
            Ok(())
        });
        for line in out_of_date {
            self.cohort.notices.add(OUT_OF_DATE, line);
        }
        Ok(())
    }
}

impl Decision<'_> {
    fn cell(&self, column: Option<usize>) -> Option<&str> {
        Some(self.row.cell(column)).filter(|cell| !cell.is_empty())
    }

    fn read<T>(
        &self,
        column: Option<usize>,
        parse: impl FnOnce(&str) -> Result<T, String>,
    ) -> Result<Option<T>, Problem> {
        self.cell(column).map(parse).transpose().map_err(|why| self.bad(column, why))
    }

    fn bad(&self, column: Option<usize>, advice: impl Into<String>) -> Problem {
        self.sheet.bad_cell(self.row, column.unwrap_or_default(), advice)
    }

    fn once(&self, what: &str, student: &Student, seen: &mut Seen) -> Result<(), Problem> {
        seen.decisions.once(decision_on(what, student), self.sheet, self.row)
    }

    fn reason(&self) -> Option<String> {
        self.cell(self.at.reason).map(String::from)
    }

    fn check(&self) -> Option<String> {
        self.cell(self.at.check).map(|name| check_named(self.assignment, name))
    }

    /// The row of the assignment that it names.
    fn known_check(&self) -> Option<&CheckRow> {
        let name = self.check()?;
        self.assignment.checks.iter().find(|check| check.name == name)
    }

    fn extension(&self, student: &mut Student, seen: &mut Seen) -> Result<(), Problem> {
        let Some(more) = self.read(self.at.extension, |cell| extension(cell, self.calendar))?
        else {
            return Ok(());
        };
        (student.circumstances.extension, seen.has_times) = (Some(more), true);
        self.once("an extension", student, seen)
    }

    /// Takes in all that the row decides about the student's work.
    fn about_the_work(&self, student: &mut Student, seen: &mut Seen) -> Result<(), Problem> {
        let (at, is_reviewed) = (self.at, self.read(self.at.reviewed, sheet::yes_or_no)?);
        let score = self.read(at.score, sheet::number)?;
        match self.read(at.points, sheet::number)? {
            Some(_) if score.is_some() => {
                let problem = self.sheet.at(self.row, "this row has both `points` and a `score`");
                return Err(problem.help("`score` is the final mark for the whole assignment"));
            }
            Some(points) => self.points(points, student, seen)?,
            None if at.is_reason_alone(self.row) && is_reviewed != Some(true) => {
                let help = "add its `points`; a remark for the student goes under `comment`";
                return Err(self
                    .sheet
                    .at(self.row, "this row has a reason and no points")
                    .help(help));
            }
            None => {}
        }
        if let Some(points) = score {
            self.score(points, student, seen)?;
        }
        // In a marking sheet, the row of one check says nothing of the student's other doubts.
        let is_of_one_check = at.work.is_some() && self.check().is_some();
        if score.is_none() && is_reviewed == Some(true) && !is_of_one_check {
            self.review(student);
        }
        self.time(student, seen)?;
        self.comment(student);
        Ok(())
    }

    fn review(&self, student: &mut Student) {
        match self.cell(self.at.work) {
            Some(_) => student.circumstances.review = Review::OfTheDoubts,
            None => student.reviews.push(self.reason().unwrap_or_default()),
        }
    }

    fn points(
        &self,
        points: Points,
        student: &mut Student,
        seen: &mut Seen,
    ) -> Result<(), Problem> {
        let Self { sheet, row, at, .. } = *self;
        if !student.has_work() && (points != Points::ZERO || at.work.is_some()) {
            let title = format!("{} has no submission to adjust", student.row.title());
            let help = "add their work with `--replace`, or give their mark under `score`";
            return Err(sheet.at(row, title).help(help));
        }
        let Some(check) = self.check() else {
            if self.cell(at.item).is_some() {
                return Err(self.bad(at.item, "name the item's check under `check`"));
            }
            let no_reason =
                || sheet.at(row, "this adjustment has no reason").help("students see it");
            let reason = self.reason().ok_or_else(no_reason)?;
            let what = format!("`{reason}` for {}", student.row.title());
            seen.amounts.in_one_sheet(what, sheet, row)?;
            student.circumstances.adjustments.push((points, reason));
            return Ok(());
        };
        if points < Points::ZERO {
            return Err(self.bad(at.points, "write what the check earns or deducts, with no sign"));
        }
        let own = self.known_check();
        let items = own.map(|check| check.items()).unwrap_or_default();
        let item = self.cell(at.item).map(|it| meant(it, items.iter().map(|it| it.0)).to_owned());
        let what = item.as_ref().map_or(format!("`{check}`"), |it| format!("`{it}` of `{check}`"));
        let given = Given { check, item, points, reason: self.reason() };
        let most = own.and_then(|check| given.most(check, self.assignment.max()));
        if let (Some(then), Some(now)) = (self.read(at.out_of, sheet::number)?, most)
            && then != now
        {
            let title = format!("this row is out of date: {what} is now out of {now}, not {then}");
            return Err(sheet.at(row, title).help("correct its `points` and its `out_of`"));
        }
        student.circumstances.given.push(given);
        self.once(&what, student, seen)
    }

    fn score(&self, points: Points, student: &mut Student, seen: &mut Seen) -> Result<(), Problem> {
        if points < Points::ZERO {
            return Err(self.bad(self.at.score, "write the final mark, with no sign"));
        }
        if self.check().is_some() {
            let advice =
                "a check's mark goes under `points`; a final score needs a row with no `check`";
            return Err(self.bad(self.at.score, advice));
        }
        let highest = self.assignment.cap.unwrap_or(self.assignment.max());
        if points > highest {
            let advice = format!(
                "it is above the highest mark, {highest}: correct it, or raise `score.cap` in the assignment"
            );
            return Err(self.bad(self.at.score, advice));
        }
        let absent = || (!student.has_work()).then(|| "no work was handed in".into());
        let reason = self.reason().or_else(absent);
        if self.cell(self.at.work).is_none() {
            student.scores.push(FinalScore { points, reason });
            return Ok(());
        }
        student.circumstances.score = Some(FinalScore { points, reason });
        self.review(student);
        self.once("a final score", student, seen)
    }

    fn time(&self, student: &mut Student, seen: &mut Seen) -> Result<(), Problem> {
        let Some(time) = self.read(self.at.submitted_at, |cell| self.calendar.moment(cell))? else {
            return Ok(());
        };
        seen.has_times = true;
        match self.known_check().filter(|check| check.due.is_some()) {
            Some(CheckRow { name, .. }) => {
                self.once(&format!("the time of `{name}`"), student, seen)?;
                student.circumstances.check_times.push((name.clone(), time));
                Ok(())
            }
            None => {
                student.circumstances.submitted_at = Some(time);
                self.once(TIME, student, seen)
            }
        }
    }

    /// Gives a repaired copy the time in a row about its original, unless it has been given its own.
    fn time_of_the_original(&self, student: &mut Student, seen: &Seen) -> Result<(), Problem> {
        let has_its_own = seen.decisions.has(&decision_on(TIME, student));
        if student.keeps_time && self.check().is_none() && !has_its_own {
            let time = self.read(self.at.submitted_at, |cell| self.calendar.moment(cell))?;
            student.circumstances.submitted_at = time.or(student.circumstances.submitted_at);
        }
        Ok(())
    }

    fn comment(&self, student: &mut Student) {
        let Some(text) = self.cell(self.at.comment) else { return };
        // Students see the name of any check that counts, and the items only of a visible one.
        let check = self.known_check().filter(|it| !matches!(it.worth, Worth::Note));
        let is_visible = check.is_some_and(|it| it.visibility == Visibility::Visible);
        let about = check
            .map(|it| &*it.name)
            .into_iter()
            .chain(self.cell(self.at.item).filter(|_| is_visible));
        let comment = about.map(|name| format!("{name}: ")).chain([text.into()]).collect();
        if !student.circumstances.comments.contains(&comment) {
            student.circumstances.comments.push(comment);
        }
    }
}
