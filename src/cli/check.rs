//! `referee check`.

use std::path::{Path, PathBuf};
use std::time::Instant;

use jiff::Timestamp;

use super::flags::{Reports, Running};
use super::{Refused, Status, dialect, exit, handed_in, output, places, repeat, subject, watch};
use crate::assignment::{Due, Scheme, withhold_hidden};
use crate::console::DialectSource;
use crate::grading::{
    self, Budget, Circumstances, Evidence, Examiner, Extension, Given, MarkingJob,
};
use crate::model::{Legacy, MarkStatus, Points, Stop, TimeLimit, Visibility, decode};
use crate::report::Report;
use crate::sandbox::interrupt;
use crate::yaml::{Problem, Problems, read_bytes};

#[derive(clap::Args)]
#[command(after_help = exit::help("the mark is final, and nothing was lost", "something failed, or the mark needs review"))]
pub(super) struct Args {
    /// assignment.yaml, or its folder [default: the kit in this folder, or else this folder]
    assignment: Option<PathBuf>,

    /// A folder, a zip or tar archive, or one file; it is never changed [default: this folder]
    submission: Option<PathBuf>,

    /// Check again each time that a file of the submission is saved, until Ctrl-C
    #[arg(long, conflicts_with = "save_dialect")]
    watch: bool,

    /// How this console game talks, in place of the assignment's dialect; `auto` works that out
    #[arg(long, value_name = "FILE")]
    dialect: Option<PathBuf>,

    /// Write the dialect that was inferred to this new file
    #[arg(long, value_name = "FILE")]
    save_dialect: Option<PathBuf>,

    /// Show hidden scenarios and notes to staff; without this, all output is fit for the student
    #[arg(long)]
    staff: bool,

    /// Show the scenarios that are hidden until marks are published
    #[arg(long)]
    publish: bool,

    /// Run only scenarios with this text in their name, or as a tag; the mark is then provisional
    #[arg(long, value_name = "TEXT")]
    filter: Vec<String>,

    /// A person's mark for a check: what it earns, or what it deducts; repeatable
    #[arg(long, value_name = "CHECK=POINTS", value_parser = given, help_heading = "Marks")]
    mark: Vec<Given>,

    /// The student's answer to a quiz question, in place of any in the submission; repeatable
    #[arg(long, value_name = "QUESTION=ANSWER", value_parser = answer, help_heading = "Marks")]
    answer: Vec<(String, String)>,

    /// A bonus or a penalty from staff, like `--adjust '-5=copied code'`; repeatable
    #[arg(long, value_name = "POINTS=REASON", value_parser = adjustment, allow_hyphen_values = true, help_heading = "Marks")]
    adjust: Vec<(Points, String)>,

    /// The deadline, like `2024-02-09T23:55[America/New_York]`
    #[arg(long, value_name = "TIME", help_heading = "Deadline")]
    due: Option<Due>,

    /// When the work was handed in, like `2024-02-09T18:30:00-05:00`
    #[arg(long, value_name = "TIME", value_parser = moment, help_heading = "Deadline")]
    submitted_at: Option<Timestamp>,

    /// More time for this student: a length like `2d`, or a new deadline
    #[arg(long, value_name = "TIME", help_heading = "Deadline")]
    extension: Option<Extension>,

    /// When the work for a check with its own deadline was handed in; repeatable
    #[arg(long, value_name = "CHECK=TIME", value_parser = check_time, help_heading = "Deadline")]
    check_submitted_at: Vec<(String, Timestamp)>,

    /// Take the times that no flag gives from Gradescope's submission_metadata.json
    #[arg(long, value_name = "FILE", help_heading = "Deadline")]
    gradescope_metadata: Option<PathBuf>,

    /// Stop running the submission after this long; the mark is then provisional
    #[arg(long, value_name = "TIME", help_heading = "Running")]
    budget: Option<TimeLimit>,

    #[command(flatten)]
    reports: Reports,

    #[command(flatten)]
    running: Running,
}

fn moment(text: &str) -> Result<Timestamp, String> {
    text.parse().map_err(|_| "write a date, a time and an offset, like `2024-02-09T18:30:00-05:00` or `2024-02-09T23:30:00Z`".into())
}

fn given(flag: &str) -> Result<Given, String> {
    let (check, points) =
        flag.rsplit_once('=').ok_or("write a check's name and its mark, like `Style=4`")?;
    Ok(Given { check: check.into(), item: None, points: points.parse()?, reason: None })
}

fn answer(flag: &str) -> Result<(String, String), String> {
    let (id, answer) =
        flag.split_once('=').ok_or("write a question's id and the answer, like `q1=stack 2`")?;
    Ok((id.into(), answer.into()))
}

fn adjustment(flag: &str) -> Result<(Points, String), String> {
    let parts = flag.split_once('=').filter(|(_, reason)| !reason.trim().is_empty());
    let (points, reason) = parts.ok_or("write points and a reason, like `-5=copied code`")?;
    Ok((Points::signed(points)?, reason.into()))
}

fn check_time(flag: &str) -> Result<(String, Timestamp), String> {
    let advice = "write a check's name and a time, like `Quiz=2024-01-26T10:00:00Z`";
    let (check, time) = flag.rsplit_once('=').ok_or(advice)?;
    Ok((check.into(), moment(time)?))
}

/// Loads an assignment, and tells of its warnings. A student is not shown a scenario's text.
pub(super) fn load_scheme(path: &Path, for_staff: bool) -> Result<Scheme, Refused> {
    let mut problems = Problems::default();
    let scheme = Scheme::load(path, &mut problems);
    if !for_staff {
        withhold_hidden(&mut problems, path);
    }
    let scheme = scheme.ok_or_else(|| Refused::input(problems.clone()))?;
    exit::tell(&problems);
    Ok(scheme)
}

/// The flags and subject of a `referee run` on this submission.
pub(super) fn repeat_words(scheme: &Scheme, submission: &Path, running: &Running) -> Vec<String> {
    let flag = subject::flag_for(scheme.assignment.setup.language);
    [running.words(), vec![flag, submission.display().to_string()]].concat()
}

pub(super) fn main(args: &Args) -> Result<Status, Refused> {
    exit::catch_interrupts()?;
    let assignment = args.assignment.clone().unwrap_or_else(places::assignment);
    let work = args.submission.clone().map_or_else(places::submission, Ok)?;
    if !args.watch {
        return check(args, &assignment, &work);
    }
    load_scheme(&assignment, args.staff)?;
    handed_in::must_exist(&work)?;
    let reports = Vec::from_iter(args.reports.files.iter().map(|(_, file)| file));
    watch::on_each_save(&work, &reports, || check(args, &assignment, &work))
}

fn check(args: &Args, assignment: &Path, work: &Path) -> Result<Status, Refused> {
    let budget = args.budget.map_or(Budget::Unlimited, |it| Budget::Until(Instant::now() + it.0));
    args.reports.prepare_for_mark(args.staff)?;
    let scheme = load_scheme(assignment, args.staff)?;
    let assignment = &scheme.assignment;
    handed_in::must_exist(work)?;
    let mut circumstances = Circumstances {
        due: args.due.clone(),
        submitted_at: args.submitted_at,
        extension: args.extension.clone(),
        check_times: args.check_submitted_at.clone(),
        given: args.mark.clone(),
        answers: args.answer.clone(),
        adjustments: args.adjust.clone(),
        ..Circumstances::default()
    };
    if let Some(file) = &args.gradescope_metadata {
        let json = decode(&read_bytes(file)?, Legacy::Accepted).text;
        let help = "name Gradescope's submission_metadata.json";
        let refuse = |why| Refused::advising(format!("{}: {why}", file.display()), help);
        circumstances.add_gradescope(&json, assignment).map_err(refuse)?;
    }
    circumstances.check_against(assignment).map_err(Problem::error)?;
    let has_none = scheme.suite.scenarios.is_empty() && args.filter.is_empty();
    let selected = if has_none { Vec::new() } else { scheme.suite.select(&args.filter)? };

    let dialect = args.dialect.as_ref().map(|file| match &assignment.game {
        Some(game) => dialect::source(file, game),
        None => Err(Refused::advising(
            "an assignment with no `game` has no dialect",
            "leave out `--dialect`",
        )),
    });
    let dialect = dialect.transpose()?;

    args.save_dialect.as_deref().map(dialect::require_new).transpose()?;

    let found = examine(args, work, &scheme, dialect, &selected, budget);
    match &found {
        Err(stop @ (Stop::BadInput(_) | Stop::Unplayable(_))) => return Err(stop.clone().into()),
        _ if interrupt::received().is_some() => return Err(Stop::Interrupted.into()),
        Err(stop) => exit::tell(&Problem::error(stop.to_string()).into()),
        Ok(_) => {}
    }
    if let Some(file) = &args.save_dialect {
        match found.as_ref().ok().and_then(|evidence| evidence.inferred_dialect.as_ref()) {
            Some(text) => output::create(file, || std::fs::write(file, text))?,
            None => exit::warn(format!(
                "no dialect was inferred, so {} was not written",
                file.display()
            )),
        }
    }
    let mark = grading::mark(assignment, found.as_ref(), &circumstances, args.running.seed);
    let status = match mark.status {
        MarkStatus::NotGraded => Status::Broken,
        _ if mark.is_flawless() => Status::Passed,
        _ => Status::Failed,
    };
    let by_time = circumstances.terms(assignment).revealed_at(Timestamp::now());
    let revealed = if args.publish { Visibility::AfterPublished } else { by_time };
    let mark = if args.staff { mark } else { mark.for_student(revealed) };
    args.reports.deliver(Report::Mark(&mark))?;
    Ok(status)
}

fn examine(
    args: &Args,
    work: &Path,
    scheme: &Scheme,
    dialect: Option<DialectSource>,
    selected: &[usize],
    budget: Budget,
) -> Result<Evidence, Stop> {
    let reports = args.reports.files.iter().map(|(_, file)| file.clone());
    let secret: Vec<PathBuf> = reports.chain([work.into()]).collect();
    let limits = args.running.limits(scheme.assignment.limits);
    let examiner = Examiner::new(scheme, limits, args.running.seed, budget, &secret)?.single_use();
    if let Some(warning) = examiner.provenance().isolation.warning() {
        exit::warn(warning);
    }
    let mut rest = repeat_words(scheme, work, &args.running);
    rest.extend(dialect::words(args.dialect.as_deref()));
    let bar = output::progress_bar(selected.len());
    let evidence = examiner.examine(&MarkingJob {
        is_addition: false,
        path: work,
        dialect,
        selected,
        jobs: args.running.jobs(),
        repeat: &|scenarios| repeat::command(scenarios, &rest),
        progress: &|| bar.inc(1),
    });
    bar.finish_and_clear();
    evidence
}
