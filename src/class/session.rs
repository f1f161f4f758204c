//! The parallel run. A worker holds one submission's results at a time, and stores them before it
//! takes the next, so memory does not grow with the class and a killed run loses nothing finished.

use std::collections::HashMap;
use std::fs;
use std::io::Write;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{Arc, OnceLock};
use std::thread;

use super::cohort::Entrant;
use super::digest::Digest;
use super::folder::{
    DIALECTS, EVIDENCE, GROUP_PAGES, HISTORY, MARKS, SIMILARITY, STAMPS, STARTER, STUDENTS,
    SUBMISSIONS,
};
use super::key::CacheKey;
use super::ledger::{History, Row};
use super::listing::Contents;
use super::{
    Cohort, Folder, Ledger, Shard, Sources, Student, reviews, similarity, staff_page, work,
};
use crate::assignment::Scheme;
use crate::console::dialect::Dialect;
use crate::grading::{self, Budget, Circumstances, Evidence, Examiner, MarkingJob, Play, Review};
use crate::model::{Mark, Remark, Stop, TimeLimit, Visibility, text};
use crate::sandbox::{Limits, Scratch, interrupt, no_scratch};
use crate::spec::Scenario;
use crate::submission::Unreadable;
use crate::yaml::Problems;

/// How results are worded, which is the command line's business.
pub(crate) trait Papers: Sync {
    /// The command that runs scenarios again on this submission.
    fn repeat(&self, of: &[&Scenario], submission: &Path, dialect: Option<&Path>)
    -> Option<String>;
    /// The names and contents of a student's files.
    fn for_student(&self, mark: &Mark) -> Vec<(&'static str, Vec<u8>)>;
    /// The page that all the members of a group read.
    fn for_group(&self, mark: &Mark) -> String;
    fn for_staff(&self, student: &Student, mark: &Mark) -> String;
    /// How many submissions there are, of which none is done.
    fn begin(&self, submissions: usize);
    /// One is done, from its stored result or not.
    fn advance(&self, was_stored: bool);
    fn warn(&self, warning: String);
}

/// The working folder must be the output folder, and the scheme must be loaded through the link in
/// it: the paths in results are then those that work from there.
pub(crate) struct Session<'a> {
    pub scheme: &'a Scheme,
    pub folder: &'a Folder,
    pub sources: &'a Sources,
    /// The download, which no submission may read.
    pub class: &'a Path,
    pub limits: Limits,
    /// For each submission.
    pub budget: TimeLimit,
    pub seed: u64,
    pub jobs: NonZeroUsize,
    pub shard: Option<Shard>,
    /// From [`Cohort::select`]. If there are any, they are run afresh and no other is touched.
    pub afresh: &'a [usize],
    /// The last finished run on this folder.
    pub earlier: Option<&'a Ledger>,
    pub no_lower: bool,
    pub revealed: Visibility,
    pub papers: &'a dyn Papers,
}

struct Running<'a> {
    session: &'a Session<'a>,
    cohort: &'a Cohort,
    basis: CacheKey<'a>,
    history: History,
    /// The submission that the last run marked for each student, by their folders.
    last_submissions: HashMap<&'a str, &'a str>,
    /// Made when first needed, so that a run with nothing to do starts no compiler.
    examiner: OnceLock<Result<Examiner<'a>, Stop>>,
    jobs_each: NonZeroUsize,
}

/// What is known of one submission.
struct Found {
    evidence: Evidence,
    was_stored: bool,
    /// For each of its students.
    reviews: Vec<Review>,
}

/// Why a submission has no evidence.
enum Trouble {
    /// It is not graded, and the others go on.
    Own(Stop),
    /// Nothing can go on.
    Fatal(Stop),
}

impl Session<'_> {
    pub fn run(&self, cohort: Cohort) -> Result<Ledger, Stop> {
        let is_ours = |name: &str| self.shard.is_none_or(|shard| shard.holds(name));
        let mut queue: Vec<usize> = (0..cohort.entrants.len()).collect();
        queue.retain(|at| self.afresh.is_empty() || self.afresh.contains(at));
        queue.retain(|&at| is_ours(&cohort.entrants[at].folder));
        // A damaged history must stop the run before anything has changed.
        let history = self.folder.load(HISTORY)?.filter(|_| self.no_lower).unwrap_or_default();
        let earlier_rows = self.earlier.into_iter().flat_map(|ledger| &ledger.rows);
        let running = Running {
            session: self,
            cohort: &cohort,
            basis: CacheKey::of(self.scheme, self.limits, self.seed)?,
            history,
            last_submissions: earlier_rows
                .filter_map(|it| Some((&*it.folder, it.submission.as_deref()?)))
                .collect(),
            examiner: OnceLock::new(),
            jobs_each: NonZeroUsize::new(self.jobs.get() / queue.len().max(1))
                .unwrap_or(NonZeroUsize::MIN),
        };
        self.folder.begin()?;
        match &self.sources.starter {
            Some(path) => self.folder.place(STARTER, |to| similarity::write_sources(path, to))?,
            None => self.folder.remove(STARTER)?,
        }
        running.work_through(&queue)?;
        let basis = self.shared_by_shards(&running.basis, &cohort);
        drop(running);

        let row = |student: Student| {
            let was_run = student.hand_in.is_some_and(|at| self.afresh.contains(&at));
            match student.earlier.clone().filter(|_| !was_run) {
                Some(row) => Row { gradebook_row: student.gradebook_row, ..row },
                None => row_of(student, &cohort.entrants),
            }
        };
        let mut rows: Vec<Row> = cohort.students.into_iter().map(row).collect();
        let (mut notices, is_partial) = (cohort.notices, !self.afresh.is_empty());
        if let Some(earlier) = self.earlier.filter(|_| is_partial) {
            notices.include(&earlier.notices);
        }
        rows.retain(|row| is_ours(row.submission.as_ref().unwrap_or(&row.folder)));
        rows.sort_by_cached_key(Row::order);
        let assignment = &self.scheme.assignment;
        Ok(Ledger {
            assignment: assignment.name.clone(),
            max: assignment.max(),
            checks: assignment.checks.iter().map(|check| check.name.clone()).collect(),
            basis,
            shard: self.shard,
            is_moodle: cohort.is_moodle,
            rows,
            notices,
            gradebook: cohort.gradebook,
            is_partial,
        })
    }

    fn shared_by_shards(&self, basis: &CacheKey<'_>, cohort: &Cohort) -> String {
        let mut digest =
            Digest::default().with(&basis.tests).with(&self.scheme.assignment.source.text);
        digest.add(format!("{:?} {}", self.revealed, self.no_lower));
        self.scheme.suite.scenarios.iter().for_each(|it| digest.add(it.points.to_string()));
        cohort.students.iter().for_each(|student| digest.add(format!("{student:?}")));
        digest.finish()
    }
}

impl<'a> Running<'a> {
    fn work_through(&self, queue: &[usize]) -> Result<(), Stop> {
        let (next, fatal) = (AtomicUsize::new(0), OnceLock::new());
        let work = || {
            while let Some(&at) = queue.get(next.fetch_add(1, Ordering::Relaxed))
                && fatal.get().is_none()
            {
                if let Err(stop) = self.grade(&self.cohort.entrants[at]) {
                    let _ = fatal.set(stop);
                }
            }
        };
        self.session.papers.begin(queue.len());
        thread::scope(|scope| {
            // This thread works too, so the run goes on even if no other can be started.
            for _ in 1..self.session.jobs.get().min(queue.len()) {
                let _ = thread::Builder::new().spawn_scoped(scope, work);
            }
            work();
        });
        fatal.into_inner().map_or(Ok(()), Err)
    }

    fn grade(&self, entrant: &Entrant) -> Result<(), Stop> {
        let Session { scheme, folder, papers, seed, revealed, .. } = *self.session;
        let assignment = &scheme.assignment;
        let bug = |_| {
            Err(Trouble::Own(Stop::Internal("this is a bug in referee; please report it".into())))
        };
        let found = catch_unwind(AssertUnwindSafe(|| self.evidence(entrant))).unwrap_or_else(bug);
        let found = match found {
            _ if interrupt::received().is_some() => return Err(interrupted()),
            Err(Trouble::Fatal(stop)) => return Err(stop),
            Err(Trouble::Own(stop)) => Err(stop),
            Ok(found) => Ok(found),
        };
        let evidence = found.as_ref().map(|found| &found.evidence);
        let is_starter =
            evidence.is_ok_and(|it| it.play == Play::Unexplained) && self.is_starter(entrant);
        let students: Vec<&Student> =
            entrant.students.iter().map(|&at| &self.cohort.students[at]).collect();
        for (at, student) in students.iter().enumerate() {
            let review = found.as_ref().map_or(Review::NotGiven, |found| found.reviews[at]);
            let circumstances =
                Circumstances { review, is_starter, ..student.circumstances.clone() };
            let mut mark = grading::mark(assignment, evidence, &circumstances, seed);
            if let Some(past) = self.history.get(&student.folder) {
                past.uphold(&mut mark);
            }
            let json =
                serde_json::to_vec(&mark).map_err(|error| Stop::Internal(error.to_string()))?;
            folder.write(format!("{MARKS}/{}", student.folder), &json)?;
            folder
                .write(staff_page(&student.folder), papers.for_staff(student, &mark).as_bytes())?;
            for (name, contents) in papers.for_student(&mark.for_student(revealed)) {
                folder.write(format!("{STUDENTS}/{}/{name}", student.folder), &contents)?;
            }
        }
        if entrant.is_a_moodle_groups {
            let shared = Circumstances::shared_by(&Vec::from_iter(
                students.iter().map(|it| &it.circumstances),
            ));
            let mark = grading::mark(assignment, evidence, &shared, seed).for_student(revealed);
            folder.write(
                format!("{GROUP_PAGES}/{}", entrant.folder),
                papers.for_group(&mark).as_bytes(),
            )?;
        }
        papers.advance(found.is_ok_and(|found| found.was_stored));
        Ok(())
    }

    /// Whether a submission's cleaned sources are those of `--starter`.
    fn is_starter(&self, entrant: &Entrant) -> bool {
        let digest = |path: &str| {
            let contents = Contents::Folder(self.session.folder.path(path));
            work::digest(&self.cohort.package, &contents).ok()
        };
        let starter = digest(STARTER).filter(|digest| *digest != Digest::default().finish());
        starter.is_some() && starter == digest(&format!("{SIMILARITY}/{}", entrant.folder))
    }

    fn evidence(&self, entrant: &Entrant) -> Result<Found, Trouble> {
        let Session { folder, budget, afresh, .. } = *self.session;
        let (digest, refusal) = match work::digest(&self.cohort.package, &entrant.hand_in.contents)
        {
            Ok(digest) => (digest, None),
            Err(Unreadable::Theirs(why)) => (why.clone(), Some(why)),
            Err(Unreadable::Internal(stop)) => return Err(Trouble::Own(stop)),
        };
        let reviews = entrant.students.iter().map(|&at| {
            let student = &self.cohort.students[at];
            let last = self.last_submissions.get(&*student.folder).copied();
            reviews::of(folder, student, last.unwrap_or(&entrant.folder), &digest)
        });
        let reviews = reviews.collect::<Result<_, _>>().map_err(Trouble::Fatal)?;
        let dialect = entrant.dialect.as_ref().map(fs::read).transpose();
        let dialect = dialect.map_err(|error| Trouble::Own(Stop::Internal(error.to_string())))?;
        let key = self.basis.key(&digest, dialect.as_deref().unwrap_or_default());
        let file = format!("{EVIDENCE}/{}", entrant.folder);
        // What the budget cut short holds only for that budget.
        let key_of = |evidence: &Evidence| {
            if evidence.was_cut_short { format!("{key} {budget}") } else { key.clone() }
        };
        // Damaged evidence is simply gathered again.
        let stored = folder.load::<(String, Evidence)>(&file).ok().flatten();
        let stored = stored.filter(|(own, evidence)| *own == key_of(evidence) && afresh.is_empty());

        let dialect_copy = dialect.as_ref().map(|_| format!("{DIALECTS}/{}.yaml", entrant.folder));
        if let Some((copy, text)) = dialect_copy.as_ref().zip(dialect) {
            folder.write(copy, &text).map_err(Trouble::Fatal)?;
        }
        let left_out = self.lay_out(entrant, &digest, refusal.is_some(), stored.is_none());
        let left_out = left_out.map_err(Trouble::Fatal)?;
        let was_stored = stored.is_some();
        let mut evidence = match stored {
            Some((_, evidence)) => evidence,
            None => {
                let mut evidence = match refusal {
                    Some(why) => self.examiner()?.of_nothing(why),
                    None => self.examine(entrant, dialect_copy.as_deref().map(Path::new))?,
                };
                evidence.repairs.doubts.extend(left_out);
                self.basis.pack(&mut evidence);
                let kept = folder.stream(&file, |out| {
                    serde_json::to_writer(&mut *out, &(key_of(&evidence), &evidence))?;
                    writeln!(out)
                });
                kept.map(|()| evidence).map_err(Trouble::Fatal)?
            }
        };
        self.basis.unpack(&mut evidence);
        Ok(Found { evidence, was_stored, reviews })
    }

    /// Puts the submission and its cleaned sources into the output folder. Gives any doubt.
    fn lay_out(
        &self,
        entrant: &Entrant,
        digest: &str,
        is_refused: bool,
        is_to_be_run: bool,
    ) -> Result<Option<Remark>, Stop> {
        let folder = self.session.folder;
        let [own, cleaned, stamp] =
            [SUBMISSIONS, SIMILARITY, STAMPS].map(|kind| format!("{kind}/{}", entrant.folder));
        let is_current = !is_to_be_run
            && fs::read(folder.path(&stamp)).is_ok_and(|old| old == digest.as_bytes())
            && [&own, &cleaned].iter().all(|path| folder.path(path).exists());
        let mut left_out = None;
        if !is_current {
            folder.remove(&stamp)?;
        }
        match &entrant.hand_in.contents {
            Contents::Folder(original) => folder.link(&own, original)?,
            Contents::Files(_) if is_current => {}
            Contents::Files(files) => folder.place(&own, |draft| {
                let files = if is_refused { &[][..] } else { files };
                work::extract(&self.cohort.package, files, draft).map(|name| left_out = name)
            })?,
        }
        if !is_current {
            folder.place(&cleaned, |draft| similarity::write_sources(&folder.path(&own), draft))?;
            folder.write(&stamp, digest.as_bytes())?;
        }
        let why = "has a name that cannot be used, and was left out";
        Ok(left_out.map(|name| Remark::about(&text::clip(name), why)))
    }

    fn examiner(&self) -> Result<&Examiner<'a>, Trouble> {
        let Session { scheme, limits, budget, seed, folder, class, sources, papers, .. } =
            *self.session;
        let examiner = self.examiner.get_or_init(|| {
            let secret = [vec![folder.root().into(), class.into()], sources.files()].concat();
            let examiner =
                Examiner::new(scheme, limits, seed, &secret)?.within(Budget::Each(budget.0));
            examiner.provenance().isolation.warning().into_iter().for_each(|it| papers.warn(it));
            Ok(examiner)
        });
        examiner.as_ref().map_err(|stop| match stop {
            Stop::Internal(_) | Stop::Interrupted => Trouble::Own(stop.clone()),
            _ => Trouble::Fatal(stop.clone()),
        })
    }

    fn examine(&self, entrant: &Entrant, dialect: Option<&Path>) -> Result<Evidence, Trouble> {
        let Session { scheme, papers, folder, .. } = *self.session;
        let own = format!("{SUBMISSIONS}/{}", entrant.folder);
        // Files that staff keep beside the copy of a submission are no part of it.
        let clean = match &entrant.hand_in.contents {
            Contents::Files(files) if !folder.wrote_all_of(&own) => {
                let scratch = Scratch::new().map_err(Trouble::Own)?;
                let path = scratch.path().join("work");
                work::extract(&self.cohort.package, files, &path)
                    .map_err(no_scratch)
                    .map_err(Trouble::Own)?;
                Some((path, scratch))
            }
            _ => None,
        };
        let path = PathBuf::from(own);
        let load = |file| {
            let mut problems = Problems::default();
            let dialect = Dialect::load(
                file,
                Some(&scheme.assignment.game),
                &mut crate::assignment::Games::default(),
                &mut problems,
            );
            dialect.map(Arc::new).ok_or_else(|| Trouble::Own(Stop::Internal(problems.to_string())))
        };
        let evidence = self.examiner()?.examine(&MarkingJob {
            path: clean.as_ref().map_or(&path, |(clean, _)| clean),
            dialect: dialect.map(load).transpose()?,
            selected: &Vec::from_iter(0..scheme.suite.scenarios.len()),
            jobs: self.jobs_each,
            repeat: &|scenarios| papers.repeat(scenarios, &path, dialect),
            progress: &|| {},
        });
        // Ctrl-C ends a student's program too, and that must never be stored as its crash.
        match interrupt::received() {
            Some(_) => Err(Trouble::Fatal(interrupted())),
            None => evidence.map_err(Trouble::Own),
        }
    }
}

fn row_of(student: Student, entrants: &[Entrant]) -> Row {
    let entrant = student.hand_in.map(|at| &entrants[at]);
    let group = entrant.filter(|it| it.is_a_moodle_groups).map(|it| &it.hand_in);
    let group = group.map(|hand_in| (hand_in.label.clone(), hand_in.id.clone()));
    let notes = entrant.into_iter().flat_map(|entrant| entrant.hand_in.notes.clone());
    Row {
        submission: entrant.map(|entrant| entrant.folder.clone()),
        notes: notes.chain(student.notes).collect(),
        submitted_at: student
            .circumstances
            .submitted_at
            .map(|at| at.to_string())
            .unwrap_or_default(),
        gradebook_row: student.gradebook_row,
        group: group.or(student.earlier.and_then(|row| row.group)),
        id: student.id,
        name: student.name,
        folder: student.folder,
    }
}

fn interrupted() -> Stop {
    Stop::Interrupted
}
