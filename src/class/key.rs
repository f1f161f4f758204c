//! What stored evidence depends on. Weights and deadlines are no part of it.

use std::collections::{BTreeSet, HashMap};
use std::fs::{self, File};
use std::io::{self};
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::Folder;
use super::digest::Digest;
use crate::assignment::{CheckKind, Scheme, Work};
use crate::grading::{Evidence, Examined};
use crate::languages::java::{Jdk, SYSTEM_JARS};
use crate::model::{Outcome, Points, Stop};
use crate::sandbox::{Isolation, Limits, find_program};
use crate::submission::is_litter;
use crate::yaml::Fingerprint;

/// The part of the key that all submissions share.
pub(super) struct CacheKey<'a> {
    /// The same on any machine.
    pub tests: String,
    machine: String,
    /// For each spec file, the lines on which something besides a weight stands.
    lines: HashMap<&'a str, Vec<u32>>,
    weights: HashMap<(&'a str, &'a str), Points>,
}

impl<'a> CacheKey<'a> {
    pub fn of(scheme: &'a Scheme, limits: Limits, seed: u64) -> Result<Self, Stop> {
        let assignment = &*scheme.assignment;
        let own = Fingerprint::of_assignment(assignment);
        let mut tests = Digest::default().with(env!("CARGO_PKG_VERSION"));
        tests.add(format!("{limits:?} {seed} {}", own.text));
        let mut lines = HashMap::from([(&*assignment.source.name, own.lines)]);
        for file in scheme.suite.scenarios.chunk_by(|a, b| a.source.name == b.source.name) {
            let fingerprint = Fingerprint::of_scenarios(&file[0]);
            tests = tests.with(&file[0].source.name).with(fingerprint.text);
            lines.insert(&file[0].source.name, fingerprint.lines);
        }
        for path in other_files(scheme) {
            add_tree(&mut tests, &path).map_err(|error| {
                Stop::BadInput(format!("cannot read {}: {error}", path.display()))
            })?;
        }
        let machine = machine(scheme, &own.text);
        Ok(Self { tests: tests.finish(), machine, lines, weights: scheme.weights() })
    }

    pub fn key(&self, submission: &str, dialect: &[u8]) -> String {
        [&self.tests, &self.machine, submission]
            .iter()
            .fold(Digest::default(), Digest::with)
            .with(dialect)
            .finish()
    }

    /// Counts only the lines that matter, so that evidence outlasts a new comment or weight.
    pub fn pack(&self, evidence: &mut Evidence) {
        self.renumber(evidence, |lines, line| lines.partition_point(|&at| at as usize <= line));
    }

    /// Gives packed evidence the lines and weights that the scenarios have now.
    pub fn unpack(&self, evidence: &mut Evidence) {
        self.renumber(evidence, |lines, rank| {
            rank.checked_sub(1).and_then(|at| lines.get(at)).map_or(0, |&line| line as usize)
        });
        for outcome in outcomes(evidence) {
            let weight = self.weights.get(&(&*outcome.file, &*outcome.name)).copied();
            outcome.points = weight.unwrap_or(outcome.points);
        }
    }

    fn renumber(&self, evidence: &mut Evidence, new: impl Fn(&[u32], usize) -> usize) {
        for Outcome { file, line, failure, .. } in outcomes(evidence) {
            let Some(lines) = self.lines.get(&**file) else { continue };
            *line = new(lines, *line);
            if let Some(failure) = failure {
                for finding in [&mut failure.finding].into_iter().chain(&mut failure.departure) {
                    finding.line = new(lines, finding.line);
                }
            }
        }
    }
}

fn outcomes(evidence: &mut Evidence) -> impl Iterator<Item = &mut Outcome> {
    evidence.checks.iter_mut().flat_map(|check| match check {
        Examined::Tests(outcomes) | Examined::Stalled(outcomes) => &mut outcomes[..],
        _ => &mut [],
    })
}

/// All that the assignment names besides scenarios and toolchains.
fn other_files(scheme: &Scheme) -> BTreeSet<PathBuf> {
    let assignment = &*scheme.assignment;
    let scenarios = assignment.checks.iter().flat_map(|check| match &check.kind {
        CheckKind::Scenarios(paths) => &paths[..],
        _ => &[],
    });
    let mut named = assignment.named.clone();
    for path in scenarios.chain(&assignment.readable) {
        // Only once: a path may be named for another purpose too.
        named.iter().position(|other| other == path).map(|at| named.swap_remove(at));
    }
    named.extend(assignment.game.files());
    // An adapter is compiled with the sources beside it, and a style may include another.
    let beside = |path: &PathBuf| {
        let ending = path.extension().filter(|&it| it == "java" || it == "xml")?.to_owned();
        let all = fs::read_dir(path.with_file_name(".")).ok()?.flatten().map(|it| it.path());
        Some(all.filter(move |other| other.extension() == Some(&ending)))
    };
    let beside: Vec<PathBuf> = named.iter().filter_map(beside).flatten().collect();
    named.into_iter().chain(beside).collect()
}

/// Where the tree is makes no difference, and nor do results that are kept inside it.
fn add_tree(digest: &mut Digest, root: &Path) -> io::Result<()> {
    let above = root.parent().unwrap_or(root);
    let counts = |entry: &walkdir::DirEntry| {
        !is_litter(&entry.file_name().to_string_lossy()) && !Folder::holds_results(entry.path())
    };
    let walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(counts) {
        let entry = entry?;
        digest.add(
            entry.path().strip_prefix(above).unwrap_or(entry.path()).as_os_str().as_encoded_bytes(),
        );
        if entry.file_type().is_file() {
            digest.add([u8::from(fs::metadata(entry.path())?.mode() & 0o100 != 0)]);
            digest.add_stream(File::open(entry.path())?)?;
        }
    }
    Ok(())
}

/// The isolation, this build of referee, and every program that a word of the assignment names.
/// No tool is started to ask for its version.
fn machine(scheme: &Scheme, assignment: &str) -> String {
    let protection = Isolation::new(&[], &[]).layers.protection();
    let size = std::env::current_exe().and_then(fs::metadata).map(|about| about.len()).ok();
    let is_java = matches!(scheme.assignment.work, Work::Java(_));
    let jdk = is_java.then(|| Jdk::find().map(|jdk| jdk.version).ok());
    let mut digest = Digest::default().with(format!("{protection:?} {size:?} {jdk:?}"));
    let words = assignment.split(|c: char| !c.is_alphanumeric() && !"._-+/".contains(c));
    // `make` brings the compilers without naming them.
    let words: BTreeSet<&str> = words.chain(["cc", "c++"]).collect();
    let programs = words.into_iter().filter_map(find_program);
    let has_junit =
        scheme.assignment.checks.iter().any(|it| matches!(it.kind, CheckKind::Junit(_)));
    let jars = has_junit.then(|| SYSTEM_JARS.into());
    for path in programs.chain(jars).chain(scheme.assignment.readable.iter().cloned()) {
        let stamp = path.metadata().map(|about| (about.len(), about.mtime())).ok();
        digest.add(format!("{:?} {stamp:?}", path.canonicalize().ok()));
    }
    digest.finish()
}
