//! A game file: an instructor's own game, and the solution that is its reference.

mod read;
mod schema;
mod types;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

pub(crate) use schema::schema;

use super::reader::Reader;
use super::source::Source;
use super::{Assignment, Problems, Work, excerpt, retype, tree};
use crate::games::Engine;
use crate::games::own::{Build, Oracle, Solution};
use crate::model::{Stop, TimeLimit};

/// The top-level key by which a game file is known.
pub(super) const MARK: &str = "operations";

static LOADED: Mutex<Vec<&'static GameFile>> = Mutex::new(Vec::new());
static BUILDER: OnceLock<Builder> = OnceLock::new();

/// Building takes modules that come after this one.
pub(crate) type Builder = fn(&'static GameFile, &Reference) -> Result<Solution, Stop>;

pub(crate) struct GameFile {
    /// Absolute, with no link in it.
    pub path: PathBuf,
    pub source: Arc<Source>,
    pub engine: &'static Engine,
    pub reference: Option<Reference>,
}

pub(crate) struct Reference {
    /// The solution, laid out like a submission.
    pub dir: PathBuf,
    pub work: Work,
    pub timeout: TimeLimit,
}

fn loaded() -> MutexGuard<'static, Vec<&'static GameFile>> {
    LOADED.lock().unwrap_or_else(PoisonError::into_inner)
}

impl GameFile {
    /// Whether a game is named by a path, and not as a bundled one.
    pub fn is_path(name: &str) -> bool {
        let name = name.to_lowercase();
        name.contains(['/', '\\']) || name.ends_with(".yaml") || name.ends_with(".yml")
    }

    /// Gives the same engine for the same file, for as long as its text stays the same.
    pub fn load(path: &Path, problems: &mut Problems) -> Option<&'static Engine> {
        let source = Source::read(path).map_err(|problem| problems.push(problem)).ok()?;
        let path = path.canonicalize().unwrap_or_else(|_| path.into());
        let mut loaded = loaded();
        let is_same = |file: &&&Self| file.path == path && file.source.text == source.text;
        if let Some(file) = loaded.iter().find(is_same) {
            return Some(file.engine);
        }
        let before = problems.len();
        let root = tree::parse(&source, problems)?;
        let game = Reader { source: &source, problems }.game_file(&root, path.parent()?);
        let game = game.filter(|_| !problems.has_error_since(before))?;

        let at = loaded.len();
        let build: Build = Box::new(move || {
            let file = self::loaded()[at];
            let parts = BUILDER.get().zip(file.reference.as_ref());
            let (build, reference) = parts.ok_or(Stop::Ours("nothing can build it".into()))?;
            build(file, reference)
        });
        let build = game.reference.is_some().then_some(build);
        let engine = Oracle::engine(source.name.clone(), game.vocabulary, game.rules, build);
        loaded.push(Box::leak(Box::new(Self { path, source, engine, reference: game.reference })));
        Some(engine)
    }

    /// `None` for a bundled game.
    pub fn of(engine: &Engine) -> Option<&'static Self> {
        loaded().iter().find(|file| std::ptr::eq(file.engine, engine)).copied()
    }

    pub fn all() -> Vec<&'static Self> {
        loaded().clone()
    }

    pub fn build_with(builder: Builder) {
        BUILDER.get_or_init(|| builder);
    }

    /// The game file and all that it names. Results depend on them, and no submission may read them.
    pub fn paths_of(engine: &Engine) -> Vec<PathBuf> {
        let Some(file) = Self::of(engine) else { return Vec::new() };
        let mut paths = vec![file.path.clone()];
        if let Some(Reference { dir, work, .. }) = &file.reference {
            paths.push(dir.clone());
            paths.extend(match work {
                Work::Program(program) => program.data.clone(),
                Work::Java(java) => {
                    [&java.support, &java.stubs, &java.data, java.adapter.as_slice()].concat()
                }
            });
        }
        paths
    }

    /// The file as students get it: with no reference, and no comment.
    pub fn without_reference(&self) -> Option<String> {
        let keep = |key: &str, value: &tree::Node| (key != "reference").then(|| value.clone());
        Some(retype::to_text(&excerpt::map(&excerpt::tree_of(&self.source)?, keep)))
    }

    /// What a scenario file in this folder writes after `game:`.
    pub fn name_in(engine: &Engine, folder: &Path) -> String {
        let Some(file) = Self::of(engine) else { return engine.vocabulary.name.to_string() };
        let Ok(folder) = folder.join(".").canonicalize() else {
            return file.path.display().to_string();
        };
        let below = |(up, above): (usize, &Path)| Some((up, file.path.strip_prefix(above).ok()?));
        let (up, rest) = folder.ancestors().enumerate().find_map(below).unwrap_or((0, &file.path));
        let name = format!("{}{}", "../".repeat(up), rest.display());
        if Self::is_path(&name) { name } else { format!("./{name}") }
    }

    /// An assignment with no checks, whose submissions are built and started as the reference is.
    pub fn assignment(&self) -> Option<Assignment> {
        let work = self.reference.as_ref()?.work.clone();
        Some(Assignment::bare(&self.source, self.path.parent()?, self.engine, work))
    }
}
