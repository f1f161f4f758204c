//! The `checkstyle` check: the real program, isolated, counted from its XML report.

use std::path::{Path, PathBuf};

use super::{Builder, Built, Examined};
use crate::assignment::Checkstyle;
use crate::languages::java::{JavaFile, StyleChecker};
use crate::model::{Remark, Stop, text};

/// `None` where there is no Java, or no Checkstyle. Nothing is started yet.
pub(super) fn prepare(style: &Checkstyle, builder: &Builder) -> Result<Option<StyleChecker>, Stop> {
    let Some(kit) = &builder.kit else { return Ok(None) };
    StyleChecker::prepare(style, kit, &builder.isolation, builder.assignment.build_limits())
}

pub(super) fn examine(
    style: &Checkstyle,
    checker: Option<&StyleChecker>,
    built: &Built,
) -> Result<Examined, Stop> {
    let Some(java) = &built.java else {
        return Ok(Examined::NothingToCheck("there is no Java source".into()));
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
        return Ok(Examined::NothingToCheck("there is no source that compiles".into()));
    }
    let Some(checker) = checker else {
        let lack = "there is no `checkstyle` on this machine: install it, or name its `jar`";
        return Ok(Examined::Pending(lack.into()));
    };
    // The rule JavadocPackage looks for this file, which is not compiled.
    let described = sources.iter().filter_map(|file| {
        let [handed_in, compiled] = [&file.path, &file.compiled_name()]
            .map(|path| Path::new(path).with_file_name("package-info.java"));
        built.submission.has(handed_in.to_str()?).then_some(compiled)
    });
    let described: Vec<PathBuf> = described.collect();
    let found =
        checker.check(&sources, &described, |report, paths| findings(report, &sources, paths))?;
    Ok(found.map_or_else(Examined::Pending, Examined::Faults))
}

/// `None` unless the report is finished, and is about these sources. It leaves out those that the
/// configuration excludes.
fn findings(report: &str, sources: &[&JavaFile], paths: &[PathBuf]) -> Option<Vec<Remark>> {
    let report = roxmltree::Document::parse(report).ok()?;
    let mut findings = Vec::new();
    let root = Some(report.root_element()).filter(|root| root.has_tag_name("checkstyle"))?;
    for entry in root.children().filter(roxmltree::Node::is_element) {
        let name = entry.attribute("name")?;
        let file = sources[paths.iter().position(|path| *path == *name)?];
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
                format!("{} [{}]", text::clip(message), rule.trim_end_matches("CheckRow")),
            ));
        }
    }
    Some(findings)
}
