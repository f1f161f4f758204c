//! The `command` check: any shell command, run isolated in a copy of the submission.

use super::{Builder, Built, Examined, shell};
use crate::model::{Remark, Stop};
use crate::sandbox::Isolation;
use crate::spec::CommandCheck;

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
    let ran = builder.run(shell::command(&check.run), isolation)?;
    // The command's own words may give an answer away, so they are not repeated.
    let fault = match &check.prints {
        _ if shell::lacks_a_tool(&ran) && built.errors.is_empty() => {
            return Ok(Examined::Pending("the command needs a program that it cannot find".into()));
        }
        _ if !ran.succeeded() => format!("the command {}", ran.ending()),
        Some(text) if !ran.output.contains(text) => {
            "the command ended without reporting success".into()
        }
        _ => return Ok(Examined::Faults(Vec::new())),
    };
    Ok(Examined::Faults(vec![Remark { quote: ran.output, ..Remark::new(fault) }]))
}
