//! The `checkstyle` check: the real program, isolated, counted from its XML report.

use std::fs;
use std::path::{Path, PathBuf};

use crate::build::{Builder, Needs};
use crate::check::{Check, CheckKind, Context, Examine, Examined, Job, Nature, read_globs};
use crate::languages::java::{Checkstyle, JavaBuild, JavaFile, StyleChecker, simple_name};
use crate::model::{Legacy, Remark, Stop, decode, text};
use crate::yaml::{Key, Keys, Reader, Shape};

const KEYS: &[Key] = &[
    Key::new("config", Shape::PATH, "The configuration file.").required("style.xml"),
    Key::new("files", Shape::TEXTS, "Patterns for the sources to check."),
    Key::new("jar", Shape::PATH, "An all-in-one jar, in place of the `checkstyle` on PATH."),
];

pub(super) const KIND: CheckKind = CheckKind {
    key: Key::new("checkstyle", Shape::Or(&Shape::PATH, KEYS), "The configuration file."),
    rank: 60,
    read,
};

fn read(reader: &mut Reader, row: Keys<'_>, _: &Context) -> Option<Box<dyn Check>> {
    if !row.has_map("checkstyle") {
        let config = row.path(reader, "checkstyle")?;
        return Some(Box::new(Checkstyle { config, files: None, jar: None }));
    }
    let keys = row.map(reader, "checkstyle")?;
    let (files, jar) = (read_globs(reader, keys, "files"), keys.path(reader, "jar"));
    Some(Box::new(Checkstyle { config: keys.path(reader, "config")?, files, jar }))
}

impl Check for Checkstyle {
    fn prepare(&self, builder: &Builder) -> Result<Examine<'_>, Stop> {
        let checker = StyleChecker::prepare(self, builder)?;
        Ok(Box::new(move |job| {
            let examined = examine(self, checker.as_ref(), job);
            if job.is_last
                && let Some(checker) = &checker
            {
                checker.shut_down_idle();
            }
            examined
        }))
    }

    fn nature(&self) -> Nature {
        Nature { starts_programs: true, may_overlap: true, ..Nature::default() }
    }

    fn needs(&self, needs: &mut Needs) {
        // A configuration may name the files beside it, such as its suppressions.
        let config = decode(&fs::read(&self.config).unwrap_or_default(), Legacy::Accepted).text;
        needs.add_beside(&self.config, "xml", |name| config.contains(name));
        needs.ci_packages.insert("checkstyle");
        if self.jar.is_none() {
            needs.packages.insert("checkstyle");
        }
    }
}

fn examine(
    style: &Checkstyle,
    checker: Option<&StyleChecker>,
    job: &Job<'_>,
) -> Result<Examined, Stop> {
    let (java, work) = (&JavaBuild::of(job.built)?.compiled, &job.built.work);
    let is_wanted = |file: &&JavaFile| file.is_among(&work.root, style.files.as_ref());
    // Checkstyle stops at a source that does not parse.
    let whole = java.sources.iter().enumerate().filter(|(at, _)| java.errors_of(*at).is_empty());
    let sources: Vec<&JavaFile> = whole.map(|(_, file)| file).filter(is_wanted).collect();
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
        work.submission.has(handed_in.to_str()?).then_some(compiled)
    });
    let described: Vec<PathBuf> = described.collect();
    let read = |report: &str, paths: &[PathBuf]| findings(report, &sources, paths);
    checker.check(&sources, &described, read).map(Examined::Faults)
}

/// A report's findings. `None` unless it is finished, and is about these sources. It leaves out
/// those that the configuration excludes.
fn findings(report: &str, sources: &[&JavaFile], paths: &[PathBuf]) -> Option<Vec<Remark>> {
    let report = roxmltree::Document::parse(report).ok()?;
    let mut findings = Vec::new();
    let root = Some(report.root_element()).filter(|root| root.has_tag_name("checkstyle"))?;
    for entry in root.children().filter(roxmltree::Node::is_element) {
        let name = entry.attribute("name")?;
        let file = sources[paths.iter().position(|path| *path == *name)?];
        for found in entry.children().filter(roxmltree::Node::is_element) {
            let message = found.attribute("message").filter(|_| found.has_tag_name("error"))?;
            let rule = simple_name(found.attribute("source").unwrap_or_default());
            let message = format!("{} [{}]", text::clip(message), rule.trim_end_matches("Check"));
            let line = found.attribute("line").and_then(|line| line.parse().ok());
            findings.push(file.remark(line.filter(|&line| line > 0), message));
        }
    }
    Some(findings)
}
