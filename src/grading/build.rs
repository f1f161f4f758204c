//! Turns a submission into a subject, the way its assignment says.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use globset::GlobSet;

use super::{program, shell};
use crate::assignment::{Assignment, CheckKind, ProgramWork, Work};
use crate::console::dialect::Dialect;
use crate::games::Engine;
use crate::languages::java::signature::simple_name;
use crate::languages::java::{Compiled, JavaFile, JavaToolchain, Jdk};
use crate::model::{Protection, Remark, Repairs, Stop};
use crate::sandbox::{Isolation, Limits};
use crate::subject::{Abilities, Conditions, JavaClasses, Launcher, Subject, Unbuilt};
use crate::submission::{Submission, file_name};

/// What all the submissions of one assignment share.
pub(crate) struct Builder {
    pub assignment: Arc<Assignment>,
    pub limits: Limits,
    /// Can read no submission.
    pub isolation: Isolation,
    pub kit: Option<Arc<JavaToolchain>>,
}

/// A submission that is ready to be tested, as far as it can be.
pub(crate) struct Built {
    pub submission: Submission,
    /// The folder in the submission that is the project's own: empty, or ending in `/`.
    pub root: String,
    pub(super) launcher: Box<dyn Launcher>,
    pub repairs: Repairs,
    /// Compiler errors, or how the build failed.
    pub errors: Vec<Remark>,
    pub java: Option<Arc<Compiled>>,
    /// A program's files after its build.
    pub folder: Option<PathBuf>,
    /// The lines that build and start a program.
    pub(super) commands: Vec<String>,
    /// The paths by which the work itself is known: what those lines name, or the Java class's file.
    pub(super) main_files: Vec<String>,
    /// For its play, with the end of its own time.
    pub(super) limits: Limits,
    /// Temporary files that the subject needs.
    kept: Vec<Box<dyn Send + Sync>>,
}

impl Built {
    /// Whether a source is one that a check's `files` name. With no `files`, each is.
    pub fn is_among(&self, file: &JavaFile, wanted: Option<&GlobSet>) -> bool {
        let path = file.path.strip_prefix(&self.root).unwrap_or(&file.path);
        wanted.is_none_or(|wanted| wanted.is_match(path) || wanted.is_match(file.compiled_name()))
    }

    pub fn keep(&mut self, files: impl Send + Sync + 'static) {
        self.kept.push(Box::new(files));
    }
}

/// A built submission is a subject for as long as its files are kept.
impl Launcher for Built {
    fn abilities(&self) -> Abilities {
        self.launcher.abilities()
    }

    fn conditions(&self) -> Conditions {
        self.launcher.conditions()
    }

    fn is_out_of_time(&self) -> bool {
        self.limits.is_out_of_time()
    }

    fn launch(&self, game: &Arc<Engine>) -> Result<Box<dyn Subject>, Stop> {
        self.launcher.launch(game)
    }
}

impl Builder {
    /// `secret` paths, like the assignment's own folder, stay out of every submission's reach.
    pub fn new(
        assignment: Arc<Assignment>,
        limits: Limits,
        secret: &[PathBuf],
    ) -> Result<Self, Stop> {
        let (jdk, tools) = match &assignment.work {
            Work::Java(_) => Jdk::find().map(|jdk| (Some(jdk.clone()), vec![jdk.java()]))?,
            Work::Program(program) => (None, tools(program)?),
        };
        let secret = [secret, &[assignment.folder.join(".")], &assignment.game.files()].concat();
        let isolation = Isolation::new(&[tools, assignment.readable.clone()].concat(), &secret);
        insist(&assignment, &isolation.layers.protection())?;
        let kit = match (&assignment.work, jdk) {
            (Work::Java(work), Some(jdk)) => Some(Arc::new(JavaToolchain::prepare(
                work,
                jdk,
                isolation.clone(),
                assignment.build_limits(),
            )?)),
            _ => None,
        };
        Ok(Self { assignment, limits, isolation, kit })
    }

    /// The versions of the tools that results depend on.
    pub fn toolchains(&self) -> BTreeMap<String, String> {
        self.kit.iter().map(|kit| ("java".into(), kit.jdk.version.clone())).collect()
    }

    /// The paths that the `files` checks require.
    fn required(&self) -> impl Iterator<Item = String> {
        self.assignment.checks.iter().flat_map(|check| match &check.kind {
            CheckKind::Files(layout) => layout.require.clone(),
            _ => Vec::new(),
        })
    }

    /// Fails only for a fault of ours. A submission that does not build is still a subject.
    ///
    /// `dialect` is this submission's own, from staff. Its programs are stopped at `until`.
    pub fn build(
        &self,
        mut submission: Submission,
        dialect: Option<&Arc<Dialect>>,
        until: Option<Instant>,
    ) -> Result<Built, Stop> {
        let program = match (&self.assignment.work, dialect) {
            (Work::Program(program), Some(dialect)) if self.assignment.work.is_console() => {
                let program = program.speaking(dialect);
                tools(&program)?;
                Some(program)
            }
            (_, Some(_)) => {
                let why =
                    "a dialect is for a console game, and this assignment's `submission` is none";
                return Err(Stop::BadInput(why.into()));
            }
            (Work::Program(program), None) => Some(program.clone()),
            (Work::Java(_), None) => None,
        };
        let commands: Vec<String> = program.iter().flat_map(ProgramWork::lines).cloned().collect();
        let mut main_files: Vec<String> =
            commands.iter().flat_map(|it| shell::file_names(it)).collect();
        // The project's folder is known by these paths, and uploads may have changed their names.
        let landmarks: Vec<String> = self.required().chain(main_files.clone()).collect();
        main_files.retain(|path| !program.iter().any(|program| program.supplies(path)));
        main_files
            .extend(self.kit.iter().map(|kit| format!("{}.java", simple_name(&kit.work.class))));
        submission.unpack_the_work(&main_files)?;
        let is_java = |name: &str| {
            self.kit.is_some() && name.ends_with(".java") && !name.contains(['-', '('])
        };
        submission.restore_names(|name| {
            is_java(name) || landmarks.iter().any(|path| file_name(path) == name)
        })?;
        let mut built = Built {
            root: submission.root_for(&landmarks).into(),
            repairs: std::mem::take(&mut submission.repairs),
            launcher: Box::new(Unbuilt(String::new())),
            errors: Vec::new(),
            java: None,
            folder: None,
            commands,
            main_files,
            limits: Limits { until, ..self.limits },
            kept: Vec::new(),
            submission,
        };
        match (&program, &self.kit) {
            (Some(program), _) => program::build(program, self, &mut built)?,
            (_, Some(kit)) => self.build_java(kit, &mut built)?,
            (_, None) => return Err(Stop::Internal("there is no JDK".into())),
        }
        Ok(built)
    }

    fn build_java(&self, kit: &Arc<JavaToolchain>, built: &mut Built) -> Result<(), Stop> {
        let compiled = Arc::new(kit.build(&built.submission, &mut built.repairs)?);
        built.errors = compiled.errors();
        if compiled.sources.is_empty() {
            built.repairs.doubts.push(Remark::new(compiled.why_missing(&kit.work.class)));
        }
        built.launcher =
            Box::new(JavaClasses::new(Arc::clone(kit), Arc::clone(&compiled), built.limits)?);
        built.java = Some(compiled);
        Ok(())
    }
}

/// The machine's programs with which the commands start. Lacking one is our fault.
fn tools(program: &ProgramWork) -> Result<Vec<PathBuf>, Stop> {
    program
        .lines()
        .filter_map(|line| shell::tool(line))
        .map(|tool| tool.map_err(Stop::Internal))
        .collect()
}

fn insist(assignment: &Assignment, offered: &Protection) -> Result<(), Stop> {
    let lacking = assignment.required.layers.iter().find(|layer| !offered.layers.contains(layer));
    let shortfall = match (lacking, offered.warning()) {
        (Some(layer), _) => format!("the layer `{}` is not in force here", layer.name()),
        (None, Some(warning)) if assignment.required.no_gaps => warning,
        _ => return Ok(()),
    };
    Err(Stop::Internal(format!(
        "the assignment insists on more isolation: {shortfall}; see `referee doctor`"
    )))
}
