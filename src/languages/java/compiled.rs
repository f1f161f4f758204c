//! Compiles as much of a submission as will compile.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::{Mutex, OnceLock};

use super::compiler::{CompileError, Job};
use super::excuse::Excuse;
use super::{CLASSES, Class, JavaFile, JavaToolchain, class_file, find, own_data, traces};
use crate::model::{Remark, Repairs, Stop, lock, text};
use crate::sandbox::{Isolation, Scratch};
use crate::submission::{Submission, file_name};

/// How often the compiler may run. Each round leaves out what failed. Syntax errors hide the
/// others, so two are usually enough.
const MAX_ROUNDS: usize = 12;
const MAX_ERRORS_A_FILE: usize = 10;

/// A source that is not among the classes.
#[derive(Debug)]
pub(crate) struct Broken {
    /// An index into the sources.
    pub source: usize,
    /// Its errors. There are none for a file that failed only because it uses a broken one.
    pub errors: Vec<Remark>,
    /// The index among the broken of the one that is to blame: itself, if it has errors.
    cause: usize,
    excuse: Option<Excuse>,
}

#[derive(Debug)]
pub(crate) struct Compiled {
    scratch: Scratch,
    /// The sources, with the assignment's class first. There are none if that class is missing.
    pub sources: Vec<JavaFile>,
    pub broken: Vec<Broken>,
    /// The indexes among the broken of those whose errors have cost something.
    blamed: Mutex<BTreeSet<usize>>,
    declarations: OnceLock<Result<Vec<Class>, Stop>>,
}

/// Why a source failed in one round.
struct Failed {
    errors: Vec<Remark>,
    excuse: Option<Excuse>,
    /// The lines that name a library which is not there.
    lines_lacking: BTreeSet<usize>,
}

impl Failed {
    fn of(
        errors: &[&CompileError],
        file: &JavaFile,
        sources: &[JavaFile],
        unused: &BTreeSet<&str>,
    ) -> Self {
        let excused =
            errors.iter().filter_map(|it| Some((Excuse::of(it, file, unused)?, &it.remark)));
        let lacking = || excused.clone().filter(|(excuse, _)| excuse.lack().is_some());
        let names_a_library = |(excuse, remark): &(Excuse, &Remark)| match excuse {
            Excuse::NoLibrary => !sources.iter().any(|own| misses_package_of(remark, own)),
            _ => excuse.lack().is_some(),
        };
        let lines_lacking =
            excused.clone().filter(names_a_library).filter_map(|(_, remark)| remark.line).collect();
        let first = lacking().next().or_else(|| excused.clone().next());
        let errors = match first.and_then(|(excuse, remark)| Some((excuse.lack()?, remark))) {
            Some((lack, remark)) => vec![Remark { message: lack.into(), ..remark.clone() }],
            None => errors.iter().take(MAX_ERRORS_A_FILE).map(|it| it.remark.clone()).collect(),
        };
        Self { errors, excuse: first.map(|(excuse, _)| excuse), lines_lacking }
    }
}

/// Whether the error is that the file's package does not exist. `import view.*` fails so once all
/// of that package is left out.
fn misses_package_of(error: &Remark, file: &JavaFile) -> bool {
    error.message == format!("package {} does not exist", file.package)
}

impl Compiled {
    /// Finds, repairs and compiles. No student code runs.
    pub fn build(
        toolchain: &JavaToolchain,
        submission: &Submission,
        repairs: &mut Repairs,
    ) -> Result<Self, Stop> {
        let JavaToolchain { recipe, supplied, .. } = toolchain;
        let sources = find::sources(submission, &recipe.class, supplied, repairs)?;
        let is_used = |name: &&str| sources.iter().any(|file| file.main_type() == *name);
        let names = submission.paths().map(file_name);
        let names = names.filter_map(|it| it.strip_suffix(".java").or(it.strip_suffix(".class")));
        let unused: BTreeSet<&str> = names.filter(|name| !is_used(name)).collect();
        let (broken, blamed, declarations) = Default::default();
        let mut compiled = Self { scratch: Scratch::new()?, sources, broken, blamed, declarations };
        let whole = compiled.compile_in_rounds(toolchain, &unused, repairs)?;
        for excuse in [Excuse::NoJavaFx, Excuse::NoJunit] {
            repairs.made.extend(compiled.left_out(excuse));
        }
        let whole: Vec<&JavaFile> = whole.iter().map(|&at| &compiled.sources[at]).collect();
        repairs.made.extend(own_data::gather(submission, &whole, &recipe.data, &compiled.scratch)?);
        Ok(compiled)
    }

    /// Compiles what it can, and gives the indexes of the sources that compiled.
    fn compile_in_rounds(
        &mut self,
        toolchain: &JavaToolchain,
        unused: &BTreeSet<&str>,
        repairs: &mut Repairs,
    ) -> Result<Vec<usize>, Stop> {
        let mut remaining: Vec<usize> = (0..self.sources.len()).collect();
        // Editors add imports by themselves. These files are being tried without such ones.
        let mut on_trial: BTreeMap<usize, Failed> = BTreeMap::new();
        for round in 1..=MAX_ROUNDS {
            if remaining.is_empty() {
                break;
            }
            let sources = remaining.iter().map(|&at| &self.sources[at]).collect();
            let (class_path, release) = (&toolchain.support, toolchain.recipe.release);
            let job = Job {
                sources,
                class_path,
                release,
                into: &self.scratch,
                at: CLASSES,
                finds_all: false,
            };
            let errors = toolchain.compiler.compile(&job)?;
            let Some(first) = errors.first() else { break };
            let is_last = round == MAX_ROUNDS || errors.iter().all(|error| error.source.is_none());
            let earlier = self.broken.len();
            for (index, source) in std::mem::take(&mut remaining).into_iter().enumerate() {
                let mut own: Vec<_> = errors.iter().filter(|it| it.source == Some(index)).collect();
                if own.is_empty() && !is_last {
                    remaining.push(source);
                    continue;
                }
                own.extend(own.is_empty().then_some(first));
                let failed = Failed::of(&own, &self.sources[source], &self.sources, unused);
                let file = &mut self.sources[source];
                let may_try = !is_last && !failed.lines_lacking.is_empty();
                match on_trial.remove(&source) {
                    Some(at_first) => self.leave_out(source, at_first, earlier),
                    None if may_try && file.drop_imports(&failed.lines_lacking) => {
                        on_trial.insert(source, failed);
                        remaining.push(source);
                    }
                    None => self.leave_out(source, failed, earlier),
                }
            }
        }
        let repair =
            "imports a library that is not here and that it does not use: the import was dropped";
        let mended = on_trial.keys().map(|&at| Remark::about(&self.sources[at].path, repair));
        repairs.made.extend(mended);
        Ok(remaining)
    }

    /// Records a source as broken. The first `earlier` broken files were missing when it failed.
    fn leave_out(&mut self, source: usize, Failed { errors, excuse, .. }: Failed, earlier: usize) {
        let names: BTreeSet<&str> = self.sources[source].names();
        let is_used = |broken: &&Broken| {
            let other = &self.sources[broken.source];
            names.contains(other.main_type())
                || errors.iter().any(|error| misses_package_of(error, other))
        };
        self.broken.push(match self.broken[..earlier].iter().find(is_used) {
            Some(used) => Broken { source, errors: Vec::new(), cause: used.cause, excuse: None },
            None => Broken { source, errors, cause: self.broken.len(), excuse },
        });
    }

    /// Tells once of all the files that lack this library.
    fn left_out(&self, excuse: Excuse) -> Option<Remark> {
        let mut lacking = self.broken.iter().filter(|broken| broken.excuse == Some(excuse));
        let file = &self.sources[lacking.next()?.source].path;
        let others = match lacking.count() {
            0 => String::new(),
            count => format!(", with {} like it", text::count(count, "file")),
        };
        Some(Remark::about(file, format!("was left out{others}: it {}", excuse.lack()?)))
    }

    /// The compiler's errors, but for those that only the assignment can mend.
    pub fn errors(&self) -> Vec<Remark> {
        let own = self.broken.iter().filter(|it| it.excuse.and_then(Excuse::lack).is_none());
        let mut errors: Vec<Remark> = own.flat_map(|broken| broken.errors.clone()).collect();
        errors.dedup();
        errors
    }

    /// What a person should be told of the errors that have been blamed for something, and that the
    /// student's machine may not give. There is one remark for each kind.
    pub fn excuses(&self) -> Vec<Remark> {
        let blamed = lock(&self.blamed);
        let mut remarks: Vec<Remark> = Vec::new();
        for Broken { source, excuse, .. } in blamed.iter().map(|&at| &self.broken[at]) {
            let Some(advice) = excuse.map(Excuse::advice) else { continue };
            if remarks.iter().all(|told| told.message != advice) {
                remarks.push(Remark::about(&self.sources[*source].path, advice));
            }
        }
        remarks
    }

    /// Whether the classes can leave nothing behind in a JVM but their static fields.
    pub fn leaves_no_trace(&self) -> Result<bool, Stop> {
        match self.declarations() {
            Err(Stop::Unchecked(_)) => Ok(false),
            classes => classes.map(traces::leave_no_trace),
        }
    }

    /// Lets a JVM read the classes, and gives it a copy of the student's own data files.
    pub fn shown_in(&self, isolation: Isolation) -> Isolation {
        let (isolation, data) =
            (isolation.reading(&self.classes()), self.scratch.path().join(own_data::FOLDER));
        if data.exists() { isolation.reading(&data).holding(&data, "") } else { isolation }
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
        self.scratch.path().join(CLASSES)
    }

    /// The errors that keep a source out of the classes: its own, or those of a file that it uses.
    pub fn errors_of(&self, source: usize) -> &[Remark] {
        let broken = self.broken.iter().find(|broken| broken.source == source);
        broken.map_or(&[], |broken| &self.broken[broken.cause].errors)
    }

    /// The first of those errors. Notes that it has cost something, for [`Self::excuses`].
    pub fn blame(&self, source: usize) -> Option<&Remark> {
        let cause = self.broken.iter().find(|broken| broken.source == source)?.cause;
        lock(&self.blamed).insert(cause);
        self.broken[cause].errors.first()
    }

    /// Why a class, named in full, is not there. Blames the error, if one is the cause.
    pub fn why_missing(&self, class: &str) -> String {
        let outer = &class.split('$').next().unwrap_or(class).replace('/', ".");
        match self.source_of(outer).and_then(|source| self.blame(source)) {
            Some(error) => format!("the code does not compile: {error}"),
            None => format!("the submission has no source file with the class {outer}"),
        }
    }
}
