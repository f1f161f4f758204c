//! Loads game files, and owns them.

use std::path::Path;
use std::sync::Arc;

use super::reference::Reference;
use super::{kit, read};
use crate::games::{Engine, Origin};
use crate::oracle::{Build, Oracle};
use crate::spec::GameLoader;
use crate::yaml::{Problems, Reader, Source, emit, excerpt, real};

/// The game files that have been loaded, so that all specs which name one share its reference.
///
/// A reference is built when it is first needed. It ends when nothing holds its game any more.
#[derive(Default)]
pub(crate) struct Games(Vec<Arc<GameFile>>);

pub(crate) struct GameFile {
    pub source: Arc<Source>,
    pub engine: Arc<Engine>,
    pub reference: Option<Reference>,
    /// Whether students may have the reference.
    pub shares_reference: bool,
    oracle: Arc<Oracle>,
}

impl GameLoader for Games {
    fn load(&mut self, path: &Path, problems: &mut Problems) -> Option<Arc<Engine>> {
        self.file(path, problems).map(|file| Arc::clone(&file.engine))
    }
}

impl Games {
    /// Loads a game file, unless it is loaded already.
    pub fn file(&mut self, path: &Path, problems: &mut Problems) -> Option<Arc<GameFile>> {
        let real = real(path);
        let is_it =
            |file: &&Arc<GameFile>| file.engine.origin.as_ref().is_some_and(|it| it.path == real);
        if let Some(file) = self.0.iter().find(is_it) {
            return Some(Arc::clone(file));
        }
        let file = Arc::new(Reader::read_file(path, problems, |reader, root| {
            reader.folder = real.parent()?.into();
            let read::Declared { vocabulary, rules, reference, shares_reference } =
                read::read(reader, root, self)?;
            let origin = Origin {
                name: reader.source.name.clone(),
                path: real.clone(),
                reference_files: reader.files.iter().map(|file| file.path.clone()).collect(),
                has_reference: reference.is_some(),
                has_open_points: rules.has_open_points(),
            };
            let build = reference.clone().map(|it| -> Build { Box::new(move || it.build()) });
            let oracle = Arc::new(Oracle::new(origin, vocabulary, rules, build));
            let source = Arc::clone(reader.source);
            Some(GameFile { source, engine: oracle.engine(), reference, shares_reference, oracle })
        })?);
        self.0.push(Arc::clone(&file));
        Some(file)
    }

    /// The file of a game that was loaded here. `None` for a bundled game.
    pub fn file_of(&self, game: &Engine) -> Option<Arc<GameFile>> {
        self.0.iter().find(|file| *file.engine == *game).cloned()
    }

    /// Ends every reference, and removes its files. It is built again if it is needed again.
    pub fn release(&self) {
        for file in &self.0 {
            file.oracle.release();
        }
    }
}

impl GameFile {
    /// The file as students get it: with no reference, no helper and no comment.
    pub fn without_reference(&self) -> Option<String> {
        Some(emit::to_text(&kit::for_students(&excerpt::tree_of(&self.source)?)))
    }
}
