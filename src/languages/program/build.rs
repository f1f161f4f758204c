//! Builds a submission that is a program, with one pair of commands.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::failure::is_own_compile_error;
use super::recipe::ProgramRecipe;
use super::start::Commands;
use super::talk::{Player, Purpose};
use crate::build::{Build, Work, shell};
use crate::console::DialectSource;
use crate::model::{Bytes, Legacy, Remark, Repairs, Stop, decode, text};
use crate::sandbox::{Cell, Isolation, Launch, Limits, Ran, Scratch, no_scratch, run_to_end};
use crate::subject::Launcher;
use crate::submission::{file_name, names, quoted_in};

/// The languages whose tools here read only UTF-8, though a student's editor may save otherwise.
const READ_AS_UTF_8: [&str; 7] = ["py", "rb", "js", "mjs", "cjs", "java", "cs"];

pub(super) struct ProgramToolchain {
    pub program: ProgramRecipe,
    pub isolation: Isolation,
    /// The limits of a build.
    pub limits: Limits,
}

pub(super) struct ProgramBuild {
    pub player: Player,
    pub is_built: bool,
    pub errors: Vec<Remark>,
    pub repairs: Repairs,
    pub commands: Vec<String>,
    /// The program's files after its build.
    folder: PathBuf,
    /// The copy of the submission, the links beside it, and the build's own folder.
    _files: (Scratch, Option<Scratch>, Option<Ran>),
}

impl ProgramBuild {
    /// A submission that was not built, and why.
    pub fn of_nothing(cause: &str, work: &Work) -> Result<Self, Stop> {
        let copy = work.submission.copy(&work.root)?;
        Ok(Self {
            player: Player::unbuilt(cause.into()),
            is_built: false,
            errors: Vec::new(),
            repairs: Repairs::default(),
            commands: Vec::new(),
            folder: copy.path().into(),
            _files: (copy, None, None),
        })
    }
}

impl ProgramToolchain {
    /// Builds a copy of the work. `wanted` are the paths that staff's commands name.
    pub fn build_with(
        &self,
        commands: &Commands,
        wanted: &[String],
        work: &Work,
        purpose: Purpose,
    ) -> Result<ProgramBuild, Stop> {
        let (program, mut repairs) = (&self.program, Repairs::default());
        let lines = commands.lines().cloned().collect();
        // Staff's own commands were held to this before the first submission.
        let lack = commands.lines().find_map(|line| shell::tool(line)?.err());
        if let Some(cause) = lack {
            let nothing = ProgramBuild::of_nothing(&cause, work)?;
            repairs.doubts.push(Remark::new(cause));
            return Ok(ProgramBuild { repairs, commands: lines, ..nothing });
        }
        let copy = work.submission.copy(&work.root)?;
        let mut wanted = wanted.to_vec();
        if commands.build.is_some() {
            let started = shell::started_file(&commands.run);
            repairs.made = remove_stale_products(started.unwrap_or_default(), copy.path(), work)?;
            wanted.retain(|path| Some(&**path) != started || path.contains('.'));
        }
        repairs.made.extend(work.submission.make_portable(&work.root, &copy, &wanted)?);

        let files = program.data.iter().map(|it| &**it).chain([copy.path()]);
        let mut isolation =
            self.isolation.clone().fit_for(commands.lines(), files).ignoring_leaks();
        let links = program.dialect.is_some().then(Scratch::new).transpose()?;
        if let Some(links) = &links {
            isolation =
                program.machine.lend(commands, isolation, links)?.holding(links.path(), "..");
            link_own_name(&copy, links, work)?;
            repairs.made.extend(convert_to_utf_8(commands, copy.path(), work)?);
        }
        let supplied = |folder: &Path| {
            program.data.iter().fold(isolation.clone().holding(folder, ""), Isolation::supplying)
        };
        let launch = |line: &str, limits, isolation| Launch {
            command: shell::command(line),
            limits,
            isolation: Some(Arc::new(isolation)),
        };
        let build =
            commands.build.as_ref().map(|line| launch(line, self.limits, supplied(copy.path())));
        let ran = build.as_ref().map(run_to_end).transpose().map_err(Stop::blaming_us)?;
        let mut folder = copy.path().to_owned();
        if let Some(cell) = ran.as_ref().and_then(|ran| ran.cell.as_ref()) {
            cell.tidy()?;
            folder = cell.work();
        }
        let mut errors = Vec::new();
        let launch = match (&ran, &commands.build) {
            (Some(ran), Some(line)) if !ran.succeeded() => {
                let cause = format!("the build `{line}` {}", ran.ending());
                if shell::lacks_a_tool(ran) {
                    let why = "the build may need a tool that this machine lacks";
                    repairs.doubts.push(Remark::new(why));
                } else if !is_own_compile_error(ran, work)? {
                    let why = "the build failed, but not plainly for a slip in the code: it may work on the student's machine";
                    repairs.doubts.push(Remark::new(why));
                }
                errors.push(Remark { quote: ran.output.clone(), ..Remark::new(&cause) });
                Err(cause)
            }
            _ if let Some(cause) = nothing_to_start(program, commands, &folder, work) => {
                repairs.doubts.push(Remark::new(&cause));
                Err(cause)
            }
            // A build may have written its own folder's path into what it made.
            _ => Ok(launch(&commands.run, work.limits, supplied(&folder).reading(&folder))),
        };
        let (is_built, dialect) = (launch.is_ok(), program.dialect.as_ref());
        let player = match launch {
            Ok(launch)
                if dialect
                    .and_then(DialectSource::written)
                    .is_some_and(|it| !it.args.is_empty()) =>
            {
                let command = shell::command_with_arguments(&commands.run);
                Player::new(dialect, Launch { command, ..launch }, commands, purpose)?
            }
            Ok(launch) => Player::new(dialect, launch, commands, purpose)?,
            Err(cause) => Player::unbuilt(cause),
        };
        let _files = (copy, links, ran);
        Ok(ProgramBuild { player, is_built, errors, repairs, commands: lines, folder, _files })
    }
}

impl Build for ProgramBuild {
    fn launcher(&self) -> &dyn Launcher {
        &*self.player.launcher
    }

    fn inferred_dialect(&self) -> Option<&str> {
        self.player.inferred.as_deref()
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

/// Keeps `../lib/board` and `src/board.txt` working where that folder is all that was handed in,
/// and so was taken for a wrapper.
fn link_own_name(copy: &Scratch, above: &Scratch, work: &Work) -> Result<(), Stop> {
    let Some(name) = work.root.strip_suffix('/').map(file_name) else { return Ok(()) };
    if !above.path().join(name).exists() {
        above.link("", name, Cell::WORK)?;
    }
    let inside = format!("{name}/");
    for path in work.submission.paths().filter(|path| names::is_source(path)) {
        let bytes = work.submission.read(path, Bytes::mebi(1))?.unwrap_or_default();
        let text = String::from_utf8_lossy(&bytes);
        let is_named = quoted_in(&text).any(|it| it.trim_start_matches("./").starts_with(&inside));
        if is_named && copy.path().join(name).symlink_metadata().is_err() {
            return copy.link("", name, ".");
        }
    }
    Ok(())
}

/// Saves sources as UTF-8, unless they or the commands name their encoding.
fn convert_to_utf_8(commands: &Commands, copy: &Path, work: &Work) -> Result<Vec<Remark>, Stop> {
    let names_another = |line: &str| {
        let line = line.to_lowercase();
        (line.contains("coding") || line.contains("codepage")) && !line.contains("utf-8")
    };
    let mut remarks = Vec::new();
    if commands.lines().any(|line| names_another(line)) {
        return Ok(remarks);
    }
    for path in work.submission.paths().filter_map(|path| path.strip_prefix(&work.root)) {
        let (file, ending) = (copy.join(path), names::ending(path));
        // C's strings are bytes, so only a source that its compiler cannot read at all is changed.
        let takes_bytes = !READ_AS_UTF_8.contains(&&*ending);
        if takes_bytes && !names::is_source(path) {
            continue;
        }
        let source = decode(&fs::read(&file).map_err(no_scratch)?, Legacy::Accepted);
        if let Some(encoding) = source.unusual_encoding()
            && (!takes_bytes || encoding == "UTF-16")
            // Only `javac` stumbles over a byte-order mark.
            && (ending == "java" || source.encoding != encoding_rs::UTF_8)
            && !source.text.lines().take(2).any(|it| it.starts_with('#') && names_another(it))
        {
            fs::write(file, &source.text).map_err(no_scratch)?;
            remarks
                .push(Remark::about(path, format!("was saved as {encoding}, and was converted")));
        }
    }
    Ok(remarks)
}

/// Removes binaries that were handed in. `make` would take them for up to date, and the mark must
/// be that of the sources.
fn remove_stale_products(started: &str, copy: &Path, work: &Work) -> Result<Vec<Remark>, Stop> {
    let mut remarks = Vec::new();
    let paths = work.submission.paths().filter_map(|path| path.strip_prefix(&work.root));
    for path in paths.filter(|path| path.eq_ignore_ascii_case(started) || path.ends_with(".o")) {
        let file = copy.join(path);
        if fs::read(&file).map_err(no_scratch)?.contains(&0) {
            fs::remove_file(file).map_err(no_scratch)?;
            remarks.push(Remark::about(path, "is already compiled, and was not used"));
        }
    }
    Ok(remarks)
}

/// Says so if the file that `run` starts is neither in `folder` nor supplied.
fn nothing_to_start(
    program: &ProgramRecipe,
    commands: &Commands,
    folder: &Path,
    work: &Work,
) -> Option<String> {
    let file = shell::started_file(&commands.run)?;
    if folder.join(file).symlink_metadata().is_ok() || program.supplies(file) {
        return None;
    }
    let lack = match &commands.build {
        Some(line) => format!("there is no {file} after the build `{line}`"),
        None => format!("the submission has no {file}"),
    };
    let like = work.submission.named(file_name(file)).next();
    let like = like.map(|path| format!("; there is {} instead", text::clip(path)));
    Some(format!("`{}` cannot start: {lack}{}", commands.run, like.unwrap_or_default()))
}
