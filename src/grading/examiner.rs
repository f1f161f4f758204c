//! Builds a submission and runs every check on it.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, ScopedJoinHandle};
use std::time::{Duration, Instant};

use super::soundness::Turns;
use super::{
    Builder, Built, Evidence, Examined, Play, checkstyle, command, excuses, junit, layout, quiz,
    source_rules, structure,
};
use crate::assignment::{CheckKind, Checkstyle, Scheme};
use crate::console::dialect::Dialect;
use crate::explore::{self, Fuzzed, Search};
use crate::languages::java::{JavaFile, StyleChecker, TestSuite};
use crate::model::{Outcome, Points, Provenance, Remark, Repairs, Stop, Verdict};
use crate::replay::{self, Plan, Repeat};
use crate::sandbox::Limits;
use crate::subject::{IdleInstance, Launcher};
use crate::submission::{Submission, Unreadable};

/// Serves any number of submissions of one assignment, from any thread.
pub(crate) struct Examiner<'a> {
    scheme: &'a Scheme,
    builder: Builder,
    seed: u64,
    /// By the index of their check: JUnit tests, or what the machine lacks to run them.
    suites: HashMap<usize, Result<TestSuite, String>>,
    /// By the index of their check.
    starters: HashMap<usize, Vec<JavaFile>>,
    /// By the index of their check, if the machine has Checkstyle.
    stylists: HashMap<usize, StyleChecker>,
    budget: Budget,
    turns: Turns,
    /// Whether tools are kept warm for further submissions.
    expects_more: bool,
}

/// How long student code may run. A mark that this cuts short goes to review.
#[derive(Clone, Copy)]
pub(crate) enum Budget {
    Unlimited,
    /// For all that the examiner does.
    Until(Instant),
    /// For each submission.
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
    pub dialect: Option<Arc<Dialect>>,
    /// Indexes into the suite, with everything that they need. The others are skipped.
    pub selected: &'a [usize],
    pub jobs: NonZeroUsize,
    pub repeat: &'a Repeat<'a>,
    pub progress: &'a (dyn Fn() + Sync),
}

impl<'a> Examiner<'a> {
    /// `secret` paths, such as other submissions and results, stay out of every submission's reach.
    pub fn new(
        scheme: &'a Scheme,
        limits: Limits,
        seed: u64,
        secret: &[PathBuf],
    ) -> Result<Self, Stop> {
        let mut secret: Vec<PathBuf> =
            scheme.suite.files().map(PathBuf::from).chain(secret.iter().cloned()).collect();
        for check in &scheme.assignment.checks {
            match &check.kind {
                CheckKind::Quiz(quiz) => secret.push(quiz.file.clone()),
                CheckKind::Junit(own) => {
                    secret.extend(own.tests.iter().chain(&own.against).cloned())
                }
                _ => {}
            }
        }
        let builder = Builder::new(Arc::clone(&scheme.assignment), limits, &secret)?;
        let (mut suites, mut starters, mut stylists) =
            (HashMap::new(), HashMap::new(), HashMap::new());
        for (at, check) in scheme.assignment.checks.iter().enumerate() {
            match &check.kind {
                CheckKind::Junit(own) => drop(suites.insert(at, junit::prepare(own, &builder)?)),
                CheckKind::Checkstyle(style) => {
                    stylists.extend(checkstyle::prepare(style, &builder)?.map(|it| (at, it)))
                }
                CheckKind::Source(rules) => {
                    drop(starters.insert(at, source_rules::read_starter(rules)?))
                }
                _ => {}
            }
        }
        Ok(Self {
            scheme,
            builder,
            seed,
            suites,
            starters,
            stylists,
            budget: Budget::Unlimited,
            turns: Turns::default(),
            expects_more: true,
        })
    }

    /// Ends each tool as soon as it has done its part, so that one submission takes little memory.
    pub fn single_use(self) -> Self {
        Self { expects_more: false, ..self }
    }

    pub fn within(self, budget: Budget) -> Self {
        Self { budget, ..self }
    }

    pub fn provenance(&self) -> Provenance {
        Provenance {
            toolchains: self.builder.toolchains(),
            isolation: self.builder.isolation.layers.protection(),
            ..Provenance::of_seed(self.seed)
        }
    }

    /// For a submission that has no files to mark, and why.
    pub fn of_nothing(&self, why: String) -> Evidence {
        let checks = &self.scheme.assignment.checks;
        Evidence {
            checks: vec![
                Examined::NothingToCheck("there is nothing to check".into());
                checks.len()
            ],
            repairs: Repairs { made: Vec::new(), doubts: vec![Remark::new(why)] },
            build_errors: Vec::new(),
            provenance: self.provenance(),
            play: Play::NotAsked,
            misreadings: Vec::new(),
            was_cut_short: false,
        }
    }

    /// Fails only for a fault that is not the student's. There is then no mark.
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
        self.builder.kit.iter().filter(|_| !self.expects_more).for_each(|kit| kit.shut_down_idle());
        let (checks, has_right_game) = self.run_checks(&built, job)?;
        let is_out_of_time = built.is_out_of_time();
        let paired = self.scheme.assignment.checks.iter().zip(&checks);
        let played = paired.filter(|(check, _)| check.plays()).flat_map(|(_, it)| it.outcomes());
        let failures: Vec<_> = played.clone().filter_map(|one| one.failure.as_deref()).collect();
        let mut repairs = built.repairs.clone();
        repairs.doubts.extend(excuses::find(&built, &failures)?);
        if job.selected.len() < self.scheme.suite.scenarios.len() {
            repairs.doubts.push(Remark::new("a filter left scenarios out"));
        }
        let is_unfinished = checks.iter().any(|it| matches!(it, Examined::OutOfTime))
            || played.clone().any(|one| one.verdict != Verdict::Pass);
        Ok(Evidence {
            play: Play::of(played, has_right_game),
            misreadings: if failures.is_empty() {
                Vec::new()
            } else {
                built.conditions().misreadings
            },
            was_cut_short: is_out_of_time && is_unfinished,
            checks,
            repairs,
            build_errors: built.errors.clone(),
            provenance: Provenance { waiting: built.conditions().waiting, ..self.provenance() },
        })
    }

    /// Runs every check. Also says whether any generated game was played rightly to its end.
    fn run_checks(
        &self,
        built: &Built,
        job: &MarkingJob<'_>,
    ) -> Result<(Vec<Examined>, bool), Stop> {
        // Checkstyle takes as long to start as the scenarios take to run, so a spare job does it.
        let is_early = job.jobs.get() > 1 && !built.is_out_of_time();
        thread::scope(|scope| {
            let checks = self.scheme.assignment.checks.iter().enumerate();
            let early = checks.filter_map(|(at, check)| match &check.kind {
                CheckKind::Checkstyle(style) if is_early => {
                    let work = move || self.check_style(at, style, built);
                    Some((at, thread::Builder::new().spawn_scoped(scope, work).ok()?))
                }
                _ => None,
            });
            self.run_in_turn(built, job, early.take(1).collect())
        })
    }

    /// `styles` are the checks that are under way already, by their index.
    fn run_in_turn(
        &self,
        built: &Built,
        job: &MarkingJob<'_>,
        mut styles: HashMap<usize, ScopedJoinHandle<'_, Result<Examined, Stop>>>,
    ) -> Result<(Vec<Examined>, bool), Stop> {
        let checks = &self.scheme.assignment.checks;
        let (mut outcomes, mut spare) = self.replay(built, job)?;
        let mut has_right_game = false;
        let examined = checks.iter().zip(&mut outcomes).enumerate().map(
            |(at, (check, outcomes))| match &check.kind {
                CheckKind::Scenarios(_) if outcomes.is_empty() => {
                    Ok(Examined::NothingToCheck("no scenario was selected".into()))
                }
                CheckKind::Scenarios(_) => Ok(Examined::Tests(std::mem::take(outcomes))),
                CheckKind::Checkstyle(_) if let Some(early) = styles.remove(&at) => {
                    early.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
                }
                CheckKind::Fuzz(_)
                | CheckKind::Junit(_)
                | CheckKind::Checkstyle(_)
                | CheckKind::Command(_)
                    if built.is_out_of_time() =>
                {
                    Err(Stop::OutOfTime)
                }
                CheckKind::Fuzz(games) => {
                    let found = self.fuzz(*games, built, job, spare.take())?;
                    has_right_game |= found.right > 0;
                    let visibility = check.visibility;
                    let outcomes =
                        found.outcomes.into_iter().map(|it| Outcome { visibility, ..it });
                    let outcomes: Vec<Outcome> = outcomes.collect();
                    let has_failed = outcomes.iter().any(|one| one.failure.is_some());
                    let is_stalled = found.begun == 0 && has_failed;
                    Ok(if is_stalled {
                        Examined::Stalled(outcomes)
                    } else {
                        Examined::Tests(outcomes)
                    })
                }
                CheckKind::Structure(own) => {
                    structure::examine(own, &self.scheme.assignment.source.name, built)
                }
                CheckKind::Source(rules) => {
                    source_rules::examine(rules, &self.starters[&at], built)
                }
                CheckKind::Junit(own) => match &self.suites[&at] {
                    Ok(suite) => junit::examine(own, suite, built, &self.builder),
                    Err(lack) => Ok(Examined::Pending(lack.clone())),
                },
                CheckKind::Quiz(own) => quiz::collect(own, built),
                CheckKind::Files(rule) => Ok(layout::examine(rule, built)),
                CheckKind::Checkstyle(style) => self.check_style(at, style, built),
                CheckKind::Command(check) => command::examine(check, built, &self.builder),
                CheckKind::Manual(what) => {
                    Ok(Examined::Pending(format!("a person gives this mark: {what}")))
                }
            },
        );
        let examined = examined.map(|examined| match examined {
            Err(Stop::OutOfTime) => Ok(Examined::OutOfTime),
            other => other,
        });
        Ok((examined.collect::<Result<_, _>>()?, has_right_game))
    }

    fn check_style(&self, at: usize, style: &Checkstyle, built: &Built) -> Result<Examined, Stop> {
        let checker = self.stylists.get(&at);
        let examined = checkstyle::examine(style, checker, built);
        checker.filter(|_| !self.expects_more).inspect(|checker| checker.shut_down_idle());
        examined
    }

    fn fuzz(
        &self,
        games: Option<usize>,
        built: &Built,
        job: &MarkingJob<'_>,
        spare: IdleInstance,
    ) -> Result<Fuzzed, Stop> {
        let (game, seed) = (&self.scheme.assignment.game, self.seed);
        explore::fuzz(
            &Search { game, launcher: built, games, seed, jobs: job.jobs, progress: &|| {} },
            spare,
        )
    }

    /// The outcomes of each check's scenarios. All run together, so that they share processes.
    fn replay(
        &self,
        built: &Built,
        job: &MarkingJob<'_>,
    ) -> Result<(Vec<Vec<Outcome>>, IdleInstance), Stop> {
        let MarkingJob { selected, jobs, repeat, progress, .. } = *job;
        let (suite, checks) = (&self.scheme.suite, &self.scheme.assignment.checks);
        let (mut results, spare) = replay::run_keeping_instance(&Plan {
            suite,
            selected,
            launcher: built,
            seed: self.seed,
            jobs,
            repeat,
            progress,
        })?;
        explore::name_mistakes(suite, &mut results.outcomes, self.seed)?;
        let first = checks.iter().position(|check| matches!(check.kind, CheckKind::Scenarios(_)));
        let mut by_check = vec![Vec::new(); checks.len()];
        for outcome in results.outcomes {
            if outcome.verdict == Verdict::InternalError {
                let finding = outcome
                    .failure
                    .as_ref()
                    .and_then(|failure| failure.finding.differences.first());
                return Err(Stop::Internal(
                    finding.map(|cause| cause.message.clone()).unwrap_or_default(),
                ));
            }
            match self.scheme.checks_of.get(&outcome.file).map_or(&[][..], Vec::as_slice) {
                // It ran only because another needs it. It has no weight, but its failure must show.
                [] => first.into_iter().for_each(|first| {
                    by_check[first].push(Outcome { points: Points::ZERO, ..outcome.clone() })
                }),
                owners => owners.iter().for_each(|&owner| by_check[owner].push(outcome.clone())),
            }
        }
        Ok((
            by_check,
            spare.filter(|_| checks.iter().any(|it| matches!(it.kind, CheckKind::Fuzz(_)))),
        ))
    }
}
