//! What an assignment says of a program.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::start::{Commands, Machine};
use crate::console::DialectSource;

/// A program's commands, which are lines for `sh`, and its files.
#[derive(Clone)]
pub(super) struct ProgramRecipe {
    pub build: Option<String>,
    /// Without it, the commands are found for each submission.
    pub run: Option<String>,
    /// Files that are copied over the submission before it is built.
    pub data: Vec<PathBuf>,
    /// How it talks, if it is a console game and not a protocol program.
    pub dialect: Option<DialectSource>,
    pub machine: Arc<Machine>,
}

impl ProgramRecipe {
    /// The same program in a dialect. One that says how to start it also says how to build it.
    pub fn with_dialect(&self, dialect: &DialectSource) -> Self {
        let (build, run) =
            dialect.written().map(|it| (it.build.clone(), it.run.clone())).unwrap_or_default();
        Self {
            build: build.or(self.build.clone().filter(|_| run.is_none())),
            run: run.or_else(|| self.run.clone()),
            dialect: Some(dialect.clone()),
            ..self.clone()
        }
    }

    /// The commands, if staff gave them.
    pub fn commands(&self) -> Option<Commands> {
        Some(Commands { build: self.build.clone(), run: self.run.clone()? })
    }

    /// Whether a path is, or is in, something that `data` copies over the submission.
    pub fn supplies(&self, path: &str) -> bool {
        let mut names = self.data.iter().filter_map(|data| data.file_name());
        names.any(|name| Path::new(path).starts_with(name))
    }

    pub fn lines(&self) -> impl Iterator<Item = &String> {
        self.build.iter().chain(&self.run)
    }
}
