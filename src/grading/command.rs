//! The `command` check: any shell command, run isolated in a copy of the submission.

use super::excuses::NO_SANITIZER;
use super::{Builder, Built, Examined, shell};
use crate::assignment::CommandCheck;
use crate::model::{Remark, Stop, text};
use crate::sandbox::{End, Isolation, Launch, Limits, Ran, run_and_listen, sanitizer_gave_up};

pub(super) fn examine(
    check: &CommandCheck,
    built: &Built,
    builder: &Builder,
) -> Result<Examined, Stop> {
    let tool = match shell::tool(&check.run).transpose() {
        Ok(tool) => tool,
        Err(missing) => return Ok(Examined::Pending(missing)),
    };
    let mut isolation = builder.isolation.clone().needing(tool.as_slice());
    let copy;
    let files = match &built.folder {
        Some(folder) => folder,
        None => {
            copy = built.submission.copy(&built.root)?;
            copy.path()
        }
    };
    if let Some((kit, java)) = builder.kit.as_ref().zip(built.java.as_ref()) {
        let class_path = [&kit.support[..], &[java.classes()]].concat();
        isolation = class_path.iter().fold(isolation, |isolation, path| isolation.reading(path));
        isolation = isolation
            .with_variable("CLASSPATH", std::env::join_paths(class_path).unwrap_or_default());
    }
    let isolation = check.data.iter().fold(isolation.holding(files, ""), Isolation::supplying);
    let lines = built.commands.iter().chain([&check.run]);
    let isolation = isolation.fit_for(lines, check.data.iter().map(|it| &**it).chain([files]));
    let launch = Launch {
        command: shell::command(&check.run),
        limits: Limits { until: built.limits.until, ..builder.assignment.build_limits() },
        isolation: Some(isolation.into()),
    };
    let (ran, Some(fault)) = run(check, &launch)? else { return Ok(Examined::Faults(Vec::new())) };
    let doubt = if shell::lacks_a_tool(&ran) && built.errors.is_empty() {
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
fn run(check: &CommandCheck, launch: &Launch) -> Result<(Ran, Option<String>), Stop> {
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
