//! Builds a submission and runs every check on it.

use std::collections::HashMap;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread::{self, ScopedJoinHandle};
use std::time::Instant;

use super::{
    Builder, Built, Evidence, Examined, Scheme, checkstyle, command, junit, layout, quiz,
    source_rules, structure,
};
use crate::explore::{self, Search};
use crate::java::{JavaFile, StyleChecker, TestSuite};
use crate::model::{Outcome, Points, Provenance, Remark, Repairs, Stop, Verdict, Visibility};
use crate::replay::{self, Plan, Repeat};
use crate::sandbox::Limits;
use crate::spec::dialect::Dialect;
use crate::spec::{CheckKind, Checkstyle};
use crate::subject::{Launcher, Spare};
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
    until: Option<Instant>,
    /// Whether tools are kept warm for further submissions.
    expects_more: bool,
}

/// One submission, and how to go about it.
pub(crate) struct Sitting<'a> {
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
            until: None,
            expects_more: true,
        })
    }

    /// Ends each tool as soon as it has done its part, so that one submission takes little memory.
    pub fn of_one(self) -> Self {
        Self { expects_more: false, ..self }
    }

    /// Starts no scenario or tool after this moment. A mark that lacks one goes to review.
    pub fn until(self, until: Option<Instant>) -> Self {
        Self { until, ..self }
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
            checks: vec![Examined::Moot("there is nothing to check".into()); checks.len()],
            repairs: Repairs { made: Vec::new(), doubts: vec![Remark::new(why)] },
            build_errors: Vec::new(),
            provenance: self.provenance(),
        }
    }

    /// Fails only for a fault that is not the student's. There is then no mark.
    pub fn examine(&self, sitting: &Sitting<'_>) -> Result<Evidence, Stop> {
        let mut built = match Submission::open(sitting.path) {
            Ok(submission) => self.builder.build(submission, sitting.dialect.as_ref())?,
            Err(Unreadable::Ours(stop)) => return Err(stop),
            Err(Unreadable::Theirs(why)) => return Ok(self.of_nothing(why)),
        };
        built.until = self.until;
        self.builder.kit.iter().filter(|_| !self.expects_more).for_each(|kit| kit.rest());
        let (checks, was_cut_short) = self.run_checks(&built, sitting)?;
        let mut repairs = built.repairs.clone();
        let failures = checks.iter().flat_map(|examined| match examined {
            Examined::Tests(outcomes) => &outcomes[..],
            _ => &[],
        });
        let failures = failures.filter_map(Outcome::message);
        repairs.doubts.extend(built.java.as_ref().and_then(|java| java.doubt_for(failures)));
        repairs.doubts.extend(was_cut_short.then(|| Remark::new(replay::OUT_OF_TIME)));
        if sitting.selected.len() < self.scheme.suite.scenarios.len() {
            repairs.doubts.push(Remark::new("a filter left scenarios out"));
        }
        Ok(Evidence {
            checks,
            repairs,
            build_errors: built.errors.clone(),
            provenance: Provenance { waiting: built.waiting(), ..self.provenance() },
        })
    }

    /// Also says whether time ran out during the scenarios.
    fn run_checks(
        &self,
        built: &Built,
        sitting: &Sitting<'_>,
    ) -> Result<(Vec<Examined>, bool), Stop> {
        // Checkstyle takes as long to start as the scenarios take to run, so a spare job does it.
        let is_early = sitting.jobs.get() > 1 && !built.is_out_of_time();
        thread::scope(|scope| {
            let checks = self.scheme.assignment.checks.iter().enumerate();
            let early = checks.filter_map(|(at, check)| match &check.kind {
                CheckKind::Checkstyle(style) if is_early => {
                    let work = move || self.check_style(at, style, built);
                    Some((at, thread::Builder::new().spawn_scoped(scope, work).ok()?))
                }
                _ => None,
            });
            self.run_in_turn(built, sitting, early.take(1).collect())
        })
    }

    /// `styles` are the checks that are under way already, by their index.
    fn run_in_turn(
        &self,
        built: &Built,
        sitting: &Sitting<'_>,
        mut styles: HashMap<usize, ScopedJoinHandle<'_, Result<Examined, Stop>>>,
    ) -> Result<(Vec<Examined>, bool), Stop> {
        let checks = &self.scheme.assignment.checks;
        let (mut outcomes, mut spare) = self.replay(built, sitting)?;
        let was_cut_short =
            outcomes.iter().flatten().any(|one| one.reason.as_deref() == Some(replay::OUT_OF_TIME));
        let examined = checks.iter().zip(&mut outcomes).enumerate().map(
            |(at, (check, outcomes))| match &check.kind {
                CheckKind::Scenarios(_) if outcomes.is_empty() => {
                    Ok(Examined::Moot("no scenario was selected".into()))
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
                    Ok(Examined::Pending(replay::OUT_OF_TIME.into()))
                }
                CheckKind::Fuzz(games) => {
                    self.fuzz(*games, check.visibility, built, sitting, spare.take())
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
        Ok((examined.collect::<Result<_, _>>()?, was_cut_short))
    }

    fn check_style(&self, at: usize, style: &Checkstyle, built: &Built) -> Result<Examined, Stop> {
        let checker = self.stylists.get(&at);
        let examined = checkstyle::examine(style, checker, built);
        checker.filter(|_| !self.expects_more).inspect(|checker| checker.rest());
        examined
    }

    fn fuzz(
        &self,
        games: Option<usize>,
        visibility: Visibility,
        built: &Built,
        sitting: &Sitting<'_>,
        spare: Spare,
    ) -> Result<Examined, Stop> {
        let (game, seed) = (self.scheme.assignment.game, self.seed);
        let found = explore::fuzz(
            &Search { game, launcher: built, games, seed, jobs: sitting.jobs, progress: &|| {} },
            spare,
        )?;
        Ok(Examined::Tests(
            found.outcomes.into_iter().map(|outcome| Outcome { visibility, ..outcome }).collect(),
        ))
    }

    /// The outcomes of each check's scenarios. All run together, so that they share processes.
    fn replay(
        &self,
        built: &Built,
        sitting: &Sitting<'_>,
    ) -> Result<(Vec<Vec<Outcome>>, Spare), Stop> {
        let Sitting { selected, jobs, repeat, progress, .. } = *sitting;
        let (suite, checks) = (&self.scheme.suite, &self.scheme.assignment.checks);
        let (mut results, spare) = replay::run_and_go_on(&Plan {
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
                return Err(Stop::Ours(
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
