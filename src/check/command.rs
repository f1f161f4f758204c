//! The `command` check: any shell command, run isolated in a copy of the submission.

use std::path::PathBuf;

use super::{Check, CheckKind, Context, Examine, Examined, Job, Nature};
use crate::build::{Builder, Built, shell};
use crate::model::{Remark, Stop, text};
use crate::sandbox::{End, Isolation, Launch, Limits, Ran, run_and_listen, sanitizer_gave_up};
use crate::yaml::{Key, Keys, Reader, Shape};

pub(crate) const NO_SANITIZER: &str =
    "a sanitizer cannot work in the isolation that this machine has: see `referee doctor`";

const KEYS: &[Key] = &[
    Key::new("run", Shape::Text, "A shell command.").required("COMMAND"),
    Key::new("prints", Shape::Text, "What its output must contain."),
    Key::new("trust_exit", Shape::Switch, "It runs no student code, so status 0 may earn points."),
    Key::new("data", Shape::PATHS, "Files that are copied over the submission."),
];

pub(super) const KIND: CheckKind = CheckKind {
    key: Key::new("command", Shape::Or(&Shape::Text, KEYS), "A shell command."),
    rank: 80,
    read,
};

#[derive(Default)]
struct Command {
    run: String,
    /// What its output must contain.
    prints: Option<String>,
    /// Files that are copied over the submission first.
    data: Vec<PathBuf>,
    /// Whether exit status 0 alone may earn points.
    trusts_exit: bool,
}

fn read(reader: &mut Reader, row: Keys<'_>, context: &Context) -> Option<Box<dyn Check>> {
    let check = if row.has_map("command") {
        let keys = row.map(reader, "command")?;
        Command {
            prints: keys.text(reader, "prints").map(text::as_seen).filter(|it| !it.is_empty()),
            data: keys.paths(reader, "data"),
            trusts_exit: keys.switch(reader, "trust_exit"),
            run: keys.command(reader, "run")?,
        }
    } else {
        Command { run: row.command(reader, "command")?, ..Command::default() }
    };
    if context.earns && check.prints.is_none() && !check.trusts_exit {
        let title = "exit status 0 alone would earn these points, and any program can exit with 0";
        let help = "write `{run: ..., prints: TEXT}`; or `{run: ..., trust_exit: true}` if it runs no student code";
        return reader.fail(row.get("command")?.span, title, help);
    }
    Some(Box::new(check))
}

impl Check for Command {
    fn prepare(&self, _: &Builder) -> Result<Examine<'_>, Stop> {
        Ok(Box::new(|job| examine(self, job)))
    }

    fn nature(&self) -> Nature {
        Nature { starts_programs: true, ..Nature::default() }
    }
}

fn examine(check: &Command, job: &Job<'_>) -> Result<Examined, Stop> {
    let Job { built: Built { work, build, .. }, builder, .. } = job;
    let tool = match shell::tool(&check.run).transpose() {
        Ok(tool) => tool,
        Err(missing) => return Ok(Examined::Pending(missing)),
    };
    let isolation = build.environment(builder.isolation.clone().needing(tool.as_slice()));
    let copy;
    let files = match build.folder() {
        Some(folder) => folder,
        None => {
            copy = work.submission.copy(&work.root)?;
            copy.path()
        }
    };
    let isolation = check.data.iter().fold(isolation.holding(files, ""), Isolation::supplying);
    let lines = build.commands().iter().chain([&check.run]);
    let isolation = isolation.fit_for(lines, check.data.iter().map(|it| &**it).chain([files]));
    let launch = Launch {
        command: shell::command(&check.run),
        limits: Limits { until: work.limits.until, ..builder.setup.limits },
        isolation: Some(isolation.into()),
    };
    let (ran, Some(fault)) = run(check, &launch)? else { return Ok(Examined::Faults(Vec::new())) };
    let doubt = if shell::lacks_a_tool(&ran) && build.errors().is_empty() {
        "the command needs a program that it cannot find"
    } else if sanitizer_gave_up(&ran.output) {
        NO_SANITIZER
    } else if matches!(ran.end, End::Exited(_)) && run(check, &launch)?.1.is_none() {
        "the command failed once, and passed when it was run again"
    } else {
        return Ok(Examined::Faults(vec![Remark { quote: ran.output, ..Remark::new(fault) }]));
    };
    Ok(Examined::Pending(doubt.into()))
}

/// Runs the command once, and says what was wrong, if anything. The command's own words may give an
/// answer away, so they are not repeated.
fn run(check: &Command, launch: &Launch) -> Result<(Ran, Option<String>), Stop> {
    let mut printed = Vec::new();
    let ran = run_and_listen(launch, |bytes| printed.extend_from_slice(bytes));
    let ran = ran.map_err(Stop::blaming_us)?;
    let fault = match &check.prints {
        _ if !ran.succeeded() => Some(format!("the command {}", ran.ending())),
        Some(text) if !text::as_seen(&String::from_utf8_lossy(&printed)).contains(text) => {
            Some("the command ended without reporting success".into())
        }
        _ => None,
    };
    Ok((ran, fault))
}
