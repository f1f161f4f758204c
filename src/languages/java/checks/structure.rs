//! The `structure` check: compiled classes against their description, a test for each line of it.

use super::description::{self, Declared, KEYS, Structure};
use super::{changes, conformity};
use crate::build::{Builder, Built, Work};
use crate::check::{Check, CheckKind, Examine, Examined};
use crate::languages::java::{Class, Compiled, JavaBuild, simple_name};
use crate::model::{Difference, Finding, Outcome, Stop, Verdict};
use crate::yaml::{Key, Shape};

pub(super) const KIND: CheckKind = CheckKind {
    key: Key::new("structure", Shape::Or(&Shape::PATH, KEYS), "The file that describes the types."),
    rank: 30,
    read: |reader, row, _| {
        let structure = description::read(reader, row)?;
        Some(Box::new(StructureCheck { structure, assignment: reader.source.name.clone() }))
    },
};

struct StructureCheck {
    structure: Structure,
    /// The name of the assignment's file.
    assignment: String,
}

impl Check for StructureCheck {
    fn prepare(&self, _: &Builder) -> Result<Examine<'_>, Stop> {
        Ok(Box::new(|job| examine(&self.structure, &self.assignment, job.built)))
    }
}

fn examine(structure: &Structure, assignment: &str, built: &Built) -> Result<Examined, Stop> {
    let java = &*JavaBuild::of(built)?.compiled;
    let classes = java.declarations()?;
    if !structure.forbid.is_empty() {
        return Ok(changes::examine(structure, java, classes));
    }
    let mut outcomes = Vec::new();
    for (package, line) in &structure.packages {
        let name = format!("package {package}");
        let fault =
            (!has_package(package, java, &built.work)).then(|| format!("there is no {name}"));
        outcomes.push(judged(Outcome::new(assignment, *line, name, Verdict::Pass), "", fault));
    }
    let file = structure.file.as_ref().map_or(assignment.into(), |file| file.display().to_string());
    let inspection = Inspection { structure, file, java, classes };
    outcomes.extend(structure.types.iter().flat_map(|declared| inspection.tests(declared)));
    Ok(Examined::Tests(outcomes))
}

/// Whether a package exists. A folder with any file counts, since git keeps an empty one that way.
fn has_package(package: &str, java: &Compiled, work: &Work) -> bool {
    let folder = format!("/{}/", package.replace('.', "/"));
    let is_within = |own: &str| format!("{own}.").starts_with(&format!("{package}."));
    let keeps_it = |path: &str| path.rsplit_once(&folder).is_some_and(|it| it.1.starts_with('.'));
    java.sources.iter().any(|file| is_within(&file.package))
        || work.submission.paths().any(keeps_it)
}

fn judged(outcome: Outcome, subject: &str, faults: impl IntoIterator<Item = String>) -> Outcome {
    let differences: Vec<_> = faults.into_iter().map(Difference::saying).collect();
    if differences.is_empty() {
        return outcome;
    }
    let Outcome { line, verdict, .. } = outcome;
    let verdict = if verdict == Verdict::Pass { Verdict::Mismatch } else { verdict };
    let finding = Finding { line, call: subject.into(), differences, ..Finding::default() };
    Outcome { verdict, ..outcome }.failing(finding.into())
}

fn title(declared: &Declared) -> String {
    format!("{} {}", declared.header.kind, declared.header.name)
}

struct Inspection<'a> {
    structure: &'a Structure,
    file: String,
    java: &'a Compiled,
    classes: &'a [Class],
}

impl Inspection<'_> {
    /// The class that stands for a type. One in the wrong package costs only its own line.
    fn class_for(&self, declared: &Declared) -> Option<&Class> {
        let name = &declared.header.name;
        let is_stray = |class: &&Class| {
            simple_name(&class.header.name) == simple_name(name)
                && self.java.source_of(name).is_none()
                && !self.structure.types.iter().any(|other| other.header.name == class.header.name)
        };
        let exact = self.classes.iter().find(|class| class.header.name == *name);
        exact.or_else(|| self.classes.iter().find(is_stray))
    }

    /// The type that nobody wrote, and for lack of which this one does not compile.
    fn missing_for(&self, declared: &Declared) -> Option<&Declared> {
        let errors = self.java.errors_of(self.java.source_of(&declared.header.name)?);
        self.structure.types.iter().find(|other| {
            let symbol = format!("symbol: class {};", simple_name(&other.header.name));
            self.java.source_of(&other.header.name).is_none()
                && errors.iter().any(|error| format!("{};", error.message).contains(&symbol))
        })
    }

    fn tests(&self, declared: &Declared) -> Vec<Outcome> {
        let (class, simple) = (self.class_for(declared), simple_name(&declared.header.name));
        let test = |line, name, verdict| Outcome::new(&self.file, line, name, verdict);
        let tried = |line, name, faults| judged(test(line, name, Verdict::Pass), simple, faults);
        let skipped = |line, name, needs: String| Outcome {
            reason: Some(format!("needs {needs}")),
            needs: Some(needs),
            ..test(line, name, Verdict::Skipped)
        };
        let (line, name) = (declared.line, title(declared));
        let mut tests = vec![match (class, self.missing_for(declared)) {
            (Some(class), _) => {
                tried(line, name, conformity::of_type(declared, class, self.classes))
            }
            (None, Some(missing)) => skipped(line, name, title(missing)),
            (None, None) => {
                let why = self.java.why_missing(&declared.header.name);
                judged(test(line, name, Verdict::BuildError), "", [why])
            }
        }];
        for (rule, line) in &declared.rules {
            tests.extend(conformity::demands(rule).iter().map(|demand| {
                let name = format!("{simple}: {demand}");
                match class {
                    Some(class) => tried(*line, name, demand.faults(class)),
                    None => skipped(*line, name, title(declared)),
                }
            }));
        }
        tests
    }
}
