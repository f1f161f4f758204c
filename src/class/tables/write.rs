//! Reads each stored mark once, and writes all the files for staff from them.

use std::fs;

use super::{ClassSummary, feedback_zip, staff_pages, upload};
use crate::class::csv_out::{Rows, as_text, write_sheet};
use crate::class::gradebook::Gradebook;
use crate::class::history::{History, Past};
use crate::class::ledger::LedgerRow;
use crate::class::marking::{Sheets, Waiting, stamp_of};
use crate::class::paths::{
    DIALECTS, FEEDBACK, GRADES, HISTORY, INDEX, INFERRED, LEDGER, MARKS, MOVED, SIMILARITY, STAFF,
    STAMPS, STUDENTS, SUBMISSIONS,
};
use crate::class::{Folder, Ledger, stored};
use crate::model::{Mark, MarkStatus, Points, Provenance, Stop, text};
use crate::report::html::{self, Overview};

/// Advice, since Moodle skips a row whose mark changed after the time in `Last modified (grade)`.
const STALE_WORKSHEET: &str = "if you have uploaded this worksheet before, download it again and \
    regrade, or tick \"Allow updating records that have been modified more recently\"";

/// What is gathered while the marks are read. No mark is kept.
struct Tables<'a> {
    folder: &'a Folder,
    ledger: &'a Ledger,
    history: History,
    summary: ClassSummary,
    overview: Overview,
    waiting: Waiting,
    /// The rows whose marks are final.
    finals: Vec<(&'a LedgerRow, Points)>,
    grades: Rows,
    moved: Rows,
}

/// Writes the files for the whole class, and makes these the marks that the next run compares with.
pub(crate) fn write_tables(folder: &Folder, ledger: &Ledger) -> Result<ClassSummary, Stop> {
    let mut summary = ClassSummary::default();
    summary.notices.clone_from(&ledger.notices);
    let (history, overview) =
        (folder.load(HISTORY)?.unwrap_or_default(), Overview::new(&ledger.assignment));
    let (waiting, finals, grades, moved) = Default::default();
    let mut tables =
        Tables { folder, ledger, history, summary, overview, waiting, finals, grades, moved };
    if !ledger.is_partial {
        tables.remove_stale()?;
    }
    tables.read_marks()?;
    tables.summary.wrote(INDEX, "the staff report: start here");
    tables.write_marking()?;
    tables.write_grades()?;
    tables.write_moved()?;
    let Tables { history, mut summary, mut overview, finals, .. } = tables;
    upload::write(folder, ledger, &finals, &mut summary)?;
    summary.wrote("students/", "each student's feedback, safe to send to them");
    if ledger.shard.is_some() {
        folder.remove(FEEDBACK)?;
    } else {
        folder.stream(FEEDBACK, |out| feedback_zip::write(folder, ledger, &finals, out))?;
        summary.wrote(FEEDBACK, "the feedback on final marks");
    }
    if folder.path(INFERRED).is_dir() {
        summary.wrote("inferred/", "each program's dialect, to correct and give to `--dialects`");
    }
    let task = |(task, students)| format!("{task} ({})", text::count(students, "student"));
    summary.tasks = overview.tasks().map(task).collect();
    overview.notices.clone_from(&summary.notices.0);
    folder.write(INDEX, html::staff_report(&overview).as_bytes())?;
    // These come last, so that a run which fails is not the one that the next compares with.
    folder.save(LEDGER, ledger)?;
    folder.save(HISTORY, &history)?;
    folder.finish().map(|()| summary)
}

impl<'a> Tables<'a> {
    fn remove_stale(&self) -> Result<(), Stop> {
        let marked = || self.ledger.rows.iter().filter(|row| row.has_mark());
        for (kind, ending) in [(STUDENTS, ""), (MARKS, ""), (STAFF, ".html")] {
            let names = marked().map(|row| format!("{}{ending}", row.folder));
            self.folder.keep_only(kind, &names.collect())?;
        }
        for (kind, ending) in
            [(SUBMISSIONS, ""), (SIMILARITY, ""), (DIALECTS, ".yaml"), (INFERRED, ".yaml")]
        {
            let names = marked().flat_map(|row| &row.submission).map(|it| it.clone() + ending);
            self.folder.keep_only(kind, &names.collect())?;
        }
        Ok(())
    }

    fn read_marks(&mut self) -> Result<(), Stop> {
        let Ledger { assignment, max, rows, .. } = self.ledger;
        let (marked, mut at) = (Vec::from_iter(rows.iter().filter(|row| row.has_mark())), 0);
        for row in rows {
            if !row.has_mark() {
                self.add_grades(row, None);
                self.waiting.add_missing(row, &stamp_of(None));
                self.overview.add_missing(staff_pages::link(row));
                continue;
            }
            let mark = stored::load(self.folder, row).unwrap_or_else(|| {
                let why = "there is no stored mark for it: grade the whole class".into();
                Mark::not_graded(assignment, *max, why, Provenance::default())
            });
            let version =
                |own| fs::read_to_string(self.folder.path(STAMPS).join(own)).unwrap_or_default();
            let work = row.submission.as_ref().map(version);
            self.add_grades(row, Some(&mark));
            self.add_to_history(row, &mark, work.as_deref());
            self.waiting.add(row, &stamp_of(work.as_deref()), &mark);
            self.overview.add(staff_pages::link(row), &mark);
            let history = self.history.get(&row.folder).map_or(&[][..], |past| &past.changes);
            staff_pages::write(self.folder, &marked, at, &mark, history)?;
            at += 1;
        }
        Ok(())
    }

    fn add_grades(&mut self, row: &'a LedgerRow, mark: Option<&Mark>) {
        let (status, score) = (self.summary.count(row, mark), mark.and_then(|mark| mark.score));
        let is_final = mark.is_some_and(|mark| mark.status == MarkStatus::Graded);
        self.finals.extend(score.filter(|_| is_final).map(|score| (row, score)));
        let shown = |points: Option<Points>| points.map(|it| it.to_string()).unwrap_or_default();
        let max = self.ledger.max.to_string();
        let mut cells =
            vec![as_text(&row.id), as_text(&row.name), shown(score), max, status.into()];
        cells.extend(self.ledger.checks.iter().map(|name| {
            let check = mark.iter().flat_map(|it| &it.checks).find(|it| it.name == *name);
            shown(score.and(check).map(|check| check.earned - check.deducted))
        }));
        let mut notes = Vec::from_iter(mark.into_iter().flat_map(Mark::why_not_final));
        notes.extend(row.notes.iter().map(|it| text::clip(it).into()));
        let extension = mark.and_then(|mark| mark.timing.extended_to.as_ref());
        notes.extend(extension.map(|until| format!("extension until {until}")));
        cells.extend([row.submitted_at.clone(), as_text(&notes.join(" | "))]);
        self.grades.add(&cells);
    }

    fn add_to_history(&mut self, row: &LedgerRow, mark: &Mark, work: Option<&str>) {
        let Some(score) = mark.score else { return };
        let past = self.history.entry(row.folder.clone());
        let past = past.or_insert_with(|| Past::first(score, mark));
        let Some((was, why)) = past.update(score, mark, work) else { return };
        let first = why.first().map_or("", String::as_str);
        let more = if why.len() > 1 { ", and more" } else { "" };
        let line = format!("{}: from {was} to {score}: {first}{more}", row.title());
        self.summary.notices.add("Mark moved", line);
        let [id, name, why] = [&row.id, &row.name, &why.join("; ")].map(|it| as_text(it));
        self.moved.add(&[id, name, was.to_string(), score.to_string(), why]);
    }

    fn write_grades(&mut self) -> Result<(), Stop> {
        let checks = Vec::from_iter(self.ledger.checks.iter().map(String::as_str));
        let header =
            [&["id", "name", "score", "max", "status"], &checks[..], &["submitted_at", "notes"]];
        self.summary.wrote(GRADES, "every mark, check by check");
        self.folder.stream(GRADES, |out| write_sheet(out, &header.concat(), &[&self.grades]))
    }

    fn write_marking(&mut self) -> Result<(), Stop> {
        let inputs = Folder::remembered(self.folder.root())?.unwrap_or_default();
        let Sheets { current, unread } = Sheets::write(self.folder, &self.waiting, &inputs)?;
        for name in unread {
            let line = format!("{name}: its decisions count once you name it with --adjustments");
            self.summary.notices.add("Filled in, but not given back", line);
        }
        if let Some(name) = &current {
            let about = match self.waiting.len() {
                0 => "nothing waits; add a row for any exception".into(),
                rows => format!(
                    "{} to fill in, and to give back with --adjustments",
                    text::count(rows, "row")
                ),
            };
            self.summary.wrote(name, about);
        }
        self.overview.sheet = current;
        Ok(())
    }

    fn write_moved(&mut self) -> Result<(), Stop> {
        if self.moved.count == 0 {
            return self.folder.remove(MOVED);
        }
        self.summary.wrote(MOVED, "whose mark moved since the last run, and why");
        let before =
            Folder::last_ledger(self.folder.root()).ok().flatten().and_then(|it| it.gradebook);
        if before.as_ref().is_some_and(Gradebook::is_moodle) && before == self.ledger.gradebook {
            let title = "Moodle may skip the marks that moved";
            self.summary.notices.add(title, STALE_WORKSHEET.into());
        }
        let header = ["id", "name", "before", "after", "reason"];
        self.folder.stream(MOVED, |out| write_sheet(out, &header, &[&self.moved]))
    }
}
