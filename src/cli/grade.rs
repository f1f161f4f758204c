//! `referee grade`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use indicatif::ProgressBar;
use jiff::Timestamp;

use super::flags::Running;
use super::{Refused, Status, check, class_summary, dialect, exit, output, repeat};
use crate::assignment::Scheme;
use crate::class::{self, ASSIGNMENT, Cohort, Folder, Papers, Session, Shard, Sources, Student};
use crate::model::{Mark, TimeLimit, Visibility};
use crate::report::{Report, html, without_colour};
use crate::spec::Scenario;
use crate::yaml::{Problem, Problems};

#[derive(clap::Args)]
#[command(after_help = class_summary::EXIT_HELP)]
pub(super) struct Args {
    /// assignment.yaml, or its folder
    assignment: PathBuf,

    /// A download from an LMS, or a folder of submissions; it is never changed
    class: PathBuf,

    /// Where results go; on the same folder, a later run redoes only what changed
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// The time for each submission; one that needs longer goes to review
    #[arg(long, value_name = "TIME", default_value = "15m")]
    budget: TimeLimit,

    /// Run this student's work afresh, and leave every other mark as it is; repeatable
    #[arg(long, value_name = "ID", conflicts_with = "shard")]
    student: Vec<String>,

    /// Keep each final mark of the last run, if the new one is lower
    #[arg(long)]
    no_lower: bool,

    /// Grade only one part of the class, like `2/4`; `referee merge` joins the parts
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,

    /// Do not use the files and flags that are remembered from the last run
    #[arg(long)]
    forget: bool,

    #[command(flatten)]
    sources: Sources,

    #[command(flatten)]
    running: Running,
}

pub(super) fn main(args: &Args) -> Result<Status, Refused> {
    let as_named = check::load_scheme(&args.assignment, true)?;
    let assignment = &as_named.assignment;
    let mut sources = args.sources.clone();
    let remembered = if args.forget { None } else { Folder::remembered(&args.out)? };
    let inherited = remembered.map(|earlier| sources.inherit(earlier)).unwrap_or_default();
    if !inherited.is_empty() {
        exit::note(&format!("as last time, unless you add --forget: {}", inherited.join(" ")));
    }
    // A run of the whole class makes a damaged ledger anew.
    let is_partial = !args.student.is_empty();
    let earlier = Folder::last_ledger(&args.out)
        .or_else(|stop| if is_partial { Err(stop) } else { Ok(None) })?;
    let others = earlier.as_ref().filter(|_| is_partial);
    let cohort = Cohort::gather(&args.class, &args.out, &sources, assignment, others)
        .map_err(Refused::input)?;
    let afresh = cohort.select(&args.student).map_err(Refused::input)?;
    let revealed = if sources.publish {
        Visibility::AfterPublished
    } else {
        cohort.revealed_at(Timestamp::now(), assignment)
    };

    let real = |path: &Path| {
        path.canonicalize().map_err(|error| Refused::input(Problem::unreadable(path, &error)))
    };
    let (class, home) = (real(&args.class)?, real(&assignment.folder.join("."))?);
    if args.out.canonicalize().is_ok_and(|out| class.starts_with(&out) || home.starts_with(&out)) {
        let problem = Problem::error("the class or the assignment is inside the output folder");
        return Err(Refused::input(problem.help("name another `--out`")));
    }
    sources.make_absolute().map_err(|error| Refused::ours(error.to_string()))?;
    exit::catch_interrupts()?;
    let folder = Folder::hold(&args.out)?;
    folder.remember(&sources)?;
    folder.link(ASSIGNMENT, &home)?;
    let scheme = seen_from(&folder, as_named)?;

    let papers = Wording {
        scheme: &scheme,
        running: &args.running,
        bar: output::progress_bar(0),
        run: AtomicUsize::new(0),
        stored: AtomicUsize::new(0),
    };
    let session = Session {
        scheme: &scheme,
        folder: &folder,
        sources: &sources,
        class: &class,
        limits: args.running.limits(scheme.assignment.limits),
        budget: args.budget,
        seed: args.running.seed,
        jobs: args.running.jobs(),
        shard: args.shard,
        afresh: &afresh,
        earlier: earlier.as_ref(),
        no_lower: args.no_lower,
        revealed,
        papers: &papers,
    };
    let ledger = session.run(cohort);
    papers.bar.finish_and_clear();
    let (run, stored) = (papers.run.into_inner(), papers.stored.into_inner());
    let effort = format!("submissions: {run} run, {stored} unchanged");
    class_summary::deliver(&folder, &ledger?, &args.out, &effort)
}

/// Enters the output folder and loads the assignment through the link there, so that every path in
/// a result or a `repeat` command holds from that folder, and shows nothing of this machine.
fn seen_from(folder: &Folder, as_named: Scheme) -> Result<Scheme, Refused> {
    let file = Path::new(&as_named.assignment.source.name).file_name().unwrap_or_default();
    let file = Path::new(ASSIGNMENT).join(file);
    std::env::set_current_dir(folder.root())
        .map_err(|error| output::unwritable(folder.root(), &error))?;
    let mut problems = Problems::default();
    as_named.reload(&file, &mut problems).ok_or_else(|| Refused::input(problems))
}

struct Wording<'a> {
    scheme: &'a Scheme,
    running: &'a Running,
    bar: ProgressBar,
    run: AtomicUsize,
    stored: AtomicUsize,
}

impl Papers for Wording<'_> {
    fn repeat(&self, of: &[&Scenario], submission: &Path, own: Option<&Path>) -> Option<String> {
        let mut rest = check::repeat_words(self.scheme, submission, self.running);
        rest.extend(dialect::words(own));
        repeat::command(of, &rest)
    }

    fn for_student(&self, mark: &Mark) -> Vec<(&'static str, Vec<u8>)> {
        let mut json = Vec::new();
        // Writing to memory cannot fail.
        let _ = mark.json(&mut json);
        vec![
            ("result.json", json),
            ("feedback.txt", without_colour(&mark.pretty()).into()),
            ("feedback.html", html::feedback(mark).into()),
        ]
    }

    fn for_group(&self, mark: &Mark) -> String {
        html::feedback(mark)
    }

    fn for_staff(&self, Student { id, name, folder, .. }: &Student, mark: &Mark) -> String {
        html::staff_page(html::Entry { id, name, page: &class::staff_page(folder), mark })
    }

    fn begin(&self, submissions: usize) {
        self.bar.set_length(submissions as u64);
        self.bar.tick();
    }

    fn advance(&self, was_stored: bool) {
        // A stored result takes no time, and would spoil the estimate.
        let count = if was_stored { &self.stored } else { &self.run };
        count.fetch_add(1, Ordering::Relaxed);
        if was_stored { self.bar.dec_length(1) } else { self.bar.inc(1) }
    }

    fn warn(&self, warning: String) {
        self.bar.suspend(|| exit::warn(warning));
    }
}
