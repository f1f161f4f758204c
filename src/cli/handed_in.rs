//! The subject of `--submission` or a language's flag: work that an assignment says how to build.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::flags::Running;
use super::setting::Setting;
use super::{Refused, exit};
use crate::assignment::{Assignment, Games, Reference};
use crate::build::{Builder, Built, Setup};
use crate::console::DialectSource;
use crate::sandbox::{Limits, Scratch};
use crate::spec::bundled;
use crate::subject::{Launcher, Unbuilt};
use crate::submission::{Submission, Unreadable};
use crate::yaml::{Problem, Problems};

pub(super) fn must_exist(path: &Path) -> Result<(), Refused> {
    path.metadata().map(drop).map_err(|error| Refused::input(Problem::unreadable(path, &error)))
}

pub(super) fn load(file: &Path) -> Result<Assignment, Refused> {
    let mut problems = Problems::default();
    Assignment::load(file, &mut Games::default(), &mut problems)
        .ok_or_else(|| Refused::input(problems))
}

/// A game's last bundled assignment, which asks for the most. Its files last as long as `scratch`.
fn load_bundled(game: &str, scratch: &Scratch) -> Result<Option<Assignment>, Refused> {
    let mut last = None;
    for (path, contents) in bundled::files(game) {
        let written = scratch.write(path, contents)?;
        if path.ends_with("assignment.yaml") {
            last = Some(written);
        }
    }
    last.map(|file| load(&file)).transpose()
}

/// How work for a setting is built, and the limits of its play. The setting's own assignment comes
/// first, then the one beside a game file, and then that game's reference or bundled assignment.
fn find_setup(
    setting: &Setting,
    language: Option<&str>,
    scratch: &Scratch,
) -> Result<Option<(Setup, Limits)>, Refused> {
    let is_language = |setup: &Setup| language.is_none_or(|it| it == setup.language);
    let fitting = |found: Option<Assignment>| {
        let found =
            found.filter(|it| it.game.as_ref() == Some(&setting.game) && is_language(&it.setup));
        found.map(|it| (it.setup, it.limits))
    };
    if let Some(own) = fitting(setting.assignment.as_deref().map(load).transpose()?) {
        return Ok(Some(own));
    }
    let Some(origin) = &setting.game.origin else {
        let game = &setting.game.vocabulary.name;
        let bundled = fitting(load_bundled(game, scratch)?);
        if bundled.is_some() {
            exit::note(&format!(
                "no assignment.yaml was found for this work, so it is built and started as the \
                 bundled {game} assignment says"
            ));
        }
        return Ok(bundled);
    };
    let beside = Path::new(&origin.name).parent().and_then(Assignment::file_in);
    Ok(fitting(beside.as_deref().map(load).transpose()?).or_else(|| {
        let reference = reference_of(setting)?;
        is_language(&reference.setup).then_some((reference.setup, Limits::DEFAULT))
    }))
}

fn reference_of(setting: &Setting) -> Option<Reference> {
    let game_file = Path::new(&setting.game.origin.as_ref()?.name);
    Games::default().file(game_file, &mut Problems::default())?.reference.clone()
}

/// Builds submissions for a command that has no assignment of its own.
pub(super) struct Prepared {
    builder: Builder,
    /// The folder of a bundled assignment's files.
    scratch: Arc<Scratch>,
}

impl Prepared {
    /// Finds out how to build `work`, which is the submission or the folder of them.
    pub fn new(
        setting: &Setting,
        language: Option<&str>,
        work: &Path,
        running: &Running,
    ) -> Result<Self, Refused> {
        must_exist(work)?;
        let scratch = Arc::new(Scratch::new()?);
        let Some((setup, limits)) = find_setup(setting, language, &scratch)? else {
            let game = &setting.game.vocabulary.name;
            let title = format!("nothing says how to start a submission of this kind for {game}");
            let help = "put an assignment.yaml with a `submission` beside the scenarios";
            return Err(Refused::advising(title, help));
        };
        let secret = [&setting.specs[..], &[work.into()]].concat();
        Ok(Self { builder: Builder::new(&setup, running.limits(limits), &secret)?, scratch })
    }

    /// Prepares to build a game file's reference, and gives its folder too.
    pub fn for_reference(
        setting: &Setting,
        running: &Running,
    ) -> Result<Option<(Self, PathBuf)>, Refused> {
        let Some(reference) = reference_of(setting) else { return Ok(None) };
        let builder =
            Builder::new(&reference.setup, running.limits(reference.limits()), &setting.specs)?;
        let here = std::env::current_dir().unwrap_or_default();
        let folder = reference.dir.strip_prefix(here).unwrap_or(&reference.dir).into();
        Ok(Some((Self { builder, scratch: Arc::new(Scratch::new()?) }, folder)))
    }

    pub fn language(&self) -> &'static str {
        self.builder.setup.language
    }

    pub fn launcher(
        &self,
        path: &Path,
        dialect: Option<&DialectSource>,
    ) -> Result<Box<dyn Launcher>, Refused> {
        Ok(match self.build(path, dialect)? {
            Ok(built) => Box::new(built),
            Err(why) => Box::new(Unbuilt(why)),
        })
    }

    /// Builds work, or says why its files cannot be used.
    pub fn build(
        &self,
        path: &Path,
        dialect: Option<&DialectSource>,
    ) -> Result<Result<Built, String>, Refused> {
        let mut built = match Submission::open(path) {
            Ok(submission) => self.builder.build(submission, dialect, None)?,
            Err(Unreadable::Theirs(why)) => return Ok(Err(why)),
            Err(Unreadable::Internal(stop)) => return Err(stop.into()),
        };
        let repairs = &built.work.repairs;
        for remark in repairs.made.iter().chain(&repairs.doubts).chain(built.build.errors()) {
            let problem =
                remark.quote.lines().fold(Problem::warning(remark.to_string()), Problem::quoting);
            exit::tell(&problem.into());
        }
        built.kept = Some(Arc::clone(&self.scratch));
        Ok(Ok(built))
    }
}
