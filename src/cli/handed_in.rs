//! The subject of `--java` and `--submission`: work that an assignment says how to build.

use std::path::Path;
use std::sync::Arc;

use super::flags::Running;
use super::subject::Setting;
use super::{Refused, exit};
use crate::assignment::game_file::GameFile;
use crate::assignment::{Assignment, Games, Work};
use crate::console::dialect::Dialect;
use crate::grading::Builder;
use crate::sandbox::Scratch;
use crate::spec::bundled;
use crate::subject::{Launcher, Unbuilt};
use crate::submission::{Submission, Unreadable};
use crate::yaml::{Problem, Problems};

pub(super) fn must_exist(path: &Path) -> Result<(), Refused> {
    path.metadata().map(drop).map_err(|error| Refused::input(Problem::unreadable(path, &error)))
}

fn load(file: &Path) -> Result<Assignment, Refused> {
    let mut problems = Problems::default();
    Assignment::load(file, &mut Games::default(), &mut problems)
        .ok_or_else(|| Refused::input(problems))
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

fn beside_game(file: &GameFile) -> Result<Option<Assignment>, Refused> {
    let folder = Path::new(&file.source.name).parent();
    folder.and_then(Assignment::file_in).map(|file| load(&file)).transpose()
}

/// Builds submissions.
pub(super) struct Prepared {
    builder: Builder,
    /// Holds a bundled assignment's files.
    scratch: Arc<Scratch>,
}

impl Prepared {
    /// `work` is the submission, or the folder of them.
    pub fn new(
        setting: &Setting,
        as_java: bool,
        work: &Path,
        running: &Running,
    ) -> Result<Self, Refused> {
        must_exist(work)?;
        let game = &*setting.game.vocabulary.name;
        let fits = |assignment: &Assignment| {
            assignment.game == setting.game
                && (!as_java || matches!(assignment.work, Work::Java(_)))
        };
        let scratch = Arc::new(Scratch::new()?);
        let assignment = match setting.assignment.as_deref().map(load).transpose()?.filter(fits) {
            Some(own) => own,
            None => match setting
                .game
                .origin
                .as_ref()
                .and_then(|it| Games::default().file(it.name.as_ref(), &mut Problems::default()))
            {
                Some(file) => beside_game(&file)?.filter(fits).or_else(|| file.assignment()),
                None => load_bundled(game, &scratch)?.filter(fits).inspect(|_| {
                    exit::note(&format!(
                        "no assignment.yaml was found for this work, so it is built and started \
                         as the bundled {game} assignment says"
                    ));
                }),
            }
            .filter(fits)
            .ok_or_else(|| {
                let problem = Problem::error(format!(
                    "nothing says how to start a submission of this kind for {game}"
                ));
                Refused::input(
                    problem.help("put an assignment.yaml with a `submission` beside the scenarios"),
                )
            })?,
        };
        let limits = running.limits(assignment.limits);
        let secret = [&setting.specs[..], &[work.into()]].concat();
        Ok(Self { builder: Builder::new(Arc::new(assignment), limits, &secret)?, scratch })
    }

    pub fn launcher(
        &self,
        path: &Path,
        dialect: Option<&Arc<Dialect>>,
    ) -> Result<Box<dyn Launcher>, Refused> {
        let mut built = match Submission::open(path) {
            Ok(submission) => self.builder.build(submission, dialect, None)?,
            Err(Unreadable::Theirs(why)) => return Ok(Box::new(Unbuilt(why))),
            Err(Unreadable::Internal(stop)) => return Err(stop.into()),
        };
        for remark in built.repairs.made.iter().chain(&built.repairs.doubts).chain(&built.errors) {
            let problem =
                remark.quote.lines().fold(Problem::warning(remark.to_string()), Problem::quoting);
            exit::tell(&problem.into());
        }
        built.keep(Arc::clone(&self.scratch));
        Ok(Box::new(built))
    }
}
