//! The subject of `--java` and `--submission`: work that an assignment says how to build.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::flags::Running;
use super::{Refused, exit};
use crate::grading::Builder;
use crate::sandbox::Scratch;
use crate::spec::dialect::Dialect;
use crate::spec::{Assignment, Problem, Problems, Suite, Work, bundled};
use crate::subject::{Launcher, Unbuilt};
use crate::submission::{Submission, Unreadable};

pub(super) fn must_exist(path: &Path) -> Result<(), Refused> {
    path.metadata().map(drop).map_err(|error| Refused::input(Problem::unreadable(path, &error)))
}

/// The nearest assignment file at or above a scenario file.
fn beside(scenario_file: &str) -> Option<PathBuf> {
    Path::new(scenario_file).ancestors().skip(1).take(3).find_map(Assignment::file_in)
}

fn load(file: &Path) -> Result<Assignment, Refused> {
    let mut problems = Problems::default();
    Assignment::load(file, &mut problems).ok_or_else(|| Refused::input(problems))
}

/// A game's last bundled assignment, which asks for the most. Its files last as long as `scratch`.
fn load_bundled(game: &str, scratch: &Scratch) -> Result<Option<Assignment>, Refused> {
    let mut last = None;
    for (path, contents) in bundled::files(game) {
        let written = scratch.write(path, contents)?;
        last = Some(written).filter(|_| path.ends_with("assignment.yaml")).or(last);
    }
    last.map(|file| load(&file)).transpose()
}

pub(super) fn launcher(
    path: &Path,
    as_java: bool,
    dialect: Option<&Arc<Dialect>>,
    suite: &Suite,
    running: &Running,
) -> Result<Box<dyn Launcher>, Refused> {
    must_exist(path)?;
    let Some(first) = suite.scenarios.first() else { return Ok(Box::new(Unbuilt(String::new()))) };
    let game = &*first.game.vocabulary.name;
    if suite.scenarios.iter().any(|scenario| scenario.game.vocabulary.name != game) {
        let problem =
            Problem::error("these scenarios are of several games, and a submission plays one");
        return Err(Refused::input(problem.help("name the folder of one game")));
    }
    let fits = |assignment: &Assignment| {
        assignment.game.vocabulary.name == game
            && (!as_java || matches!(assignment.work, Work::Java(_)))
    };
    let scratch = Scratch::new()?;
    let assignment =
        match beside(&first.source.name).map(|file| load(&file)).transpose()?.filter(fits) {
            Some(own) => own,
            None => load_bundled(game, &scratch)?.filter(fits).ok_or_else(|| {
                let problem = Problem::error(format!(
                    "nothing says how to start a submission of this kind for {game}"
                ));
                Refused::input(
                    problem.help("put an assignment.yaml with a `submission` beside the scenarios"),
                )
            })?,
        };
    let submission = match Submission::open(path) {
        Ok(submission) => submission,
        Err(Unreadable::Theirs(why)) => return Ok(Box::new(Unbuilt(why))),
        Err(Unreadable::Ours(stop)) => return Err(stop.into()),
    };
    let limits = running.limits(assignment.limits);
    let secret: Vec<PathBuf> = suite.files().map(PathBuf::from).chain([path.into()]).collect();
    let mut built =
        Builder::new(Arc::new(assignment), limits, &secret)?.build(submission, dialect)?;
    for remark in built.repairs.made.iter().chain(&built.repairs.doubts).chain(&built.errors) {
        let problem =
            remark.quote.lines().fold(Problem::warning(remark.to_string()), Problem::quoting);
        exit::tell(&problem.into());
    }
    built.keep(scratch);
    Ok(Box::new(built))
}
