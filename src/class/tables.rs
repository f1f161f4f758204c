//! The whole class's files: grades.csv, the LMS upload, the feedback zip, and whose mark moved.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::io::{self, Seek, Write};
use std::path::PathBuf;

use zip::write::SimpleFileOptions;

use super::ledger::{History, LedgerRow, Notices};
use super::paths::{
    DIALECTS, FEEDBACK, GRADES, GROUP_PAGES, HISTORY, INDEX, INFERRED, LEDGER, MARKS, MOVED,
    SIMILARITY, STAFF, STUDENTS, SUBMISSIONS, UPLOAD, staff_page,
};
use super::sheet::is_number;
use super::{Folder, Ledger};
use crate::model::{AdjustmentKind, Mark, MarkStatus, Points, Provenance, Stop, text};
use crate::report::html::{self, Entry, Overview};

/// Advice, since Moodle skips a row whose mark changed after the time in `Last modified (grade)`.
const STALE_WORKSHEET: &str = "if you have uploaded this worksheet before, download it again and \
    regrade, or tick \"Allow updating records that have been modified more recently\"";

/// What staff are told at the end.
#[derive(Default)]
pub(crate) struct ClassSummary {
    pub graded: usize,
    /// The students whose marks need review, each with the first reason.
    pub needs_review: Vec<String>,
    pub not_graded: Vec<String>,
    pub missing: usize,
    pub notices: Notices,
    /// The files that were written, each with what it is for.
    pub files: Vec<(&'static str, &'static str)>,
}

/// What is gathered while the marks are read, each once. No mark is kept.
struct Tables<'a> {
    folder: &'a Folder,
    ledger: &'a Ledger,
    history: History,
    summary: ClassSummary,
    overview: Overview,
    /// The rows whose marks are final.
    finals: Vec<(&'a LedgerRow, Points)>,
    moved: Vec<[String; 4]>,
}

/// A cell that a spreadsheet will not take for a formula.
fn as_text(cell: &str) -> String {
    let cell = text::visible(cell);
    let is_formula = cell.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula { format!("'{cell}") } else { cell.into() }
}

/// A CSV writer that begins with a byte-order mark, without which Excel garbles names.
fn for_people<W: Write>(mut out: W) -> io::Result<csv::Writer<W>> {
    out.write_all("\u{feff}".as_bytes())?;
    Ok(csv::Writer::from_writer(out))
}

/// Writes the files for the whole class, and makes these the marks that the next run compares with.
pub(crate) fn write_tables(folder: &Folder, ledger: &Ledger) -> Result<ClassSummary, Stop> {
    let files = vec![
        (INDEX, "the staff report: start here"),
        ("students/", "safe to send, each its own"),
        (GRADES, "every mark, check by check"),
    ];
    let summary = ClassSummary { notices: ledger.notices.clone(), files, ..Default::default() };
    let history = folder.load(HISTORY)?.unwrap_or_default();
    let (overview, finals, moved) = (Overview::new(&ledger.assignment), Vec::new(), Vec::new());
    let mut tables = Tables { folder, ledger, history, summary, overview, finals, moved };
    if !ledger.is_partial {
        tables.remove_stale()?;
    }
    folder.stream(GRADES, |out| tables.write_grades(out))?;
    tables.write_moved()?;
    tables.write_upload()?;
    if ledger.shard.is_some() {
        folder.remove(FEEDBACK)?;
    } else {
        folder.stream(FEEDBACK, |out| tables.write_feedback(out))?;
        tables.summary.files.push((FEEDBACK, "the feedback on final marks"));
    }
    if folder.path(INFERRED).is_dir() {
        tables
            .summary
            .files
            .push(("inferred/", "each program's dialect, to correct and give to `--dialects`"));
    }
    tables.overview.notices.clone_from(&tables.summary.notices.0);
    folder.write(INDEX, html::staff_report(&tables.overview).as_bytes())?;
    // These come last, so that a run which fails is not the one that the next compares with.
    folder.save(LEDGER, ledger)?;
    folder.save(HISTORY, &tables.history)?;
    folder.finish().map(|()| tables.summary)
}

impl<'a> Tables<'a> {
    fn remove_stale(&self) -> Result<(), Stop> {
        let handed_in = || self.ledger.rows.iter().filter(|row| row.submission.is_some());
        for (kind, ending) in [(STUDENTS, ""), (MARKS, ""), (STAFF, ".html")] {
            let names = handed_in().map(|row| format!("{}{ending}", row.folder));
            self.folder.keep_only(kind, &names.collect())?;
        }
        for (kind, ending) in
            [(SUBMISSIONS, ""), (SIMILARITY, ""), (DIALECTS, ".yaml"), (INFERRED, ".yaml")]
        {
            let names = handed_in().flat_map(|row| &row.submission).map(|it| it.clone() + ending);
            self.folder.keep_only(kind, &names.collect())?;
        }
        Ok(())
    }

    fn write_grades(&mut self, out: &mut dyn Write) -> io::Result<()> {
        let Ledger { assignment, max, checks, rows, .. } = self.ledger;
        let mut out = for_people(out)?;
        let header = ["id", "name", "score", "max", "status"].into_iter();
        let header = header.chain(checks.iter().map(String::as_str));
        out.write_record(header.chain(["submitted_at", "notes"]).map(as_text))?;
        for row in rows {
            let mark = row.submission.as_ref().map(|_| {
                let loaded = self.folder.load(&format!("{MARKS}/{}", row.folder));
                loaded.ok().flatten().unwrap_or_else(|| {
                    let why = "there is no stored mark for it: grade the whole class".into();
                    Mark::not_graded(assignment, *max, why, Provenance::default())
                })
            });
            let status = self.count(row, mark.as_ref());
            let shown =
                |points: Option<Points>| points.map(|it| it.to_string()).unwrap_or_default();
            let score = shown(mark.as_ref().and_then(|mark| mark.score));
            let has_score = !score.is_empty();
            let mut cells =
                vec![as_text(&row.id), as_text(&row.name), score, max.to_string(), status.into()];
            cells.extend(checks.iter().map(|name| {
                let check = mark.iter().flat_map(|it| &it.checks).find(|it| it.name == *name);
                shown(check.filter(|_| has_score).map(|check| check.earned - check.deducted))
            }));
            let reasons = mark.iter().flat_map(Mark::why_not_final);
            let notes =
                Vec::from_iter(reasons.chain(row.notes.iter().map(|it| text::clip(it).into())));
            cells.extend([row.submitted_at.clone(), as_text(&notes.join(" | "))]);
            out.write_record(cells)?;
            if let Some(mark) = &mark {
                let page = &staff_page(&row.folder);
                self.overview.add(Entry { id: &row.id, name: &row.name, page, mark });
            }
        }
        out.flush()
    }

    /// Adds a row to the summary and the history, and gives its status.
    fn count(&mut self, row: &'a LedgerRow, mark: Option<&Mark>) -> &'static str {
        let Some(mark) = mark else {
            self.summary.missing += 1;
            self.summary.notices.add("No submission", row.title());
            return "missing";
        };
        let why = mark.why_not_final().next().unwrap_or_default();
        let with_reason = format!("{}: {why}", row.title());
        if mark.status == MarkStatus::NeedsReview {
            self.summary.needs_review.push(with_reason.clone());
        }
        let Some(score) = mark.score else {
            if mark.status == MarkStatus::NeedsReview {
                return "needs_review";
            }
            self.summary.not_graded.push(with_reason);
            return "not_graded";
        };
        let was = self.history.get(&row.folder).map_or(score, |past| past.score);
        if was != score {
            let line = format!("{}: from {was} to {score}", row.title());
            self.summary.notices.add("Mark moved", line);
            let (id, name) = (as_text(&row.id), as_text(&row.name));
            self.moved.push([id, name, was.to_string(), score.to_string()]);
        }
        let raise = mark.adjusted_by(AdjustmentKind::Kept);
        if raise > Points::ZERO {
            let line = format!("{}: {score}, in place of {}", row.title(), score - raise);
            self.summary.notices.add("Mark kept by --no-lower", line);
        }
        self.history.entry(row.folder.clone()).or_default().update(score, mark);
        if mark.status == MarkStatus::NeedsReview {
            return "needs_review";
        }
        self.summary.graded += 1;
        self.finals.push((row, score));
        "graded"
    }

    fn write_moved(&mut self) -> Result<(), Stop> {
        if self.moved.is_empty() {
            return self.folder.remove(MOVED);
        }
        self.summary.files.push((MOVED, "whose mark moved since the last run"));
        let before =
            Folder::last_ledger(self.folder.root()).ok().flatten().and_then(|it| it.gradebook);
        if before.as_ref().is_some_and(|book| book.is_moodle) && before == self.ledger.gradebook {
            let title = "Moodle may skip the marks that moved";
            self.summary.notices.add(title, STALE_WORKSHEET.into());
        }
        self.folder.stream(MOVED, |out| {
            let mut out = for_people(out)?;
            out.write_record(["id", "name", "before", "after"])?;
            self.moved.iter().try_for_each(|row| out.write_record(row))?;
            out.flush()
        })
    }

    fn write_upload(&mut self) -> Result<(), Stop> {
        let (Some(book), None) = (&self.ledger.gradebook, self.ledger.shard) else {
            return self.folder.remove(UPLOAD);
        };
        let notices = &mut self.summary.notices;
        if let Some(out_of) = book.out_of.filter(|&out_of| out_of != self.ledger.max) {
            let line = format!("{out_of}, not {}; marks are not scaled", self.ledger.max);
            notices.add("The gradebook has another maximum", line);
        }
        let mut marks = HashMap::new();
        for &(row, score) in &self.finals {
            let absent = || Some("is not in the gradebook".into());
            if let Some(why) = row.gradebook_row.map_or_else(absent, |at| book.objection(at, score))
            {
                notices.add("The upload will not set", format!("{}: {why}", row.title()));
            }
            marks.extend(row.gradebook_row.map(|at| (at, (score, row.folder.clone()))));
        }
        let feedback = |own: &str| {
            fs::read_to_string(self.folder.path(STUDENTS).join(own).join("feedback.txt"))
        };
        let about = if book.is_moodle { "your Moodle worksheet" } else { "your Canvas gradebook" };
        self.summary.files.push((UPLOAD, about));
        self.folder.stream(UPLOAD, |out| book.write(&marks, feedback, out))
    }

    fn write_feedback(&self, out: impl Write + Seek) -> io::Result<()> {
        let (mut zip, mut names) = (zip::ZipWriter::new(out), HashSet::new());
        let options = SimpleFileOptions::default().compression_level(Some(1));
        for (row, _) in &self.finals {
            if let Some((page, name)) = self.page_for(row).zip(self.name_in_zip(row))
                && names.insert(name.clone())
            {
                zip.start_file(name, options)?;
                zip.write_all(&fs::read(page)?)?;
            }
        }
        zip.finish().map(drop).map_err(io::Error::from)
    }

    /// The student's own page. A Moodle group shares one, once all its marks for it are final.
    fn page_for(&self, row: &LedgerRow) -> Option<PathBuf> {
        if row.group.is_none() {
            return Some(self.folder.path(STUDENTS).join(&row.folder).join("feedback.html"));
        }
        let members = self.ledger.rows.iter().filter(|it| it.group == row.group).count();
        let is_alike = |it: &LedgerRow| it.group == row.group && it.submission == row.submission;
        let alike = self.finals.iter().filter(|(it, _)| is_alike(it));
        let page = self.folder.path(GROUP_PAGES).join(row.submission.as_ref()?);
        (alike.count() == members && page.exists()).then_some(page)
    }

    /// The name of a row's page in the zip. Moodle goes by the number after the first underscore.
    /// In a group assignment that is the group's, and every member gets the file.
    fn name_in_zip(&self, row: &LedgerRow) -> Option<String> {
        let (name, number) = match (&row.group, &self.ledger.gradebook) {
            _ if !self.ledger.is_moodle => return Some(format!("{}/feedback.html", row.folder)),
            (Some((name, number)), _) => (name, &**number),
            (None, Some(book)) => (&row.name, book.participant(row.gradebook_row?)?),
            (None, None) => (&row.name, &*row.id),
        };
        if !is_number(number) {
            return None;
        }
        let plain =
            |text: &str| text.replace(|c: char| !c.is_alphanumeric(), " ").trim().to_owned();
        let name = Some(plain(name)).filter(|name| !name.is_empty());
        let name = name.as_deref().unwrap_or("Participant");
        Some(format!("{name}_{number}_assignsubmission_file_feedback.html"))
    }
}
