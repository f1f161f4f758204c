//! Turns a submission into a subject, the way its assignment says.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use globset::GlobSet;

use super::shell;
use crate::games::Engine;
use crate::java::{Compiled, JavaFile, Jdk, Kit};
use crate::model::{Protection, Remark, Repairs, Stop, Waiting, text};
use crate::sandbox::{Isolation, Launch, Limits, Ran, run_to_end};
use crate::spec::dialect::Dialect;
use crate::spec::game_file::GameFile;
use crate::spec::{Assignment, CheckKind, ProgramWork, Work};
use crate::subject::{Abilities, ConsoleProgram, JavaClasses, Launcher, Program, Subject, Unbuilt};
use crate::submission::{Submission, file_name};

/// What all the submissions of one assignment share.
pub(crate) struct Builder {
    pub assignment: Arc<Assignment>,
    pub limits: Limits,
    /// Can read no submission.
    pub isolation: Isolation,
    pub kit: Option<Arc<Kit>>,
}

/// A submission that is ready to be tested, as far as it can be.
pub(crate) struct Built {
    pub submission: Submission,
    /// The folder in the submission that is the project's own: empty, or ending in `/`.
    pub root: String,
    launcher: Box<dyn Launcher>,
    pub repairs: Repairs,
    /// Compiler errors, or how the build failed.
    pub errors: Vec<Remark>,
    pub java: Option<Arc<Compiled>>,
    /// A program's files after its build.
    pub folder: Option<PathBuf>,
    /// When the time for the whole run is used up.
    pub(super) until: Option<Instant>,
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

    fn isolation(&self) -> Option<&Isolation> {
        self.launcher.isolation()
    }

    fn waiting(&self) -> Option<Waiting> {
        self.launcher.waiting()
    }

    fn is_out_of_time(&self) -> bool {
        self.until.is_some_and(|until| Instant::now() >= until)
    }

    fn launch(&self, game: &'static Engine) -> Result<Box<dyn Subject>, Stop> {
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
        let secret =
            [secret, &[assignment.folder.join(".")], &GameFile::paths_of(assignment.game)].concat();
        let isolation = Isolation::new(&[tools, assignment.readable.clone()].concat(), &secret);
        insist(&assignment, &isolation.layers.protection())?;
        let kit = match (&assignment.work, jdk) {
            (Work::Java(work), Some(jdk)) => Some(Arc::new(Kit::prepare(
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

    /// Paths by which the project's folder is known, and whose names uploads may have changed.
    fn landmarks(&self, program: Option<&ProgramWork>) -> Vec<String> {
        let required = self.assignment.checks.iter().flat_map(|check| match &check.kind {
            CheckKind::Files(layout) => layout.require.clone(),
            _ => Vec::new(),
        });
        let lines = program.into_iter().flat_map(ProgramWork::lines);
        let named = lines.flat_map(|line| shell::file_names(line));
        required.chain(named).collect()
    }

    /// Fails only for a fault of ours. A submission that does not build is still a subject.
    ///
    /// `dialect` is this submission's own, from staff.
    pub fn build(
        &self,
        mut submission: Submission,
        dialect: Option<&Arc<Dialect>>,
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
                return Err(Stop::Unstartable(why.into()));
            }
            (Work::Program(program), None) => Some(program.clone()),
            (Work::Java(_), None) => None,
        };
        let landmarks = self.landmarks(program.as_ref());
        let is_java = |name: &str| {
            self.kit.is_some() && name.ends_with(".java") && !name.contains(['-', '('])
        };
        submission.restore_names(|name| {
            is_java(name) || landmarks.iter().any(|path| file_name(path) == name)
        });
        let mut built = Built {
            root: submission.root_for(&landmarks).into(),
            repairs: std::mem::take(&mut submission.repairs),
            launcher: Box::new(Unbuilt(String::new())),
            errors: Vec::new(),
            java: None,
            folder: None,
            until: None,
            kept: Vec::new(),
            submission,
        };
        match (&program, &self.kit) {
            (Some(program), _) => self.build_program(program, &mut built)?,
            (_, Some(kit)) => self.build_java(kit, &mut built)?,
            (_, None) => return Err(Stop::Ours("there is no JDK".into())),
        }
        Ok(built)
    }

    fn build_java(&self, kit: &Arc<Kit>, built: &mut Built) -> Result<(), Stop> {
        let compiled = Arc::new(kit.build(&built.submission, &mut built.repairs)?);
        built.errors = compiled.errors();
        if compiled.sources.is_empty() {
            built.repairs.doubts.push(Remark::new(compiled.why_missing(&kit.work.class)));
        }
        built.launcher =
            Box::new(JavaClasses::new(Arc::clone(kit), Arc::clone(&compiled), self.limits)?);
        built.java = Some(compiled);
        Ok(())
    }

    fn build_program(&self, program: &ProgramWork, built: &mut Built) -> Result<(), Stop> {
        let copy = built.submission.copy(&built.root)?;
        if program.build.is_some() {
            remove_stale_products(program, copy.path(), built);
        }
        let supplied = |folder: &Path| {
            program
                .data
                .iter()
                .fold(self.isolation.clone().holding(folder, ""), Isolation::supplying)
        };
        let ran = program
            .build
            .as_ref()
            .map(|line| self.run(shell::command(line), supplied(copy.path())))
            .transpose()?;
        let mut folder = copy.path().to_owned();
        if let Some(cell) = ran.as_ref().and_then(|ran| ran.cell.as_ref()) {
            cell.tidy()?;
            folder = cell.work();
        }
        built.launcher = match (&ran, &program.build) {
            (Some(ran), Some(line)) if !ran.succeeded() => {
                let cause = format!("the build `{line}` {}", ran.ending());
                if shell::lacks_a_tool(ran) {
                    built
                        .repairs
                        .doubts
                        .push(Remark::new("the build may need a tool that this machine lacks"));
                }
                built.errors.push(Remark { quote: ran.output.clone(), ..Remark::new(&cause) });
                Box::new(Unbuilt(cause))
            }
            _ if let Some(cause) = nothing_to_start(program, &folder, &built.submission) => {
                built.repairs.doubts.push(Remark::new(&cause));
                Box::new(Unbuilt(cause))
            }
            // A build may have written its own folder's path into what it made.
            _ => {
                let launch = Launch {
                    command: shell::command(&program.run),
                    limits: self.limits,
                    isolation: Some(Arc::new(supplied(&folder).reading(&folder))),
                };
                match &program.dialect {
                    Some(dialect) => Box::new(ConsoleProgram::new(launch, Arc::clone(dialect))),
                    None => Box::new(Program(launch)),
                }
            }
        };
        built.folder = Some(folder);
        built.keep((copy, ran));
        Ok(())
    }

    /// Runs a tool, or a build, under the limits for those.
    pub fn run(&self, command: Vec<OsString>, isolation: Isolation) -> Result<Ran, Stop> {
        let launch = Launch {
            command,
            limits: self.assignment.build_limits(),
            isolation: Some(Arc::new(isolation)),
        };
        run_to_end(&launch).map_err(Stop::blaming_us)
    }
}

/// The machine's programs with which the commands start. Lacking one is our fault.
fn tools(program: &ProgramWork) -> Result<Vec<PathBuf>, Stop> {
    program
        .lines()
        .filter_map(|line| shell::tool(line))
        .map(|tool| tool.map_err(Stop::Ours))
        .collect()
}

/// `make` would take a handed-in binary for up to date, and the mark must be that of the sources.
fn remove_stale_products(program: &ProgramWork, copy: &Path, built: &mut Built) {
    let started = shell::started_file(&program.run);
    let paths = built.submission.paths().filter_map(|path| path.strip_prefix(&built.root));
    for path in paths.filter(|path| Some(*path) == started || path.ends_with(".o")) {
        let file = copy.join(path);
        if fs::read(&file).is_ok_and(|bytes| bytes.contains(&0)) && fs::remove_file(file).is_ok() {
            built.repairs.made.push(Remark::about(path, "is already compiled, and was not used"));
        }
    }
}

/// Says so if the file that `run` starts is neither in `folder` nor supplied.
fn nothing_to_start(
    program: &ProgramWork,
    folder: &Path,
    handed_in: &Submission,
) -> Option<String> {
    let file = shell::started_file(&program.run)?;
    let is_supplied =
        |data: &PathBuf| data.file_name().is_some_and(|name| Path::new(file).starts_with(name));
    if folder.join(file).symlink_metadata().is_ok() || program.data.iter().any(is_supplied) {
        return None;
    }
    let lack = match &program.build {
        Some(line) => format!("there is no {file} after the build `{line}`"),
        None => format!("the submission has no {file}"),
    };
    let like = handed_in.paths().find(|path| file_name(path).eq_ignore_ascii_case(file_name(file)));
    let like = like.map(|path| format!("; there is {} instead", text::clip(path)));
    Some(format!("`{}` cannot start: {lack}{}", program.run, like.unwrap_or_default()))
}

fn insist(assignment: &Assignment, offered: &Protection) -> Result<(), Stop> {
    let lacking = assignment.insists.layers.iter().find(|layer| !offered.layers.contains(layer));
    let shortfall = match (lacking, offered.warning()) {
        (Some(layer), _) => format!("the layer `{}` is not in force here", layer.name()),
        (None, Some(warning)) if assignment.insists.no_gaps => warning,
        _ => return Ok(()),
    };
    Err(Stop::Ours(format!(
        "the assignment insists on more isolation: {shortfall}; see `referee doctor`"
    )))
}
