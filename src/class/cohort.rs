//! Who is in the class, and which submission is whose.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

use jiff::Timestamp;

use super::download::{Download, HandIn, Platform};
use super::folder::safe_name;
use super::gradebook::Gradebook;
use super::ledger::Notices;
use super::listing::Package;
use super::people::{People, Person};
use super::sheet::{Sheet, squash};
use super::{Sources, records};
use crate::grading::{self, Circumstances};
use crate::model::Visibility;
use crate::spec::dialect::Dialect;
use crate::spec::{Assignment, Problem, Problems};

/// Moodle's name for those who are in no group.
const NO_GROUP: &str = "defaultgroup";

#[derive(Debug, Default)]
pub(crate) struct Student {
    pub id: String,
    pub name: String,
    /// The id as the name of a file. No two students share one.
    pub folder: String,
    pub(super) hand_in: Option<usize>,
    pub(super) gradebook_row: Option<usize>,
    pub(super) circumstances: Circumstances,
    /// Staff have looked, so the mark is final whatever doubts there were.
    pub(super) reviewed: bool,
    pub(super) doubts: Vec<String>,
}

impl Student {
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
    /// Finds every slip in the staff's files before any submission is run.
    pub fn gather(
        class: &Path,
        out: &Path,
        sources: &Sources,
        assignment: &Assignment,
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
        let Download { package, platform, hand_ins, left_out } =
            Download::open(class, &people, &besides)?;
        let mut cohort = Self {
            package,
            is_moodle: gradebook.as_ref().map_or(platform == Platform::Moodle, |it| it.is_moodle),
            students: Vec::new(),
            people,
            entrants: Vec::new(),
            gradebook,
            notices: Notices::default(),
        };
        left_out.into_iter().for_each(|name| cohort.notices.add("Not a submission", name));
        cohort.assign(hand_ins, platform, has_list);
        records::apply(&mut cohort, book.as_ref(), sources, assignment)?;
        sources.dialects.iter().try_for_each(|folder| cohort.add_dialects(folder, assignment))?;
        match sources.starter.as_ref().map(|path| (path, path.metadata())) {
            Some((path, Err(error))) => Err(Problem::unreadable(path, &error).into()),
            _ => Ok(cohort),
        }
    }

    fn assign(&mut self, mut hand_ins: Vec<HandIn>, platform: Platform, has_list: bool) {
        let mut groups: HashMap<String, Vec<usize>> = HashMap::new();
        for (at, person) in self.people.all.iter().enumerate() {
            groups.entry(squash(&person.group)).or_default().push(at);
        }
        groups.retain(|name, _| !name.is_empty() && name != NO_GROUP);
        let mut claims: HashMap<usize, Vec<usize>> = HashMap::new();
        for (at, hand_in) in hand_ins.iter_mut().enumerate() {
            let label = if platform == Platform::Folders { &hand_in.id } else { &hand_in.label };
            let owners = match groups.get(&squash(label)) {
                Some(members) => members.clone(),
                None => self.owners(hand_in, platform),
            };
            owners.into_iter().for_each(|owner| claims.entry(owner).or_default().push(at));
        }

        let mut taken = HashSet::new();
        let mut members = vec![Vec::new(); hand_ins.len()];
        for (at, person) in self.people.all.iter().enumerate() {
            let mut student = Student {
                id: person.id.clone(),
                name: person.name.clone(),
                folder: safe_name(&person.id, &mut taken),
                gradebook_row: person.gradebook_row,
                ..Student::default()
            };
            let mut own = claims.remove(&at).unwrap_or_default();
            own.dedup();
            if let Some(&latest) = own.iter().max_by_key(|&&one| hand_ins[one].at) {
                members[latest].push(at);
                student.circumstances.submitted_at = hand_ins[latest].at;
            }
            if own.len() > 1 && own.iter().any(|&one| hand_ins[one].at.is_none()) {
                let count = own.len();
                student.doubts.push(format!("there are {count} submissions, and one was marked"));
            } else if own.len() > 1 {
                self.notices.add("Handed in again; the latest counts", student.title());
            }
            if has_list && !person.listed {
                self.notices.add("Not on the roster", student.title());
            }
            self.students.push(student);
        }

        taken.clear();
        for (hand_in, students) in hand_ins.into_iter().zip(members) {
            for &at in &students {
                self.students[at].hand_in = Some(self.entrants.len());
            }
            if !students.is_empty() {
                let folder = safe_name(&hand_in.id, &mut taken);
                self.entrants.push(Entrant { hand_in, folder, students, dialect: None });
            }
        }
    }

    /// Whose a submission is, if it is no listed group's. Adds those who are not yet known.
    fn owners(&mut self, hand_in: &mut HandIn, platform: Platform) -> Vec<usize> {
        let mut submitters = std::mem::take(&mut hand_in.submitters);
        if submitters.is_empty() {
            submitters.extend(Person::known_by(&[&hand_in.id], &hand_in.label));
        }
        let people = &mut self.people;
        let owner = |submitter: Person| {
            // Among those whom nobody listed, `7` and `007` are two.
            let is_same = |at: &usize| people.all[*at].listed || people.all[*at].id == submitter.id;
            // A platform's own number comes before a student number that looks the same.
            let by_id = people
                .named(&submitter.id)
                .into_iter()
                .find(|&at| submitter.keys.len() == 1 && people.all[at].id == submitter.id);
            let found = by_id.map_or_else(|| people.find(&submitter.keys), |at| Ok(Some(at)));
            let found = found.map_err(|why| hand_in.doubts.push(why)).unwrap_or_default();
            let Some(at) = found.filter(is_same) else { return people.add(submitter) };
            let is_labelled = matches!(platform, Platform::Moodle | Platform::Canvas);
            if is_labelled && !could_be(&people.all[at].name, &hand_in.label) {
                let doubt = "the download has another name for this id than the roster: if it is a \
                             group's, list its members in a `group` column";
                hand_in.doubts.push(doubt.into());
            }
            people.all[at].id.clone_from(&submitter.id);
            people.merge(at, submitter);
            at
        };
        submitters.into_iter().map(owner).collect()
    }

    fn add_dialects(&mut self, folder: &Path, assignment: &Assignment) -> Result<(), Problems> {
        let files =
            std::fs::read_dir(folder).map_err(|error| Problem::unreadable(folder, &error))?;
        if !assignment.work.is_console() {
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
            let member = || self.students[self.people.find(&[&id]).ok()??].hand_in;
            match own.or_else(member) {
                Some(at) => {
                    Dialect::load(&file, Some(assignment.game), &mut problems);
                    self.entrants[at].dialect = Some(file);
                }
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

/// Platforms order and squash the words of a name in their own ways.
fn could_be(name: &str, label: &str) -> bool {
    let label = squash(label);
    let words = name.split([' ', ',']).map(squash).filter(|word| !word.is_empty());
    let mut words = words.peekable();
    label.is_empty() || words.peek().is_none() || words.any(|word| label.contains(&word))
}
