//! `referee grade`.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};

use jiff::Timestamp;

use super::flags::Running;
use super::{Refused, Status, check, class_summary, dialect, exit, output, repeat};
use crate::assignment::Scheme;
use crate::class::{ASSIGNMENT, ClassInputs, Cohort, Folder, Progress, Session, Shard};
use crate::model::{TimeLimit, Visibility};
use crate::yaml::{Problem, Problems};

#[derive(clap::Args)]
#[command(after_help = class_summary::EXIT_HELP)]
pub(super) struct Args {
    /// assignment.yaml, or its folder
    assignment: PathBuf,

    /// The download from your course's site, or a folder of submissions; it is never changed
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
    inputs: ClassInputs,

    #[command(flatten)]
    running: Running,
}

pub(super) fn main(args: &Args) -> Result<Status, Refused> {
    let as_named = check::load_scheme(&args.assignment, true)?;
    let assignment = &as_named.assignment;
    let mut inputs = args.inputs.clone();
    let remembered = if args.forget { None } else { Folder::remembered(&args.out)? };
    let (inherited, replaced) =
        remembered.map(|earlier| inputs.inherit(earlier)).unwrap_or_default();
    if !inherited.is_empty() {
        exit::note(&format!("as last time, unless you add --forget: {}", inherited.join(" ")));
    }
    for sheet in replaced {
        exit::note(&format!(
            "{} no longer counts: what you have named takes its place",
            sheet.display()
        ));
    }
    // A run of the whole class makes a damaged ledger anew.
    let is_partial = !args.student.is_empty();
    let earlier = Folder::last_ledger(&args.out);
    let earlier = if is_partial { earlier? } else { earlier.unwrap_or_default() };
    let others = if is_partial { earlier.as_ref() } else { None };
    let cohort = Cohort::gather(&args.class, &args.out, &inputs, assignment, others)
        .map_err(Refused::input)?;
    let afresh = cohort.select(&args.student)?;
    let by_time = cohort.revealed_at(Timestamp::now(), assignment);
    let revealed = if inputs.publish { Visibility::AfterPublished } else { by_time };

    let real = |path: &Path| path.canonicalize().map_err(|error| Problem::unreadable(path, &error));
    let (class, home) = (real(&args.class)?, real(&assignment.folder.join("."))?);
    if args.out.canonicalize().is_ok_and(|out| class.starts_with(&out) || home.starts_with(&out)) {
        let title = "the class or the assignment is inside the output folder";
        return Err(Refused::advising(title, "name another `--out`"));
    }
    inputs.prepare_to_remember().map_err(|error| Refused::ours(error.to_string()))?;
    exit::catch_interrupts()?;
    let folder = Folder::hold(&args.out)?;
    folder.remember(&inputs)?;
    folder.link(ASSIGNMENT, &home)?;
    let scheme = seen_from(&folder, as_named)?;

    let bar = output::progress_bar(0);
    let (run, unchanged) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let show = |progress| match progress {
        Progress::Begun(submissions) => {
            bar.set_length(submissions as u64);
            bar.tick();
        }
        Progress::Ran => {
            run.fetch_add(1, Ordering::Relaxed);
            bar.inc(1);
        }
        // A stored result takes no time, and would spoil the estimate.
        Progress::Unchanged => {
            unchanged.fetch_add(1, Ordering::Relaxed);
            bar.dec_length(1);
        }
        Progress::Warning(warning) => bar.suspend(|| exit::warn(warning)),
    };
    let session = Session {
        scheme: &scheme,
        folder: &folder,
        inputs: &inputs,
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
        repeat: &|scenarios, submission, own_dialect| {
            let mut rest = check::repeat_words(&scheme, submission, &args.running);
            rest.extend(dialect::words(own_dialect));
            repeat::command(scenarios, &rest)
        },
        progress: &show,
    };
    let ledger = session.run(cohort);
    bar.finish_and_clear();
    let (run, unchanged) = (run.into_inner(), unchanged.into_inner());
    let effort = format!("submissions: {run} run, {unchanged} unchanged");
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
