//! Compiles as much of a submission as will compile.

use std::collections::BTreeSet;
use std::path::PathBuf;

use super::{JavaFile, Kit, find};
use crate::model::{Remark, Repairs, Stop};
use crate::sandbox::Scratch;
use crate::submission::Submission;

/// Each round leaves out what failed. Syntax errors hide the others, so two are usually enough.
const MOST_ROUNDS: usize = 12;
const MOST_ERRORS_A_FILE: usize = 10;

/// A source that is not among the classes.
#[derive(Debug)]
pub(crate) struct Broken {
    /// An index into the sources.
    pub source: usize,
    /// Empty for a file that failed only because it uses a broken one.
    pub errors: Vec<Remark>,
    /// The index among the broken of the one that is to blame: itself, if it has errors.
    cause: usize,
}

#[derive(Debug)]
pub(crate) struct Compiled {
    scratch: Scratch,
    /// The assignment's class comes first. Empty if the submission does not have it.
    pub sources: Vec<JavaFile>,
    pub broken: Vec<Broken>,
}

impl Compiled {
    pub(super) fn build(
        kit: &Kit,
        submission: &Submission,
        repairs: &mut Repairs,
    ) -> Result<Self, Stop> {
        let sources = find::sources(submission, &kit.work.class, &kit.supplied_types, repairs)?;
        let mut compiled = Self { scratch: Scratch::new()?, sources, broken: Vec::new() };
        let mut remaining: Vec<usize> = (0..compiled.sources.len()).collect();
        for round in 1..=MOST_ROUNDS {
            if remaining.is_empty() {
                break;
            }
            let sources: Vec<&JavaFile> =
                remaining.iter().map(|&at| &compiled.sources[at]).collect();
            let errors = kit.compile(&sources, &compiled.scratch)?;
            let Some(first) = errors.first() else { break };
            let hopeless =
                round == MOST_ROUNDS || errors.iter().all(|error| error.source.is_none());
            let earlier = compiled.broken.len();
            let mut index = 0..;
            remaining.retain(|&source| {
                let index = index.next();
                let own =
                    errors.iter().filter(|error| error.source == index).take(MOST_ERRORS_A_FILE);
                let mut own: Vec<Remark> = own.map(|error| error.remark.clone()).collect();
                if own.is_empty() && hopeless {
                    own.push(first.remark.clone());
                }
                own.is_empty() || {
                    compiled.leave_out(source, own, earlier);
                    false
                }
            });
        }
        Ok(compiled)
    }

    /// The first `earlier` broken files were missing when this one failed.
    fn leave_out(&mut self, source: usize, errors: Vec<Remark>, earlier: usize) {
        let names: BTreeSet<&str> = self.sources[source].names();
        let is_used = |broken: &&Broken| names.contains(self.sources[broken.source].main_type());
        self.broken.push(match self.broken[..earlier].iter().find(is_used) {
            Some(used) => Broken { source, errors: Vec::new(), cause: used.cause },
            None => Broken { source, errors, cause: self.broken.len() },
        });
    }

    /// The folder of class files. It does not exist if nothing compiled.
    pub fn classes(&self) -> PathBuf {
        self.scratch.path().join(Kit::CLASSES)
    }

    /// The errors that keep a source out of the classes: its own, or those of a file that it uses.
    pub fn errors_of(&self, source: usize) -> &[Remark] {
        let broken = self.broken.iter().find(|broken| broken.source == source);
        broken.map_or(&[], |broken| &self.broken[broken.cause].errors)
    }

    /// Why a class, named in full, is not there.
    pub fn why_missing(&self, class: &str) -> String {
        let outer = class.split('$').next().unwrap_or(class);
        let source = self.sources.iter().position(|file| {
            file.full_name(file.main_type()) == outer
                || file.types.iter().any(|name| file.full_name(name) == outer)
        });
        match source.and_then(|source| self.errors_of(source).first()) {
            Some(error) => format!("the code does not compile: {error}"),
            None => format!("the submission has no source file with the class {outer}"),
        }
    }
}
