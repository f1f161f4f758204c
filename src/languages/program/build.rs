//! Builds a submission that is a program, with the assignment's own commands.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::recipe::ProgramRecipe;
use crate::build::{Build, Toolchain, Work, shell};
use crate::console::ConsoleProgram;
use crate::model::{Bytes, Legacy, Remark, Stop, decode, text};
use crate::sandbox::{End, Isolation, Launch, Limits, Ran, Scratch, no_scratch, run_to_end};
use crate::subject::{Launcher, Program, Unbuilt};
use crate::submission::file_name;

const MAX_SOURCE_SIZE: Bytes = Bytes::mebi(4);

/// Words in a compiler's output about what differs between machines: headers, libraries, versions,
/// encodings, the warnings that count as errors, and room.
#[rustfmt::skip]
const OF_THE_MACHINE: [&str; 13] = [
    "No such file", "file not found", "does not exist", "cannot find symbol", "could not be found",
    "undefined reference", "-Werror", "-std=", "preview feature", "not supported in", "unmappable",
    "No space left", "internal compiler error",
];

pub(super) struct ProgramToolchain {
    pub program: ProgramRecipe,
    pub isolation: Isolation,
    /// The limits of a build.
    pub limits: Limits,
}

struct ProgramBuild {
    launcher: Box<dyn Launcher>,
    errors: Vec<Remark>,
    commands: Vec<String>,
    /// The program's files after its build.
    folder: PathBuf,
    /// The copy of the submission and the build's own folder, which hold those files.
    _files: (Scratch, Option<Ran>),
}

impl Toolchain for ProgramToolchain {
    fn build(self: Arc<Self>, work: &mut Work) -> Result<Box<dyn Build>, Stop> {
        let program = &self.program;
        if let Some((own, other)) = work.submission.rival(&work.root, &work.main_files)? {
            let why = format!("was marked, but {} is another copy that differs", text::clip(other));
            work.repairs.doubts.push(Remark::about(own, why));
        }
        let copy = work.submission.copy(&work.root)?;
        let mut wanted = work.main_files.clone();
        if program.build.is_some() {
            let started = shell::started_file(&program.run);
            remove_stale_products(started.unwrap_or_default(), copy.path(), work)?;
            wanted.retain(|path| Some(&**path) != started || path.contains('.'));
        }
        work.repairs.made.extend(work.submission.make_portable(&work.root, &copy, &wanted)?);

        let files = program.data.iter().map(|it| &**it).chain([copy.path()]);
        let isolation = self.isolation.clone().fit_for(program.lines(), files).ignoring_leaks();
        let supplied = |folder: &Path| {
            program.data.iter().fold(isolation.clone().holding(folder, ""), Isolation::supplying)
        };
        let launch = |line: &str, limits, isolation| Launch {
            command: shell::command(line),
            limits,
            isolation: Some(Arc::new(isolation)),
        };
        let build =
            program.build.as_ref().map(|line| launch(line, self.limits, supplied(copy.path())));
        let ran = build.as_ref().map(run_to_end).transpose().map_err(Stop::blaming_us)?;
        let mut folder = copy.path().to_owned();
        if let Some(cell) = ran.as_ref().and_then(|ran| ran.cell.as_ref()) {
            cell.tidy()?;
            folder = cell.work();
        }
        let mut errors = Vec::new();
        let launcher: Box<dyn Launcher> = match (&ran, &program.build) {
            (Some(ran), Some(line)) if !ran.succeeded() => {
                let cause = format!("the build `{line}` {}", ran.ending());
                if shell::lacks_a_tool(ran) {
                    let why = "the build may need a tool that this machine lacks";
                    work.repairs.doubts.push(Remark::new(why));
                } else if !is_own_compile_error(ran, work)? {
                    let why = "the build failed, but not plainly for a slip in the code: it may work on the student's machine";
                    work.repairs.doubts.push(Remark::new(why));
                }
                errors.push(Remark { quote: ran.output.clone(), ..Remark::new(&cause) });
                Box::new(Unbuilt(cause))
            }
            _ if let Some(cause) = nothing_to_start(program, &folder, work) => {
                work.repairs.doubts.push(Remark::new(&cause));
                Box::new(Unbuilt(cause))
            }
            // A build may have written its own folder's path into what it made.
            _ => {
                let launch = launch(&program.run, work.limits, supplied(&folder).reading(&folder));
                match &program.dialect {
                    Some(dialect) => Box::new(ConsoleProgram::new(launch, Arc::clone(dialect))),
                    None => Box::new(Program(launch)),
                }
            }
        };
        let commands = program.lines().cloned().collect();
        Ok(Box::new(ProgramBuild { launcher, errors, commands, folder, _files: (copy, ran) }))
    }
}

impl Build for ProgramBuild {
    fn launcher(&self) -> &dyn Launcher {
        &*self.launcher
    }

    fn errors(&self) -> &[Remark] {
        &self.errors
    }

    fn folder(&self) -> Option<&Path> {
        Some(&self.folder)
    }

    fn commands(&self) -> &[String] {
        &self.commands
    }
}

/// The file at which a compiler points, in `game.c:2:10: error`, `Game.cs(2,10): error` or
/// `--> src/main.rs:2:10`.
fn file_with_error(line: &str) -> Option<&str> {
    let pointed = line.trim_start().strip_prefix("--> ");
    let (file, rest) = pointed.unwrap_or(line).split_once([':', '('])?;
    let is_error = pointed.is_some() || rest.contains("error");
    (is_error && rest.starts_with(|c: char| c.is_ascii_digit())).then_some(file)
}

/// Whether a failed build points at a slip in the student's own text, and not at the machine.
fn is_own_compile_error(ran: &Ran, work: &Work) -> Result<bool, Stop> {
    let is_of_the_machine = OF_THE_MACHINE.iter().any(|it| ran.output.contains(it));
    if is_of_the_machine || !matches!(ran.end, End::Exited(_)) {
        return Ok(false);
    }
    let own = |file| {
        let mut paths = work.submission.paths().filter(|path| path.starts_with(&work.root));
        paths.find(|path| file_name(path) == file_name(file))
    };
    let Some(path) = ran.output.lines().filter_map(file_with_error).find_map(own) else {
        return Ok(false);
    };
    let bytes = work.submission.read(path, MAX_SOURCE_SIZE)?;
    Ok(bytes.is_some_and(|bytes| decode(&bytes, Legacy::Accepted).unusual_encoding().is_none()))
}

/// Removes binaries that were handed in. `make` would take them for up to date, and the mark must
/// be that of the sources.
fn remove_stale_products(started: &str, copy: &Path, work: &mut Work) -> Result<(), Stop> {
    let paths = work.submission.paths().filter_map(|path| path.strip_prefix(&work.root));
    for path in paths.filter(|path| path.eq_ignore_ascii_case(started) || path.ends_with(".o")) {
        let file = copy.join(path);
        if fs::read(&file).map_err(no_scratch)?.contains(&0) {
            fs::remove_file(file).map_err(no_scratch)?;
            work.repairs.made.push(Remark::about(path, "is already compiled, and was not used"));
        }
    }
    Ok(())
}

/// Says so if the file that `run` starts is neither in `folder` nor supplied.
fn nothing_to_start(program: &ProgramRecipe, folder: &Path, work: &Work) -> Option<String> {
    let file = shell::started_file(&program.run)?;
    if folder.join(file).symlink_metadata().is_ok() || program.supplies(file) {
        return None;
    }
    let lack = match &program.build {
        Some(line) => format!("there is no {file} after the build `{line}`"),
        None => format!("the submission has no {file}"),
    };
    let like = work.submission.named(file_name(file)).next();
    let like = like.map(|path| format!("; there is {} instead", text::clip(path)));
    Some(format!("`{}` cannot start: {lack}{}", program.run, like.unwrap_or_default()))
}
