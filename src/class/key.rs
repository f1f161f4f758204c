//! What all of a submission's stored evidence depends on. Weights and deadlines are no part of it,
//! nor are a quiz's right answers. Each scenario has a [key of its own](super::scenario_keys).

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::Folder;
use super::digest::Digest;
use crate::assignment::{Assignment, Scheme};
use crate::build::Needs;
use crate::explore;
use crate::model::Stop;
use crate::sandbox::{Isolation, Limits, find_program};
use crate::submission::is_litter;
use crate::yaml::Role;

/// The part of the key that all submissions share.
pub(super) struct CacheKey {
    /// The digest of the tests, which is the same on any machine.
    pub tests: String,
    machine: String,
}

impl CacheKey {
    pub fn of(scheme: &Scheme, limits: Limits, seed: u64) -> Result<Self, Stop> {
        let assignment = &scheme.assignment;
        let (own, needs) = (scheme.fingerprint().text, assignment.needs(&assignment.checks));
        let mut tests = Digest::default().with(env!("CARGO_PKG_VERSION"));
        tests.add(format!("{limits:?} {seed} {own}"));
        for quiz in assignment.checks.iter().filter_map(|check| check.quiz()) {
            let ids = Vec::from_iter(quiz.questions.iter().map(|question| &question.id));
            tests.add(format!("{:?} {ids:?}", quiz.answers_in));
        }
        if let Some(game) = &assignment.game
            && assignment.checks.iter().any(|check| check.kind.nature().generates_games)
        {
            let basis = explore::basis(game, seed, &[], &scheme.suite.scenarios)?;
            tests.add(format!("{:?}", basis.starts));
        }
        for path in other_files(assignment, &needs) {
            let unreadable = |why| Stop::BadInput(format!("cannot read {}: {why}", path.display()));
            add_tree(&mut tests, &path).map_err(unreadable)?;
        }
        let machine = machine(assignment, &needs, &own);
        Ok(Self { tests: tests.finish(), machine })
    }

    pub fn key(&self, submission: &str, dialect: &[u8]) -> String {
        let shared = Digest::default().with(&self.tests).with(&self.machine);
        shared.with(submission).with(dialect).finish()
    }
}

/// All that the assignment names besides scenarios, quizzes and toolchains.
fn other_files(assignment: &Assignment, needs: &Needs) -> BTreeSet<PathBuf> {
    let quizzes = Vec::from_iter(assignment.checks.iter().filter_map(|it| Some(&it.quiz()?.file)));
    let named = assignment.files.iter().filter(|it| match it.role {
        Role::Scenarios | Role::Machine => false,
        Role::Secret => !quizzes.contains(&&it.path),
        _ => true,
    });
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
