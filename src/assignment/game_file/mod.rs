//! A game file: an instructor's own game, and the solution that is its reference.

mod read;
mod schema;
mod types;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub(crate) use schema::schema;

use super::{Assignment, Work};
use crate::games::{Engine, Origin};
use crate::grading::Builder;
use crate::model::{Stop, TimeLimit, text};
use crate::oracle::{Build, Oracle};
use crate::sandbox::Limits;
use crate::spec::{GameLoader, excerpt};
use crate::subject::Launcher;
use crate::submission::{Submission, Unreadable};
use crate::yaml::{Problems, Reader, Source, emit, tree};

/// The top-level key by which a game file is known.
pub(crate) const MARK: &str = "operations";

#[derive(Debug, Default)]
pub(crate) struct Games(Vec<Arc<GameFile>>);

pub(crate) struct GameFile {
    /// Absolute, with no link in it.
    pub path: PathBuf,
    pub source: Arc<Source>,
    pub engine: Arc<Engine>,
    pub reference: Option<Reference>,
    oracle: Arc<Oracle>,
}

impl std::fmt::Debug for GameFile {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        self.path.fmt(f)
    }
}

#[derive(Clone)]
pub(crate) struct Reference {
    /// The solution, laid out like a submission.
    pub dir: PathBuf,
    pub work: Work,
    pub timeout: TimeLimit,
}

impl GameLoader for Games {
    fn load(&mut self, path: &Path, problems: &mut Problems) -> Option<Arc<Engine>> {
        self.file(path, problems).map(|file| Arc::clone(&file.engine))
    }
}

impl Games {
    pub fn file_of(&self, game: &Engine) -> Option<Arc<GameFile>> {
        self.0.iter().find(|file| *file.engine == *game).cloned()
    }

    pub fn release(&self) {
        for file in &self.0 {
            file.oracle.release();
        }
    }

    pub fn file(&mut self, path: &Path, problems: &mut Problems) -> Option<Arc<GameFile>> {
        let source = Source::read(path).map_err(|problem| problems.push(problem)).ok()?;
        let path = path.canonicalize().unwrap_or_else(|_| path.into());
        if let Some(file) = self.0.iter().find(|file| file.path == path) {
            return Some(Arc::clone(file));
        }
        let before = problems.len();
        let root = tree::parse(&source, problems)?;
        let game = Reader { source: &source, problems }.game_file(&root, path.parent()?);
        let game = game.filter(|_| !problems.has_error_since(before))?;
        let mut reference_files = Vec::new();
        if let Some(Reference { dir, work, .. }) = &game.reference {
            reference_files.push(dir.clone());
            reference_files.extend(match work {
                Work::Program(program) => program.data.clone(),
                Work::Java(java) => {
                    [&java.support, &java.stubs, &java.data, java.adapter.as_slice()].concat()
                }
            });
        }
        let has_reference = game.reference.is_some();
        let secret = [&reference_files[..], std::slice::from_ref(&path)].concat();
        let origin = Origin {
            name: source.name.clone(),
            path: path.clone(),
            reference_files,
            has_reference,
        };
        let bare = Assignment::bare(
            &source,
            path.parent()?,
            &crate::games::all()[0],
            game.reference.as_ref().map_or(Work::Program(Default::default()), |it| it.work.clone()),
        );
        let bare = Arc::new(bare);
        let build = game
            .reference
            .clone()
            .map(|reference| -> Build { Box::new(move || build(&bare, &reference, &secret)) });
        let oracle = Arc::new(Oracle::new(origin, game.vocabulary, game.rules, build));
        let file = Arc::new(GameFile {
            path,
            source,
            engine: oracle.engine(),
            reference: game.reference,
            oracle,
        });
        self.0.push(Arc::clone(&file));
        Some(file)
    }
}

fn build(
    assignment: &Arc<Assignment>,
    reference: &Reference,
    secret: &[PathBuf],
) -> Result<Box<dyn Launcher>, Stop> {
    let submission = Submission::open(&reference.dir).map_err(|unreadable| match unreadable {
        Unreadable::Theirs(_) => Stop::BadInput("its `dir` holds no files to use".into()),
        Unreadable::Internal(stop) => stop,
    })?;
    let limits = Limits { step: reference.timeout, ..Limits::DEFAULT };
    let built =
        Builder::new(Arc::clone(assignment), limits, secret)?.build(submission, None, None)?;
    if let Some(remark) = built.errors.first().or(built.repairs.doubts.first()) {
        let quote = if built.java.is_some() { "" } else { &remark.quote };
        return Err(Stop::BadInput(format!("{remark}{}", text::last_words(quote))));
    }
    Ok(Box::new(built))
}

impl GameFile {
    /// The file as students get it: with no reference, and no comment.
    pub fn without_reference(&self) -> Option<String> {
        let keep = |key: &str, value: &tree::Node| (key != "reference").then(|| value.clone());
        Some(emit::to_text(&excerpt::map(&excerpt::tree_of(&self.source)?, keep)))
    }

    /// An assignment with no checks, whose submissions are built and started as the reference is.
    pub fn assignment(&self) -> Option<Assignment> {
        let work = self.reference.as_ref()?.work.clone();
        Some(Assignment::bare(&self.source, self.path.parent()?, &self.engine, work))
    }
}
