//! Puts a cohort together from the download, the staff's sheets and the last run.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use jiff::tz::TimeZone;

use super::cohort::{Cohort, MatchedSubmission, Student, load_dialect};
use super::download::{Download, HandIn, Known, Layout};
use super::gradebook::Gradebook;
use super::ledger::LedgerRow;
use super::owners::Owners;
use super::paths::safe_name;
use super::people::{People, Person};
use super::role::{self, Role};
use super::sheet::Sheet;
use super::{ClassInputs, Ledger, records, replace};
use crate::assignment::Assignment;
use crate::model::{Concern, Doubt};
use crate::yaml::{Problem, Problems};

impl Cohort {
    /// Reads the class, and finds every slip in the staff's files before anything is run. Those who
    /// handed in for the `earlier` run are part of it, whether or not the download has their work.
    pub fn gather(
        class: &Path,
        out: &Path,
        inputs: &ClassInputs,
        assignment: &Assignment,
        earlier: Option<&Ledger>,
    ) -> Result<Self, Problems> {
        let questions = assignment.quizzes().flat_map(|quiz| &quiz.questions);
        role::check_names(&inputs.column, &Vec::from_iter(questions.map(|it| &*it.id)))?;
        let read = |path: &Option<PathBuf>| {
            path.as_ref().map(|path| Sheet::read(path, &inputs.column)).transpose()
        };
        let (mut book, roster) = (read(&inputs.gradebook)?, read(&inputs.roster)?);
        let gradebook = book.as_mut().map(|sheet| Gradebook::of(sheet, assignment)).transpose()?;
        Gradebook::check_fit(gradebook.as_ref(), inputs.fit)?;
        let mut people = People::default();
        book.iter().try_for_each(|sheet| people.enrol(sheet, true))?;
        roster.iter().try_for_each(|sheet| people.enrol(sheet, false))?;
        let has_list = book.is_some() || roster.is_some();
        let has_logins =
            roster.is_some_and(|it| it.has_header("githubusername") || it.has_header("githubid"));

        let besides = [out.into(), assignment.folder.join(".")].into_iter().chain(inputs.files());
        let besides: Vec<PathBuf> = besides.flat_map(|path: PathBuf| path.canonicalize()).collect();
        let besides: Vec<&Path> = besides.iter().map(PathBuf::as_path).collect();
        let earlier_rows =
            earlier.map(|ledger| enrol_again(ledger, &mut people)).unwrap_or_default();
        let known = |layout| {
            let calendar = inputs.calendar(assignment);
            Known { people: &people, calendar, layout, has_logins, besides: &besides }
        };
        // A remembered layout is the download's, and single submissions may come in plain folders.
        let download =
            Download::open(class, &known(inputs.layout)).or_else(|problem| match earlier {
                Some(_) if inputs.layout.is_some() => {
                    Download::open(class, &known(None)).or(Err(problem))
                }
                _ => Err(problem),
            })?;
        let replacements = inputs
            .replace
            .as_ref()
            .map(|it| replace::open(it, &known(None)))
            .transpose()?
            .flatten();
        let was_moodle =
            download.layout == Layout::Moodle || earlier.is_some_and(|it| it.is_moodle);
        let is_moodle = gradebook.as_ref().map_or(was_moodle, Gradebook::is_moodle);
        let is_by_groups = book.as_ref().is_some_and(|it| !it.candidates(Role::Group).is_empty());
        let mut owners =
            Owners::new(&mut people, download.layout, &download.hand_ins, is_by_groups);
        let Download { hand_ins, mut notices, layout } = download;
        let mut claimed =
            hand_ins.into_iter().map(|it| owners.claim(it)).collect::<Result<_, _>>()?;
        if let Some(new) = replacements {
            replace::put_in(new, &mut claimed, &mut people, is_by_groups, &mut notices)?;
        }
        let (students, submissions) = Default::default();
        let mut cohort = Self { is_moodle, people, students, submissions, gradebook, notices };
        cohort.assign(claimed, earlier_rows, has_list);
        records::apply(&mut cohort, book.as_ref(), inputs, assignment)?;
        if let Some(zone) =
            inputs.zone_of_the_deadline(assignment).filter(|_| layout != Layout::Gradescope)
        {
            cohort.tell_of_zone(&zone);
        }
        inputs.dialects.iter().try_for_each(|folder| cohort.add_dialects(folder, assignment))?;
        match inputs.starter.as_ref().map(|path| (path, path.metadata())) {
            Some((path, Err(error))) => Err(Problem::unreadable(path, &error).into()),
            _ => Ok(cohort),
        }
    }

    /// Gives each person the latest of the submissions that are `claimed` for them.
    fn assign(
        &mut self,
        mut claimed: Vec<MatchedSubmission>,
        mut earlier: HashMap<usize, LedgerRow>,
        has_list: bool,
    ) {
        let mut claims: HashMap<usize, Vec<usize>> = HashMap::new();
        for (at, matched) in claimed.iter_mut().enumerate() {
            for owner in std::mem::take(&mut matched.students) {
                claims.entry(owner).or_default().push(at);
            }
        }
        let mut taken: HashSet<String> =
            earlier.values().map(|row| row.folder.to_lowercase()).collect();
        for (at, person) in self.people.all.iter().enumerate() {
            let earlier = earlier.remove(&at);
            let (id, folder) = match &earlier {
                Some(row) => (row.id.clone(), row.folder.clone()),
                None => (person.id.clone(), safe_name(&person.id, &mut taken)),
            };
            let (name, gradebook_row) = (person.name.clone(), person.gradebook_row);
            let group = earlier.as_ref().and_then(|row| row.group.clone());
            let row = LedgerRow { id, name, folder, gradebook_row, group, ..LedgerRow::default() };
            let mut student = Student { row, earlier, ..Student::default() };
            let mut own = claims.remove(&at).unwrap_or_default();
            own.dedup();
            if let Some(&latest) = own.iter().max_by_key(|&&one| claimed[one].hand_in.at) {
                claimed[latest].students.push(at);
                let HandIn { at: time, doubts, .. } = &claimed[latest].hand_in;
                // Work that staff put in place of a student's has no time of its own.
                let before = student.earlier.as_ref().and_then(|row| row.submitted_at.parse().ok());
                student.circumstances.submitted_at = time.or(before);
                student.circumstances.doubts.clone_from(doubts);
            }
            let times: HashSet<_> = own.iter().filter_map(|&one| claimed[one].hand_in.at).collect();
            if own.len() > 1 && times.len() < own.len() {
                let why = format!("there are {} submissions, and one was marked", own.len());
                student.circumstances.doubts.push(Doubt::new(Concern::Download, why));
            } else if own.len() > 1 {
                self.notices.add("Handed in again; the latest counts", student.row.title());
            }
            if has_list && !person.listed {
                self.notices.add("Not on the roster", student.row.title());
            }
            self.students.push(student);
        }

        // What this run leaves as it is keeps its folder.
        let present: HashSet<&usize> =
            claimed.iter().flat_map(|matched| &matched.students).collect();
        let others = self.students.iter().enumerate().filter(|(at, _)| !present.contains(at));
        let kept = others.filter_map(|(_, it)| it.earlier.as_ref()?.submission.as_ref());
        taken = kept.map(|folder| folder.to_lowercase()).collect();
        for mut matched in claimed.into_iter().filter(|matched| !matched.students.is_empty()) {
            let HandIn { id, label, notes, feedback_name, .. } = &matched.hand_in;
            matched.folder = safe_name(id, &mut taken);
            for &at in &matched.students {
                let Student { row, hand_in, earlier, keeps_time, .. } = &mut self.students[at];
                (*hand_in, *keeps_time) = (Some(self.submissions.len()), matched.keeps_time);
                (row.submission, row.notes) = (Some(matched.folder.clone()), notes.clone());
                let before = earlier.as_ref().and_then(|row| row.feedback_name.clone());
                (row.feedback_name, row.is_by_staff) =
                    (feedback_name.clone().or(before), matched.is_by_staff);
                if matched.is_by_group {
                    row.group = Some((label.clone(), id.clone()));
                }
            }
            self.submissions.push(matched);
        }
    }

    /// Says that the deadline's zone stood in for `--zone`, if any time may rest on that.
    fn tell_of_zone(&mut self, zone: &TimeZone) {
        if self.students.iter().any(|it| it.circumstances.submitted_at.is_some()) {
            let name = zone.iana_name().unwrap_or("its offset");
            let line = format!(
                "times with no zone are read in the deadline's, {name}; --zone names another"
            );
            self.notices.add("Time zone", line);
        }
    }

    fn add_dialects(&mut self, folder: &Path, assignment: &Assignment) -> Result<(), Problems> {
        let files =
            std::fs::read_dir(folder).map_err(|error| Problem::unreadable(folder, &error))?;
        if !assignment.is_console() {
            let problem = Problem::error("only a `console` submission has a dialect");
            return Err(problem.help("leave out `--dialects`").into());
        }
        // They are read again from the output folder.
        let mut files: Vec<PathBuf> =
            files.flatten().flat_map(|it| std::path::absolute(it.path())).collect();
        files.retain(|file| file.extension().is_some_and(|it| it == "yaml" || it == "yml"));
        files.sort();
        let mut problems = Problems::default();
        for file in files {
            let id = file.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            let own = self.submissions.iter().position(|matched| matched.hand_in.id == id);
            let student = self.people.find(&[&id]).ok().flatten().map(|at| &self.students[at]);
            match own.or(student.and_then(|student| student.hand_in)) {
                Some(at) => {
                    load_dialect(&file, assignment, &mut problems);
                    self.submissions[at].dialect = Some(file);
                }
                None if student.is_some_and(Student::has_work) => {}
                None => self.notices.add("Matches no student", file.display().to_string()),
            }
        }
        if problems.has_error() { Err(problems) } else { Ok(()) }
    }
}

/// Adds those whom an earlier run marked, and gives their rows by their places in `people`.
fn enrol_again(ledger: &Ledger, people: &mut People) -> HashMap<usize, LedgerRow> {
    let mut rows = HashMap::new();
    for row in ledger.rows.iter().filter(|row| row.has_mark()) {
        let holders = people.named(&row.id);
        let by_id = holders.iter().find(|&&at| people.all[at].id == row.id);
        let listed = holders.first().filter(|&&at| holders.len() == 1 && people.all[at].listed);
        let known = by_id.or(listed).copied().filter(|at| !rows.contains_key(at));
        let new = || Person::known_by(&[&row.id], &row.name).unwrap_or_default();
        rows.insert(known.unwrap_or_else(|| people.add(new())), row.clone());
    }
    rows
}
