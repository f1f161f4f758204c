//! Compiles as much of a submission as will compile.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::OnceLock;

use super::{Class, JavaFile, Kit, class_file, find};
use crate::model::{Remark, Repairs, Stop, text};
use crate::sandbox::Scratch;
use crate::submission::Submission;

/// Each round leaves out what failed. Syntax errors hide the others, so two are usually enough.
const MOST_ROUNDS: usize = 12;
const MOST_ERRORS_A_FILE: usize = 10;

const NO_JAVAFX: &str = "imports JavaFX, whose jars the assignment does not name under `support`";
const NO_JUNIT: &str = "imports JUnit, whose jars the assignment does not name under `support`";

/// Libraries that students may fairly use, each with what is said when it is not there.
const LIBRARIES: [(&str, &str); 3] =
    [("package javafx", NO_JAVAFX), ("package org.junit", NO_JUNIT), ("package junit", NO_JUNIT)];

/// One error in place of all that follow from a missing library.
fn lack_of_library(errors: &[Remark]) -> Option<Remark> {
    errors.iter().filter(|error| error.message.ends_with("does not exist")).find_map(|error| {
        let (_, said) = LIBRARIES.iter().find(|(start, _)| error.message.starts_with(start))?;
        Some(Remark { message: (*said).into(), ..error.clone() })
    })
}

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
    declarations: OnceLock<Result<Vec<Class>, Stop>>,
}

impl Compiled {
    pub(super) fn build(
        kit: &Kit,
        submission: &Submission,
        repairs: &mut Repairs,
    ) -> Result<Self, Stop> {
        let sources = find::sources(submission, &kit.work.class, &kit.supplied_types, repairs)?;
        let mut compiled = Self {
            scratch: Scratch::new()?,
            sources,
            broken: Vec::new(),
            declarations: OnceLock::new(),
        };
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
        repairs
            .made
            .extend([NO_JAVAFX, NO_JUNIT].map(|why| compiled.left_out(why)).into_iter().flatten());
        Ok(compiled)
    }

    /// The first `earlier` broken files were missing when this one failed.
    fn leave_out(&mut self, source: usize, errors: Vec<Remark>, earlier: usize) {
        let names: BTreeSet<&str> = self.sources[source].names();
        // `import view.*` fails once all of that package is left out.
        let is_used = |broken: &&Broken| {
            let other = &self.sources[broken.source];
            let is_gone = format!("package {} does not exist", other.package);
            names.contains(other.main_type()) || errors.iter().any(|error| error.message == is_gone)
        };
        let used = self.broken[..earlier].iter().find(is_used);
        let errors = lack_of_library(&errors).map_or(errors, |one| vec![one]);
        self.broken.push(match used {
            Some(used) => Broken { source, errors: Vec::new(), cause: used.cause },
            None => Broken { source, errors, cause: self.broken.len() },
        });
    }

    /// Tells once of all the files that have this error.
    fn left_out(&self, why: &str) -> Option<Remark> {
        let mut errors =
            self.broken.iter().flat_map(|broken| &broken.errors).filter(|it| it.message == why);
        let file = errors.next()?.file.as_deref()?;
        let others = match errors.count() {
            0 => String::new(),
            count => format!(", with {} like it", text::count(count, "file")),
        };
        Some(Remark::about(file, format!("was left out{others}: it {why}")))
    }

    /// The compiler's errors, but for those that only the assignment can mend.
    pub fn errors(&self) -> Vec<Remark> {
        let all = self.broken.iter().flat_map(|broken| &broken.errors);
        let own = all.filter(|error| ![NO_JAVAFX, NO_JUNIT].contains(&&*error.message));
        let mut errors: Vec<Remark> = own.cloned().collect();
        errors.dedup();
        errors
    }

    /// What a person should be told, if any of these failures is for lack of JavaFX.
    pub fn doubt_for<'a>(&self, mut failures: impl Iterator<Item = &'a str>) -> Option<Remark> {
        failures.any(|failure| failure.ends_with(NO_JAVAFX)).then(|| {
            Remark::new(
                "the code under test needs JavaFX: name its jars under `support` (Debian's \
                 `openjfx` has them in /usr/share/openjfx/lib), and mark it again",
            )
        })
    }

    /// What the classes that compiled declare and use.
    pub fn declarations(&self) -> Result<&[Class], Stop> {
        let read = self.declarations.get_or_init(|| class_file::read_all(&self.classes()));
        read.as_deref().map_err(Clone::clone)
    }

    /// The index of the source that declares a top-level type, named in full.
    pub fn source_of(&self, class: &str) -> Option<usize> {
        self.sources.iter().position(|file| {
            file.full_name(file.main_type()) == class
                || file.types.iter().any(|name| file.full_name(name) == class)
        })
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
        match self.source_of(outer).and_then(|source| self.errors_of(source).first()) {
            Some(error) => format!("the code does not compile: {error}"),
            None => format!("the submission has no source file with the class {outer}"),
        }
    }
}
