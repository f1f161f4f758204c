//! Who is in the class, and which submission is whose.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::download::{Download, HandIn, Known, Layout};
use super::folder::safe_name;
use super::gradebook::Gradebook;
use super::groups::Groups;
use super::ledger::{Notices, Row};
use super::listing::Package;
use super::owners::Owners;
use super::people::{People, Person};
use super::sheet::Sheet;
use super::{Ledger, Sources, records};
use crate::assignment::Assignment;
use crate::console::dialect::Dialect;
use crate::grading::{self, Circumstances, Doubt};
use crate::model::Visibility;
use crate::yaml::{Problem, Problems};

#[derive(Debug, Default)]
pub(crate) struct Student {
    pub id: String,
    pub name: String,
    /// The id as the name of a file. No two students share one.
    pub folder: String,
    pub(super) hand_in: Option<usize>,
    pub(super) gradebook_row: Option<usize>,
    pub(super) circumstances: Circumstances,
    /// The reason in each row of the adjustments that says `reviewed`.
    pub(super) reviews: Vec<String>,
    /// For staff.
    pub(super) notes: Vec<String>,
    /// The student's row of the last run, where this run is to leave it as it is.
    pub(super) earlier: Option<Row>,
}

impl Student {
    pub(super) fn has_work(&self) -> bool {
        self.hand_in.is_some() || self.earlier.is_some()
    }

    pub(super) fn title(&self) -> String {
        format!("{} {}", self.id, self.name).trim_end().into()
    }
}

/// A submission that counts for someone.
pub(super) struct Entrant {
    pub hand_in: HandIn,
    pub folder: String,
    pub students: Vec<usize>,
    pub dialect: Option<PathBuf>,
    /// It is a Moodle group's, and its id is the group's number.
    pub is_a_moodle_groups: bool,
}

pub(crate) struct Cohort {
    pub(super) package: Package,
    pub(super) is_moodle: bool,
    pub(super) people: People,
    /// One for each of `people`.
    pub(super) students: Vec<Student>,
    pub(super) entrants: Vec<Entrant>,
    pub(super) gradebook: Option<Gradebook>,
    pub(super) notices: Notices,
}

impl Cohort {
    /// Finds every slip in the staff's files before any submission is run. Those who handed in for
    /// the `earlier` run are part of the class, whether or not the download has their work.
    pub fn gather(
        class: &Path,
        out: &Path,
        sources: &Sources,
        assignment: &Assignment,
        earlier: Option<&Ledger>,
    ) -> Result<Self, Problems> {
        let read = |path: &Option<PathBuf>| {
            path.as_ref().map(|path| Sheet::read(path, &sources.column)).transpose()
        };
        let (book, roster) = (read(&sources.gradebook)?, read(&sources.roster)?);
        let gradebook = book.as_ref().map(|sheet| Gradebook::of(sheet, assignment)).transpose()?;
        let mut people = People::default();
        book.iter().try_for_each(|sheet| people.enrol(sheet, true))?;
        roster.iter().try_for_each(|sheet| people.enrol(sheet, false))?;
        let has_list = book.is_some() || roster.is_some();
        drop(roster);

        let besides = [out.into(), assignment.folder.join(".")].into_iter().chain(sources.files());
        let besides: Vec<PathBuf> = besides.flat_map(|path: PathBuf| path.canonicalize()).collect();
        let besides: Vec<&Path> = besides.iter().map(PathBuf::as_path).collect();
        let earlier_rows =
            earlier.map(|ledger| enrol_again(ledger, &mut people)).unwrap_or_default();
        let open = |layout| {
            let calendar = sources.calendar();
            Download::open(class, &Known { people: &people, calendar, layout, besides: &besides })
        };
        // A remembered layout is the download's, and single submissions may come in plain folders.
        let download = open(sources.layout).or_else(|problem| match earlier {
            Some(_) if sources.layout.is_some() => open(None).or(Err(problem)),
            _ => Err(problem),
        });
        let Download { package, layout, hand_ins, notices } = download?;
        let was_moodle = layout == Layout::Moodle || earlier.is_some_and(|it| it.is_moodle);
        let mut cohort = Self {
            package,
            is_moodle: gradebook.as_ref().map_or(was_moodle, |it| it.is_moodle),
            students: Vec::new(),
            people,
            entrants: Vec::new(),
            gradebook,
            notices,
        };
        let is_by_groups = book.as_ref().is_some_and(|sheet| !sheet.candidates("group").is_empty());
        let groups = Groups::of(&cohort.people);
        let mut owners = Owners { people: &mut cohort.people, groups, layout, is_by_groups };
        let mut claimed = Vec::new();
        for mut hand_in in hand_ins {
            let group = owners.group_of(&mut hand_in)?;
            let is_a_moodle_groups = group.is_some() && layout == Layout::Moodle;
            let students = group.unwrap_or_else(|| owners.students_of(&mut hand_in));
            claimed.push(Entrant {
                hand_in,
                folder: String::new(),
                students,
                dialect: None,
                is_a_moodle_groups,
            });
        }
        cohort.assign(claimed, earlier_rows, has_list);
        records::apply(&mut cohort, book.as_ref(), sources, assignment)?;
        sources.dialects.iter().try_for_each(|folder| cohort.add_dialects(folder, assignment))?;
        match sources.starter.as_ref().map(|path| (path, path.metadata())) {
            Some((path, Err(error))) => Err(Problem::unreadable(path, &error).into()),
            _ => Ok(cohort),
        }
    }

    /// Gives each person the latest of the submissions that are `claimed` for them.
    fn assign(
        &mut self,
        mut claimed: Vec<Entrant>,
        mut earlier: HashMap<usize, Row>,
        has_list: bool,
    ) {
        let mut claims: HashMap<usize, Vec<usize>> = HashMap::new();
        for (at, entrant) in claimed.iter_mut().enumerate() {
            for owner in std::mem::take(&mut entrant.students) {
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
            let mut student =
                Student { id, name, folder, gradebook_row, earlier, ..Student::default() };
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
                student.circumstances.doubts.push(Doubt::Work(why));
            } else if own.len() > 1 {
                self.notices.add("Handed in again; the latest counts", student.title());
            }
            if has_list && !person.listed {
                self.notices.add("Not on the roster", student.title());
            }
            self.students.push(student);
        }

        taken.clear();
        for mut entrant in claimed.into_iter().filter(|entrant| !entrant.students.is_empty()) {
            for &at in &entrant.students {
                self.students[at].hand_in = Some(self.entrants.len());
            }
            entrant.folder = safe_name(&entrant.hand_in.id, &mut taken);
            self.entrants.push(entrant);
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
            let own = self.entrants.iter().position(|entrant| entrant.hand_in.id == id);
            let student = self.people.find(&[&id]).ok().flatten().map(|at| &self.students[at]);
            match own.or(student.and_then(|student| student.hand_in)) {
                Some(at) => {
                    Dialect::load(
                        &file,
                        Some(&assignment.game),
                        &mut crate::assignment::Games::default(),
                        &mut problems,
                    );
                    self.entrants[at].dialect = Some(file);
                }
                None if student.is_some_and(Student::has_work) => {}
                None => self.notices.add("Matches no student", file.display().to_string()),
            }
        }
        if problems.has_error() { Err(problems) } else { Ok(()) }
    }

    /// The students with these ids, who must have handed in.
    pub fn select(&self, ids: &[String]) -> Result<Vec<usize>, Problem> {
        let find = |id: &String| {
            let at = self.people.find(&[id]).map_err(Problem::error)?;
            at.and_then(|at| self.students[at].hand_in).ok_or_else(|| {
                Problem::error(format!("there is no submission by `{id}`"))
                    .help("use an id from grades.csv")
            })
        };
        ids.iter().map(find).collect()
    }

    /// Students talk, so nothing is shown while anyone's extension runs.
    pub fn revealed_at(&self, now: Timestamp, assignment: &Assignment) -> Visibility {
        let own = self.students.iter().map(|Student { circumstances: it, .. }| {
            grading::revealed_at(now, &assignment.deadline, it.due.as_ref(), it.extension.as_ref())
        });
        own.min().unwrap_or_default()
    }
}

/// Adds those who handed in for an earlier run, and gives the row of each by their place in `people`.
fn enrol_again(ledger: &Ledger, people: &mut People) -> HashMap<usize, Row> {
    let mut rows = HashMap::new();
    for row in ledger.rows.iter().filter(|row| row.submission.is_some()) {
        let holders = people.named(&row.id);
        let by_id = holders.iter().find(|&&at| people.all[at].id == row.id);
        let listed = holders.first().filter(|&&at| holders.len() == 1 && people.all[at].listed);
        let known = by_id.or(listed).copied().filter(|at| !rows.contains_key(at));
        let new = || Person::known_by(&[&row.id], &row.name).unwrap_or_default();
        rows.insert(known.unwrap_or_else(|| people.add(new())), row.clone());
    }
    rows
}
