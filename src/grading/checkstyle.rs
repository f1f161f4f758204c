//! The `checkstyle` check: the real program, isolated, counted from its XML report.

use std::ffi::OsString;
use std::fs;

use super::{Builder, Built, Examined};
use crate::java::JavaFile;
use crate::model::{Remark, Stop, text};
use crate::sandbox::{Scratch, find_program};
use crate::spec::Checkstyle;

const REPORT: &str = "report.xml";

pub(super) fn examine(
    style: &Checkstyle,
    built: &Built,
    builder: &Builder,
) -> Result<Examined, Stop> {
    let Some((kit, java)) = builder.kit.as_ref().zip(built.java.as_ref()) else {
        return Ok(Examined::Moot("there is no Java source".into()));
    };
    let is_wanted = |file: &JavaFile| built.is_among(file, style.files.as_ref());
    // Checkstyle stops at a source that does not parse.
    let sources = java
        .sources
        .iter()
        .enumerate()
        .filter(|(at, file)| is_wanted(file) && java.errors_of(*at).is_empty());
    let sources: Vec<&JavaFile> = sources.map(|(_, file)| file).collect();
    if sources.is_empty() {
        return Ok(Examined::Moot("there is no source that compiles".into()));
    }

    let scratch = Scratch::new()?;
    let mut isolation = builder.isolation.clone().reading(scratch.path());
    let mut command: Vec<OsString> = match (&style.jar, find_program("checkstyle")) {
        (Some(jar), _) => kit.jdk.command([
            "-Xmx512m".into(),
            "-jar".into(),
            scratch.copy_in(jar, "checkstyle.jar")?,
        ]),
        (None, Some(program)) => {
            isolation = isolation.needing(std::slice::from_ref(&program));
            vec![program.into()]
        }
        (None, None) => {
            return Ok(Examined::Pending(
                "there is no `checkstyle` on this machine: install it, or name its `jar`".into(),
            ));
        }
    };
    // A configuration may name the files beside it, such as its suppressions.
    for beside in fs::read_dir(style.config.with_file_name(".")).into_iter().flatten().flatten() {
        if beside.path().extension().is_some_and(|ending| ending == "xml") {
            isolation = isolation.supplying(beside.path());
        }
    }
    command.extend(["-c", "config.xml", "-f", "xml", "-o", REPORT].map(OsString::from));
    for file in &sources {
        command.push(scratch.write(file.compiled_name(), file.text.as_bytes())?.into());
    }
    let options =
        "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC -XX:-UsePerfData -Xmx512m -Duser.language=en";
    let ran = builder.run(
        command,
        isolation.holding(&style.config, "config.xml").with_variable("JAVA_TOOL_OPTIONS", options),
    )?;

    // Its exit status is a count of errors, and a report that is missing or cut off is never clean.
    let report =
        ran.cell.as_ref().and_then(|cell| fs::read_to_string(cell.work().join(REPORT)).ok());
    Ok(report.and_then(|report| findings(&report, &sources, &scratch)).map_or_else(
        || {
            let cause = ran
                .output
                .lines()
                .rev()
                .find(|line| line.starts_with("Caused by") || line.contains("Exception:"));
            Examined::Pending(format!(
                "Checkstyle {} with no whole report: {}",
                ran.ending(),
                text::clip(cause.unwrap_or_default())
            ))
        },
        Examined::Faults,
    ))
}

/// `None` unless the report covers every source.
fn findings(report: &str, sources: &[&JavaFile], scratch: &Scratch) -> Option<Vec<Remark>> {
    let report = roxmltree::Document::parse(report).ok()?;
    let mut findings = Vec::new();
    for file in sources {
        let path = scratch.path().join(file.compiled_name());
        let entry = report
            .root_element()
            .children()
            .find(|entry| entry.attribute("name").is_some_and(|name| path == *name))?;
        for found in entry.children().filter(roxmltree::Node::is_element) {
            let message = found.attribute("message").filter(|_| found.has_tag_name("error"))?;
            let rule = found
                .attribute("source")
                .and_then(|class| class.rsplit('.').next())
                .unwrap_or_default();
            let line =
                found.attribute("line").and_then(|line| line.parse().ok()).filter(|&line| line > 0);
            findings.push(file.remark(
                line,
                format!("{} [{}]", text::clip(message), rule.trim_end_matches("Check")),
            ));
        }
    }
    Some(findings)
}
