//! The parallel run. A worker holds one submission's results at a time, and stores them before it
//! takes the next, so memory does not grow with the class and a killed run loses nothing finished.

use std::collections::HashMap;
use std::fs;
use std::io::Write;
use std::num::NonZeroUsize;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use super::cohort::{MatchedSubmission, Student, load_dialect};
use super::digest::Digest;
use super::group_page::{self, Member};
use super::history::History;
use super::kept::Kept;
use super::key::CacheKey;
use super::ledger::LedgerRow;
use super::listing::Contents;
use super::paths::{
    DIALECTS, EVIDENCE, GROUP_PAGES, HISTORY, INFERRED, SIMILARITY, STAMPS, STARTER, SUBMISSIONS,
};
use super::reviews::{self, NO_WORK};
use super::scenario_keys::ScenarioKeys;
use super::{ClassInputs, Cohort, Folder, Ledger, Shard, similarity, stored, work};
use crate::assignment::Scheme;
use crate::console::DialectSource;
use crate::grading::{self, Budget, Circumstances, Evidence, Examiner, MarkingJob, Play};
use crate::model::{Remark, Stop, TimeLimit, Visibility, text};
use crate::replay::in_parallel;
use crate::report::html;
use crate::sandbox::{Limits, Scratch, interrupt, no_scratch};
use crate::spec::Scenario;
use crate::submission::UNUSABLE_NAME;
use crate::yaml::Problems;

/// What the user is told while a class is marked.
pub(crate) enum Progress {
    /// There are so many submissions to mark.
    Begun(usize),
    /// One was run and marked.
    Ran,
    /// One was marked from its stored evidence.
    Unchanged,
    Warning(String),
}

/// Gives the command that runs scenarios again on a submission, with its own dialect if it has one.
type RepeatCommand<'a> = dyn Fn(&[&Scenario], &Path, Option<&Path>) -> Option<String> + Sync + 'a;

/// One run of `referee grade`.
///
/// The working folder must be the output folder, and the scheme must be loaded through the link in
/// it: the paths in results are then those that work from there.
pub(crate) struct Session<'a> {
    pub scheme: &'a Scheme,
    pub folder: &'a Folder,
    pub inputs: &'a ClassInputs,
    /// The download, which no submission may read.
    pub class: &'a Path,
    pub limits: Limits,
    /// The time for each submission.
    pub budget: TimeLimit,
    pub seed: u64,
    pub jobs: NonZeroUsize,
    pub shard: Option<Shard>,
    /// The students from [`Cohort::select`]. If there are any, only their work is run, and afresh.
    pub afresh: &'a [usize],
    /// The last finished run on this folder.
    pub earlier: Option<&'a Ledger>,
    pub no_lower: bool,
    pub revealed: Visibility,
    pub repeat: &'a RepeatCommand<'a>,
    pub progress: &'a (dyn Fn(Progress) + Sync),
}

/// What the workers of a session share.
struct Workers<'a> {
    session: &'a Session<'a>,
    cohort: &'a Cohort,
    cache_key: CacheKey,
    scenario_keys: ScenarioKeys<'a>,
    history: History,
    /// The submission that the last run marked for each student, by their folders.
    last_submissions: HashMap<&'a str, &'a str>,
    /// The examiner, made when first needed, so that a run with nothing to do starts no compiler.
    examiner: OnceLock<Result<Examiner<'a>, Stop>>,
    jobs_each: NonZeroUsize,
}

/// What is known of one submission.
struct Found {
    evidence: Evidence,
    was_stored: bool,
    /// The circumstances of each of its students, with what staff have decided about this work.
    settled: Vec<Circumstances>,
}

/// Why a submission has no evidence.
enum Trouble {
    /// It is not graded, and the others go on.
    Own(Stop),
    /// Nothing can go on.
    Fatal(Stop),
}

impl From<Stop> for Trouble {
    fn from(stop: Stop) -> Self {
        Self::Fatal(stop)
    }
}

fn internal(why: impl ToString) -> Stop {
    Stop::Internal(why.to_string())
}

impl Session<'_> {
    pub fn run(&self, cohort: Cohort) -> Result<Ledger, Stop> {
        let is_ours = |name: &str| self.shard.is_none_or(|shard| shard.holds(name));
        let mut queue: Vec<usize> = (0..cohort.submissions.len()).collect();
        let is_chosen = |student: &usize| self.afresh.is_empty() || self.afresh.contains(student);
        queue.retain(|&at| cohort.submissions[at].students.iter().any(is_chosen));
        queue.retain(|&at| is_ours(&cohort.submissions[at].folder));
        // A damaged history must stop the run before anything has changed.
        let history = self.folder.load(HISTORY)?.unwrap_or_default();
        let earlier_rows = self.earlier.into_iter().flat_map(|ledger| &ledger.rows);
        let marked = earlier_rows.filter_map(|it| Some((&*it.folder, it.submission.as_deref()?)));
        let jobs_each = NonZeroUsize::new(self.jobs.get() / queue.len().max(1));
        let workers = Workers {
            session: self,
            cohort: &cohort,
            cache_key: CacheKey::of(self.scheme, self.limits, self.seed)?,
            scenario_keys: ScenarioKeys::of(self.scheme),
            history,
            last_submissions: marked.collect(),
            examiner: OnceLock::new(),
            jobs_each: jobs_each.unwrap_or(NonZeroUsize::MIN),
        };
        self.folder.begin()?;
        match &self.inputs.starter {
            Some(path) => self.folder.place(STARTER, |to| similarity::write_sources(path, to))?,
            None => self.folder.remove(STARTER)?,
        }
        (self.progress)(Progress::Begun(queue.len()));
        in_parallel(&queue, self.jobs, |&at| workers.grade(&cohort.submissions[at]))?;
        let basis = self.shared_by_shards(&workers, &cohort);
        drop(workers);

        let mut rows = Vec::new();
        for (at, student) in cohort.students.into_iter().enumerate() {
            let is_absent = !student.has_work() && is_chosen(&at) && is_ours(&student.row.folder);
            let has_score = is_absent && self.mark_absent(&student)?;
            let Student { row, hand_in, circumstances, earlier, .. } = student;
            let was_run = is_absent || hand_in.is_some_and(|own| queue.binary_search(&own).is_ok());
            let submitted_at =
                circumstances.submitted_at.map(|at| at.to_string()).unwrap_or_default();
            rows.push(match earlier {
                Some(old) if !was_run => LedgerRow { gradebook_row: row.gradebook_row, ..old },
                _ => LedgerRow { submitted_at, is_by_staff: row.is_by_staff || has_score, ..row },
            });
        }
        let (mut notices, is_partial) = (cohort.notices, !self.afresh.is_empty());
        if is_partial && let Some(earlier) = self.earlier {
            notices.include(&earlier.notices);
        }
        rows.retain(|row| is_ours(row.submission.as_ref().unwrap_or(&row.folder)));
        rows.sort_by_cached_key(LedgerRow::order);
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
            fit: self.inputs.fit,
            is_partial,
        })
    }

    /// Gives a student with no work their final score, if staff have set one. Says whether it did.
    fn mark_absent(&self, student: &Student) -> Result<bool, Stop> {
        let own = reviews::settle(self.folder, student, NO_WORK, NO_WORK)?;
        let mark = grading::mark_without_work(&self.scheme.assignment, &own, self.seed);
        let saved = mark.map(|mark| stored::save(self.folder, &student.row, mark, self.revealed));
        Ok(saved.transpose()?.is_some())
    }

    /// A digest of all that the shards of one run must have in common.
    fn shared_by_shards(&self, workers: &Workers<'_>, cohort: &Cohort) -> String {
        let Scheme { assignment, suite, .. } = self.scheme;
        let digest = Digest::default().with(&workers.cache_key.tests).with(&assignment.source.text);
        let digest =
            digest.with(format!("{:?} {} {:?}", self.revealed, self.no_lower, self.inputs.fit));
        let scenarios = suite.scenarios.iter().zip(&workers.scenario_keys.keys);
        let scenarios = scenarios.map(|(it, key)| {
            format!("{key} {} {:?} {:?} {:?}", it.points, it.hint, it.tags, it.void)
        });
        let questions = assignment.checks.iter().filter_map(|it| Some(&it.quiz()?.questions));
        let questions = questions.map(|all| format!("{all:?}"));
        let students = cohort.students.iter().map(|student| format!("{student:?}"));
        scenarios.chain(questions).chain(students).fold(digest, Digest::with).finish()
    }
}

impl<'a> Workers<'a> {
    /// Marks one submission, and writes the files of each of its students.
    fn grade(&self, matched: &MatchedSubmission) -> Result<(), Stop> {
        let Session { scheme, folder, progress, seed, revealed, no_lower, .. } = *self.session;
        let assignment = &scheme.assignment;
        let found = match catch_unwind(AssertUnwindSafe(|| self.evidence(matched))) {
            _ if interrupt::received().is_some() => return Err(Stop::Interrupted),
            Ok(Err(Trouble::Fatal(stop))) => return Err(stop),
            Ok(Err(Trouble::Own(stop))) => Err(stop),
            Ok(Ok(found)) => Ok(found),
            Err(_) => Err(internal("this is a bug in referee; please report it")),
        };
        let evidence = found.as_ref().map(|found| &found.evidence);
        let is_starter =
            evidence.is_ok_and(|it| it.play == Play::Unexplained) && self.is_starter(matched);
        let students = matched.students.iter().map(|&at| &self.cohort.students[at]);
        let mut members = Vec::new();
        for (at, student) in students.enumerate() {
            let own = found.as_ref().map_or(&student.circumstances, |found| &found.settled[at]);
            let own = Circumstances { is_starter, ..own.clone() };
            let mut mark = grading::mark(assignment, evidence, &own, seed);
            let upheld =
                self.history.get(&student.row.folder).filter(|_| no_lower && own.score.is_none());
            if let Some(past) = upheld {
                past.uphold(&mut mark);
            }
            members.push(Member { circumstances: own, score: mark.score, upheld });
            stored::save(folder, &student.row, mark, revealed)?;
        }
        if matched.is_by_group {
            let mark = |shared: &Circumstances| grading::mark(assignment, evidence, shared, seed);
            let mark = group_page::shared(&matched.hand_in.label, &members, mark);
            let page = html::feedback(&mark.for_student(revealed).with_repeats_for_a_kit());
            folder.write(format!("{GROUP_PAGES}/{}", matched.folder), page.as_bytes())?;
        }
        let was_stored = found.is_ok_and(|found| found.was_stored);
        progress(if was_stored { Progress::Unchanged } else { Progress::Ran });
        Ok(())
    }

    /// Whether a submission's cleaned sources are those of `--starter`.
    fn is_starter(&self, matched: &MatchedSubmission) -> bool {
        let digest =
            |path: &str| work::digest(&Contents::Folder(self.session.folder.path(path))).ok();
        let starter = digest(STARTER).filter(|digest| *digest != Digest::default().finish());
        starter.is_some() && starter == digest(&format!("{SIMILARITY}/{}", matched.folder))
    }

    /// A student's circumstances for the `work` that they have now. What staff could see of theirs
    /// is in the last run's stamp, so call this before the stamp is written anew.
    fn settle(
        &self,
        student: &Student,
        matched: &MatchedSubmission,
        work: &str,
    ) -> Result<Circumstances, Stop> {
        let Session { folder, earlier, .. } = *self.session;
        let last = self.last_submissions.get(&*student.row.folder).copied();
        let stamp =
            fs::read_to_string(folder.path(STAMPS).join(last.unwrap_or(&matched.folder))).ok();
        let was_absent = last.is_none() && earlier.is_some();
        let seen = if was_absent { NO_WORK } else { stamp.as_deref().unwrap_or(work) };
        reviews::settle(folder, student, seen, work)
    }

    /// The stored evidence if it still holds, and otherwise new evidence, which is then stored.
    fn evidence(&self, matched: &MatchedSubmission) -> Result<Found, Trouble> {
        let Session { folder, budget, afresh, .. } = *self.session;
        let (digest, refusal) = work::version(&matched.hand_in.contents).map_err(Trouble::Own)?;
        let settle = |&at: &usize| self.settle(&self.cohort.students[at], matched, &digest);
        let settled = matched.students.iter().map(settle).collect::<Result<_, _>>()?;
        let dialect = matched.dialect.as_ref().map(fs::read).transpose();
        let dialect = dialect.map_err(|error| Trouble::Own(internal(error)))?;
        let key = self.cache_key.key(&digest, dialect.as_deref().unwrap_or_default());
        let file = format!("{EVIDENCE}/{}", matched.folder);
        // What the budget cut short holds only for that budget.
        let key_of = |evidence: &Evidence| {
            if evidence.was_cut_short { format!("{key} {budget}") } else { key.clone() }
        };
        // Damaged evidence is simply gathered again.
        let stored = folder.load::<Kept>(&file).ok().flatten();
        let stored = stored.filter(|it| it.key == key_of(&it.evidence) && afresh.is_empty());

        let copy = PathBuf::from(format!("{DIALECTS}/{}.yaml", matched.folder));
        if let Some(text) = &dialect {
            folder.write(&copy, text)?;
        }
        let (now, dialect) = (&self.scenario_keys, dialect.is_some().then_some(&*copy));
        let was_stored = stored.as_ref().is_some_and(|it| it.is_current(now));
        let left_out = self.lay_out(matched, &digest, refusal.is_some(), !was_stored)?;
        let revised = match stored {
            Some(stored) if was_stored => Some(stored),
            Some(stored) if stored.can_be_added_to(now) => {
                let added = self.examine(matched, dialect, Some(&stored.lacking(now)))?;
                stored.with(added, now)
            }
            _ => None,
        };
        let kept = match revised {
            Some(kept) => kept,
            None => {
                let mut evidence = match refusal {
                    Some(why) => self.examiner()?.of_nothing(why),
                    None => self.examine(matched, dialect, None)?,
                };
                evidence.repairs.doubts.extend(left_out);
                Kept::new(key_of(&evidence), evidence, now)
            }
        };
        if !was_stored {
            folder.stream(&file, |out| {
                serde_json::to_writer(&mut *out, &kept)?;
                writeln!(out)
            })?;
        }
        let evidence = kept.into_evidence(now);
        let inferred = format!("{INFERRED}/{}.yaml", matched.folder);
        match &evidence.inferred_dialect {
            Some(text) => folder.write(&inferred, text.as_bytes())?,
            None => folder.remove(&inferred)?,
        }
        Ok(Found { evidence, was_stored, settled })
    }

    /// Puts the submission and its cleaned sources into the output folder. Gives any doubt.
    fn lay_out(
        &self,
        matched: &MatchedSubmission,
        digest: &str,
        is_refused: bool,
        is_to_be_run: bool,
    ) -> Result<Option<Remark>, Stop> {
        let folder = self.session.folder;
        let [own, cleaned, stamp] =
            [SUBMISSIONS, SIMILARITY, STAMPS].map(|kind| format!("{kind}/{}", matched.folder));
        let is_current = !is_to_be_run
            && fs::read(folder.path(&stamp)).is_ok_and(|old| old == digest.as_bytes())
            && [&own, &cleaned].iter().all(|path| folder.path(path).exists());
        let mut left_out = None;
        if !is_current {
            folder.remove(&stamp)?;
        }
        match &matched.hand_in.contents {
            Contents::Folder(original) => folder.link(&own, original)?,
            Contents::Files(_) if is_current => {}
            Contents::Files(files) => folder.place(&own, |draft| {
                let files = if is_refused { &[][..] } else { files };
                left_out = work::extract(files, draft)?;
                Ok(())
            })?,
        }
        if !is_current {
            folder.place(&cleaned, |draft| similarity::write_sources(&folder.path(&own), draft))?;
            folder.write(&stamp, digest.as_bytes())?;
        }
        Ok(left_out.map(|name| Remark::about(&text::clip(name), UNUSABLE_NAME)))
    }

    fn examiner(&self) -> Result<&Examiner<'a>, Trouble> {
        let Session { scheme, limits, budget, seed, folder, class, inputs, progress, .. } =
            *self.session;
        let examiner = self.examiner.get_or_init(|| {
            let secret = [vec![folder.root().into(), class.into()], inputs.files()].concat();
            let examiner = Examiner::new(scheme, limits, seed, Budget::Each(budget.0), &secret)?;
            if let Some(warning) = examiner.provenance().isolation.warning() {
                progress(Progress::Warning(warning));
            }
            Ok(examiner)
        });
        examiner.as_ref().map_err(|stop| match stop {
            Stop::Internal(_) | Stop::Interrupted => Trouble::Own(stop.clone()),
            _ => Trouble::Fatal(stop.clone()),
        })
    }

    /// Runs every check, or `only` the scenarios with these indexes.
    fn examine(
        &self,
        matched: &MatchedSubmission,
        dialect: Option<&Path>,
        only: Option<&[usize]>,
    ) -> Result<Evidence, Trouble> {
        let Session { scheme, repeat, folder, .. } = *self.session;
        let own = format!("{SUBMISSIONS}/{}", matched.folder);
        // Files that staff keep beside the copy of a submission are no part of it.
        let clean = match &matched.hand_in.contents {
            Contents::Files(files) if !folder.wrote_all_of(&own) => {
                let scratch = Scratch::new().map_err(Trouble::Own)?;
                let path = scratch.path().join("work");
                work::extract(files, &path).map_err(|error| Trouble::Own(no_scratch(error)))?;
                Some((path, scratch))
            }
            _ => None,
        };
        let path = PathBuf::from(own);
        let load = |file| {
            let mut problems = Problems::default();
            let dialect = load_dialect(file, &scheme.assignment, &mut problems);
            dialect
                .map(|it| DialectSource::Written(it.into()))
                .ok_or_else(|| Trouble::Own(internal(problems)))
        };
        let evidence = self.examiner()?.examine(&MarkingJob {
            path: clean.as_ref().map_or(&path, |(clean, _)| clean),
            dialect: dialect.map(load).transpose()?,
            selected: &match only {
                Some(only) => scheme.suite.with_needs(only.iter().copied()),
                None => Vec::from_iter(0..scheme.suite.scenarios.len()),
            },
            is_addition: only.is_some(),
            jobs: self.jobs_each,
            repeat: &|scenarios| repeat(scenarios, &path, dialect),
            progress: &|| {},
        });
        // Ctrl-C ends a student's program too, and that must never be stored as its crash.
        match interrupt::received() {
            Some(_) => Err(Trouble::Fatal(Stop::Interrupted)),
            None => evidence.map_err(Trouble::Own),
        }
    }
}
