//! Builds a submission and runs every check on it.

use std::num::NonZeroUsize;
use std::panic::resume_unwind;
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use super::soundness::Turns;
use super::{Evidence, Play, excuses};
use crate::assignment::Scheme;
use crate::build::{Builder, Built};
use crate::causes::Inquiry;
use crate::check::{Examine, Examined, GamesPlayed, Job};
use crate::console::DialectSource;
use crate::explore::{self, FailureClass, MistakeTable};
use crate::model::{Outcome, Points, Provenance, Remark, Repairs, Stop, Verdict, Visibility};
use crate::replay::{self, Plan, Repeat};
use crate::sandbox::Limits;
use crate::subject::Launcher;
use crate::submission::{Submission, Unreadable};
use crate::yaml::Role;

/// Serves any number of submissions of one assignment, from any thread.
pub(crate) struct Examiner<'a> {
    scheme: &'a Scheme,
    builder: Builder,
    seed: u64,
    /// One for each check of the assignment, in order.
    checks: Vec<Examine<'a>>,
    /// One for each scenario of the suite.
    mistakes: Vec<MistakeTable>,
    budget: Budget,
    turns: Turns,
    /// Whether tools are kept warm for further submissions.
    expects_more: bool,
}

/// How long student code may run. A mark that this cuts short goes to review.
#[derive(Clone, Copy)]
pub(crate) enum Budget {
    Unlimited,
    /// One end for all that the examiner does.
    Until(Instant),
    /// This much time for each submission.
    Each(Duration),
}

impl Budget {
    /// When the time is up, for a submission that is begun now.
    fn end(self) -> Option<Instant> {
        match self {
            Self::Unlimited => None,
            Self::Until(end) => Some(end),
            Self::Each(length) => Some(Instant::now() + length),
        }
    }
}

/// One submission, and how to go about it.
pub(crate) struct MarkingJob<'a> {
    /// A folder, an archive or one file.
    pub path: &'a Path,
    /// How this console game talks, if not as the assignment says. Only staff supply one.
    pub dialect: Option<DialectSource>,
    /// Indexes into the suite, with everything that they need. The others are skipped.
    pub selected: &'a [usize],
    /// Whether only those scenarios are wanted, to add to evidence that has all the rest.
    pub is_addition: bool,
    pub jobs: NonZeroUsize,
    pub repeat: &'a Repeat<'a>,
    pub progress: &'a (dyn Fn() + Sync),
}

impl<'a> Examiner<'a> {
    /// Prepares every check. `secret` paths, such as other submissions and results, stay out of
    /// every submission's reach.
    pub fn new(
        scheme: &'a Scheme,
        limits: Limits,
        seed: u64,
        budget: Budget,
        secret: &[PathBuf],
    ) -> Result<Self, Stop> {
        let assignment = &scheme.assignment;
        let named = assignment.files.iter().filter(|file| file.role == Role::Secret);
        let specs = scheme.suite.files().map(PathBuf::from);
        let secret = specs.chain(secret.iter().cloned()).chain(named.map(|file| file.path.clone()));
        let builder = Builder::new(&assignment.setup, limits, &Vec::from_iter(secret))?;
        let checks = assignment.checks.iter().map(|check| match check.kind.prepare(&builder) {
            Err(lack @ Stop::Unchecked(_)) => {
                Ok(Box::new(move |_: &mut Job<'_>| Err(lack.clone())) as _)
            }
            prepared => prepared,
        });
        let (checks, turns) = (checks.collect::<Result<_, _>>()?, Turns::default());
        let mistakes = MistakeTable::for_all_of(&scheme.suite);
        Ok(Self { scheme, checks, mistakes, builder, seed, budget, turns, expects_more: true })
    }

    /// Ends each tool as soon as it has done its part, so that one submission takes little memory.
    pub fn single_use(self) -> Self {
        Self { expects_more: false, ..self }
    }

    pub fn provenance(&self) -> Provenance {
        Provenance {
            toolchains: self.builder.versions.clone(),
            isolation: self.builder.isolation.layers.protection(),
            ..Provenance::of_seed(self.seed)
        }
    }

    /// The evidence of a submission that has no files to mark, and why.
    pub fn of_nothing(&self, why: String) -> Evidence {
        let nothing = Examined::NothingToCheck("there is nothing to check".into());
        Evidence {
            checks: vec![nothing; self.scheme.assignment.checks.len()],
            repairs: Repairs { made: Vec::new(), doubts: vec![Remark::new(why)] },
            provenance: self.provenance(),
            play: Play::NotAsked,
            ..Evidence::default()
        }
    }

    /// Examines one submission. It fails only for a fault that is not the student's.
    pub fn examine(&self, job: &MarkingJob<'_>) -> Result<Evidence, Stop> {
        let has_time = || self.budget.end().is_none_or(|end| Instant::now() < end);
        self.turns.examine(&self.builder.isolation, || self.gather(job), has_time)
    }

    fn gather(&self, job: &MarkingJob<'_>) -> Result<Evidence, Stop> {
        let until = self.budget.end();
        let built = match Submission::open(job.path) {
            Ok(submission) => self.builder.build(submission, job.dialect.as_ref(), until)?,
            Err(Unreadable::Internal(stop)) => return Err(stop),
            Err(Unreadable::Theirs(why)) => return Ok(self.of_nothing(why)),
        };
        if !self.expects_more {
            self.builder.toolchain.shut_down_idle();
        }
        let launcher: &dyn Launcher = &built;
        let (mut checks, games): (Vec<Examined>, Vec<GamesPlayed>) =
            launcher.cutting_hangs_short(|| self.run_checks(&built, job))?.into_iter().unzip();
        let is_out_of_time = built.is_out_of_time();
        let paired = self.scheme.assignment.checks.iter().zip(&checks);
        let playing = paired.filter(|(check, _)| check.plays());
        let played = playing.clone().flat_map(|(_, it)| it.outcomes());
        let failures: Vec<_> = played.clone().filter_map(|one| one.failure.as_deref()).collect();
        let commands = playing.filter(|(check, _)| check.command().is_some());
        let commands: Vec<_> = commands.filter_map(|(_, it)| it.faults()).collect();
        let mut repairs = built.work.repairs.clone();
        repairs.doubts.extend(excuses::find(&built, &failures, &commands.concat())?);
        if !job.is_addition && job.selected.len() < self.scheme.suite.scenarios.len() {
            repairs.doubts.push(Remark::new("a filter left scenarios out"));
        }
        let is_unfinished = checks.iter().any(|it| matches!(it, Examined::OutOfTime))
            || played.clone().any(|one| one.verdict != Verdict::Pass);
        let conditions = built.conditions();
        let play = match Play::of(played, games.iter().any(|it| it.right > 0)) {
            Play::NotAsked => Play::of_commands(&commands, built.build.errors()),
            play => play,
        };
        let misreadings = if failures.is_empty() { Vec::new() } else { conditions.misreadings };
        self.explain(&built, &mut checks, !job.is_addition)?;
        Ok(Evidence {
            play,
            misreadings,
            inferred_dialect: built.build.inferred_dialect().map(String::from),
            was_cut_short: is_out_of_time && is_unfinished,
            games_played: games.iter().map(|it| it.all).collect(),
            checks,
            repairs,
            build_errors: built.build.errors().into(),
            provenance: Provenance {
                waiting: conditions.waiting,
                pauses_shortened: conditions.pauses_shortened,
                ..self.provenance()
            },
        })
    }

    /// Finds the causes of the failures in play. It comes last, since no mark may depend on it.
    fn explain(&self, built: &Built, checks: &mut [Examined], is_whole: bool) -> Result<(), Stop> {
        let Scheme { assignment, suite, .. } = self.scheme;
        let Some(game) = &assignment.game else { return Ok(()) };
        let inquiry = Inquiry {
            built,
            language: assignment.setup.language,
            game,
            suite,
            is_console: assignment.is_console(),
            operations: &assignment.operations,
            seed: self.seed,
            seeks_lines: is_whole && assignment.shows_lines,
        };
        inquiry.explain(&mut Vec::from_iter(checks.iter_mut().flat_map(Examined::outcomes_mut)))
    }

    /// What each check finds, and the generated games that it played.
    fn run_checks(
        &self,
        built: &Built,
        job: &MarkingJob,
    ) -> Result<Vec<(Examined, GamesPlayed)>, Stop> {
        let rows = &self.scheme.assignment.checks;
        let turn = |at: usize| Job {
            built,
            builder: &self.builder,
            game: self.scheme.assignment.game.as_ref(),
            operations: &self.scheme.assignment.operations,
            suite: &self.scheme.suite,
            seed: self.seed,
            jobs: job.jobs,
            visibility: rows[at].visibility,
            is_last: !self.expects_more,
            outcomes: Vec::new(),
            explained: Vec::new(),
            games: GamesPlayed::default(),
        };
        thread::scope(|scope| {
            let overlapping = rows.iter().position(|row| row.kind.nature().may_overlap);
            let mut early = None;
            if let Some(at) = overlapping
                && job.jobs.get() > 1
                && !job.is_addition
            {
                let mut own = turn(at);
                let run = move || self.run_check(at, &mut own);
                early = thread::Builder::new().spawn_scoped(scope, run).ok();
            }
            let outcomes = self.replay(built, job)?;
            let (classes, mut examined) = (self.classes_of(&outcomes), Vec::new());
            for (at, outcomes) in outcomes.into_iter().enumerate() {
                let shown = classes.iter().filter(|(own, _)| *own <= rows[at].visibility);
                let explained = shown.map(|(_, class)| class.clone()).collect();
                let mut own = Job { outcomes, explained, ..turn(at) };
                let found = match early.take_if(|_| overlapping == Some(at)) {
                    Some(early) => early.join().unwrap_or_else(|panic| resume_unwind(panic))?,
                    None if job.is_addition && own.outcomes.is_empty() => Examined::Unselected,
                    None => self.run_check(at, &mut own)?,
                };
                examined.push((found, own.games));
            }
            Ok(examined)
        })
    }

    /// The way in which each failed scenario went wrong, with its visibility.
    fn classes_of(&self, outcomes: &[Vec<Outcome>]) -> Vec<(Visibility, FailureClass)> {
        let class = |it: &Outcome| {
            let (game, failure) = (self.scheme.assignment.game.as_ref()?, it.failure.as_ref()?);
            Some((it.visibility, FailureClass::of(game, it.verdict, failure)))
        };
        outcomes.iter().flatten().filter_map(class).collect()
    }

    fn run_check(&self, at: usize, job: &mut Job<'_>) -> Result<Examined, Stop> {
        let nature = self.scheme.assignment.checks[at].kind.nature();
        if nature.starts_programs && job.built.is_out_of_time() {
            return Ok(Examined::OutOfTime);
        }
        match self.checks[at](job) {
            Err(Stop::OutOfTime) => Ok(Examined::OutOfTime),
            Err(Stop::Unchecked(why)) => Ok(Examined::Pending(why)),
            other => other,
        }
    }

    /// The outcomes of each check's scenarios. All run together, so that they share processes.
    fn replay(&self, built: &Built, job: &MarkingJob<'_>) -> Result<Vec<Vec<Outcome>>, Stop> {
        let MarkingJob { selected, jobs, repeat, progress, .. } = *job;
        let (suite, checks) = (&self.scheme.suite, &self.scheme.assignment.checks);
        let plan =
            Plan { suite, selected, launcher: built, seed: self.seed, jobs, repeat, progress };
        let mut results = replay::run(&plan)?;
        explore::name_mistakes(suite, &self.mistakes, &mut results.outcomes, self.seed)?;
        let first = checks.iter().position(|check| !check.kind.scenarios().is_empty());
        let mut by_check = vec![Vec::new(); checks.len()];
        for outcome in results.outcomes {
            if outcome.verdict == Verdict::InternalError {
                let cause =
                    outcome.failure.and_then(|it| it.finding.differences.into_iter().next());
                return Err(Stop::Internal(cause.map(|it| it.message).unwrap_or_default()));
            }
            match self.scheme.checks_of.get(&outcome.file).map_or(&[][..], Vec::as_slice) {
                // It ran only because another needs it. It has no weight, but a failure shows.
                [] if let Some(first) = first => {
                    by_check[first].push(Outcome { points: Points::ZERO, ..outcome });
                }
                owners => {
                    for &owner in owners {
                        by_check[owner].push(outcome.clone());
                    }
                }
            }
        }
        Ok(by_check)
    }
}
