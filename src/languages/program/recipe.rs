//! What an assignment says of a program.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::console::dialect::Dialect;

/// A program's commands, which are lines for `sh`, and its files.
#[derive(Clone)]
pub(super) struct ProgramRecipe {
    pub build: Option<String>,
    pub run: String,
    /// Files that are copied over the submission before it is built.
    pub data: Vec<PathBuf>,
    /// How it talks, if it is a console game and not a protocol program.
    pub dialect: Option<Arc<Dialect>>,
}

impl ProgramRecipe {
    /// The same program in a dialect. One that says how to start it also says how to build it.
    pub fn with_dialect(&self, dialect: &Arc<Dialect>) -> Self {
        let inherited = self.build.clone().filter(|_| dialect.run.is_none());
        Self {
            build: dialect.build.clone().or(inherited),
            run: dialect.run.clone().unwrap_or_else(|| self.run.clone()),
            data: self.data.clone(),
            dialect: Some(Arc::clone(dialect)),
        }
    }

    /// Whether a path is, or is in, something that `data` copies over the submission.
    pub fn supplies(&self, path: &str) -> bool {
        let mut names = self.data.iter().filter_map(|data| data.file_name());
        names.any(|name| Path::new(path).starts_with(name))
    }

    pub fn lines(&self) -> impl Iterator<Item = &String> {
        self.build.iter().chain([&self.run])
    }
}
