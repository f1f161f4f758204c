//! What stored evidence depends on. Weights and deadlines are no part of it.

use std::collections::{BTreeSet, HashMap};
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::Folder;
use super::digest::Digest;
use crate::assignment::{Assignment, Scheme};
use crate::build::Needs;
use crate::check::Examined;
use crate::grading::Evidence;
use crate::model::{Outcome, Points, Stop};
use crate::sandbox::{Isolation, Limits, find_program};
use crate::submission::is_litter;
use crate::yaml::{Fingerprint, Role};

/// The part of the key that all submissions share.
pub(super) struct CacheKey<'a> {
    /// The digest of the tests, which is the same on any machine.
    pub tests: String,
    machine: String,
    /// For each spec file, the lines on which something besides a weight stands.
    lines: HashMap<&'a str, Vec<u32>>,
    weights: HashMap<(&'a str, &'a str), Points>,
}

impl<'a> CacheKey<'a> {
    pub fn of(scheme: &'a Scheme, limits: Limits, seed: u64) -> Result<Self, Stop> {
        let assignment = &scheme.assignment;
        let (own, needs) = (scheme.fingerprint(), assignment.needs(&assignment.checks));
        let mut tests = Digest::default().with(env!("CARGO_PKG_VERSION"));
        tests.add(format!("{limits:?} {seed} {}", own.text));
        let mut lines = HashMap::from([(&*assignment.source.name, own.lines)]);
        for file in scheme.suite.scenarios.chunk_by(|a, b| a.source.name == b.source.name) {
            let fingerprint = Fingerprint::of(&file[0].source, |above, key| {
                (above, key) == (&["scenarios"], "points")
            });
            tests = tests.with(&file[0].source.name).with(fingerprint.text);
            lines.insert(&file[0].source.name, fingerprint.lines);
        }
        for path in other_files(assignment, &needs) {
            let unreadable = |why| Stop::BadInput(format!("cannot read {}: {why}", path.display()));
            add_tree(&mut tests, &path).map_err(unreadable)?;
        }
        let machine = machine(assignment, &needs, &own.text);
        Ok(Self { tests: tests.finish(), machine, lines, weights: scheme.weights() })
    }

    pub fn key(&self, submission: &str, dialect: &[u8]) -> String {
        let shared = Digest::default().with(&self.tests).with(&self.machine);
        shared.with(submission).with(dialect).finish()
    }

    /// Renumbers the lines in evidence, so that it outlasts a new comment or weight.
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
    evidence.checks.iter_mut().flat_map(Examined::outcomes_mut)
}

/// All that the assignment names besides scenarios and toolchains.
fn other_files(assignment: &Assignment, needs: &Needs) -> BTreeSet<PathBuf> {
    let named =
        assignment.files.iter().filter(|it| !matches!(it.role, Role::Scenarios | Role::Machine));
    let paths = named.map(|file| &file.path).chain(&needs.inputs);
    paths.cloned().chain(assignment.game.iter().flat_map(|game| game.files())).collect()
}

/// Adds a file or a folder. Its place does not count, and nor do results that are kept inside it.
fn add_tree(digest: &mut Digest, root: &Path) -> io::Result<()> {
    let above = root.parent().unwrap_or(root);
    let counts = |entry: &walkdir::DirEntry| {
        !is_litter(&entry.file_name().to_string_lossy()) && !Folder::holds_results(entry.path())
    };
    let walk = WalkDir::new(root).follow_links(true).sort_by_file_name().into_iter();
    for entry in walk.filter_entry(counts) {
        let entry = entry?;
        let inner = entry.path().strip_prefix(above).unwrap_or(entry.path());
        digest.add(inner.as_os_str().as_encoded_bytes());
        if entry.file_type().is_file() {
            digest.add([u8::from(fs::metadata(entry.path())?.mode() & 0o100 != 0)]);
            digest.add_stream(File::open(entry.path())?)?;
        }
    }
    Ok(())
}

/// The digest of the isolation, this build of referee, and every program that a word of the
/// assignment names. No tool is started to ask for its version.
fn machine(assignment: &Assignment, needs: &Needs, text: &str) -> String {
    let protection = Isolation::new(&[], &[]).layers.protection();
    let size = std::env::current_exe().and_then(fs::metadata).map(|about| about.len()).ok();
    let versions = assignment.setup.recipe.versions();
    let mut digest = Digest::default().with(format!("{protection:?} {size:?} {versions:?}"));
    let words = text.split(|c: char| !c.is_alphanumeric() && !"._-+/".contains(c));
    // `make` brings the compilers without naming them.
    let words: BTreeSet<&str> = words.chain(["cc", "c++"]).collect();
    let programs = words.into_iter().filter_map(find_program);
    let named = needs.machine_paths.iter().chain(&assignment.setup.readable);
    for path in programs.chain(named.cloned()) {
        let stamp = path.metadata().map(|about| (about.len(), about.mtime())).ok();
        digest.add(format!("{:?} {stamp:?}", path.canonicalize().ok()));
    }
    digest.finish()
}
